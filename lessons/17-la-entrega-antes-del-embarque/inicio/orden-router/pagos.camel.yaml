# The bank's door. / La puerta del banco.
#   {"orden":"4004","importe":259,"pagada":"2026-02-03T09:05:00-06:00"}
- route:
    id: puerta-pagos
    from:
      uri: inbound:/pagos
      steps:
        - setVariable: { name: orden, jsonpath: $.orden }
        - setVariable: { name: momento, constant: pagada }

        # TODO 3: say in the variable ocurrido when the payment happened.
        #         Di en la variable ocurrido cuándo sucedió el pago.

        # Given: it stores through the ledger, and answers. / Ya viene hecha: guarda con el ledger y contesta.
        - to: direct:receive-moment
