INSERT INTO tienda.cancelacion AS c (pedido, cancelada, motivo, revision)
SELECT :#orden, cancelada, motivo, :#revision
FROM jsonb_to_record(CAST(:#${body} AS jsonb)) AS aviso(cancelada timestamptz, motivo text)
ON CONFLICT (pedido) DO UPDATE SET
  cancelada = EXCLUDED.cancelada, motivo = EXCLUDED.motivo, revision = EXCLUDED.revision
WHERE EXCLUDED.revision > c.revision
