# The partner leaves its files in salida/ of its SFTP server, and finds our answers in entrada/.
# El socio deja sus archivos en salida/ de su servidor SFTP, y encuentra nuestras respuestas en entrada/.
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

# Runs once for each 850 that passes the guide, with the 850 as JSON in the body.
# Corre una vez por cada 850 que cumple la guía, con el 850 como JSON en el cuerpo.
- route:
    id: ordenes-del-socio
    from:
      uri: edi:socio?sets=850
      steps:
        - to: jsonata:de-850.jsonata?inputType=JsonString&outputType=JsonString
        # TODO 1: say what the notice is about, and hand it to the ledger, as a door does.
        #         Di de qué trata el aviso y pásaselo al ledger, como hace una puerta.
        - log: 'Orden ${body}'
