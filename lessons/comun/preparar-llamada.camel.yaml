# Turns a stored moment into the API's request: body, path and credentials. The caller sends it.
# Convierte un momento guardado en la petición para la API: cuerpo, ruta y credenciales. Quien llama la envía.
- route:
    id: preparar-llamada
    from:
      uri: direct:preparar-llamada
      steps:
        - choice:
            when:
              - simple: ${variable.momento} == 'creada'
                steps:
                  - to:
                      uri: >-
                        sql:SELECT sum(cantidad * precio)
                        FROM jsonb_to_recordset(CAST(:#${body} AS jsonb) -> 'renglones') AS renglon(cantidad numeric, precio numeric)
                      parameters: { dataSource: '#estado', outputType: SelectOne }
                      variableReceive: total
                  - to: jsonata:mappings/api-order.jsonata?inputType=JsonString&outputType=JsonString
                  - setHeader: { name: CamelHttpPath, constant: /pedidos }
            otherwise:
              steps:
                - to: jsonata:mappings/api-event.jsonata?inputType=JsonString&outputType=JsonString
                - setHeader: { name: CamelHttpPath, simple: '/pedidos/${variable.orden}/eventos' }
        - setHeader: { name: CamelHttpMethod, constant: POST }
        - setHeader: { name: Content-Type, constant: application/json }
        - setHeader: { name: Authorization, constant: 'Bearer {{env:API_TOKEN}}' }
        - setHeader: { name: X-Correlation-Id, simple: '${variable.correlacion}' }
