-- What this version is to the partner: its first sight of the order, a change, or no news.
-- Shopify also sends orders/updated for a tag or a payment, which changes nothing that a partner reads.
WITH sabido AS (
  SELECT momento, cuerpo, o.ocurrido
  FROM operacion o JOIN momento USING (orden, momento)
  WHERE orden = :#orden AND canal = :#canal AND estado IN ('aceptada', 'confirmada')
    AND split_part(momento, '/', 1) IN ('version', 'cancelada')
)
SELECT CASE
  WHEN NOT EXISTS (SELECT FROM sabido) THEN 'original'
  WHEN EXISTS (SELECT FROM sabido WHERE momento = 'cancelada') THEN 'ninguna'
  WHEN (SELECT cuerpo - 'actualizada' FROM sabido ORDER BY ocurrido DESC LIMIT 1)
     = CAST(:#${body} AS jsonb) - 'actualizada' AND :#revision = 1 THEN 'ninguna'
  ELSE 'cambio'
END
