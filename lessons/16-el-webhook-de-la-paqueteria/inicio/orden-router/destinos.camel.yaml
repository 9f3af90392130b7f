# Given. Each route takes the carrier's notice as JSON text, and the variables orden, momento and correlacion.
# Ya viene hecho. Cada ruta recibe el aviso de la paquetería como texto JSON, y las variables orden, momento y correlacion.
- route:
    id: avisar-api
    from:
      uri: direct:avisar-api
      steps:
        - to: jsonata:mappings/api-event.jsonata?outputType=JsonString
        - setHeader: { name: Content-Type, constant: application/json }
        - setHeader: { name: Authorization, constant: 'Bearer {{env:API_TOKEN}}' }
        - setHeader: { name: X-Correlation-Id, simple: '${variable.correlacion}' }
        - setHeader: { name: Idempotency-Key, simple: 'orden-${variable.orden}-${variable.momento}' }
        - setHeader: { name: CamelHttpPath, simple: '/pedidos/${variable.orden}/eventos' }
        - to: '{{env:API_URL}}'
        - removeHeaders: '*'

# edi: puts the segments in a numbered envelope, and uploads the file. / edi: mete los segmentos en un sobre foliado y sube el archivo.
- route:
    id: avisar-socio
    from:
      uri: direct:avisar-socio
      steps:
        - to: jsonata:214.jsonata
        - to: edi:socio

# A bean is an object with a name, which routes can use. / Un bean es un objeto con nombre, que las rutas pueden usar.
- beans:
    - name: socio
      type: arriero.Partner
      properties:
        sender: '{{env:EDI_SENDER}}'
        receiver: '{{env:EDI_RECEIVER}}'
        url: '{{env:SFTP_URL}}'
        password: '{{env:SFTP_PASSWORD}}'
        hostKey: '{{env:SFTP_HOST_KEY}}'
