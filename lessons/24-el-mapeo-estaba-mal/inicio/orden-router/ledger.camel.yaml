- beans:
    - name: ledger
      type: arriero.Ledger
      properties:
        moments: [creada]

        # TODO 2: the fields by which a person can find an order.
        #         Los campos con los que una persona puede encontrar una orden.
        search: []
