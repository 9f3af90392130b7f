- beans:
    - name: socio
      type: arriero.Partner
      properties:
        sender: '{{env:EDI_SENDER}}'
        receiver: '{{env:EDI_RECEIVER}}'
        url: '{{env:SFTP_URL}}'
        password: '{{env:SFTP_PASSWORD}}'
        hostKey: '{{env:SFTP_HOST_KEY}}'
        guides: [socio-850.guide.yaml]

- route:
    id: ordenes-del-socio
    from:
      uri: edi:socio?sets=850
      steps:
        - to: jsonata:de-850.jsonata?inputType=JsonString&outputType=JsonString
        # 1. The order's number, which stays the same in any envelope. / El número de la orden, que no cambia con el sobre.
        - setVariable: { name: orden, jsonpath: $.orden }
        - setVariable: { name: momento, constant: creada }
        - setVariable: { name: canales, constant: api }
        - to: direct:receive-moment
