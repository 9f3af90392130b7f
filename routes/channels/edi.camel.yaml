# The trading partner gets one X12 file for each moment, in its SFTP folder entrada/, and answers in salida/.
- beans:
    - name: socio
      type: arriero.Partner
      properties:
        sender: "{{env:EDI_SENDER:ZZ:ARRIERO}}"
        receiver: "{{env:EDI_RECEIVER:ZZ:SOCIO}}"
        usage: "{{env:EDI_USAGE:T}}"
        url: "{{env:SFTP_URL}}"
        password: "{{?env:SFTP_PASSWORD}}"
        keyFile: "{{?env:SFTP_KEY_FILE}}"
        hostKey: "{{env:SFTP_HOST_KEY}}"

- route:
    id: channel-edi
    from:
      uri: channel:edi
      steps:
        - choice:
            when:
              - simple: "${variable.momento} == 'creada'"
                steps:
                  - to: jsonata:../mappings/edi-850.jsonata?inputType=JsonString
              - simple: "${variable.momento} == 'embarcada'"
                steps:
                  - to: jsonata:../mappings/edi-856.jsonata?inputType=JsonString
              - simple: "${variable.momento} == 'entregada'"
                steps:
                  # The customer's name came with the order.
                  - to:
                      uri: ledger:order
                      variableReceive: momentos
                  - to: jsonata:../mappings/edi-214.jsonata?inputType=JsonString
        - to: edi:socio?last=true

# Each 997 or TA1 has settled its operation by the time it gets here. The ledger warns of rejections.
- route:
    id: partner-acknowledgements
    from:
      uri: edi:socio
      steps:
        - log:
            loggingLevel: DEBUG
            message: "${variable.recibo}: ${variable.motivo}"
