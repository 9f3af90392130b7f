-- One line for each order that nobody has seen to. A customer's line breaks must not make more lines.
SELECT format(E'Pedidos por atender: %s\n%s', count(*), string_agg(
  regexp_replace(
    format('%s %s %s: %s', to_char(fecha AT TIME ZONE 'America/Mexico_City', 'DD/MM HH24:MI'), canal, cliente, texto),
    '[[:cntrl:]]+', ' ', 'g') || E'\n',
  '' ORDER BY fecha, pedido))
FROM pedido
WHERE NOT atendido
