# What the HTTP API is sent: mappings/api-*.jsonata, through channels/api.camel.yaml.
env: { API_TOKEN: secret }
stubs:
  api: { endpoint: '{{env:API_URL}}', status: 201 }

tests:
  - name: an order is posted with its lines and their exact total
    send:
      to: channel:api
      variables: { orden: '4001', momento: creada, correlacion: abc }
      body: &order
        orden: '4001'
        tienda: T-501
        creada: 2026-02-03T09:00:00-06:00
        cliente: { nombre: Cliente de Prueba, correo: cliente@example.com }
        renglones:
          - { renglon: 1, sku: CAFE-250, descripcion: Café molido, cantidad: 2, precio: 129.5 }
          - { renglon: 2, sku: BOLSA, cantidad: 3, precio: 0.1 }
    expect:
      variables: { desenlace: aceptada }
      received:
        api:
          - method: POST
            path: /pedidos
            headers: { Authorization: Bearer secret, Idempotency-Key: orden-4001-creada, X-Correlation-Id: abc }
            body:
              pedido: '4001'
              tienda: T-501
              creado: 2026-02-03T09:00:00-06:00
              cliente: { nombre: Cliente de Prueba, correo: cliente@example.com }
              partidas:
                - { renglon: 1, sku: CAFE-250, descripcion: Café molido, cantidad: 2, precio: 129.5 }
                - { renglon: 2, sku: BOLSA, cantidad: 3, precio: 0.1 }
              total: 259.3

  - name: a corrected order replaces the first, and its single line is still a list
    send:
      to: channel:api
      variables: { orden: '4001', momento: creada, revision: 2 }
      body: { <<: *order, renglones: [{ renglon: 1, sku: CAFE-250, cantidad: 1, precio: 129.5 }] }
    expect:
      received:
        api:
          - method: PUT
            path: /pedidos/4001
            headers: { Idempotency-Key: orden-4001-creada-r2 }
            bodyHas: { partidas: [{ sku: CAFE-250, cantidad: 1 }], total: 129.5 }

  - name: a shipment and a delivery are events of the order
    steps:
      - send: &shipped
          to: channel:api
          variables: { orden: '4001', momento: embarcada }
          body: { orden: '4001', embarque: E-4001, paqueteria: PAQX, guia: PAQX4001, embarcada: 2026-02-03T15:00:00-06:00 }
        expect:
          received:
            api:
              - method: POST
                path: /pedidos/4001/eventos
                body: { tipo: embarcado, paqueteria: PAQX, guia: PAQX4001, fecha: 2026-02-03T15:00:00-06:00 }
      - send:
          to: channel:api
          variables: { orden: '4001', momento: entregada }
          body: { orden: '4001', paqueteria: PAQX, guia: PAQX4001, entregada: 2026-02-04T10:15:00-06:00, recibio: Recepción }
        expect:
          received:
            api:
              - body: { tipo: entregado, paqueteria: PAQX, guia: PAQX4001, fecha: 2026-02-04T10:15:00-06:00, recibio: Recepción }

  - name: a corrected event says its revision
    send: { <<: *shipped, variables: { orden: '4001', momento: embarcada, revision: 2 } }
    expect:
      received:
        api:
          - { method: POST, headers: { Idempotency-Key: orden-4001-embarcada-r2 }, bodyHas: { tipo: embarcado, revision: 2 } }

  - name: an outage is tried again, and a refusal is not
    stubs:
      api: { replies: [{ status: 503 }, { status: 422 }] }
    steps:
      - send: *shipped
        expect: { error: 'statusCode: 503', variables: { desenlace: no_se_sabe }, received: { api: 1 } }
      - send: *shipped
        expect: { error: 'statusCode: 422', variables: { desenlace: rechazada } }
