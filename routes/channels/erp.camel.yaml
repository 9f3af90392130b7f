# Writes each moment into the ERP's `pedido` row (infra/erp.sql). An attempt can be repeated, or arrive late,
# so each statement's WHERE lets through only what is news: a moment that moves the order forward, or a
# correction (a revision above 1) newer than the one stored. A correction never moves `estatus` back.
- beans:
    - name: erp
      type: org.postgresql.ds.PGSimpleDataSource
      properties:
        url: '{{env:ERP_DATABASE_URL}}'

- route:
    id: channel-erp
    from:
      uri: channel:erp
      steps:
        - choice:
            when:
              - simple: ${variable.momento} == 'creada'
                steps:
                  - to:
                      parameters: { dataSource: '#erp' }
                      uri: >-
                        sql:INSERT INTO pedido (pedido, estatus, revision_creada, correlacion, tienda, cliente, creado, renglones)
                        SELECT :#${variable.orden}, 'CREADO', :#${variable.revision}, :#${variable.correlacion},
                               tienda, cliente ->> 'nombre', creada, renglones
                        FROM jsonb_to_record(CAST(:#${body} AS jsonb))
                          AS aviso(tienda text, cliente jsonb, creada timestamptz, renglones jsonb)
                        ON CONFLICT (pedido) DO UPDATE SET
                          revision_creada = EXCLUDED.revision_creada, correlacion = EXCLUDED.correlacion,
                          tienda = EXCLUDED.tienda, cliente = EXCLUDED.cliente, creado = EXCLUDED.creado,
                          renglones = EXCLUDED.renglones
                        WHERE EXCLUDED.revision_creada > GREATEST(pedido.revision_creada, 1)

              - simple: ${variable.momento} == 'embarcada'
                steps:
                  - to:
                      parameters: { dataSource: '#erp' }
                      uri: >-
                        sql:INSERT INTO pedido (pedido, estatus, revision_embarcada, correlacion, paqueteria, guia, embarcado)
                        SELECT :#${variable.orden}, 'EMBARCADO', :#${variable.revision}, :#${variable.correlacion},
                               paqueteria, guia, embarcada
                        FROM jsonb_to_record(CAST(:#${body} AS jsonb))
                          AS aviso(paqueteria text, guia text, embarcada timestamptz)
                        ON CONFLICT (pedido) DO UPDATE SET
                          estatus = GREATEST(pedido.estatus, EXCLUDED.estatus),
                          revision_embarcada = EXCLUDED.revision_embarcada, correlacion = EXCLUDED.correlacion,
                          paqueteria = EXCLUDED.paqueteria, guia = EXCLUDED.guia, embarcado = EXCLUDED.embarcado
                        WHERE EXCLUDED.estatus > pedido.estatus
                           OR EXCLUDED.revision_embarcada > GREATEST(pedido.revision_embarcada, 1)

              # The shipment's guia stands, unless a correction of the delivery is about the guia itself.
              - simple: ${variable.momento} == 'entregada'
                steps:
                  - to:
                      parameters: { dataSource: '#erp' }
                      uri: >-
                        sql:INSERT INTO pedido (pedido, estatus, revision_entregada, correlacion, guia, guia_entregada, recibio, entregado)
                        SELECT :#${variable.orden}, 'ENTREGADO', :#${variable.revision}, :#${variable.correlacion},
                               guia, guia, recibio, entregada
                        FROM jsonb_to_record(CAST(:#${body} AS jsonb))
                          AS aviso(guia text, recibio text, entregada timestamptz)
                        ON CONFLICT (pedido) DO UPDATE SET
                          estatus = EXCLUDED.estatus,
                          revision_entregada = EXCLUDED.revision_entregada, correlacion = EXCLUDED.correlacion,
                          guia = CASE WHEN pedido.guia IS NULL OR pedido.guia_entregada <> EXCLUDED.guia
                                      THEN EXCLUDED.guia ELSE pedido.guia END,
                          guia_entregada = EXCLUDED.guia, recibio = EXCLUDED.recibio, entregado = EXCLUDED.entregado
                        WHERE EXCLUDED.revision_entregada > pedido.revision_entregada
