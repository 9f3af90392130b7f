- beans:
    - name: ledger
      type: arriero.Ledger
      properties:
        moments: [creada]

        # 2. Orders that were stored before are indexed too. / También se indexan las órdenes guardadas antes.
        search: [cliente.correo]
