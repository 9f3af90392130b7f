CREATE TABLE IF NOT EXISTS movimiento (
  llave text PRIMARY KEY,
  pedido text NOT NULL,
  tipo text NOT NULL,
  cuando timestamptz NOT NULL DEFAULT clock_timestamp()
);
