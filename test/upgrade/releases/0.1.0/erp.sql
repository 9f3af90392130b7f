

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE TYPE public.estatus AS ENUM (
    'CREADO',
    'EMBARCADO',
    'ENTREGADO'
);

CREATE FUNCTION public.anotar_efecto() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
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

CREATE FUNCTION public.escribir_partidas() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  DELETE FROM partida WHERE pedido = NEW.pedido;
  INSERT INTO partida
  SELECT NEW.pedido, renglon.*
  FROM jsonb_to_recordset(NEW.renglones)
    AS renglon(renglon numeric, sku text, descripcion text, cantidad numeric, precio numeric);
  RETURN NULL;
END $$;

CREATE FUNCTION public.solo_se_agrega() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  RAISE EXCEPTION 'The effect log is append-only';
END $$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.efecto (
    id bigint NOT NULL,
    fecha timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    pedido text NOT NULL,
    momento text NOT NULL,
    revision integer NOT NULL,
    estatus public.estatus NOT NULL,
    guia text,
    correlacion text
);

ALTER TABLE public.efecto ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.efecto_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.partida (
    pedido text NOT NULL,
    renglon numeric,
    sku text NOT NULL,
    descripcion text,
    cantidad numeric NOT NULL,
    precio numeric
);

CREATE TABLE public.pedido (
    pedido text NOT NULL,
    estatus public.estatus NOT NULL,
    correlacion text,
    revision_creada integer DEFAULT 0 NOT NULL,
    tienda text,
    cliente text,
    creado timestamp with time zone,
    renglones jsonb,
    revision_embarcada integer DEFAULT 0 NOT NULL,
    paqueteria text,
    guia text,
    embarcado timestamp with time zone,
    revision_entregada integer DEFAULT 0 NOT NULL,
    guia_entregada text,
    recibio text,
    entregado timestamp with time zone
);

INSERT INTO public.efecto OVERRIDING SYSTEM VALUE VALUES
	(1, '2026-12-25 17:39:32.187115+00', '5001', 'creada', 1, 'CREADO', NULL, 'a70489ed-854b-4c0e-813f-9033993ccc11'),
	(2, '2026-12-25 17:39:32.629597+00', '5001', 'embarcada', 1, 'EMBARCADO', 'PAQX5001', '0b8e4693-6a32-4d0b-8d50-d3dc46d24519'),
	(3, '2026-12-25 17:39:32.674191+00', '5001', 'entregada', 1, 'ENTREGADO', 'PAQX5001', 'e03c5809-a212-41c3-a7e8-e67f4b32bc8a'),
	(4, '2026-12-25 17:39:35.287864+00', '5001', 'entregada', 2, 'ENTREGADO', 'OTRA5001', '0ef25a87-ac47-4b2f-9e35-82e9eb745a77'),
	(5, '2026-12-25 17:39:36.023258+00', '5002', 'creada', 1, 'CREADO', NULL, '995f4390-78a9-46b5-b623-6d71bd6cde8a'),
	(6, '2026-12-25 17:39:36.184863+00', '5002', 'embarcada', 1, 'EMBARCADO', 'PAQX5002', '0d75908c-ef04-42fd-897e-a4e762be5c77'),
	(7, '2026-12-25 17:39:36.31715+00', '5002', 'entregada', 1, 'ENTREGADO', 'PAQX5002', '5cc08e0f-86e3-4d2a-952f-3e187ce235e9'),
	(8, '2026-12-25 17:39:36.534219+00', '5003', 'creada', 1, 'CREADO', NULL, 'c7e6db20-fa39-4138-805b-dccb4ac88414'),
	(9, '2026-12-25 17:39:36.647411+00', '5003', 'embarcada', 1, 'EMBARCADO', 'PAQX5003', '9c70e91c-696a-4868-b53e-af880cd4e393'),
	(10, '2026-12-25 17:39:36.7126+00', '5003', 'entregada', 1, 'ENTREGADO', 'PAQX5003', 'bf07e7af-c514-495d-af3a-aec2e9525690'),
	(11, '2026-12-25 17:39:36.889514+00', '5004', 'creada', 1, 'CREADO', NULL, 'c243e95b-1e9d-4c83-8c70-4c99376bb8d5'),
	(12, '2026-12-25 17:39:36.928691+00', '5006', 'creada', 1, 'CREADO', NULL, '8395cca6-7670-4001-a268-2e08146a31cc'),
	(13, '2026-12-25 17:39:37.352456+00', '5007', 'creada', 1, 'CREADO', NULL, '34589e27-078d-423a-a234-822776001d3a'),
	(14, '2026-12-25 17:39:37.371272+00', '5008', 'creada', 1, 'CREADO', NULL, 'cb5556f1-7fd7-45dc-8025-3c57bb50091e');

INSERT INTO public.partida VALUES
	('5001', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5002', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5003', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5004', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5006', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5007', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5008', 1, 'CAFE-250', 'Café molido', 2, 129.5);

INSERT INTO public.pedido VALUES
	('5001', 'ENTREGADO', '0ef25a87-ac47-4b2f-9e35-82e9eb745a77', 1, 'T-501', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 1, 'PAQX', 'OTRA5001', '2026-02-03 21:00:00+00', 2, 'OTRA5001', 'Recepción', '2026-02-04 16:15:00+00'),
	('5002', 'ENTREGADO', '5cc08e0f-86e3-4d2a-952f-3e187ce235e9', 1, 'T-100', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 1, 'PAQX', 'PAQX5002', '2026-02-03 21:00:00+00', 1, 'PAQX5002', 'Recepción', '2026-02-04 16:15:00+00'),
	('5003', 'ENTREGADO', 'bf07e7af-c514-495d-af3a-aec2e9525690', 1, 'T-100', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 1, 'PAQX', 'PAQX5003', '2026-02-03 21:00:00+00', 1, 'PAQX5003', 'Recepción', '2026-02-04 16:15:00+00'),
	('5004', 'CREADO', 'c243e95b-1e9d-4c83-8c70-4c99376bb8d5', 1, 'T-100', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 0, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('5006', 'CREADO', '8395cca6-7670-4001-a268-2e08146a31cc', 1, 'T-501', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 0, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('5007', 'CREADO', '34589e27-078d-423a-a234-822776001d3a', 1, 'T-501', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 0, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('5008', 'CREADO', 'cb5556f1-7fd7-45dc-8025-3c57bb50091e', 1, 'T-100', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 0, NULL, NULL, NULL, 0, NULL, NULL, NULL);

SELECT pg_catalog.setval('public.efecto_id_seq', 14, true);

ALTER TABLE ONLY public.efecto
    ADD CONSTRAINT efecto_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.pedido
    ADD CONSTRAINT pedido_pkey PRIMARY KEY (pedido);

CREATE INDEX partida_pedido_idx ON public.partida USING btree (pedido);

CREATE TRIGGER anotar_efecto AFTER INSERT OR UPDATE ON public.pedido FOR EACH ROW EXECUTE FUNCTION public.anotar_efecto();

CREATE TRIGGER escribir_partidas AFTER INSERT OR UPDATE OF renglones ON public.pedido FOR EACH ROW EXECUTE FUNCTION public.escribir_partidas();

CREATE TRIGGER solo_se_agrega BEFORE DELETE OR UPDATE OR TRUNCATE ON public.efecto FOR EACH STATEMENT EXECUTE FUNCTION public.solo_se_agrega();

ALTER TABLE ONLY public.partida
    ADD CONSTRAINT partida_pedido_fkey FOREIGN KEY (pedido) REFERENCES public.pedido(pedido) ON DELETE CASCADE;

