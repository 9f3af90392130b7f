INSERT INTO tienda.escaneo AS e (pedido, escaneo, guia, estado, fecha, revision)
SELECT :#orden, escaneo, guia, estado, fecha, :#revision
FROM jsonb_to_record(CAST(:#${body} AS jsonb)) AS aviso(escaneo text, guia text, estado text, fecha timestamptz)
ON CONFLICT (pedido, escaneo) DO UPDATE SET
  guia = EXCLUDED.guia, estado = EXCLUDED.estado, fecha = EXCLUDED.fecha, revision = EXCLUDED.revision
WHERE EXCLUDED.revision > e.revision
