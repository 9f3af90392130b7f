# From the doors to the destinations, through the ledger.
stubs:
  api: { endpoint: '{{env:API_URL}}' }
  erp: { endpoint: 'sql:INSERT INTO pedido *' }
  partner: { endpoint: 'edi:socio' }

tests:
  - name: an order is new once, then a repeat, and with other content a conflict
    steps:
      - send:
          to: POST /ordenes
          body: &order
            orden: '4001'
            tienda: T-501
            creada: 2026-02-03T09:00:00-06:00
            cliente: { nombre: Cliente de Prueba, correo: cliente@example.com }
            renglones: [{ renglon: 1, sku: CAFE-250, cantidad: 2, precio: 129.5 }]
        expect:
          status: 202
          body: { orden: '4001', momento: creada, resultado: recibida, canales: 'api,erp,edi' }
          received: { api: 1, erp: 1, partner: 1 }
      - send: { to: POST /ordenes, body: { <<: *order, enviado: 2026-02-03T09:05:00-06:00 } }
        expect:
          bodyHas: { resultado: repetido }
          received: &nothing { api: 0, erp: 0, partner: 0 }
      - send: { to: POST /ordenes, body: { <<: *order, tienda: T-502 } }
        expect:
          status: 409
          log: [WARN CONFLICTO orden-4001-creada]
          received: *nothing

  - name: a shipment waits for its order, and follows it to that store's channels
    steps:
      - send:
          to: POST /embarques
          body:
            orden: '4001'
            embarque: E-4001
            bodega: B-01
            paqueteria: PAQX
            guia: PAQX4001
            embarcada: 2026-02-03T15:00:00-06:00
            renglones: [{ renglon: 1, sku: CAFE-250, cantidad: 2 }]
        expect: { status: 202, received: *nothing }
      - send: { to: POST /ordenes, body: { <<: *order, tienda: T-100 } }
        expect:
          received:
            api: [{ path: /pedidos }, { path: /pedidos/4001/eventos }]
            erp: [{ variables: { momento: creada } }, { variables: { momento: embarcada } }]
            partner: 0

  - name: an order with no lines is refused
    send: { to: POST /ordenes, body: { <<: *order, renglones: [] } }
    expect: { status: 422, bodyHas: $.renglones }
