# Given. In one transaction: the order, the moment, and one operation a channel, which the dispatcher then delivers.
# Ya viene hecho. En una transacción: la orden, el momento y una operación por canal, que luego entrega el despachador.
- route:
    id: guardar-momento
    from:
      uri: direct:guardar-momento
      steps:
        - transacted: {}
        # Only `creada` brings canales; later moments get the stored ones.
        # Solo `creada` trae canales; los momentos siguientes reciben los guardados.
        - to:
            uri: >-
              sql:INSERT INTO orden (orden, canales) VALUES (:#${variable.orden}, :#${variable.canales})
              ON CONFLICT (orden) DO UPDATE SET canales = coalesce(orden.canales, EXCLUDED.canales)
              RETURNING coalesce(canales, '')
            parameters: { dataSource: '#estado', outputType: SelectOne }
            variableReceive: canales
        # UNIQUE (orden, momento): a second time fails here. / La segunda vez falla aquí.
        - to:
            uri: >-
              sql:INSERT INTO momento (orden, momento, huella, cuerpo, correlacion)
              VALUES (:#${variable.orden}, :#${variable.momento}, :#${variable.huella},
                      CAST(:#${body} AS jsonb), :#${variable.correlacion})
            parameters: { dataSource: '#estado' }
        - to:
            uri: >-
              sql:INSERT INTO operacion (orden, momento, canal, huella, correlacion)
              SELECT :#${variable.orden}, :#${variable.momento}, canal, :#${variable.huella}, :#${variable.correlacion}
              FROM unnest(string_to_array(:#${variable.canales}, ',')) AS canal
            parameters: { dataSource: '#estado' }
