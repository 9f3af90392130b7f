SELECT format(E'Insumos por comprar: %s\n%s', count(*), string_agg(
  format(E'%s: faltan %s %s\n', nombre, minimo - existencia, unidad), '' ORDER BY nombre))
FROM insumo
WHERE existencia < minimo
