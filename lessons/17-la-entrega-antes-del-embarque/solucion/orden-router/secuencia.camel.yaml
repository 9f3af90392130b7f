- beans:
    - name: ledger
      type: arriero.Ledger
      properties:
        orderPattern: '[A-Za-z0-9][A-Za-z0-9._-]{0,21}'

        # 1, 2. A payment needs only its order, and nothing waits for it.
        #       Un pago solo necesita su orden, y nada lo espera a él.
        moments:
          creada: []
          embarcada: [creada]
          entregada: [embarcada]
          pagada: [creada]
