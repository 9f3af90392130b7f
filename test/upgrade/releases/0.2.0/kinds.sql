-- Taken at 2027-01-01T08:49:11.972Z.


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
	('sets', false, NULL, NULL, '2027-01-01 08:48:46.749636+00', 1, NULL, '2027-01-01 08:48:46.749636+00'),
	('books', true, NULL, NULL, '2027-01-01 08:48:46.749636+00', 1, NULL, '2027-01-01 08:48:46.749636+00');

INSERT INTO ledger_invoice.conflicto VALUES
	(1, 'invoice-i1-issued', 'i1', 'issued', 'e4d3900e14d2ca24327ad83ab1ec2351c72d100d202d6275009ca7900e09b024', '9fbb220d13967128ea465df20c234a5ffb847f8657f7273963d703e9bf54cf93', '{"id": "i1", "note": "corrected", "event": "issued", "channels": "books"}', NULL, 'c8737020-ba80-40e6-b27d-3bfa42e038a9', '2027-01-01 08:49:00.158122+00', NULL, 'books', 1, '2027-01-01 08:49:00.158122+00', NULL, '00-6f7a784d77bf1e0071195ed38c71c115-67f33ca2b621b371-01');

INSERT INTO ledger_invoice.conteo VALUES
	('2027-01-01 08:48:00+00', 1, 0, 0),
	('2027-01-01 08:49:00+00', 4, 0, 1);

INSERT INTO ledger_invoice.intento VALUES
	(1, 45, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:59.82373+00', '2027-01-01 08:48:59.97768+00', 'POST /books {"id": "i1", "event": "issued", "channels": "books"}', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /books","headers":{"user-agent":"Arriero","idempotency-key":"invoice-i1-issued"},"body":"{\"id\": \"i1\", \"event\": \"issued\", \"channels\": \"books\"}"}],"clock":[1798793339836,1798793339913],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(2, 53, 1, 1, 'aceptada', '', '2027-01-01 08:49:06.430292+00', '2027-01-01 08:49:07.237914+00', 'In the batch invoice_batch-68004192895611260013c269e752a45e', NULL, 55),
	(3, 54, 1, 1, 'aceptada', '', '2027-01-01 08:49:06.430292+00', '2027-01-01 08:49:07.237914+00', 'In the batch invoice_batch-68004192895611260013c269e752a45e', NULL, 55);

INSERT INTO ledger_invoice.lote VALUES
	(55, 'sets', 'invoice_batch-68004192895611260013c269e752a45e', '[{"id": "53", "llave": "invoice-e1-issued", "orden": "e1", "ronda": 1, "tardio": false, "momento": "issued", "isStrict": false, "revision": 1, "correlacion": "2fb3c9ff-29c3-419b-b3c7-7eb9db2bd563", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "invoice-e1-issued", "prerequisites": [], "earlierOutcomes": null}, {"id": "54", "llave": "invoice-e2-issued", "orden": "e2", "ronda": 1, "tardio": false, "momento": "issued", "isStrict": false, "revision": 1, "correlacion": "1d4045fd-5beb-4189-a825-bee60fbe00c3", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "invoice-e2-issued", "prerequisites": [], "earlierOutcomes": null}]', 'cerrado', 1, 1, 1, 0, false, '2027-01-01 08:49:07.237914+00', '990-invoice_batch-68004192895611260013c269e752a45e-000000001.edi', '{"sends":[{"reply":{},"kind":"x12","to":"shipper","what":"990-invoice_batch-68004192895611260013c269e752a45e-000000001.edi","body":"ISA*00*          *00*          *ZZ*ARRIERO        *ZZ*SOCIO          *270101*0849*U*00401*000000001*0*T*>~GS*GF*ARRIERO*SOCIO*20270101*0849*1*X*004010~ST*990*0001~B1*PAQX*e1*20260203~SE*3*0001~ST*990*0002~B1*PAQX*e2*20260203~SE*3*0002~GE*2*1~IEA*1*000000001~"}],"clock":[1798793346440,1798793347235]}');

INSERT INTO ledger_invoice.momento VALUES
	('i1', 'issued', 'e4d3900e14d2ca24327ad83ab1ec2351c72d100d202d6275009ca7900e09b024', '{"id": "i1", "event": "issued", "channels": "books"}', NULL, '05e0133a-6871-47c9-bdf2-531715103bd5', 1, '2027-01-01 08:48:59.711499+00', NULL, 1, NULL, '00-99cfd21e53d1c4a2c07f2c14ea045cf3-2b4a8020ba88f147-01'),
	('i2', 'paid', '443dea4ec5ab6ba4e5f0ef703d28baca6cf59f814039a48a2aa148b740044abe', '{"id": "i2", "event": "paid", "channels": "books"}', NULL, '607033c7-13d9-4299-a36d-63c58052fb63', 1, '2027-01-01 08:49:00.280583+00', NULL, 1, NULL, '00-bcdb63426042f1b70545c5b3dbdda97d-4174287befc3c355-01'),
	('i2', 'issued', '5dd8778a7006c9fde8875df984ac3f83c33d3e74178d81620639f3899e062d64', '{"id": "i2", "event": "issued", "channels": "books"}', NULL, '57f7f152-ff9e-4823-9dfc-7003c34c0bd6', 1, '2027-01-01 08:49:00.33077+00', NULL, 1, NULL, '00-5013b31f3dfacd1d9af859ee9d5e3274-dfcdfd09a68d13e2-01'),
	('e1', 'issued', 'c8babf08239093c7db583ce391aade4f797b144bd50176ed336d061855705eb5', '{"id": "e1", "event": "issued", "channels": "sets"}', NULL, '2fb3c9ff-29c3-419b-b3c7-7eb9db2bd563', 1, '2027-01-01 08:49:06.293307+00', NULL, 1, NULL, '00-a3acf28bf574dff2d108530fc2c7fbcd-48c4cf7ce9f46994-01'),
	('e2', 'issued', '9ad6dcc90d5aa65f03fac39162645054f0afc55d14b3bbe190d2e8e4a63bdb01', '{"id": "e2", "event": "issued", "channels": "sets"}', NULL, '1d4045fd-5beb-4189-a825-bee60fbe00c3', 1, '2027-01-01 08:49:06.325362+00', NULL, 1, NULL, '00-b45ff8b885bb34440ece127e10a2ab37-100ca59882d0bfbb-01');

INSERT INTO ledger_invoice.operacion VALUES
	(45, 'i1', 'issued', 'books', 'aceptada', 'e4d3900e14d2ca24327ad83ab1ec2351c72d100d202d6275009ca7900e09b024', '05e0133a-6871-47c9-bdf2-531715103bd5', 1, 1, 1, 1, '2027-01-01 08:48:59.97768+00', NULL, NULL, '2027-01-01 08:48:59.711499+00', '2027-01-01 08:48:59.711499+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(46, 'i2', 'paid', 'books', 'estacionada', '443dea4ec5ab6ba4e5f0ef703d28baca6cf59f814039a48a2aa148b740044abe', '607033c7-13d9-4299-a36d-63c58052fb63', 1, 1, 0, 0, '2027-01-01 08:49:00.280583+00', NULL, NULL, '2027-01-01 08:49:00.280583+00', '2027-01-01 08:49:00.280583+00', false, 1, '{issued}', false, false, 0, false, NULL, 0, NULL, NULL),
	(47, 'i2', 'issued', 'books', 'pendiente', '5dd8778a7006c9fde8875df984ac3f83c33d3e74178d81620639f3899e062d64', '57f7f152-ff9e-4823-9dfc-7003c34c0bd6', 1, 1, 0, 0, '2027-01-01 08:49:00.33077+00', NULL, NULL, '2027-01-01 08:49:00.33077+00', '2027-01-01 08:49:00.33077+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(53, 'e1', 'issued', 'sets', 'aceptada', 'c8babf08239093c7db583ce391aade4f797b144bd50176ed336d061855705eb5', '2fb3c9ff-29c3-419b-b3c7-7eb9db2bd563', 1, 1, 1, 0, '2027-01-01 08:49:07.237914+00', NULL, NULL, '2027-01-01 08:49:06.293307+00', '2027-01-01 08:49:06.293307+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, 55),
	(54, 'e2', 'issued', 'sets', 'aceptada', '9ad6dcc90d5aa65f03fac39162645054f0afc55d14b3bbe190d2e8e4a63bdb01', '1d4045fd-5beb-4189-a825-bee60fbe00c3', 1, 1, 1, 0, '2027-01-01 08:49:07.237914+00', NULL, NULL, '2027-01-01 08:49:06.325362+00', '2027-01-01 08:49:06.325362+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, 55);

INSERT INTO ledger_invoice.orden VALUES
	('i1', 'books', '{}', '2027-01-01 08:48:59.711499+00', false, '{1}'),
	('i2', 'books', '{}', '2027-01-01 08:49:00.280583+00', false, '{1}'),
	('e1', 'sets', '{}', '2027-01-01 08:49:06.293307+00', false, '{1}'),
	('e2', 'sets', '{}', '2027-01-01 08:49:06.325362+00', false, '{1}');

INSERT INTO ledger_invoice.reglas VALUES
	(1, 'b0dca1f71edbacef41c54afebc305bf6b86b1874eb0a976c95268d478afa2c8c', '{"paid": ["issued"], "issued": []}', 'paid', NULL, '{"sets": {"awaitAck": false, "strictOrder": false}, "books": {"awaitAck": false, "strictOrder": false}}');

INSERT INTO ledger_invoice.replica VALUES
	(1, 1, '{books,sets}', '2027-01-01 08:48:52.803256+00', '{"sets": 3600000}'),
	(2, 1, '{books,sets}', '2027-01-01 08:49:37.157209+00', '{"sets": 3600000}');

INSERT INTO ledger_ticket.canal VALUES
	('desk', false, NULL, NULL, '2027-01-01 08:48:46.855473+00', 1, NULL, '2027-01-01 08:48:46.855473+00');

INSERT INTO ledger_ticket.conteo VALUES
	('2027-01-01 08:48:00+00', 1, 0, 0);

INSERT INTO ledger_ticket.momento VALUES
	('t1', 'opened', '17bb73d08004d090b1391063fdf7b0a95954fba32f36cace2950fcb77f09f7e3', NULL, '{"sha256": "17bb73d08004d090b1391063fdf7b0a95954fba32f36cace2950fcb77f09f7e3", "ignoradas": []}', '39c1d37c-01aa-46c3-929e-b23997296c0f', 1, '2027-01-01 08:48:48.575684+00', NULL, 1, NULL, NULL);

INSERT INTO ledger_ticket.operacion VALUES
	(1, 't1', 'opened', 'desk', 'aceptada', '17bb73d08004d090b1391063fdf7b0a95954fba32f36cace2950fcb77f09f7e3', '39c1d37c-01aa-46c3-929e-b23997296c0f', 1, 1, 1, 1, '2027-01-01 08:48:49.14188+00', NULL, NULL, '2027-01-01 08:48:48.575684+00', '2027-01-01 08:48:48.575684+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL);

INSERT INTO ledger_ticket.orden VALUES
	('t1', 'desk', '{}', '2027-01-01 08:48:48.575684+00', false, '{1}');

INSERT INTO ledger_ticket.reglas VALUES
	(1, '9dadce877a3ce0d0ae7e2e36ae037f9ef74477a4e6bae2d0b2102d498672fcde', NULL, NULL, NULL, '{"desk": {"awaitAck": false, "strictOrder": false}}');

INSERT INTO ledger_ticket.replica VALUES
	(1, 1, '{desk}', '2027-01-01 08:48:52.800234+00', '{}'),
	(2, 1, '{desk}', '2027-01-01 08:49:37.157576+00', '{}');

INSERT INTO public.archivo_tomado VALUES
	('sftp:lists:127.0.0.1:lists', '\x53c54807831e12b63e2a3e94a6936de24d3ab131cfb5537573cab74976be2216', '2027-01-01 08:49:00.933008+00');

INSERT INTO public.arrendamiento VALUES
	('http-poll:feed', 3, '2027-01-01 08:49:00.801302+00', '{"polls": 2, "since": 1798793328835, "cursor": "2", "lastPoll": {"ended": 1798793340806, "inARow": 1, "outcome": "busy", "started": 1798793340762}, "emptyPolls": 0, "failedPolls": 1}'),
	('sftp:lists:127.0.0.1:lists', 3, '2027-01-01 08:49:00.945498+00', '{"polls": 2, "since": 1798793328848, "lastPoll": {"ended": 1798793340939, "inARow": 1, "outcome": "busy", "started": 1798793340822}, "emptyPolls": 1, "failedPolls": 0}'),
	('sql:table', 3, '2027-01-01 08:49:01.046236+00', '{"polls": 2, "since": 1798793328872, "cursor": "2", "lastPoll": {"ended": 1798793341040, "inARow": 1, "outcome": "idle", "started": 1798793340971}, "emptyPolls": 1, "failedPolls": 0}'),
	('edi:shipper?sets=204', 2, '2027-01-01 08:49:39.04332+00', NULL),
	('replay', 7, '2027-01-01 08:49:39.392624+00', NULL),
	('edi:shipper', 35, '2027-01-01 08:49:39.635359+00', NULL),
	('search:21cdc110', 20, '2027-01-01 08:49:10.187931+00', '{"recent": {"orden": "", "momento": "", "recibido": "2027-01-01T08:47:47.316Z"}, "earlier": null}'),
	('ticket/retention', 81, '2027-01-01 08:49:10.493261+00', NULL);

INSERT INTO public.busqueda VALUES
	('\x43dbd6bf7148e6e6584eee6d', 's1', 'note');

INSERT INTO public.campo_buscado VALUES
	('note');

INSERT INTO public.canal VALUES
	('bulk', false, NULL, NULL, '2027-01-01 08:48:46.64857+00', 2, NULL, '2027-01-01 08:48:46.64857+00'),
	('found', false, NULL, NULL, '2027-01-01 08:48:46.64857+00', 2, NULL, '2027-01-01 08:48:46.64857+00'),
	('picky', false, NULL, NULL, '2027-01-01 08:48:46.64857+00', 2, NULL, '2027-01-01 08:48:46.64857+00'),
	('sealed', false, NULL, NULL, '2027-01-01 08:48:46.64857+00', 2, NULL, '2027-01-01 08:48:46.64857+00'),
	('spent', false, NULL, NULL, '2027-01-01 08:48:46.64857+00', 2, NULL, '2027-01-01 08:48:46.64857+00'),
	('waived', false, NULL, NULL, '2027-01-01 08:48:46.64857+00', 2, NULL, '2027-01-01 08:48:46.64857+00'),
	('successor', true, NULL, NULL, '2027-01-01 08:48:56.77099+00', 2, NULL, '2027-01-01 08:48:56.77099+00'),
	('retired', true, NULL, NULL, '2027-01-01 08:48:46.64857+00', 1, 'successor', '2027-01-01 08:48:46.64857+00'),
	('prices', true, NULL, NULL, '2027-01-01 08:48:46.64857+00', 2, NULL, '2027-01-01 08:48:46.64857+00'),
	('spanned', true, NULL, NULL, '2027-01-01 08:48:46.64857+00', 2, NULL, '2027-01-01 08:48:46.64857+00');

INSERT INTO public.clave_vista VALUES
	('seen', '\xcba06b5736faf67e54b07b561eae94395e774c517a7d910a54369e1263ccfbd4', NULL, '2027-01-09 08:49:00.674381+00');

INSERT INTO public.conteo VALUES
	('2027-01-01 08:48:00+00', 43, 0, 0),
	('2027-01-01 08:49:00+00', 7, 0, 0);

INSERT INTO public.decision VALUES
	(1, 'pause', 'canal/retired', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:50.258214+00', 'orden', NULL, 'retired', NULL),
	(2, 'pause', 'canal/successor', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:57.828518+00', 'orden', NULL, 'successor', NULL),
	(3, 'move', 'canal/retired/successor', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:57.927607+00', 'orden', NULL, 'retired', NULL),
	(4, 'pause', 'canal/prices', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.245426+00', 'orden', NULL, 'prices', NULL),
	(5, 'replay', 'reenvio/1', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.302296+00', 'orden', NULL, NULL, NULL),
	(6, 'replay', 'operacion/3', 'r10', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(7, 'replay', 'operacion/4', 'r11', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(8, 'replay', 'operacion/5', 'r12', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(9, 'replay', 'operacion/6', 'r13', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(10, 'replay', 'operacion/7', 'r14', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(11, 'replay', 'operacion/8', 'r15', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(12, 'replay', 'operacion/9', 'r16', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(13, 'replay', 'operacion/10', 'r17', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(14, 'replay', 'operacion/11', 'r18', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(15, 'replay', 'operacion/12', 'r19', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(16, 'replay', 'operacion/13', 'r20', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(17, 'replay', 'operacion/14', 'r21', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(18, 'replay', 'operacion/15', 'r22', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(19, 'replay', 'operacion/16', 'r23', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(20, 'replay', 'operacion/17', 'r24', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(21, 'replay', 'operacion/18', 'r25', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(22, 'replay', 'operacion/19', 'r26', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(23, 'replay', 'operacion/20', 'r27', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(24, 'replay', 'operacion/21', 'r28', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(25, 'replay', 'operacion/22', 'r29', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.487298+00', 'orden', 'creada', 'prices', 5),
	(26, 'replay', 'operacion/23', 'r30', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(27, 'replay', 'operacion/24', 'r31', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(28, 'replay', 'operacion/25', 'r32', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(29, 'replay', 'operacion/26', 'r33', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(30, 'replay', 'operacion/27', 'r34', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(31, 'replay', 'operacion/28', 'r35', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(32, 'replay', 'operacion/29', 'r36', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(33, 'replay', 'operacion/30', 'r37', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(34, 'replay', 'operacion/31', 'r38', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(35, 'replay', 'operacion/32', 'r39', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(36, 'replay', 'operacion/33', 'r40', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(37, 'replay', 'operacion/34', 'r41', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(38, 'replay', 'operacion/35', 'r42', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(39, 'replay', 'operacion/36', 'r43', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(40, 'replay', 'operacion/37', 'r44', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(41, 'replay', 'operacion/38', 'r45', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(42, 'replay', 'operacion/39', 'r46', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(43, 'replay', 'operacion/40', 'r47', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(44, 'replay', 'operacion/41', 'r48', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(45, 'replay', 'operacion/42', 'r49', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.760244+00', 'orden', 'creada', 'prices', 5),
	(46, 'waive', 'momento/embarcada', 'w1', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:59.200315+00', 'orden', 'embarcada', NULL, NULL),
	(47, 'pause', 'canal/books', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:49:00.193427+00', 'invoice', NULL, 'books', NULL),
	(48, 'trigger', 'ruta/feed', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:49:00.737155+00', 'orden', NULL, NULL, NULL),
	(49, 'trigger', 'ruta/lists', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:49:00.809546+00', 'orden', NULL, NULL, NULL),
	(50, 'trigger', 'ruta/table', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:49:00.970463+00', 'orden', NULL, NULL, NULL),
	(51, 'trace', 'ruta/traced', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:49:01.131809+00', 'orden', NULL, NULL, NULL),
	(52, 'pause', 'canal/spanned', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:49:02.590598+00', 'orden', NULL, 'spanned', NULL),
	(53, 'grant', 'operador/Íñigo/viewer', NULL, 'admin', NULL, '2027-01-01 08:49:02.730417+00', 'orden', NULL, NULL, NULL);

INSERT INTO public.definicion VALUES
	('4a662a8dc13aa78cdb8fc56958eab3e2098889dc5408e276045acee2d627cae0', '{"StartAt":"End","States":{"End":{"Type":"Succeed"}}}', '2027-01-01 08:48:46.591022+00'),
	('76cee1b1d72e390b2653efd37b16f1c1fee4fadb7fabc7b02b90a02e5eb9d88c', '{"QueryLanguage":"JSONata","StartAt":"Note","States":{"Note":{"Type":"Pass","Assign":{"label":"{% $states.input.label %}"},"Next":"Each"},"Each":{"Type":"Map","Items":"{% $states.input.items %}","MaxConcurrency":9,"ItemProcessor":{"StartAt":"Ask","States":{"Ask":{"Type":"Task","Resource":"direct:item.waitForTaskToken","Arguments":{"n":"{% $states.input %}","token":"{% $states.context.Task.Token %}"},"Next":"Pause"},"Pause":{"Type":"Wait","Seconds":"{% $states.input = 10 ? 86400 : 0 %}","End":true}}},"Output":{"label":"{% $label %}","results":"{% $states.result %}"},"End":true}}}', '2027-01-01 08:48:46.593706+00'),
	('00308d3d0ba641d6a09e3ce506a0466d1ea7327d0d509389ed724f5dce330454', '{"StartAt":"Charge","States":{"Charge":{"Type":"Task","Resource":"direct:refused","Parameters":{"step":"graph charge"},"Next":"Ship"},"Ship":{"Type":"Task","Resource":"direct:refused","Parameters":{"step":"graph ship"},"End":true}}}', '2027-01-01 08:48:46.597405+00'),
	('2f335caf17204c5091830037d78838e94c11a87fa616068eebf3e1db19f80c85', '{"form":"code","digest":"f67bfa52f872583ae54437b9605b142fd3144f586aebe698c93cecf571a1f100"}', '2027-01-01 08:48:46.598175+00'),
	('20d7cba9f1c475f08b9eeea6b358ab5793294dfc10d467c7e15c232547451694', '{"form":"code","digest":"02faf0199bb1001f51298974e4f9002064129e1e7398d8ce8a2e847b5730bf76"}', '2027-01-01 08:48:46.598769+00'),
	('59c4db3eef1bf8924e490bda62ed8cd991b402b9bbaeb73c1c5b90d6687ea0ac', '{"form":"code","digest":"f03577b23f564d7f0f86a8960ba9f746f9679c84087355dcbc99b86f2024e57e"}', '2027-01-01 08:48:46.599217+00'),
	('ead0077f648ca1c60974b8314d6b2f71d38eaeed0a6e7ba95d232b7eba2d5d97', '{"form":"code","digest":"6820d018a4df7eeb1b5f1a67472b6791bbe5cfd774ddb4a84f8ad4651e51ea05"}', '2027-01-01 08:48:46.599779+00');

INSERT INTO public.edi_conjunto VALUES
	(1, 1, '0001', 53, 1, NULL),
	(1, 2, '0002', 54, 1, NULL);

INSERT INTO public.edi_contador VALUES
	('ZZ:ARRIERO', 'ZZ:BANK', 1),
	('ZZ:ARRIERO', 'ZZ:SOCIO', 4);

INSERT INTO public.edi_documento VALUES
	(1, 'shipper', 1, 1, 'ZZ_SOCIO-ZZ_ARRIERO-T000000001-1', 'SM', '1', '004010', '204', '0001', '[["B2","","PAQX","","DONE","","PP"],["B2A","00"],["S5","1","LD"],["G62","10","20260203"]]', 'entregado', NULL, false, 1, 1, '2027-01-01 08:49:08.113906+00', '2027-01-01 08:49:08.113906+00'),
	(2, 'shipper', 1, 2, 'ZZ_SOCIO-ZZ_ARRIERO-T000000001-2', 'SM', '1', '004010', '204', '0002', '[["B2","","PAQX","","HELD","","PP"],["B2A","00"],["S5","1","LD"],["G62","10","20260203"]]', 'detenido', '422 ', false, 1, 1, '2027-01-01 08:49:08.137187+00', '2027-01-01 08:49:08.137187+00'),
	(4, 'shipper', 3, 2, 'ZZ_SOCIO-ZZ_ARRIERO-T000000002-2', 'SM', '2', '004010', '204', '0002', '[["B2","","PAQX","","QUEUED","","PP"],["B2A","00"],["S5","1","LD"],["G62","10","20260203"]]', 'pendiente', NULL, false, 0, 0, '2027-01-01 08:49:08.851307+00', '2027-01-01 08:49:08.851307+00'),
	(3, 'shipper', 3, 1, 'ZZ_SOCIO-ZZ_ARRIERO-T000000002-1', 'SM', '2', '004010', '204', '0001', '[["B2","","PAQX","","FLYING","","PP"],["B2A","00"],["S5","1","LD"],["G62","10","20260203"]]', 'pendiente', NULL, false, 1, 1, '2027-01-01 08:49:09.044761+00', '2027-01-01 08:49:08.851307+00');

INSERT INTO public.edi_envio VALUES
	(4, 'shipper', 'ZZ:ARRIERO', 'ZZ:SOCIO', 3, '', 'TA1', '', NULL, NULL, 1, NULL, false, 'TA1-SOCIO-000000003.edi', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a4152524945524f20202020202020202a5a5a2a534f43494f202020202020202020202a3237303130312a303834392a552a30303430312a3030303030303030332a302a542a3e7e5441312a3030303030303030322a3236303230332a313230302a412a3030307e4945412a302a3030303030303030337e', '{.TA1-SOCIO-000000003.edi.1.tmp}', NULL, '2027-01-01 08:49:08.889261+00', NULL, NULL, NULL, true, '{".TA1-SOCIO-000000003.edi.1.tmp": {"login": "arriero@127.0.0.1:33501", "folder": "/entrada", "hostKeys": ["SHA256:7hbok5w+U+lfRWOK7N41I4mNVm92Id5QfNkhUHk6c8A"]}}', false, NULL, NULL, NULL, NULL, 'orden', NULL, NULL),
	(1, 'shipper', 'ZZ:ARRIERO', 'ZZ:SOCIO', 1, 'GF', '990', '0001', 55, 1, 1, '["shipper","990",""]#1', false, '990-invoice_batch-68004192895611260013c269e752a45e-000000001.edi', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a4152524945524f20202020202020202a5a5a2a534f43494f202020202020202020202a3237303130312a303834392a552a30303430312a3030303030303030312a302a542a3e7e47532a47462a4152524945524f2a534f43494f2a32303237303130312a303834392a312a582a3030343031307e53542a3939302a303030317e42312a504151582a65312a32303236303230337e53452a332a303030317e53542a3939302a303030327e42312a504151582a65322a32303236303230337e53452a332a303030327e47452a322a317e4945412a312a3030303030303030317e', '{.990-invoice_batch-68004192895611260013c269e752a45e-000000001.edi.1.tmp}', '.990-invoice_batch-68004192895611260013c269e752a45e-000000001.edi.1.tmp', '2027-01-01 08:49:07.140608+00', '2027-01-01 08:49:07.229673+00', NULL, NULL, false, '{".990-invoice_batch-68004192895611260013c269e752a45e-000000001.edi.1.tmp": {"login": "arriero@127.0.0.1:33501", "folder": "/entrada", "hostKeys": ["SHA256:7hbok5w+U+lfRWOK7N41I4mNVm92Id5QfNkhUHk6c8A"]}}', false, 'b63f413507df2605cae2a163c2017561d9b7a191988c63506897263db7fa0bc4', 1, 1, NULL, 'invoice', NULL, NULL),
	(2, 'bank', 'ZZ:ARRIERO', 'ZZ:BANK', 1, 'TX', '864', '0001', 56, 1, 1, '["bank","864",""]#1', false, 'bank-000000001.pgp', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a4152524945524f20202020202020202a5a5a2a42414e4b20202020202020202020202a3237303130312a303834392a552a30303430312a3030303030303030312a302a542a3e7e47532a54582a4152524945524f2a42414e4b2a32303237303130312a303834392a312a582a3030343031307e53542a3836342a303030317e4d53472a484f4c417e53452a332a303030317e47452a312a317e4945412a312a3030303030303030317e', '{.bank-000000001.pgp.1.tmp}', '.bank-000000001.pgp.1.tmp', '2027-01-01 08:49:07.405977+00', NULL, NULL, NULL, false, '{".bank-000000001.pgp.1.tmp": {"login": "arriero@127.0.0.1:33501", "folder": "/entrada", "hostKeys": ["SHA256:7hbok5w+U+lfRWOK7N41I4mNVm92Id5QfNkhUHk6c8A"]}}', false, 'a7e852438e44d93e341334860e903f3bb9dfd007273f686161b86c3e2520fc0d', 1, 1, NULL, 'orden', '\x2d2d2d2d2d424547494e20504750204d4553534147452d2d2d2d2d0a0a77563444514e6e35782f5257506538534151644138625666432b53416531456c4161673837416b64412f66326776304f6b51487148746a52664746740a7a53777778553334706d2f317451657275434b506a50766a74314b5944352f6f7348494f2b546141685351676a5a6b4f68377a4f664c6e64576f704f0a67654d77656578433073425141512f6b61692b58673134414f5972596f756c30515137517054754e6b4f717a55324d612b486c543957415a69696b770a79334b45764669524549776d796e56683936435074546c6938454c366e31745250336a6e366b4564755267474351464949496554386b38514454675a0a4632646a49506766787664545049566d72566b6f344c474f436830396f6772364271544e416d2b4248506a4354575141425a756d2f536b68766954340a506a337838515a444a7464746a426a7957576678346a4a4f7835534947306159412f657a5444675077744e4e75636e356474595073613965355a71440a4332744334724450565a35572b363050474c786e68555a6e6b6769776859367276566b46302b727477543068496e682f337675646f346431703766770a672b6e56516c616175335245374468504775414c374753513774647967326456547a6744434b333366667776696b496e76525a33644b3539466f51560a7a394f75365971616a7a4f7458716f3d0a3d487179340a2d2d2d2d2d454e4420504750204d4553534147452d2d2d2d2d0a', 'to=1c06ff2040f2e9dd,40d9f9c7f4563def by= armoured'),
	(5, 'shipper', 'ZZ:ARRIERO', 'ZZ:SOCIO', 4, 'FA', '997', '0004', NULL, NULL, 1, NULL, false, '997-SOCIO-000000004.edi', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a4152524945524f20202020202020202a5a5a2a534f43494f202020202020202020202a3237303130312a303834392a552a30303430312a3030303030303030342a302a542a3e7e47532a46412a4152524945524f2a534f43494f2a32303237303130312a303834392a342a582a3030343031307e53542a3939372a303030347e414b312a534d2a327e414b322a3230342a303030317e414b352a417e414b322a3230342a303030327e414b352a417e414b392a412a322a322a327e53452a382a303030347e47452a312a347e4945412a312a3030303030303030347e', '{.997-SOCIO-000000004.edi.1.tmp}', NULL, '2027-01-01 08:49:09.299781+00', NULL, NULL, NULL, true, '{".997-SOCIO-000000004.edi.1.tmp": {"login": "arriero@127.0.0.1:33501", "folder": "/entrada", "hostKeys": ["SHA256:7hbok5w+U+lfRWOK7N41I4mNVm92Id5QfNkhUHk6c8A"]}}', false, NULL, NULL, NULL, NULL, 'orden', NULL, NULL),
	(3, 'shipper', 'ZZ:ARRIERO', 'ZZ:SOCIO', 2, 'FA', '997', '0002', NULL, NULL, 1, NULL, false, '997-SOCIO-000000002.edi', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a4152524945524f20202020202020202a5a5a2a534f43494f202020202020202020202a3237303130312a303834392a552a30303430312a3030303030303030322a302a542a3e7e47532a46412a4152524945524f2a534f43494f2a32303237303130312a303834392a322a582a3030343031307e53542a3939372a303030327e414b312a534d2a317e414b322a3230342a303030317e414b352a417e414b322a3230342a303030327e414b352a417e414b392a412a322a322a327e53452a382a303030327e47452a312a327e4945412a312a3030303030303030327e', '{.997-SOCIO-000000002.edi.1.tmp}', '.997-SOCIO-000000002.edi.1.tmp', '2027-01-01 08:49:07.969844+00', '2027-01-01 08:49:08.041219+00', NULL, NULL, true, '{".997-SOCIO-000000002.edi.1.tmp": {"login": "arriero@127.0.0.1:33501", "folder": "/entrada", "hostKeys": ["SHA256:7hbok5w+U+lfRWOK7N41I4mNVm92Id5QfNkhUHk6c8A"]}}', false, NULL, NULL, NULL, NULL, 'orden', NULL, NULL);

INSERT INTO public.edi_intercambio VALUES
	(1, 'shipper', 1, 1, 'ZZ:SOCIO', 'ZZ:ARRIERO', 'T', 1, '00401', '260203', '1200', '334b16e9fcb37decd5123c80d01708dd572df473e8f191ba2e08d7ce829ad9c1', 'aceptado', NULL, 1, NULL, NULL, true, '2027-01-01 08:49:07.837065+00', NULL),
	(2, 'shipper', 2, 1, 'ZZ:SOCIO', 'ZZ:ARRIERO', 'T', 1, '00401', '260203', '1200', 'e98ad554126aa38c79a4974418d3b1f4ca2b4a168b251997acec80b6c3a7babc', 'conflicto', 1, 1, NULL, NULL, false, '2027-01-01 08:49:08.44961+00', NULL),
	(3, 'shipper', 3, 1, 'ZZ:SOCIO', 'ZZ:ARRIERO', 'T', 2, '00401', '260203', '1200', 'efea4486058fceb54d03335159a21040351db7931a9211ebb8843439bfc96756', 'aceptado', NULL, 1, NULL, NULL, true, '2027-01-01 08:49:08.851307+00', NULL);

INSERT INTO public.edi_recibo VALUES
	(1, 'shipper', 'first.edi', '020227191a1a656c72acd5a183f9a104c419573f1ea6d79a43b1507b5dd3644f', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a534f43494f202020202020202020202a5a5a2a4152524945524f20202020202020202a3236303230332a313230302a552a30303430312a3030303030303030312a302a542a3e7e47532a534d2a534f43494f2a4152524945524f2a32303236303230332a313230302a312a582a3030343031307e53542a3230342a303030317e42322a2a504151582a2a444f4e452a2a50507e4232412a30307e53352a312a4c447e4736322a31302a32303236303230337e53452a362a303030317e53542a3230342a303030327e42322a2a504151582a2a48454c442a2a50507e4232412a30307e53352a312a4c447e4736322a31302a32303236303230337e53452a362a303030327e47452a322a317e4945412a312a3030303030303030317e', NULL, '2027-01-01 08:49:07.825169+00', 318, false, true),
	(2, 'shipper', 'conflict.edi', 'bb23f4e179f2c2ee6f842caf73a7b284f8f63dac6432abeae49af22ed3c66efc', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a534f43494f202020202020202020202a5a5a2a4152524945524f20202020202020202a3236303230332a313230302a552a30303430312a3030303030303030312a302a542a3e7e47532a534d2a534f43494f2a4152524945524f2a32303236303230332a313230302a312a582a3030343031307e53542a3230342a303030317e42322a2a504151582a2a444f4e452a2a50507e4232412a30307e53352a312a4c447e4736322a31302a32303236303230337e53452a362a303030317e53542a3230342a303030327e42322a2a504151582a2a4348414e4745442a2a50507e4232412a30307e53352a312a4c447e4736322a31302a32303236303230337e53452a362a303030327e47452a322a317e4945412a312a3030303030303030317e', NULL, '2027-01-01 08:49:08.441927+00', 321, false, true),
	(3, 'shipper', 'unanswered.edi', 'cf9b78ed97e16a427b0721cc65ee7ff46b9f48e566f40081c3079af9baf02a91', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a534f43494f202020202020202020202a5a5a2a4152524945524f20202020202020202a3236303230332a313230302a552a30303430312a3030303030303030322a312a542a3e7e47532a534d2a534f43494f2a4152524945524f2a32303236303230332a313230302a322a582a3030343031307e53542a3230342a303030317e42322a2a504151582a2a464c59494e472a2a50507e4232412a30307e53352a312a4c447e4736322a31302a32303236303230337e53452a362a303030317e53542a3230342a303030327e42322a2a504151582a2a5155455545442a2a50507e4232412a30307e53352a312a4c447e4736322a31302a32303236303230337e53452a362a303030327e47452a322a327e4945412a312a3030303030303030327e', NULL, '2027-01-01 08:49:08.82428+00', 322, false, true),
	(4, 'shipper', 'large.edi', '6ea6ee9a63fe6b2758ec7183cb9608e3c8a34813e5698ce52222e94070863ac7', ('\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a534f43494f202020202020202020202a5a5a2a4152524945524f20202020202020202a3236303230332a313230302a552a30303430312a3030303030303030332a302a542a3e7e47532a534d2a534f43494f2a4152524945524f2a32303236303230332a313230302a332a582a3030343031307e53542a3230342a303030317e42322a2a504151582a2a554e524541442a2a50507e4232412a30307e53352a312a4c447e4736322a31302a32303236303230337e53452a362a303030317e47452a312a337e4945412a312a3030303030303030337e' || repeat('0a', 1048328) || '')::bytea, NULL, '2027-01-01 08:49:09.758+00', 1049069, true, true);

INSERT INTO public.edi_respuesta VALUES
	(1, 'shipper', 1, '997', '1', 'A', NULL, 3, 'enviada', NULL, 1, 1, '2027-01-01 08:49:08.054683+00', NULL, '2027-01-01 08:49:07.837065+00'),
	(2, 'shipper', 3, 'TA1', NULL, 'A', '{"kind":"TA1","usage":"T","version":"00401","control":2,"date":"260203","time":"1200","note":0}', 4, 'pendiente', 'The SFTP server arriero@127.0.0.1:33501 is unavailable: it closed the connection.', 1, 1, '2027-01-01 08:49:08.943605+00', NULL, '2027-01-01 08:49:08.851307+00'),
	(3, 'shipper', 3, '997', '2', 'A', '{"kind":"997","usage":"T","version":"004010","functionalId":"SM","control":2,"sender":"SOCIO","receiver":"ARRIERO","declared":2,"received":2,"accepted":2,"codes":[],"sets":[{"id":"204","control":"0001"},{"id":"204","control":"0002"}]}', 5, 'pendiente', 'The SFTP server arriero@127.0.0.1:33501 is unavailable: it closed the connection.', 1, 1, '2027-01-01 08:49:09.376415+00', NULL, '2027-01-01 08:49:08.851307+00');

INSERT INTO public.edi_socio VALUES
	('shipper', 'ZZ:ARRIERO', 'ZZ:SOCIO', 'sftp://arriero@127.0.0.1:33501/salida');

INSERT INTO public.edi_trozo VALUES
	(4, 1, '\x0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a534f43494f202020202020202020202a5a5a2a4152524945524f20202020202020202a3236303230332a313230302a552a30303430312a3030303030303030342a302a542a3e7e47532a534d2a534f43494f2a4152524945524f2a32303236303230332a313230302a342a582a3030343031307e53542a3230342a303030317e42322a2a504151582a2a4641522a2a50507e4232412a30307e53352a312a4c447e4736322a31302a32303236303230337e53452a362a303030317e47452a312a347e4945412a312a3030303030303030347e');

INSERT INTO public.ejecucion VALUES
	(1, 'brief', 'purged', '4a662a8dc13aa78cdb8fc56958eab3e2098889dc5408e276045acee2d627cae0', '01d433635ccb849a0a810fa8dc0067a7f817d33897471df6f9aeab35e4fa5bb5', 'null', 'SUCCEEDED', '{"status" : "SUCCEEDED", "at" : [], "position" : null}', 4, '2027-01-01 08:48:49.080411+00', '2027-01-01 08:48:49.080411+00', '{"sha256": "4512d83c7d1343d97574d79337b64f3ed4db1dbebb08774c6aa8a6ec40e06484", "ignoradas": []}', NULL, NULL),
	(2, 'sleeper', 'one', '2f335caf17204c5091830037d78838e94c11a87fa616068eebf3e1db19f80c85', '155a718df54bd6cc5bacfc459dd5b2a6524106f72d334604f518bb4b1fbe2611', '{}', 'RUNNING', '{"status":"RUNNING","at":["Pause"],"position":{"form":"code","secret":"345af688194c3b0aafefbb1c21625d142b5cd84848cb6c3ba9831c91d8e6c9d4"}}', 5, '2027-01-01 08:49:03.790225+00', NULL, NULL, NULL, NULL),
	(3, 'listener', 'waiting', '20d7cba9f1c475f08b9eeea6b358ab5793294dfc10d467c7e15c232547451694', '8ce519a9e1b7797b2d986e19e2ed8614570d4963f9eb6e0f5b9e4948a3d8115b', '{}', 'RUNNING', '{"status":"RUNNING","at":["answer"],"position":{"form":"code","secret":"f1840bf4fa497d47e34639032775e5a65efa0b92c545f4e3a44b13582cac92b5"}}', 4, '2027-01-01 08:49:04.03992+00', NULL, NULL, NULL, NULL),
	(4, 'each', 'one', '76cee1b1d72e390b2653efd37b16f1c1fee4fadb7fabc7b02b90a02e5eb9d88c', '72d1d2e59aab678bcb393f4715fc48adb9880ae3985a002a583e780d414c4aa7', '{"items": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], "label": "a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, "}', 'RUNNING', '{"status":"RUNNING","at":["Ask","Pause"],"position":{"input":{"part":"value/snURUBYHQTdnEQcNjrhnbA"},"startedAt":1798793344289,"counter":250604265977271,"signals":[],"redrives":0,"statesWithoutWaiting":0,"children":12,"mostChildren":12,"secret":"6826cc4337cd19fb0c7a8b73ebbff60fee1cb3b6111b4818ee46ebfd570410dd","top":{"key":"","phase":"waiting","state":"Each","data":{"part":"value/IqEFKpIFKv3VpePnDcCpbg"},"place":"","visits":{"#Note":1,"#Each":1},"variables":{"label":{"part":"value/y-wMXX-vN3cf9TOvCOHpVw"}},"visit":{"id":"MeuWKub64YQxEn1IT5zVug","order":250604265977245,"enteredAt":1798793344289,"retries":[],"rounds":1},"fan":{"size":12,"concurrency":9,"started":10,"done":1,"bytes":1}},"census":{"at":{"Ask":8,"Pause":1},"inside":{"Each":1}}}}', 47, '2027-01-01 08:49:04.37321+00', NULL, NULL, NULL, NULL),
	(6, 'refused-code', 'one', 'ead0077f648ca1c60974b8314d6b2f71d38eaeed0a6e7ba95d232b7eba2d5d97', '1070b505c3e0011ac4640725ea6330e018f2155c1c23b6e9687181573fc56071', '{}', 'FAILED', '{"status":"FAILED","failure":{"error":"HttpOperationFailedException","cause":"HTTP operation failed invoking http://127.0.0.1:35639/refused with statusCode: 422"},"at":["Ship"],"position":{"form":"code","secret":"89c40ccb3e48aecf57f022f7849a3db99e2bf802af9ab323e8aa17822cbeee4f"}}', 7, '2027-01-01 08:49:05.752211+00', '2027-01-01 08:49:05.905261+00', NULL, NULL, NULL),
	(5, 'refused-graph', 'one', '00308d3d0ba641d6a09e3ce506a0466d1ea7327d0d509389ed724f5dce330454', '3bdeae58f3c7639c0b0b4ae0cc6782694fbc6267bbea027989e8be2f97b5805f', '{}', 'FAILED', '{"status":"FAILED","failure":{"error":"HttpOperationFailedException","cause":"HTTP operation failed invoking http://127.0.0.1:35639/refused with statusCode: 422"},"at":["Ship"],"position":{"root":{"phase":"failed","state":"Ship","place":"","visits":{"#Charge":1,"#Ship":1},"visit":{"id":"u-HeYr6Za1zLTauBlUd-3w","order":1367745915188,"enteredAt":1798793345760,"retries":[]},"failure":{"error":"HttpOperationFailedException","cause":"HTTP operation failed invoking http://127.0.0.1:35639/refused with statusCode: 422"},"names":["org.apache.camel.http.base.HttpOperationFailedException","HttpOperationFailedException","org.apache.camel.CamelException","CamelException","java.lang.Exception","Exception","java.lang.Throwable","Throwable"],"data":{}},"input":{},"startedAt":1798793345691,"counter":1367745915189,"signals":[],"redrives":0,"statesWithoutWaiting":0,"secret":"b5b0ef30538e4284283c177b8d5816b8457334118d276c330cfbdca237d5e306"}}', 10, '2027-01-01 08:49:05.724047+00', '2027-01-01 08:49:05.905261+00', NULL, NULL, NULL),
	(7, 'caller', 'one', '59c4db3eef1bf8924e490bda62ed8cd991b402b9bbaeb73c1c5b90d6687ea0ac', '85e3eb6b48e33464c81fb373be9c470a4e6113efc72dc39e5f3664e9842a1a22', '{"total": 7}', 'RUNNING', '{"status":"RUNNING","at":["Call"],"position":{"form":"code","secret":"188db1fbaeb0b40aff54416a5ee68b08477c47d5a89e79e67eceb1ab34d469a0"}}', 2, '2027-01-01 08:49:10.021298+00', NULL, NULL, NULL, NULL);

INSERT INTO public.instalacion VALUES
	(true, '2e5c75c338cb');

INSERT INTO public.intento VALUES
	(1, 3, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:50.662004+00', '2027-01-01 08:48:50.68336+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r10-creada"},"body":"\"USD\""}],"clock":[1798793330667,1798793330678],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(2, 4, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:50.742302+00', '2027-01-01 08:48:50.811092+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r11-creada"},"body":"\"USD\""}],"clock":[1798793330751,1798793330788],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(3, 5, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:50.778394+00', '2027-01-01 08:48:50.854135+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r12-creada"},"body":"\"USD\""}],"clock":[1798793330798,1798793330825],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(4, 6, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:50.832955+00', '2027-01-01 08:48:50.879327+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r13-creada"},"body":"\"USD\""}],"clock":[1798793330837,1798793330869],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(5, 7, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:50.897655+00', '2027-01-01 08:48:50.967481+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r14-creada"},"body":"\"USD\""}],"clock":[1798793330917,1798793330952],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(6, 8, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:50.996505+00', '2027-01-01 08:48:51.07798+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r15-creada"},"body":"\"USD\""}],"clock":[1798793331003,1798793331027],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(7, 9, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.018692+00', '2027-01-01 08:48:51.104084+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r16-creada"},"body":"\"USD\""}],"clock":[1798793331028,1798793331077],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(8, 10, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.138523+00', '2027-01-01 08:48:51.243832+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r17-creada"},"body":"\"USD\""}],"clock":[1798793331158,1798793331218],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(9, 11, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.241103+00', '2027-01-01 08:48:51.279924+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r18-creada"},"body":"\"USD\""}],"clock":[1798793331252,1798793331276],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(10, 12, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.322329+00', '2027-01-01 08:48:51.368837+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r19-creada"},"body":"\"USD\""}],"clock":[1798793331331,1798793331354],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(11, 13, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.344787+00', '2027-01-01 08:48:51.419591+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r20-creada"},"body":"\"USD\""}],"clock":[1798793331366,1798793331380],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(12, 14, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.414727+00', '2027-01-01 08:48:51.465447+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r21-creada"},"body":"\"USD\""}],"clock":[1798793331425,1798793331449],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(13, 15, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.444094+00', '2027-01-01 08:48:51.490118+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r22-creada"},"body":"\"USD\""}],"clock":[1798793331447,1798793331477],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(14, 16, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.50921+00', '2027-01-01 08:48:51.570305+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r23-creada"},"body":"\"USD\""}],"clock":[1798793331524,1798793331553],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(15, 17, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.52954+00', '2027-01-01 08:48:51.570305+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r24-creada"},"body":"\"USD\""}],"clock":[1798793331535,1798793331553],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(16, 18, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.621247+00', '2027-01-01 08:48:51.733816+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r25-creada"},"body":"\"USD\""}],"clock":[1798793331635,1798793331708],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(17, 19, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.71643+00', '2027-01-01 08:48:51.792369+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r26-creada"},"body":"\"USD\""}],"clock":[1798793331725,1798793331749],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(18, 20, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.801268+00', '2027-01-01 08:48:51.826119+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r27-creada"},"body":"\"USD\""}],"clock":[1798793331809,1798793331820],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(19, 21, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.821251+00', '2027-01-01 08:48:51.841157+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r28-creada"},"body":"\"USD\""}],"clock":[1798793331823,1798793331828],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(20, 22, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.844792+00', '2027-01-01 08:48:51.906208+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r29-creada"},"body":"\"USD\""}],"clock":[1798793331853,1798793331898],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(22, 24, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.938552+00', '2027-01-01 08:48:52.002331+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r31-creada"},"body":"\"USD\""}],"clock":[1798793331946,1798793331963],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(27, 29, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.144532+00', '2027-01-01 08:48:52.236005+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r36-creada"},"body":"\"USD\""}],"clock":[1798793332155,1798793332219],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(35, 37, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.433526+00', '2027-01-01 08:48:52.458964+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r44-creada"},"body":"\"USD\""}],"clock":[1798793332440,1798793332456],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(40, 42, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.55585+00', '2027-01-01 08:48:52.607094+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r49-creada"},"body":"\"USD\""}],"clock":[1798793332564,1798793332580],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(41, 43, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.628347+00', '2027-01-01 08:48:52.665985+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r50-creada"},"body":"\"USD\""}],"clock":[1798793332633,1798793332651],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(21, 23, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.900037+00', '2027-01-01 08:48:51.938349+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r30-creada"},"body":"\"USD\""}],"clock":[1798793331904,1798793331922],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(23, 25, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:51.964587+00', '2027-01-01 08:48:52.043139+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r32-creada"},"body":"\"USD\""}],"clock":[1798793332017,1798793332025],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(24, 26, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.032794+00', '2027-01-01 08:48:52.066624+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r33-creada"},"body":"\"USD\""}],"clock":[1798793332044,1798793332057],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(26, 28, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.098242+00', '2027-01-01 08:48:52.143611+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r35-creada"},"body":"\"USD\""}],"clock":[1798793332104,1798793332130],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(30, 32, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.262246+00', '2027-01-01 08:48:52.271696+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r39-creada"},"body":"\"USD\""}],"clock":[1798793332264,1798793332269],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(32, 34, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.315903+00', '2027-01-01 08:48:52.391013+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r41-creada"},"body":"\"USD\""}],"clock":[1798793332320,1798793332373],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(37, 39, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.505718+00', '2027-01-01 08:48:52.543495+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r46-creada"},"body":"\"USD\""}],"clock":[1798793332513,1798793332526],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(38, 40, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.515797+00', '2027-01-01 08:48:52.549768+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r47-creada"},"body":"\"USD\""}],"clock":[1798793332519,1798793332539],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(39, 41, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.521021+00', '2027-01-01 08:48:52.549768+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r48-creada"},"body":"\"USD\""}],"clock":[1798793332522,1798793332546],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(25, 27, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.062334+00', '2027-01-01 08:48:52.116766+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r34-creada"},"body":"\"USD\""}],"clock":[1798793332064,1798793332097],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(31, 33, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.284115+00', '2027-01-01 08:48:52.313424+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r40-creada"},"body":"\"USD\""}],"clock":[1798793332293,1798793332312],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(33, 35, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.328166+00', '2027-01-01 08:48:52.391013+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r42-creada"},"body":"\"USD\""}],"clock":[1798793332331,1798793332374],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(28, 30, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.167804+00', '2027-01-01 08:48:52.238325+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r37-creada"},"body":"\"USD\""}],"clock":[1798793332173,1798793332228],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(34, 36, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.409638+00', '2027-01-01 08:48:52.450894+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r43-creada"},"body":"\"USD\""}],"clock":[1798793332414,1798793332433],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(29, 31, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.233794+00', '2027-01-01 08:48:52.263001+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r38-creada"},"body":"\"USD\""}],"clock":[1798793332235,1798793332260],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(36, 38, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:52.468494+00', '2027-01-01 08:48:52.496998+00', 'POST /prices "USD"', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /prices","headers":{"user-agent":"Arriero","idempotency-key":"orden-r45-creada"},"body":"\"USD\""}],"clock":[1798793332469,1798793332483],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(42, 44, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:48:59.199681+00', '2027-01-01 08:48:59.350322+00', 'POST /waived {"id": "w1", "event": "creada", "channels": "waived"}', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /waived","headers":{"user-agent":"Arriero","idempotency-key":"orden-w1-creada"},"body":"{\"id\": \"w1\", \"event\": \"creada\", \"channels\": \"waived\"}"}],"clock":[1798793339212,1798793339331],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(43, 48, 1, 1, 'aceptada', '200 {}', '2027-01-01 08:49:00.514546+00', '2027-01-01 08:49:00.633624+00', 'POST /found {"id": "s1", "note": "Ñandú", "event": "creada", "channels": "found"}', '{"sends":[{"reply":{"status":200},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /found","headers":{"user-agent":"Arriero","idempotency-key":"orden-s1-creada"},"body":"{\"id\": \"s1\", \"note\": \"Ñandú\", \"event\": \"creada\", \"channels\": \"found\"}"}],"clock":[1798793340523,1798793340577],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(44, 50, 1, 1, 'no_se_sabe', '500 ', '2027-01-01 08:49:06.205932+00', '2027-01-01 08:49:06.245943+00', 'In the batch orden_batch-e6c0106a12acc714b552da524a53db3e', NULL, 52),
	(45, 51, 1, 1, 'no_se_sabe', '500 ', '2027-01-01 08:49:06.205932+00', '2027-01-01 08:49:06.245943+00', 'In the batch orden_batch-e6c0106a12acc714b552da524a53db3e', NULL, 52),
	(46, 56, 1, 1, NULL, NULL, '2027-01-01 08:49:07.365483+00', NULL, NULL, NULL, NULL),
	(47, 57, 1, 1, 'rechazada', 'Its batch was refused, and it goes in another: 422 ', '2027-01-01 08:49:10.308411+00', '2027-01-01 08:49:10.334832+00', 'In the batch orden_batch-63baa7f775ce43858bbaebfa6c8b2595', NULL, 61),
	(48, 58, 1, 1, 'rechazada', 'Its batch was refused, and it goes in another: 422 ', '2027-01-01 08:49:10.308411+00', '2027-01-01 08:49:10.334832+00', 'In the batch orden_batch-63baa7f775ce43858bbaebfa6c8b2595', NULL, 61),
	(49, 59, 1, 1, 'rechazada', 'Its batch was refused, and it goes in another: 422 ', '2027-01-01 08:49:10.308411+00', '2027-01-01 08:49:10.334832+00', 'In the batch orden_batch-63baa7f775ce43858bbaebfa6c8b2595', NULL, 61),
	(50, 60, 1, 1, 'rechazada', 'Its batch was refused, and it goes in another: 422 ', '2027-01-01 08:49:10.308411+00', '2027-01-01 08:49:10.334832+00', 'In the batch orden_batch-63baa7f775ce43858bbaebfa6c8b2595', NULL, 61),
	(51, 57, 2, 1, NULL, NULL, '2027-01-01 08:49:10.341886+00', NULL, NULL, NULL, 62),
	(52, 58, 2, 1, NULL, NULL, '2027-01-01 08:49:10.341886+00', NULL, NULL, NULL, 62),
	(53, 64, 1, 1, NULL, NULL, '2027-01-01 08:49:10.481509+00', NULL, NULL, NULL, 67),
	(54, 65, 1, 1, NULL, NULL, '2027-01-01 08:49:10.481509+00', NULL, NULL, NULL, 67);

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
	(52, 'spent', 'orden_batch-e6c0106a12acc714b552da524a53db3e', '[{"id": "50", "llave": "orden-d1-creada", "orden": "d1", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "94e31b63-3e3a-4314-87be-fe5ec0688d31", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-d1-creada", "prerequisites": [], "earlierOutcomes": null}, {"id": "51", "llave": "orden-d2-creada", "orden": "d2", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "5908efca-fc78-4730-9bae-d11ec38c83b7", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-d2-creada", "prerequisites": [], "earlierOutcomes": null}]', 'detenido', 1, 1, 1, 0, true, '2027-01-01 08:49:06.245943+00', 'POST /spent [{"id": "d1", "event": "creada", "channels": "spent"},{"id": "d2", "event": "creada", "channels": "spent"}]', '{"sends":[{"reply":{"status":500},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /spent","headers":{"user-agent":"Arriero","idempotency-key":"orden_batch-e6c0106a12acc714b552da524a53db3e"},"body":"[{\"id\": \"d1\", \"event\": \"creada\", \"channels\": \"spent\"},{\"id\": \"d2\", \"event\": \"creada\", \"channels\": \"spent\"}]"}],"clock":[1798793346225,1798793346244]}'),
	(61, 'picky', 'orden_batch-63baa7f775ce43858bbaebfa6c8b2595', '[{"id": "57", "llave": "orden-n1-creada", "orden": "n1", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "e03ed2e2-9e6d-4436-852e-492d83ca9b9a", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-n1-creada", "prerequisites": [], "earlierOutcomes": null}, {"id": "58", "llave": "orden-n2-creada", "orden": "n2", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "516a64aa-acf8-4f61-85e7-99cd013c2cea", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-n2-creada", "prerequisites": [], "earlierOutcomes": null}, {"id": "59", "llave": "orden-n3-creada", "orden": "n3", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "607a6882-2aa6-4a06-aff8-2d0f3303547c", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-n3-creada", "prerequisites": [], "earlierOutcomes": null}, {"id": "60", "llave": "orden-n4-creada", "orden": "n4", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "87861130-f579-40a2-9a33-e2d7e4ed7f88", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-n4-creada", "prerequisites": [], "earlierOutcomes": null}]', 'cerrado', 1, 1, 1, 0, false, '2027-01-01 08:49:10.334832+00', 'POST /picky [{"id": "n1", "event": "creada", "channels": "picky"},{"id": "n2", "event": "creada", "channels": "picky"},{"id": "n3", "event": "creada", "channels": "picky"},{"id": "n4", "event": "creada", "channels": "picky"}]', '{"sends":[{"reply":{"status":422},"kind":"http","to":"http://127.0.0.1:35639","what":"POST /picky","headers":{"user-agent":"Arriero","idempotency-key":"orden_batch-63baa7f775ce43858bbaebfa6c8b2595"},"body":"[{\"id\": \"n1\", \"event\": \"creada\", \"channels\": \"picky\"},{\"id\": \"n2\", \"event\": \"creada\", \"channels\": \"picky\"},{\"id\": \"n3\", \"event\": \"creada\", \"channels\": \"picky\"},{\"id\": \"n4\", \"event\": \"creada\", \"channels\": \"picky\"}]"}],"clock":[1798793350317,1798793350332]}'),
	(67, 'bulk', 'orden_batch-7862fbcbf08385e5722d3cfcee3e0a13', '[{"id": "64", "llave": "orden-b1-creada", "orden": "b1", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "30e2d649-401a-4e49-b297-c55960b01259", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-b1-creada", "prerequisites": [], "earlierOutcomes": null}, {"id": "65", "llave": "orden-b2-creada", "orden": "b2", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "136f87be-5c5c-444a-997c-8c102c3cf638", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-b2-creada", "prerequisites": [], "earlierOutcomes": null}]', 'enviando', 1, 1, 1, 0, false, '2027-01-01 08:49:40.481509+00', NULL, NULL),
	(63, 'picky', 'orden_batch-2fab069eaceeaaabd5b066c1b2d2d8ea', '[{"id": "59", "llave": "orden-n3-creada", "orden": "n3", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "607a6882-2aa6-4a06-aff8-2d0f3303547c", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-n3-creada", "prerequisites": [], "earlierOutcomes": null}, {"id": "60", "llave": "orden-n4-creada", "orden": "n4", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "87861130-f579-40a2-9a33-e2d7e4ed7f88", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-n4-creada", "prerequisites": [], "earlierOutcomes": null}]', 'pendiente', 1, 0, 0, 0, false, '2027-01-01 08:49:10.334832+00', NULL, NULL),
	(62, 'picky', 'orden_batch-dd53a345160939e83f48d26c546c9c87', '[{"id": "57", "llave": "orden-n1-creada", "orden": "n1", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "e03ed2e2-9e6d-4436-852e-492d83ca9b9a", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-n1-creada", "prerequisites": [], "earlierOutcomes": null}, {"id": "58", "llave": "orden-n2-creada", "orden": "n2", "ronda": 1, "tardio": false, "momento": "creada", "isStrict": false, "revision": 1, "correlacion": "516a64aa-acf8-4f61-85e7-99cd013c2cea", "overtakenBy": null, "bodyRevision": 1, "idempotencia": "orden-n2-creada", "prerequisites": [], "earlierOutcomes": null}]', 'enviando', 1, 1, 1, 0, false, '2027-01-01 08:49:40.341886+00', NULL, NULL);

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
	('m1', 'creada', '3dcb0480ad6d45ff849d067726857b2c1c20aa4d9b89a8a14cb05cb68366a4b1', '{"id": "m1", "event": "creada", "channels": "retired"}', NULL, '92af24e9-495d-4e3d-a0f0-4df8736e73f2', 1, '2027-01-01 08:48:50.43147+00', NULL, 1, 567132432, '00-3a7b92b196095834f339a6becfa9b955-646218f434203d10-01'),
	('r10', 'creada', 'af3e68af34f7c379b4a6a252e0c687616ae78d71c3c7bbf65bf3703404145cc8', '{"id": "r10", "event": "creada", "channels": "prices"}', NULL, '065ec454-541d-4a02-a658-c21f0fdde591', 1, '2027-01-01 08:48:50.582415+00', NULL, 1, 567132432, '00-8e902ce08a6e7a2638d0e10d0318f163-928018b7996e5f2b-01'),
	('r11', 'creada', '99309c9b79823173beab1cb82ac492d1991ed133ebc160ec58c7f333fd03c266', '{"id": "r11", "event": "creada", "channels": "prices"}', NULL, 'eed6ac08-a685-4aed-9ba6-f3e1a6645c2e', 1, '2027-01-01 08:48:50.664461+00', NULL, 1, 567132432, '00-5bdbd6c871abcacd788334a5d188b3b1-ce121c2358ae598f-01'),
	('r12', 'creada', '19dafcd005dd8b59905e093cff41c8d51f92c3e2b93827e575968931a19c691d', '{"id": "r12", "event": "creada", "channels": "prices"}', NULL, '56bc8159-4e18-44a3-a495-5d43d8c09f06', 1, '2027-01-01 08:48:50.747837+00', NULL, 1, 567132432, '00-c2942925b9b9fb378d47f1ec0b115a7f-636ae2578ff319a1-01'),
	('r13', 'creada', '2955e358505bd72dfb09ee3f2d0805d39f5ea7946c94e047cbc3632010c7330c', '{"id": "r13", "event": "creada", "channels": "prices"}', NULL, 'b53a2183-f4e6-45b3-9354-eafe74e4b9bf', 1, '2027-01-01 08:48:50.789496+00', NULL, 1, 567132432, '00-1ac1c41edec79504514fcf2a6e232dc3-82c4a1572860e6b0-01'),
	('r14', 'creada', '7b84c71adede3eafa0eaa4f051238109161089d87fde975ef1b133a41dc8917d', '{"id": "r14", "event": "creada", "channels": "prices"}', NULL, 'be750d74-755f-401a-b431-0a7911d1b563', 1, '2027-01-01 08:48:50.849404+00', NULL, 1, 567132432, '00-91e6258d0874cee05d0d81896272366e-bae5b644c791cca3-01'),
	('r15', 'creada', '6748d7b700710fc221ffdf224d8ace2614a7566e0c2aea08461fc289a98033f5', '{"id": "r15", "event": "creada", "channels": "prices"}', NULL, '4b31123e-aaba-4873-bd17-2f52719eba76', 1, '2027-01-01 08:48:50.880805+00', NULL, 1, 567132432, '00-3e85a4e744cefba1664b8238b512212f-32037259a9b3b01b-01'),
	('r16', 'creada', '5e4b3c3cbff2e087885f5968c8c90ebf64e43e89caef53db00c02313fd65a87c', '{"id": "r16", "event": "creada", "channels": "prices"}', NULL, '1160b323-85e5-4307-8dc0-90fe857708c5', 1, '2027-01-01 08:48:50.953044+00', NULL, 1, 567132432, '00-b49c17de5d6094aefdd530280cc65d58-02d92aedb20aacb3-01'),
	('r17', 'creada', '4b2ad8b7c0e70e06341b47199210992e7923e280af0cfd76781233a25fc8c0f5', '{"id": "r17", "event": "creada", "channels": "prices"}', NULL, 'b7966b6b-8ad6-434a-a959-987de22f3cfb', 1, '2027-01-01 08:48:51.022768+00', NULL, 1, 567132432, '00-8bd3fd5e9aa10f6c12551206e2d12cd4-ad360310346224e4-01'),
	('r18', 'creada', 'a5dd4e1536eb01eab7c34c2a46a24fd0103a6af32e3bc49aa0e4428a5b6c4740', '{"id": "r18", "event": "creada", "channels": "prices"}', NULL, 'c3341b9e-eef3-4ba5-bd87-4fa8a6179edf', 1, '2027-01-01 08:48:51.120867+00', NULL, 1, 567132432, '00-9e1fc164fe8ffcd4a87b6591f8dc575c-85cb52514562e721-01'),
	('r19', 'creada', 'ceff5d5950db1f48a257cf2331b51880250647c95ca7a894e0e996a1cd1fd946', '{"id": "r19", "event": "creada", "channels": "prices"}', NULL, '390005cd-a1de-4204-b374-e6103cec4ef1', 1, '2027-01-01 08:48:51.241266+00', NULL, 1, 567132432, '00-6577797ce46ed200997170307a678a0e-8631c36767fb1f15-01'),
	('r20', 'creada', 'dd06548c24700c486f071312e8eb433e01b4d84cc48d22e6c2d0f5c53202802a', '{"id": "r20", "event": "creada", "channels": "prices"}', NULL, '985b4383-6e85-4798-a682-a226176da1af', 1, '2027-01-01 08:48:51.277864+00', NULL, 1, 567132432, '00-2f600e73b2637c12b6056e56e93981da-49cf4e6a1c70cfc2-01'),
	('r21', 'creada', '5ca141066978d828fe9c6da3a7a78090e20ffeed51fff2cff4cdc5dc5748fb2a', '{"id": "r21", "event": "creada", "channels": "prices"}', NULL, '6cd716ed-9c66-4201-ac75-31d8cfeb3073', 1, '2027-01-01 08:48:51.342112+00', NULL, 1, 567132432, '00-f4541873f52b46d245bc3e89c8ddacf0-905a8493dcfe75fd-01'),
	('r22', 'creada', '059df623e02790599eb6c404a4200196fa63d6e139ac49811e53a42c9732f549', '{"id": "r22", "event": "creada", "channels": "prices"}', NULL, '6ca7a63b-90ac-43a3-9d1c-6b1ab70ab25e', 1, '2027-01-01 08:48:51.37231+00', NULL, 1, 567132432, '00-a625df9192c4dec01b968a5ef7a84efd-950e188a4ccbef68-01'),
	('r23', 'creada', '62437f3a213c3cac01146d84f891a054493bc821b3749e47134ffc0add891c92', '{"id": "r23", "event": "creada", "channels": "prices"}', NULL, '3cce39b0-6584-4ab5-a68d-4d770364f1b2', 1, '2027-01-01 08:48:51.438833+00', NULL, 1, 567132432, '00-60540f006ac5d6f4e8461fc5e7f49aca-05ad6da3a2639b52-01'),
	('r24', 'creada', '100f0f40b1905c29ce08050777f74f7101453293f3d0183fc1b673dcb776f632', '{"id": "r24", "event": "creada", "channels": "prices"}', NULL, 'e8c36c80-b384-4de9-bb5b-e9e690cc7109', 1, '2027-01-01 08:48:51.510955+00', NULL, 1, 567132432, '00-5949d06afcabfcb582a0804e805cbdfc-38a5477864471b93-01'),
	('r25', 'creada', '22c221b5ebe2cc4727a3f3557ece56c6787b48d4d27e321135cfe871d7f3b5ac', '{"id": "r25", "event": "creada", "channels": "prices"}', NULL, 'c086b5e0-005e-4f76-ab6b-d4ab2c56ed57', 1, '2027-01-01 08:48:51.554522+00', NULL, 1, 567132432, '00-524e7c97ffafad5c3ae0d92efecf0877-15f4a0c0832966ed-01'),
	('r26', 'creada', '8b2dc2ce9b1cb390711d6a4ed66fa0ef1472d95b6500b7c44736160e29798fe5', '{"id": "r26", "event": "creada", "channels": "prices"}', NULL, 'c23c3f4f-0aa1-48cb-a025-3266986b6ec0', 1, '2027-01-01 08:48:51.616724+00', NULL, 1, 567132432, '00-bcdb63c4429d059cc2793a78e29818c4-5af4f2d6c36801a2-01'),
	('r27', 'creada', 'e1a87a19fae6aab08d97b503c491b44d4bcd8f219f0968610712db508ff81431', '{"id": "r27", "event": "creada", "channels": "prices"}', NULL, '89057eb9-63bf-4c5d-9332-47be578c40cf', 1, '2027-01-01 08:48:51.731767+00', NULL, 1, 567132432, '00-ede884c504c1576da701149c6e2450bb-996629f93a7e41a9-01'),
	('r28', 'creada', '3955da057d75b01408f680cd290315458cf8a8559168f45eec51a989f2a69c46', '{"id": "r28", "event": "creada", "channels": "prices"}', NULL, '754ea840-d3b5-44fb-9bfe-c09aa6aebd7e', 1, '2027-01-01 08:48:51.800561+00', NULL, 1, 567132432, '00-1bfe6c1694654ebcae60304326cd5c39-31c5124a186aff77-01'),
	('r29', 'creada', 'b53338ea4dadf37e41f44d34d86e19ca5c96bc84d9eea194cc480607fe99d3c4', '{"id": "r29", "event": "creada", "channels": "prices"}', NULL, 'caee1f63-1f53-4976-9e3b-32216f02a56d', 1, '2027-01-01 08:48:51.825831+00', NULL, 1, 567132432, '00-cc0eac622aa4d9a4ea560019c0292801-7f9c1ba3ef326ab7-01'),
	('r30', 'creada', 'c2262324d02a8578b54ea19d3744a23de781e07df916d99c3651d6b6420df40c', '{"id": "r30", "event": "creada", "channels": "prices"}', NULL, '5a055bd3-bc8e-443d-b87c-bd6ccf3375e1', 1, '2027-01-01 08:48:51.845367+00', NULL, 1, 567132432, '00-604cb047b2bed896345001cd65635fc7-76aa678f9147147d-01'),
	('r31', 'creada', 'b04bbe691136211328d2e17c700ce590661ece5471bed6242946cde0716b30fa', '{"id": "r31", "event": "creada", "channels": "prices"}', NULL, 'c51f3518-dcfe-4ce5-8b41-1f2d18602aed', 1, '2027-01-01 08:48:51.902164+00', NULL, 1, 567132432, '00-d692a40ed55c470dd2247da30580b005-4348944eba1263f4-01'),
	('r32', 'creada', '73bfa53c8312a1d61de660bdc199aa2f1b82168d42595b091c8492d01102147f', '{"id": "r32", "event": "creada", "channels": "prices"}', NULL, 'b57226b7-c799-426f-ad32-22c1935f9ab4', 1, '2027-01-01 08:48:51.919526+00', NULL, 1, 567132432, '00-0d9935ec272d1d5363164693c7d75707-37f7fa49ad340db0-01'),
	('r33', 'creada', '6b97db6de9fe911457885385d5d75846a0ec375b3a354f6c0750662e5de9bc49', '{"id": "r33", "event": "creada", "channels": "prices"}', NULL, '1b049308-a109-4d85-ac26-5607d5b711c6', 1, '2027-01-01 08:48:51.954643+00', NULL, 1, 567132432, '00-1c6a533475c5b37180e079d299a17cd9-d734dd572c98dbe1-01'),
	('r34', 'creada', '7537e6cf07a28bcecd766f54cffe38f4b76b1d5a8a60f27ca7622b4e78eab24f', '{"id": "r34", "event": "creada", "channels": "prices"}', NULL, 'd8743290-5868-40a0-acca-6aeed238b9af', 1, '2027-01-01 08:48:52.027451+00', NULL, 1, 567132432, '00-8abe3fde1e6746726bd343fe364a0687-73dd941a49cf2e9b-01'),
	('r35', 'creada', 'd7aa8a14eda34fbc393acfe7fc029caff74fc3732e2e872b101d878b9111c841', '{"id": "r35", "event": "creada", "channels": "prices"}', NULL, '4be5953a-14b3-42db-9247-eaac3ab0ffd8', 1, '2027-01-01 08:48:52.05771+00', NULL, 1, 567132432, '00-35f70d44907d6863fcc594b2f3f5b33e-5a326c2607e6f0ba-01'),
	('r36', 'creada', 'b8bc56d918dc77e9ea932b4f20c2e0c4d958f0ac7c4e04ccce0ba5df6f9b3730', '{"id": "r36", "event": "creada", "channels": "prices"}', NULL, 'a0cb0497-da5d-4bcb-abae-feff043691f8', 1, '2027-01-01 08:48:52.101642+00', NULL, 1, 567132432, '00-eb2b5d88c1e4154b47234cdb1ad5cd38-eb1ed1e8a3b859bf-01'),
	('r37', 'creada', 'c77cd39b7714253aaea0f2b0ca432835bfce97e5f3be7be7f48f980c8e2cbf20', '{"id": "r37", "event": "creada", "channels": "prices"}', NULL, '36b40e66-cceb-4e60-a080-65daf0b088c4', 1, '2027-01-01 08:48:52.132452+00', NULL, 1, 567132432, '00-960b064fe1cb2593c75ed96193b7136a-a21edb85477eaecb-01'),
	('r38', 'creada', 'e7ff5e458c7dab31a3c6055d1a05c69c709d9c3ba3e24f0cc47ec1968d0df21f', '{"id": "r38", "event": "creada", "channels": "prices"}', NULL, 'fd629cae-eab3-47e0-a9d0-575ed74a5118', 1, '2027-01-01 08:48:52.196672+00', NULL, 1, 567132432, '00-ec5b73a23c2cc0f3b6ff24cd0d2e730f-4fb618ca49f6a4f2-01'),
	('r41', 'creada', 'ecad7f25b9146310526af89e6a6668962db4c120e1e7cc0f3d80c73d0981b275', '{"id": "r41", "event": "creada", "channels": "prices"}', NULL, 'deae9b06-9415-42dc-bac2-afec64bd58e9', 1, '2027-01-01 08:48:52.281846+00', NULL, 1, 567132432, '00-0a2623e96910010804a7d6cf3f8654a4-a0396089687ec042-01'),
	('r43', 'creada', '41e4e73c0efca4a6296bd5407e7734b2191cb8dcc37b9290e39173abcd899429', '{"id": "r43", "event": "creada", "channels": "prices"}', NULL, 'f169b3d8-8e0d-4e1a-a828-51dac40b17c3', 1, '2027-01-01 08:48:52.380921+00', NULL, 1, 567132432, '00-fd70518234552f928017389235f2e103-ef0d05c59aa67d64-01'),
	('r47', 'creada', '6ed66b9de913f134f1c3424d5d3e97ef7dc12095f837e3945c552657cd66e6bc', '{"id": "r47", "event": "creada", "channels": "prices"}', NULL, '5216139d-44fa-4b63-ab48-2fb858e1825e', 1, '2027-01-01 08:48:52.468474+00', NULL, 1, 567132432, '00-0094a5b69afbb56b6d7c81ee6dd54334-28c3b24e77120f5c-01'),
	('r49', 'creada', 'd6985e486348febf0094cfc7caea52f6f8df58ac29dd0a3c5721625ae87b7891', '{"id": "r49", "event": "creada", "channels": "prices"}', NULL, 'f7311a19-3961-4d6c-9407-f35a3a4b8912', 1, '2027-01-01 08:48:52.540944+00', NULL, 1, 567132432, '00-dbb6fa3493e362e995e72fbbc400b184-1c229f603cd5c283-01'),
	('r39', 'creada', '5db679081c46667aca19cff42bda88c1e0e35b698b36d095d8ccb3f4054522a9', '{"id": "r39", "event": "creada", "channels": "prices"}', NULL, 'acef9bab-572f-40df-a94d-c3d465f3dfad', 1, '2027-01-01 08:48:52.240482+00', NULL, 1, 567132432, '00-e5e7c3904a4d31e0eab6be8a758047aa-518152e81aeeddb7-01'),
	('r40', 'creada', 'f9ebe7520de561a64d09ba1d2748f6b707626047ba578ef793cda651d04e3941', '{"id": "r40", "event": "creada", "channels": "prices"}', NULL, '158dbf94-5a12-4f12-9fc4-2bc51cefaf75', 1, '2027-01-01 08:48:52.271228+00', NULL, 1, 567132432, '00-d37aaebdaa17aa87f2ec7f17118a7892-fa4b15b622233f48-01'),
	('r42', 'creada', '1b8e7acf2415b243980c84a8b3c33fa8539dd06b67e77fbefa907f6c2387cc0e', '{"id": "r42", "event": "creada", "channels": "prices"}', NULL, 'a5c9abe1-a099-47f9-acbf-859289fb6164', 1, '2027-01-01 08:48:52.314551+00', NULL, 1, 567132432, '00-0e0881aae75709bdc147a650da52e5f8-59643238a60d2334-01'),
	('r45', 'creada', '0b9ae00d30583eacfd18f1d3d69947c5627abff92f37aad6d16c6376b0e35588', '{"id": "r45", "event": "creada", "channels": "prices"}', NULL, 'fe7ded27-3b30-471e-bdee-05eaef525d0b', 1, '2027-01-01 08:48:52.431578+00', NULL, 1, 567132432, '00-d132257fb416885392253beec37493ca-eca8bbb1ca416851-01'),
	('r50', 'creada', 'dc417d7f219a45c63f08e881fe1364acc7018d46e9f0a92d8c5dfbae2f3fbc03', '{"id": "r50", "event": "creada", "channels": "prices"}', NULL, '5c19ff63-2378-41e8-9e4f-5be6cfa058bb', 1, '2027-01-01 08:48:52.588154+00', NULL, 1, 567132432, '00-804bbc93b3037e4098aefd572dc4220c-73ba0ffd6b058849-01'),
	('r44', 'creada', '14689bdf42262a82164a271a3bd893783611dec3a53141d55371acdd44b5865a', '{"id": "r44", "event": "creada", "channels": "prices"}', NULL, '5537284f-b20a-4cec-920e-b42445a73310', 1, '2027-01-01 08:48:52.404848+00', NULL, 1, 567132432, '00-893e7a26128d1b0720733d77bafcbd10-75368ac4eb57d1ae-01'),
	('r46', 'creada', '798bbf70d1a1ae4da98b5f88d16c27d7fc0961e1aafc6ac2d91d9820dbcac5f3', '{"id": "r46", "event": "creada", "channels": "prices"}', NULL, '21c50ac0-e26b-401a-a352-4925e02e66b8', 1, '2027-01-01 08:48:52.459632+00', NULL, 1, 567132432, '00-d1809efb04a8155d77e1fb45c1fb6f65-847f3884eda3b50b-01'),
	('r48', 'creada', '2d805cad77df84af2c55820b37fec6ddf90389e29d49617cd090b8727dbe9bf2', '{"id": "r48", "event": "creada", "channels": "prices"}', NULL, '6d1a22cc-6a18-47e0-8b4a-1cf8b6574c60', 1, '2027-01-01 08:48:52.49819+00', NULL, 1, 567132432, '00-64cd20e6f45d22c1fbb83ed6b0fc697e-d75197972155cafb-01'),
	('w1', 'creada', '403c5d5a7a1e4bb3e83ee45d54f06d0e144587c1b55e4d517cd7d5fc0dcea3e6', '{"id": "w1", "event": "creada", "channels": "waived"}', NULL, 'd6407dda-22e2-45ce-87b1-2a30096be029', 1, '2027-01-01 08:48:59.110537+00', NULL, 2, 567132432, '00-494b76adfe1cba76ac068436e4e5c76d-f2969d0a143b51ca-01'),
	('s1', 'creada', '85964ad505afc26d983d23794adddd17e9e04144ac40321d8c58d002fcecd5e1', '{"id": "s1", "note": "Ñandú", "event": "creada", "channels": "found"}', NULL, 'd2b6acf2-c94b-45ab-b455-68ffa4f1ecea', 1, '2027-01-01 08:49:00.4778+00', NULL, 2, 567132432, '00-3419b3fc7adfd6cdcf10e703cf2476f5-65575d4b5e05bda8-01'),
	('c1', 'creada', 'a3b4a4d634107fbf069bb3d834b3f72433deb9e8443a17e42192715f8a730126', '{"id": "c1", "event": "creada", "channels": "spanned"}', NULL, '1bb9278d-9ca3-45c0-9a2e-4704c8a5234b', 1, '2027-01-01 08:49:02.639708+00', NULL, 2, 567132432, '00-0af7651916cd43dd8448eb211c80319c-960348744975cfa1-01'),
	('d1', 'creada', '32c51af3b74220d7024f68ed8dd5d822d4e8801f698311bb75bb1c2ef8911836', '{"id": "d1", "event": "creada", "channels": "spent"}', NULL, '94e31b63-3e3a-4314-87be-fe5ec0688d31', 1, '2027-01-01 08:49:05.978903+00', NULL, 2, 567132432, '00-236963e739c50c981ba99c022371e002-569c6800efd8d970-01'),
	('d2', 'creada', '5dc41bbad4dbd92cec5e95c7433f7e18941c42761924fa598f2d49089b8cb01f', '{"id": "d2", "event": "creada", "channels": "spent"}', NULL, '5908efca-fc78-4730-9bae-d11ec38c83b7', 1, '2027-01-01 08:49:06.053473+00', NULL, 2, 567132432, '00-ba825a09e3532703ed9b856877ec97fd-ea85dc6f50b5f04c-01'),
	('p1', 'creada', 'b60901f6d14e9b04ffc5e09f31a134a81ee2b14565b29db7364adfafda09a2ae', '{"id": "p1", "event": "creada", "channels": "sealed"}', NULL, '6ef2313c-034a-494b-ad5c-59d4d5b8a8f6', 1, '2027-01-01 08:49:07.311553+00', NULL, 2, 567132432, '00-4f508b9bd74156c2b42a34580862e6d6-6c4b51a71444c063-01'),
	('n1', 'creada', 'e7fe33c0d4754a408947610d44fb372ddf9b3e51af542dea24dba7b68894138a', '{"id": "n1", "event": "creada", "channels": "picky"}', NULL, 'e03ed2e2-9e6d-4436-852e-492d83ca9b9a', 1, '2027-01-01 08:49:10.081787+00', NULL, 2, 567132432, '00-80327e2c2434f605b45b8a2093894f14-6a09af627e88bc45-01'),
	('n2', 'creada', '60054828eba862b43e0d5f588709a9a6594700ad3bfb9c4514847da02c27bf0f', '{"id": "n2", "event": "creada", "channels": "picky"}', NULL, '516a64aa-acf8-4f61-85e7-99cd013c2cea', 1, '2027-01-01 08:49:10.118921+00', NULL, 2, 567132432, '00-70d0115c16b5b3f55243f268ca0e1f1d-b1ca3c49b1f23ffa-01'),
	('n3', 'creada', 'a59c45ef08ba22c0c671958a776ec5a1c31cfbd414f2d2192a8b4f80c5612e9e', '{"id": "n3", "event": "creada", "channels": "picky"}', NULL, '607a6882-2aa6-4a06-aff8-2d0f3303547c', 1, '2027-01-01 08:49:10.142302+00', NULL, 2, 567132432, '00-1853ce24d2172c307478397c34256924-9edea6ce45991e71-01'),
	('n4', 'creada', '2effb544b94309e1f385c4d5c38ce3234c353c68d982f01609bfd4ff81659be0', '{"id": "n4", "event": "creada", "channels": "picky"}', NULL, '87861130-f579-40a2-9a33-e2d7e4ed7f88', 1, '2027-01-01 08:49:10.171268+00', NULL, 2, 567132432, '00-894bf055aa587105725f90a2448ee539-4233bd6507eaf915-01'),
	('b1', 'creada', 'e9637664de8d266dac6679ce808b647c1a331573b979e4de14f0fdf33f8346ad', '{"id": "b1", "event": "creada", "channels": "bulk"}', NULL, '30e2d649-401a-4e49-b297-c55960b01259', 1, '2027-01-01 08:49:10.412813+00', NULL, 2, 567132432, '00-a5cdafe7f4b73f2e2b9012f51ce04787-e23091f8f0284663-01'),
	('b2', 'creada', '2b5f2122c87f346b63859094d89188e661fe5119bd7bf870ca92f15a5426f470', '{"id": "b2", "event": "creada", "channels": "bulk"}', NULL, '136f87be-5c5c-444a-997c-8c102c3cf638', 1, '2027-01-01 08:49:10.426165+00', NULL, 2, 567132432, '00-17e554bf8eead933a1a53871201ae81e-7c8aedf080ad03cf-01'),
	('b3', 'creada', '09f0f5866233b3630908038d29940d1b3af8926632f3caf95ece5e747f2e6493', '{"id": "b3", "event": "creada", "channels": "bulk"}', NULL, '94ea5751-4e42-4d58-9597-96e6ee89178e', 1, '2027-01-01 08:49:10.465382+00', NULL, 2, 567132432, '00-7dc8f7c9efd1f0e91a420d108dcb26f0-23208bab5a5953d9-01');

INSERT INTO public.operacion VALUES
	(23, 'r30', 'creada', 'prices', 'pendiente', 'c2262324d02a8578b54ea19d3744a23de781e07df916d99c3651d6b6420df40c', '5a055bd3-bc8e-443d-b87c-bd6ccf3375e1', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:51.845367+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(24, 'r31', 'creada', 'prices', 'pendiente', 'b04bbe691136211328d2e17c700ce590661ece5471bed6242946cde0716b30fa', 'c51f3518-dcfe-4ce5-8b41-1f2d18602aed', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:51.902164+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(25, 'r32', 'creada', 'prices', 'pendiente', '73bfa53c8312a1d61de660bdc199aa2f1b82168d42595b091c8492d01102147f', 'b57226b7-c799-426f-ad32-22c1935f9ab4', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:51.919526+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(26, 'r33', 'creada', 'prices', 'pendiente', '6b97db6de9fe911457885385d5d75846a0ec375b3a354f6c0750662e5de9bc49', '1b049308-a109-4d85-ac26-5607d5b711c6', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:51.954643+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(27, 'r34', 'creada', 'prices', 'pendiente', '7537e6cf07a28bcecd766f54cffe38f4b76b1d5a8a60f27ca7622b4e78eab24f', 'd8743290-5868-40a0-acca-6aeed238b9af', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:52.027451+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(28, 'r35', 'creada', 'prices', 'pendiente', 'd7aa8a14eda34fbc393acfe7fc029caff74fc3732e2e872b101d878b9111c841', '4be5953a-14b3-42db-9247-eaac3ab0ffd8', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:52.05771+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(29, 'r36', 'creada', 'prices', 'pendiente', 'b8bc56d918dc77e9ea932b4f20c2e0c4d958f0ac7c4e04ccce0ba5df6f9b3730', 'a0cb0497-da5d-4bcb-abae-feff043691f8', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:52.101642+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(30, 'r37', 'creada', 'prices', 'pendiente', 'c77cd39b7714253aaea0f2b0ca432835bfce97e5f3be7be7f48f980c8e2cbf20', '36b40e66-cceb-4e60-a080-65daf0b088c4', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:52.132452+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(31, 'r38', 'creada', 'prices', 'pendiente', 'e7ff5e458c7dab31a3c6055d1a05c69c709d9c3ba3e24f0cc47ec1968d0df21f', 'fd629cae-eab3-47e0-a9d0-575ed74a5118', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:52.196672+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(34, 'r41', 'creada', 'prices', 'pendiente', 'ecad7f25b9146310526af89e6a6668962db4c120e1e7cc0f3d80c73d0981b275', 'deae9b06-9415-42dc-bac2-afec64bd58e9', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:52.281846+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(36, 'r43', 'creada', 'prices', 'pendiente', '41e4e73c0efca4a6296bd5407e7734b2191cb8dcc37b9290e39173abcd899429', 'f169b3d8-8e0d-4e1a-a828-51dac40b17c3', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:52.380921+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(39, 'r46', 'creada', 'prices', 'pendiente', '798bbf70d1a1ae4da98b5f88d16c27d7fc0961e1aafc6ac2d91d9820dbcac5f3', '21c50ac0-e26b-401a-a352-4925e02e66b8', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:52.459632+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(40, 'r47', 'creada', 'prices', 'pendiente', '6ed66b9de913f134f1c3424d5d3e97ef7dc12095f837e3945c552657cd66e6bc', '5216139d-44fa-4b63-ab48-2fb858e1825e', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:52.468474+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(42, 'r49', 'creada', 'prices', 'pendiente', 'd6985e486348febf0094cfc7caea52f6f8df58ac29dd0a3c5721625ae87b7891', 'f7311a19-3961-4d6c-9407-f35a3a4b8912', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:52.540944+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(43, 'r50', 'creada', 'prices', 'aceptada', 'dc417d7f219a45c63f08e881fe1364acc7018d46e9f0a92d8c5dfbae2f3fbc03', '5c19ff63-2378-41e8-9e4f-5be6cfa058bb', 1, 1, 1, 1, '2027-01-01 08:48:52.665985+00', NULL, NULL, '2027-01-01 08:48:52.588154+00', '2027-01-01 08:48:52.588154+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(32, 'r39', 'creada', 'prices', 'pendiente', '5db679081c46667aca19cff42bda88c1e0e35b698b36d095d8ccb3f4054522a9', 'acef9bab-572f-40df-a94d-c3d465f3dfad', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:52.240482+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(33, 'r40', 'creada', 'prices', 'pendiente', 'f9ebe7520de561a64d09ba1d2748f6b707626047ba578ef793cda651d04e3941', '158dbf94-5a12-4f12-9fc4-2bc51cefaf75', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:52.271228+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(35, 'r42', 'creada', 'prices', 'pendiente', '1b8e7acf2415b243980c84a8b3c33fa8539dd06b67e77fbefa907f6c2387cc0e', 'a5c9abe1-a099-47f9-acbf-859289fb6164', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:52.314551+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(38, 'r45', 'creada', 'prices', 'pendiente', '0b9ae00d30583eacfd18f1d3d69947c5627abff92f37aad6d16c6376b0e35588', 'fe7ded27-3b30-471e-bdee-05eaef525d0b', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:52.431578+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(37, 'r44', 'creada', 'prices', 'pendiente', '14689bdf42262a82164a271a3bd893783611dec3a53141d55371acdd44b5865a', '5537284f-b20a-4cec-920e-b42445a73310', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:52.404848+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(2, 'm1', 'creada', 'successor', 'pendiente', '3dcb0480ad6d45ff849d067726857b2c1c20aa4d9b89a8a14cb05cb68366a4b1', '92af24e9-495d-4e3d-a0f0-4df8736e73f2', 1, 1, 0, 0, '2027-01-01 08:48:58.068039+00', NULL, NULL, '2027-01-01 08:48:50.43147+00', '2027-01-01 08:48:50.43147+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(3, 'r10', 'creada', 'prices', 'pendiente', 'af3e68af34f7c379b4a6a252e0c687616ae78d71c3c7bbf65bf3703404145cc8', '065ec454-541d-4a02-a658-c21f0fdde591', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:50.582415+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(4, 'r11', 'creada', 'prices', 'pendiente', '99309c9b79823173beab1cb82ac492d1991ed133ebc160ec58c7f333fd03c266', 'eed6ac08-a685-4aed-9ba6-f3e1a6645c2e', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:50.664461+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(5, 'r12', 'creada', 'prices', 'pendiente', '19dafcd005dd8b59905e093cff41c8d51f92c3e2b93827e575968931a19c691d', '56bc8159-4e18-44a3-a495-5d43d8c09f06', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:50.747837+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(6, 'r13', 'creada', 'prices', 'pendiente', '2955e358505bd72dfb09ee3f2d0805d39f5ea7946c94e047cbc3632010c7330c', 'b53a2183-f4e6-45b3-9354-eafe74e4b9bf', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:50.789496+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(7, 'r14', 'creada', 'prices', 'pendiente', '7b84c71adede3eafa0eaa4f051238109161089d87fde975ef1b133a41dc8917d', 'be750d74-755f-401a-b431-0a7911d1b563', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:50.849404+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(8, 'r15', 'creada', 'prices', 'pendiente', '6748d7b700710fc221ffdf224d8ace2614a7566e0c2aea08461fc289a98033f5', '4b31123e-aaba-4873-bd17-2f52719eba76', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:50.880805+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(9, 'r16', 'creada', 'prices', 'pendiente', '5e4b3c3cbff2e087885f5968c8c90ebf64e43e89caef53db00c02313fd65a87c', '1160b323-85e5-4307-8dc0-90fe857708c5', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:50.953044+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(41, 'r48', 'creada', 'prices', 'pendiente', '2d805cad77df84af2c55820b37fec6ddf90389e29d49617cd090b8727dbe9bf2', '6d1a22cc-6a18-47e0-8b4a-1cf8b6574c60', 2, 2, 1, 0, '2027-01-01 08:48:58.760244+00', NULL, NULL, '2027-01-01 08:48:52.49819+00', '2027-01-01 08:48:58.760244+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(49, 'c1', 'creada', 'spanned', 'pendiente', 'a3b4a4d634107fbf069bb3d834b3f72433deb9e8443a17e42192715f8a730126', '1bb9278d-9ca3-45c0-9a2e-4704c8a5234b', 1, 1, 0, 0, '2027-01-01 08:49:02.639708+00', NULL, NULL, '2027-01-01 08:49:02.639708+00', '2027-01-01 08:49:02.639708+00', false, 2, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(50, 'd1', 'creada', 'spent', 'conciliacion_pendiente', '32c51af3b74220d7024f68ed8dd5d822d4e8801f698311bb75bb1c2ef8911836', '94e31b63-3e3a-4314-87be-fe5ec0688d31', 1, 1, 1, 0, '2027-01-01 08:49:06.245943+00', NULL, '500 ', '2027-01-01 08:49:05.978903+00', '2027-01-01 08:49:05.978903+00', false, 2, '{}', false, false, 0, false, NULL, 0, NULL, 52),
	(10, 'r17', 'creada', 'prices', 'pendiente', '4b2ad8b7c0e70e06341b47199210992e7923e280af0cfd76781233a25fc8c0f5', 'b7966b6b-8ad6-434a-a959-987de22f3cfb', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:51.022768+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(11, 'r18', 'creada', 'prices', 'pendiente', 'a5dd4e1536eb01eab7c34c2a46a24fd0103a6af32e3bc49aa0e4428a5b6c4740', 'c3341b9e-eef3-4ba5-bd87-4fa8a6179edf', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:51.120867+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(12, 'r19', 'creada', 'prices', 'pendiente', 'ceff5d5950db1f48a257cf2331b51880250647c95ca7a894e0e996a1cd1fd946', '390005cd-a1de-4204-b374-e6103cec4ef1', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:51.241266+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(13, 'r20', 'creada', 'prices', 'pendiente', 'dd06548c24700c486f071312e8eb433e01b4d84cc48d22e6c2d0f5c53202802a', '985b4383-6e85-4798-a682-a226176da1af', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:51.277864+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(14, 'r21', 'creada', 'prices', 'pendiente', '5ca141066978d828fe9c6da3a7a78090e20ffeed51fff2cff4cdc5dc5748fb2a', '6cd716ed-9c66-4201-ac75-31d8cfeb3073', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:51.342112+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(15, 'r22', 'creada', 'prices', 'pendiente', '059df623e02790599eb6c404a4200196fa63d6e139ac49811e53a42c9732f549', '6ca7a63b-90ac-43a3-9d1c-6b1ab70ab25e', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:51.37231+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(16, 'r23', 'creada', 'prices', 'pendiente', '62437f3a213c3cac01146d84f891a054493bc821b3749e47134ffc0add891c92', '3cce39b0-6584-4ab5-a68d-4d770364f1b2', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:51.438833+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(17, 'r24', 'creada', 'prices', 'pendiente', '100f0f40b1905c29ce08050777f74f7101453293f3d0183fc1b673dcb776f632', 'e8c36c80-b384-4de9-bb5b-e9e690cc7109', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:51.510955+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(18, 'r25', 'creada', 'prices', 'pendiente', '22c221b5ebe2cc4727a3f3557ece56c6787b48d4d27e321135cfe871d7f3b5ac', 'c086b5e0-005e-4f76-ab6b-d4ab2c56ed57', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:51.554522+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(19, 'r26', 'creada', 'prices', 'pendiente', '8b2dc2ce9b1cb390711d6a4ed66fa0ef1472d95b6500b7c44736160e29798fe5', 'c23c3f4f-0aa1-48cb-a025-3266986b6ec0', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:51.616724+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(20, 'r27', 'creada', 'prices', 'pendiente', 'e1a87a19fae6aab08d97b503c491b44d4bcd8f219f0968610712db508ff81431', '89057eb9-63bf-4c5d-9332-47be578c40cf', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:51.731767+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(21, 'r28', 'creada', 'prices', 'pendiente', '3955da057d75b01408f680cd290315458cf8a8559168f45eec51a989f2a69c46', '754ea840-d3b5-44fb-9bfe-c09aa6aebd7e', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:51.800561+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(22, 'r29', 'creada', 'prices', 'pendiente', 'b53338ea4dadf37e41f44d34d86e19ca5c96bc84d9eea194cc480607fe99d3c4', 'caee1f63-1f53-4976-9e3b-32216f02a56d', 2, 2, 1, 0, '2027-01-01 08:48:58.487298+00', NULL, NULL, '2027-01-01 08:48:51.825831+00', '2027-01-01 08:48:58.487298+00', false, 1, '{}', false, false, 0, false, '{"1": "aceptada"}', 1, 1, NULL),
	(44, 'w1', 'creada', 'waived', 'aceptada', '403c5d5a7a1e4bb3e83ee45d54f06d0e144587c1b55e4d517cd7d5fc0dcea3e6', 'd6407dda-22e2-45ce-87b1-2a30096be029', 1, 1, 1, 1, '2027-01-01 08:48:59.350322+00', NULL, NULL, '2027-01-01 08:48:59.110537+00', '2027-01-01 08:48:59.110537+00', false, 2, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(48, 's1', 'creada', 'found', 'aceptada', '85964ad505afc26d983d23794adddd17e9e04144ac40321d8c58d002fcecd5e1', 'd2b6acf2-c94b-45ab-b455-68ffa4f1ecea', 1, 1, 1, 1, '2027-01-01 08:49:00.633624+00', NULL, NULL, '2027-01-01 08:49:00.4778+00', '2027-01-01 08:49:00.4778+00', false, 2, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(51, 'd2', 'creada', 'spent', 'conciliacion_pendiente', '5dc41bbad4dbd92cec5e95c7433f7e18941c42761924fa598f2d49089b8cb01f', '5908efca-fc78-4730-9bae-d11ec38c83b7', 1, 1, 1, 0, '2027-01-01 08:49:06.245943+00', NULL, '500 ', '2027-01-01 08:49:06.053473+00', '2027-01-01 08:49:06.053473+00', false, 2, '{}', false, false, 0, false, NULL, 0, NULL, 52),
	(56, 'p1', 'creada', 'sealed', 'enviando', 'b60901f6d14e9b04ffc5e09f31a134a81ee2b14565b29db7364adfafda09a2ae', '6ef2313c-034a-494b-ad5c-59d4d5b8a8f6', 1, 1, 1, 1, '2027-01-01 08:49:37.365483+00', NULL, NULL, '2027-01-01 08:49:07.311553+00', '2027-01-01 08:49:07.311553+00', false, 2, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(59, 'n3', 'creada', 'picky', 'enviando', 'a59c45ef08ba22c0c671958a776ec5a1c31cfbd414f2d2192a8b4f80c5612e9e', '607a6882-2aa6-4a06-aff8-2d0f3303547c', 1, 1, 1, 0, 'infinity', NULL, 'Its batch was refused, and it goes in another: 422 ', '2027-01-01 08:49:10.142302+00', '2027-01-01 08:49:10.142302+00', false, 2, '{}', false, false, 0, true, NULL, 0, NULL, 63),
	(60, 'n4', 'creada', 'picky', 'enviando', '2effb544b94309e1f385c4d5c38ce3234c353c68d982f01609bfd4ff81659be0', '87861130-f579-40a2-9a33-e2d7e4ed7f88', 1, 1, 1, 0, 'infinity', NULL, 'Its batch was refused, and it goes in another: 422 ', '2027-01-01 08:49:10.171268+00', '2027-01-01 08:49:10.171268+00', false, 2, '{}', false, false, 0, true, NULL, 0, NULL, 63),
	(57, 'n1', 'creada', 'picky', 'enviando', 'e7fe33c0d4754a408947610d44fb372ddf9b3e51af542dea24dba7b68894138a', 'e03ed2e2-9e6d-4436-852e-492d83ca9b9a', 1, 1, 2, 0, 'infinity', NULL, 'Its batch was refused, and it goes in another: 422 ', '2027-01-01 08:49:10.081787+00', '2027-01-01 08:49:10.081787+00', false, 2, '{}', false, false, 0, true, NULL, 0, NULL, 62),
	(58, 'n2', 'creada', 'picky', 'enviando', '60054828eba862b43e0d5f588709a9a6594700ad3bfb9c4514847da02c27bf0f', '516a64aa-acf8-4f61-85e7-99cd013c2cea', 1, 1, 2, 0, 'infinity', NULL, 'Its batch was refused, and it goes in another: 422 ', '2027-01-01 08:49:10.118921+00', '2027-01-01 08:49:10.118921+00', false, 2, '{}', false, false, 0, true, NULL, 0, NULL, 62),
	(64, 'b1', 'creada', 'bulk', 'enviando', 'e9637664de8d266dac6679ce808b647c1a331573b979e4de14f0fdf33f8346ad', '30e2d649-401a-4e49-b297-c55960b01259', 1, 1, 1, 0, 'infinity', NULL, NULL, '2027-01-01 08:49:10.412813+00', '2027-01-01 08:49:10.412813+00', false, 2, '{}', false, false, 0, true, NULL, 0, NULL, 67),
	(65, 'b2', 'creada', 'bulk', 'enviando', '2b5f2122c87f346b63859094d89188e661fe5119bd7bf870ca92f15a5426f470', '136f87be-5c5c-444a-997c-8c102c3cf638', 1, 1, 1, 0, 'infinity', NULL, NULL, '2027-01-01 08:49:10.426165+00', '2027-01-01 08:49:10.426165+00', false, 2, '{}', false, false, 0, true, NULL, 0, NULL, 67),
	(66, 'b3', 'creada', 'bulk', 'pendiente', '09f0f5866233b3630908038d29940d1b3af8926632f3caf95ece5e747f2e6493', '94ea5751-4e42-4d58-9597-96e6ee89178e', 1, 1, 0, 0, '2027-01-01 08:49:10.465382+00', NULL, NULL, '2027-01-01 08:49:10.465382+00', '2027-01-01 08:49:10.465382+00', false, 2, '{}', false, false, 0, false, NULL, 0, NULL, NULL);

INSERT INTO public.operador VALUES
	('Íñigo', 'viewer', '\xd1c39ffba3ade2c3431406ba69efd6c2d87a2782b82f4afee50b817b309b390b', '2027-01-01 08:49:02.729+00');

INSERT INTO public.orden VALUES
	('r10', 'prices', '{}', '2027-01-01 08:48:50.582415+00', false, '{1}'),
	('r11', 'prices', '{}', '2027-01-01 08:48:50.664461+00', false, '{1}'),
	('r12', 'prices', '{}', '2027-01-01 08:48:50.747837+00', false, '{1}'),
	('r13', 'prices', '{}', '2027-01-01 08:48:50.789496+00', false, '{1}'),
	('r14', 'prices', '{}', '2027-01-01 08:48:50.849404+00', false, '{1}'),
	('r15', 'prices', '{}', '2027-01-01 08:48:50.880805+00', false, '{1}'),
	('r16', 'prices', '{}', '2027-01-01 08:48:50.953044+00', false, '{1}'),
	('r17', 'prices', '{}', '2027-01-01 08:48:51.022768+00', false, '{1}'),
	('r18', 'prices', '{}', '2027-01-01 08:48:51.120867+00', false, '{1}'),
	('r19', 'prices', '{}', '2027-01-01 08:48:51.241266+00', false, '{1}'),
	('r20', 'prices', '{}', '2027-01-01 08:48:51.277864+00', false, '{1}'),
	('r21', 'prices', '{}', '2027-01-01 08:48:51.342112+00', false, '{1}'),
	('r22', 'prices', '{}', '2027-01-01 08:48:51.37231+00', false, '{1}'),
	('r23', 'prices', '{}', '2027-01-01 08:48:51.438833+00', false, '{1}'),
	('r24', 'prices', '{}', '2027-01-01 08:48:51.510955+00', false, '{1}'),
	('r25', 'prices', '{}', '2027-01-01 08:48:51.554522+00', false, '{1}'),
	('r26', 'prices', '{}', '2027-01-01 08:48:51.616724+00', false, '{1}'),
	('r27', 'prices', '{}', '2027-01-01 08:48:51.731767+00', false, '{1}'),
	('r28', 'prices', '{}', '2027-01-01 08:48:51.800561+00', false, '{1}'),
	('r29', 'prices', '{}', '2027-01-01 08:48:51.825831+00', false, '{1}'),
	('r30', 'prices', '{}', '2027-01-01 08:48:51.845367+00', false, '{1}'),
	('r31', 'prices', '{}', '2027-01-01 08:48:51.902164+00', false, '{1}'),
	('r32', 'prices', '{}', '2027-01-01 08:48:51.919526+00', false, '{1}'),
	('r33', 'prices', '{}', '2027-01-01 08:48:51.954643+00', false, '{1}'),
	('r34', 'prices', '{}', '2027-01-01 08:48:52.027451+00', false, '{1}'),
	('r35', 'prices', '{}', '2027-01-01 08:48:52.05771+00', false, '{1}'),
	('r36', 'prices', '{}', '2027-01-01 08:48:52.101642+00', false, '{1}'),
	('r37', 'prices', '{}', '2027-01-01 08:48:52.132452+00', false, '{1}'),
	('r38', 'prices', '{}', '2027-01-01 08:48:52.196672+00', false, '{1}'),
	('r39', 'prices', '{}', '2027-01-01 08:48:52.240482+00', false, '{1}'),
	('r40', 'prices', '{}', '2027-01-01 08:48:52.271228+00', false, '{1}'),
	('r41', 'prices', '{}', '2027-01-01 08:48:52.281846+00', false, '{1}'),
	('r42', 'prices', '{}', '2027-01-01 08:48:52.314551+00', false, '{1}'),
	('r43', 'prices', '{}', '2027-01-01 08:48:52.380921+00', false, '{1}'),
	('r44', 'prices', '{}', '2027-01-01 08:48:52.404848+00', false, '{1}'),
	('r45', 'prices', '{}', '2027-01-01 08:48:52.431578+00', false, '{1}'),
	('r46', 'prices', '{}', '2027-01-01 08:48:52.459632+00', false, '{1}'),
	('r47', 'prices', '{}', '2027-01-01 08:48:52.468474+00', false, '{1}'),
	('r48', 'prices', '{}', '2027-01-01 08:48:52.49819+00', false, '{1}'),
	('r49', 'prices', '{}', '2027-01-01 08:48:52.540944+00', false, '{1}'),
	('r50', 'prices', '{}', '2027-01-01 08:48:52.588154+00', false, '{1}'),
	('m1', 'successor', '{}', '2027-01-01 08:48:50.43147+00', false, '{1}'),
	('w1', 'waived', '{"embarcada": true}', '2027-01-01 08:48:59.110537+00', false, '{2}'),
	('s1', 'found', '{}', '2027-01-01 08:49:00.4778+00', false, '{2}'),
	('c1', 'spanned', '{}', '2027-01-01 08:49:02.639708+00', false, '{2}'),
	('d1', 'spent', '{}', '2027-01-01 08:49:05.978903+00', false, '{2}'),
	('d2', 'spent', '{}', '2027-01-01 08:49:06.053473+00', false, '{2}'),
	('p1', 'sealed', '{}', '2027-01-01 08:49:07.311553+00', false, '{2}'),
	('n1', 'picky', '{}', '2027-01-01 08:49:10.081787+00', false, '{2}'),
	('n2', 'picky', '{}', '2027-01-01 08:49:10.118921+00', false, '{2}'),
	('n3', 'picky', '{}', '2027-01-01 08:49:10.142302+00', false, '{2}'),
	('n4', 'picky', '{}', '2027-01-01 08:49:10.171268+00', false, '{2}'),
	('b1', 'bulk', '{}', '2027-01-01 08:49:10.412813+00', false, '{2}'),
	('b2', 'bulk', '{}', '2027-01-01 08:49:10.426165+00', false, '{2}'),
	('b3', 'bulk', '{}', '2027-01-01 08:49:10.465382+00', false, '{2}');

INSERT INTO public.paso VALUES
	(2, 2, 'sleeper', '2.5', NULL, '2027-01-15 08:49:03.94+00', 0, 0, false),
	(16, 4, 'each/piezas', '250604265977269/1', NULL, '2027-01-02 08:49:05.408+00', 0, 0, true),
	(22, 7, 'caller', '1.2', '{"type":"task","form":"code","step":"1.2","number":1,"state":"Call","resource":"send","input":null,"key":"842a68ff6fb5347ad9c0788358e25be2"}', '2027-01-01 08:49:40.028066+00', 1, 0, false);

INSERT INTO public.pieza VALUES
	(4, 'value/IqEFKpIFKv3VpePnDcCpbg', '{"label":"a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, ","items":[0,1,2,3,4,5,6,7,8,9,10,11]}'),
	(4, 'value/y-wMXX-vN3cf9TOvCOHpVw', '"a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, "'),
	(4, 'thread/10', '{"key":"/10","phase":"queued","state":"Ask","data":{"value":10},"place":"2H9ZjE_YVDxyNlHYeJFr3A"}'),
	(4, 'thread/11', '{"key":"/11","phase":"queued","state":"Ask","data":{"value":11},"place":"joljBMCe_wQIB7OJgCnX0w"}'),
	(4, 'value/snURUBYHQTdnEQcNjrhnbA', '{"label":"a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, ","items":[0,1,2,3,4,5,6,7,8,9,10,11]}'),
	(4, 'thread/7', '{"key":"/7","phase":"waiting","state":"Ask","data":{"value":7},"place":"oRj2LqZeZR8MAw8Ljd5Oag","visits":{"#Ask":1},"visit":{"id":"!wxj4150EHUmqOCf5juBk4Q","order":250604265977262,"enteredAt":1798793344570,"retries":[]},"owed":{}}'),
	(4, 'thread/8', '{"key":"/8","phase":"waiting","state":"Ask","data":{"value":8},"place":"mvMc1GZDhRYWNWcwktVpkw","visits":{"#Ask":1},"visit":{"id":"!4vxlZG8mACqKygSOevKe-A","order":250604265977264,"enteredAt":1798793344570,"retries":[]},"owed":{}}'),
	(4, 'thread/3', '{"key":"/3","phase":"waiting","state":"Ask","data":{"value":3},"place":"erMkF6Qo63xSiBPPsbetzg","visits":{"#Ask":1},"visit":{"id":"!FElTpWHSmzkP4pA_8Vz4tA","order":250604265977254,"enteredAt":1798793344570,"retries":[]},"owed":{}}'),
	(4, 'token/HyOaXts9a4YYwJqnP4xoGQ/', '"/2"'),
	(4, 'token/s4_gdgYhe3UnFVAJHjPqrA/', '"/3"'),
	(4, 'token/9CvpCU7g5aYvl9V_hG9Y-Q/', '"/4"'),
	(4, 'thread/1', '{"key":"/1","phase":"waiting","state":"Pause","data":{"value":10},"place":"_PF9fdrlf1GQfTqLB-pTHA","visits":{"#Ask":1,"#Pause":1},"visit":{"id":"QOeAJMUDUcj-q7Bq2GRuWw","order":250604265977268,"enteredAt":1798793345408,"retries":[],"due":1798879745408},"owed":{"wait":"250604265977269/1"}}'),
	(4, 'token/ayxSKzansW4t03kQ-B5yjA/', '"/5"'),
	(4, 'thread/0', '{"key":"/0","phase":"done","state":"Pause","data":{"value":0},"place":"NcaCx10v3fW6n72QF0SySQ","bytes":1}'),
	(4, 'token/OQRdqY1vi_JM3UVGI6qOCA/', '"/6"'),
	(4, 'token/lwweajqk5Uj7bMi9FV8K3Q/', '"/7"'),
	(4, 'token/9HEI1K2sLFeqXfqL4rzRtQ/', '"/8"'),
	(4, 'thread/2', '{"key":"/2","phase":"waiting","state":"Ask","data":{"value":2},"place":"atGa8_31h8xgykaCea0_aw","visits":{"#Ask":1},"visit":{"id":"!AwBaCUosdbbcTPHwppCDdg","order":250604265977252,"enteredAt":1798793344570,"retries":[]},"owed":{}}'),
	(4, 'thread/4', '{"key":"/4","phase":"waiting","state":"Ask","data":{"value":4},"place":"UlX200evHgON2AoXwXDXCQ","visits":{"#Ask":1},"visit":{"id":"!KZYIAjDUG8S9NuldDNFvfA","order":250604265977256,"enteredAt":1798793344570,"retries":[]},"owed":{}}'),
	(4, 'thread/5', '{"key":"/5","phase":"waiting","state":"Ask","data":{"value":5},"place":"Yc4PYLuRMj5Wa_bwgHRfQw","visits":{"#Ask":1},"visit":{"id":"!5UF9TIWqcNNbwWfzeFnyXQ","order":250604265977258,"enteredAt":1798793344570,"retries":[]},"owed":{}}'),
	(4, 'thread/6', '{"key":"/6","phase":"waiting","state":"Ask","data":{"value":6},"place":"eEM719FAJtbcN3KGOsh1lg","visits":{"#Ask":1},"visit":{"id":"!shSsOPLB7f8ImLoz5-7Yng","order":250604265977260,"enteredAt":1798793344570,"retries":[]},"owed":{}}'),
	(4, 'token/Jb40rpcC8dYD5YQ9mu9-6Q/', '"/9"'),
	(4, 'thread/9', '{"key":"/9","phase":"waiting","state":"Ask","data":{"value":9},"place":"UwkGKhJtwx6xzQsI_N6f_A","visits":{"#Ask":1},"visit":{"id":"!zwtijdIX0KzGZNRaXXUkew","order":250604265977270,"enteredAt":1798793345449,"retries":[]},"owed":{}}');

INSERT INTO public.rastreo VALUES
	('traced', 'd403c116-3158-49ba-9cb3-4922c11a7b99', 2, 1, '{"body":"wanted"}', false, 'ana', '2027-01-01 09:49:01.13394+00', false);

INSERT INTO public.recepcion OVERRIDING SYSTEM VALUE VALUES
	(1, 'ticket-t1-opened', '/tickets', '2027-01-01 08:48:48.614+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(2, 'orden-m1-creada', '/orders', '2027-01-01 08:48:50.474+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(3, 'orden-r10-creada', '/orders', '2027-01-01 08:48:50.613+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(4, 'orden-r11-creada', '/orders', '2027-01-01 08:48:50.691+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(5, 'orden-r12-creada', '/orders', '2027-01-01 08:48:50.753+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(6, 'orden-r13-creada', '/orders', '2027-01-01 08:48:50.819+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(7, 'orden-r14-creada', '/orders', '2027-01-01 08:48:50.858+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(8, 'orden-r15-creada', '/orders', '2027-01-01 08:48:50.921+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(9, 'orden-r16-creada', '/orders', '2027-01-01 08:48:50.984+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(10, 'orden-r17-creada', '/orders', '2027-01-01 08:48:51.063+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(11, 'orden-r18-creada', '/orders', '2027-01-01 08:48:51.149+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(12, 'orden-r19-creada', '/orders', '2027-01-01 08:48:51.259+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(13, 'orden-r20-creada', '/orders', '2027-01-01 08:48:51.283+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(14, 'orden-r21-creada', '/orders', '2027-01-01 08:48:51.349+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(15, 'orden-r22-creada', '/orders', '2027-01-01 08:48:51.379+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(16, 'orden-r23-creada', '/orders', '2027-01-01 08:48:51.481+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(17, 'orden-r24-creada', '/orders', '2027-01-01 08:48:51.522+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(18, 'orden-r25-creada', '/orders', '2027-01-01 08:48:51.566+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(19, 'orden-r26-creada', '/orders', '2027-01-01 08:48:51.624+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(20, 'orden-r27-creada', '/orders', '2027-01-01 08:48:51.745+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(21, 'orden-r28-creada', '/orders', '2027-01-01 08:48:51.805+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(22, 'orden-r29-creada', '/orders', '2027-01-01 08:48:51.829+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(23, 'orden-r30-creada', '/orders', '2027-01-01 08:48:51.848+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(24, 'orden-r31-creada', '/orders', '2027-01-01 08:48:51.905+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(25, 'orden-r32-creada', '/orders', '2027-01-01 08:48:51.928+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(26, 'orden-r33-creada', '/orders', '2027-01-01 08:48:51.962+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(27, 'orden-r34-creada', '/orders', '2027-01-01 08:48:52.037+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(28, 'orden-r35-creada', '/orders', '2027-01-01 08:48:52.063+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(29, 'orden-r36-creada', '/orders', '2027-01-01 08:48:52.116+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(30, 'orden-r37-creada', '/orders', '2027-01-01 08:48:52.138+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(31, 'orden-r38-creada', '/orders', '2027-01-01 08:48:52.219+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(32, 'orden-r39-creada', '/orders', '2027-01-01 08:48:52.244+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(33, 'orden-r40-creada', '/orders', '2027-01-01 08:48:52.274+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(34, 'orden-r41-creada', '/orders', '2027-01-01 08:48:52.283+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(35, 'orden-r42-creada', '/orders', '2027-01-01 08:48:52.319+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(36, 'orden-r43-creada', '/orders', '2027-01-01 08:48:52.383+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(37, 'orden-r44-creada', '/orders', '2027-01-01 08:48:52.408+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(38, 'orden-r45-creada', '/orders', '2027-01-01 08:48:52.444+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(39, 'orden-r46-creada', '/orders', '2027-01-01 08:48:52.463+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(40, 'orden-r47-creada', '/orders', '2027-01-01 08:48:52.471+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(41, 'orden-r48-creada', '/orders', '2027-01-01 08:48:52.505+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(42, 'orden-r49-creada', '/orders', '2027-01-01 08:48:52.546+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(43, 'orden-r50-creada', '/orders', '2027-01-01 08:48:52.597+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(44, 'orden-w1-creada', '/orders', '2027-01-01 08:48:59.162+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(45, 'invoice-i1-issued', '/invoices', '2027-01-01 08:48:59.765+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(46, 'invoice-i1-issued', '/invoices', '2027-01-01 08:49:00.175+00', 'conflict', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(47, 'invoice-i2-paid', '/invoices', '2027-01-01 08:49:00.306+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(48, 'invoice-i2-issued', '/invoices', '2027-01-01 08:49:00.355+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(49, 'orden-s1-creada', '/orders', '2027-01-01 08:49:00.498+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(50, NULL, '/form', '2027-01-01 08:49:00.68+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(51, NULL, '/traced', '2027-01-01 08:49:02.432+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(52, 'orden-c1-creada', '/orders', '2027-01-01 08:49:02.672+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(53, 'orden-d1-creada', '/orders', '2027-01-01 08:49:05.981+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(54, 'orden-d2-creada', '/orders', '2027-01-01 08:49:06.088+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(55, 'invoice-e1-issued', '/invoices', '2027-01-01 08:49:06.296+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(56, 'invoice-e2-issued', '/invoices', '2027-01-01 08:49:06.349+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(57, 'orden-p1-creada', '/orders', '2027-01-01 08:49:07.331+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(58, 'orden-n1-creada', '/orders', '2027-01-01 08:49:10.11+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(59, 'orden-n2-creada', '/orders', '2027-01-01 08:49:10.122+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL),
	(60, 'orden-n3-creada', '/orders', '2027-01-01 08:49:10.148+00', 'accepted', 200, NULL, '04fc3dc7224f806d4c4df64e7ee78d99', 1, NULL, NULL, NULL);

INSERT INTO public.recepcion_clave VALUES
	(true, '\x6e6f74206120736563726574');

INSERT INTO public.reenvio VALUES
	(1, '{"madeAt": "2027-01-01T08:48:58.288962+00:00", "channel": "prices", "channels": ["prices"], "isUnused": false, "historyBefore": "2027-01-01T08:48:46.64857+00:00"}', 'running', 'r49', 41, '{"new": 0, "same": 0, "sent": 40, "fails": 0, "purged": 0, "differs": 40, "skipped": 0, "unknown": 0, "waiting": 0, "examined": 40}', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:48:58.302296+00', NULL);

INSERT INTO public.reglas VALUES
	(1, '78631d4e6e630c8d9c79cddb02f6de2afa3c916e2e5dc3441e5cb1c49a3b688c', '{"creada": [], "embarcada": ["creada"], "entregada": ["creada", "embarcada"]}', 'entregada', NULL, '{"bulk": {"awaitAck": false, "strictOrder": false}, "found": {"awaitAck": false, "strictOrder": false}, "picky": {"awaitAck": false, "strictOrder": false}, "spent": {"awaitAck": false, "strictOrder": false}, "prices": {"awaitAck": false, "strictOrder": false}, "sealed": {"awaitAck": false, "strictOrder": false}, "waived": {"awaitAck": false, "strictOrder": false}, "retired": {"awaitAck": false, "strictOrder": false}, "spanned": {"awaitAck": false, "strictOrder": false}}'),
	(2, '9fbf1bce5e78e223e6b7a2d03d635d5d2710422ce6a4b89e421e60f33df51e2c', '{"creada": [], "embarcada": ["creada"], "entregada": ["creada", "embarcada"]}', 'entregada', NULL, '{"bulk": {"awaitAck": false, "strictOrder": false}, "found": {"awaitAck": false, "strictOrder": false}, "picky": {"awaitAck": false, "strictOrder": false}, "spent": {"awaitAck": false, "strictOrder": false}, "prices": {"awaitAck": false, "strictOrder": false}, "sealed": {"awaitAck": false, "strictOrder": false}, "waived": {"awaitAck": false, "strictOrder": false}, "spanned": {"awaitAck": false, "strictOrder": false}, "successor": {"awaitAck": false, "strictOrder": false}}');

INSERT INTO public.replica VALUES
	(1, 1, '{retired,prices,waived,found,spanned,spent,sealed,picky,bulk}', '2027-01-01 08:48:52.808608+00', '{"bulk": 3600000, "picky": 3600000, "spent": 3600000}'),
	(2, 2, '{successor,prices,waived,found,spanned,spent,sealed,picky,bulk}', '2027-01-01 08:49:37.14805+00', '{"bulk": 3600000, "picky": 3600000, "spent": 3600000}');

INSERT INTO public.secreto_flujo VALUES
	(true, 'not a secret');

INSERT INTO public.senal VALUES
	('listener', 'unborn', 1, 'answer', '{"says":"early"}', '2027-01-01 08:49:04.113203+00');

INSERT INTO public.sesion VALUES
	('\x24dad42e2a93f27d6f56c04858706f85e89e4c1db6a3ee90af4815b25dfd5aa9', 'ana@example.com', 'http://127.0.0.1:34383/', '{logistics}', '2027-01-01 08:49:03.47125+00', '2027-01-01 16:49:03.47125+00');

INSERT INTO public.suceso VALUES
	(1, 4, 'HistoryRemoved', NULL, NULL, '2027-01-01 08:48:50.089082+00'),
	(2, 1, 'ExecutionStarted', NULL, '{"input":{},"time":"2027-01-01T08:49:03.676Z"}', '2027-01-01 08:49:03.790225+00'),
	(2, 2, 'VersionMarked', NULL, '{"name":"marker","version":1}', '2027-01-01 08:49:03.790225+00'),
	(2, 3, 'TaskScheduled', 'Charge', '{"step":1,"kind":"send","resource":"direct:sleeper","input":{"step":"charge","drawn":0.19423323018154548},"key":"2b6cf36c7fa57d7e92ceee1c9cab81a8"}', '2027-01-01 08:49:03.790225+00'),
	(2, 4, 'TaskSucceeded', 'Charge', '{"step":1,"output":{},"time":"2027-01-01T08:49:03.940Z"}', '2027-01-01 08:49:03.969329+00'),
	(2, 5, 'WaitStarted', 'Pause', '{"step":2,"kind":"sleep","until":"2027-01-15T08:49:03.940Z"}', '2027-01-01 08:49:03.969329+00'),
	(3, 1, 'ExecutionStarted', NULL, '{"input":{},"time":"2027-01-01T08:49:04.033Z"}', '2027-01-01 08:49:04.03992+00'),
	(3, 2, 'TaskScheduled', 'Read', '{"step":1,"kind":"do","key":"1a8434d638f05fe148dae462429ab21d"}', '2027-01-01 08:49:04.03992+00'),
	(3, 3, 'TaskSucceeded', 'Read', '{"step":1,"output":"waiting","time":"2027-01-01T08:49:04.064Z"}', '2027-01-01 08:49:04.10277+00'),
	(3, 4, 'SignalAwaited', 'answer', '{"step":2,"kind":"waitFor","name":"answer"}', '2027-01-01 08:49:04.10277+00'),
	(4, 1, 'ExecutionStarted', NULL, '{"input":{"label":"a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, ","items":[0,1,2,3,4,5,6,7,8,9,10,11]}}', '2027-01-01 08:49:04.37321+00'),
	(4, 2, 'StateEntered', 'Note', NULL, '2027-01-01 08:49:04.37321+00'),
	(4, 3, 'StateExited', 'Note', '{"output":{"label":"a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, ","items":[0,1,2,3,4,5,6,7,8,9,10,11]},"assigned":{"label":"a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, a long value, "}}', '2027-01-01 08:49:04.37321+00'),
	(4, 4, 'StateEntered', 'Each', NULL, '2027-01-01 08:49:04.37321+00'),
	(4, 5, 'ExecutionResumed', NULL, NULL, '2027-01-01 08:49:04.509243+00'),
	(4, 6, 'StateEntered', 'Ask', NULL, '2027-01-01 08:49:04.509243+00'),
	(4, 7, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":0,"token":"ZWFjaA.b25l.KPcBmkC7gyf8H8UIhO-9eJPjzOhg4ZCESSJrM3qQNpY"},"key":"28b6ba9c1e99e74e5b095592fdefbf01"}', '2027-01-01 08:49:04.509243+00'),
	(4, 8, 'StateEntered', 'Ask', NULL, '2027-01-01 08:49:04.509243+00'),
	(4, 9, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":1,"token":"ZWFjaA.b25l.A3XW5Fies6oggxzMkmdouuZwb0Ay6T_elx4zL0bqXds"},"key":"b2e3cd1d494713aa24d94004d9c6ebc9"}', '2027-01-01 08:49:04.509243+00'),
	(4, 10, 'ExecutionResumed', NULL, NULL, '2027-01-01 08:49:04.607695+00'),
	(4, 11, 'StateEntered', 'Ask', NULL, '2027-01-01 08:49:04.607695+00'),
	(4, 12, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":2,"token":"ZWFjaA.b25l.xwNQH5FqSgzNv0J02uxfUld52J81HCSfHrBwLxjrtGA"},"key":"cb483e636d53791879569f9045e49c1f"}', '2027-01-01 08:49:04.607695+00'),
	(4, 13, 'StateEntered', 'Ask', NULL, '2027-01-01 08:49:04.607695+00'),
	(4, 14, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":3,"token":"ZWFjaA.b25l.zm72gGiKhXG_8sZGtW3Emb_yNbbMObp20bDrQNe1b8Y"},"key":"286f0e6516b4a048cdd6054b36bb1c16"}', '2027-01-01 08:49:04.607695+00'),
	(4, 15, 'StateEntered', 'Ask', NULL, '2027-01-01 08:49:04.607695+00'),
	(4, 16, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":4,"token":"ZWFjaA.b25l.7CKvd_MMTgiB3XR2UCik-htUfzXV3KN5xveTiBRS61g"},"key":"3fedf34a789afd72d2d49efe99910953"}', '2027-01-01 08:49:04.607695+00'),
	(4, 17, 'StateEntered', 'Ask', NULL, '2027-01-01 08:49:04.607695+00'),
	(4, 18, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":5,"token":"ZWFjaA.b25l.NIYnFrohUn-bNEWikkprE94w3nGzjLiSR5chC--Ch0w"},"key":"b580fcfb2c9d72b66251b45c7867f066"}', '2027-01-01 08:49:04.607695+00'),
	(4, 19, 'StateEntered', 'Ask', NULL, '2027-01-01 08:49:04.607695+00'),
	(4, 20, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":6,"token":"ZWFjaA.b25l.rOehvq7TTzsBEJIODxSDAW6DfeskZ1dkTWd9wftwDVQ"},"key":"f90de221320f1e57aac5e2eee79482b7"}', '2027-01-01 08:49:04.607695+00'),
	(4, 21, 'StateEntered', 'Ask', NULL, '2027-01-01 08:49:04.607695+00'),
	(4, 22, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":7,"token":"ZWFjaA.b25l.bclD_0S_Xlf0JzNZxyn-eFGMCJderu1F3-SW6JNRPns"},"key":"067b8ad052a628ce810c70d466ed89fa"}', '2027-01-01 08:49:04.607695+00'),
	(4, 23, 'StateEntered', 'Ask', NULL, '2027-01-01 08:49:04.607695+00'),
	(4, 24, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":8,"token":"ZWFjaA.b25l.rZqbutE4byVpNPq0D7kVQ5eaI95TpKMly247G-YOFk0"},"key":"ae3ab006d0ddd61503b678cd84650e77"}', '2027-01-01 08:49:04.607695+00'),
	(4, 25, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 08:49:04.649073+00'),
	(4, 26, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 08:49:04.740408+00'),
	(4, 27, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 08:49:04.824047+00'),
	(4, 28, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 08:49:04.958113+00'),
	(4, 29, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 08:49:05.063365+00'),
	(4, 30, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 08:49:05.132927+00'),
	(4, 31, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 08:49:05.14778+00'),
	(4, 32, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 08:49:05.16607+00'),
	(4, 33, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 08:49:05.243126+00'),
	(4, 34, 'TokenAnswered', 'Ask', NULL, '2027-01-01 08:49:05.391556+00'),
	(4, 35, 'TaskSucceeded', 'Ask', '{"output":0}', '2027-01-01 08:49:05.391556+00'),
	(4, 36, 'StateExited', 'Ask', '{"output":0}', '2027-01-01 08:49:05.391556+00'),
	(4, 37, 'StateEntered', 'Pause', NULL, '2027-01-01 08:49:05.391556+00'),
	(4, 38, 'WaitStarted', 'Pause', '{"until":"2027-01-01T08:49:05.351Z"}', '2027-01-01 08:49:05.391556+00'),
	(4, 39, 'TokenAnswered', 'Ask', NULL, '2027-01-01 08:49:05.441356+00'),
	(4, 40, 'TaskSucceeded', 'Ask', '{"output":10}', '2027-01-01 08:49:05.441356+00'),
	(4, 41, 'StateExited', 'Ask', '{"output":10}', '2027-01-01 08:49:05.441356+00'),
	(4, 42, 'StateEntered', 'Pause', NULL, '2027-01-01 08:49:05.441356+00'),
	(4, 43, 'WaitStarted', 'Pause', '{"until":"2027-01-02T08:49:05.408Z"}', '2027-01-01 08:49:05.441356+00'),
	(4, 44, 'StateExited', 'Pause', '{"output":0}', '2027-01-01 08:49:05.467847+00'),
	(4, 45, 'StateEntered', 'Ask', NULL, '2027-01-01 08:49:05.467847+00'),
	(4, 46, 'TaskScheduled', 'Ask', '{"resource":"direct:item","input":{"n":9,"token":"ZWFjaA.b25l.zwtwOFifU99g_HZ7VvF7m1onlneSIqRzKq6MRoXSPO0"},"key":"6869d940aecfab356d874e213e9bfbeb"}', '2027-01-01 08:49:05.467847+00'),
	(4, 47, 'TaskSubmitted', 'Ask', NULL, '2027-01-01 08:49:05.534592+00'),
	(5, 1, 'ExecutionStarted', NULL, '{"input":{}}', '2027-01-01 08:49:05.724047+00'),
	(5, 2, 'StateEntered', 'Charge', NULL, '2027-01-01 08:49:05.724047+00'),
	(5, 3, 'TaskScheduled', 'Charge', '{"resource":"direct:refused","input":{"step":"graph charge"},"key":"60058f767f3f59451362882f0c66a0ec"}', '2027-01-01 08:49:05.724047+00'),
	(6, 1, 'ExecutionStarted', NULL, '{"input":{},"time":"2027-01-01T08:49:05.737Z"}', '2027-01-01 08:49:05.752211+00'),
	(6, 2, 'TaskScheduled', 'Charge', '{"step":1,"kind":"send","resource":"direct:refused","input":{"step":"code charge"},"key":"f588545cf464de69cb6dfddecc1b2445"}', '2027-01-01 08:49:05.752211+00'),
	(5, 4, 'TaskSucceeded', 'Charge', '{"output":{}}', '2027-01-01 08:49:05.802311+00'),
	(5, 5, 'StateExited', 'Charge', '{"output":{}}', '2027-01-01 08:49:05.802311+00'),
	(5, 6, 'StateEntered', 'Ship', NULL, '2027-01-01 08:49:05.802311+00'),
	(5, 7, 'TaskScheduled', 'Ship', '{"resource":"direct:refused","input":{"step":"graph ship"},"key":"21c3b0a4543309676c9ca99ec240b318"}', '2027-01-01 08:49:05.802311+00'),
	(6, 3, 'TaskSucceeded', 'Charge', '{"step":1,"output":{},"time":"2027-01-01T08:49:05.798Z"}', '2027-01-01 08:49:05.809813+00'),
	(6, 4, 'TaskScheduled', 'Ship', '{"step":2,"kind":"send","resource":"direct:refused","input":{"step":"code ship"},"key":"ac8ab15e7d3e70755b0c4af0ad19380a"}', '2027-01-01 08:49:05.809813+00'),
	(6, 5, 'TaskFailed', 'Ship', '{"step":2,"error":"HttpOperationFailedException","cause":"HTTP operation failed invoking http://127.0.0.1:35639/refused with statusCode: 422"}', '2027-01-01 08:49:05.905261+00'),
	(6, 6, 'StateFailed', 'Ship', '{"step":2,"error":"HttpOperationFailedException","cause":"HTTP operation failed invoking http://127.0.0.1:35639/refused with statusCode: 422","names":["org.apache.camel.http.base.HttpOperationFailedException","HttpOperationFailedException","org.apache.camel.CamelException","CamelException","java.lang.Exception","Exception","java.lang.Throwable","Throwable"],"fields":{"javaClass":"org.apache.camel.http.base.HttpOperationFailedException","blame":"refused","uri":"http://127.0.0.1:35639/refused","statusCode":422,"statusText":"Unprocessable Entity","httpResponseCode":422,"httpResponseStatus":"Unprocessable Entity","responseBody":""},"time":"2027-01-01T08:49:05.856Z"}', '2027-01-01 08:49:05.905261+00'),
	(6, 7, 'ExecutionFailed', NULL, '{"error":"HttpOperationFailedException","cause":"HTTP operation failed invoking http://127.0.0.1:35639/refused with statusCode: 422","retries":[2]}', '2027-01-01 08:49:05.905261+00'),
	(5, 8, 'TaskFailed', 'Ship', '{"error":"HttpOperationFailedException","cause":"HTTP operation failed invoking http://127.0.0.1:35639/refused with statusCode: 422"}', '2027-01-01 08:49:05.905261+00'),
	(5, 9, 'StateFailed', 'Ship', '{"error":"HttpOperationFailedException","cause":"HTTP operation failed invoking http://127.0.0.1:35639/refused with statusCode: 422"}', '2027-01-01 08:49:05.905261+00'),
	(5, 10, 'ExecutionFailed', NULL, '{"error":"HttpOperationFailedException","cause":"HTTP operation failed invoking http://127.0.0.1:35639/refused with statusCode: 422"}', '2027-01-01 08:49:05.905261+00'),
	(7, 1, 'ExecutionStarted', NULL, '{"input":{"total":7},"time":"2027-01-01T08:49:10.009Z"}', '2027-01-01 08:49:10.021298+00'),
	(7, 2, 'TaskScheduled', 'Call', '{"step":1,"kind":"send","resource":"direct:caller","input":{"total":7},"key":"842a68ff6fb5347ad9c0788358e25be2"}', '2027-01-01 08:49:10.021298+00');

INSERT INTO public.traza OVERRIDING SYSTEM VALUE VALUES
	(1, 'traced', 'd403c116-3158-49ba-9cb3-4922c11a7b99', '2027-01-01 08:49:02.449783+00', '{"route":"traced","replica":"host:24261","began":"2027-01-01T08:49:02.415Z","ms":16.513,"outcome":"completed","input":{"body":{"type":"json","value":{"wanted":1},"size":12},"variables":{"correlacion":"148031c9-9d55-4fd0-b7c5-93f18c8fdfad","request":{"method":"POST","path":"/traced","params":{},"query":{},"headers":{"host":"127.0.0.1:36965","connection":"keep-alive","content-type":"text/plain;charset=UTF-8","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"12"},"address":"•••","form":{},"files":{}}}},"output":{"body":{"type":"text","value":"thanks","size":6},"variables":{"correlacion":"148031c9-9d55-4fd0-b7c5-93f18c8fdfad","request":{"method":"POST","path":"/traced","params":{},"query":{},"headers":{"host":"127.0.0.1:36965","connection":"keep-alive","content-type":"text/plain;charset=UTF-8","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"12"},"address":"•••","form":{},"files":{}}}},"steps":[{"id":"setBody[1]","node":"n1","kind":"setBody","label":"setBody","place":"kinds.camel.yaml:381:11","route":"traced","parent":null,"copy":0,"startMs":16.014,"ms":0.173,"changes":{"body":{"type":"text","value":"thanks","size":6}}}],"omittedSteps":0,"isWithheld":false,"versions":[["traced","3a7ad32762bd"]]}');

SELECT pg_catalog.setval('ledger_invoice.intento_id_seq', 3, true);

SELECT pg_catalog.setval('ledger_invoice.reenvio_id_seq', 1, false);

SELECT pg_catalog.setval('ledger_invoice.reglas_id_seq', 2, true);

SELECT pg_catalog.setval('ledger_invoice.replica_id_seq', 2, true);

SELECT pg_catalog.setval('ledger_ticket.intento_id_seq', 1, true);

SELECT pg_catalog.setval('ledger_ticket.reenvio_id_seq', 1, false);

SELECT pg_catalog.setval('ledger_ticket.reglas_id_seq', 2, true);

SELECT pg_catalog.setval('ledger_ticket.replica_id_seq', 2, true);

SELECT pg_catalog.setval('public.conflicto_id_seq', 1, true);

SELECT pg_catalog.setval('public.decision_id_seq', 53, true);

SELECT pg_catalog.setval('public.edi_acuse_id_seq', 1, false);

SELECT pg_catalog.setval('public.edi_documento_id_seq', 4, true);

SELECT pg_catalog.setval('public.edi_envio_id_seq', 5, true);

SELECT pg_catalog.setval('public.edi_intercambio_id_seq', 3, true);

SELECT pg_catalog.setval('public.edi_recibo_id_seq', 4, true);

SELECT pg_catalog.setval('public.edi_respuesta_id_seq', 3, true);

SELECT pg_catalog.setval('public.ejecucion_id_seq', 7, true);

SELECT pg_catalog.setval('public.intento_id_seq', 54, true);

SELECT pg_catalog.setval('public.migracion_id_seq', 28, true);

SELECT pg_catalog.setval('public.operacion_id_seq', 67, true);

SELECT pg_catalog.setval('public.paso_id_seq', 22, true);

SELECT pg_catalog.setval('public.recepcion_id_seq', 60, true);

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

