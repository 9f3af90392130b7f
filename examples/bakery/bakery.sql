-- The bakery's own tables, in the router's database.
CREATE TABLE pedido (
  pedido   text PRIMARY KEY,
  canal    text NOT NULL,
  cliente  text NOT NULL,
  texto    text NOT NULL,
  fecha    timestamptz NOT NULL,
  revision integer NOT NULL,
  atendido boolean NOT NULL DEFAULT false
);

CREATE TABLE insumo (
  nombre     text PRIMARY KEY,
  unidad     text NOT NULL,
  existencia numeric NOT NULL,
  minimo     numeric NOT NULL
);

INSERT INTO insumo VALUES ('harina', 'kg', 35, 50), ('azúcar', 'kg', 20, 20), ('mantequilla', 'kg', 4.5, 8);
