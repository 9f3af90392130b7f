- beans:
    - name: ledger
      type: arriero.Ledger
      properties:
        moments: [creada, embarcada, entregada]
        orderPattern: '[A-Za-z0-9][A-Za-z0-9._-]{0,21}'

        # 3. Not all of detalle: bultos is content. / No todo detalle: bultos es contenido.
        ignore: [enviado, detalle.reenvio]
