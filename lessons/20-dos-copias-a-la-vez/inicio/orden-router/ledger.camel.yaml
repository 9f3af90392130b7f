- beans:
    - name: ledger
      type: arriero.Ledger
      properties:
        moments: [creada, embarcada, entregada]
        orderPattern: '[A-Za-z0-9][A-Za-z0-9._-]{0,21}'

        # TODO 3: the fields that speak of the sending, not of the order.
        #         Los campos que hablan del envío del aviso, no de la orden.
        ignore: []
