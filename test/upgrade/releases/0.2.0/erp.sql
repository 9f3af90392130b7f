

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
	(1, '2027-01-01 05:44:53.230464+00', '5001', 'creada', 1, 'CREADO', NULL, '81719507-7a6d-4c8f-8531-522ff32598be'),
	(2, '2027-01-01 05:44:53.877672+00', '5001', 'embarcada', 1, 'EMBARCADO', 'PAQX5001', '860800ad-42ea-4b92-9fb3-699b7d2eaa35'),
	(3, '2027-01-01 05:44:54.088622+00', '5001', 'entregada', 1, 'ENTREGADO', 'PAQX5001', '9d55a80b-4e9b-41e5-b55e-e0226db41a0a'),
	(4, '2027-01-01 05:44:55.286615+00', '5001', 'entregada', 2, 'ENTREGADO', 'OTRA5001', '015bfcd7-92bb-4a62-83a8-0dca8f7ef16a'),
	(5, '2027-01-01 05:44:55.705111+00', '5002', 'creada', 1, 'CREADO', NULL, 'ddf1e33a-4cad-4aff-950e-20b454f68aef'),
	(6, '2027-01-01 05:44:55.770964+00', '5002', 'embarcada', 1, 'EMBARCADO', 'PAQX5002', 'dd92d465-77db-4f4d-8a7e-5a12ee544c1d'),
	(7, '2027-01-01 05:44:55.790512+00', '5002', 'entregada', 1, 'ENTREGADO', 'PAQX5002', '91dfed93-62b2-4a26-a41e-f653f7e1123a'),
	(8, '2027-01-01 05:44:55.914062+00', '5003', 'creada', 1, 'CREADO', NULL, '0ae1ad2e-c974-4a1b-8253-e5edd4672025'),
	(9, '2027-01-01 05:44:55.97608+00', '5003', 'embarcada', 1, 'EMBARCADO', 'PAQX5003', '66d64739-8c0e-42ed-b245-5276a0daee49'),
	(10, '2027-01-01 05:44:56.023615+00', '5003', 'entregada', 1, 'ENTREGADO', 'PAQX5003', '2901792a-19aa-4211-a0b7-5f33f9d965e9'),
	(11, '2027-01-01 05:44:56.206355+00', '5004', 'creada', 1, 'CREADO', NULL, '3581d2fb-499a-4b4a-aa8b-63df392a9c28'),
	(12, '2027-01-01 05:44:56.302589+00', '5006', 'creada', 1, 'CREADO', NULL, 'ffddc5a5-b4dd-4f40-a2fb-8beca0bfd29e'),
	(13, '2027-01-01 05:44:56.693227+00', '5007', 'creada', 1, 'CREADO', NULL, '2754c106-3648-44b6-be22-92f001342581'),
	(14, '2027-01-01 05:44:56.751304+00', '5008', 'creada', 1, 'CREADO', NULL, '40aee026-5801-4b9b-a656-7ac5da0a133c');

INSERT INTO public.partida VALUES
	('5001', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5002', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5003', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5004', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5006', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5007', 1, 'CAFE-250', 'Café molido', 2, 129.5),
	('5008', 1, 'CAFE-250', 'Café molido', 2, 129.5);

INSERT INTO public.pedido VALUES
	('5001', 'ENTREGADO', '015bfcd7-92bb-4a62-83a8-0dca8f7ef16a', 1, 'T-501', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 1, 'PAQX', 'OTRA5001', '2026-02-03 21:00:00+00', 2, 'OTRA5001', 'Recepción', '2026-02-04 16:15:00+00'),
	('5002', 'ENTREGADO', '91dfed93-62b2-4a26-a41e-f653f7e1123a', 1, 'T-100', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 1, 'PAQX', 'PAQX5002', '2026-02-03 21:00:00+00', 1, 'PAQX5002', 'Recepción', '2026-02-04 16:15:00+00'),
	('5003', 'ENTREGADO', '2901792a-19aa-4211-a0b7-5f33f9d965e9', 1, 'T-100', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 1, 'PAQX', 'PAQX5003', '2026-02-03 21:00:00+00', 1, 'PAQX5003', 'Recepción', '2026-02-04 16:15:00+00'),
	('5004', 'CREADO', '3581d2fb-499a-4b4a-aa8b-63df392a9c28', 1, 'T-100', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 0, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('5006', 'CREADO', 'ffddc5a5-b4dd-4f40-a2fb-8beca0bfd29e', 1, 'T-501', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 0, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('5007', 'CREADO', '2754c106-3648-44b6-be22-92f001342581', 1, 'T-501', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 0, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	('5008', 'CREADO', '40aee026-5801-4b9b-a656-7ac5da0a133c', 1, 'T-100', 'Cliente de Prueba', '2026-02-03 15:00:00+00', '[{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]', 0, NULL, NULL, NULL, 0, NULL, NULL, NULL);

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

