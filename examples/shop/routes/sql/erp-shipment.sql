INSERT INTO tienda.embarque AS e (pedido, embarque, guia, renglones, revision)
SELECT :#orden, embarque, guia, renglones, :#revision
FROM jsonb_to_record(CAST(:#${body} AS jsonb)) AS aviso(embarque text, guia text, renglones jsonb)
ON CONFLICT (pedido, embarque) DO UPDATE SET
  guia = EXCLUDED.guia, renglones = EXCLUDED.renglones, revision = EXCLUDED.revision
WHERE EXCLUDED.revision > e.revision
