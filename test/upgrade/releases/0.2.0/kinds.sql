-- Taken at 2027-01-01T05:44:47.373Z.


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

CREATE SCHEMA ledger_invoice;

CREATE SCHEMA ledger_ticket;

CREATE FUNCTION ledger_invoice.entidad() RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $$ SELECT 'invoice' $$;

CREATE FUNCTION ledger_invoice.key_of(text, text, integer) RETURNS text
    LANGUAGE sql STABLE
    SET search_path TO 'ledger_invoice', 'public'
    AS $_$SELECT llave_de($1, $2, $3)$_$;

CREATE FUNCTION ledger_ticket.entidad() RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $$ SELECT 'ticket' $$;

CREATE FUNCTION ledger_ticket.key_of(text, text, integer) RETURNS text
    LANGUAGE sql STABLE
    SET search_path TO 'ledger_ticket', 'public'
    AS $_$SELECT llave_de($1, $2, $3)$_$;

CREATE FUNCTION public.avance_de(estado text, espera_acuse boolean, intentos integer) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $$
      SELECT CASE
        WHEN estado IN ('confirmada', 'omitida') OR estado = 'aceptada' AND NOT espera_acuse
          THEN CASE WHEN intentos > 0 THEN 'cumplida' ELSE 'saltada' END
        ELSE CASE WHEN intentos > 0 THEN 'intentada' ELSE 'sin_intentar' END END
    $$;

CREATE FUNCTION public.contenido_de(cuerpo jsonb, ignoradas jsonb) RETURNS jsonb
    LANGUAGE plpgsql IMMUTABLE STRICT
    AS $$
    DECLARE ruta text[];
    BEGIN
      FOR ruta IN SELECT ARRAY(SELECT jsonb_array_elements_text(r)) FROM jsonb_array_elements(ignoradas) AS r LOOP
        IF cuerpo #> ruta IS NOT NULL THEN cuerpo := cuerpo #- ruta; END IF;
      END LOOP;
      RETURN cuerpo;
    END $$;

CREATE FUNCTION public.edi_olvidar_rehuso() RETURNS trigger
    LANGUAGE plpgsql
    AS $$BEGIN NEW.rehusado := false; RETURN NEW; END$$;

CREATE FUNCTION public.entidad() RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $$ SELECT 'orden' $$;

CREATE FUNCTION public.huella_de(cuerpo jsonb) RETURNS text
    LANGUAGE sql STABLE
    AS $$
      SELECT encode(sha256(convert_to(CAST(cuerpo AS text), 'UTF8')), 'hex')
    $$;

CREATE FUNCTION public.llave_ambigua(orden text, momento text, revision integer) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$ SELECT revision > 1 OR strpos(orden || momento, '-') > 0 $$;

CREATE FUNCTION public.llave_de(text, text, integer) RETURNS text
    LANGUAGE plpgsql STABLE STRICT
    AS $_$
    BEGIN
      IF llave_ambigua($1, $2, $3) THEN
        IF (SELECT (k.orden, k.momento, k.revision) <> ($1, $2, $3) FROM llave k WHERE k.llave = llave_simple($1, $2, $3)) THEN
          RETURN entidad() || '_' || length($1) || CASE WHEN $3 > 1 THEN '_r' || $3 ELSE '' END || '-' || $1 || '-' || $2;
        END IF;
      END IF;
      RETURN llave_simple($1, $2, $3);
    END $_$;

CREATE FUNCTION public.llave_simple(orden text, momento text, revision integer) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $$
      SELECT entidad() || '-' || orden || '-' || momento || CASE WHEN revision > 1 THEN '-r' || revision::text ELSE '' END
    $$;

CREATE FUNCTION public.minusculas(text) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $_$
      SELECT CASE WHEN octet_length($1) = length($1) THEN lower($1 COLLATE "C") COLLATE "default"
        ELSE translate(normalize($1), 'ABCDEFGHIJKLMNOPQRSTUVWXYZÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞĀĂĄĆĈĊČĎĐĒĔĖĘĚĜĞĠĢĤĦĨĪĬĮĲĴĶĹĻĽĿŁŃŅŇŊŌŎŐŒŔŖŘŚŜŞŠŢŤŦŨŪŬŮŰŲŴŶŸŹŻŽΆΈΉΊΌΎΏΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩΪΫЀЁЂЃЄЅІЇЈЉЊЋЌЍЎЏАБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ', 'abcdefghijklmnopqrstuvwxyzàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþāăąćĉċčďđēĕėęěĝğġģĥħĩīĭįĳĵķĺļľŀłńņňŋōŏőœŕŗřśŝşšţťŧũūŭůűųŵŷÿźżžάέήίόύώαβγδεζηθικλμνξοπρστυφχψωϊϋѐёђѓєѕіїјљњћќѝўџабвгдежзийклмнопрстуфхцчшщъыьэюя') END
    $_$;

CREATE FUNCTION public.mismo_contenido(cuerpo jsonb, resumen jsonb, nuevo jsonb, ignoradas jsonb) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
    BEGIN
      IF cuerpo IS NOT NULL THEN RETURN contenido_de(cuerpo, ignoradas) = contenido_de(nuevo, ignoradas); END IF;
      RETURN coalesce(resumen = resumen_de(nuevo, resumen -> 'ignoradas'), false);
    END $$;

CREATE FUNCTION public.reservar_llave() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
      INSERT INTO llave VALUES (llave_simple(NEW.orden, NEW.momento, NEW.revision), NEW.orden, NEW.momento, NEW.revision)
      ON CONFLICT DO NOTHING;
      RETURN NULL;
    END $$;

CREATE FUNCTION public.resumen_de(cuerpo jsonb, ignoradas jsonb) RETURNS jsonb
    LANGUAGE sql STABLE STRICT
    AS $$
      SELECT jsonb_build_object('ignoradas', ignoradas, 'sha256', encode(sha256(convert_to(
        regexp_replace(CAST(contenido_de(cuerpo, ignoradas) AS text),
                       '("(?:[^"\\]|\\.)*")|(\.[0-9]*[1-9])0*|\.0+', '\1\2', 'g'), 'UTF8')), 'hex'))
    $$;

CREATE FUNCTION public.termino_de(text) RETURNS bytea
    LANGUAGE sql STABLE
    AS $_$
      SELECT substr(sha256(convert_to(minusculas(btrim($1)), 'UTF8')), 1, 12)
    $_$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE ledger_invoice.intento (
    id bigint NOT NULL,
    operacion bigint NOT NULL,
    n integer NOT NULL,
    revision integer DEFAULT 1 NOT NULL,
    desenlace text,
    respuesta text,
    inicio timestamp with time zone DEFAULT now() NOT NULL,
    fin timestamp with time zone,
    enviado text,
    envios text,
    lote bigint,
    CONSTRAINT intento_desenlace_check CHECK ((desenlace = ANY (ARRAY['aceptada'::text, 'rechazada'::text, 'no_se_sabe'::text])))
);

CREATE VIEW ledger_invoice.attempts AS
 SELECT intento.operacion AS operation,
    intento.n AS attempt,
    intento.revision,
        CASE intento.desenlace
            WHEN 'estacionada'::text THEN 'parked'::text
            WHEN 'pendiente'::text THEN 'pending'::text
            WHEN 'enviando'::text THEN 'sending'::text
            WHEN 'confirmada'::text THEN 'confirmed'::text
            WHEN 'omitida'::text THEN 'skipped'::text
            WHEN 'aceptada'::text THEN 'accepted'::text
            WHEN 'rechazada'::text THEN 'rejected'::text
            WHEN 'no_se_sabe'::text THEN 'unknown'::text
            WHEN 'conciliacion_pendiente'::text THEN 'undelivered'::text
            ELSE NULL::text
        END AS outcome,
    intento.enviado AS sent,
    intento.respuesta AS reply,
    intento.inicio AS started,
    intento.fin AS ended
   FROM ledger_invoice.intento;

CREATE TABLE ledger_invoice.busqueda (
    termino bytea NOT NULL,
    orden text NOT NULL COLLATE pg_catalog."C",
    campo text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE ledger_invoice.campo_buscado (
    campo text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE ledger_invoice.canal (
    canal text NOT NULL,
    pausado boolean DEFAULT false NOT NULL,
    abierto_hasta timestamp with time zone,
    sonda bigint,
    turno timestamp with time zone DEFAULT now() NOT NULL,
    reglas integer,
    sucesor text,
    estreno timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.conflicto (
    id bigint NOT NULL,
    llave text NOT NULL,
    orden text NOT NULL,
    momento text NOT NULL,
    huella_guardada text,
    huella_nueva text NOT NULL,
    cuerpo jsonb,
    resumen jsonb,
    correlacion text,
    recibido timestamp with time zone DEFAULT now() NOT NULL,
    ocurrido timestamp with time zone,
    canales text,
    veces integer DEFAULT 1 NOT NULL,
    ultima_vez timestamp with time zone DEFAULT now() NOT NULL,
    decision text,
    traceparent text,
    CONSTRAINT conflicto_decision_check CHECK ((decision = ANY (ARRAY['keep'::text, 'replace'::text])))
);

ALTER TABLE public.conflicto ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.conflicto_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE ledger_invoice.conflicto (
    id bigint DEFAULT nextval('public.conflicto_id_seq'::regclass) NOT NULL,
    llave text NOT NULL,
    orden text NOT NULL,
    momento text NOT NULL,
    huella_guardada text,
    huella_nueva text NOT NULL,
    cuerpo jsonb,
    resumen jsonb,
    correlacion text,
    recibido timestamp with time zone DEFAULT now() NOT NULL,
    ocurrido timestamp with time zone,
    canales text,
    veces integer DEFAULT 1 NOT NULL,
    ultima_vez timestamp with time zone DEFAULT now() NOT NULL,
    decision text,
    traceparent text,
    CONSTRAINT conflicto_decision_check CHECK ((decision = ANY (ARRAY['keep'::text, 'replace'::text])))
);

CREATE VIEW ledger_invoice.conflicts AS
 SELECT conflicto.id AS conflict,
    conflicto.orden AS id,
    conflicto.momento AS event,
    conflicto.llave AS key,
    conflicto.huella_guardada AS stored_fingerprint,
    conflicto.huella_nueva AS fingerprint,
    conflicto.cuerpo AS body,
    conflicto.correlacion AS correlation_id,
    conflicto.veces AS times,
    conflicto.recibido AS received,
    conflicto.decision
   FROM ledger_invoice.conflicto;

CREATE TABLE ledger_invoice.conteo (
    minuto timestamp with time zone NOT NULL,
    nuevo integer NOT NULL,
    repetido integer NOT NULL,
    conflicto integer NOT NULL
);

CREATE TABLE public.decision (
    id bigint NOT NULL,
    accion text NOT NULL,
    objeto text NOT NULL,
    orden text,
    quien text NOT NULL,
    motivo text,
    cuando timestamp with time zone DEFAULT now() NOT NULL,
    entidad text DEFAULT 'orden'::text NOT NULL,
    momento text,
    canal text,
    grupo bigint
);

CREATE VIEW ledger_invoice.decisions AS
 SELECT decision.accion AS action,
    decision.objeto AS object,
    decision.orden AS id,
    decision.quien AS decided_by,
    decision.motivo AS reason,
    decision.cuando AS decided
   FROM public.decision
  WHERE (decision.entidad = 'invoice'::text);

CREATE TABLE ledger_invoice.momento (
    orden text NOT NULL,
    momento text NOT NULL,
    huella text NOT NULL,
    cuerpo jsonb,
    resumen jsonb,
    correlacion text,
    revision integer DEFAULT 1 NOT NULL,
    recibido timestamp with time zone DEFAULT now() NOT NULL,
    ocurrido timestamp with time zone,
    reglas integer,
    indizado integer,
    traceparent text
);

CREATE VIEW ledger_invoice.events AS
 SELECT momento.orden AS id,
    momento.momento AS event,
    ledger_invoice.key_of(momento.orden, momento.momento, 1) AS key,
    momento.revision,
    momento.huella AS fingerprint,
    momento.cuerpo AS body,
    momento.correlacion AS correlation_id,
    momento.ocurrido AS occurred,
    momento.recibido AS received
   FROM ledger_invoice.momento;

ALTER TABLE ledger_invoice.intento ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME ledger_invoice.intento_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE ledger_invoice.llave (
    llave text NOT NULL,
    orden text NOT NULL,
    momento text NOT NULL,
    revision integer NOT NULL
);

CREATE TABLE public.operacion (
    id bigint NOT NULL,
    orden text NOT NULL,
    momento text NOT NULL,
    canal text NOT NULL,
    estado text DEFAULT 'pendiente'::text NOT NULL,
    huella text,
    correlacion text,
    revision integer DEFAULT 1 NOT NULL,
    ronda integer DEFAULT 1 NOT NULL,
    intentos integer DEFAULT 0 NOT NULL,
    gastados integer DEFAULT 0 NOT NULL,
    vence timestamp with time zone DEFAULT now() NOT NULL,
    acuse text,
    motivo text,
    ocurrido timestamp with time zone DEFAULT now() NOT NULL,
    desde timestamp with time zone DEFAULT now() NOT NULL,
    avisada boolean DEFAULT false NOT NULL,
    reglas integer,
    requisitos text[] DEFAULT '{}'::text[] NOT NULL,
    espera_acuse boolean DEFAULT false NOT NULL,
    estricta boolean DEFAULT false NOT NULL,
    caidas integer DEFAULT 0 NOT NULL,
    sin_plaza boolean DEFAULT false NOT NULL,
    previas jsonb,
    reenvios integer DEFAULT 0 NOT NULL,
    reenvio bigint,
    lote bigint,
    CONSTRAINT operacion_acuse_check CHECK ((acuse = ANY (ARRAY['confirmada'::text, 'rechazada'::text]))),
    CONSTRAINT operacion_estado_check CHECK ((estado = ANY (ARRAY['estacionada'::text, 'pendiente'::text, 'enviando'::text, 'aceptada'::text, 'confirmada'::text, 'rechazada'::text, 'conciliacion_pendiente'::text, 'omitida'::text])))
);

ALTER TABLE public.operacion ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.operacion_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE ledger_invoice.lote (
    id bigint DEFAULT nextval('public.operacion_id_seq'::regclass) NOT NULL,
    canal text NOT NULL,
    llave text NOT NULL,
    miembros jsonb NOT NULL,
    estado text DEFAULT 'pendiente'::text NOT NULL,
    ronda integer DEFAULT 1 NOT NULL,
    intentos integer DEFAULT 0 NOT NULL,
    gastados integer DEFAULT 0 NOT NULL,
    caidas integer DEFAULT 0 NOT NULL,
    dudoso boolean DEFAULT false NOT NULL,
    vence timestamp with time zone DEFAULT now() NOT NULL,
    enviado text,
    envios text,
    CONSTRAINT lote_estado_check CHECK ((estado = ANY (ARRAY['pendiente'::text, 'enviando'::text, 'detenido'::text, 'reabierto'::text, 'cerrado'::text])))
);

CREATE TABLE ledger_invoice.momento_anterior (
    orden text NOT NULL,
    momento text NOT NULL,
    huella text NOT NULL,
    cuerpo jsonb,
    resumen jsonb,
    correlacion text,
    revision integer DEFAULT 1 NOT NULL,
    recibido timestamp with time zone DEFAULT now() NOT NULL,
    ocurrido timestamp with time zone,
    reglas integer,
    indizado integer,
    traceparent text
);

CREATE TABLE ledger_invoice.operacion (
    id bigint DEFAULT nextval('public.operacion_id_seq'::regclass) NOT NULL,
    orden text NOT NULL,
    momento text NOT NULL,
    canal text NOT NULL,
    estado text DEFAULT 'pendiente'::text NOT NULL,
    huella text,
    correlacion text,
    revision integer DEFAULT 1 NOT NULL,
    ronda integer DEFAULT 1 NOT NULL,
    intentos integer DEFAULT 0 NOT NULL,
    gastados integer DEFAULT 0 NOT NULL,
    vence timestamp with time zone DEFAULT now() NOT NULL,
    acuse text,
    motivo text,
    ocurrido timestamp with time zone DEFAULT now() NOT NULL,
    desde timestamp with time zone DEFAULT now() NOT NULL,
    avisada boolean DEFAULT false NOT NULL,
    reglas integer,
    requisitos text[] DEFAULT '{}'::text[] NOT NULL,
    espera_acuse boolean DEFAULT false NOT NULL,
    estricta boolean DEFAULT false NOT NULL,
    caidas integer DEFAULT 0 NOT NULL,
    sin_plaza boolean DEFAULT false NOT NULL,
    previas jsonb,
    reenvios integer DEFAULT 0 NOT NULL,
    reenvio bigint,
    lote bigint,
    CONSTRAINT operacion_acuse_check CHECK ((acuse = ANY (ARRAY['confirmada'::text, 'rechazada'::text]))),
    CONSTRAINT operacion_estado_check CHECK ((estado = ANY (ARRAY['estacionada'::text, 'pendiente'::text, 'enviando'::text, 'aceptada'::text, 'confirmada'::text, 'rechazada'::text, 'conciliacion_pendiente'::text, 'omitida'::text])))
);

CREATE VIEW ledger_invoice.operations AS
 SELECT operacion.id AS operation,
    operacion.orden AS id,
    operacion.momento AS event,
    operacion.canal AS channel,
        CASE operacion.estado
            WHEN 'estacionada'::text THEN 'parked'::text
            WHEN 'pendiente'::text THEN 'pending'::text
            WHEN 'enviando'::text THEN 'sending'::text
            WHEN 'confirmada'::text THEN 'confirmed'::text
            WHEN 'omitida'::text THEN 'skipped'::text
            WHEN 'aceptada'::text THEN 'accepted'::text
            WHEN 'rechazada'::text THEN 'rejected'::text
            WHEN 'no_se_sabe'::text THEN 'unknown'::text
            WHEN 'conciliacion_pendiente'::text THEN 'undelivered'::text
            ELSE NULL::text
        END AS state,
    ledger_invoice.key_of(operacion.orden, operacion.momento, operacion.revision) AS idempotency_key,
    operacion.revision,
    operacion.intentos AS attempts,
    operacion.motivo AS reason,
    operacion.correlacion AS correlation_id,
    operacion.desde AS owed_since
   FROM ledger_invoice.operacion;

CREATE TABLE ledger_invoice.orden (
    orden text NOT NULL,
    canales text,
    dispensados jsonb DEFAULT '{}'::jsonb NOT NULL,
    creada timestamp with time zone DEFAULT now() NOT NULL,
    avisada boolean DEFAULT false NOT NULL,
    reglas integer[] DEFAULT '{0}'::integer[] NOT NULL
);

CREATE TABLE ledger_invoice.reenvio (
    id bigint NOT NULL,
    plan jsonb NOT NULL,
    estado text DEFAULT 'running'::text NOT NULL,
    posicion text,
    total integer NOT NULL,
    cuentas jsonb NOT NULL,
    quien text NOT NULL,
    motivo text NOT NULL,
    inicio timestamp with time zone DEFAULT now() NOT NULL,
    fin timestamp with time zone,
    CONSTRAINT reenvio_estado_check CHECK ((estado = ANY (ARRAY['running'::text, 'done'::text, 'stopped'::text])))
);

ALTER TABLE ledger_invoice.reenvio ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME ledger_invoice.reenvio_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE ledger_invoice.reglas (
    id integer NOT NULL,
    huella text NOT NULL,
    previos jsonb,
    ultimo text,
    patron text,
    canales jsonb NOT NULL
);

ALTER TABLE ledger_invoice.reglas ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME ledger_invoice.reglas_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    MAXVALUE 2147483647
    CACHE 1
);

CREATE TABLE ledger_invoice.replica (
    id bigint NOT NULL,
    reglas integer NOT NULL,
    entrega text[] DEFAULT '{}'::text[] NOT NULL,
    vence timestamp with time zone NOT NULL,
    esperas jsonb DEFAULT '{}'::jsonb NOT NULL
);

ALTER TABLE ledger_invoice.replica ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME ledger_invoice.replica_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE ledger_ticket.intento (
    id bigint NOT NULL,
    operacion bigint NOT NULL,
    n integer NOT NULL,
    revision integer DEFAULT 1 NOT NULL,
    desenlace text,
    respuesta text,
    inicio timestamp with time zone DEFAULT now() NOT NULL,
    fin timestamp with time zone,
    enviado text,
    envios text,
    lote bigint,
    CONSTRAINT intento_desenlace_check CHECK ((desenlace = ANY (ARRAY['aceptada'::text, 'rechazada'::text, 'no_se_sabe'::text])))
);

CREATE VIEW ledger_ticket.attempts AS
 SELECT intento.operacion AS operation,
    intento.n AS attempt,
    intento.revision,
        CASE intento.desenlace
            WHEN 'estacionada'::text THEN 'parked'::text
            WHEN 'pendiente'::text THEN 'pending'::text
            WHEN 'enviando'::text THEN 'sending'::text
            WHEN 'confirmada'::text THEN 'confirmed'::text
            WHEN 'omitida'::text THEN 'skipped'::text
            WHEN 'aceptada'::text THEN 'accepted'::text
            WHEN 'rechazada'::text THEN 'rejected'::text
            WHEN 'no_se_sabe'::text THEN 'unknown'::text
            WHEN 'conciliacion_pendiente'::text THEN 'undelivered'::text
            ELSE NULL::text
        END AS outcome,
    intento.enviado AS sent,
    intento.respuesta AS reply,
    intento.inicio AS started,
    intento.fin AS ended
   FROM ledger_ticket.intento;

CREATE TABLE ledger_ticket.busqueda (
    termino bytea NOT NULL,
    orden text NOT NULL COLLATE pg_catalog."C",
    campo text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE ledger_ticket.campo_buscado (
    campo text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE ledger_ticket.canal (
    canal text NOT NULL,
    pausado boolean DEFAULT false NOT NULL,
    abierto_hasta timestamp with time zone,
    sonda bigint,
    turno timestamp with time zone DEFAULT now() NOT NULL,
    reglas integer,
    sucesor text,
    estreno timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE ledger_ticket.conflicto (
    id bigint DEFAULT nextval('public.conflicto_id_seq'::regclass) NOT NULL,
    llave text NOT NULL,
    orden text NOT NULL,
    momento text NOT NULL,
    huella_guardada text,
    huella_nueva text NOT NULL,
    cuerpo jsonb,
    resumen jsonb,
    correlacion text,
    recibido timestamp with time zone DEFAULT now() NOT NULL,
    ocurrido timestamp with time zone,
    canales text,
    veces integer DEFAULT 1 NOT NULL,
    ultima_vez timestamp with time zone DEFAULT now() NOT NULL,
    decision text,
    traceparent text,
    CONSTRAINT conflicto_decision_check CHECK ((decision = ANY (ARRAY['keep'::text, 'replace'::text])))
);

CREATE VIEW ledger_ticket.conflicts AS
 SELECT conflicto.id AS conflict,
    conflicto.orden AS id,
    conflicto.momento AS event,
    conflicto.llave AS key,
    conflicto.huella_guardada AS stored_fingerprint,
    conflicto.huella_nueva AS fingerprint,
    conflicto.cuerpo AS body,
    conflicto.correlacion AS correlation_id,
    conflicto.veces AS times,
    conflicto.recibido AS received,
    conflicto.decision
   FROM ledger_ticket.conflicto;

CREATE TABLE ledger_ticket.conteo (
    minuto timestamp with time zone NOT NULL,
    nuevo integer NOT NULL,
    repetido integer NOT NULL,
    conflicto integer NOT NULL
);

CREATE VIEW ledger_ticket.decisions AS
 SELECT decision.accion AS action,
    decision.objeto AS object,
    decision.orden AS id,
    decision.quien AS decided_by,
    decision.motivo AS reason,
    decision.cuando AS decided
   FROM public.decision
  WHERE (decision.entidad = 'ticket'::text);

CREATE TABLE ledger_ticket.momento (
    orden text NOT NULL,
    momento text NOT NULL,
    huella text NOT NULL,
    cuerpo jsonb,
    resumen jsonb,
    correlacion text,
    revision integer DEFAULT 1 NOT NULL,
    recibido timestamp with time zone DEFAULT now() NOT NULL,
    ocurrido timestamp with time zone,
    reglas integer,
    indizado integer,
    traceparent text
);

CREATE VIEW ledger_ticket.events AS
 SELECT momento.orden AS id,
    momento.momento AS event,
    ledger_ticket.key_of(momento.orden, momento.momento, 1) AS key,
    momento.revision,
    momento.huella AS fingerprint,
    momento.cuerpo AS body,
    momento.correlacion AS correlation_id,
    momento.ocurrido AS occurred,
    momento.recibido AS received
   FROM ledger_ticket.momento;

ALTER TABLE ledger_ticket.intento ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME ledger_ticket.intento_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE ledger_ticket.llave (
    llave text NOT NULL,
    orden text NOT NULL,
    momento text NOT NULL,
    revision integer NOT NULL
);

CREATE TABLE ledger_ticket.lote (
    id bigint DEFAULT nextval('public.operacion_id_seq'::regclass) NOT NULL,
    canal text NOT NULL,
    llave text NOT NULL,
    miembros jsonb NOT NULL,
    estado text DEFAULT 'pendiente'::text NOT NULL,
    ronda integer DEFAULT 1 NOT NULL,
    intentos integer DEFAULT 0 NOT NULL,
    gastados integer DEFAULT 0 NOT NULL,
    caidas integer DEFAULT 0 NOT NULL,
    dudoso boolean DEFAULT false NOT NULL,
    vence timestamp with time zone DEFAULT now() NOT NULL,
    enviado text,
    envios text,
    CONSTRAINT lote_estado_check CHECK ((estado = ANY (ARRAY['pendiente'::text, 'enviando'::text, 'detenido'::text, 'reabierto'::text, 'cerrado'::text])))
);

CREATE TABLE ledger_ticket.momento_anterior (
    orden text NOT NULL,
    momento text NOT NULL,
    huella text NOT NULL,
    cuerpo jsonb,
    resumen jsonb,
    correlacion text,
    revision integer DEFAULT 1 NOT NULL,
    recibido timestamp with time zone DEFAULT now() NOT NULL,
    ocurrido timestamp with time zone,
    reglas integer,
    indizado integer,
    traceparent text
);

CREATE TABLE ledger_ticket.operacion (
    id bigint DEFAULT nextval('public.operacion_id_seq'::regclass) NOT NULL,
    orden text NOT NULL,
    momento text NOT NULL,
    canal text NOT NULL,
    estado text DEFAULT 'pendiente'::text NOT NULL,
    huella text,
    correlacion text,
    revision integer DEFAULT 1 NOT NULL,
    ronda integer DEFAULT 1 NOT NULL,
    intentos integer DEFAULT 0 NOT NULL,
    gastados integer DEFAULT 0 NOT NULL,
    vence timestamp with time zone DEFAULT now() NOT NULL,
    acuse text,
    motivo text,
    ocurrido timestamp with time zone DEFAULT now() NOT NULL,
    desde timestamp with time zone DEFAULT now() NOT NULL,
    avisada boolean DEFAULT false NOT NULL,
    reglas integer,
    requisitos text[] DEFAULT '{}'::text[] NOT NULL,
    espera_acuse boolean DEFAULT false NOT NULL,
    estricta boolean DEFAULT false NOT NULL,
    caidas integer DEFAULT 0 NOT NULL,
    sin_plaza boolean DEFAULT false NOT NULL,
    previas jsonb,
    reenvios integer DEFAULT 0 NOT NULL,
    reenvio bigint,
    lote bigint,
    CONSTRAINT operacion_acuse_check CHECK ((acuse = ANY (ARRAY['confirmada'::text, 'rechazada'::text]))),
    CONSTRAINT operacion_estado_check CHECK ((estado = ANY (ARRAY['estacionada'::text, 'pendiente'::text, 'enviando'::text, 'aceptada'::text, 'confirmada'::text, 'rechazada'::text, 'conciliacion_pendiente'::text, 'omitida'::text])))
);

CREATE VIEW ledger_ticket.operations AS
 SELECT operacion.id AS operation,
    operacion.orden AS id,
    operacion.momento AS event,
    operacion.canal AS channel,
        CASE operacion.estado
            WHEN 'estacionada'::text THEN 'parked'::text
            WHEN 'pendiente'::text THEN 'pending'::text
            WHEN 'enviando'::text THEN 'sending'::text
            WHEN 'confirmada'::text THEN 'confirmed'::text
            WHEN 'omitida'::text THEN 'skipped'::text
            WHEN 'aceptada'::text THEN 'accepted'::text
            WHEN 'rechazada'::text THEN 'rejected'::text
            WHEN 'no_se_sabe'::text THEN 'unknown'::text
            WHEN 'conciliacion_pendiente'::text THEN 'undelivered'::text
            ELSE NULL::text
        END AS state,
    ledger_ticket.key_of(operacion.orden, operacion.momento, operacion.revision) AS idempotency_key,
    operacion.revision,
    operacion.intentos AS attempts,
    operacion.motivo AS reason,
    operacion.correlacion AS correlation_id,
    operacion.desde AS owed_since
   FROM ledger_ticket.operacion;

CREATE TABLE ledger_ticket.orden (
    orden text NOT NULL,
    canales text,
    dispensados jsonb DEFAULT '{}'::jsonb NOT NULL,
    creada timestamp with time zone DEFAULT now() NOT NULL,
    avisada boolean DEFAULT false NOT NULL,
    reglas integer[] DEFAULT '{0}'::integer[] NOT NULL
);

CREATE TABLE ledger_ticket.reenvio (
    id bigint NOT NULL,
    plan jsonb NOT NULL,
    estado text DEFAULT 'running'::text NOT NULL,
    posicion text,
    total integer NOT NULL,
    cuentas jsonb NOT NULL,
    quien text NOT NULL,
    motivo text NOT NULL,
    inicio timestamp with time zone DEFAULT now() NOT NULL,
    fin timestamp with time zone,
    CONSTRAINT reenvio_estado_check CHECK ((estado = ANY (ARRAY['running'::text, 'done'::text, 'stopped'::text])))
);

ALTER TABLE ledger_ticket.reenvio ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME ledger_ticket.reenvio_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE ledger_ticket.reglas (
    id integer NOT NULL,
    huella text NOT NULL,
    previos jsonb,
    ultimo text,
    patron text,
    canales jsonb NOT NULL
);

ALTER TABLE ledger_ticket.reglas ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME ledger_ticket.reglas_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    MAXVALUE 2147483647
    CACHE 1
);

CREATE TABLE ledger_ticket.replica (
    id bigint NOT NULL,
    reglas integer NOT NULL,
    entrega text[] DEFAULT '{}'::text[] NOT NULL,
    vence timestamp with time zone NOT NULL,
    esperas jsonb DEFAULT '{}'::jsonb NOT NULL
);

ALTER TABLE ledger_ticket.replica ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME ledger_ticket.replica_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.archivo_tomado (
    sondeo text NOT NULL,
    clave bytea NOT NULL,
    tomado timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.arrendamiento (
    nombre text NOT NULL,
    ficha bigint DEFAULT 1 NOT NULL,
    vence timestamp with time zone NOT NULL,
    avance jsonb
);

CREATE TABLE public.busqueda (
    termino bytea NOT NULL,
    orden text NOT NULL COLLATE pg_catalog."C",
    campo text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.campo_buscado (
    campo text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.canal (
    canal text NOT NULL,
    pausado boolean DEFAULT false NOT NULL,
    abierto_hasta timestamp with time zone,
    sonda bigint,
    turno timestamp with time zone DEFAULT now() NOT NULL,
    reglas integer,
    sucesor text,
    estreno timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.clave_vista (
    ambito text NOT NULL,
    clave bytea NOT NULL,
    titular uuid,
    vence timestamp with time zone NOT NULL
);

CREATE TABLE public.conteo (
    minuto timestamp with time zone NOT NULL,
    nuevo integer NOT NULL,
    repetido integer NOT NULL,
    conflicto integer NOT NULL
);

ALTER TABLE public.decision ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.decision_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.definicion (
    version text NOT NULL,
    cuerpo json NOT NULL,
    cargada timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.edi_acuse (
    id bigint NOT NULL,
    socio text NOT NULL,
    recibo bigint NOT NULL,
    envio bigint,
    huella text NOT NULL,
    tipo text NOT NULL,
    emisor text NOT NULL,
    receptor text NOT NULL,
    control bigint NOT NULL,
    grupo text,
    conjunto text,
    control_conjunto text,
    codigo text NOT NULL,
    veredicto text,
    motivo text NOT NULL,
    recibido timestamp with time zone DEFAULT now() NOT NULL,
    anunciado boolean DEFAULT false NOT NULL,
    posicion integer,
    CONSTRAINT edi_acuse_veredicto_check CHECK ((veredicto = ANY (ARRAY['confirmada'::text, 'rechazada'::text])))
);

ALTER TABLE public.edi_acuse ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.edi_acuse_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.edi_conjunto (
    envio bigint NOT NULL,
    posicion integer NOT NULL,
    control text NOT NULL,
    operacion bigint,
    ronda integer,
    acuse bigint
);

CREATE TABLE public.edi_contador (
    emisor text NOT NULL,
    receptor text NOT NULL,
    ultimo integer NOT NULL
);

CREATE TABLE public.edi_documento (
    id bigint NOT NULL,
    socio text NOT NULL,
    intercambio bigint NOT NULL,
    posicion integer NOT NULL,
    llave text NOT NULL,
    grupo text NOT NULL,
    control_grupo text NOT NULL,
    version text NOT NULL,
    conjunto text NOT NULL,
    control text NOT NULL,
    segmentos text,
    estado text NOT NULL,
    motivo text,
    forzado boolean DEFAULT false NOT NULL,
    intentos integer DEFAULT 0 NOT NULL,
    gastados integer DEFAULT 0 NOT NULL,
    vence timestamp with time zone DEFAULT now() NOT NULL,
    cambiado timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT edi_documento_estado_check CHECK ((estado = ANY (ARRAY['pendiente'::text, 'sin_ruta'::text, 'entregado'::text, 'detenido'::text, 'rechazado'::text, 'omitido'::text])))
);

ALTER TABLE public.edi_documento ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.edi_documento_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.edi_envio (
    id bigint NOT NULL,
    socio text NOT NULL,
    emisor text NOT NULL,
    receptor text NOT NULL,
    control integer NOT NULL,
    grupo text NOT NULL,
    conjunto text NOT NULL,
    control_conjunto text NOT NULL,
    operacion bigint,
    revision integer,
    ronda integer,
    plaza text,
    ultimo boolean DEFAULT false NOT NULL,
    archivo text NOT NULL,
    contenido bytea NOT NULL,
    temporales text[] NOT NULL,
    preparado text,
    creado timestamp with time zone DEFAULT now() NOT NULL,
    entregado timestamp with time zone,
    acuse bigint,
    asentado bigint,
    avisado boolean DEFAULT false NOT NULL,
    lugares jsonb DEFAULT '{}'::jsonb NOT NULL,
    rehusado boolean DEFAULT false NOT NULL,
    huella text,
    pasos integer,
    intento integer,
    detenido integer,
    entidad text DEFAULT 'orden'::text NOT NULL,
    sellado bytea,
    sello text
);

ALTER TABLE public.edi_envio ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.edi_envio_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.edi_intercambio (
    id bigint NOT NULL,
    socio text NOT NULL,
    recibo bigint NOT NULL,
    posicion integer NOT NULL,
    emisor text NOT NULL,
    receptor text NOT NULL,
    uso text NOT NULL,
    control bigint,
    version text DEFAULT ''::text NOT NULL,
    fecha text DEFAULT ''::text NOT NULL,
    hora text DEFAULT ''::text NOT NULL,
    huella text NOT NULL,
    estado text NOT NULL,
    original bigint,
    revision integer DEFAULT 1 NOT NULL,
    nota text,
    motivo text,
    atendido boolean DEFAULT true NOT NULL,
    recibido timestamp with time zone DEFAULT now() NOT NULL,
    admitido timestamp with time zone,
    CONSTRAINT edi_intercambio_estado_check CHECK ((estado = ANY (ARRAY['aceptado'::text, 'acuses'::text, 'rechazado'::text, 'repetido'::text, 'conflicto'::text, 'admitido'::text, 'descartado'::text])))
);

ALTER TABLE public.edi_intercambio ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.edi_intercambio_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.edi_recibo (
    id bigint NOT NULL,
    socio text NOT NULL,
    archivo text NOT NULL,
    huella text NOT NULL,
    contenido bytea NOT NULL,
    falla text,
    recibido timestamp with time zone DEFAULT now() NOT NULL,
    tamano bigint,
    por_leer boolean DEFAULT false NOT NULL,
    atendido boolean DEFAULT true NOT NULL
);

ALTER TABLE public.edi_recibo ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.edi_recibo_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.edi_respuesta (
    id bigint NOT NULL,
    socio text NOT NULL,
    intercambio bigint NOT NULL,
    tipo text NOT NULL,
    control_grupo text,
    codigo text NOT NULL,
    borrador text,
    envio bigint,
    estado text DEFAULT 'pendiente'::text NOT NULL,
    motivo text,
    ronda integer DEFAULT 1 NOT NULL,
    intentos integer DEFAULT 0 NOT NULL,
    vence timestamp with time zone DEFAULT now() NOT NULL,
    reintentada timestamp with time zone,
    creada timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT edi_respuesta_estado_check CHECK ((estado = ANY (ARRAY['pendiente'::text, 'enviada'::text, 'detenida'::text, 'omitida'::text]))),
    CONSTRAINT edi_respuesta_tipo_check CHECK ((tipo = ANY (ARRAY['997'::text, '999'::text, 'TA1'::text])))
);

ALTER TABLE public.edi_respuesta ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.edi_respuesta_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.edi_socio (
    socio text NOT NULL,
    emisor text NOT NULL,
    receptor text NOT NULL,
    buzon text DEFAULT ''::text NOT NULL
);

CREATE TABLE public.edi_trozo (
    recibo bigint NOT NULL,
    n integer NOT NULL,
    contenido bytea NOT NULL
);

CREATE TABLE public.ejecucion (
    id bigint NOT NULL,
    flujo text NOT NULL,
    nombre text NOT NULL,
    version text NOT NULL,
    semilla text NOT NULL,
    entrada jsonb NOT NULL,
    estado text NOT NULL,
    memoria json NOT NULL,
    sucesos integer NOT NULL,
    inicio timestamp with time zone DEFAULT now() NOT NULL,
    fin timestamp with time zone,
    resumen jsonb,
    traceparent text,
    apartada timestamp with time zone,
    CONSTRAINT ejecucion_estado_check CHECK ((estado = ANY (ARRAY['RUNNING'::text, 'SUCCEEDED'::text, 'FAILED'::text, 'TIMED_OUT'::text, 'ABORTED'::text])))
);

ALTER TABLE public.ejecucion ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.ejecucion_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.instalacion (
    unica boolean DEFAULT true NOT NULL,
    id text NOT NULL,
    CONSTRAINT instalacion_unica_check CHECK (unica)
);

CREATE TABLE public.intento (
    id bigint NOT NULL,
    operacion bigint NOT NULL,
    n integer NOT NULL,
    revision integer DEFAULT 1 NOT NULL,
    desenlace text,
    respuesta text,
    inicio timestamp with time zone DEFAULT now() NOT NULL,
    fin timestamp with time zone,
    enviado text,
    envios text,
    lote bigint,
    CONSTRAINT intento_desenlace_check CHECK ((desenlace = ANY (ARRAY['aceptada'::text, 'rechazada'::text, 'no_se_sabe'::text])))
);

ALTER TABLE public.intento ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.intento_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.libro (
    entidad text NOT NULL,
    esquema text NOT NULL
);

CREATE TABLE public.llave (
    llave text NOT NULL,
    orden text NOT NULL,
    momento text NOT NULL,
    revision integer NOT NULL
);

CREATE TABLE public.lote (
    id bigint DEFAULT nextval('public.operacion_id_seq'::regclass) NOT NULL,
    canal text NOT NULL,
    llave text NOT NULL,
    miembros jsonb NOT NULL,
    estado text DEFAULT 'pendiente'::text NOT NULL,
    ronda integer DEFAULT 1 NOT NULL,
    intentos integer DEFAULT 0 NOT NULL,
    gastados integer DEFAULT 0 NOT NULL,
    caidas integer DEFAULT 0 NOT NULL,
    dudoso boolean DEFAULT false NOT NULL,
    vence timestamp with time zone DEFAULT now() NOT NULL,
    enviado text,
    envios text,
    CONSTRAINT lote_estado_check CHECK ((estado = ANY (ARRAY['pendiente'::text, 'enviando'::text, 'detenido'::text, 'reabierto'::text, 'cerrado'::text])))
);

CREATE TABLE public.migracion (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);

CREATE SEQUENCE public.migracion_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.migracion_id_seq OWNED BY public.migracion.id;

CREATE TABLE public.momento (
    orden text NOT NULL,
    momento text NOT NULL,
    huella text NOT NULL,
    cuerpo jsonb,
    resumen jsonb,
    correlacion text,
    revision integer DEFAULT 1 NOT NULL,
    recibido timestamp with time zone DEFAULT now() NOT NULL,
    ocurrido timestamp with time zone,
    reglas integer,
    indizado integer,
    traceparent text
);

CREATE TABLE public.momento_anterior (
    orden text NOT NULL,
    momento text NOT NULL,
    huella text NOT NULL,
    cuerpo jsonb,
    resumen jsonb,
    correlacion text,
    revision integer DEFAULT 1 NOT NULL,
    recibido timestamp with time zone DEFAULT now() NOT NULL,
    ocurrido timestamp with time zone,
    reglas integer,
    indizado integer,
    traceparent text
);

CREATE TABLE public.operador (
    nombre text NOT NULL,
    rol text NOT NULL,
    resumen bytea NOT NULL,
    alta timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT operador_rol_check CHECK ((rol = ANY (ARRAY['viewer'::text, 'operator'::text, 'admin'::text])))
);

CREATE TABLE public.orden (
    orden text NOT NULL,
    canales text,
    dispensados jsonb DEFAULT '{}'::jsonb NOT NULL,
    creada timestamp with time zone DEFAULT now() NOT NULL,
    avisada boolean DEFAULT false NOT NULL,
    reglas integer[] DEFAULT '{0}'::integer[] NOT NULL
);

CREATE TABLE public.paso (
    id bigint NOT NULL,
    ejecucion bigint NOT NULL,
    flujo text NOT NULL,
    clave text NOT NULL,
    tarea json,
    vence timestamp with time zone NOT NULL,
    ficha integer DEFAULT 0 NOT NULL,
    excusadas integer DEFAULT 0 NOT NULL,
    masivo boolean DEFAULT false NOT NULL
);

ALTER TABLE public.paso ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.paso_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.pieza (
    ejecucion bigint NOT NULL,
    clave text NOT NULL COLLATE pg_catalog."C",
    contenido json NOT NULL
);

CREATE TABLE public.rastreo (
    ruta text NOT NULL,
    id uuid NOT NULL,
    mensajes integer NOT NULL,
    tomados integer DEFAULT 0 NOT NULL,
    filtro text,
    solo_fallos boolean NOT NULL,
    quien text NOT NULL,
    vence timestamp with time zone NOT NULL,
    detenido boolean DEFAULT false NOT NULL
);

CREATE TABLE public.recepcion (
    id bigint NOT NULL,
    evento text,
    puerta text NOT NULL,
    cuando timestamp with time zone DEFAULT now() NOT NULL,
    resultado text NOT NULL,
    codigo smallint,
    motivo text,
    remitente text,
    veces integer DEFAULT 1 NOT NULL,
    causa text,
    detalle text,
    correlacion text,
    CONSTRAINT recepcion_resultado_check CHECK ((resultado = ANY (ARRAY['accepted'::text, 'repeat'::text, 'conflict'::text, 'bad signature'::text, 'stale'::text, 'refused'::text])))
);

CREATE TABLE public.recepcion_clave (
    unica boolean DEFAULT true NOT NULL,
    clave bytea NOT NULL,
    CONSTRAINT recepcion_clave_unica_check CHECK (unica)
);

ALTER TABLE public.recepcion ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.recepcion_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reenvio (
    id bigint NOT NULL,
    plan jsonb NOT NULL,
    estado text DEFAULT 'running'::text NOT NULL,
    posicion text,
    total integer NOT NULL,
    cuentas jsonb NOT NULL,
    quien text NOT NULL,
    motivo text NOT NULL,
    inicio timestamp with time zone DEFAULT now() NOT NULL,
    fin timestamp with time zone,
    CONSTRAINT reenvio_estado_check CHECK ((estado = ANY (ARRAY['running'::text, 'done'::text, 'stopped'::text])))
);

ALTER TABLE public.reenvio ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reenvio_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reglas (
    id integer NOT NULL,
    huella text NOT NULL,
    previos jsonb,
    ultimo text,
    patron text,
    canales jsonb NOT NULL
);

ALTER TABLE public.reglas ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reglas_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.replica (
    id bigint NOT NULL,
    reglas integer NOT NULL,
    entrega text[] DEFAULT '{}'::text[] NOT NULL,
    vence timestamp with time zone NOT NULL,
    esperas jsonb DEFAULT '{}'::jsonb NOT NULL
);

ALTER TABLE public.replica ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.replica_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.secreto_flujo (
    unico boolean DEFAULT true NOT NULL,
    valor text NOT NULL,
    CONSTRAINT secreto_flujo_unico_check CHECK (unico)
);

CREATE TABLE public.senal (
    flujo text NOT NULL,
    nombre text NOT NULL,
    id bigint NOT NULL,
    senal text NOT NULL,
    cuerpo json NOT NULL,
    recibida timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE public.senal ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.senal_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.sesion (
    resumen bytea NOT NULL,
    nombre text NOT NULL,
    emisor text NOT NULL,
    grupos text[] NOT NULL,
    inicio timestamp with time zone DEFAULT now() NOT NULL,
    vence timestamp with time zone NOT NULL
);

CREATE TABLE public.suceso (
    ejecucion bigint NOT NULL,
    n integer NOT NULL,
    tipo text NOT NULL,
    estado text,
    detalles json,
    cuando timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.traza (
    id bigint NOT NULL,
    ruta text NOT NULL,
    rastreo uuid,
    guardada timestamp with time zone DEFAULT now() NOT NULL,
    contenido text NOT NULL
);

ALTER TABLE public.traza ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.traza_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

ALTER TABLE ONLY public.migracion ALTER COLUMN id SET DEFAULT nextval('public.migracion_id_seq'::regclass);

INSERT INTO ledger_invoice.canal VALUES
	('sets', false, NULL, NULL, '2027-01-01 05:44:22.225868+00', 1, NULL, '2027-01-01 05:44:22.225868+00'),
	('books', true, NULL, NULL, '2027-01-01 05:44:22.225868+00', 1, NULL, '2027-01-01 05:44:22.225868+00');

INSERT INTO ledger_invoice.conflicto VALUES
	(1, 'invoice-i1-issued', 'i1', 'issued', 'e4d3900e14d2ca24327ad83ab1ec2351c72d100d202d6275009ca7900e09b024', '9fbb220d13967128ea465df20c234a5ffb847f8657f7273963d703e9bf54cf93', '{"id": "i1", "note": "corrected", "event": "issued", "channels": "books"}', NULL, '5f3448e2-cfb6-4dd4-9542-af947ce81d67', '2027-01-01 05:44:35.624275+00', NULL, 'books', 1, '2027-01-01 05:44:35.624275+00', NULL, '00-9a052fde726e243e6dd2e10b2c9c8266-417968bf1a90f39c-01');

INSERT INTO ledger_invoice.conteo VALUES
	('2027-01-01 05:44:00+00', 5, 0, 1);

INSERT INTO ledger_invoice.intento VALUES
	(1, 45, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:35.41537+00', '2027-01-01 05:44:35.441716+00', 'POST /books {"id": "i1", "event": "issued", "channels": "books"}', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /books","headers":{"user-agent":"Arriero","idempotency-key":"invoice-i1-issued"},"body":"{\"id\": \"i1\", \"event\": \"issued\", \"channels\": \"books\"}"}],"clock":[1798782275419,1798782275436],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(2, 53, 1, 1, 'aceptada', '', '2027-01-01 05:44:41.699286+00', '2027-01-01 05:44:42.928285+00', 'In the batch invoice_batch-68004192895611260013c269e752a45e', NULL, 55),
	(3, 54, 1, 1, 'aceptada', '', '2027-01-01 05:44:41.699286+00', '2027-01-01 05:44:42.928285+00', 'In the batch invoice_batch-68004192895611260013c269e752a45e', NULL, 55);

INSERT INTO ledger_invoice.lote VALUES
	(55, 'sets', 'invoice_batch-68004192895611260013c269e752a45e', '[{"id": "53", "llave": "invoice-e1-issued", "orden": "e1", "ronda": 1, "tardio": false, "momento": "issued", "isStrict": false, "revision": 1, "correlacion": "f8de3851-e9cc-4582-b8f8-03a5058b0ab0", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "invoice-e1-issued", "prerequisites": [], "earlierOutcomes": null}, {"id": "54", "llave": "invoice-e2-issued", "orden": "e2", "ronda": 1, "tardio": false, "momento": "issued", "isStrict": false, "revision": 1, "correlacion": "03a44568-5cdd-425d-ac43-359323648086", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "invoice-e2-issued", "prerequisites": [], "earlierOutcomes": null}]', 'cerrado', 1, 1, 1, 0, false, '2027-01-01 05:44:42.928285+00', '990-invoice_batch-68004192895611260013c269e752a45e-000000001.edi', '{"sends":[{"reply":{},"kind":"x12","to":"shipper","what":"990-invoice_batch-68004192895611260013c269e752a45e-000000001.edi","body":"ISA*00*          *00*          *ZZ*ARRIERO        *ZZ*SOCIO          *270101*0544*U*00401*000000001*0*T*>~GS*GF*ARRIERO*SOCIO*20270101*0544*1*X*004010~ST*990*0001~B1*PAQX*e1*20260203~SE*3*0001~ST*990*0002~B1*PAQX*e2*20260203~SE*3*0002~GE*2*1~IEA*1*000000001~"}],"clock":[1798782281717,1798782282912]}');

INSERT INTO ledger_invoice.momento VALUES
	('i1', 'issued', 'e4d3900e14d2ca24327ad83ab1ec2351c72d100d202d6275009ca7900e09b024', '{"id": "i1", "event": "issued", "channels": "books"}', NULL, '80dd29e5-5970-4d5d-8d76-7d1b342b87ac', 1, '2027-01-01 05:44:35.360076+00', NULL, 1, NULL, '00-c1c3dcf73469c94b22ce1bae511e1e8f-37990287ed3afe35-01'),
	('i2', 'paid', '443dea4ec5ab6ba4e5f0ef703d28baca6cf59f814039a48a2aa148b740044abe', '{"id": "i2", "event": "paid", "channels": "books"}', NULL, 'a0bae631-8064-49e5-94ec-8272da39133d', 1, '2027-01-01 05:44:35.717771+00', NULL, 1, NULL, '00-b1b66d7d6156a918bc0686d9816808b8-c619d9138f1a2517-01'),
	('i2', 'issued', '5dd8778a7006c9fde8875df984ac3f83c33d3e74178d81620639f3899e062d64', '{"id": "i2", "event": "issued", "channels": "books"}', NULL, '580e9da5-fbcc-42e6-98fc-de514a193ab5', 1, '2027-01-01 05:44:35.763349+00', NULL, 1, NULL, '00-662820b9cda585c939f197244c08b570-dbeb6ab2f11c9345-01'),
	('e1', 'issued', 'c8babf08239093c7db583ce391aade4f797b144bd50176ed336d061855705eb5', '{"id": "e1", "event": "issued", "channels": "sets"}', NULL, 'f8de3851-e9cc-4582-b8f8-03a5058b0ab0', 1, '2027-01-01 05:44:41.571757+00', NULL, 1, NULL, '00-0559eecc0b1c9a9cdcb901a555b35704-f7d52ce445194ecc-01'),
	('e2', 'issued', '9ad6dcc90d5aa65f03fac39162645054f0afc55d14b3bbe190d2e8e4a63bdb01', '{"id": "e2", "event": "issued", "channels": "sets"}', NULL, '03a44568-5cdd-425d-ac43-359323648086', 1, '2027-01-01 05:44:41.606728+00', NULL, 1, NULL, '00-2252c7d1cd02506cc0db125f068c2816-1fcb26d5399e2b27-01');

INSERT INTO ledger_invoice.operacion VALUES
	(45, 'i1', 'issued', 'books', 'aceptada', 'e4d3900e14d2ca24327ad83ab1ec2351c72d100d202d6275009ca7900e09b024', '80dd29e5-5970-4d5d-8d76-7d1b342b87ac', 1, 1, 1, 1, '2027-01-01 05:44:35.441716+00', NULL, NULL, '2027-01-01 05:44:35.360076+00', '2027-01-01 05:44:35.360076+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(46, 'i2', 'paid', 'books', 'estacionada', '443dea4ec5ab6ba4e5f0ef703d28baca6cf59f814039a48a2aa148b740044abe', 'a0bae631-8064-49e5-94ec-8272da39133d', 1, 1, 0, 0, '2027-01-01 05:44:35.717771+00', NULL, NULL, '2027-01-01 05:44:35.717771+00', '2027-01-01 05:44:35.717771+00', false, 1, '{issued}', false, false, 0, false, NULL, 0, NULL, NULL),
	(47, 'i2', 'issued', 'books', 'pendiente', '5dd8778a7006c9fde8875df984ac3f83c33d3e74178d81620639f3899e062d64', '580e9da5-fbcc-42e6-98fc-de514a193ab5', 1, 1, 0, 0, '2027-01-01 05:44:35.763349+00', NULL, NULL, '2027-01-01 05:44:35.763349+00', '2027-01-01 05:44:35.763349+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(53, 'e1', 'issued', 'sets', 'aceptada', 'c8babf08239093c7db583ce391aade4f797b144bd50176ed336d061855705eb5', 'f8de3851-e9cc-4582-b8f8-03a5058b0ab0', 1, 1, 1, 0, '2027-01-01 05:44:42.928285+00', NULL, NULL, '2027-01-01 05:44:41.571757+00', '2027-01-01 05:44:41.571757+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, 55),
	(54, 'e2', 'issued', 'sets', 'aceptada', '9ad6dcc90d5aa65f03fac39162645054f0afc55d14b3bbe190d2e8e4a63bdb01', '03a44568-5cdd-425d-ac43-359323648086', 1, 1, 1, 0, '2027-01-01 05:44:42.928285+00', NULL, NULL, '2027-01-01 05:44:41.606728+00', '2027-01-01 05:44:41.606728+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, 55);

INSERT INTO ledger_invoice.orden VALUES
	('i1', 'books', '{}', '2027-01-01 05:44:35.360076+00', false, '{1}'),
	('i2', 'books', '{}', '2027-01-01 05:44:35.717771+00', false, '{1}'),
	('e1', 'sets', '{}', '2027-01-01 05:44:41.571757+00', false, '{1}'),
	('e2', 'sets', '{}', '2027-01-01 05:44:41.606728+00', false, '{1}');

INSERT INTO ledger_invoice.reglas VALUES
	(1, 'b0dca1f71edbacef41c54afebc305bf6b86b1874eb0a976c95268d478afa2c8c', '{"paid": ["issued"], "issued": []}', 'paid', NULL, '{"sets": {"awaitAck": false, "strictOrder": false}, "books": {"awaitAck": false, "strictOrder": false}}');

INSERT INTO ledger_invoice.replica VALUES
	(1, 1, '{books,sets}', '2027-01-01 05:44:29.342692+00', '{"sets": 3600000}'),
	(2, 1, '{books,sets}', '2027-01-01 05:45:13.068459+00', '{"sets": 3600000}');

INSERT INTO ledger_ticket.canal VALUES
	('desk', false, NULL, NULL, '2027-01-01 05:44:22.366929+00', 1, NULL, '2027-01-01 05:44:22.366929+00');

INSERT INTO ledger_ticket.conteo VALUES
	('2027-01-01 05:44:00+00', 1, 0, 0);

INSERT INTO ledger_ticket.momento VALUES
	('t1', 'opened', '17bb73d08004d090b1391063fdf7b0a95954fba32f36cace2950fcb77f09f7e3', NULL, '{"sha256": "17bb73d08004d090b1391063fdf7b0a95954fba32f36cace2950fcb77f09f7e3", "ignoradas": []}', '1c6f9bd6-dfff-4fe6-a7bb-4fb4dbb7f04c', 1, '2027-01-01 05:44:23.69369+00', NULL, 1, NULL, NULL);

INSERT INTO ledger_ticket.operacion VALUES
	(1, 't1', 'opened', 'desk', 'aceptada', '17bb73d08004d090b1391063fdf7b0a95954fba32f36cace2950fcb77f09f7e3', '1c6f9bd6-dfff-4fe6-a7bb-4fb4dbb7f04c', 1, 1, 1, 1, '2027-01-01 05:44:24.43158+00', NULL, NULL, '2027-01-01 05:44:23.69369+00', '2027-01-01 05:44:23.69369+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL);

INSERT INTO ledger_ticket.orden VALUES
	('t1', 'desk', '{}', '2027-01-01 05:44:23.69369+00', false, '{1}');

INSERT INTO ledger_ticket.reglas VALUES
	(1, '9dadce877a3ce0d0ae7e2e36ae037f9ef74477a4e6bae2d0b2102d498672fcde', NULL, NULL, NULL, '{"desk": {"awaitAck": false, "strictOrder": false}}');

INSERT INTO ledger_ticket.replica VALUES
	(1, 1, '{desk}', '2027-01-01 05:44:29.337623+00', '{}'),
	(2, 1, '{desk}', '2027-01-01 05:45:13.074318+00', '{}');

INSERT INTO public.archivo_tomado VALUES
	('sftp:lists:127.0.0.1:lists', '\x53c54807831e12b63e2a3e94a6936de24d3ab131cfb5537573cab74976be2216', '2027-01-01 05:44:36.182766+00');

INSERT INTO public.arrendamiento VALUES
	('search:21cdc110', 20, '2027-01-01 05:44:45.613422+00', '{"recent": {"orden": "", "momento": "", "recibido": "2027-01-01T05:43:22.689Z"}, "earlier": null}'),
	('sftp:lists:127.0.0.1:lists', 3, '2027-01-01 05:44:36.211371+00', '{"polls": 2, "since": 1798782264166, "lastPoll": {"ended": 1798782276197, "inARow": 1, "outcome": "busy", "started": 1798782276018}, "emptyPolls": 1, "failedPolls": 0}'),
	('ticket/retention', 74, '2027-01-01 05:44:45.875567+00', NULL),
	('replay', 7, '2027-01-01 05:45:15.915504+00', NULL),
	('http-poll:feed', 3, '2027-01-01 05:44:36.006672+00', '{"polls": 2, "since": 1798782264054, "cursor": "2", "lastPoll": {"ended": 1798782276002, "inARow": 1, "outcome": "busy", "started": 1798782275977}, "emptyPolls": 0, "failedPolls": 1}'),
	('edi:shipper?sets=204', 2, '2027-01-01 05:45:14.537542+00', NULL),
	('edi:shipper', 34, '2027-01-01 05:45:15.1974+00', NULL);

INSERT INTO public.busqueda VALUES
	('\x43dbd6bf7148e6e6584eee6d', 's1', 'note');

INSERT INTO public.campo_buscado VALUES
	('note');

INSERT INTO public.canal VALUES
	('bulk', false, NULL, NULL, '2027-01-01 05:44:22.01986+00', 2, NULL, '2027-01-01 05:44:22.01986+00'),
	('found', false, NULL, NULL, '2027-01-01 05:44:22.01986+00', 2, NULL, '2027-01-01 05:44:22.01986+00'),
	('picky', false, NULL, NULL, '2027-01-01 05:44:22.01986+00', 2, NULL, '2027-01-01 05:44:22.01986+00'),
	('sealed', false, NULL, NULL, '2027-01-01 05:44:22.01986+00', 2, NULL, '2027-01-01 05:44:22.01986+00'),
	('spent', false, NULL, NULL, '2027-01-01 05:44:22.01986+00', 2, NULL, '2027-01-01 05:44:22.01986+00'),
	('waived', false, NULL, NULL, '2027-01-01 05:44:22.01986+00', 2, NULL, '2027-01-01 05:44:22.01986+00'),
	('successor', true, NULL, NULL, '2027-01-01 05:44:32.952684+00', 2, NULL, '2027-01-01 05:44:32.952684+00'),
	('retired', true, NULL, NULL, '2027-01-01 05:44:22.01986+00', 1, 'successor', '2027-01-01 05:44:22.01986+00'),
	('prices', true, NULL, NULL, '2027-01-01 05:44:22.01986+00', 2, NULL, '2027-01-01 05:44:22.01986+00'),
	('spanned', true, NULL, NULL, '2027-01-01 05:44:22.01986+00', 2, NULL, '2027-01-01 05:44:22.01986+00');

INSERT INTO public.clave_vista VALUES
	('seen', '\xcba06b5736faf67e54b07b561eae94395e774c517a7d910a54369e1263ccfbd4', NULL, '2027-01-09 05:44:35.942309+00');

INSERT INTO public.conteo VALUES
	('2027-01-01 05:44:00+00', 48, 0, 0);

INSERT INTO public.decision VALUES
	(1, 'pause', 'canal/retired', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:25.7932+00', 'orden', NULL, 'retired', NULL),
	(2, 'pause', 'canal/successor', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:33.807727+00', 'orden', NULL, 'successor', NULL),
	(3, 'move', 'canal/retired/successor', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:33.932337+00', 'orden', NULL, 'retired', NULL),
	(4, 'pause', 'canal/prices', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.165447+00', 'orden', NULL, 'prices', NULL),
	(5, 'replay', 'reenvio/1', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.257271+00', 'orden', NULL, NULL, NULL),
	(6, 'replay', 'operacion/3', 'r10', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(7, 'replay', 'operacion/4', 'r11', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(8, 'replay', 'operacion/5', 'r12', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(9, 'replay', 'operacion/6', 'r13', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(10, 'replay', 'operacion/7', 'r14', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(11, 'replay', 'operacion/8', 'r15', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(12, 'replay', 'operacion/9', 'r16', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(13, 'replay', 'operacion/10', 'r17', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(14, 'replay', 'operacion/11', 'r18', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(15, 'replay', 'operacion/12', 'r19', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(16, 'replay', 'operacion/13', 'r20', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(17, 'replay', 'operacion/14', 'r21', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(18, 'replay', 'operacion/15', 'r22', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(19, 'replay', 'operacion/16', 'r23', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(20, 'replay', 'operacion/17', 'r24', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(21, 'replay', 'operacion/18', 'r25', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(22, 'replay', 'operacion/19', 'r26', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(23, 'replay', 'operacion/20', 'r27', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(24, 'replay', 'operacion/21', 'r28', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(25, 'replay', 'operacion/22', 'r29', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.392375+00', 'orden', 'creada', 'prices', 5),
	(26, 'replay', 'operacion/23', 'r30', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(27, 'replay', 'operacion/24', 'r31', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(28, 'replay', 'operacion/25', 'r32', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(29, 'replay', 'operacion/26', 'r33', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(30, 'replay', 'operacion/27', 'r34', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(31, 'replay', 'operacion/28', 'r35', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(32, 'replay', 'operacion/29', 'r36', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(33, 'replay', 'operacion/30', 'r37', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(34, 'replay', 'operacion/31', 'r38', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(35, 'replay', 'operacion/32', 'r39', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(36, 'replay', 'operacion/33', 'r40', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(37, 'replay', 'operacion/34', 'r41', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(38, 'replay', 'operacion/35', 'r42', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(39, 'replay', 'operacion/36', 'r43', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(40, 'replay', 'operacion/37', 'r44', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(41, 'replay', 'operacion/38', 'r45', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(42, 'replay', 'operacion/39', 'r46', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(43, 'replay', 'operacion/40', 'r47', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(44, 'replay', 'operacion/41', 'r48', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(45, 'replay', 'operacion/42', 'r49', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.562305+00', 'orden', 'creada', 'prices', 5),
	(46, 'waive', 'momento/embarcada', 'w1', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.943795+00', 'orden', 'embarcada', NULL, NULL),
	(47, 'pause', 'canal/books', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:35.656466+00', 'invoice', NULL, 'books', NULL),
	(48, 'trigger', 'ruta/feed', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:35.974786+00', 'orden', NULL, NULL, NULL),
	(49, 'trigger', 'ruta/lists', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:36.017308+00', 'orden', NULL, NULL, NULL),
	(50, 'trace', 'ruta/traced', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:36.295237+00', 'orden', NULL, NULL, NULL),
	(51, 'pause', 'canal/spanned', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:37.651782+00', 'orden', NULL, 'spanned', NULL),
	(52, 'grant', 'operador/Íñigo/viewer', NULL, 'admin', NULL, '2027-01-01 05:44:37.78084+00', 'orden', NULL, NULL, NULL);

INSERT INTO public.definicion VALUES
	('4a662a8dc13aa78cdb8fc56958eab3e2098889dc5408e276045acee2d627cae0', '{"StartAt":"End","States":{"End":{"Type":"Succeed"}}}', '2027-01-01 05:44:21.939208+00'),
	('76cee1b1d72e390b2653efd37b16f1c1fee4fadb7fabc7b02b90a02e5eb9d88c', '{"QueryLanguage":"JSONata","StartAt":"Note","States":{"Note":{"Type":"Pass","Assign":{"label":"{% $states.input.label %}"},"Next":"Each"},"Each":{"Type":"Map","Items":"{% $states.input.items %}","MaxConcurrency":9,"ItemProcessor":{"StartAt":"Ask","States":{"Ask":{"Type":"Task","Resource":"direct:item.waitForTaskToken","Arguments":{"n":"{% $states.input %}","token":"{% $states.context.Task.Token %}"},"Next":"Pause"},"Pause":{"Type":"Wait","Seconds":"{% $states.input = 10 ? 86400 : 0 %}","End":true}}},"Output":{"label":"{% $label %}","results":"{% $states.result %}"},"End":true}}}', '2027-01-01 05:44:21.941283+00'),
	('2f335caf17204c5091830037d78838e94c11a87fa616068eebf3e1db19f80c85', '{"form":"code","digest":"f67bfa52f872583ae54437b9605b142fd3144f586aebe698c93cecf571a1f100"}', '2027-01-01 05:44:21.942597+00'),
	('20d7cba9f1c475f08b9eeea6b358ab5793294dfc10d467c7e15c232547451694', '{"form":"code","digest":"02faf0199bb1001f51298974e4f9002064129e1e7398d8ce8a2e847b5730bf76"}', '2027-01-01 05:44:21.943579+00'),
	('59c4db3eef1bf8924e490bda62ed8cd991b402b9bbaeb73c1c5b90d6687ea0ac', '{"form":"code","digest":"f03577b23f564d7f0f86a8960ba9f746f9679c84087355dcbc99b86f2024e57e"}', '2027-01-01 05:44:21.946208+00');

INSERT INTO public.edi_conjunto VALUES
	(1, 1, '0001', 53, 1, NULL),
	(1, 2, '0002', 54, 1, NULL);

INSERT INTO public.edi_contador VALUES
	('ZZ:ARRIERO', 'ZZ:BANK', 1),
	('ZZ:ARRIERO', 'ZZ:SOCIO', 3);

INSERT INTO public.edi_documento VALUES
	(1, 'shipper', 1, 1, 'ZZ_SOCIO-ZZ_ARRIERO-T000000001-1', 'SM', '1', '004010', '204', '0001', '[["B2","","PAQX","","DONE","","PP"],["B2A","00"],["S5","1","LD"],["G62","10","20260203"]]', 'entregado', NULL, false, 1, 1, '2027-01-01 05:44:43.860725+00', '2027-01-01 05:44:43.860725+00'),
	(2, 'shipper', 1, 2, 'ZZ_SOCIO-ZZ_ARRIERO-T000000001-2', 'SM', '1', '004010', '204', '0002', '[["B2","","PAQX","","HELD","","PP"],["B2A","00"],["S5","1","LD"],["G62","10","20260203"]]', 'detenido', '422 ', false, 1, 1, '2027-01-01 05:44:43.908727+00', '2027-01-01 05:44:43.908727+00'),
	(4, 'shipper', 3, 2, 'ZZ_SOCIO-ZZ_ARRIERO-T000000002-2', 'SM', '2', '004010', '204', '0002', '[["B2","","PAQX","","QUEUED","","PP"],["B2A","00"],["S5","1","LD"],["G62","10","20260203"]]', 'pendiente', NULL, false, 0, 0, '2027-01-01 05:44:44.480142+00', '2027-01-01 05:44:44.480142+00'),
	(3, 'shipper', 3, 1, 'ZZ_SOCIO-ZZ_ARRIERO-T000000002-1', 'SM', '2', '004010', '204', '0001', '[["B2","","PAQX","","FLYING","","PP"],["B2A","00"],["S5","1","LD"],["G62","10","20260203"]]', 'pendiente', NULL, false, 1, 1, '2027-01-01 05:44:44.5426+00', '2027-01-01 05:44:44.480142+00');

INSERT INTO public.edi_envio VALUES
	(1, 'shipper', 'ZZ:ARRIERO', 'ZZ:SOCIO', 1, 'GF', '990', '0001', 55, 1, 1, '["shipper","990",""]#1', false, '990-invoice_batch-68004192895611260013c269e752a45e-000000001.edi', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a4152524945524f20202020202020202a5a5a2a534f43494f202020202020202020202a3237303130312a303534342a552a30303430312a3030303030303030312a302a542a3e7e47532a47462a4152524945524f2a534f43494f2a32303237303130312a303534342a312a582a3030343031307e53542a3939302a303030317e42312a504151582a65312a32303236303230337e53452a332a303030317e53542a3939302a303030327e42312a504151582a65322a32303236303230337e53452a332a303030327e47452a322a317e4945412a312a3030303030303030317e', '{.990-invoice_batch-68004192895611260013c269e752a45e-000000001.edi.1.tmp}', '.990-invoice_batch-68004192895611260013c269e752a45e-000000001.edi.1.tmp', '2027-01-01 05:44:42.60545+00', '2027-01-01 05:44:42.821695+00', NULL, NULL, false, '{".990-invoice_batch-68004192895611260013c269e752a45e-000000001.edi.1.tmp": {"login": "arriero@127.0.0.1:34279", "folder": "/entrada", "hostKeys": ["SHA256:C94CxXaE4Q+p5Fn6Uq6+8c6ClgcxRb1cTDo2rNV5V0A"]}}', false, 'b63f413507df2605cae2a163c2017561d9b7a191988c63506897263db7fa0bc4', 1, 1, NULL, 'invoice', NULL, NULL),
	(2, 'bank', 'ZZ:ARRIERO', 'ZZ:BANK', 1, 'TX', '864', '0001', 56, 1, 1, '["bank","864",""]#1', false, 'bank-000000001.pgp', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a4152524945524f20202020202020202a5a5a2a42414e4b20202020202020202020202a3237303130312a303534342a552a30303430312a3030303030303030312a302a542a3e7e47532a54582a4152524945524f2a42414e4b2a32303237303130312a303534342a312a582a3030343031307e53542a3836342a303030317e4d53472a484f4c417e53452a332a303030317e47452a312a317e4945412a312a3030303030303030317e', '{.bank-000000001.pgp.1.tmp}', '.bank-000000001.pgp.1.tmp', '2027-01-01 05:44:43.181796+00', NULL, NULL, NULL, false, '{".bank-000000001.pgp.1.tmp": {"login": "arriero@127.0.0.1:34279", "folder": "/entrada", "hostKeys": ["SHA256:C94CxXaE4Q+p5Fn6Uq6+8c6ClgcxRb1cTDo2rNV5V0A"]}}', false, 'a7e852438e44d93e341334860e903f3bb9dfd007273f686161b86c3e2520fc0d', 1, 1, NULL, 'orden', '\x2d2d2d2d2d424547494e20504750204d4553534147452d2d2d2d2d0a0a77563444514e6e35782f5257506538534151644173542b54696677726978346946536742652b506836475431644f38554e7a464f48574f744e44456f0a346a6777624d506a594b6e50623839472b346441615942486f687a563147455674477964364d656a665a3262772b79444756675243526573415452750a6d4c2b7461737371307342514156594b5434504177386f515856423734666f6241333832614b463065336e35654151616463512f35527458453766310a465850414f3457336772786349696e6b444b6565496f56506e64332f68594579796b515a6e653447686135554e65334f545075564a612b47624e76710a765a302f6b4d396f4a6e484453627a72426a4c7847744c4f712f36534f412b7857523143732f526c354d6e434a632b61704e6b4b53795073733044430a3774414d504668633651477541743557486347696b2b65506d585a75757268774d3873497851425748386162447659445379724e54333571596158520a652b2f49545535497661777751434a5545773634512b34704a4236734e63626e464a70757762554a4f6868756b48786b54434b4d7a34744b773659390a6e734f4b3371424147383973546f6e6531664d2f54676d30766758447776754a3730596b737654795a526e746f2f4f58704159734231546433384a480a6637774d4b35326562312f6e535a303d0a3d65694c380a2d2d2d2d2d454e4420504750204d4553534147452d2d2d2d2d0a', 'to=1c06ff2040f2e9dd,40d9f9c7f4563def by= armoured'),
	(3, 'shipper', 'ZZ:ARRIERO', 'ZZ:SOCIO', 2, 'FA', '997', '0002', NULL, NULL, 1, NULL, false, '997-SOCIO-000000002.edi', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a4152524945524f20202020202020202a5a5a2a534f43494f202020202020202020202a3237303130312a303534342a552a30303430312a3030303030303030322a302a542a3e7e47532a46412a4152524945524f2a534f43494f2a32303237303130312a303534342a322a582a3030343031307e53542a3939372a303030327e414b312a534d2a317e414b322a3230342a303030317e414b352a417e414b322a3230342a303030327e414b352a417e414b392a412a322a322a327e53452a382a303030327e47452a312a327e4945412a312a3030303030303030327e', '{.997-SOCIO-000000002.edi.1.tmp}', '.997-SOCIO-000000002.edi.1.tmp', '2027-01-01 05:44:43.81954+00', '2027-01-01 05:44:43.92269+00', NULL, NULL, true, '{".997-SOCIO-000000002.edi.1.tmp": {"login": "arriero@127.0.0.1:34279", "folder": "/entrada", "hostKeys": ["SHA256:C94CxXaE4Q+p5Fn6Uq6+8c6ClgcxRb1cTDo2rNV5V0A"]}}', false, NULL, NULL, NULL, NULL, 'orden', NULL, NULL),
	(4, 'shipper', 'ZZ:ARRIERO', 'ZZ:SOCIO', 3, 'FA', '997', '0003', NULL, NULL, 1, NULL, false, '997-SOCIO-000000003.edi', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a4152524945524f20202020202020202a5a5a2a534f43494f202020202020202020202a3237303130312a303534342a552a30303430312a3030303030303030332a302a542a3e7e47532a46412a4152524945524f2a534f43494f2a32303237303130312a303534342a332a582a3030343031307e53542a3939372a303030337e414b312a534d2a327e414b322a3230342a303030317e414b352a417e414b322a3230342a303030327e414b352a417e414b392a412a322a322a327e53452a382a303030337e47452a312a337e4945412a312a3030303030303030337e', '{.997-SOCIO-000000003.edi.1.tmp,.997-SOCIO-000000003.edi.2.tmp}', NULL, '2027-01-01 05:44:44.517594+00', NULL, NULL, NULL, true, '{".997-SOCIO-000000003.edi.1.tmp": {"login": "arriero@127.0.0.1:34279", "folder": "/entrada", "hostKeys": ["SHA256:C94CxXaE4Q+p5Fn6Uq6+8c6ClgcxRb1cTDo2rNV5V0A"]}, ".997-SOCIO-000000003.edi.2.tmp": {"login": "arriero@127.0.0.1:34279", "folder": "/entrada", "hostKeys": ["SHA256:C94CxXaE4Q+p5Fn6Uq6+8c6ClgcxRb1cTDo2rNV5V0A"]}}', false, NULL, NULL, NULL, NULL, 'orden', NULL, NULL);

INSERT INTO public.edi_intercambio VALUES
	(1, 'shipper', 1, 1, 'ZZ:SOCIO', 'ZZ:ARRIERO', 'T', 1, '00401', '260203', '1200', '334b16e9fcb37decd5123c80d01708dd572df473e8f191ba2e08d7ce829ad9c1', 'aceptado', NULL, 1, NULL, NULL, true, '2027-01-01 05:44:43.699085+00', NULL),
	(2, 'shipper', 2, 1, 'ZZ:SOCIO', 'ZZ:ARRIERO', 'T', 1, '00401', '260203', '1200', 'e98ad554126aa38c79a4974418d3b1f4ca2b4a168b251997acec80b6c3a7babc', 'conflicto', 1, 1, NULL, NULL, false, '2027-01-01 05:44:44.176735+00', NULL),
	(3, 'shipper', 3, 1, 'ZZ:SOCIO', 'ZZ:ARRIERO', 'T', 2, '00401', '260203', '1200', 'efea4486058fceb54d03335159a21040351db7931a9211ebb8843439bfc96756', 'aceptado', NULL, 1, NULL, NULL, true, '2027-01-01 05:44:44.480142+00', NULL);

INSERT INTO public.edi_recibo VALUES
	(1, 'shipper', 'first.edi', '020227191a1a656c72acd5a183f9a104c419573f1ea6d79a43b1507b5dd3644f', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a534f43494f202020202020202020202a5a5a2a4152524945524f20202020202020202a3236303230332a313230302a552a30303430312a3030303030303030312a302a542a3e7e47532a534d2a534f43494f2a4152524945524f2a32303236303230332a313230302a312a582a3030343031307e53542a3230342a303030317e42322a2a504151582a2a444f4e452a2a50507e4232412a30307e53352a312a4c447e4736322a31302a32303236303230337e53452a362a303030317e53542a3230342a303030327e42322a2a504151582a2a48454c442a2a50507e4232412a30307e53352a312a4c447e4736322a31302a32303236303230337e53452a362a303030327e47452a322a317e4945412a312a3030303030303030317e', NULL, '2027-01-01 05:44:43.64479+00', 318, false, true),
	(2, 'shipper', 'conflict.edi', 'bb23f4e179f2c2ee6f842caf73a7b284f8f63dac6432abeae49af22ed3c66efc', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a534f43494f202020202020202020202a5a5a2a4152524945524f20202020202020202a3236303230332a313230302a552a30303430312a3030303030303030312a302a542a3e7e47532a534d2a534f43494f2a4152524945524f2a32303236303230332a313230302a312a582a3030343031307e53542a3230342a303030317e42322a2a504151582a2a444f4e452a2a50507e4232412a30307e53352a312a4c447e4736322a31302a32303236303230337e53452a362a303030317e53542a3230342a303030327e42322a2a504151582a2a4348414e4745442a2a50507e4232412a30307e53352a312a4c447e4736322a31302a32303236303230337e53452a362a303030327e47452a322a317e4945412a312a3030303030303030317e', NULL, '2027-01-01 05:44:44.163589+00', 321, false, true),
	(3, 'shipper', 'unanswered.edi', '285cd0c04d576d5bf3ee44c10fd32eaa10c6c51a6068300eaa384d35e0ef56b0', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a534f43494f202020202020202020202a5a5a2a4152524945524f20202020202020202a3236303230332a313230302a552a30303430312a3030303030303030322a302a542a3e7e47532a534d2a534f43494f2a4152524945524f2a32303236303230332a313230302a322a582a3030343031307e53542a3230342a303030317e42322a2a504151582a2a464c59494e472a2a50507e4232412a30307e53352a312a4c447e4736322a31302a32303236303230337e53452a362a303030317e53542a3230342a303030327e42322a2a504151582a2a5155455545442a2a50507e4232412a30307e53352a312a4c447e4736322a31302a32303236303230337e53452a362a303030327e47452a322a327e4945412a312a3030303030303030327e', NULL, '2027-01-01 05:44:44.471681+00', 322, false, true),
	(4, 'shipper', 'large.edi', '6ea6ee9a63fe6b2758ec7183cb9608e3c8a34813e5698ce52222e94070863ac7', ('\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a534f43494f202020202020202020202a5a5a2a4152524945524f20202020202020202a3236303230332a313230302a552a30303430312a3030303030303030332a302a542a3e7e47532a534d2a534f43494f2a4152524945524f2a32303236303230332a313230302a332a582a3030343031307e53542a3230342a303030317e42322a2a504151582a2a554e524541442a2a50507e4232412a30307e53352a312a4c447e4736322a31302a32303236303230337e53452a362a303030317e47452a312a337e4945412a312a3030303030303030337e' || repeat('0a', 1048328) || '')::bytea, NULL, '2027-01-01 05:44:45.446471+00', 1049069, true, true);

INSERT INTO public.edi_respuesta VALUES
	(1, 'shipper', 1, '997', '1', 'A', NULL, 3, 'enviada', NULL, 1, 1, '2027-01-01 05:44:43.924073+00', NULL, '2027-01-01 05:44:43.699085+00'),
	(2, 'shipper', 3, '997', '2', 'A', '{"kind":"997","usage":"T","version":"004010","functionalId":"SM","control":2,"sender":"SOCIO","receiver":"ARRIERO","declared":2,"received":2,"accepted":2,"codes":[],"sets":[{"id":"204","control":"0001"},{"id":"204","control":"0002"}]}', 4, 'pendiente', 'The SFTP server arriero@127.0.0.1:34279 is unavailable: it closed the connection.', 1, 2, '2027-01-01 05:44:45.03861+00', NULL, '2027-01-01 05:44:44.480142+00');

INSERT INTO public.edi_socio VALUES
	('shipper', 'ZZ:ARRIERO', 'ZZ:SOCIO', 'sftp://arriero@127.0.0.1:34279/salida');

INSERT INTO public.edi_trozo VALUES
	(4, 1, '\x0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a534f43494f202020202020202020202a5a5a2a4152524945524f20202020202020202a3236303230332a313230302a552a30303430312a3030303030303030342a302a542a3e7e47532a534d2a534f43494f2a4152524945524f2a32303236303230332a313230302a342a582a3030343031307e53542a3230342a303030317e42322a2a504151582a2a4641522a2a50507e4232412a30307e53352a312a4c447e4736322a31302a32303236303230337e53452a362a303030317e47452a312a347e4945412a312a3030303030303030347e');

INSERT INTO public.ejecucion VALUES
	(1, 'brief', 'purged', '4a662a8dc13aa78cdb8fc56958eab3e2098889dc5408e276045acee2d627cae0', '01d433635ccb849a0a810fa8dc0067a7f817d33897471df6f9aeab35e4fa5bb5', 'null', 'SUCCEEDED', '{"status" : "SUCCEEDED", "at" : [], "position" : null}', 4, '2027-01-01 05:44:24.519132+00', '2027-01-01 05:44:24.519132+00', '{"sha256": "4512d83c7d1343d97574d79337b64f3ed4db1dbebb08774c6aa8a6ec40e06484", "ignoradas": []}', NULL, NULL),
	(2, 'sleeper', 'one', '2f335caf17204c5091830037d78838e94c11a87fa616068eebf3e1db19f80c85', '155a718df54bd6cc5bacfc459dd5b2a6524106f72d334604f518bb4b1fbe2611', '{}', 'RUNNING', '{"status":"RUNNING","at":["Pause"],"position":{"form":"code","secret":"345af688194c3b0aafefbb1c21625d142b5cd84848cb6c3ba9831c91d8e6c9d4"}}', 5, '2027-01-01 05:44:38.899263+00', NULL, NULL, NULL, NULL),
	(3, 'listener', 'waiting', '20d7cba9f1c475f08b9eeea6b358ab5793294dfc10d467c7e15c232547451694', '8ce519a9e1b7797b2d986e19e2ed8614570d4963f9eb6e0f5b9e4948a3d8115b', '{}', 'RUNNING', '{"status":"RUNNING","at":["answer"],"position":{"form":"code","secret":"f1840bf4fa497d47e34639032775e5a65efa0b92c545f4e3a44b13582cac92b5"}}', 4, '2027-01-01 05:44:39.248267+00', NULL, NULL, NULL, NULL),
	(4, 'each', 'one', '76cee1b1d72e390b2653efd37b16f1c1fee4fadb7fabc7b02b90a02e5eb9d88c', '72d1d2e59aab678bcb393f4715fc48adb9880ae3985a002a583e780d414c4aa7', '{"items": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], "label": "a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, "}', 'RUNNING', '{"status":"RUNNING","at":["Ask","Pause"],"position":{"input":{"part":"value/snURUBYHQTdnEQcNjrhnbA"},"startedAt":1798782279475,"counter":250604265977271,"signals":[],"redrives":0,"statesWithoutWaiting":0,"children":12,"mostChildren":12,"secret":"6826cc4337cd19fb0c7a8b73ebbff60fee1cb3b6111b4818ee46ebfd570410dd","top":{"key":"","phase":"waiting","state":"Each","data":{"part":"value/IqEFKpIFKv3VpePnDcCpbg"},"place":"","visits":{"#Note":1,"#Each":1},"variables":{"label":{"part":"value/y-wMXX-vN3cf9TOvCOHpVw"}},"visit":{"id":"MeuWKub64YQxEn1IT5zVug","order":250604265977245,"enteredAt":1798782279475,"retries":[],"rounds":1},"fan":{"size":12,"concurrency":9,"started":10,"done":1,"bytes":1}},"census":{"at":{"Ask":8,"Pause":1},"inside":{"Each":1}}}}', 47, '2027-01-01 05:44:39.580373+00', NULL, NULL, NULL, NULL),
	(5, 'caller', 'one', '59c4db3eef1bf8924e490bda62ed8cd991b402b9bbaeb73c1c5b90d6687ea0ac', '85e3eb6b48e33464c81fb373be9c470a4e6113efc72dc39e5f3664e9842a1a22', '{"total": 7}', 'RUNNING', '{"status":"RUNNING","at":["Call"],"position":{"form":"code","secret":"188db1fbaeb0b40aff54416a5ee68b08477c47d5a89e79e67eceb1ab34d469a0"}}', 2, '2027-01-01 05:44:45.624646+00', NULL, NULL, NULL, NULL);

INSERT INTO public.instalacion VALUES
	(true, '8fa02971830d');

INSERT INTO public.intento VALUES
	(1, 3, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:26.097245+00', '2027-01-01 05:44:26.153306+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r10-creada"},"body":"\"USD\""}],"clock":[1798782266110,1798782266140],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(2, 4, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:26.142291+00', '2027-01-01 05:44:26.197707+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r11-creada"},"body":"\"USD\""}],"clock":[1798782266152,1798782266167],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(3, 5, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:26.227116+00', '2027-01-01 05:44:26.282312+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r12-creada"},"body":"\"USD\""}],"clock":[1798782266237,1798782266263],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(4, 6, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:26.269865+00', '2027-01-01 05:44:26.332188+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r13-creada"},"body":"\"USD\""}],"clock":[1798782266293,1798782266312],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(5, 7, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:26.354214+00', '2027-01-01 05:44:26.398335+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r14-creada"},"body":"\"USD\""}],"clock":[1798782266372,1798782266380],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(6, 8, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:26.38473+00', '2027-01-01 05:44:26.434329+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r15-creada"},"body":"\"USD\""}],"clock":[1798782266389,1798782266407],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(7, 9, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:26.403146+00', '2027-01-01 05:44:26.451365+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r16-creada"},"body":"\"USD\""}],"clock":[1798782266404,1798782266433],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(8, 10, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:26.473954+00', '2027-01-01 05:44:26.60426+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r17-creada"},"body":"\"USD\""}],"clock":[1798782266487,1798782266540],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(9, 11, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:26.576583+00', '2027-01-01 05:44:26.647995+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r18-creada"},"body":"\"USD\""}],"clock":[1798782266591,1798782266626],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(10, 12, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:26.677368+00', '2027-01-01 05:44:26.771349+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r19-creada"},"body":"\"USD\""}],"clock":[1798782266700,1798782266738],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(11, 13, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:26.772416+00', '2027-01-01 05:44:26.795669+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r20-creada"},"body":"\"USD\""}],"clock":[1798782266775,1798782266793],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(12, 14, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:26.90141+00', '2027-01-01 05:44:27.16631+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r21-creada"},"body":"\"USD\""}],"clock":[1798782266931,1798782267105],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(13, 15, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:27.206085+00', '2027-01-01 05:44:27.317657+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r22-creada"},"body":"\"USD\""}],"clock":[1798782267213,1798782267288],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(14, 16, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:27.227253+00', '2027-01-01 05:44:27.317657+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r23-creada"},"body":"\"USD\""}],"clock":[1798782267248,1798782267290],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(15, 17, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:27.314337+00', '2027-01-01 05:44:27.401282+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r24-creada"},"body":"\"USD\""}],"clock":[1798782267338,1798782267389],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(16, 18, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:27.424201+00', '2027-01-01 05:44:27.46313+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r25-creada"},"body":"\"USD\""}],"clock":[1798782267435,1798782267444],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(17, 19, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:27.442394+00', '2027-01-01 05:44:27.480419+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r26-creada"},"body":"\"USD\""}],"clock":[1798782267458,1798782267475],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(18, 20, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:27.475773+00', '2027-01-01 05:44:27.535274+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r27-creada"},"body":"\"USD\""}],"clock":[1798782267478,1798782267512],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(19, 21, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:27.514759+00', '2027-01-01 05:44:27.620177+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r28-creada"},"body":"\"USD\""}],"clock":[1798782267527,1798782267551],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(20, 22, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:27.616781+00', '2027-01-01 05:44:27.664454+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r29-creada"},"body":"\"USD\""}],"clock":[1798782267640,1798782267658],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(21, 23, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:27.666127+00', '2027-01-01 05:44:27.772965+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r30-creada"},"body":"\"USD\""}],"clock":[1798782267675,1798782267729],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(22, 24, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:27.837958+00', '2027-01-01 05:44:27.968082+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r31-creada"},"body":"\"USD\""}],"clock":[1798782267857,1798782267931],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(23, 25, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:27.88856+00', '2027-01-01 05:44:28.022312+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r32-creada"},"body":"\"USD\""}],"clock":[1798782267934,1798782268002],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(36, 38, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.69183+00', '2027-01-01 05:44:28.716583+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r45-creada"},"body":"\"USD\""}],"clock":[1798782268702,1798782268714],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(24, 26, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.026307+00', '2027-01-01 05:44:28.068372+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r33-creada"},"body":"\"USD\""}],"clock":[1798782268035,1798782268055],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(25, 27, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.041555+00', '2027-01-01 05:44:28.108438+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r34-creada"},"body":"\"USD\""}],"clock":[1798782268047,1798782268079],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(26, 28, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.115852+00', '2027-01-01 05:44:28.183938+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r35-creada"},"body":"\"USD\""}],"clock":[1798782268124,1798782268148],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(27, 29, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.156044+00', '2027-01-01 05:44:28.235136+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r36-creada"},"body":"\"USD\""}],"clock":[1798782268182,1798782268211],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(28, 30, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.259311+00', '2027-01-01 05:44:28.293105+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r37-creada"},"body":"\"USD\""}],"clock":[1798782268273,1798782268292],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(30, 32, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.328716+00', '2027-01-01 05:44:28.400561+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r39-creada"},"body":"\"USD\""}],"clock":[1798782268354,1798782268391],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(31, 33, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.39869+00', '2027-01-01 05:44:28.433452+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r40-creada"},"body":"\"USD\""}],"clock":[1798782268401,1798782268415],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(39, 41, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.914292+00', '2027-01-01 05:44:29.014073+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r48-creada"},"body":"\"USD\""}],"clock":[1798782268936,1798782268984],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(41, 43, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:29.034309+00', '2027-01-01 05:44:29.144315+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r50-creada"},"body":"\"USD\""}],"clock":[1798782269036,1798782269080],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(29, 31, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.303608+00', '2027-01-01 05:44:28.379469+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r38-creada"},"body":"\"USD\""}],"clock":[1798782268310,1798782268326],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(33, 35, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.486103+00', '2027-01-01 05:44:28.522301+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r42-creada"},"body":"\"USD\""}],"clock":[1798782268494,1798782268511],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(34, 36, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.557487+00', '2027-01-01 05:44:28.639645+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r43-creada"},"body":"\"USD\""}],"clock":[1798782268575,1798782268619],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(32, 34, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.43521+00', '2027-01-01 05:44:28.492317+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r41-creada"},"body":"\"USD\""}],"clock":[1798782268448,1798782268481],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(35, 37, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.642912+00', '2027-01-01 05:44:28.690279+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r44-creada"},"body":"\"USD\""}],"clock":[1798782268665,1798782268680],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(37, 39, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.722103+00', '2027-01-01 05:44:28.758308+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r46-creada"},"body":"\"USD\""}],"clock":[1798782268731,1798782268755],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(38, 40, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.755624+00', '2027-01-01 05:44:28.867211+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r47-creada"},"body":"\"USD\""}],"clock":[1798782268760,1798782268837],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(40, 42, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:28.976084+00', '2027-01-01 05:44:29.025312+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r49-creada"},"body":"\"USD\""}],"clock":[1798782268984,1798782269012],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(42, 44, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:34.948037+00', '2027-01-01 05:44:35.045193+00', 'POST /waived {"id": "w1", "event": "creada", "channels": "waived"}', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /waived","headers":{"user-agent":"Arriero","idempotency-key":"orden-w1-creada"},"body":"{\"id\": \"w1\", \"event\": \"creada\", \"channels\": \"waived\"}"}],"clock":[1798782274975,1798782275029],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(43, 48, 1, 1, 'aceptada', '200 {}', '2027-01-01 05:44:35.897532+00', '2027-01-01 05:44:35.929967+00', 'POST /found {"id": "s1", "note": "Ñandú", "event": "creada", "channels": "found"}', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /found","headers":{"user-agent":"Arriero","idempotency-key":"orden-s1-creada"},"body":"{\"id\": \"s1\", \"note\": \"Ñandú\", \"event\": \"creada\", \"channels\": \"found\"}"}],"clock":[1798782275901,1798782275926],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(44, 50, 1, 1, 'no_se_sabe', '500 ', '2027-01-01 05:44:41.515313+00', '2027-01-01 05:44:41.554302+00', 'In the batch orden_batch-e6c0106a12acc714b552da524a53db3e', NULL, 52),
	(45, 51, 1, 1, 'no_se_sabe', '500 ', '2027-01-01 05:44:41.515313+00', '2027-01-01 05:44:41.554302+00', 'In the batch orden_batch-e6c0106a12acc714b552da524a53db3e', NULL, 52),
	(46, 56, 1, 1, NULL, NULL, '2027-01-01 05:44:43.164571+00', NULL, NULL, NULL, NULL),
	(47, 57, 1, 1, 'rechazada', 'Its batch was refused, and it goes in another: 422 ', '2027-01-01 05:44:45.842514+00', '2027-01-01 05:44:45.854159+00', 'In the batch orden_batch-63baa7f775ce43858bbaebfa6c8b2595', NULL, 61),
	(48, 58, 1, 1, 'rechazada', 'Its batch was refused, and it goes in another: 422 ', '2027-01-01 05:44:45.842514+00', '2027-01-01 05:44:45.854159+00', 'In the batch orden_batch-63baa7f775ce43858bbaebfa6c8b2595', NULL, 61),
	(49, 59, 1, 1, 'rechazada', 'Its batch was refused, and it goes in another: 422 ', '2027-01-01 05:44:45.842514+00', '2027-01-01 05:44:45.854159+00', 'In the batch orden_batch-63baa7f775ce43858bbaebfa6c8b2595', NULL, 61),
	(50, 60, 1, 1, 'rechazada', 'Its batch was refused, and it goes in another: 422 ', '2027-01-01 05:44:45.842514+00', '2027-01-01 05:44:45.854159+00', 'In the batch orden_batch-63baa7f775ce43858bbaebfa6c8b2595', NULL, 61),
	(51, 57, 2, 1, NULL, NULL, '2027-01-01 05:44:45.858672+00', NULL, NULL, NULL, 62),
	(52, 58, 2, 1, NULL, NULL, '2027-01-01 05:44:45.858672+00', NULL, NULL, NULL, 62),
	(53, 64, 1, 1, NULL, NULL, '2027-01-01 05:44:45.943887+00', NULL, NULL, NULL, 66),
	(54, 65, 1, 1, NULL, NULL, '2027-01-01 05:44:45.943887+00', NULL, NULL, NULL, 66);

INSERT INTO public.libro VALUES
	('invoice', 'ledger_invoice'),
	('ticket', 'ledger_ticket');

INSERT INTO public.llave VALUES
	('orden-r10-creada-r2', 'r10', 'creada', 2),
	('orden-r11-creada-r2', 'r11', 'creada', 2),
	('orden-r12-creada-r2', 'r12', 'creada', 2),
	('orden-r13-creada-r2', 'r13', 'creada', 2),
	('orden-r14-creada-r2', 'r14', 'creada', 2),
	('orden-r15-creada-r2', 'r15', 'creada', 2),
	('orden-r16-creada-r2', 'r16', 'creada', 2),
	('orden-r17-creada-r2', 'r17', 'creada', 2),
	('orden-r18-creada-r2', 'r18', 'creada', 2),
	('orden-r19-creada-r2', 'r19', 'creada', 2),
	('orden-r20-creada-r2', 'r20', 'creada', 2),
	('orden-r21-creada-r2', 'r21', 'creada', 2),
	('orden-r22-creada-r2', 'r22', 'creada', 2),
	('orden-r23-creada-r2', 'r23', 'creada', 2),
	('orden-r24-creada-r2', 'r24', 'creada', 2),
	('orden-r25-creada-r2', 'r25', 'creada', 2),
	('orden-r26-creada-r2', 'r26', 'creada', 2),
	('orden-r27-creada-r2', 'r27', 'creada', 2),
	('orden-r28-creada-r2', 'r28', 'creada', 2),
	('orden-r29-creada-r2', 'r29', 'creada', 2),
	('orden-r30-creada-r2', 'r30', 'creada', 2),
	('orden-r31-creada-r2', 'r31', 'creada', 2),
	('orden-r32-creada-r2', 'r32', 'creada', 2),
	('orden-r33-creada-r2', 'r33', 'creada', 2),
	('orden-r34-creada-r2', 'r34', 'creada', 2),
	('orden-r35-creada-r2', 'r35', 'creada', 2),
	('orden-r36-creada-r2', 'r36', 'creada', 2),
	('orden-r37-creada-r2', 'r37', 'creada', 2),
	('orden-r38-creada-r2', 'r38', 'creada', 2),
	('orden-r39-creada-r2', 'r39', 'creada', 2),
	('orden-r40-creada-r2', 'r40', 'creada', 2),
	('orden-r41-creada-r2', 'r41', 'creada', 2),
	('orden-r42-creada-r2', 'r42', 'creada', 2),
	('orden-r43-creada-r2', 'r43', 'creada', 2),
	('orden-r44-creada-r2', 'r44', 'creada', 2),
	('orden-r45-creada-r2', 'r45', 'creada', 2),
	('orden-r46-creada-r2', 'r46', 'creada', 2),
	('orden-r47-creada-r2', 'r47', 'creada', 2),
	('orden-r48-creada-r2', 'r48', 'creada', 2),
	('orden-r49-creada-r2', 'r49', 'creada', 2);

INSERT INTO public.lote VALUES
	(52, 'spent', 'orden_batch-e6c0106a12acc714b552da524a53db3e', '[{"id": "50", "llave": "orden-d1-creada", "orden": "d1", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "a0a50c9b-7e9a-45b9-9414-c7e678fa61a4", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-d1-creada", "prerequisites": [], "earlierOutcomes": null}, {"id": "51", "llave": "orden-d2-creada", "orden": "d2", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "7d8b654d-cc10-4fbf-af22-03faba00f4e3", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-d2-creada", "prerequisites": [], "earlierOutcomes": null}]', 'detenido', 1, 1, 1, 0, true, '2027-01-01 05:44:41.554302+00', 'POST /spent [{"id": "d1", "event": "creada", "channels": "spent"},{"id": "d2", "event": "creada", "channels": "spent"}]', '{"sends":[{"reply":{"status":500},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /spent","headers":{"user-agent":"Arriero","idempotency-key":"orden_batch-e6c0106a12acc714b552da524a53db3e"},"body":"[{\"id\": \"d1\", \"event\": \"creada\", \"channels\": \"spent\"},{\"id\": \"d2\", \"event\": \"creada\", \"channels\": \"spent\"}]"}],"clock":[1798782281523,1798782281544]}'),
	(61, 'picky', 'orden_batch-63baa7f775ce43858bbaebfa6c8b2595', '[{"id": "57", "llave": "orden-n1-creada", "orden": "n1", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "7bf78650-f6c9-4c58-9033-98ac561c98cb", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-n1-creada", "prerequisites": [], "earlierOutcomes": null}, {"id": "58", "llave": "orden-n2-creada", "orden": "n2", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "197711a4-50e0-4212-96e5-ca35a363e9d6", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-n2-creada", "prerequisites": [], "earlierOutcomes": null}, {"id": "59", "llave": "orden-n3-creada", "orden": "n3", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "17cda0c3-0c02-4d49-9b98-4af9bfcfd8c1", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-n3-creada", "prerequisites": [], "earlierOutcomes": null}, {"id": "60", "llave": "orden-n4-creada", "orden": "n4", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "482b18bb-940a-4104-a1e0-821fc2a789bb", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-n4-creada", "prerequisites": [], "earlierOutcomes": null}]', 'cerrado', 1, 1, 1, 0, false, '2027-01-01 05:44:45.854159+00', 'POST /picky [{"id": "n1", "event": "creada", "channels": "picky"},{"id": "n2", "event": "creada", "channels": "picky"},{"id": "n3", "event": "creada", "channels": "picky"},{"id": "n4", "event": "creada", "channels": "picky"}]', '{"sends":[{"reply":{"status":422},"kind":"http","to":"http://127.0.0.1:44673","what":"POST /picky","headers":{"user-agent":"Arriero","idempotency-key":"orden_batch-63baa7f775ce43858bbaebfa6c8b2595"},"body":"[{\"id\": \"n1\", \"event\": \"creada\", \"channels\": \"picky\"},{\"id\": \"n2\", \"event\": \"creada\", \"channels\": \"picky\"},{\"id\": \"n3\", \"event\": \"creada\", \"channels\": \"picky\"},{\"id\": \"n4\", \"event\": \"creada\", \"channels\": \"picky\"}]"}],"clock":[1798782285847,1798782285853]}'),
	(63, 'picky', 'orden_batch-2fab069eaceeaaabd5b066c1b2d2d8ea', '[{"id": "59", "llave": "orden-n3-creada", "orden": "n3", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "17cda0c3-0c02-4d49-9b98-4af9bfcfd8c1", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-n3-creada", "prerequisites": [], "earlierOutcomes": null}, {"id": "60", "llave": "orden-n4-creada", "orden": "n4", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "482b18bb-940a-4104-a1e0-821fc2a789bb", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-n4-creada", "prerequisites": [], "earlierOutcomes": null}]', 'pendiente', 1, 0, 0, 0, false, '2027-01-01 05:44:45.854159+00', NULL, NULL),
	(62, 'picky', 'orden_batch-dd53a345160939e83f48d26c546c9c87', '[{"id": "57", "llave": "orden-n1-creada", "orden": "n1", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "7bf78650-f6c9-4c58-9033-98ac561c98cb", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-n1-creada", "prerequisites": [], "earlierOutcomes": null}, {"id": "58", "llave": "orden-n2-creada", "orden": "n2", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "197711a4-50e0-4212-96e5-ca35a363e9d6", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-n2-creada", "prerequisites": [], "earlierOutcomes": null}]', 'enviando', 1, 1, 1, 0, false, '2027-01-01 05:45:15.858672+00', NULL, NULL),
	(66, 'bulk', 'orden_batch-7862fbcbf08385e5722d3cfcee3e0a13', '[{"id": "64", "llave": "orden-b1-creada", "orden": "b1", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "a443ee25-7322-4f57-bff8-b712b3f7f69e", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-b1-creada", "prerequisites": [], "earlierOutcomes": null}, {"id": "65", "llave": "orden-b2-creada", "orden": "b2", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "e3854fd4-0306-4d4c-8314-499992d10dd3", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-b2-creada", "prerequisites": [], "earlierOutcomes": null}]', 'enviando', 1, 1, 1, 0, false, '2027-01-01 05:45:15.943887+00', NULL, NULL);

INSERT INTO public.migracion VALUES
	(1, 1798156800001, 'Ledger1798156800001'),
	(2, 1798156800002, 'Edi1798156800002'),
	(3, 1798156800003, 'Retention1798156800003'),
	(4, 1798156800004, 'IntakeLog1798156800004'),
	(5, 1798156800005, 'SeenKeys1798156800005'),
	(6, 1798156800006, 'Console1798156800006'),
	(7, 1798156800007, 'Sent1798156800007'),
	(8, 1798156800008, 'TakenFiles1798156800008'),
	(9, 1798156800009, 'Workflows1798156800009'),
	(10, 1798156800010, 'StoredRules1798156800010'),
	(11, 1798156800011, 'EdiPlaces1798156800011'),
	(12, 1798156800012, 'WorkflowSecret1798156800012'),
	(13, 1798156800013, 'Installation1798156800013'),
	(14, 1798156800014, 'Entities1798156800014'),
	(15, 1798156800015, 'SearchFunctions1798156800015'),
	(16, 1798156800015, 'Search1798156800015'),
	(17, 1798156800016, 'Replay1798156800016'),
	(18, 1798156800017, 'Batches1798156800017'),
	(19, 1798156800018, 'MoreRetention1798156800018'),
	(20, 1798156800019, 'People1798156800019'),
	(21, 1798156800020, 'Traces1798156800020'),
	(22, 1798156800021, 'LedgerTraceContext1798156800021'),
	(23, 1798156800021, 'WorkflowTraceContext1798156800021'),
	(24, 1798156800022, 'Records1798156800022'),
	(25, 1798156800022, 'DecisionSubjects1798156800022'),
	(26, 1798156800023, 'ExecutionNames1798156800023'),
	(27, 1798156800024, 'EdiInbound1798156800024'),
	(28, 1798156800025, 'WorkflowParts1798156800025');

INSERT INTO public.momento VALUES
	('m1', 'creada', '3dcb0480ad6d45ff849d067726857b2c1c20aa4d9b89a8a14cb05cb68366a4b1', '{"id": "m1", "event": "creada", "channels": "retired"}', NULL, 'bb607791-3cf6-48e5-9a4b-c5f811f19d2a', 1, '2027-01-01 05:44:25.954303+00', NULL, 1, 567132432, '00-fd8e9d0edd0de7d01ace8c7498b0e6be-e4c70a16165e24ca-01'),
	('r10', 'creada', 'af3e68af34f7c379b4a6a252e0c687616ae78d71c3c7bbf65bf3703404145cc8', '{"id": "r10", "event": "creada", "channels": "prices"}', NULL, 'f3c05232-778c-4d6c-8dcc-1727971ac1d0', 1, '2027-01-01 05:44:26.050591+00', NULL, 1, 567132432, '00-6b6d9025e256c4cd93c84e35e25b0527-4f76b089b58195da-01'),
	('r11', 'creada', '99309c9b79823173beab1cb82ac492d1991ed133ebc160ec58c7f333fd03c266', '{"id": "r11", "event": "creada", "channels": "prices"}', NULL, '8e51191d-889f-4b0c-bd47-ab96bdc1d2f9', 1, '2027-01-01 05:44:26.097318+00', NULL, 1, 567132432, '00-9dcefe17df38dccce947f15738f0c81d-37c2d9bc6eca0de7-01'),
	('r12', 'creada', '19dafcd005dd8b59905e093cff41c8d51f92c3e2b93827e575968931a19c691d', '{"id": "r12", "event": "creada", "channels": "prices"}', NULL, '3b2fb390-ab25-4870-9858-f3304ca5d6e7', 1, '2027-01-01 05:44:26.139439+00', NULL, 1, 567132432, '00-5f4dfb504cd5886c943c530fa0558ef1-77d42ef726c55270-01'),
	('r13', 'creada', '2955e358505bd72dfb09ee3f2d0805d39f5ea7946c94e047cbc3632010c7330c', '{"id": "r13", "event": "creada", "channels": "prices"}', NULL, '9922acbf-2eb0-4b2a-9c31-aa4792b255b4', 1, '2027-01-01 05:44:26.235103+00', NULL, 1, 567132432, '00-e65d0b70bba0ef98cab0fb2e389fc693-7ac35f1db61b736a-01'),
	('r14', 'creada', '7b84c71adede3eafa0eaa4f051238109161089d87fde975ef1b133a41dc8917d', '{"id": "r14", "event": "creada", "channels": "prices"}', NULL, 'b84d40be-65b2-40d2-87ff-d7aea3194fb2', 1, '2027-01-01 05:44:26.263489+00', NULL, 1, 567132432, '00-eaa07e2d6aacacf20a0e8514b24b29a5-36687457c5106b0e-01'),
	('r15', 'creada', '6748d7b700710fc221ffdf224d8ace2614a7566e0c2aea08461fc289a98033f5', '{"id": "r15", "event": "creada", "channels": "prices"}', NULL, 'af9f0780-11b5-461d-93af-5a72e5a6f480', 1, '2027-01-01 05:44:26.332355+00', NULL, 1, 567132432, '00-6ab74e033343b9a51e380dae813421fa-c94d958d55444821-01'),
	('r16', 'creada', '5e4b3c3cbff2e087885f5968c8c90ebf64e43e89caef53db00c02313fd65a87c', '{"id": "r16", "event": "creada", "channels": "prices"}', NULL, '1dc57f15-bf66-4c16-a86d-efc2cf65d7c2', 1, '2027-01-01 05:44:26.383547+00', NULL, 1, 567132432, '00-79d04a1557e4fa3496108570ec060a5b-f2f4a310b179dab5-01'),
	('r17', 'creada', '4b2ad8b7c0e70e06341b47199210992e7923e280af0cfd76781233a25fc8c0f5', '{"id": "r17", "event": "creada", "channels": "prices"}', NULL, 'a2d28e0e-95ee-45ad-a4aa-a45a92198105', 1, '2027-01-01 05:44:26.415848+00', NULL, 1, 567132432, '00-5a0283097e964e614f7632d74a5198f7-61fdbfb40d6fd52a-01'),
	('r18', 'creada', 'a5dd4e1536eb01eab7c34c2a46a24fd0103a6af32e3bc49aa0e4428a5b6c4740', '{"id": "r18", "event": "creada", "channels": "prices"}', NULL, '29d465e9-7b7e-433e-a92a-52dcf36e716f', 1, '2027-01-01 05:44:26.452703+00', NULL, 1, 567132432, '00-a021f4de816d544979bafab1e0b98e30-23d9e272efe5e95c-01'),
	('r19', 'creada', 'ceff5d5950db1f48a257cf2331b51880250647c95ca7a894e0e996a1cd1fd946', '{"id": "r19", "event": "creada", "channels": "prices"}', NULL, 'a1d517b6-dda3-4019-9c4d-96ec322cd6ba', 1, '2027-01-01 05:44:26.585671+00', NULL, 1, 567132432, '00-42bb46d6c7c0e0552ee7695749741940-625039b7798d81f5-01'),
	('r20', 'creada', 'dd06548c24700c486f071312e8eb433e01b4d84cc48d22e6c2d0f5c53202802a', '{"id": "r20", "event": "creada", "channels": "prices"}', NULL, '5b9a6684-4c46-4241-aec2-dd1da927d1e2', 1, '2027-01-01 05:44:26.682301+00', NULL, 1, 567132432, '00-6929796865998aa8b31fe97fdf803812-99171b068cbd11d5-01'),
	('r21', 'creada', '5ca141066978d828fe9c6da3a7a78090e20ffeed51fff2cff4cdc5dc5748fb2a', '{"id": "r21", "event": "creada", "channels": "prices"}', NULL, 'e1d4b627-2f7f-462f-885f-c13a7d0b51d1', 1, '2027-01-01 05:44:26.781067+00', NULL, 1, 567132432, '00-9ead90ff8a781a4f7754f0c797cba0d5-91f218cf23c2b1e9-01'),
	('r22', 'creada', '059df623e02790599eb6c404a4200196fa63d6e139ac49811e53a42c9732f549', '{"id": "r22", "event": "creada", "channels": "prices"}', NULL, 'ecb37b7c-9b88-403d-84a1-657f0abc9929', 1, '2027-01-01 05:44:26.910923+00', NULL, 1, 567132432, '00-7e08096b6d97d450f3d0e7c0732de3da-6d9ccd5ad39a998d-01'),
	('r23', 'creada', '62437f3a213c3cac01146d84f891a054493bc821b3749e47134ffc0add891c92', '{"id": "r23", "event": "creada", "channels": "prices"}', NULL, 'e8774851-e1b8-4316-af7e-28f9f5fa321a', 1, '2027-01-01 05:44:27.129684+00', NULL, 1, 567132432, '00-c472a256b85520d8261becb4769839d1-cc32b2fddfd05117-01'),
	('r24', 'creada', '100f0f40b1905c29ce08050777f74f7101453293f3d0183fc1b673dcb776f632', '{"id": "r24", "event": "creada", "channels": "prices"}', NULL, 'c737950a-b4e0-43cf-bec3-c4095de05e4b', 1, '2027-01-01 05:44:27.222287+00', NULL, 1, 567132432, '00-a97c7ce27800e8690cced7bba7b589a6-8f0971c675155139-01'),
	('r25', 'creada', '22c221b5ebe2cc4727a3f3557ece56c6787b48d4d27e321135cfe871d7f3b5ac', '{"id": "r25", "event": "creada", "channels": "prices"}', NULL, '675895a7-a219-430c-b38f-3e6824d3d32a', 1, '2027-01-01 05:44:27.311528+00', NULL, 1, 567132432, '00-effc363274c0086954e2519fccb9dbd9-88f2e285c469a963-01'),
	('r26', 'creada', '8b2dc2ce9b1cb390711d6a4ed66fa0ef1472d95b6500b7c44736160e29798fe5', '{"id": "r26", "event": "creada", "channels": "prices"}', NULL, 'a1e1934f-53e9-4c2e-a715-ee1058e8e191', 1, '2027-01-01 05:44:27.401877+00', NULL, 1, 567132432, '00-a3067261688c0025d406d23fdf67c8c7-6bf867a0780bd1cd-01'),
	('r27', 'creada', 'e1a87a19fae6aab08d97b503c491b44d4bcd8f219f0968610712db508ff81431', '{"id": "r27", "event": "creada", "channels": "prices"}', NULL, '1975bfab-6f6a-4146-b628-1b0cd77ecbbd', 1, '2027-01-01 05:44:27.4445+00', NULL, 1, 567132432, '00-db00afe78a28eb3aaf27adfcaec9c317-eccc114de99db5e7-01'),
	('r28', 'creada', '3955da057d75b01408f680cd290315458cf8a8559168f45eec51a989f2a69c46', '{"id": "r28", "event": "creada", "channels": "prices"}', NULL, '3b1bff7d-f9da-424e-aa29-40b2d53da534', 1, '2027-01-01 05:44:27.476567+00', NULL, 1, 567132432, '00-416b609cee6b42088980164d47d04240-c082f3030c30e86d-01'),
	('r29', 'creada', 'b53338ea4dadf37e41f44d34d86e19ca5c96bc84d9eea194cc480607fe99d3c4', '{"id": "r29", "event": "creada", "channels": "prices"}', NULL, '762c6c53-ee28-41fc-9aef-daa0703ff65c', 1, '2027-01-01 05:44:27.542578+00', NULL, 1, 567132432, '00-3f6120dc244d8fee44df0ebf39049ab3-a7b26323d3de67b9-01'),
	('r30', 'creada', 'c2262324d02a8578b54ea19d3744a23de781e07df916d99c3651d6b6420df40c', '{"id": "r30", "event": "creada", "channels": "prices"}', NULL, '02949c92-0244-4cdc-b173-56640ed1732d', 1, '2027-01-01 05:44:27.643288+00', NULL, 1, 567132432, '00-98be62dfee125d92810cafeffe889923-1aaf0c4352454941-01'),
	('r31', 'creada', 'b04bbe691136211328d2e17c700ce590661ece5471bed6242946cde0716b30fa', '{"id": "r31", "event": "creada", "channels": "prices"}', NULL, '782409b1-c9fd-4278-9103-c464dce2d662', 1, '2027-01-01 05:44:27.681661+00', NULL, 1, 567132432, '00-d6763a0e467bb26dd14ae082fc7ef6d6-cc1b49d8c164410b-01'),
	('r32', 'creada', '73bfa53c8312a1d61de660bdc199aa2f1b82168d42595b091c8492d01102147f', '{"id": "r32", "event": "creada", "channels": "prices"}', NULL, '84ae9943-c754-4192-9105-f536a8fa37b8', 1, '2027-01-01 05:44:27.824887+00', NULL, 1, 567132432, '00-b06cd81f6565ae2c643e0d623457de6a-a482fe7dcffcdbd7-01'),
	('r33', 'creada', '6b97db6de9fe911457885385d5d75846a0ec375b3a354f6c0750662e5de9bc49', '{"id": "r33", "event": "creada", "channels": "prices"}', NULL, '81631eab-aac2-4ecf-82ec-e66188976247', 1, '2027-01-01 05:44:27.887799+00', NULL, 1, 567132432, '00-c5f299629999b7609e1f15843e57aa73-2d6c15492ec19d0a-01'),
	('r34', 'creada', '7537e6cf07a28bcecd766f54cffe38f4b76b1d5a8a60f27ca7622b4e78eab24f', '{"id": "r34", "event": "creada", "channels": "prices"}', NULL, 'cd56b3ea-181b-48ba-9290-a2237601fb57', 1, '2027-01-01 05:44:28.002867+00', NULL, 1, 567132432, '00-0bffdbc02dc65530e2829189fec67863-6960f3d675f8913c-01'),
	('r35', 'creada', 'd7aa8a14eda34fbc393acfe7fc029caff74fc3732e2e872b101d878b9111c841', '{"id": "r35", "event": "creada", "channels": "prices"}', NULL, '43d92800-53f5-4b23-a09c-2f34160ee644', 1, '2027-01-01 05:44:28.056765+00', NULL, 1, 567132432, '00-ae2b797323ff3d6333be197c603954e0-7f4ec6326d499e2f-01'),
	('r36', 'creada', 'b8bc56d918dc77e9ea932b4f20c2e0c4d958f0ac7c4e04ccce0ba5df6f9b3730', '{"id": "r36", "event": "creada", "channels": "prices"}', NULL, 'a81bbf09-8e97-4576-8b86-dba6c8b84d0f', 1, '2027-01-01 05:44:28.107956+00', NULL, 1, 567132432, '00-a1530e0fc6f94740fe9e4532eb0c6fa6-7d467d48cb0470fc-01'),
	('r37', 'creada', 'c77cd39b7714253aaea0f2b0ca432835bfce97e5f3be7be7f48f980c8e2cbf20', '{"id": "r37", "event": "creada", "channels": "prices"}', NULL, '238a04e8-40dc-43f8-9c65-6044cce6ac8a', 1, '2027-01-01 05:44:28.148926+00', NULL, 1, 567132432, '00-58d50175170b603744c908168cc139be-a5d685c061553337-01'),
	('r38', 'creada', 'e7ff5e458c7dab31a3c6055d1a05c69c709d9c3ba3e24f0cc47ec1968d0df21f', '{"id": "r38", "event": "creada", "channels": "prices"}', NULL, '4687650b-0128-4b52-a832-5529726930fb', 1, '2027-01-01 05:44:28.233853+00', NULL, 1, 567132432, '00-e3173516f760825fdecbd195b5cca138-4bdffd893aa75e1d-01'),
	('r39', 'creada', '5db679081c46667aca19cff42bda88c1e0e35b698b36d095d8ccb3f4054522a9', '{"id": "r39", "event": "creada", "channels": "prices"}', NULL, '222daa5a-c640-436c-9399-8be5d39d857e', 1, '2027-01-01 05:44:28.293095+00', NULL, 1, 567132432, '00-8a260bea7d7db35a1ab4e3db80f4b3ce-cb53dc47d58af26f-01'),
	('r40', 'creada', 'f9ebe7520de561a64d09ba1d2748f6b707626047ba578ef793cda651d04e3941', '{"id": "r40", "event": "creada", "channels": "prices"}', NULL, '7fed8634-43c0-4215-8786-f0e286707bcf', 1, '2027-01-01 05:44:28.382618+00', NULL, 1, 567132432, '00-2507010e2b0887f6b962f76e658a15ef-f221173e9e4afe12-01'),
	('r43', 'creada', '41e4e73c0efca4a6296bd5407e7734b2191cb8dcc37b9290e39173abcd899429', '{"id": "r43", "event": "creada", "channels": "prices"}', NULL, 'dd5841b9-0f51-4a2c-9979-000cf50a19ce', 1, '2027-01-01 05:44:28.490893+00', NULL, 1, 567132432, '00-f523898dfd97f68b66a8cedcf799b6d9-bcb5a4b7465c29d7-01'),
	('r41', 'creada', 'ecad7f25b9146310526af89e6a6668962db4c120e1e7cc0f3d80c73d0981b275', '{"id": "r41", "event": "creada", "channels": "prices"}', NULL, 'b62a5a85-609f-4e2f-9c16-b12dcd451635', 1, '2027-01-01 05:44:28.406755+00', NULL, 1, 567132432, '00-e57e29b3ed7af9f628e8c241f5d9e060-731c6a23f68e94f2-01'),
	('r48', 'creada', '2d805cad77df84af2c55820b37fec6ddf90389e29d49617cd090b8727dbe9bf2', '{"id": "r48", "event": "creada", "channels": "prices"}', NULL, '27d28dfc-c712-4e0e-bef9-1ba5486b277f', 1, '2027-01-01 05:44:28.756434+00', NULL, 1, 567132432, '00-cbcf4a8292b0111816c6ac9f66824bc5-dd786effc96eda23-01'),
	('r50', 'creada', 'dc417d7f219a45c63f08e881fe1364acc7018d46e9f0a92d8c5dfbae2f3fbc03', '{"id": "r50", "event": "creada", "channels": "prices"}', NULL, '0447d3e9-b038-4912-ae56-4b86e1edf23e', 1, '2027-01-01 05:44:29.004836+00', NULL, 1, 567132432, '00-b4423774f8808d9497d62bb64e611042-a1fd40998d37a6fe-01'),
	('r42', 'creada', '1b8e7acf2415b243980c84a8b3c33fa8539dd06b67e77fbefa907f6c2387cc0e', '{"id": "r42", "event": "creada", "channels": "prices"}', NULL, '24011eed-6b72-412c-80eb-4536913a0d62', 1, '2027-01-01 05:44:28.435402+00', NULL, 1, 567132432, '00-817b18528e8e5a9c9d4ca3252eab647a-93a2df03be1518f6-01'),
	('r44', 'creada', '14689bdf42262a82164a271a3bd893783611dec3a53141d55371acdd44b5865a', '{"id": "r44", "event": "creada", "channels": "prices"}', NULL, 'e1198999-339d-4dd7-ac8d-f0c4eaf2a840', 1, '2027-01-01 05:44:28.529971+00', NULL, 1, 567132432, '00-88ca49f492be3daa17827e1b659edbc1-0af71fe3d8bc19d3-01'),
	('r45', 'creada', '0b9ae00d30583eacfd18f1d3d69947c5627abff92f37aad6d16c6376b0e35588', '{"id": "r45", "event": "creada", "channels": "prices"}', NULL, '89929191-acab-4a01-9326-05c03654d119', 1, '2027-01-01 05:44:28.632272+00', NULL, 1, 567132432, '00-05028fa8652d6dc4ee0af31cd1c184b5-564c9a7c9774e968-01'),
	('r46', 'creada', '798bbf70d1a1ae4da98b5f88d16c27d7fc0961e1aafc6ac2d91d9820dbcac5f3', '{"id": "r46", "event": "creada", "channels": "prices"}', NULL, 'bb063074-14dc-4024-8013-de6251996a32', 1, '2027-01-01 05:44:28.67791+00', NULL, 1, 567132432, '00-1520843da554a851fe9f1787da7c432f-2ed6fa456e63d0df-01'),
	('r47', 'creada', '6ed66b9de913f134f1c3424d5d3e97ef7dc12095f837e3945c552657cd66e6bc', '{"id": "r47", "event": "creada", "channels": "prices"}', NULL, 'cdc79bfb-f430-453b-b1d5-6cbc7480388a', 1, '2027-01-01 05:44:28.715182+00', NULL, 1, 567132432, '00-654b268b01e0d2eac801e1599f3a64ad-dd9b53ddc9058735-01'),
	('r49', 'creada', 'd6985e486348febf0094cfc7caea52f6f8df58ac29dd0a3c5721625ae87b7891', '{"id": "r49", "event": "creada", "channels": "prices"}', NULL, 'f9cf2d86-6db4-4db1-a08c-f73764396e41', 1, '2027-01-01 05:44:28.865781+00', NULL, 1, 567132432, '00-1d51c9f72311a205418388ff59db7876-edb7ac1be01e6d61-01'),
	('w1', 'creada', '403c5d5a7a1e4bb3e83ee45d54f06d0e144587c1b55e4d517cd7d5fc0dcea3e6', '{"id": "w1", "event": "creada", "channels": "waived"}', NULL, 'b27ec202-e40e-4ebd-823f-5db5b87e06d3', 1, '2027-01-01 05:44:34.864761+00', NULL, 2, 567132432, '00-19c3bbb28128d349eb59a0e75729367a-850f3435b8f3bec2-01'),
	('s1', 'creada', '85964ad505afc26d983d23794adddd17e9e04144ac40321d8c58d002fcecd5e1', '{"id": "s1", "note": "Ñandú", "event": "creada", "channels": "found"}', NULL, 'db8a464a-c891-4e11-b206-787526596abd', 1, '2027-01-01 05:44:35.867474+00', NULL, 2, 567132432, '00-06b56f5e342af0e3609962a40788a4a6-4e0ab3be5ff75af3-01'),
	('c1', 'creada', 'a3b4a4d634107fbf069bb3d834b3f72433deb9e8443a17e42192715f8a730126', '{"id": "c1", "event": "creada", "channels": "spanned"}', NULL, '5b3335e0-96e4-40dd-a337-6192728a592e', 1, '2027-01-01 05:44:37.680587+00', NULL, 2, 567132432, '00-0af7651916cd43dd8448eb211c80319c-7d8c1d33a4c1b18a-01'),
	('d1', 'creada', '32c51af3b74220d7024f68ed8dd5d822d4e8801f698311bb75bb1c2ef8911836', '{"id": "d1", "event": "creada", "channels": "spent"}', NULL, 'a0a50c9b-7e9a-45b9-9414-c7e678fa61a4', 1, '2027-01-01 05:44:41.263945+00', NULL, 2, 567132432, '00-b93c6b780e0ca711d2e5cacb2d7de9e3-d16c98b977001cef-01'),
	('d2', 'creada', '5dc41bbad4dbd92cec5e95c7433f7e18941c42761924fa598f2d49089b8cb01f', '{"id": "d2", "event": "creada", "channels": "spent"}', NULL, '7d8b654d-cc10-4fbf-af22-03faba00f4e3', 1, '2027-01-01 05:44:41.294303+00', NULL, 2, 567132432, '00-f044ba3d2f814ac0d986c60c5baefd5b-eae22346769e7bab-01'),
	('p1', 'creada', 'b60901f6d14e9b04ffc5e09f31a134a81ee2b14565b29db7364adfafda09a2ae', '{"id": "p1", "event": "creada", "channels": "sealed"}', NULL, '96599c9a-3e3f-455a-b3eb-bca5bff3157b', 1, '2027-01-01 05:44:43.15508+00', NULL, 2, 567132432, '00-90c7773a7d35b1bed17fd279f3b378bf-e7666b4c00df93e7-01'),
	('n1', 'creada', 'e7fe33c0d4754a408947610d44fb372ddf9b3e51af542dea24dba7b68894138a', '{"id": "n1", "event": "creada", "channels": "picky"}', NULL, '7bf78650-f6c9-4c58-9033-98ac561c98cb', 1, '2027-01-01 05:44:45.674982+00', NULL, 2, 567132432, '00-4c8848f079c609141343404c1f7860eb-89f32bd5c675e26e-01'),
	('n2', 'creada', '60054828eba862b43e0d5f588709a9a6594700ad3bfb9c4514847da02c27bf0f', '{"id": "n2", "event": "creada", "channels": "picky"}', NULL, '197711a4-50e0-4212-96e5-ca35a363e9d6', 1, '2027-01-01 05:44:45.688293+00', NULL, 2, 567132432, '00-53893ca402d1b73e7fb9c85ddc1ae942-6bb7ff24765d64d9-01'),
	('n3', 'creada', 'a59c45ef08ba22c0c671958a776ec5a1c31cfbd414f2d2192a8b4f80c5612e9e', '{"id": "n3", "event": "creada", "channels": "picky"}', NULL, '17cda0c3-0c02-4d49-9b98-4af9bfcfd8c1', 1, '2027-01-01 05:44:45.703693+00', NULL, 2, 567132432, '00-9528093984f7ed2bdeaf319e84410fbc-7f081c50b78f9f6b-01'),
	('n4', 'creada', '2effb544b94309e1f385c4d5c38ce3234c353c68d982f01609bfd4ff81659be0', '{"id": "n4", "event": "creada", "channels": "picky"}', NULL, '482b18bb-940a-4104-a1e0-821fc2a789bb', 1, '2027-01-01 05:44:45.720425+00', NULL, 2, 567132432, '00-3adfc008fbaf5409c57430086f8930a2-665bf26b69ebaabf-01'),
	('b1', 'creada', 'e9637664de8d266dac6679ce808b647c1a331573b979e4de14f0fdf33f8346ad', '{"id": "b1", "event": "creada", "channels": "bulk"}', NULL, 'a443ee25-7322-4f57-bff8-b712b3f7f69e', 1, '2027-01-01 05:44:45.923637+00', NULL, 2, 567132432, '00-a50b667f4e8ccb155bdd3960ff12f5d4-e506609bb90d0d3d-01'),
	('b2', 'creada', '2b5f2122c87f346b63859094d89188e661fe5119bd7bf870ca92f15a5426f470', '{"id": "b2", "event": "creada", "channels": "bulk"}', NULL, 'e3854fd4-0306-4d4c-8314-499992d10dd3', 1, '2027-01-01 05:44:45.931617+00', NULL, 2, 567132432, '00-bef1ae653b8762d41c3b33327d4652b5-7cbcc5fb94ece179-01'),
	('b3', 'creada', '09f0f5866233b3630908038d29940d1b3af8926632f3caf95ece5e747f2e6493', '{"id": "b3", "event": "creada", "channels": "bulk"}', NULL, 'c2ef4c96-af69-450b-a1a0-54571f426b58', 1, '2027-01-01 05:44:45.960953+00', NULL, 2, 567132432, '00-0e24dc11f5e1d40fa76548b96eeabc24-1b09aa81b30ae7e5-01');

INSERT INTO public.operacion VALUES
	(23, 'r30', 'creada', 'prices', 'pendiente', 'c2262324d02a8578b54ea19d3744a23de781e07df916d99c3651d6b6420df40c', '02949c92-0244-4cdc-b173-56640ed1732d', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:27.643288+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(24, 'r31', 'creada', 'prices', 'pendiente', 'b04bbe691136211328d2e17c700ce590661ece5471bed6242946cde0716b30fa', '782409b1-c9fd-4278-9103-c464dce2d662', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:27.681661+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(25, 'r32', 'creada', 'prices', 'pendiente', '73bfa53c8312a1d61de660bdc199aa2f1b82168d42595b091c8492d01102147f', '84ae9943-c754-4192-9105-f536a8fa37b8', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:27.824887+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(26, 'r33', 'creada', 'prices', 'pendiente', '6b97db6de9fe911457885385d5d75846a0ec375b3a354f6c0750662e5de9bc49', '81631eab-aac2-4ecf-82ec-e66188976247', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:27.887799+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(27, 'r34', 'creada', 'prices', 'pendiente', '7537e6cf07a28bcecd766f54cffe38f4b76b1d5a8a60f27ca7622b4e78eab24f', 'cd56b3ea-181b-48ba-9290-a2237601fb57', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:28.002867+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(28, 'r35', 'creada', 'prices', 'pendiente', 'd7aa8a14eda34fbc393acfe7fc029caff74fc3732e2e872b101d878b9111c841', '43d92800-53f5-4b23-a09c-2f34160ee644', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:28.056765+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(29, 'r36', 'creada', 'prices', 'pendiente', 'b8bc56d918dc77e9ea932b4f20c2e0c4d958f0ac7c4e04ccce0ba5df6f9b3730', 'a81bbf09-8e97-4576-8b86-dba6c8b84d0f', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:28.107956+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(30, 'r37', 'creada', 'prices', 'pendiente', 'c77cd39b7714253aaea0f2b0ca432835bfce97e5f3be7be7f48f980c8e2cbf20', '238a04e8-40dc-43f8-9c65-6044cce6ac8a', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:28.148926+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(31, 'r38', 'creada', 'prices', 'pendiente', 'e7ff5e458c7dab31a3c6055d1a05c69c709d9c3ba3e24f0cc47ec1968d0df21f', '4687650b-0128-4b52-a832-5529726930fb', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:28.233853+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(32, 'r39', 'creada', 'prices', 'pendiente', '5db679081c46667aca19cff42bda88c1e0e35b698b36d095d8ccb3f4054522a9', '222daa5a-c640-436c-9399-8be5d39d857e', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:28.293095+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(33, 'r40', 'creada', 'prices', 'pendiente', 'f9ebe7520de561a64d09ba1d2748f6b707626047ba578ef793cda651d04e3941', '7fed8634-43c0-4215-8786-f0e286707bcf', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:28.382618+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(36, 'r43', 'creada', 'prices', 'pendiente', '41e4e73c0efca4a6296bd5407e7734b2191cb8dcc37b9290e39173abcd899429', 'dd5841b9-0f51-4a2c-9979-000cf50a19ce', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:28.490893+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(34, 'r41', 'creada', 'prices', 'pendiente', 'ecad7f25b9146310526af89e6a6668962db4c120e1e7cc0f3d80c73d0981b275', 'b62a5a85-609f-4e2f-9c16-b12dcd451635', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:28.406755+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(35, 'r42', 'creada', 'prices', 'pendiente', '1b8e7acf2415b243980c84a8b3c33fa8539dd06b67e77fbefa907f6c2387cc0e', '24011eed-6b72-412c-80eb-4536913a0d62', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:28.435402+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(38, 'r45', 'creada', 'prices', 'pendiente', '0b9ae00d30583eacfd18f1d3d69947c5627abff92f37aad6d16c6376b0e35588', '89929191-acab-4a01-9326-05c03654d119', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:28.632272+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(43, 'r50', 'creada', 'prices', 'aceptada', 'dc417d7f219a45c63f08e881fe1364acc7018d46e9f0a92d8c5dfbae2f3fbc03', '0447d3e9-b038-4912-ae56-4b86e1edf23e', 1, 1, 1, 1, '2027-01-01 05:44:29.144315+00', NULL, NULL, '2027-01-01 05:44:29.004836+00', '2027-01-01 05:44:29.004836+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(37, 'r44', 'creada', 'prices', 'pendiente', '14689bdf42262a82164a271a3bd893783611dec3a53141d55371acdd44b5865a', 'e1198999-339d-4dd7-ac8d-f0c4eaf2a840', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:28.529971+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(41, 'r48', 'creada', 'prices', 'pendiente', '2d805cad77df84af2c55820b37fec6ddf90389e29d49617cd090b8727dbe9bf2', '27d28dfc-c712-4e0e-bef9-1ba5486b277f', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:28.756434+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(2, 'm1', 'creada', 'successor', 'pendiente', '3dcb0480ad6d45ff849d067726857b2c1c20aa4d9b89a8a14cb05cb68366a4b1', 'bb607791-3cf6-48e5-9a4b-c5f811f19d2a', 1, 1, 0, 0, '2027-01-01 05:44:34.000128+00', NULL, NULL, '2027-01-01 05:44:25.954303+00', '2027-01-01 05:44:25.954303+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(3, 'r10', 'creada', 'prices', 'pendiente', 'af3e68af34f7c379b4a6a252e0c687616ae78d71c3c7bbf65bf3703404145cc8', 'f3c05232-778c-4d6c-8dcc-1727971ac1d0', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:26.050591+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(4, 'r11', 'creada', 'prices', 'pendiente', '99309c9b79823173beab1cb82ac492d1991ed133ebc160ec58c7f333fd03c266', '8e51191d-889f-4b0c-bd47-ab96bdc1d2f9', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:26.097318+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(5, 'r12', 'creada', 'prices', 'pendiente', '19dafcd005dd8b59905e093cff41c8d51f92c3e2b93827e575968931a19c691d', '3b2fb390-ab25-4870-9858-f3304ca5d6e7', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:26.139439+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(6, 'r13', 'creada', 'prices', 'pendiente', '2955e358505bd72dfb09ee3f2d0805d39f5ea7946c94e047cbc3632010c7330c', '9922acbf-2eb0-4b2a-9c31-aa4792b255b4', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:26.235103+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(7, 'r14', 'creada', 'prices', 'pendiente', '7b84c71adede3eafa0eaa4f051238109161089d87fde975ef1b133a41dc8917d', 'b84d40be-65b2-40d2-87ff-d7aea3194fb2', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:26.263489+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(8, 'r15', 'creada', 'prices', 'pendiente', '6748d7b700710fc221ffdf224d8ace2614a7566e0c2aea08461fc289a98033f5', 'af9f0780-11b5-461d-93af-5a72e5a6f480', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:26.332355+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(9, 'r16', 'creada', 'prices', 'pendiente', '5e4b3c3cbff2e087885f5968c8c90ebf64e43e89caef53db00c02313fd65a87c', '1dc57f15-bf66-4c16-a86d-efc2cf65d7c2', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:26.383547+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(39, 'r46', 'creada', 'prices', 'pendiente', '798bbf70d1a1ae4da98b5f88d16c27d7fc0961e1aafc6ac2d91d9820dbcac5f3', 'bb063074-14dc-4024-8013-de6251996a32', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:28.67791+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(40, 'r47', 'creada', 'prices', 'pendiente', '6ed66b9de913f134f1c3424d5d3e97ef7dc12095f837e3945c552657cd66e6bc', 'cdc79bfb-f430-453b-b1d5-6cbc7480388a', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:28.715182+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(42, 'r49', 'creada', 'prices', 'pendiente', 'd6985e486348febf0094cfc7caea52f6f8df58ac29dd0a3c5721625ae87b7891', 'f9cf2d86-6db4-4db1-a08c-f73764396e41', 2, 2, 1, 0, '2027-01-01 05:44:34.562305+00', NULL, NULL, '2027-01-01 05:44:28.865781+00', '2027-01-01 05:44:34.562305+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(50, 'd1', 'creada', 'spent', 'conciliacion_pendiente', '32c51af3b74220d7024f68ed8dd5d822d4e8801f698311bb75bb1c2ef8911836', 'a0a50c9b-7e9a-45b9-9414-c7e678fa61a4', 1, 1, 1, 0, '2027-01-01 05:44:41.554302+00', NULL, '500 ', '2027-01-01 05:44:41.263945+00', '2027-01-01 05:44:41.263945+00', false, 2, '{}', false, false, 0, false, NULL, 0, NULL, 52),
	(10, 'r17', 'creada', 'prices', 'pendiente', '4b2ad8b7c0e70e06341b47199210992e7923e280af0cfd76781233a25fc8c0f5', 'a2d28e0e-95ee-45ad-a4aa-a45a92198105', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:26.415848+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(11, 'r18', 'creada', 'prices', 'pendiente', 'a5dd4e1536eb01eab7c34c2a46a24fd0103a6af32e3bc49aa0e4428a5b6c4740', '29d465e9-7b7e-433e-a92a-52dcf36e716f', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:26.452703+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(12, 'r19', 'creada', 'prices', 'pendiente', 'ceff5d5950db1f48a257cf2331b51880250647c95ca7a894e0e996a1cd1fd946', 'a1d517b6-dda3-4019-9c4d-96ec322cd6ba', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:26.585671+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(13, 'r20', 'creada', 'prices', 'pendiente', 'dd06548c24700c486f071312e8eb433e01b4d84cc48d22e6c2d0f5c53202802a', '5b9a6684-4c46-4241-aec2-dd1da927d1e2', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:26.682301+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(14, 'r21', 'creada', 'prices', 'pendiente', '5ca141066978d828fe9c6da3a7a78090e20ffeed51fff2cff4cdc5dc5748fb2a', 'e1d4b627-2f7f-462f-885f-c13a7d0b51d1', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:26.781067+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(15, 'r22', 'creada', 'prices', 'pendiente', '059df623e02790599eb6c404a4200196fa63d6e139ac49811e53a42c9732f549', 'ecb37b7c-9b88-403d-84a1-657f0abc9929', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:26.910923+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(16, 'r23', 'creada', 'prices', 'pendiente', '62437f3a213c3cac01146d84f891a054493bc821b3749e47134ffc0add891c92', 'e8774851-e1b8-4316-af7e-28f9f5fa321a', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:27.129684+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(17, 'r24', 'creada', 'prices', 'pendiente', '100f0f40b1905c29ce08050777f74f7101453293f3d0183fc1b673dcb776f632', 'c737950a-b4e0-43cf-bec3-c4095de05e4b', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:27.222287+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(18, 'r25', 'creada', 'prices', 'pendiente', '22c221b5ebe2cc4727a3f3557ece56c6787b48d4d27e321135cfe871d7f3b5ac', '675895a7-a219-430c-b38f-3e6824d3d32a', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:27.311528+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(19, 'r26', 'creada', 'prices', 'pendiente', '8b2dc2ce9b1cb390711d6a4ed66fa0ef1472d95b6500b7c44736160e29798fe5', 'a1e1934f-53e9-4c2e-a715-ee1058e8e191', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:27.401877+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(20, 'r27', 'creada', 'prices', 'pendiente', 'e1a87a19fae6aab08d97b503c491b44d4bcd8f219f0968610712db508ff81431', '1975bfab-6f6a-4146-b628-1b0cd77ecbbd', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:27.4445+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(21, 'r28', 'creada', 'prices', 'pendiente', '3955da057d75b01408f680cd290315458cf8a8559168f45eec51a989f2a69c46', '3b1bff7d-f9da-424e-aa29-40b2d53da534', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:27.476567+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(22, 'r29', 'creada', 'prices', 'pendiente', 'b53338ea4dadf37e41f44d34d86e19ca5c96bc84d9eea194cc480607fe99d3c4', '762c6c53-ee28-41fc-9aef-daa0703ff65c', 2, 2, 1, 0, '2027-01-01 05:44:34.392375+00', NULL, NULL, '2027-01-01 05:44:27.542578+00', '2027-01-01 05:44:34.392375+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(44, 'w1', 'creada', 'waived', 'aceptada', '403c5d5a7a1e4bb3e83ee45d54f06d0e144587c1b55e4d517cd7d5fc0dcea3e6', 'b27ec202-e40e-4ebd-823f-5db5b87e06d3', 1, 1, 1, 1, '2027-01-01 05:44:35.045193+00', NULL, NULL, '2027-01-01 05:44:34.864761+00', '2027-01-01 05:44:34.864761+00', false, 2, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(48, 's1', 'creada', 'found', 'aceptada', '85964ad505afc26d983d23794adddd17e9e04144ac40321d8c58d002fcecd5e1', 'db8a464a-c891-4e11-b206-787526596abd', 1, 1, 1, 1, '2027-01-01 05:44:35.929967+00', NULL, NULL, '2027-01-01 05:44:35.867474+00', '2027-01-01 05:44:35.867474+00', false, 2, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(49, 'c1', 'creada', 'spanned', 'pendiente', 'a3b4a4d634107fbf069bb3d834b3f72433deb9e8443a17e42192715f8a730126', '5b3335e0-96e4-40dd-a337-6192728a592e', 1, 1, 0, 0, '2027-01-01 05:44:37.680587+00', NULL, NULL, '2027-01-01 05:44:37.680587+00', '2027-01-01 05:44:37.680587+00', false, 2, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(51, 'd2', 'creada', 'spent', 'conciliacion_pendiente', '5dc41bbad4dbd92cec5e95c7433f7e18941c42761924fa598f2d49089b8cb01f', '7d8b654d-cc10-4fbf-af22-03faba00f4e3', 1, 1, 1, 0, '2027-01-01 05:44:41.554302+00', NULL, '500 ', '2027-01-01 05:44:41.294303+00', '2027-01-01 05:44:41.294303+00', false, 2, '{}', false, false, 0, false, NULL, 0, NULL, 52),
	(56, 'p1', 'creada', 'sealed', 'enviando', 'b60901f6d14e9b04ffc5e09f31a134a81ee2b14565b29db7364adfafda09a2ae', '96599c9a-3e3f-455a-b3eb-bca5bff3157b', 1, 1, 1, 1, '2027-01-01 05:45:13.417806+00', NULL, NULL, '2027-01-01 05:44:43.15508+00', '2027-01-01 05:44:43.15508+00', false, 2, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(59, 'n3', 'creada', 'picky', 'enviando', 'a59c45ef08ba22c0c671958a776ec5a1c31cfbd414f2d2192a8b4f80c5612e9e', '17cda0c3-0c02-4d49-9b98-4af9bfcfd8c1', 1, 1, 1, 0, 'infinity', NULL, 'Its batch was refused, and it goes in another: 422 ', '2027-01-01 05:44:45.703693+00', '2027-01-01 05:44:45.703693+00', false, 2, '{}', false, false, 0, true, NULL, 0, NULL, 63),
	(60, 'n4', 'creada', 'picky', 'enviando', '2effb544b94309e1f385c4d5c38ce3234c353c68d982f01609bfd4ff81659be0', '482b18bb-940a-4104-a1e0-821fc2a789bb', 1, 1, 1, 0, 'infinity', NULL, 'Its batch was refused, and it goes in another: 422 ', '2027-01-01 05:44:45.720425+00', '2027-01-01 05:44:45.720425+00', false, 2, '{}', false, false, 0, true, NULL, 0, NULL, 63),
	(57, 'n1', 'creada', 'picky', 'enviando', 'e7fe33c0d4754a408947610d44fb372ddf9b3e51af542dea24dba7b68894138a', '7bf78650-f6c9-4c58-9033-98ac561c98cb', 1, 1, 2, 0, 'infinity', NULL, 'Its batch was refused, and it goes in another: 422 ', '2027-01-01 05:44:45.674982+00', '2027-01-01 05:44:45.674982+00', false, 2, '{}', false, false, 0, true, NULL, 0, NULL, 62),
	(58, 'n2', 'creada', 'picky', 'enviando', '60054828eba862b43e0d5f588709a9a6594700ad3bfb9c4514847da02c27bf0f', '197711a4-50e0-4212-96e5-ca35a363e9d6', 1, 1, 2, 0, 'infinity', NULL, 'Its batch was refused, and it goes in another: 422 ', '2027-01-01 05:44:45.688293+00', '2027-01-01 05:44:45.688293+00', false, 2, '{}', false, false, 0, true, NULL, 0, NULL, 62),
	(64, 'b1', 'creada', 'bulk', 'enviando', 'e9637664de8d266dac6679ce808b647c1a331573b979e4de14f0fdf33f8346ad', 'a443ee25-7322-4f57-bff8-b712b3f7f69e', 1, 1, 1, 0, 'infinity', NULL, NULL, '2027-01-01 05:44:45.923637+00', '2027-01-01 05:44:45.923637+00', false, 2, '{}', false, false, 0, true, NULL, 0, NULL, 66),
	(65, 'b2', 'creada', 'bulk', 'enviando', '2b5f2122c87f346b63859094d89188e661fe5119bd7bf870ca92f15a5426f470', 'e3854fd4-0306-4d4c-8314-499992d10dd3', 1, 1, 1, 0, 'infinity', NULL, NULL, '2027-01-01 05:44:45.931617+00', '2027-01-01 05:44:45.931617+00', false, 2, '{}', false, false, 0, true, NULL, 0, NULL, 66),
	(67, 'b3', 'creada', 'bulk', 'pendiente', '09f0f5866233b3630908038d29940d1b3af8926632f3caf95ece5e747f2e6493', 'c2ef4c96-af69-450b-a1a0-54571f426b58', 1, 1, 0, 0, '2027-01-01 05:44:45.960953+00', NULL, NULL, '2027-01-01 05:44:45.960953+00', '2027-01-01 05:44:45.960953+00', false, 2, '{}', false, false, 0, false, NULL, 0, NULL, NULL);

INSERT INTO public.operador VALUES
	('Íñigo', 'viewer', '\xd1c39ffba3ade2c3431406ba69efd6c2d87a2782b82f4afee50b817b309b390b', '2027-01-01 05:44:37.78+00');

INSERT INTO public.orden VALUES
	('r10', 'prices', '{}', '2027-01-01 05:44:26.050591+00', false, '{1}'),
	('r11', 'prices', '{}', '2027-01-01 05:44:26.097318+00', false, '{1}'),
	('r12', 'prices', '{}', '2027-01-01 05:44:26.139439+00', false, '{1}'),
	('r13', 'prices', '{}', '2027-01-01 05:44:26.235103+00', false, '{1}'),
	('r14', 'prices', '{}', '2027-01-01 05:44:26.263489+00', false, '{1}'),
	('r15', 'prices', '{}', '2027-01-01 05:44:26.332355+00', false, '{1}'),
	('r16', 'prices', '{}', '2027-01-01 05:44:26.383547+00', false, '{1}'),
	('r17', 'prices', '{}', '2027-01-01 05:44:26.415848+00', false, '{1}'),
	('r18', 'prices', '{}', '2027-01-01 05:44:26.452703+00', false, '{1}'),
	('r19', 'prices', '{}', '2027-01-01 05:44:26.585671+00', false, '{1}'),
	('r20', 'prices', '{}', '2027-01-01 05:44:26.682301+00', false, '{1}'),
	('r21', 'prices', '{}', '2027-01-01 05:44:26.781067+00', false, '{1}'),
	('r22', 'prices', '{}', '2027-01-01 05:44:26.910923+00', false, '{1}'),
	('r23', 'prices', '{}', '2027-01-01 05:44:27.129684+00', false, '{1}'),
	('r24', 'prices', '{}', '2027-01-01 05:44:27.222287+00', false, '{1}'),
	('r25', 'prices', '{}', '2027-01-01 05:44:27.311528+00', false, '{1}'),
	('r26', 'prices', '{}', '2027-01-01 05:44:27.401877+00', false, '{1}'),
	('r27', 'prices', '{}', '2027-01-01 05:44:27.4445+00', false, '{1}'),
	('r28', 'prices', '{}', '2027-01-01 05:44:27.476567+00', false, '{1}'),
	('r29', 'prices', '{}', '2027-01-01 05:44:27.542578+00', false, '{1}'),
	('r30', 'prices', '{}', '2027-01-01 05:44:27.643288+00', false, '{1}'),
	('r31', 'prices', '{}', '2027-01-01 05:44:27.681661+00', false, '{1}'),
	('r32', 'prices', '{}', '2027-01-01 05:44:27.824887+00', false, '{1}'),
	('r33', 'prices', '{}', '2027-01-01 05:44:27.887799+00', false, '{1}'),
	('r34', 'prices', '{}', '2027-01-01 05:44:28.002867+00', false, '{1}'),
	('r35', 'prices', '{}', '2027-01-01 05:44:28.056765+00', false, '{1}'),
	('r36', 'prices', '{}', '2027-01-01 05:44:28.107956+00', false, '{1}'),
	('r37', 'prices', '{}', '2027-01-01 05:44:28.148926+00', false, '{1}'),
	('r38', 'prices', '{}', '2027-01-01 05:44:28.233853+00', false, '{1}'),
	('r39', 'prices', '{}', '2027-01-01 05:44:28.293095+00', false, '{1}'),
	('r40', 'prices', '{}', '2027-01-01 05:44:28.382618+00', false, '{1}'),
	('r41', 'prices', '{}', '2027-01-01 05:44:28.406755+00', false, '{1}'),
	('r42', 'prices', '{}', '2027-01-01 05:44:28.435402+00', false, '{1}'),
	('r43', 'prices', '{}', '2027-01-01 05:44:28.490893+00', false, '{1}'),
	('r44', 'prices', '{}', '2027-01-01 05:44:28.529971+00', false, '{1}'),
	('r45', 'prices', '{}', '2027-01-01 05:44:28.632272+00', false, '{1}'),
	('r46', 'prices', '{}', '2027-01-01 05:44:28.67791+00', false, '{1}'),
	('r47', 'prices', '{}', '2027-01-01 05:44:28.715182+00', false, '{1}'),
	('r48', 'prices', '{}', '2027-01-01 05:44:28.756434+00', false, '{1}'),
	('r49', 'prices', '{}', '2027-01-01 05:44:28.865781+00', false, '{1}'),
	('r50', 'prices', '{}', '2027-01-01 05:44:29.004836+00', false, '{1}'),
	('m1', 'successor', '{}', '2027-01-01 05:44:25.954303+00', false, '{1}'),
	('w1', 'waived', '{"embarcada": true}', '2027-01-01 05:44:34.864761+00', false, '{2}'),
	('s1', 'found', '{}', '2027-01-01 05:44:35.867474+00', false, '{2}'),
	('c1', 'spanned', '{}', '2027-01-01 05:44:37.680587+00', false, '{2}'),
	('d1', 'spent', '{}', '2027-01-01 05:44:41.263945+00', false, '{2}'),
	('d2', 'spent', '{}', '2027-01-01 05:44:41.294303+00', false, '{2}'),
	('p1', 'sealed', '{}', '2027-01-01 05:44:43.15508+00', false, '{2}'),
	('n1', 'picky', '{}', '2027-01-01 05:44:45.674982+00', false, '{2}'),
	('n2', 'picky', '{}', '2027-01-01 05:44:45.688293+00', false, '{2}'),
	('n3', 'picky', '{}', '2027-01-01 05:44:45.703693+00', false, '{2}'),
	('n4', 'picky', '{}', '2027-01-01 05:44:45.720425+00', false, '{2}'),
	('b1', 'bulk', '{}', '2027-01-01 05:44:45.923637+00', false, '{2}'),
	('b2', 'bulk', '{}', '2027-01-01 05:44:45.931617+00', false, '{2}'),
	('b3', 'bulk', '{}', '2027-01-01 05:44:45.960953+00', false, '{2}');

INSERT INTO public.paso VALUES
	(2, 2, 'sleeper', '2.5', NULL, '2027-01-15 05:44:38.955+00', 0, 0, false),
	(16, 4, 'each/piezas', '250604265977269/1', NULL, '2027-01-02 05:44:40.77+00', 0, 0, true),
	(18, 5, 'caller', '1.2', '{"type":"task","form":"code","step":"1.2","number":1,"state":"Call","resource":"send","input":null,"key":"842a68ff6fb5347ad9c0788358e25be2"}', '2027-01-01 05:45:15.62791+00', 1, 0, false);

INSERT INTO public.pieza VALUES
	(4, 'value/IqEFKpIFKv3VpePnDcCpbg', '{"label":"a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, ","items":[0,1,2,3,4,5,6,7,8,9,10,11]}'),
	(4, 'value/y-wMXX-vN3cf9TOvCOHpVw', '"a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, "'),
	(4, 'thread/10', '{"key":"/10","phase":"queued","state":"Ask","data":{"value":10},"place":"2H9ZjE_YVDxyNlHYeJFr3A"}'),
	(4, 'thread/11', '{"key":"/11","phase":"queued","state":"Ask","data":{"value":11},"place":"joljBMCe_wQIB7OJgCnX0w"}'),
	(4, 'value/snURUBYHQTdnEQcNjrhnbA', '{"label":"a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, ","items":[0,1,2,3,4,5,6,7,8,9,10,11]}'),
	(4, 'thread/7', '{"key":"/7","phase":"waiting","state":"Ask","data":{"value":7},"place":"oRj2LqZeZR8MAw8Ljd5Oag","visits":{"#Ask":1},"visit":{"id":"!wxj4150EHUmqOCf5juBk4Q","order":250604265977262,"enteredAt":1798782280083,"retries":[]},"owed":{}}'),
	(4, 'thread/8', '{"key":"/8","phase":"waiting","state":"Ask","data":{"value":8},"place":"mvMc1GZDhRYWNWcwktVpkw","visits":{"#Ask":1},"visit":{"id":"!4vxlZG8mACqKygSOevKe-A","order":250604265977264,"enteredAt":1798782280083,"retries":[]},"owed":{}}'),
	(4, 'token/HyOaXts9a4YYwJqnP4xoGQ/', '"/2"'),
	(4, 'token/s4_gdgYhe3UnFVAJHjPqrA/', '"/3"'),
	(4, 'thread/1', '{"key":"/1","phase":"waiting","state":"Pause","data":{"value":10},"place":"_PF9fdrlf1GQfTqLB-pTHA","visits":{"#Ask":1,"#Pause":1},"visit":{"id":"QOeAJMUDUcj-q7Bq2GRuWw","order":250604265977268,"enteredAt":1798782280770,"retries":[],"due":1798868680770},"owed":{"wait":"250604265977269/1"}}'),
	(4, 'token/9CvpCU7g5aYvl9V_hG9Y-Q/', '"/4"'),
	(4, 'thread/0', '{"key":"/0","phase":"done","state":"Pause","data":{"value":0},"place":"NcaCx10v3fW6n72QF0SySQ","bytes":1}'),
	(4, 'token/ayxSKzansW4t03kQ-B5yjA/', '"/5"'),
	(4, 'token/OQRdqY1vi_JM3UVGI6qOCA/', '"/6"'),
	(4, 'token/lwweajqk5Uj7bMi9FV8K3Q/', '"/7"'),
	(4, 'token/9HEI1K2sLFeqXfqL4rzRtQ/', '"/8"'),
	(4, 'thread/2', '{"key":"/2","phase":"waiting","state":"Ask","data":{"value":2},"place":"atGa8_31h8xgykaCea0_aw","visits":{"#Ask":1},"visit":{"id":"!AwBaCUosdbbcTPHwppCDdg","order":250604265977252,"enteredAt":1798782279835,"retries":[]},"owed":{}}'),
	(4, 'thread/3', '{"key":"/3","phase":"waiting","state":"Ask","data":{"value":3},"place":"erMkF6Qo63xSiBPPsbetzg","visits":{"#Ask":1},"visit":{"id":"!FElTpWHSmzkP4pA_8Vz4tA","order":250604265977254,"enteredAt":1798782280083,"retries":[]},"owed":{}}'),
	(4, 'thread/4', '{"key":"/4","phase":"waiting","state":"Ask","data":{"value":4},"place":"UlX200evHgON2AoXwXDXCQ","visits":{"#Ask":1},"visit":{"id":"!KZYIAjDUG8S9NuldDNFvfA","order":250604265977256,"enteredAt":1798782280083,"retries":[]},"owed":{}}'),
	(4, 'thread/5', '{"key":"/5","phase":"waiting","state":"Ask","data":{"value":5},"place":"Yc4PYLuRMj5Wa_bwgHRfQw","visits":{"#Ask":1},"visit":{"id":"!5UF9TIWqcNNbwWfzeFnyXQ","order":250604265977258,"enteredAt":1798782280083,"retries":[]},"owed":{}}'),
	(4, 'thread/6', '{"key":"/6","phase":"waiting","state":"Ask","data":{"value":6},"place":"eEM719FAJtbcN3KGOsh1lg","visits":{"#Ask":1},"visit":{"id":"!shSsOPLB7f8ImLoz5-7Yng","order":250604265977260,"enteredAt":1798782280083,"retries":[]},"owed":{}}'),
	(4, 'token/Jb40rpcC8dYD5YQ9mu9-6Q/', '"/9"'),
	(4, 'thread/9', '{"key":"/9","phase":"waiting","state":"Ask","data":{"value":9},"place":"UwkGKhJtwx6xzQsI_N6f_A","visits":{"#Ask":1},"visit":{"id":"!zwtijdIX0KzGZNRaXXUkew","order":250604265977270,"enteredAt":1798782280833,"retries":[]},"owed":{}}');

INSERT INTO public.rastreo VALUES
	('traced', '4f8f673d-0a8a-42ee-a495-d3565d0980a9', 2, 1, '{"body":"wanted"}', false, 'ana', '2027-01-01 06:44:36.305935+00', false);

INSERT INTO public.recepcion OVERRIDING SYSTEM VALUE VALUES
	(1, 'ticket-t1-opened', '/tickets', '2027-01-01 05:44:23.76+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(2, 'orden-m1-creada', '/orders', '2027-01-01 05:44:25.983+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(3, 'orden-r10-creada', '/orders', '2027-01-01 05:44:26.085+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(4, 'orden-r11-creada', '/orders', '2027-01-01 05:44:26.099+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(5, 'orden-r12-creada', '/orders', '2027-01-01 05:44:26.176+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(6, 'orden-r13-creada', '/orders', '2027-01-01 05:44:26.248+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(7, 'orden-r14-creada', '/orders', '2027-01-01 05:44:26.306+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(8, 'orden-r15-creada', '/orders', '2027-01-01 05:44:26.336+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(9, 'orden-r16-creada', '/orders', '2027-01-01 05:44:26.386+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(10, 'orden-r17-creada', '/orders', '2027-01-01 05:44:26.426+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(11, 'orden-r18-creada', '/orders', '2027-01-01 05:44:26.494+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(12, 'orden-r19-creada', '/orders', '2027-01-01 05:44:26.608+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(13, 'orden-r20-creada', '/orders', '2027-01-01 05:44:26.723+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(14, 'orden-r21-creada', '/orders', '2027-01-01 05:44:26.83+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(15, 'orden-r22-creada', '/orders', '2027-01-01 05:44:26.958+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(16, 'orden-r23-creada', '/orders', '2027-01-01 05:44:27.145+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(17, 'orden-r24-creada', '/orders', '2027-01-01 05:44:27.227+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(18, 'orden-r25-creada', '/orders', '2027-01-01 05:44:27.359+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(19, 'orden-r26-creada', '/orders', '2027-01-01 05:44:27.404+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(20, 'orden-r27-creada', '/orders', '2027-01-01 05:44:27.449+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(21, 'orden-r28-creada', '/orders', '2027-01-01 05:44:27.496+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(22, 'orden-r29-creada', '/orders', '2027-01-01 05:44:27.559+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(23, 'orden-r30-creada', '/orders', '2027-01-01 05:44:27.65+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(24, 'orden-r31-creada', '/orders', '2027-01-01 05:44:27.707+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(25, 'orden-r32-creada', '/orders', '2027-01-01 05:44:27.835+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(26, 'orden-r33-creada', '/orders', '2027-01-01 05:44:27.948+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(27, 'orden-r34-creada', '/orders', '2027-01-01 05:44:28.01+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(28, 'orden-r35-creada', '/orders', '2027-01-01 05:44:28.068+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(29, 'orden-r36-creada', '/orders', '2027-01-01 05:44:28.115+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(30, 'orden-r37-creada', '/orders', '2027-01-01 05:44:28.164+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(31, 'orden-r38-creada', '/orders', '2027-01-01 05:44:28.259+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(32, 'orden-r39-creada', '/orders', '2027-01-01 05:44:28.299+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(33, 'orden-r40-creada', '/orders', '2027-01-01 05:44:28.39+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(34, 'orden-r41-creada', '/orders', '2027-01-01 05:44:28.408+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(35, 'orden-r42-creada', '/orders', '2027-01-01 05:44:28.449+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(36, 'orden-r43-creada', '/orders', '2027-01-01 05:44:28.501+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(37, 'orden-r44-creada', '/orders', '2027-01-01 05:44:28.551+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(38, 'orden-r45-creada', '/orders', '2027-01-01 05:44:28.65+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(39, 'orden-r46-creada', '/orders', '2027-01-01 05:44:28.68+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(40, 'orden-r47-creada', '/orders', '2027-01-01 05:44:28.72+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(41, 'orden-r48-creada', '/orders', '2027-01-01 05:44:28.761+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(42, 'orden-r49-creada', '/orders', '2027-01-01 05:44:28.911+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(43, 'orden-r50-creada', '/orders', '2027-01-01 05:44:29.012+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(44, 'orden-w1-creada', '/orders', '2027-01-01 05:44:34.901+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(45, 'invoice-i1-issued', '/invoices', '2027-01-01 05:44:35.384+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(46, 'invoice-i1-issued', '/invoices', '2027-01-01 05:44:35.639+00', 'conflict', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(47, 'invoice-i2-paid', '/invoices', '2027-01-01 05:44:35.723+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(48, 'invoice-i2-issued', '/invoices', '2027-01-01 05:44:35.783+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(49, 'orden-s1-creada', '/orders', '2027-01-01 05:44:35.881+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(50, NULL, '/form', '2027-01-01 05:44:35.946+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(51, NULL, '/traced', '2027-01-01 05:44:37.605+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(52, 'orden-c1-creada', '/orders', '2027-01-01 05:44:37.717+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(53, 'orden-d1-creada', '/orders', '2027-01-01 05:44:41.283+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(54, 'orden-d2-creada', '/orders', '2027-01-01 05:44:41.296+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(55, 'invoice-e1-issued', '/invoices', '2027-01-01 05:44:41.593+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(56, 'invoice-e2-issued', '/invoices', '2027-01-01 05:44:41.631+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL),
	(57, 'orden-p1-creada', '/orders', '2027-01-01 05:44:43.157+00', 'accepted', 200, NULL, '22566c93d7e24047a724b9d656a35dc3', 1, NULL, NULL, NULL);

INSERT INTO public.recepcion_clave VALUES
	(true, '\x6e6f74206120736563726574');

INSERT INTO public.reenvio VALUES
	(1, '{"madeAt": "2027-01-01T05:44:34.238297+00:00", "channel": "prices", "channels": ["prices"], "isUnused": false, "historyBefore": "2027-01-01T05:44:22.01986+00:00"}', 'running', 'r49', 41, '{"new": 0, "same": 0, "sent": 40, "fails": 0, "purged": 0, "differs": 40, "skipped": 0, "unknown": 0, "waiting": 0, "examined": 40}', 'ana', 'The carrier confirmed it by phone', '2027-01-01 05:44:34.257271+00', NULL);

INSERT INTO public.reglas VALUES
	(1, '78631d4e6e630c8d9c79cddb02f6de2afa3c916e2e5dc3441e5cb1c49a3b688c', '{"creada": [], "embarcada": ["creada"], "entregada": ["creada", "embarcada"]}', 'entregada', NULL, '{"bulk": {"awaitAck": false, "strictOrder": false}, "found": {"awaitAck": false, "strictOrder": false}, "picky": {"awaitAck": false, "strictOrder": false}, "spent": {"awaitAck": false, "strictOrder": false}, "prices": {"awaitAck": false, "strictOrder": false}, "sealed": {"awaitAck": false, "strictOrder": false}, "waived": {"awaitAck": false, "strictOrder": false}, "retired": {"awaitAck": false, "strictOrder": false}, "spanned": {"awaitAck": false, "strictOrder": false}}'),
	(2, '9fbf1bce5e78e223e6b7a2d03d635d5d2710422ce6a4b89e421e60f33df51e2c', '{"creada": [], "embarcada": ["creada"], "entregada": ["creada", "embarcada"]}', 'entregada', NULL, '{"bulk": {"awaitAck": false, "strictOrder": false}, "found": {"awaitAck": false, "strictOrder": false}, "picky": {"awaitAck": false, "strictOrder": false}, "spent": {"awaitAck": false, "strictOrder": false}, "prices": {"awaitAck": false, "strictOrder": false}, "sealed": {"awaitAck": false, "strictOrder": false}, "waived": {"awaitAck": false, "strictOrder": false}, "spanned": {"awaitAck": false, "strictOrder": false}, "successor": {"awaitAck": false, "strictOrder": false}}');

INSERT INTO public.replica VALUES
	(1, 1, '{retired,prices,waived,found,spanned,spent,sealed,picky,bulk}', '2027-01-01 05:44:29.344507+00', '{"bulk": 3600000, "picky": 3600000, "spent": 3600000}'),
	(2, 2, '{successor,prices,waived,found,spanned,spent,sealed,picky,bulk}', '2027-01-01 05:45:13.0648+00', '{"bulk": 3600000, "picky": 3600000, "spent": 3600000}');

INSERT INTO public.secreto_flujo VALUES
	(true, 'not a secret');

INSERT INTO public.senal VALUES
	('listener', 'unborn', 1, 'answer', '{"says":"early"}', '2027-01-01 05:44:39.327112+00');

INSERT INTO public.sesion VALUES
	('\x24dad42e2a93f27d6f56c04858706f85e89e4c1db6a3ee90af4815b25dfd5aa9', 'ana@example.com', 'http://127.0.0.1:40503/', '{logistics}', '2027-01-01 05:44:38.647476+00', '2027-01-01 13:44:38.647476+00');

INSERT INTO public.suceso VALUES
	(1, 4, 'HistoryRemoved', NULL, NULL, '2027-01-01 05:44:25.559387+00'),
	(2, 1, 'ExecutionStarted', NULL, '{"input":{},"time":"2027-01-01T05:44:38.837Z"}', '2027-01-01 05:44:38.899263+00'),
	(2, 2, 'VersionMarked', NULL, '{"name":"marker","version":1}', '2027-01-01 05:44:38.899263+00'),
	(2, 3, 'TaskScheduled', 'Charge', '{"step":1,"kind":"send","resource":"direct:sleeper","input":{"step":"charge","drawn":0.19423323018154548},"key":"2b6cf36c7fa57d7e92ceee1c9cab81a8"}', '2027-01-01 05:44:38.899263+00'),
	(2, 4, 'TaskSucceeded', 'Charge', '{"step":1,"output":{},"time":"2027-01-01T05:44:38.955Z"}', '2027-01-01 05:44:39.008651+00'),
	(2, 5, 'WaitStarted', 'Pause', '{"step":2,"kind":"sleep","until":"2027-01-15T05:44:38.955Z"}', '2027-01-01 05:44:39.008651+00'),
	(3, 1, 'ExecutionStarted', NULL, '{"input":{},"time":"2027-01-01T05:44:39.198Z"}', '2027-01-01 05:44:39.248267+00'),
	(3, 2, 'TaskScheduled', 'Read', '{"step":1,"kind":"do","key":"1a8434d638f05fe148dae462429ab21d"}', '2027-01-01 05:44:39.248267+00'),
	(3, 3, 'TaskSucceeded', 'Read', '{"step":1,"output":"waiting","time":"2027-01-01T05:44:39.276Z"}', '2027-01-01 05:44:39.315764+00'),
	(3, 4, 'SignalAwaited', 'answer', '{"step":2,"kind":"waitFor","name":"answer"}', '2027-01-01 05:44:39.315764+00'),
	(4, 1, 'ExecutionStarted', NULL, '{"input":{"label":"a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, ","items":[0,1,2,3,4,5,6,7,8,9,10,11]}}', '2027-01-01 05:44:39.580373+00'),
	(4, 2, 'StateEntered', 'Note', NULL, '2027-01-01 05:44:39.580373+00'),
	(4, 3, 'StateExited', 'Note', '{"output":{"label":"a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, ","items":[0,1,2,3,4,5,6,7,8,9,10,11]},"assigned":{"label":"a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, "}}', '2027-01-01 05:44:39.580373+00'),
	(4, 4, 'StateEntered', 'Each', NULL, '2027-01-01 05:44:39.580373+00'),
	(4, 5, 'StateEntered', 'Ask', NULL, '2027-01-01 05:44:39.580373+00'),
	(4, 6, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":0,"token":"ZWFjaA.b25l.KPcBmkC7gyf8H8UIhO-9eJPjzOhg4ZCESSJrM3qQNpY"},"key":"28b6ba9c1e99e74e5b095592fdefbf01"}', '2027-01-01 05:44:39.580373+00'),
	(4, 7, 'ExecutionResumed', NULL, NULL, '2027-01-01 05:44:39.827053+00'),
	(4, 8, 'StateEntered', 'Ask', NULL, '2027-01-01 05:44:39.827053+00'),
	(4, 9, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":1,"token":"ZWFjaA.b25l.A3XW5Fies6oggxzMkmdouuZwb0Ay6T_elx4zL0bqXds"},"key":"b2e3cd1d494713aa24d94004d9c6ebc9"}', '2027-01-01 05:44:39.827053+00'),
	(4, 10, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 05:44:40.041337+00'),
	(4, 11, 'StateEntered', 'Ask', NULL, '2027-01-01 05:44:40.041337+00'),
	(4, 12, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":2,"token":"ZWFjaA.b25l.xwNQH5FqSgzNv0J02uxfUld52J81HCSfHrBwLxjrtGA"},"key":"cb483e636d53791879569f9045e49c1f"}', '2027-01-01 05:44:40.041337+00'),
	(4, 13, 'ExecutionResumed', NULL, NULL, '2027-01-01 05:44:40.171103+00'),
	(4, 14, 'StateEntered', 'Ask', NULL, '2027-01-01 05:44:40.171103+00'),
	(4, 15, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":3,"token":"ZWFjaA.b25l.zm72gGiKhXG_8sZGtW3Emb_yNbbMObp20bDrQNe1b8Y"},"key":"286f0e6516b4a048cdd6054b36bb1c16"}', '2027-01-01 05:44:40.171103+00'),
	(4, 16, 'StateEntered', 'Ask', NULL, '2027-01-01 05:44:40.171103+00'),
	(4, 17, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":4,"token":"ZWFjaA.b25l.7CKvd_MMTgiB3XR2UCik-htUfzXV3KN5xveTiBRS61g"},"key":"3fedf34a789afd72d2d49efe99910953"}', '2027-01-01 05:44:40.171103+00'),
	(4, 18, 'StateEntered', 'Ask', NULL, '2027-01-01 05:44:40.171103+00'),
	(4, 19, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":5,"token":"ZWFjaA.b25l.NIYnFrohUn-bNEWikkprE94w3nGzjLiSR5chC--Ch0w"},"key":"b580fcfb2c9d72b66251b45c7867f066"}', '2027-01-01 05:44:40.171103+00'),
	(4, 20, 'StateEntered', 'Ask', NULL, '2027-01-01 05:44:40.171103+00'),
	(4, 21, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":6,"token":"ZWFjaA.b25l.rOehvq7TTzsBEJIODxSDAW6DfeskZ1dkTWd9wftwDVQ"},"key":"f90de221320f1e57aac5e2eee79482b7"}', '2027-01-01 05:44:40.171103+00'),
	(4, 22, 'StateEntered', 'Ask', NULL, '2027-01-01 05:44:40.171103+00'),
	(4, 23, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":7,"token":"ZWFjaA.b25l.bclD_0S_Xlf0JzNZxyn-eFGMCJderu1F3-SW6JNRPns"},"key":"067b8ad052a628ce810c70d466ed89fa"}', '2027-01-01 05:44:40.171103+00'),
	(4, 24, 'StateEntered', 'Ask', NULL, '2027-01-01 05:44:40.171103+00'),
	(4, 25, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":8,"token":"ZWFjaA.b25l.rZqbutE4byVpNPq0D7kVQ5eaI95TpKMly247G-YOFk0"},"key":"ae3ab006d0ddd61503b678cd84650e77"}', '2027-01-01 05:44:40.171103+00'),
	(4, 26, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 05:44:40.205964+00'),
	(4, 27, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 05:44:40.306585+00'),
	(4, 28, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 05:44:40.357057+00'),
	(4, 29, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 05:44:40.435335+00'),
	(4, 30, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 05:44:40.488929+00'),
	(4, 31, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 05:44:40.555069+00'),
	(4, 32, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 05:44:40.602547+00'),
	(4, 33, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 05:44:40.61031+00'),
	(4, 34, 'TokenAnswered', 'Ask', NULL, '2027-01-01 05:44:40.740242+00'),
	(4, 35, 'TaskSucceeded', 'Ask', '{"output":0}', '2027-01-01 05:44:40.740242+00'),
	(4, 36, 'StateExited', 'Ask', '{"output":0}', '2027-01-01 05:44:40.740242+00'),
	(4, 37, 'StateEntered', 'Pause', NULL, '2027-01-01 05:44:40.740242+00'),
	(4, 38, 'WaitStarted', 'Pause', '{"until":"2027-01-01T05:44:40.714Z"}', '2027-01-01 05:44:40.740242+00'),
	(4, 39, 'TokenAnswered', 'Ask', NULL, '2027-01-01 05:44:40.824718+00'),
	(4, 40, 'TaskSucceeded', 'Ask', '{"output":10}', '2027-01-01 05:44:40.824718+00'),
	(4, 41, 'StateExited', 'Ask', '{"output":10}', '2027-01-01 05:44:40.824718+00'),
	(4, 42, 'StateEntered', 'Pause', NULL, '2027-01-01 05:44:40.824718+00'),
	(4, 43, 'WaitStarted', 'Pause', '{"until":"2027-01-02T05:44:40.770Z"}', '2027-01-01 05:44:40.824718+00'),
	(4, 44, 'StateExited', 'Pause', '{"output":0}', '2027-01-01 05:44:40.907133+00'),
	(4, 45, 'StateEntered', 'Ask', NULL, '2027-01-01 05:44:40.907133+00'),
	(4, 46, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":9,"token":"ZWFjaA.b25l.zwtwOFifU99g_HZ7VvF7m1onlneSIqRzKq6MRoXSPO0"},"key":"6869d940aecfab356d874e213e9bfbeb"}', '2027-01-01 05:44:40.907133+00'),
	(4, 47, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 05:44:41.214378+00'),
	(5, 1, 'ExecutionStarted', NULL, '{"input":{"total":7},"time":"2027-01-01T05:44:45.618Z"}', '2027-01-01 05:44:45.624646+00'),
	(5, 2, 'TaskScheduled', 'Call', '{"step":1,"kind":"send","resource":"direct:caller","input":{"total":7},"key":"842a68ff6fb5347ad9c0788358e25be2"}', '2027-01-01 05:44:45.624646+00');

INSERT INTO public.traza OVERRIDING SYSTEM VALUE VALUES
	(1, 'traced', '4f8f673d-0a8a-42ee-a495-d3565d0980a9', '2027-01-01 05:44:37.620377+00', '{"route":"traced","replica":"host:23756","began":"2027-01-01T05:44:37.584Z","ms":20.14,"outcome":"completed","input":{"body":{"type":"json","value":{"wanted":1},"size":12},"variables":{"correlacion":"a703cead-e756-45a3-8985-66da95e0632c","request":{"method":"POST","path":"/traced","params":{},"query":{},"headers":{"host":"127.0.0.1:33529","connection":"keep-alive","content-type":"text/plain;charset=UTF-8","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"12"},"address":"•••","form":{},"files":{}}}},"output":{"body":{"type":"text","value":"thanks","size":6},"variables":{"correlacion":"a703cead-e756-45a3-8985-66da95e0632c","request":{"method":"POST","path":"/traced","params":{},"query":{},"headers":{"host":"127.0.0.1:33529","connection":"keep-alive","content-type":"text/plain;charset=UTF-8","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"12"},"address":"•••","form":{},"files":{}}}},"steps":[{"id":"setBody[1]","node":"n1","kind":"setBody","label":"setBody","place":"kinds.camel.yaml:356:11","route":"traced","parent":null,"copy":0,"startMs":19.753,"ms":0.136,"changes":{"body":{"type":"text","value":"thanks","size":6}}}],"omittedSteps":0,"isWithheld":false,"versions":[["traced","3a7ad32762bd"]]}');

SELECT pg_catalog.setval('ledger_invoice.intento_id_seq', 3, true);

SELECT pg_catalog.setval('ledger_invoice.reenvio_id_seq', 1, false);

SELECT pg_catalog.setval('ledger_invoice.reglas_id_seq', 2, true);

SELECT pg_catalog.setval('ledger_invoice.replica_id_seq', 2, true);

SELECT pg_catalog.setval('ledger_ticket.intento_id_seq', 1, true);

SELECT pg_catalog.setval('ledger_ticket.reenvio_id_seq', 1, false);

SELECT pg_catalog.setval('ledger_ticket.reglas_id_seq', 2, true);

SELECT pg_catalog.setval('ledger_ticket.replica_id_seq', 2, true);

SELECT pg_catalog.setval('public.conflicto_id_seq', 1, true);

SELECT pg_catalog.setval('public.decision_id_seq', 52, true);

SELECT pg_catalog.setval('public.edi_acuse_id_seq', 1, false);

SELECT pg_catalog.setval('public.edi_documento_id_seq', 4, true);

SELECT pg_catalog.setval('public.edi_envio_id_seq', 4, true);

SELECT pg_catalog.setval('public.edi_intercambio_id_seq', 3, true);

SELECT pg_catalog.setval('public.edi_recibo_id_seq', 4, true);

SELECT pg_catalog.setval('public.edi_respuesta_id_seq', 2, true);

SELECT pg_catalog.setval('public.ejecucion_id_seq', 5, true);

SELECT pg_catalog.setval('public.intento_id_seq', 54, true);

SELECT pg_catalog.setval('public.migracion_id_seq', 28, true);

SELECT pg_catalog.setval('public.operacion_id_seq', 67, true);

SELECT pg_catalog.setval('public.paso_id_seq', 18, true);

SELECT pg_catalog.setval('public.recepcion_id_seq', 57, true);

SELECT pg_catalog.setval('public.reenvio_id_seq', 1, true);

SELECT pg_catalog.setval('public.reglas_id_seq', 2, true);

SELECT pg_catalog.setval('public.replica_id_seq', 2, true);

SELECT pg_catalog.setval('public.senal_id_seq', 1, true);

SELECT pg_catalog.setval('public.traza_id_seq', 1, true);

ALTER TABLE ONLY ledger_invoice.busqueda
    ADD CONSTRAINT busqueda_pkey PRIMARY KEY (termino, orden, campo);

ALTER TABLE ONLY ledger_invoice.campo_buscado
    ADD CONSTRAINT campo_buscado_pkey PRIMARY KEY (campo);

ALTER TABLE ONLY ledger_invoice.canal
    ADD CONSTRAINT canal_pkey PRIMARY KEY (canal);

ALTER TABLE ONLY ledger_invoice.conflicto
    ADD CONSTRAINT conflicto_pkey PRIMARY KEY (id);

ALTER TABLE ONLY ledger_invoice.conteo
    ADD CONSTRAINT conteo_pkey PRIMARY KEY (minuto);

ALTER TABLE ONLY ledger_invoice.intento
    ADD CONSTRAINT intento_pkey PRIMARY KEY (operacion, n);

ALTER TABLE ONLY ledger_invoice.llave
    ADD CONSTRAINT llave_pkey PRIMARY KEY (llave);

ALTER TABLE ONLY ledger_invoice.lote
    ADD CONSTRAINT lote_pkey PRIMARY KEY (id);

ALTER TABLE ONLY ledger_invoice.momento_anterior
    ADD CONSTRAINT momento_anterior_pkey PRIMARY KEY (orden, momento, revision);

ALTER TABLE ONLY ledger_invoice.momento
    ADD CONSTRAINT momento_pkey PRIMARY KEY (orden, momento);

ALTER TABLE ONLY ledger_invoice.operacion
    ADD CONSTRAINT operacion_orden_momento_canal_key UNIQUE (orden, momento, canal);

ALTER TABLE ONLY ledger_invoice.operacion
    ADD CONSTRAINT operacion_pkey PRIMARY KEY (id);

ALTER TABLE ONLY ledger_invoice.orden
    ADD CONSTRAINT orden_pkey PRIMARY KEY (orden);

ALTER TABLE ONLY ledger_invoice.reenvio
    ADD CONSTRAINT reenvio_pkey PRIMARY KEY (id);

ALTER TABLE ONLY ledger_invoice.reglas
    ADD CONSTRAINT reglas_huella_key UNIQUE (huella);

ALTER TABLE ONLY ledger_invoice.reglas
    ADD CONSTRAINT reglas_pkey PRIMARY KEY (id);

ALTER TABLE ONLY ledger_invoice.replica
    ADD CONSTRAINT replica_pkey PRIMARY KEY (id);

ALTER TABLE ONLY ledger_ticket.busqueda
    ADD CONSTRAINT busqueda_pkey PRIMARY KEY (termino, orden, campo);

ALTER TABLE ONLY ledger_ticket.campo_buscado
    ADD CONSTRAINT campo_buscado_pkey PRIMARY KEY (campo);

ALTER TABLE ONLY ledger_ticket.canal
    ADD CONSTRAINT canal_pkey PRIMARY KEY (canal);

ALTER TABLE ONLY ledger_ticket.conflicto
    ADD CONSTRAINT conflicto_pkey PRIMARY KEY (id);

ALTER TABLE ONLY ledger_ticket.conteo
    ADD CONSTRAINT conteo_pkey PRIMARY KEY (minuto);

ALTER TABLE ONLY ledger_ticket.intento
    ADD CONSTRAINT intento_pkey PRIMARY KEY (operacion, n);

ALTER TABLE ONLY ledger_ticket.llave
    ADD CONSTRAINT llave_pkey PRIMARY KEY (llave);

ALTER TABLE ONLY ledger_ticket.lote
    ADD CONSTRAINT lote_pkey PRIMARY KEY (id);

ALTER TABLE ONLY ledger_ticket.momento_anterior
    ADD CONSTRAINT momento_anterior_pkey PRIMARY KEY (orden, momento, revision);

ALTER TABLE ONLY ledger_ticket.momento
    ADD CONSTRAINT momento_pkey PRIMARY KEY (orden, momento);

ALTER TABLE ONLY ledger_ticket.operacion
    ADD CONSTRAINT operacion_orden_momento_canal_key UNIQUE (orden, momento, canal);

ALTER TABLE ONLY ledger_ticket.operacion
    ADD CONSTRAINT operacion_pkey PRIMARY KEY (id);

ALTER TABLE ONLY ledger_ticket.orden
    ADD CONSTRAINT orden_pkey PRIMARY KEY (orden);

ALTER TABLE ONLY ledger_ticket.reenvio
    ADD CONSTRAINT reenvio_pkey PRIMARY KEY (id);

ALTER TABLE ONLY ledger_ticket.reglas
    ADD CONSTRAINT reglas_huella_key UNIQUE (huella);

ALTER TABLE ONLY ledger_ticket.reglas
    ADD CONSTRAINT reglas_pkey PRIMARY KEY (id);

ALTER TABLE ONLY ledger_ticket.replica
    ADD CONSTRAINT replica_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.migracion
    ADD CONSTRAINT "PK_35ff3524ab7db6ec5541f280eef" PRIMARY KEY (id);

ALTER TABLE ONLY public.archivo_tomado
    ADD CONSTRAINT archivo_tomado_pkey PRIMARY KEY (sondeo, clave);

ALTER TABLE ONLY public.arrendamiento
    ADD CONSTRAINT arrendamiento_pkey PRIMARY KEY (nombre);

ALTER TABLE ONLY public.busqueda
    ADD CONSTRAINT busqueda_pkey PRIMARY KEY (termino, orden, campo);

ALTER TABLE ONLY public.campo_buscado
    ADD CONSTRAINT campo_buscado_pkey PRIMARY KEY (campo);

ALTER TABLE ONLY public.canal
    ADD CONSTRAINT canal_pkey PRIMARY KEY (canal);

ALTER TABLE ONLY public.clave_vista
    ADD CONSTRAINT clave_vista_pkey PRIMARY KEY (ambito, clave);

ALTER TABLE ONLY public.conflicto
    ADD CONSTRAINT conflicto_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.conteo
    ADD CONSTRAINT conteo_pkey PRIMARY KEY (minuto);

ALTER TABLE ONLY public.decision
    ADD CONSTRAINT decision_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.definicion
    ADD CONSTRAINT definicion_pkey PRIMARY KEY (version);

ALTER TABLE ONLY public.edi_acuse
    ADD CONSTRAINT edi_acuse_envio_huella_key UNIQUE (envio, huella);

ALTER TABLE ONLY public.edi_acuse
    ADD CONSTRAINT edi_acuse_pkey PRIMARY KEY (id);

ALTER TABLE public.edi_acuse
    ADD CONSTRAINT edi_acuse_tipo_check CHECK ((tipo = ANY (ARRAY['997'::text, '999'::text, 'TA1'::text]))) NOT VALID;

ALTER TABLE ONLY public.edi_conjunto
    ADD CONSTRAINT edi_conjunto_pkey PRIMARY KEY (envio, posicion);

ALTER TABLE ONLY public.edi_contador
    ADD CONSTRAINT edi_contador_pkey PRIMARY KEY (emisor, receptor);

ALTER TABLE ONLY public.edi_documento
    ADD CONSTRAINT edi_documento_intercambio_posicion_key UNIQUE (intercambio, posicion);

ALTER TABLE ONLY public.edi_documento
    ADD CONSTRAINT edi_documento_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.edi_envio
    ADD CONSTRAINT edi_envio_emisor_receptor_control_key UNIQUE (emisor, receptor, control);

ALTER TABLE ONLY public.edi_envio
    ADD CONSTRAINT edi_envio_operacion_ronda_socio_plaza_key UNIQUE (operacion, ronda, socio, plaza);

ALTER TABLE ONLY public.edi_envio
    ADD CONSTRAINT edi_envio_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.edi_intercambio
    ADD CONSTRAINT edi_intercambio_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.edi_intercambio
    ADD CONSTRAINT edi_intercambio_recibo_posicion_key UNIQUE (recibo, posicion);

ALTER TABLE ONLY public.edi_recibo
    ADD CONSTRAINT edi_recibo_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.edi_recibo
    ADD CONSTRAINT edi_recibo_socio_archivo_huella_key UNIQUE (socio, archivo, huella);

ALTER TABLE ONLY public.edi_respuesta
    ADD CONSTRAINT edi_respuesta_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.edi_socio
    ADD CONSTRAINT edi_socio_pkey PRIMARY KEY (socio, emisor, receptor, buzon);

ALTER TABLE ONLY public.edi_trozo
    ADD CONSTRAINT edi_trozo_pkey PRIMARY KEY (recibo, n);

ALTER TABLE ONLY public.ejecucion
    ADD CONSTRAINT ejecucion_flujo_nombre_key UNIQUE (flujo, nombre);

ALTER TABLE ONLY public.ejecucion
    ADD CONSTRAINT ejecucion_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.instalacion
    ADD CONSTRAINT instalacion_pkey PRIMARY KEY (unica);

ALTER TABLE ONLY public.intento
    ADD CONSTRAINT intento_pkey PRIMARY KEY (operacion, n);

ALTER TABLE ONLY public.libro
    ADD CONSTRAINT libro_esquema_key UNIQUE (esquema);

ALTER TABLE ONLY public.libro
    ADD CONSTRAINT libro_pkey PRIMARY KEY (entidad);

ALTER TABLE ONLY public.llave
    ADD CONSTRAINT llave_pkey PRIMARY KEY (llave);

ALTER TABLE ONLY public.lote
    ADD CONSTRAINT lote_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.momento_anterior
    ADD CONSTRAINT momento_anterior_pkey PRIMARY KEY (orden, momento, revision);

ALTER TABLE ONLY public.momento
    ADD CONSTRAINT momento_pkey PRIMARY KEY (orden, momento);

ALTER TABLE ONLY public.operacion
    ADD CONSTRAINT operacion_orden_momento_canal_key UNIQUE (orden, momento, canal);

ALTER TABLE ONLY public.operacion
    ADD CONSTRAINT operacion_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.operador
    ADD CONSTRAINT operador_pkey PRIMARY KEY (nombre);

ALTER TABLE ONLY public.operador
    ADD CONSTRAINT operador_resumen_key UNIQUE (resumen);

ALTER TABLE ONLY public.orden
    ADD CONSTRAINT orden_pkey PRIMARY KEY (orden);

ALTER TABLE ONLY public.paso
    ADD CONSTRAINT paso_ejecucion_clave_key UNIQUE (ejecucion, clave);

ALTER TABLE ONLY public.paso
    ADD CONSTRAINT paso_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.pieza
    ADD CONSTRAINT pieza_pkey PRIMARY KEY (ejecucion, clave);

ALTER TABLE ONLY public.rastreo
    ADD CONSTRAINT rastreo_pkey PRIMARY KEY (ruta);

ALTER TABLE ONLY public.recepcion_clave
    ADD CONSTRAINT recepcion_clave_pkey PRIMARY KEY (unica);

ALTER TABLE ONLY public.recepcion
    ADD CONSTRAINT recepcion_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reenvio
    ADD CONSTRAINT reenvio_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reglas
    ADD CONSTRAINT reglas_huella_key UNIQUE (huella);

ALTER TABLE ONLY public.reglas
    ADD CONSTRAINT reglas_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.replica
    ADD CONSTRAINT replica_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.secreto_flujo
    ADD CONSTRAINT secreto_flujo_pkey PRIMARY KEY (unico);

ALTER TABLE ONLY public.senal
    ADD CONSTRAINT senal_pkey PRIMARY KEY (flujo, nombre, id);

ALTER TABLE ONLY public.sesion
    ADD CONSTRAINT sesion_pkey PRIMARY KEY (resumen);

ALTER TABLE ONLY public.suceso
    ADD CONSTRAINT suceso_pkey PRIMARY KEY (ejecucion, n);

ALTER TABLE ONLY public.traza
    ADD CONSTRAINT traza_pkey PRIMARY KEY (id);

CREATE INDEX busqueda_orden_idx ON ledger_invoice.busqueda USING btree (orden);

CREATE INDEX conflicto_hashtextextended_idx ON ledger_invoice.conflicto USING btree (hashtextextended(public.minusculas(correlacion), (0)::bigint)) WHERE (correlacion IS NOT NULL);

CREATE INDEX conflicto_id_idx ON ledger_invoice.conflicto USING btree (id) WHERE (decision IS NULL);

CREATE INDEX conflicto_orden_momento_idx ON ledger_invoice.conflicto USING btree (orden, momento);

CREATE INDEX lote_canal_vence_idx ON ledger_invoice.lote USING btree (canal, vence) WHERE (estado = ANY (ARRAY['pendiente'::text, 'enviando'::text]));

CREATE INDEX lote_id_idx ON ledger_invoice.lote USING btree (id) WHERE (estado = 'reabierto'::text);

CREATE INDEX momento_anterior_hashtextextended_idx ON ledger_invoice.momento_anterior USING btree (hashtextextended(public.minusculas(correlacion), (0)::bigint)) WHERE (correlacion IS NOT NULL);

CREATE INDEX momento_hashtextextended_idx ON ledger_invoice.momento USING btree (hashtextextended(public.minusculas(correlacion), (0)::bigint)) WHERE (correlacion IS NOT NULL);

CREATE INDEX momento_orden_recibido_idx ON ledger_invoice.momento USING btree (orden COLLATE "C", recibido);

CREATE INDEX momento_orden_split_part_idx ON ledger_invoice.momento USING btree (orden COLLATE "C", split_part(momento, '/'::text, 1) COLLATE "C") WHERE (momento ~~ '%/%'::text);

CREATE INDEX momento_recibido_idx ON ledger_invoice.momento USING btree (recibido) WHERE (cuerpo IS NOT NULL);

CREATE INDEX operacion_canal_idx ON ledger_invoice.operacion USING btree (canal) WHERE ((estado = ANY (ARRAY['estacionada'::text, 'pendiente'::text, 'enviando'::text])) AND avisada);

CREATE INDEX operacion_canal_vence_idx ON ledger_invoice.operacion USING btree (canal, vence) WHERE (estado = ANY (ARRAY['pendiente'::text, 'enviando'::text]));

CREATE INDEX operacion_desde_idx ON ledger_invoice.operacion USING btree (desde) WHERE ((estado = ANY (ARRAY['estacionada'::text, 'pendiente'::text, 'enviando'::text])) AND (NOT avisada));

CREATE INDEX operacion_estado_id_idx ON ledger_invoice.operacion USING btree (estado, id) WHERE (estado = ANY (ARRAY['rechazada'::text, 'conciliacion_pendiente'::text]));

CREATE INDEX operacion_id_idx ON ledger_invoice.operacion USING btree (id) WHERE (estado = 'omitida'::text);

CREATE UNIQUE INDEX operacion_orden_canal_idx ON ledger_invoice.operacion USING btree (orden, canal) WHERE (estado = 'enviando'::text);

CREATE INDEX operacion_orden_canal_idx1 ON ledger_invoice.operacion USING btree (orden COLLATE "C", canal COLLATE "C") WHERE (estado <> ALL (ARRAY['estacionada'::text, 'aceptada'::text, 'confirmada'::text, 'rechazada'::text, 'conciliacion_pendiente'::text, 'omitida'::text]));

CREATE INDEX operacion_orden_canal_idx2 ON ledger_invoice.operacion USING btree (orden COLLATE "C", canal COLLATE "C") WHERE (reglas IS NULL);

CREATE INDEX operacion_orden_canal_ocurrido_id_idx ON ledger_invoice.operacion USING btree (orden COLLATE "C", canal COLLATE "C", ocurrido, id) WHERE ((estado = ANY (ARRAY['rechazada'::text, 'conciliacion_pendiente'::text])) OR ((estado = 'aceptada'::text) AND espera_acuse));

CREATE INDEX operacion_orden_canal_requisitos_ocurrido_id_idx ON ledger_invoice.operacion USING btree (orden COLLATE "C", canal COLLATE "C", requisitos, ocurrido, id) WHERE (estado = 'estacionada'::text);

CREATE INDEX operacion_orden_canal_split_part_avance_de_ocurrido_idx ON ledger_invoice.operacion USING btree (orden COLLATE "C", canal COLLATE "C", split_part(momento, '/'::text, 1), public.avance_de(estado, espera_acuse, intentos), ocurrido) WHERE (momento ~~ '%/%'::text);

CREATE INDEX operacion_reenvio_estado_idx ON ledger_invoice.operacion USING btree (reenvio, estado) WHERE (reenvio IS NOT NULL);

CREATE INDEX orden_creada_idx ON ledger_invoice.orden USING btree (creada) WHERE ((canales IS NULL) AND (NOT avisada));

CREATE INDEX orden_creada_idx1 ON ledger_invoice.orden USING btree (creada) WHERE ((canales IS NULL) AND avisada);

CREATE INDEX orden_minusculas_idx ON ledger_invoice.orden USING btree (public.minusculas(orden) COLLATE "C");

CREATE INDEX reenvio_id_idx ON ledger_invoice.reenvio USING btree (id) WHERE (estado = 'running'::text);

CREATE INDEX busqueda_orden_idx ON ledger_ticket.busqueda USING btree (orden);

CREATE INDEX conflicto_hashtextextended_idx ON ledger_ticket.conflicto USING btree (hashtextextended(public.minusculas(correlacion), (0)::bigint)) WHERE (correlacion IS NOT NULL);

CREATE INDEX conflicto_id_idx ON ledger_ticket.conflicto USING btree (id) WHERE (decision IS NULL);

CREATE INDEX conflicto_orden_momento_idx ON ledger_ticket.conflicto USING btree (orden, momento);

CREATE INDEX lote_canal_vence_idx ON ledger_ticket.lote USING btree (canal, vence) WHERE (estado = ANY (ARRAY['pendiente'::text, 'enviando'::text]));

CREATE INDEX lote_id_idx ON ledger_ticket.lote USING btree (id) WHERE (estado = 'reabierto'::text);

CREATE INDEX momento_anterior_hashtextextended_idx ON ledger_ticket.momento_anterior USING btree (hashtextextended(public.minusculas(correlacion), (0)::bigint)) WHERE (correlacion IS NOT NULL);

CREATE INDEX momento_hashtextextended_idx ON ledger_ticket.momento USING btree (hashtextextended(public.minusculas(correlacion), (0)::bigint)) WHERE (correlacion IS NOT NULL);

CREATE INDEX momento_orden_recibido_idx ON ledger_ticket.momento USING btree (orden COLLATE "C", recibido);

CREATE INDEX momento_orden_split_part_idx ON ledger_ticket.momento USING btree (orden COLLATE "C", split_part(momento, '/'::text, 1) COLLATE "C") WHERE (momento ~~ '%/%'::text);

CREATE INDEX momento_recibido_idx ON ledger_ticket.momento USING btree (recibido) WHERE (cuerpo IS NOT NULL);

CREATE INDEX operacion_canal_idx ON ledger_ticket.operacion USING btree (canal) WHERE ((estado = ANY (ARRAY['estacionada'::text, 'pendiente'::text, 'enviando'::text])) AND avisada);

CREATE INDEX operacion_canal_vence_idx ON ledger_ticket.operacion USING btree (canal, vence) WHERE (estado = ANY (ARRAY['pendiente'::text, 'enviando'::text]));

CREATE INDEX operacion_desde_idx ON ledger_ticket.operacion USING btree (desde) WHERE ((estado = ANY (ARRAY['estacionada'::text, 'pendiente'::text, 'enviando'::text])) AND (NOT avisada));

CREATE INDEX operacion_estado_id_idx ON ledger_ticket.operacion USING btree (estado, id) WHERE (estado = ANY (ARRAY['rechazada'::text, 'conciliacion_pendiente'::text]));

CREATE INDEX operacion_id_idx ON ledger_ticket.operacion USING btree (id) WHERE (estado = 'omitida'::text);

CREATE UNIQUE INDEX operacion_orden_canal_idx ON ledger_ticket.operacion USING btree (orden, canal) WHERE (estado = 'enviando'::text);

CREATE INDEX operacion_orden_canal_idx1 ON ledger_ticket.operacion USING btree (orden COLLATE "C", canal COLLATE "C") WHERE (estado <> ALL (ARRAY['estacionada'::text, 'aceptada'::text, 'confirmada'::text, 'rechazada'::text, 'conciliacion_pendiente'::text, 'omitida'::text]));

CREATE INDEX operacion_orden_canal_idx2 ON ledger_ticket.operacion USING btree (orden COLLATE "C", canal COLLATE "C") WHERE (reglas IS NULL);

CREATE INDEX operacion_orden_canal_ocurrido_id_idx ON ledger_ticket.operacion USING btree (orden COLLATE "C", canal COLLATE "C", ocurrido, id) WHERE ((estado = ANY (ARRAY['rechazada'::text, 'conciliacion_pendiente'::text])) OR ((estado = 'aceptada'::text) AND espera_acuse));

CREATE INDEX operacion_orden_canal_requisitos_ocurrido_id_idx ON ledger_ticket.operacion USING btree (orden COLLATE "C", canal COLLATE "C", requisitos, ocurrido, id) WHERE (estado = 'estacionada'::text);

CREATE INDEX operacion_orden_canal_split_part_avance_de_ocurrido_idx ON ledger_ticket.operacion USING btree (orden COLLATE "C", canal COLLATE "C", split_part(momento, '/'::text, 1), public.avance_de(estado, espera_acuse, intentos), ocurrido) WHERE (momento ~~ '%/%'::text);

CREATE INDEX operacion_reenvio_estado_idx ON ledger_ticket.operacion USING btree (reenvio, estado) WHERE (reenvio IS NOT NULL);

CREATE INDEX orden_creada_idx ON ledger_ticket.orden USING btree (creada) WHERE ((canales IS NULL) AND (NOT avisada));

CREATE INDEX orden_creada_idx1 ON ledger_ticket.orden USING btree (creada) WHERE ((canales IS NULL) AND avisada);

CREATE INDEX orden_minusculas_idx ON ledger_ticket.orden USING btree (public.minusculas(orden) COLLATE "C");

CREATE INDEX reenvio_id_idx ON ledger_ticket.reenvio USING btree (id) WHERE (estado = 'running'::text);

CREATE INDEX busqueda_orden_idx ON public.busqueda USING btree (orden);

CREATE INDEX clave_vista_vence ON public.clave_vista USING btree (vence);

CREATE INDEX conflicto_abierto ON public.conflicto USING btree (id) WHERE (decision IS NULL);

CREATE INDEX conflicto_hashtextextended_idx ON public.conflicto USING btree (hashtextextended(public.minusculas(correlacion), (0)::bigint)) WHERE (correlacion IS NOT NULL);

CREATE INDEX conflicto_llave ON public.conflicto USING btree (orden, momento);

CREATE INDEX decision_canal ON public.decision USING btree (canal, id) WHERE (canal IS NOT NULL);

CREATE INDEX decision_cuando ON public.decision USING btree (cuando);

CREATE INDEX decision_grupo ON public.decision USING btree (grupo, id) INCLUDE (canal, momento) WHERE (grupo IS NOT NULL);

CREATE INDEX decision_orden ON public.decision USING btree (orden);

CREATE INDEX decision_primera ON public.decision USING btree (id) WHERE ((grupo IS NULL) OR (grupo = id));

CREATE INDEX decision_reenvio ON public.decision USING btree (objeto) WHERE ((accion = 'replay'::text) AND (orden IS NULL));

CREATE INDEX edi_acuse_conjunto ON public.edi_acuse USING btree (envio, posicion) WHERE (posicion IS NOT NULL);

CREATE INDEX edi_acuse_rechazo ON public.edi_acuse USING btree (envio) WHERE (veredicto = 'rechazada'::text);

CREATE INDEX edi_acuse_recibo ON public.edi_acuse USING btree (recibo);

CREATE INDEX edi_acuse_sin_anunciar ON public.edi_acuse USING btree (socio, id) WHERE (NOT anunciado);

CREATE UNIQUE INDEX edi_acuse_suelto ON public.edi_acuse USING btree (socio, huella) WHERE (envio IS NULL);

CREATE INDEX edi_conjunto_operacion ON public.edi_conjunto USING btree (envio, operacion);

CREATE INDEX edi_documento_conjunto ON public.edi_documento USING btree (socio, conjunto, id);

CREATE INDEX edi_documento_detenido ON public.edi_documento USING btree (socio, id) WHERE (estado = ANY (ARRAY['detenido'::text, 'sin_ruta'::text]));

CREATE INDEX edi_documento_en_cola ON public.edi_documento USING btree (socio, conjunto, id) WHERE (estado = ANY (ARRAY['pendiente'::text, 'sin_ruta'::text]));

CREATE INDEX edi_documento_estado ON public.edi_documento USING btree (socio, estado, id);

CREATE INDEX edi_documento_resumen ON public.edi_documento USING btree (intercambio, estado, conjunto);

CREATE INDEX edi_documento_terminado ON public.edi_documento USING btree (cambiado) WHERE ((segmentos IS NOT NULL) AND (estado = ANY (ARRAY['entregado'::text, 'rechazado'::text, 'omitido'::text])));

CREATE INDEX edi_envio_atrasado ON public.edi_envio USING btree (operacion) WHERE ((acuse IS NULL) AND avisado);

CREATE INDEX edi_envio_conjunto ON public.edi_envio USING btree (socio, conjunto, id);

CREATE INDEX edi_envio_control ON public.edi_envio USING btree (socio, control);

CREATE INDEX edi_envio_nombre ON public.edi_envio USING btree (socio, lower(archivo) text_pattern_ops);

CREATE INDEX edi_envio_sin_acuse ON public.edi_envio USING btree (socio, entregado) WHERE ((acuse IS NULL) AND (NOT avisado));

CREATE INDEX edi_envio_sin_asentar ON public.edi_envio USING btree (id) WHERE ((acuse IS DISTINCT FROM asentado) AND (operacion IS NOT NULL));

CREATE INDEX edi_envio_sin_entregar ON public.edi_envio USING btree (socio, id) WHERE (entregado IS NULL);

CREATE INDEX edi_envio_socio ON public.edi_envio USING btree (socio, id);

CREATE INDEX edi_envio_suelto ON public.edi_envio USING btree (entregado) WHERE ((operacion IS NULL) AND (length(contenido) > 0));

CREATE UNIQUE INDEX edi_intercambio_aceptado ON public.edi_intercambio USING btree (emisor, receptor, uso, control, revision) WHERE (estado = 'aceptado'::text);

CREATE INDEX edi_intercambio_control ON public.edi_intercambio USING btree (socio, control);

CREATE INDEX edi_intercambio_estado ON public.edi_intercambio USING btree (estado, socio, recibo);

CREATE INDEX edi_intercambio_numero ON public.edi_intercambio USING btree (emisor, receptor, control, huella);

CREATE INDEX edi_intercambio_sin_atender ON public.edi_intercambio USING btree (socio, id) WHERE (NOT atendido);

CREATE INDEX edi_recibo_con_contenido ON public.edi_recibo USING btree (id) WHERE (length(contenido) > 0);

CREATE INDEX edi_recibo_con_falla ON public.edi_recibo USING btree (socio, id) WHERE (falla IS NOT NULL);

CREATE INDEX edi_recibo_nombre ON public.edi_recibo USING btree (socio, lower(archivo) text_pattern_ops);

CREATE INDEX edi_recibo_por_leer ON public.edi_recibo USING btree (socio, id) WHERE por_leer;

CREATE INDEX edi_recibo_sin_atender ON public.edi_recibo USING btree (socio, id) WHERE (NOT atendido);

CREATE INDEX edi_recibo_socio ON public.edi_recibo USING btree (socio, id);

CREATE INDEX edi_respuesta_envio ON public.edi_respuesta USING btree (envio) WHERE (envio IS NOT NULL);

CREATE INDEX edi_respuesta_intercambio ON public.edi_respuesta USING btree (intercambio);

CREATE INDEX edi_respuesta_sin_enviar ON public.edi_respuesta USING btree (socio, id) WHERE (estado = ANY (ARRAY['pendiente'::text, 'detenida'::text]));

CREATE INDEX ejecucion_estado ON public.ejecucion USING btree (flujo, estado, id);

CREATE INDEX ejecucion_flujo ON public.ejecucion USING btree (flujo, id);

CREATE INDEX ejecucion_nombre ON public.ejecucion USING btree (public.minusculas(nombre) COLLATE "C", id);

CREATE INDEX ejecucion_terminada ON public.ejecucion USING btree (fin) WHERE ((resumen IS NULL) AND (estado = ANY (ARRAY['SUCCEEDED'::text, 'ABORTED'::text])));

CREATE INDEX lote_abierto ON public.lote USING btree (canal, vence) WHERE (estado = ANY (ARRAY['pendiente'::text, 'enviando'::text]));

CREATE INDEX lote_reabierto ON public.lote USING btree (id) WHERE (estado = 'reabierto'::text);

CREATE INDEX momento_anterior_hashtextextended_idx ON public.momento_anterior USING btree (hashtextextended(public.minusculas(correlacion), (0)::bigint)) WHERE (correlacion IS NOT NULL);

CREATE INDEX momento_con_cuerpo ON public.momento USING btree (recibido) WHERE (cuerpo IS NOT NULL);

CREATE INDEX momento_hashtextextended_idx ON public.momento USING btree (hashtextextended(public.minusculas(correlacion), (0)::bigint)) WHERE (correlacion IS NOT NULL);

CREATE INDEX momento_llegada ON public.momento USING btree (orden COLLATE "C", recibido);

CREATE INDEX momento_recurrente ON public.momento USING btree (orden COLLATE "C", split_part(momento, '/'::text, 1) COLLATE "C") WHERE (momento ~~ '%/%'::text);

CREATE INDEX operacion_atrasada ON public.operacion USING btree (canal) WHERE ((estado = ANY (ARRAY['estacionada'::text, 'pendiente'::text, 'enviando'::text])) AND avisada);

CREATE INDEX operacion_debida ON public.operacion USING btree (canal, vence) WHERE (estado = ANY (ARRAY['pendiente'::text, 'enviando'::text]));

CREATE INDEX operacion_detenida ON public.operacion USING btree (estado, id) WHERE (estado = ANY (ARRAY['rechazada'::text, 'conciliacion_pendiente'::text]));

CREATE INDEX operacion_en_turno ON public.operacion USING btree (orden COLLATE "C", canal COLLATE "C") WHERE (estado <> ALL (ARRAY['estacionada'::text, 'aceptada'::text, 'confirmada'::text, 'rechazada'::text, 'conciliacion_pendiente'::text, 'omitida'::text]));

CREATE UNIQUE INDEX operacion_en_vuelo ON public.operacion USING btree (orden, canal) WHERE (estado = 'enviando'::text);

CREATE INDEX operacion_estacionada ON public.operacion USING btree (orden COLLATE "C", canal COLLATE "C", requisitos, ocurrido, id) WHERE (estado = 'estacionada'::text);

CREATE INDEX operacion_omitida ON public.operacion USING btree (id) WHERE (estado = 'omitida'::text);

CREATE INDEX operacion_parada ON public.operacion USING btree (orden COLLATE "C", canal COLLATE "C", ocurrido, id) WHERE ((estado = ANY (ARRAY['rechazada'::text, 'conciliacion_pendiente'::text])) OR ((estado = 'aceptada'::text) AND espera_acuse));

CREATE INDEX operacion_recurrente ON public.operacion USING btree (orden COLLATE "C", canal COLLATE "C", split_part(momento, '/'::text, 1), public.avance_de(estado, espera_acuse, intentos), ocurrido) WHERE (momento ~~ '%/%'::text);

CREATE INDEX operacion_reenviada ON public.operacion USING btree (reenvio, estado) WHERE (reenvio IS NOT NULL);

CREATE INDEX operacion_sin_aviso ON public.operacion USING btree (desde) WHERE ((estado = ANY (ARRAY['estacionada'::text, 'pendiente'::text, 'enviando'::text])) AND (NOT avisada));

CREATE INDEX operacion_sin_reglas ON public.operacion USING btree (orden COLLATE "C", canal COLLATE "C") WHERE (reglas IS NULL);

CREATE UNIQUE INDEX operador_nombre ON public.operador USING btree (public.minusculas(nombre));

CREATE INDEX orden_atrasada ON public.orden USING btree (creada) WHERE ((canales IS NULL) AND avisada);

CREATE INDEX orden_minusculas_idx ON public.orden USING btree (public.minusculas(orden) COLLATE "C");

CREATE INDEX orden_sin_canales ON public.orden USING btree (creada) WHERE ((canales IS NULL) AND (NOT avisada));

CREATE INDEX paso_clase ON public.paso USING btree (((masivo)::integer), vence);

CREATE INDEX paso_masivo ON public.paso USING btree (ejecucion, vence) WHERE masivo;

CREATE INDEX recepcion_correlacion ON public.recepcion USING btree (correlacion) WHERE (correlacion IS NOT NULL);

CREATE INDEX recepcion_cuando ON public.recepcion USING btree (cuando);

CREATE INDEX recepcion_evento ON public.recepcion USING btree (evento) WHERE (evento IS NOT NULL);

CREATE INDEX recepcion_negada ON public.recepcion USING btree (id) WHERE (resultado = ANY (ARRAY['bad signature'::text, 'stale'::text, 'refused'::text]));

CREATE INDEX recepcion_puerta ON public.recepcion USING btree (puerta, id);

CREATE INDEX recepcion_rara ON public.recepcion USING btree (resultado, id) WHERE (resultado <> 'accepted'::text);

CREATE INDEX reenvio_en_curso ON public.reenvio USING btree (id) WHERE (estado = 'running'::text);

CREATE INDEX traza_ruta ON public.traza USING btree (ruta, id);

CREATE TRIGGER momento_sin_llave AFTER UPDATE OF revision ON ledger_invoice.momento FOR EACH ROW WHEN ((new.revision > 1)) EXECUTE FUNCTION public.reservar_llave();

CREATE TRIGGER momento_sin_llave AFTER UPDATE OF revision ON ledger_ticket.momento FOR EACH ROW WHEN ((new.revision > 1)) EXECUTE FUNCTION public.reservar_llave();

CREATE TRIGGER edi_envio_retomado BEFORE UPDATE OF temporales ON public.edi_envio FOR EACH ROW WHEN (old.rehusado) EXECUTE FUNCTION public.edi_olvidar_rehuso();

CREATE TRIGGER momento_sin_llave AFTER INSERT OR UPDATE OF revision ON public.momento FOR EACH ROW WHEN (((new.revision > 1) OR ((new.reglas IS NULL) AND (strpos((new.orden || new.momento), '-'::text) > 0)))) EXECUTE FUNCTION public.reservar_llave();

ALTER TABLE ONLY public.paso
    ADD CONSTRAINT paso_ejecucion_fkey FOREIGN KEY (ejecucion) REFERENCES public.ejecucion(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.pieza
    ADD CONSTRAINT pieza_ejecucion_fkey FOREIGN KEY (ejecucion) REFERENCES public.ejecucion(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.suceso
    ADD CONSTRAINT suceso_ejecucion_fkey FOREIGN KEY (ejecucion) REFERENCES public.ejecucion(id) ON DELETE CASCADE;

