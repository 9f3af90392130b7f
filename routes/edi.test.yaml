# The X12 sets that the partner is sent: mappings/edi-*.jsonata, through channels/edi.camel.yaml.
stubs:
  partner: { endpoint: 'edi:socio' }

tests:
  - name: an order is an 850, with a description only where there is one
    send:
      to: channel:edi
      variables: { orden: '4001', momento: creada }
      body: &order
        tienda: T-501
        creada: 2026-02-03T09:00:00-06:00
        cliente: { nombre: Cliente de Prueba }
        renglones:
          - { renglon: 1, sku: CAFE-250, descripcion: Café molido, cantidad: 2, precio: 129.5 }
          - { renglon: 2, sku: BOLSA, descripcion: ' ', cantidad: 3, precio: 0.1 }
    expect:
      received:
        partner:
          - body:
              - [ST, '850']
              - [BEG, '00', SA, '4001', null, '20260203']
              - [N1, ST, { text: Cliente de Prueba }, '92', T-501]
              - [PO1, 1, 2, EA, 129.5, null, SK, CAFE-250]
              - [PID, F, null, null, null, Café molido]
              - [PO1, 2, 3, EA, 0.1, null, SK, BOLSA]
              - [CTT, 2]

  - name: a shipment is an 856, with a level for each line
    send:
      to: channel:edi
      variables: { orden: '4001', momento: embarcada }
      body: &shipment
        embarque: E-4001
        bodega: B-01
        paqueteria: PAQX
        guia: PAQX4001
        embarcada: 2026-02-03T15:00:00-06:00
        renglones:
          - { renglon: 1, sku: CAFE-250, cantidad: 2 }
          - { renglon: 2, sku: BOLSA, cantidad: 3 }
    expect:
      received:
        partner:
          - body:
              - [ST, '856']
              - [BSN, '00', E-4001, '20260203', '1500']
              - [HL, 1, null, S]
              - [TD5, null, '2', PAQX]
              - [REF, CN, PAQX4001]
              - [DTM, '011', '20260203', '1500', LT]
              - [N1, SF, B-01]
              - [HL, 2, 1, O]
              - [PRF, '4001']
              - [HL, 3, 2, I]
              - [LIN, 1, SK, CAFE-250]
              - [SN1, null, 2, EA]
              - [HL, 4, 2, I]
              - [LIN, 2, SK, BOLSA]
              - [SN1, null, 3, EA]
              - [CTT, 4]

  - name: a corrected 850 or 856 has the purpose code 05
    steps:
      - send: { to: 'channel:edi', variables: { orden: '4001', momento: creada, revision: 2 }, body: *order }
        expect: { received: { partner: [{ bodyHas: '["BEG","05","SA","4001"' }] } }
      - send: { to: 'channel:edi', variables: { orden: '4001', momento: embarcada, revision: 2 }, body: *shipment }
        expect: { received: { partner: [{ bodyHas: '["BSN","05","E-4001"' }] } }

  - name: an 856 names in full a carrier that has no code
    send:
      to: channel:edi
      variables: { orden: '4001', momento: embarcada }
      body: { <<: *shipment, paqueteria: Envíos del Norte }
    expect:
      received: { partner: [{ bodyHas: '["TD5",null,"2","UNKN",null,"Envíos del Norte"]' }] }

  - name: a delivery is a 214, with the customer that the order named
    stubs:
      order: { endpoint: 'ledger:order', body: { creada: *order } }
    send:
      to: channel:edi
      variables: { orden: '4001', momento: entregada }
      body: { paqueteria: PAQX, guia: PAQX4001, entregada: 2026-02-04T10:15:00-06:00, recibio: Recepción }
    expect:
      received:
        partner:
          - body:
              - [ST, '214']
              - [B10, PAQX4001, '4001', PAQX]
              - [L11, '4001', PO]
              - [N1, CN, Cliente de Prueba]
              - [LX, 1]
              - [AT7, D1, NS, null, null, '20260204', '1015', LT]
              - [K1, RECEIVED BY, Recepción]

  - name: a 214 does without a customer, a receiver and a carrier's code, and marks a time in UTC
    stubs:
      order: { endpoint: 'ledger:order', body: {} }
    send:
      to: channel:edi
      variables: { orden: '4001', momento: entregada }
      body: { paqueteria: Envíos del Norte, guia: N-1, entregada: 2026-02-04T16:15:00Z }
    expect:
      received:
        partner:
          - body:
              - [ST, '214']
              - [B10, N-1, '4001', UNKN]
              - [L11, '4001', PO]
              - [N1, CA, Envíos del Norte]
              - [LX, 1]
              - [AT7, D1, NS, null, null, '20260204', '1615', UT]
