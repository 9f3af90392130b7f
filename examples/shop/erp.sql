-- The ERP's side. `revision` goes up when a person settles a conflict by replacing a moment.
CREATE SCHEMA tienda;

CREATE TABLE tienda.pedido (
  pedido      text PRIMARY KEY,
  folio       text NOT NULL,
  cliente     text,
  total       numeric NOT NULL,
  renglones   jsonb NOT NULL,
  actualizada timestamptz NOT NULL,
  revision    integer NOT NULL
);

CREATE TABLE tienda.cancelacion (
  pedido    text PRIMARY KEY REFERENCES tienda.pedido,
  cancelada timestamptz NOT NULL,
  motivo    text,
  revision  integer NOT NULL
);

CREATE TABLE tienda.embarque (
  pedido    text REFERENCES tienda.pedido,
  embarque  text,
  guia      text,
  renglones jsonb NOT NULL,
  revision  integer NOT NULL,
  PRIMARY KEY (pedido, embarque)
);

CREATE TABLE tienda.escaneo (
  pedido   text REFERENCES tienda.pedido,
  escaneo  text,
  guia     text NOT NULL,
  estado   text NOT NULL,
  fecha    timestamptz NOT NULL,
  revision integer NOT NULL,
  PRIMARY KEY (pedido, escaneo)
);
