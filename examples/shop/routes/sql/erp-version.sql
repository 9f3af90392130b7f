INSERT INTO tienda.pedido AS p (pedido, folio, cliente, total, renglones, actualizada, revision)
SELECT :#orden, folio, cliente, total, renglones, actualizada, :#revision
FROM jsonb_to_record(CAST(:#${body} AS jsonb))
  AS aviso(folio text, cliente text, total numeric, renglones jsonb, actualizada timestamptz)
ON CONFLICT (pedido) DO UPDATE SET
  folio = EXCLUDED.folio, cliente = EXCLUDED.cliente, total = EXCLUDED.total,
  renglones = EXCLUDED.renglones, actualizada = EXCLUDED.actualizada, revision = EXCLUDED.revision
WHERE (EXCLUDED.actualizada, EXCLUDED.revision) > (p.actualizada, p.revision)
