-- The practice ERP. It does whatever it is told: keeping repeats and stale writes out is the job of the
-- statements in routes/channels/erp.camel.yaml, and `efecto` shows whether they did.

-- Listed in the order of an order's life, so that statuses can be compared.
CREATE TYPE estatus AS ENUM ('CREADO', 'EMBARCADO', 'ENTREGADO');

CREATE TABLE pedido (
  pedido             text PRIMARY KEY,
  estatus            estatus NOT NULL,
  correlacion        text,

  -- Each moment has its own columns, and the revision that wrote them: 0 until it comes.
  revision_creada    integer NOT NULL DEFAULT 0,
  tienda             text,
  cliente            text,
  creado             timestamptz,
  renglones          jsonb,

  revision_embarcada integer NOT NULL DEFAULT 0,
  paqueteria         text,
  guia               text,
  embarcado          timestamptz,

  revision_entregada integer NOT NULL DEFAULT 0,
  guia_entregada     text,
  recibio            text,
  entregado          timestamptz
);

CREATE TABLE partida (
  pedido      text NOT NULL REFERENCES pedido ON DELETE CASCADE,
  renglon     numeric,
  sku         text NOT NULL,
  descripcion text,
  cantidad    numeric NOT NULL,
  precio      numeric
);
CREATE INDEX ON partida (pedido);

-- Lines follow `pedido.renglones` under the order's row lock, so two writers never leave a mixture.
CREATE FUNCTION escribir_partidas() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM partida WHERE pedido = NEW.pedido;
  INSERT INTO partida
  SELECT NEW.pedido, renglon.*
  FROM jsonb_to_recordset(NEW.renglones)
    AS renglon(renglon numeric, sku text, descripcion text, cantidad numeric, precio numeric);
  RETURN NULL;
END $$;

CREATE TRIGGER escribir_partidas AFTER INSERT OR UPDATE OF renglones ON pedido
  FOR EACH ROW EXECUTE FUNCTION escribir_partidas();

-- The effect log: one row for every write to an order, even one that changed nothing.
CREATE TABLE efecto (
  id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  fecha       timestamptz NOT NULL DEFAULT clock_timestamp(),
  pedido      text NOT NULL,
  momento     text NOT NULL,
  revision    integer NOT NULL,
  estatus     estatus NOT NULL,
  guia        text,
  correlacion text
);

CREATE FUNCTION anotar_efecto() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  -- The moment whose revision changed or, when none did, the one that the status stands for.
  INSERT INTO efecto (pedido, momento, revision, estatus, guia, correlacion)
  SELECT NEW.pedido, momento, ahora, NEW.estatus, NEW.guia, NEW.correlacion
  FROM (VALUES ('creada', 'CREADO', OLD.revision_creada, NEW.revision_creada),
               ('embarcada', 'EMBARCADO', OLD.revision_embarcada, NEW.revision_embarcada),
               ('entregada', 'ENTREGADO', OLD.revision_entregada, NEW.revision_entregada))
    AS momentos(momento, su_estatus, antes, ahora)
  ORDER BY ahora <> coalesce(antes, 0) DESC, su_estatus = NEW.estatus::text DESC
  LIMIT 1;
  RETURN NULL;
END $$;

CREATE TRIGGER anotar_efecto AFTER INSERT OR UPDATE ON pedido
  FOR EACH ROW EXECUTE FUNCTION anotar_efecto();

CREATE FUNCTION solo_se_agrega() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'The effect log is append-only';
END $$;

CREATE TRIGGER solo_se_agrega BEFORE UPDATE OR DELETE OR TRUNCATE ON efecto
  FOR EACH STATEMENT EXECUTE FUNCTION solo_se_agrega();
