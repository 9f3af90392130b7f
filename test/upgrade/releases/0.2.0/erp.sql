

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
	(1, '2027-01-01 08:49:18.681227+00', '5001', 'creada', 1, 'CREADO', NULL, '4b6a50a0-e608-4e64-a107-189fcf881816'),
	(2, '2027-01-01 08:49:18.772231+00', '5001', 'embarcada', 1, 'EMBARCADO', 'PAQX5001', '039ba5d2-d871-4185-b8ea-8ccf2f73c5af'),
	(3, '2027-01-01 08:49:18.952184+00', '5001', 'entregada', 1, 'ENTREGADO', 'PAQX5001', 'c3a74fcc-7963-48f0-8c80-026005e385b7'),
	(4, '2027-01-01 08:49:20.359109+00', '5001', 'entregada', 2, 'ENTREGADO', 'OTRA5001', '9205f082-9fa3-43fd-ba97-ef3e8a7d3995'),
	(5, '2027-01-01 08:49:21.21334+00', '5002', 'creada', 1, 'CREADO', NULL, '55b1b62a-a5cd-47e8-9555-6c89aef2c198'),
	(6, '2027-01-01 08:49:21.332329+00', '5002', 'embarcada', 1, 'EMBARCADO', 'PAQX5002', 'ee623592-3dc6-4ea7-8236-56d814353f62'),
	(7, '2027-01-01 08:49:21.401199+00', '5002', 'entregada', 1, 'ENTREGADO', 'PAQX5002', '8d01185f-1ab9-4de1-b2f2-8413989f8ebc'),
	(8, '2027-01-01 08:49:21.484662+00', '5003', 'creada', 1, 'CREADO', NULL, '5b8ad8f2-af05-499b-909d-7bc89a0a080f'),
	(9, '2027-01-01 08:49:21.52359+00', '5003', 'embarcada', 1, 'EMBARCADO', 'PAQX5003', 'c669591f-39f4-4b6d-b1be-74f7fd4b75d7'),
	(10, '2027-01-01 08:49:21.560872+00', '5003', 'entregada', 1, 'ENTREGADO', 'PAQX5003', 'd78a689d-dced-4038-8ad3-19c721a730cf'),
	(11, '2027-01-01 08:49:21.810718+00', '5004', 'creada', 1, 'CREADO', NULL, 'b4a6ed9f-c966-493e-9544-f0e7c83246a5'),
	(12, '2027-01-01 08:49:21.866509+00', '5006', 'creada', 1, 'CREADO', NULL, '10ca17a4-a4cf-4a91-b3f4-9837409495b1'),
	(13, '2027-01-01 08:49:22.39666+00', '5007', 'creada', 1, 'CREADO', NULL, '24c763a4-48a2-4513-8e19-21f74e9fc898'),
	(14, '2027-01-01 08:49:22.447642+00', '5008', 'creada', 1, 'CREADO', NULL, '83e99444-df69-49a7-89d7-6977d512e415');

INSERT INTO public.partida VALUES
	('5001', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5002', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5003', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5004', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5006', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5007', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5008', 1, 'CAFE-250', 'Café molido', 2, 129.5);

INSERT INTO public.pedido VALUES
	('5001', 'ENTREGADO', '9205f082-9fa3-43fd-ba97-ef3e8a7d3995', 1, 'T-501', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 1, 'PAQX', 'OTRA5001', '2026-02-03 21:00:00+00', 2, 'OTRA5001', 'Recepción', '2026-02-04 16:15:00+00'),
	('5002', 'ENTREGADO', '8d01185f-1ab9-4de1-b2f2-8413989f8ebc', 1, 'T-100', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 1, 'PAQX', 'PAQX5002', '2026-02-03 21:00:00+00', 1, 'PAQX5002', 'Recepción', '2026-02-04 16:15:00+00'),
	('5003', 'ENTREGADO', 'd78a689d-dced-4038-8ad3-19c721a730cf', 1, 'T-100', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 1, 'PAQX', 'PAQX5003', '2026-02-03 21:00:00+00', 1, 'PAQX5003', 'Recepción', '2026-02-04 16:15:00+00'),
	('5004', 'CREADO', 'b4a6ed9f-c966-493e-9544-f0e7c83246a5', 1, 'T-100', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 0, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('5006', 'CREADO', '10ca17a4-a4cf-4a91-b3f4-9837409495b1', 1, 'T-501', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 0, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('5007', 'CREADO', '24c763a4-48a2-4513-8e19-21f74e9fc898', 1, 'T-501', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 0, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('5008', 'CREADO', '83e99444-df69-49a7-89d7-6977d512e415', 1, 'T-100', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 0, NULL, NULL, NULL, 0, NULL, NULL, NULL);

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

