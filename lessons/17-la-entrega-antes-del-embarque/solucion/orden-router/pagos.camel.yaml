# The bank's door. / La puerta del banco.
#   {"orden":"4004","importe":259,"pagada":"2026-02-03T09:05:00-06:00"}
- route:
    id: puerta-pagos
    from:
      uri: inbound:/pagos
      steps:
        - setVariable: { name: orden, jsonpath: $.orden }
        - setVariable: { name: momento, constant: pagada }

        # 3. Without it, the time of arrival counts. / Sin ella, cuenta la hora de llegada.
        - setVariable: { name: ocurrido, jsonpath: $.pagada }

        - to: direct:receive-moment
