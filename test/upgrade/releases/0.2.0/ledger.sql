-- Taken at 2027-01-01T08:49:26.992Z.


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

CREATE TABLE public.conteo (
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

INSERT INTO public.arrendamiento VALUES
	('file:warehouse-files:ea78858a-bf0c-4bc0-ac60-7eba8eae6fcc', 7, '2027-01-01 08:49:22.139659+00', '{"polls": 7, "since": 1798793358673, "lastPoll": {"ended": 1798793362116, "inARow": 7, "outcome": "idle", "started": 1798793362077}, "emptyPolls": 7, "failedPolls": 0}'),
	('edi:socio', 17, '2027-01-01 08:49:22.498341+00', NULL),
	('search:5b4887fb', 12, '2027-01-01 08:49:26.682334+00', '{"recent": {"orden": "", "momento": "", "recibido": "2027-01-01T08:48:16.694Z"}, "earlier": null}');

INSERT INTO public.busqueda VALUES
	('\x13e2c3f390a91763c2b83e0e', '5001', 'cliente.correo'),
	('\x1c4a7a85459ae2a693b883a0', '5001', 'embarque'),
	('\x8347a712f7ed04f824b00189', '5001', 'guia'),
	('\x809d3e8c3c51dfb616860a95', '5001', 'guia'),
	('\x13e2c3f390a91763c2b83e0e', '5002', 'cliente.correo'),
	('\x34d39976fc562da86d646328', '5002', 'embarque'),
	('\x6dfd1eb514695bca622c990e', '5002', 'guia'),
	('\x13e2c3f390a91763c2b83e0e', '5003', 'cliente.correo'),
	('\x3ebbde5ed6176dcc621d26c2', '5003', 'embarque'),
	('\x4ac27522bc5467987c52d704', '5003', 'guia'),
	('\x13e2c3f390a91763c2b83e0e', '5004', 'cliente.correo'),
	('\x624ca47d9e4b5c318e6cab6d', '5005', 'embarque'),
	('\xae18e7319c53bbaafd915fa8', '5005', 'guia'),
	('\x13e2c3f390a91763c2b83e0e', '5006', 'cliente.correo'),
	('\x13e2c3f390a91763c2b83e0e', '5007', 'cliente.correo'),
	('\x13e2c3f390a91763c2b83e0e', '5008', 'cliente.correo'),
	('\x13e2c3f390a91763c2b83e0e', '5009', 'cliente.correo');

INSERT INTO public.campo_buscado VALUES
	('cliente.correo'),
	('embarque'),
	('guia');

INSERT INTO public.canal VALUES
	('api', false, NULL, NULL, '2027-01-01 08:49:16.493039+00', 1, NULL, '2027-01-01 08:49:16.493039+00'),
	('edi', false, NULL, NULL, '2027-01-01 08:49:16.493039+00', 1, NULL, '2027-01-01 08:49:16.493039+00'),
	('erp', true, NULL, NULL, '2027-01-01 08:49:16.493039+00', 1, NULL, '2027-01-01 08:49:16.493039+00');

INSERT INTO public.conflicto VALUES
	(1, 'orden-5001-entregada', '5001', 'entregada', 'd9af7914aca58d178b0fe0209d7b8851845cd68a5fce38c2ad6bcf9a63882124', '61afee52baa354fa50afa597536544229ef1ca11175e46476758374233dc8f40', '{"guia": "OTRA5001", "orden": "5001", "evento": "entregado", "recibio": "Recepción", "entregada": "2026-02-04T10:15:00-06:00", "paqueteria": "PAQX"}', NULL, '9205f082-9fa3-43fd-ba97-ef3e8a7d3995', '2027-01-01 08:49:19.870087+00', '2026-02-04 16:15:00+00', NULL, 1, '2027-01-01 08:49:19.870087+00', 'replace', NULL),
	(3, 'orden-5003-entregada', '5003', 'entregada', 'e67df427eb61cd5e326fe81bc36a22adfef7c332d966407dcaa1b4a7426672bb', '7e264a5e1ced58452d23cfcaa0090007e242d491c31afea5520e332e50fbe997', '{"guia": "OTRA5003", "orden": "5003", "evento": "entregado", "recibio": "Recepción", "entregada": "2026-02-04T10:15:00-06:00", "paqueteria": "PAQX"}', NULL, 'c3fe599e-87b3-4ef0-ba4d-9a94aa91bdaf', '2027-01-01 08:49:21.528209+00', '2026-02-04 16:15:00+00', NULL, 1, '2027-01-01 08:49:21.528209+00', NULL, NULL),
	(2, 'orden-5002-entregada', '5002', 'entregada', '2f3f0b016cde4d3cadd7914bd218f618106f517a448be6d937d0efb54182fc96', '3a90db1dea9b630bf21b403fa5788f4530d624590010101805e7318f933bc5f1', '{"guia": "OTRA5002", "orden": "5002", "evento": "entregado", "recibio": "Recepción", "entregada": "2026-02-04T10:15:00-06:00", "paqueteria": "PAQX"}', NULL, '7e60a387-cd79-40e1-b329-826c311febc7', '2027-01-01 08:49:21.422045+00', '2026-02-04 16:15:00+00', NULL, 1, '2027-01-01 08:49:21.422045+00', 'keep', NULL);

INSERT INTO public.conteo VALUES
	('2027-01-01 08:49:00+00', 10, 1, 3);

INSERT INTO public.decision VALUES
	(1, 'replace', 'conflicto/1', '5001', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:49:20.039892+00', 'orden', 'entregada', NULL, NULL),
	(2, 'keep', 'conflicto/2', '5002', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:49:21.55763+00', 'orden', 'entregada', NULL, NULL),
	(3, 'skip', 'operacion/23', '5004', 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:49:22.02369+00', 'orden', 'creada', 'api', NULL),
	(4, 'pause', 'canal/erp', NULL, 'ana', 'The carrier confirmed it by phone', '2027-01-01 08:49:26.656287+00', 'orden', NULL, 'erp', NULL);

INSERT INTO public.definicion VALUES
	('f67e54edd99f6aaad303c1a4cd32bf75b2691df4a46a7b4f2052f6b5a7d97b0d', '{"Comment":"Charges, sleeps for fourteen days, and ships.","StartAt":"Charge","States":{"Charge":{"Type":"Task","Resource":"direct:step","Parameters":{"tipo":"cobrado"},"Next":"Pause"},"Pause":{"Type":"Wait","Seconds":1209600,"Next":"Ship"},"Ship":{"Type":"Task","Resource":"direct:step","Parameters":{"tipo":"enviado"},"End":true}}}', '2027-01-01 08:49:16.330495+00');

INSERT INTO public.edi_acuse VALUES
	(1, 'socio', 1, 1, 'e67e9ea2267e115fd671dc5e46df6ab0049c8545d602744254c806b5b72a0fbb', '997', 'ZZ:ARRIERO', 'ZZ:SOCIO', 1, 'PO', '850', '0001', 'A', 'confirmada', '997 accepted', '2027-01-01 08:49:20.826359+00', true, NULL),
	(2, 'socio', 1, 2, '761659fad2e5a2966f34a0bcb4d6fae3c7379cf48e929f0bb3d1344dce10fe24', '997', 'ZZ:ARRIERO', 'ZZ:SOCIO', 2, 'SH', '856', '0002', 'A', 'confirmada', '997 accepted', '2027-01-01 08:49:20.826359+00', true, NULL),
	(3, 'socio', 1, 3, '588dc83614d039d0b4b5e69daa8caacabf07d9940249c662635289a35ae060e6', '997', 'ZZ:ARRIERO', 'ZZ:SOCIO', 3, 'QM', '214', '0003', 'A', 'confirmada', '997 accepted', '2027-01-01 08:49:20.826359+00', true, NULL),
	(4, 'socio', 1, 4, '5b1089bbdf7880798f1882aa7cec12c86f1c0ccc618255ea2ef113305485d9ad', '997', 'ZZ:ARRIERO', 'ZZ:SOCIO', 4, 'QM', '214', '0004', 'A', 'confirmada', '997 accepted', '2027-01-01 08:49:20.826359+00', true, NULL);

INSERT INTO public.edi_contador VALUES
	('ZZ:ARRIERO', 'ZZ:SOCIO', 6);

INSERT INTO public.edi_envio VALUES
	(4, 'socio', 'ZZ:ARRIERO', 'ZZ:SOCIO', 4, 'QM', '214', '0004', 8, 2, 2, '["socio","214",""]#1', true, '214-5001-000000004.edi', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a4152524945524f20202020202020202a5a5a2a534f43494f202020202020202020202a3237303130312a303834392a552a30303430312a3030303030303030342a302a542a3e7e47532a514d2a4152524945524f2a534f43494f2a32303237303130312a303834392a342a582a3030343031307e53542a3231342a303030347e4231302a4f545241353030312a353030312a504151587e4c31312a353030312a504f7e4e312a434e2a434c49454e5445204445205052554542417e4c582a317e4154372a44312a4e532a2a2a32303236303230342a313031352a4c547e4b312a52454345495645442042592a524543455043494f4e7e53452a382a303030347e47452a312a347e4945412a312a3030303030303030347e', '{.214-5001-000000004.edi.1.tmp}', '.214-5001-000000004.edi.1.tmp', '2027-01-01 08:49:20.415398+00', '2027-01-01 08:49:20.499395+00', 4, 4, false, '{".214-5001-000000004.edi.1.tmp": {"login": "arriero@127.0.0.1:45255", "folder": "/entrada", "hostKeys": ["SHA256:90LtcjKux6m2i3KqyirLc7RrqjVlW/MxZYU5WgLLJmU"]}}', false, '240cca30383887377ee5d36dbb6deed74ec568388158ac425ad78562e3463f4a', 1, 2, NULL, 'orden', NULL, NULL),
	(1, 'socio', 'ZZ:ARRIERO', 'ZZ:SOCIO', 1, 'PO', '850', '0001', 2, 1, 1, '["socio","850",""]#1', true, '850-5001-000000001.edi', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a4152524945524f20202020202020202a5a5a2a534f43494f202020202020202020202a3237303130312a303834392a552a30303430312a3030303030303030312a302a542a3e7e47532a504f2a4152524945524f2a534f43494f2a32303237303130312a303834392a312a582a3030343031307e53542a3835302a303030317e4245472a30302a53412a353030312a2a32303236303230337e4e312a53542a434c49454e5445204445205052554542412a39322a542d3530317e504f312a312a322a45412a3132392e352a2a534b2a434146452d3235307e5049442a462a2a2a2a43414645204d4f4c49444f7e4354542a317e53452a372a303030317e47452a312a317e4945412a312a3030303030303030317e', '{.850-5001-000000001.edi.1.tmp}', '.850-5001-000000001.edi.1.tmp', '2027-01-01 08:49:18.560911+00', '2027-01-01 08:49:18.925913+00', 1, 1, false, '{".850-5001-000000001.edi.1.tmp": {"login": "arriero@127.0.0.1:45255", "folder": "/entrada", "hostKeys": ["SHA256:90LtcjKux6m2i3KqyirLc7RrqjVlW/MxZYU5WgLLJmU"]}}', false, '621d921258a767f3e0c03fc3576c07ce43751f2c6d747b29b95081b6def42022', 1, 1, NULL, 'orden', NULL, NULL),
	(2, 'socio', 'ZZ:ARRIERO', 'ZZ:SOCIO', 2, 'SH', '856', '0002', 4, 1, 1, '["socio","856",""]#1', true, '856-5001-000000002.edi', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a4152524945524f20202020202020202a5a5a2a534f43494f202020202020202020202a3237303130312a303834392a552a30303430312a3030303030303030322a302a542a3e7e47532a53482a4152524945524f2a534f43494f2a32303237303130312a303834392a322a582a3030343031307e53542a3835362a303030327e42534e2a30302a452d353030312a32303236303230332a313530307e484c2a312a2a537e5444352a2a322a504151587e5245462a434e2a50415158353030317e44544d2a3031312a32303236303230332a313530302a4c547e4e312a53462a422d30317e484c2a322a312a4f7e5052462a353030317e484c2a332a322a497e4c494e2a312a534b2a434146452d3235307e534e312a2a322a45417e4354542a337e53452a31342a303030327e47452a312a327e4945412a312a3030303030303030327e', '{.856-5001-000000002.edi.1.tmp}', '.856-5001-000000002.edi.1.tmp', '2027-01-01 08:49:19.178293+00', '2027-01-01 08:49:19.263589+00', 2, 2, false, '{".856-5001-000000002.edi.1.tmp": {"login": "arriero@127.0.0.1:45255", "folder": "/entrada", "hostKeys": ["SHA256:90LtcjKux6m2i3KqyirLc7RrqjVlW/MxZYU5WgLLJmU"]}}', false, '740dd96cff10dcd09cd91a5fc19e216108e429519db99dfbfd4cf67ee8fd727b', 1, 1, NULL, 'orden', NULL, NULL),
	(3, 'socio', 'ZZ:ARRIERO', 'ZZ:SOCIO', 3, 'QM', '214', '0003', 8, 1, 1, '["socio","214",""]#1', true, '214-5001-000000003.edi', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a4152524945524f20202020202020202a5a5a2a534f43494f202020202020202020202a3237303130312a303834392a552a30303430312a3030303030303030332a302a542a3e7e47532a514d2a4152524945524f2a534f43494f2a32303237303130312a303834392a332a582a3030343031307e53542a3231342a303030337e4231302a50415158353030312a353030312a504151587e4c31312a353030312a504f7e4e312a434e2a434c49454e5445204445205052554542417e4c582a317e4154372a44312a4e532a2a2a32303236303230342a313031352a4c547e4b312a52454345495645442042592a524543455043494f4e7e53452a382a303030337e47452a312a337e4945412a312a3030303030303030337e', '{.214-5001-000000003.edi.1.tmp}', '.214-5001-000000003.edi.1.tmp', '2027-01-01 08:49:19.560995+00', '2027-01-01 08:49:19.679455+00', 3, 3, false, '{".214-5001-000000003.edi.1.tmp": {"login": "arriero@127.0.0.1:45255", "folder": "/entrada", "hostKeys": ["SHA256:90LtcjKux6m2i3KqyirLc7RrqjVlW/MxZYU5WgLLJmU"]}}', false, '1adcadab6ddb8d00e76988ad0566f137e21500b58cd36df9742a0c855677ec41', 1, 1, NULL, 'orden', NULL, NULL),
	(5, 'socio', 'ZZ:ARRIERO', 'ZZ:SOCIO', 5, 'PO', '850', '0005', 25, 1, 1, '["socio","850",""]#1', true, '850-5006-000000005.edi', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a4152524945524f20202020202020202a5a5a2a534f43494f202020202020202020202a3237303130312a303834392a552a30303430312a3030303030303030352a302a542a3e7e47532a504f2a4152524945524f2a534f43494f2a32303237303130312a303834392a352a582a3030343031307e53542a3835302a303030357e4245472a30302a53412a353030362a2a32303236303230337e4e312a53542a434c49454e5445204445205052554542412a39322a542d3530317e504f312a312a322a45412a3132392e352a2a534b2a434146452d3235307e5049442a462a2a2a2a43414645204d4f4c49444f7e4354542a317e53452a372a303030357e47452a312a357e4945412a312a3030303030303030357e', '{.850-5006-000000005.edi.1.tmp}', '.850-5006-000000005.edi.1.tmp', '2027-01-01 08:49:21.899398+00', '2027-01-01 08:49:21.963407+00', NULL, NULL, false, '{".850-5006-000000005.edi.1.tmp": {"login": "arriero@127.0.0.1:45255", "folder": "/entrada", "hostKeys": ["SHA256:90LtcjKux6m2i3KqyirLc7RrqjVlW/MxZYU5WgLLJmU"]}}', false, '0919b33c73c22cc83b18132ec72362d678d17d8dad35a98d6399d5266719cf52', 1, 1, NULL, 'orden', NULL, NULL),
	(6, 'socio', 'ZZ:ARRIERO', 'ZZ:SOCIO', 6, 'PO', '850', '0006', 28, 1, 1, '["socio","850",""]#1', true, '850-5007-000000006.edi', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a4152524945524f20202020202020202a5a5a2a534f43494f202020202020202020202a3237303130312a303834392a552a30303430312a3030303030303030362a302a542a3e7e47532a504f2a4152524945524f2a534f43494f2a32303237303130312a303834392a362a582a3030343031307e53542a3835302a303030367e4245472a30302a53412a353030372a2a32303236303230337e4e312a53542a434c49454e5445204445205052554542412a39322a542d3530317e504f312a312a322a45412a3132392e352a2a534b2a434146452d3235307e5049442a462a2a2a2a43414645204d4f4c49444f7e4354542a317e53452a372a303030367e47452a312a367e4945412a312a3030303030303030367e', '{.850-5007-000000006.edi.1.tmp}', '.850-5007-000000006.edi.1.tmp', '2027-01-01 08:49:22.397426+00', NULL, NULL, NULL, false, '{".850-5007-000000006.edi.1.tmp": {"login": "arriero@127.0.0.1:45255", "folder": "/entrada", "hostKeys": ["SHA256:90LtcjKux6m2i3KqyirLc7RrqjVlW/MxZYU5WgLLJmU"]}}', false, '9570a4155599abd348828e26b99dbcdc298554a978c57655606c44b8ef054e67', 1, 1, NULL, 'orden', NULL, NULL);

INSERT INTO public.edi_recibo VALUES
	(1, 'socio', '997-000000004.edi', 'bf0106821aae99b539c34aaa3ea6b39f566cfbb5e57bb67cf2c8cc1ec42b0c17', '\x4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a534f43494f202020202020202020202a5a5a2a4152524945524f20202020202020202a3237303130312a303834392a552a30303430312a3030303030303030312a302a542a3e7e47532a46412a534f43494f2a4152524945524f2a32303237303130312a303834392a312a582a3030343031307e53542a3939372a303030317e414b312a504f2a317e414b322a3835302a303030317e414b352a417e414b392a412a312a312a317e53452a362a303030317e47452a312a317e4945412a312a3030303030303030317e0a4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a534f43494f202020202020202020202a5a5a2a4152524945524f20202020202020202a3237303130312a303834392a552a30303430312a3030303030303030322a302a542a3e7e47532a46412a534f43494f2a4152524945524f2a32303237303130312a303834392a322a582a3030343031307e53542a3939372a303030327e414b312a53482a327e414b322a3835362a303030327e414b352a417e414b392a412a312a312a317e53452a362a303030327e47452a312a327e4945412a312a3030303030303030327e0a4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a534f43494f202020202020202020202a5a5a2a4152524945524f20202020202020202a3237303130312a303834392a552a30303430312a3030303030303030332a302a542a3e7e47532a46412a534f43494f2a4152524945524f2a32303237303130312a303834392a332a582a3030343031307e53542a3939372a303030337e414b312a514d2a337e414b322a3231342a303030337e414b352a417e414b392a412a312a312a317e53452a362a303030337e47452a312a337e4945412a312a3030303030303030337e0a4953412a30302a202020202020202020202a30302a202020202020202020202a5a5a2a534f43494f202020202020202020202a5a5a2a4152524945524f20202020202020202a3237303130312a303834392a552a30303430312a3030303030303030342a302a542a3e7e47532a46412a534f43494f2a4152524945524f2a32303237303130312a303834392a342a582a3030343031307e53542a3939372a303030347e414b312a514d2a347e414b322a3231342a303030347e414b352a417e414b392a412a312a312a317e53452a362a303030347e47452a312a347e4945412a312a3030303030303030347e', NULL, '2027-01-01 08:49:20.793366+00', 947, false, true);

INSERT INTO public.edi_socio VALUES
	('socio', 'ZZ:ARRIERO', 'ZZ:SOCIO', 'sftp://arriero@127.0.0.1:45255/salida');

INSERT INTO public.ejecucion VALUES
	(1, 'plazo', 'compra-1', 'f67e54edd99f6aaad303c1a4cd32bf75b2691df4a46a7b4f2052f6b5a7d97b0d', '395da89a29afe19cba57ee43f9eaa936d0f1f10ef752b8632f05b5ecc8fd6dfc', '{}', 'RUNNING', '{"status":"RUNNING","at":["Pause"],"position":{"root":{"phase":"waiting","state":"Pause","place":"","visits":{"#Charge":1,"#Pause":1},"visit":{"id":"mXz0N-etU86JNK1jOnKDeA","order":112908836012724,"enteredAt":1798793362289,"retries":[],"due":1800002962289},"owed":{"wait":"112908836012725"},"data":{"pedido":"compra-1","tipo":"cobrado","revision":1}},"input":{},"startedAt":1798793362219,"counter":112908836012725,"signals":[],"redrives":0,"statesWithoutWaiting":1,"secret":"a06ad7a84a8e5d83b1f637d6c5996eec33fb6bd83fdf5ac0719b2bfbe14594b3"}}', 7, '2027-01-01 08:49:22.24419+00', NULL, NULL, NULL, NULL);

INSERT INTO public.instalacion VALUES
	(true, '9e3b62ca4d21');

INSERT INTO public.intento VALUES
	(3, 1, 1, 1, 'aceptada', '', '2027-01-01 08:49:17.682346+00', '2027-01-01 08:49:18.715162+00', 'INSERT INTO pedido (pedido, estatus, revision_creada, correlacion, tienda, cliente, creado, renglones) SELECT ?, ''CREADO'', ?, ?, tienda, cliente ->> ''nombre'', creada, renglones FROM jsonb_to_record(CA', '{"sends":[{"reply":{},"kind":"sql","to":"erp","what":"INSERT INTO pedido (pedido, estatus, revision_creada, correlacion, tienda, cliente, creado, renglones) SELECT ?, ''CREADO'', ?, ?, tienda, cliente ->> ''nombre'', creada, renglones FROM jsonb_to_record(CAST(? AS jsonb)) AS aviso(tienda text, cliente jsonb, creada timestamptz, renglones jsonb) ON CONFLICT (pedido) DO UPDATE SET revision_creada = EXCLUDED.revision_creada, correlacion = EXCLUDED.correlacion, tienda = EXCLUDED.tienda, cliente = EXCLUDED.cliente, creado = EXCLUDED.creado, renglones = EXCLUDED.renglones WHERE EXCLUDED.revision_creada > GREATEST(pedido.revision_creada, 1)","body":"{\"variable.orden\":\"5001\",\"variable.revision\":1,\"variable.correlacion\":\"4b6a50a0-e608-4e64-a107-189fcf881816\",\"body\":\"{\\\"orden\\\": \\\"5001\\\", \\\"creada\\\": \\\"2026-02-03T09:00:00-06:00\\\", \\\"tienda\\\": \\\"T-501\\\", \\\"cliente\\\": {\\\"correo\\\": \\\"cliente@example.com\\\", \\\"nombre\\\": \\\"Cliente de Prueba\\\"}, \\\"renglones\\\": [{\\\"sku\\\": \\\"CAFE-250\\\", \\\"precio\\\": 129.5, \\\"renglon\\\": 1, \\\"cantidad\\\": 2, \\\"descripcion\\\": \\\"Café molido\\\"}]}\"}"}],"clock":[1798793357768,1798793358709],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(2, 3, 1, 1, 'aceptada', '201 {"pedido":"5001","tipo":"creado","revision":1}', '2027-01-01 08:49:17.671988+00', '2027-01-01 08:49:18.758722+00', 'POST /pedidos {"pedido":"5001","tienda":"T-501","creado":"2026-02-03T09:00:00-06:00","cliente":{"correo":"cliente@example.com","nombre":"Cliente de Prueba"},"partidas":[{"renglon":1,"sku":"CAFE-250","descripcion":"Café molido","cantidad":2,"precio":129.5}],"total":259}', '{"sends":[{"reply":{"status":201},"kind":"http","to":"http://127.0.0.1:40973","what":"POST /pedidos","headers":{"user-agent":"Arriero","content-type":"application/json","authorization":"•••","idempotency-key":"orden-5001-creada","x-correlation-id":"4b6a50a0-e608-4e64-a107-189fcf881816"},"body":"{\"pedido\":\"5001\",\"tienda\":\"T-501\",\"creado\":\"2026-02-03T09:00:00-06:00\",\"cliente\":{\"correo\":\"cliente@example.com\",\"nombre\":\"Cliente de Prueba\"},\"partidas\":[{\"renglon\":1,\"sku\":\"CAFE-250\",\"descripcion\":\"Café molido\",\"cantidad\":2,\"precio\":129.5}],\"total\":259}"}],"clock":[1798793357759,1798793358741],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(4, 5, 1, 1, 'aceptada', '', '2027-01-01 08:49:18.768404+00', '2027-01-01 08:49:18.797454+00', 'INSERT INTO pedido (pedido, estatus, revision_embarcada, correlacion, paqueteria, guia, embarcado) SELECT ?, ''EMBARCADO'', ?, ?, paqueteria, guia, embarcada FROM jsonb_to_record(CAST(? AS jsonb)) AS av', '{"sends":[{"reply":{},"kind":"sql","to":"erp","what":"INSERT INTO pedido (pedido, estatus, revision_embarcada, correlacion, paqueteria, guia, embarcado) SELECT ?, ''EMBARCADO'', ?, ?, paqueteria, guia, embarcada FROM jsonb_to_record(CAST(? AS jsonb)) AS aviso(paqueteria text, guia text, embarcada timestamptz) ON CONFLICT (pedido) DO UPDATE SET estatus = GREATEST(pedido.estatus, EXCLUDED.estatus), revision_embarcada = EXCLUDED.revision_embarcada, correlacion = EXCLUDED.correlacion, paqueteria = EXCLUDED.paqueteria, guia = EXCLUDED.guia, embarcado = EXCLUDED.embarcado WHERE EXCLUDED.estatus > pedido.estatus OR EXCLUDED.revision_embarcada > GREATEST(pedido.revision_embarcada, 1)","body":"{\"variable.orden\":\"5001\",\"variable.revision\":1,\"variable.correlacion\":\"039ba5d2-d871-4185-b8ea-8ccf2f73c5af\",\"body\":\"{\\\"guia\\\": \\\"PAQX5001\\\", \\\"orden\\\": \\\"5001\\\", \\\"bodega\\\": \\\"B-01\\\", \\\"embarque\\\": \\\"E-5001\\\", \\\"embarcada\\\": \\\"2026-02-03T15:00:00-06:00\\\", \\\"renglones\\\": [{\\\"sku\\\": \\\"CAFE-250\\\", \\\"renglon\\\": 1, \\\"cantidad\\\": 2}], \\\"paqueteria\\\": \\\"PAQX\\\"}\"}"}],"clock":[1798793358769,1798793358776],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(5, 6, 1, 1, 'aceptada', '201 {"pedido":"5001","tipo":"embarcado","revision":1}', '2027-01-01 08:49:18.777835+00', '2027-01-01 08:49:18.880554+00', 'POST /pedidos/5001/eventos {"tipo":"embarcado","paqueteria":"PAQX","guia":"PAQX5001","fecha":"2026-02-03T15:00:00-06:00"}', '{"sends":[{"reply":{"status":201},"kind":"http","to":"http://127.0.0.1:40973","what":"POST /pedidos/5001/eventos","headers":{"user-agent":"Arriero","content-type":"application/json","authorization":"•••","idempotency-key":"orden-5001-embarcada","x-correlation-id":"039ba5d2-d871-4185-b8ea-8ccf2f73c5af"},"body":"{\"tipo\":\"embarcado\",\"paqueteria\":\"PAQX\",\"guia\":\"PAQX5001\",\"fecha\":\"2026-02-03T15:00:00-06:00\"}"}],"clock":[1798793358780,1798793358848],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(1, 2, 1, 1, 'aceptada', '', '2027-01-01 08:49:17.672843+00', '2027-01-01 08:49:18.969667+00', '850-5001-000000001.edi', '{"sends":[{"reply":{},"kind":"x12","to":"socio","what":"850-5001-000000001.edi","body":"ISA*00*          *00*          *ZZ*ARRIERO        *ZZ*SOCIO          *270101*0849*U*00401*000000001*0*T*>~GS*PO*ARRIERO*SOCIO*20270101*0849*1*X*004010~ST*850*0001~BEG*00*SA*5001**20260203~N1*ST*CLIENTE DE PRUEBA*92*T-501~PO1*1*2*EA*129.5**SK*CAFE-250~PID*F****CAFE MOLIDO~CTT*1~SE*7*0001~GE*1*1~IEA*1*000000001~"}],"clock":[1798793357693,1798793358964],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(6, 7, 1, 1, 'aceptada', '', '2027-01-01 08:49:18.927477+00', '2027-01-01 08:49:18.969667+00', 'INSERT INTO pedido (pedido, estatus, revision_entregada, correlacion, guia, guia_entregada, recibio, entregado) SELECT ?, ''ENTREGADO'', ?, ?, guia, guia, recibio, entregada FROM jsonb_to_record(CAST(? ', '{"sends":[{"reply":{},"kind":"sql","to":"erp","what":"INSERT INTO pedido (pedido, estatus, revision_entregada, correlacion, guia, guia_entregada, recibio, entregado) SELECT ?, ''ENTREGADO'', ?, ?, guia, guia, recibio, entregada FROM jsonb_to_record(CAST(? AS jsonb)) AS aviso(guia text, recibio text, entregada timestamptz) ON CONFLICT (pedido) DO UPDATE SET estatus = EXCLUDED.estatus, revision_entregada = EXCLUDED.revision_entregada, correlacion = EXCLUDED.correlacion, guia = CASE WHEN pedido.guia IS NULL OR pedido.guia_entregada <> EXCLUDED.guia THEN EXCLUDED.guia ELSE pedido.guia END, guia_entregada = EXCLUDED.guia, recibio = EXCLUDED.recibio, entregado = EXCLUDED.entregado WHERE EXCLUDED.revision_entregada > pedido.revision_entregada","body":"{\"variable.orden\":\"5001\",\"variable.revision\":1,\"variable.correlacion\":\"c3a74fcc-7963-48f0-8c80-026005e385b7\",\"body\":\"{\\\"guia\\\": \\\"PAQX5001\\\", \\\"orden\\\": \\\"5001\\\", \\\"evento\\\": \\\"entregado\\\", \\\"recibio\\\": \\\"Recepción\\\", \\\"entregada\\\": \\\"2026-02-04T10:15:00-06:00\\\", \\\"paqueteria\\\": \\\"PAQX\\\"}\"}"}],"clock":[1798793358947,1798793358965],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(7, 9, 1, 1, 'aceptada', '201 {"pedido":"5001","tipo":"entregado","revision":1}', '2027-01-01 08:49:18.952755+00', '2027-01-01 08:49:19.05894+00', 'POST /pedidos/5001/eventos {"tipo":"entregado","paqueteria":"PAQX","guia":"PAQX5001","fecha":"2026-02-04T10:15:00-06:00","recibio":"Recepción"}', '{"sends":[{"reply":{"status":201},"kind":"http","to":"http://127.0.0.1:40973","what":"POST /pedidos/5001/eventos","headers":{"user-agent":"Arriero","content-type":"application/json","authorization":"•••","idempotency-key":"orden-5001-entregada","x-correlation-id":"c3a74fcc-7963-48f0-8c80-026005e385b7"},"body":"{\"tipo\":\"entregado\",\"paqueteria\":\"PAQX\",\"guia\":\"PAQX5001\",\"fecha\":\"2026-02-04T10:15:00-06:00\",\"recibio\":\"Recepción\"}"}],"clock":[1798793358975,1798793358991],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(25, 26, 1, 1, 'aceptada', '201 {"pedido":"5006","tipo":"creado","revision":1}', '2027-01-01 08:49:21.861243+00', '2027-01-01 08:49:21.943559+00', 'POST /pedidos {"pedido":"5006","tienda":"T-501","creado":"2026-02-03T09:00:00-06:00","cliente":{"correo":"cliente@example.com","nombre":"Cliente de Prueba"},"partidas":[{"renglon":1,"sku":"CAFE-250","descripcion":"Café molido","cantidad":2,"precio":129.5}],"total":259}', '{"sends":[{"reply":{"status":201},"kind":"http","to":"http://127.0.0.1:40973","what":"POST /pedidos","headers":{"user-agent":"Arriero","content-type":"application/json","authorization":"•••","idempotency-key":"orden-5006-creada","x-correlation-id":"10ca17a4-a4cf-4a91-b3f4-9837409495b1"},"body":"{\"pedido\":\"5006\",\"tienda\":\"T-501\",\"creado\":\"2026-02-03T09:00:00-06:00\",\"cliente\":{\"correo\":\"cliente@example.com\",\"nombre\":\"Cliente de Prueba\"},\"partidas\":[{\"renglon\":1,\"sku\":\"CAFE-250\",\"descripcion\":\"Café molido\",\"cantidad\":2,\"precio\":129.5}],\"total\":259}"}],"clock":[1798793361872,1798793361934],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(29, 27, 1, 1, 'aceptada', '', '2027-01-01 08:49:22.390453+00', '2027-01-01 08:49:22.448805+00', 'INSERT INTO pedido (pedido, estatus, revision_creada, correlacion, tienda, cliente, creado, renglones) SELECT ?, ''CREADO'', ?, ?, tienda, cliente ->> ''nombre'', creada, renglones FROM jsonb_to_record(CA', '{"sends":[{"reply":{},"kind":"sql","to":"erp","what":"INSERT INTO pedido (pedido, estatus, revision_creada, correlacion, tienda, cliente, creado, renglones) SELECT ?, ''CREADO'', ?, ?, tienda, cliente ->> ''nombre'', creada, renglones FROM jsonb_to_record(CAST(? AS jsonb)) AS aviso(tienda text, cliente jsonb, creada timestamptz, renglones jsonb) ON CONFLICT (pedido) DO UPDATE SET revision_creada = EXCLUDED.revision_creada, correlacion = EXCLUDED.correlacion, tienda = EXCLUDED.tienda, cliente = EXCLUDED.cliente, creado = EXCLUDED.creado, renglones = EXCLUDED.renglones WHERE EXCLUDED.revision_creada > GREATEST(pedido.revision_creada, 1)","body":"{\"variable.orden\":\"5007\",\"variable.revision\":1,\"variable.correlacion\":\"24c763a4-48a2-4513-8e19-21f74e9fc898\",\"body\":\"{\\\"orden\\\": \\\"5007\\\", \\\"creada\\\": \\\"2026-02-03T09:00:00-06:00\\\", \\\"tienda\\\": \\\"T-501\\\", \\\"cliente\\\": {\\\"correo\\\": \\\"cliente@example.com\\\", \\\"nombre\\\": \\\"Cliente de Prueba\\\"}, \\\"renglones\\\": [{\\\"sku\\\": \\\"CAFE-250\\\", \\\"precio\\\": 129.5, \\\"renglon\\\": 1, \\\"cantidad\\\": 2, \\\"descripcion\\\": \\\"Café molido\\\"}]}\"}"}],"clock":[1798793362395,1798793362428],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(30, 30, 1, 1, 'aceptada', '', '2027-01-01 08:49:22.429806+00', '2027-01-01 08:49:22.46799+00', 'INSERT INTO pedido (pedido, estatus, revision_creada, correlacion, tienda, cliente, creado, renglones) SELECT ?, ''CREADO'', ?, ?, tienda, cliente ->> ''nombre'', creada, renglones FROM jsonb_to_record(CA', '{"sends":[{"reply":{},"kind":"sql","to":"erp","what":"INSERT INTO pedido (pedido, estatus, revision_creada, correlacion, tienda, cliente, creado, renglones) SELECT ?, ''CREADO'', ?, ?, tienda, cliente ->> ''nombre'', creada, renglones FROM jsonb_to_record(CAST(? AS jsonb)) AS aviso(tienda text, cliente jsonb, creada timestamptz, renglones jsonb) ON CONFLICT (pedido) DO UPDATE SET revision_creada = EXCLUDED.revision_creada, correlacion = EXCLUDED.correlacion, tienda = EXCLUDED.tienda, cliente = EXCLUDED.cliente, creado = EXCLUDED.creado, renglones = EXCLUDED.renglones WHERE EXCLUDED.revision_creada > GREATEST(pedido.revision_creada, 1)","body":"{\"variable.orden\":\"5008\",\"variable.revision\":1,\"variable.correlacion\":\"83e99444-df69-49a7-89d7-6977d512e415\",\"body\":\"{\\\"orden\\\": \\\"5008\\\", \\\"creada\\\": \\\"2026-02-03T09:00:00-06:00\\\", \\\"tienda\\\": \\\"T-100\\\", \\\"cliente\\\": {\\\"correo\\\": \\\"cliente@example.com\\\", \\\"nombre\\\": \\\"Cliente de Prueba\\\"}, \\\"renglones\\\": [{\\\"sku\\\": \\\"CAFE-250\\\", \\\"precio\\\": 129.5, \\\"renglon\\\": 1, \\\"cantidad\\\": 2, \\\"descripcion\\\": \\\"Café molido\\\"}]}\"}"}],"clock":[1798793362445,1798793362463],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(8, 4, 1, 1, 'aceptada', '', '2027-01-01 08:49:18.989064+00', '2027-01-01 08:49:19.27149+00', '856-5001-000000002.edi', '{"sends":[{"reply":{},"kind":"x12","to":"socio","what":"856-5001-000000002.edi","body":"ISA*00*          *00*          *ZZ*ARRIERO        *ZZ*SOCIO          *270101*0849*U*00401*000000002*0*T*>~GS*SH*ARRIERO*SOCIO*20270101*0849*2*X*004010~ST*856*0002~BSN*00*E-5001*20260203*1500~HL*1**S~TD5**2*PAQX~REF*CN*PAQX5001~DTM*011*20260203*1500*LT~N1*SF*B-01~HL*2*1*O~PRF*5001~HL*3*2*I~LIN*1*SK*CAFE-250~SN1**2*EA~CTT*3~SE*14*0002~GE*1*2~IEA*1*000000002~"}],"clock":[1798793359003,1798793359270],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(9, 8, 1, 1, 'aceptada', '', '2027-01-01 08:49:19.348272+00', '2027-01-01 08:49:19.692221+00', '214-5001-000000003.edi', '{"sends":[{"reply":{},"kind":"x12","to":"socio","what":"214-5001-000000003.edi","body":"ISA*00*          *00*          *ZZ*ARRIERO        *ZZ*SOCIO          *270101*0849*U*00401*000000003*0*T*>~GS*QM*ARRIERO*SOCIO*20270101*0849*3*X*004010~ST*214*0003~B10*PAQX5001*5001*PAQX~L11*5001*PO~N1*CN*CLIENTE DE PRUEBA~LX*1~AT7*D1*NS***20260204*1015*LT~K1*RECEIVED BY*RECEPCION~SE*8*0003~GE*1*3~IEA*1*000000003~"}],"clock":[1798793359349,1798793359691],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(11, 7, 2, 2, 'aceptada', '', '2027-01-01 08:49:20.273818+00', '2027-01-01 08:49:20.416844+00', 'INSERT INTO pedido (pedido, estatus, revision_entregada, correlacion, guia, guia_entregada, recibio, entregado) SELECT ?, ''ENTREGADO'', ?, ?, guia, guia, recibio, entregada FROM jsonb_to_record(CAST(? ', '{"sends":[{"reply":{},"kind":"sql","to":"erp","what":"INSERT INTO pedido (pedido, estatus, revision_entregada, correlacion, guia, guia_entregada, recibio, entregado) SELECT ?, ''ENTREGADO'', ?, ?, guia, guia, recibio, entregada FROM jsonb_to_record(CAST(? AS jsonb)) AS aviso(guia text, recibio text, entregada timestamptz) ON CONFLICT (pedido) DO UPDATE SET estatus = EXCLUDED.estatus, revision_entregada = EXCLUDED.revision_entregada, correlacion = EXCLUDED.correlacion, guia = CASE WHEN pedido.guia IS NULL OR pedido.guia_entregada <> EXCLUDED.guia THEN EXCLUDED.guia ELSE pedido.guia END, guia_entregada = EXCLUDED.guia, recibio = EXCLUDED.recibio, entregado = EXCLUDED.entregado WHERE EXCLUDED.revision_entregada > pedido.revision_entregada","body":"{\"variable.orden\":\"5001\",\"variable.revision\":2,\"variable.correlacion\":\"9205f082-9fa3-43fd-ba97-ef3e8a7d3995\",\"body\":\"{\\\"guia\\\": \\\"OTRA5001\\\", \\\"orden\\\": \\\"5001\\\", \\\"evento\\\": \\\"entregado\\\", \\\"recibio\\\": \\\"Recepción\\\", \\\"entregada\\\": \\\"2026-02-04T10:15:00-06:00\\\", \\\"paqueteria\\\": \\\"PAQX\\\"}\"}"}],"clock":[1798793360351,1798793360393],"told":{"anterior":"aceptada","tardio":false}}', NULL),
	(12, 9, 2, 2, 'aceptada', '201 {"pedido":"5001","tipo":"entregado","revision":2}', '2027-01-01 08:49:20.288557+00', '2027-01-01 08:49:20.451245+00', 'POST /pedidos/5001/eventos {"tipo":"entregado","paqueteria":"PAQX","guia":"OTRA5001","fecha":"2026-02-04T10:15:00-06:00","recibio":"Recepción","revision":2}', '{"sends":[{"reply":{"status":201},"kind":"http","to":"http://127.0.0.1:40973","what":"POST /pedidos/5001/eventos","headers":{"user-agent":"Arriero","content-type":"application/json","authorization":"•••","idempotency-key":"orden-5001-entregada-r2","x-correlation-id":"9205f082-9fa3-43fd-ba97-ef3e8a7d3995"},"body":"{\"tipo\":\"entregado\",\"paqueteria\":\"PAQX\",\"guia\":\"OTRA5001\",\"fecha\":\"2026-02-04T10:15:00-06:00\",\"recibio\":\"Recepción\",\"revision\":2}"}],"clock":[1798793360373,1798793360439],"told":{"anterior":"aceptada","tardio":false}}', NULL),
	(10, 8, 2, 2, 'aceptada', '', '2027-01-01 08:49:20.258162+00', '2027-01-01 08:49:20.523951+00', '214-5001-000000004.edi', '{"sends":[{"reply":{},"kind":"x12","to":"socio","what":"214-5001-000000004.edi","body":"ISA*00*          *00*          *ZZ*ARRIERO        *ZZ*SOCIO          *270101*0849*U*00401*000000004*0*T*>~GS*QM*ARRIERO*SOCIO*20270101*0849*4*X*004010~ST*214*0004~B10*OTRA5001*5001*PAQX~L11*5001*PO~N1*CN*CLIENTE DE PRUEBA~LX*1~AT7*D1*NS***20260204*1015*LT~K1*RECEIVED BY*RECEPCION~SE*8*0004~GE*1*4~IEA*1*000000004~"}],"clock":[1798793360307,1798793360523],"told":{"anterior":"aceptada","tardio":false}}', NULL),
	(18, 16, 1, 1, 'aceptada', '', '2027-01-01 08:49:21.472665+00', '2027-01-01 08:49:21.501395+00', 'INSERT INTO pedido (pedido, estatus, revision_creada, correlacion, tienda, cliente, creado, renglones) SELECT ?, ''CREADO'', ?, ?, tienda, cliente ->> ''nombre'', creada, renglones FROM jsonb_to_record(CA', '{"sends":[{"reply":{},"kind":"sql","to":"erp","what":"INSERT INTO pedido (pedido, estatus, revision_creada, correlacion, tienda, cliente, creado, renglones) SELECT ?, ''CREADO'', ?, ?, tienda, cliente ->> ''nombre'', creada, renglones FROM jsonb_to_record(CAST(? AS jsonb)) AS aviso(tienda text, cliente jsonb, creada timestamptz, renglones jsonb) ON CONFLICT (pedido) DO UPDATE SET revision_creada = EXCLUDED.revision_creada, correlacion = EXCLUDED.correlacion, tienda = EXCLUDED.tienda, cliente = EXCLUDED.cliente, creado = EXCLUDED.creado, renglones = EXCLUDED.renglones WHERE EXCLUDED.revision_creada > GREATEST(pedido.revision_creada, 1)","body":"{\"variable.orden\":\"5003\",\"variable.revision\":1,\"variable.correlacion\":\"5b8ad8f2-af05-499b-909d-7bc89a0a080f\",\"body\":\"{\\\"orden\\\": \\\"5003\\\", \\\"creada\\\": \\\"2026-02-03T09:00:00-06:00\\\", \\\"tienda\\\": \\\"T-100\\\", \\\"cliente\\\": {\\\"correo\\\": \\\"cliente@example.com\\\", \\\"nombre\\\": \\\"Cliente de Prueba\\\"}, \\\"renglones\\\": [{\\\"sku\\\": \\\"CAFE-250\\\", \\\"precio\\\": 129.5, \\\"renglon\\\": 1, \\\"cantidad\\\": 2, \\\"descripcion\\\": \\\"Café molido\\\"}]}\"}"}],"clock":[1798793361479,1798793361495],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(17, 17, 1, 1, 'no_se_sabe', '500 {"status":500,"detail":"An injected fault."}', '2027-01-01 08:49:21.471816+00', '2027-01-01 08:49:21.509239+00', 'POST /pedidos {"pedido":"5003","tienda":"T-100","creado":"2026-02-03T09:00:00-06:00","cliente":{"correo":"cliente@example.com","nombre":"Cliente de Prueba"},"partidas":[{"renglon":1,"sku":"CAFE-250","descripcion":"Café molido","cantidad":2,"precio":129.5}],"total":259}', '{"sends":[{"reply":{"status":500},"kind":"http","to":"http://127.0.0.1:40973","what":"POST /pedidos","headers":{"user-agent":"Arriero","content-type":"application/json","authorization":"•••","idempotency-key":"orden-5003-creada","x-correlation-id":"5b8ad8f2-af05-499b-909d-7bc89a0a080f"},"body":"{\"pedido\":\"5003\",\"tienda\":\"T-100\",\"creado\":\"2026-02-03T09:00:00-06:00\",\"cliente\":{\"correo\":\"cliente@example.com\",\"nombre\":\"Cliente de Prueba\"},\"partidas\":[{\"renglon\":1,\"sku\":\"CAFE-250\",\"descripcion\":\"Café molido\",\"cantidad\":2,\"precio\":129.5}],\"total\":259}"}],"clock":[1798793361473,1798793361501],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(14, 10, 1, 1, 'aceptada', '', '2027-01-01 08:49:21.201178+00', '2027-01-01 08:49:21.242968+00', 'INSERT INTO pedido (pedido, estatus, revision_creada, correlacion, tienda, cliente, creado, renglones) SELECT ?, ''CREADO'', ?, ?, tienda, cliente ->> ''nombre'', creada, renglones FROM jsonb_to_record(CA', '{"sends":[{"reply":{},"kind":"sql","to":"erp","what":"INSERT INTO pedido (pedido, estatus, revision_creada, correlacion, tienda, cliente, creado, renglones) SELECT ?, ''CREADO'', ?, ?, tienda, cliente ->> ''nombre'', creada, renglones FROM jsonb_to_record(CAST(? AS jsonb)) AS aviso(tienda text, cliente jsonb, creada timestamptz, renglones jsonb) ON CONFLICT (pedido) DO UPDATE SET revision_creada = EXCLUDED.revision_creada, correlacion = EXCLUDED.correlacion, tienda = EXCLUDED.tienda, cliente = EXCLUDED.cliente, creado = EXCLUDED.creado, renglones = EXCLUDED.renglones WHERE EXCLUDED.revision_creada > GREATEST(pedido.revision_creada, 1)","body":"{\"variable.orden\":\"5002\",\"variable.revision\":1,\"variable.correlacion\":\"55b1b62a-a5cd-47e8-9555-6c89aef2c198\",\"body\":\"{\\\"orden\\\": \\\"5002\\\", \\\"creada\\\": \\\"2026-02-03T09:00:00-06:00\\\", \\\"tienda\\\": \\\"T-100\\\", \\\"cliente\\\": {\\\"correo\\\": \\\"cliente@example.com\\\", \\\"nombre\\\": \\\"Cliente de Prueba\\\"}, \\\"renglones\\\": [{\\\"sku\\\": \\\"CAFE-250\\\", \\\"precio\\\": 129.5, \\\"renglon\\\": 1, \\\"cantidad\\\": 2, \\\"descripcion\\\": \\\"Café molido\\\"}]}\"}"}],"clock":[1798793361211,1798793361237],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(13, 11, 1, 1, 'rechazada', '422 {"status":422,"detail":"An injected fault."}', '2027-01-01 08:49:21.195267+00', '2027-01-01 08:49:21.282517+00', 'POST /pedidos {"pedido":"5002","tienda":"T-100","creado":"2026-02-03T09:00:00-06:00","cliente":{"correo":"cliente@example.com","nombre":"Cliente de Prueba"},"partidas":[{"renglon":1,"sku":"CAFE-250","descripcion":"Café molido","cantidad":2,"precio":129.5}],"total":259}', '{"sends":[{"reply":{"status":422},"kind":"http","to":"http://127.0.0.1:40973","what":"POST /pedidos","headers":{"user-agent":"Arriero","content-type":"application/json","authorization":"•••","idempotency-key":"orden-5002-creada","x-correlation-id":"55b1b62a-a5cd-47e8-9555-6c89aef2c198"},"body":"{\"pedido\":\"5002\",\"tienda\":\"T-100\",\"creado\":\"2026-02-03T09:00:00-06:00\",\"cliente\":{\"correo\":\"cliente@example.com\",\"nombre\":\"Cliente de Prueba\"},\"partidas\":[{\"renglon\":1,\"sku\":\"CAFE-250\",\"descripcion\":\"Café molido\",\"cantidad\":2,\"precio\":129.5}],\"total\":259}"}],"clock":[1798793361199,1798793361257],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(28, 28, 1, 1, NULL, NULL, '2027-01-01 08:49:22.388799+00', NULL, NULL, NULL, NULL),
	(31, 31, 1, 1, NULL, NULL, '2027-01-01 08:49:22.441875+00', NULL, NULL, NULL, NULL),
	(15, 12, 1, 1, 'aceptada', '', '2027-01-01 08:49:21.32276+00', '2027-01-01 08:49:21.339413+00', 'INSERT INTO pedido (pedido, estatus, revision_embarcada, correlacion, paqueteria, guia, embarcado) SELECT ?, ''EMBARCADO'', ?, ?, paqueteria, guia, embarcada FROM jsonb_to_record(CAST(? AS jsonb)) AS av', '{"sends":[{"reply":{},"kind":"sql","to":"erp","what":"INSERT INTO pedido (pedido, estatus, revision_embarcada, correlacion, paqueteria, guia, embarcado) SELECT ?, ''EMBARCADO'', ?, ?, paqueteria, guia, embarcada FROM jsonb_to_record(CAST(? AS jsonb)) AS aviso(paqueteria text, guia text, embarcada timestamptz) ON CONFLICT (pedido) DO UPDATE SET estatus = GREATEST(pedido.estatus, EXCLUDED.estatus), revision_embarcada = EXCLUDED.revision_embarcada, correlacion = EXCLUDED.correlacion, paqueteria = EXCLUDED.paqueteria, guia = EXCLUDED.guia, embarcado = EXCLUDED.embarcado WHERE EXCLUDED.estatus > pedido.estatus OR EXCLUDED.revision_embarcada > GREATEST(pedido.revision_embarcada, 1)","body":"{\"variable.orden\":\"5002\",\"variable.revision\":1,\"variable.correlacion\":\"ee623592-3dc6-4ea7-8236-56d814353f62\",\"body\":\"{\\\"guia\\\": \\\"PAQX5002\\\", \\\"orden\\\": \\\"5002\\\", \\\"bodega\\\": \\\"B-01\\\", \\\"embarque\\\": \\\"E-5002\\\", \\\"embarcada\\\": \\\"2026-02-03T15:00:00-06:00\\\", \\\"renglones\\\": [{\\\"sku\\\": \\\"CAFE-250\\\", \\\"renglon\\\": 1, \\\"cantidad\\\": 2}], \\\"paqueteria\\\": \\\"PAQX\\\"}\"}"}],"clock":[1798793361324,1798793361336],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(16, 14, 1, 1, 'aceptada', '', '2027-01-01 08:49:21.388525+00', '2027-01-01 08:49:21.420646+00', 'INSERT INTO pedido (pedido, estatus, revision_entregada, correlacion, guia, guia_entregada, recibio, entregado) SELECT ?, ''ENTREGADO'', ?, ?, guia, guia, recibio, entregada FROM jsonb_to_record(CAST(? ', '{"sends":[{"reply":{},"kind":"sql","to":"erp","what":"INSERT INTO pedido (pedido, estatus, revision_entregada, correlacion, guia, guia_entregada, recibio, entregado) SELECT ?, ''ENTREGADO'', ?, ?, guia, guia, recibio, entregada FROM jsonb_to_record(CAST(? AS jsonb)) AS aviso(guia text, recibio text, entregada timestamptz) ON CONFLICT (pedido) DO UPDATE SET estatus = EXCLUDED.estatus, revision_entregada = EXCLUDED.revision_entregada, correlacion = EXCLUDED.correlacion, guia = CASE WHEN pedido.guia IS NULL OR pedido.guia_entregada <> EXCLUDED.guia THEN EXCLUDED.guia ELSE pedido.guia END, guia_entregada = EXCLUDED.guia, recibio = EXCLUDED.recibio, entregado = EXCLUDED.entregado WHERE EXCLUDED.revision_entregada > pedido.revision_entregada","body":"{\"variable.orden\":\"5002\",\"variable.revision\":1,\"variable.correlacion\":\"8d01185f-1ab9-4de1-b2f2-8413989f8ebc\",\"body\":\"{\\\"guia\\\": \\\"PAQX5002\\\", \\\"orden\\\": \\\"5002\\\", \\\"evento\\\": \\\"entregado\\\", \\\"recibio\\\": \\\"Recepción\\\", \\\"entregada\\\": \\\"2026-02-04T10:15:00-06:00\\\", \\\"paqueteria\\\": \\\"PAQX\\\"}\"}"}],"clock":[1798793361395,1798793361410],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(23, 22, 1, 1, 'aceptada', '', '2027-01-01 08:49:21.797243+00', '2027-01-01 08:49:21.820726+00', 'INSERT INTO pedido (pedido, estatus, revision_creada, correlacion, tienda, cliente, creado, renglones) SELECT ?, ''CREADO'', ?, ?, tienda, cliente ->> ''nombre'', creada, renglones FROM jsonb_to_record(CA', '{"sends":[{"reply":{},"kind":"sql","to":"erp","what":"INSERT INTO pedido (pedido, estatus, revision_creada, correlacion, tienda, cliente, creado, renglones) SELECT ?, ''CREADO'', ?, ?, tienda, cliente ->> ''nombre'', creada, renglones FROM jsonb_to_record(CAST(? AS jsonb)) AS aviso(tienda text, cliente jsonb, creada timestamptz, renglones jsonb) ON CONFLICT (pedido) DO UPDATE SET revision_creada = EXCLUDED.revision_creada, correlacion = EXCLUDED.correlacion, tienda = EXCLUDED.tienda, cliente = EXCLUDED.cliente, creado = EXCLUDED.creado, renglones = EXCLUDED.renglones WHERE EXCLUDED.revision_creada > GREATEST(pedido.revision_creada, 1)","body":"{\"variable.orden\":\"5004\",\"variable.revision\":1,\"variable.correlacion\":\"b4a6ed9f-c966-493e-9544-f0e7c83246a5\",\"body\":\"{\\\"orden\\\": \\\"5004\\\", \\\"creada\\\": \\\"2026-02-03T09:00:00-06:00\\\", \\\"tienda\\\": \\\"T-100\\\", \\\"cliente\\\": {\\\"correo\\\": \\\"cliente@example.com\\\", \\\"nombre\\\": \\\"Cliente de Prueba\\\"}, \\\"renglones\\\": [{\\\"sku\\\": \\\"CAFE-250\\\", \\\"precio\\\": 129.5, \\\"renglon\\\": 1, \\\"cantidad\\\": 2, \\\"descripcion\\\": \\\"Café molido\\\"}]}\"}"}],"clock":[1798793361799,1798793361817],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(24, 24, 1, 1, 'aceptada', '', '2027-01-01 08:49:21.86006+00', '2027-01-01 08:49:21.8996+00', 'INSERT INTO pedido (pedido, estatus, revision_creada, correlacion, tienda, cliente, creado, renglones) SELECT ?, ''CREADO'', ?, ?, tienda, cliente ->> ''nombre'', creada, renglones FROM jsonb_to_record(CA', '{"sends":[{"reply":{},"kind":"sql","to":"erp","what":"INSERT INTO pedido (pedido, estatus, revision_creada, correlacion, tienda, cliente, creado, renglones) SELECT ?, ''CREADO'', ?, ?, tienda, cliente ->> ''nombre'', creada, renglones FROM jsonb_to_record(CAST(? AS jsonb)) AS aviso(tienda text, cliente jsonb, creada timestamptz, renglones jsonb) ON CONFLICT (pedido) DO UPDATE SET revision_creada = EXCLUDED.revision_creada, correlacion = EXCLUDED.correlacion, tienda = EXCLUDED.tienda, cliente = EXCLUDED.cliente, creado = EXCLUDED.creado, renglones = EXCLUDED.renglones WHERE EXCLUDED.revision_creada > GREATEST(pedido.revision_creada, 1)","body":"{\"variable.orden\":\"5006\",\"variable.revision\":1,\"variable.correlacion\":\"10ca17a4-a4cf-4a91-b3f4-9837409495b1\",\"body\":\"{\\\"orden\\\": \\\"5006\\\", \\\"creada\\\": \\\"2026-02-03T09:00:00-06:00\\\", \\\"tienda\\\": \\\"T-501\\\", \\\"cliente\\\": {\\\"correo\\\": \\\"cliente@example.com\\\", \\\"nombre\\\": \\\"Cliente de Prueba\\\"}, \\\"renglones\\\": [{\\\"sku\\\": \\\"CAFE-250\\\", \\\"precio\\\": 129.5, \\\"renglon\\\": 1, \\\"cantidad\\\": 2, \\\"descripcion\\\": \\\"Café molido\\\"}]}\"}"}],"clock":[1798793361861,1798793361885],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(26, 25, 1, 1, 'aceptada', '', '2027-01-01 08:49:21.862429+00', '2027-01-01 08:49:21.978193+00', '850-5006-000000005.edi', '{"sends":[{"reply":{},"kind":"x12","to":"socio","what":"850-5006-000000005.edi","body":"ISA*00*          *00*          *ZZ*ARRIERO        *ZZ*SOCIO          *270101*0849*U*00401*000000005*0*T*>~GS*PO*ARRIERO*SOCIO*20270101*0849*5*X*004010~ST*850*0005~BEG*00*SA*5006**20260203~N1*ST*CLIENTE DE PRUEBA*92*T-501~PO1*1*2*EA*129.5**SK*CAFE-250~PID*F****CAFE MOLIDO~CTT*1~SE*7*0005~GE*1*5~IEA*1*000000005~"}],"clock":[1798793361873,1798793361977],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(19, 18, 1, 1, 'aceptada', '', '2027-01-01 08:49:21.520475+00', '2027-01-01 08:49:21.530313+00', 'INSERT INTO pedido (pedido, estatus, revision_embarcada, correlacion, paqueteria, guia, embarcado) SELECT ?, ''EMBARCADO'', ?, ?, paqueteria, guia, embarcada FROM jsonb_to_record(CAST(? AS jsonb)) AS av', '{"sends":[{"reply":{},"kind":"sql","to":"erp","what":"INSERT INTO pedido (pedido, estatus, revision_embarcada, correlacion, paqueteria, guia, embarcado) SELECT ?, ''EMBARCADO'', ?, ?, paqueteria, guia, embarcada FROM jsonb_to_record(CAST(? AS jsonb)) AS aviso(paqueteria text, guia text, embarcada timestamptz) ON CONFLICT (pedido) DO UPDATE SET estatus = GREATEST(pedido.estatus, EXCLUDED.estatus), revision_embarcada = EXCLUDED.revision_embarcada, correlacion = EXCLUDED.correlacion, paqueteria = EXCLUDED.paqueteria, guia = EXCLUDED.guia, embarcado = EXCLUDED.embarcado WHERE EXCLUDED.estatus > pedido.estatus OR EXCLUDED.revision_embarcada > GREATEST(pedido.revision_embarcada, 1)","body":"{\"variable.orden\":\"5003\",\"variable.revision\":1,\"variable.correlacion\":\"c669591f-39f4-4b6d-b1be-74f7fd4b75d7\",\"body\":\"{\\\"guia\\\": \\\"PAQX5003\\\", \\\"orden\\\": \\\"5003\\\", \\\"bodega\\\": \\\"B-01\\\", \\\"embarque\\\": \\\"E-5003\\\", \\\"embarcada\\\": \\\"2026-02-03T15:00:00-06:00\\\", \\\"renglones\\\": [{\\\"sku\\\": \\\"CAFE-250\\\", \\\"renglon\\\": 1, \\\"cantidad\\\": 2}], \\\"paqueteria\\\": \\\"PAQX\\\"}\"}"}],"clock":[1798793361521,1798793361525],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(20, 20, 1, 1, 'aceptada', '', '2027-01-01 08:49:21.557584+00', '2027-01-01 08:49:21.563997+00', 'INSERT INTO pedido (pedido, estatus, revision_entregada, correlacion, guia, guia_entregada, recibio, entregado) SELECT ?, ''ENTREGADO'', ?, ?, guia, guia, recibio, entregada FROM jsonb_to_record(CAST(? ', '{"sends":[{"reply":{},"kind":"sql","to":"erp","what":"INSERT INTO pedido (pedido, estatus, revision_entregada, correlacion, guia, guia_entregada, recibio, entregado) SELECT ?, ''ENTREGADO'', ?, ?, guia, guia, recibio, entregada FROM jsonb_to_record(CAST(? AS jsonb)) AS aviso(guia text, recibio text, entregada timestamptz) ON CONFLICT (pedido) DO UPDATE SET estatus = EXCLUDED.estatus, revision_entregada = EXCLUDED.revision_entregada, correlacion = EXCLUDED.correlacion, guia = CASE WHEN pedido.guia IS NULL OR pedido.guia_entregada <> EXCLUDED.guia THEN EXCLUDED.guia ELSE pedido.guia END, guia_entregada = EXCLUDED.guia, recibio = EXCLUDED.recibio, entregado = EXCLUDED.entregado WHERE EXCLUDED.revision_entregada > pedido.revision_entregada","body":"{\"variable.orden\":\"5003\",\"variable.revision\":1,\"variable.correlacion\":\"d78a689d-dced-4038-8ad3-19c721a730cf\",\"body\":\"{\\\"guia\\\": \\\"PAQX5003\\\", \\\"orden\\\": \\\"5003\\\", \\\"evento\\\": \\\"entregado\\\", \\\"recibio\\\": \\\"Recepción\\\", \\\"entregada\\\": \\\"2026-02-04T10:15:00-06:00\\\", \\\"paqueteria\\\": \\\"PAQX\\\"}\"}"}],"clock":[1798793361559,1798793361563],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(21, 17, 2, 1, 'no_se_sabe', '500 {"status":500,"detail":"An injected fault."}', '2027-01-01 08:49:21.631699+00', '2027-01-01 08:49:21.648+00', 'POST /pedidos {"pedido":"5003","tienda":"T-100","creado":"2026-02-03T09:00:00-06:00","cliente":{"correo":"cliente@example.com","nombre":"Cliente de Prueba"},"partidas":[{"renglon":1,"sku":"CAFE-250","descripcion":"Café molido","cantidad":2,"precio":129.5}],"total":259}', '{"sends":[{"reply":{"status":500},"kind":"http","to":"http://127.0.0.1:40973","what":"POST /pedidos","headers":{"user-agent":"Arriero","content-type":"application/json","authorization":"•••","idempotency-key":"orden-5003-creada","x-correlation-id":"5b8ad8f2-af05-499b-909d-7bc89a0a080f"},"body":"{\"pedido\":\"5003\",\"tienda\":\"T-100\",\"creado\":\"2026-02-03T09:00:00-06:00\",\"cliente\":{\"correo\":\"cliente@example.com\",\"nombre\":\"Cliente de Prueba\"},\"partidas\":[{\"renglon\":1,\"sku\":\"CAFE-250\",\"descripcion\":\"Café molido\",\"cantidad\":2,\"precio\":129.5}],\"total\":259}"}],"clock":[1798793361632,1798793361645],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(22, 23, 1, 1, 'rechazada', '422 {"status":422,"detail":"An injected fault."}', '2027-01-01 08:49:21.796187+00', '2027-01-01 08:49:21.828388+00', 'POST /pedidos {"pedido":"5004","tienda":"T-100","creado":"2026-02-03T09:00:00-06:00","cliente":{"correo":"cliente@example.com","nombre":"Cliente de Prueba"},"partidas":[{"renglon":1,"sku":"CAFE-250","descripcion":"Café molido","cantidad":2,"precio":129.5}],"total":259}', '{"sends":[{"reply":{"status":422},"kind":"http","to":"http://127.0.0.1:40973","what":"POST /pedidos","headers":{"user-agent":"Arriero","content-type":"application/json","authorization":"•••","idempotency-key":"orden-5004-creada","x-correlation-id":"b4a6ed9f-c966-493e-9544-f0e7c83246a5"},"body":"{\"pedido\":\"5004\",\"tienda\":\"T-100\",\"creado\":\"2026-02-03T09:00:00-06:00\",\"cliente\":{\"correo\":\"cliente@example.com\",\"nombre\":\"Cliente de Prueba\"},\"partidas\":[{\"renglon\":1,\"sku\":\"CAFE-250\",\"descripcion\":\"Café molido\",\"cantidad\":2,\"precio\":129.5}],\"total\":259}"}],"clock":[1798793361798,1798793361826],"told":{"anterior":"ninguna","tardio":false}}', NULL),
	(27, 29, 1, 1, 'aceptada', '201 {"pedido":"5007","tipo":"creado","revision":1}', '2027-01-01 08:49:22.388756+00', '2027-01-01 08:49:22.46799+00', 'POST /pedidos {"pedido":"5007","tienda":"T-501","creado":"2026-02-03T09:00:00-06:00","cliente":{"correo":"cliente@example.com","nombre":"Cliente de Prueba"},"partidas":[{"renglon":1,"sku":"CAFE-250","descripcion":"Café molido","cantidad":2,"precio":129.5}],"total":259}', '{"sends":[{"reply":{"status":201},"kind":"http","to":"http://127.0.0.1:40973","what":"POST /pedidos","headers":{"user-agent":"Arriero","content-type":"application/json","authorization":"•••","idempotency-key":"orden-5007-creada","x-correlation-id":"24c763a4-48a2-4513-8e19-21f74e9fc898"},"body":"{\"pedido\":\"5007\",\"tienda\":\"T-501\",\"creado\":\"2026-02-03T09:00:00-06:00\",\"cliente\":{\"correo\":\"cliente@example.com\",\"nombre\":\"Cliente de Prueba\"},\"partidas\":[{\"renglon\":1,\"sku\":\"CAFE-250\",\"descripcion\":\"Café molido\",\"cantidad\":2,\"precio\":129.5}],\"total\":259}"}],"clock":[1798793362391,1798793362445],"told":{"anterior":"ninguna","tardio":false}}', NULL);

INSERT INTO public.llave VALUES
	('orden-5001-entregada-r2', '5001', 'entregada', 2);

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
	('5001', 'creada', '5962082adf2c3795926316e8e32c2f9df25a9e1568ec88a67598b0b5a758fd9c', '{"orden": "5001", "creada": "2026-02-03T09:00:00-06:00", "tienda": "T-501", "cliente": {"correo": "cliente@example.com", "nombre": "Cliente de Prueba"}, "renglones": [{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]}', NULL, '4b6a50a0-e608-4e64-a107-189fcf881816', 1, '2027-01-01 08:49:17.505344+00', '2026-02-03 15:00:00+00', 1, 1531480059, NULL),
	('5001', 'embarcada', '2080baab8e723f862d0884307fdd1fe86e1e8b6d3b7bc4334916084fcaf7c246', '{"guia": "PAQX5001", "orden": "5001", "bodega": "B-01", "embarque": "E-5001", "embarcada": "2026-02-03T15:00:00-06:00", "renglones": [{"sku": "CAFE-250", "renglon": 1, "cantidad": 2}], "paqueteria": "PAQX"}', NULL, '039ba5d2-d871-4185-b8ea-8ccf2f73c5af', 1, '2027-01-01 08:49:17.67433+00', '2026-02-03 21:00:00+00', 1, 1531480059, NULL),
	('5001', 'entregada', '61afee52baa354fa50afa597536544229ef1ca11175e46476758374233dc8f40', '{"guia": "OTRA5001", "orden": "5001", "evento": "entregado", "recibio": "Recepción", "entregada": "2026-02-04T10:15:00-06:00", "paqueteria": "PAQX"}', NULL, '9205f082-9fa3-43fd-ba97-ef3e8a7d3995', 2, '2027-01-01 08:49:17.808912+00', '2026-02-04 16:15:00+00', 1, 1531480059, NULL),
	('5002', 'creada', '12370991335f8c5b4f438b7f38a00002801b154f9045378955ad4df279bd19d5', '{"orden": "5002", "creada": "2026-02-03T09:00:00-06:00", "tienda": "T-100", "cliente": {"correo": "cliente@example.com", "nombre": "Cliente de Prueba"}, "renglones": [{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]}', NULL, '55b1b62a-a5cd-47e8-9555-6c89aef2c198', 1, '2027-01-01 08:49:21.152686+00', '2026-02-03 15:00:00+00', 1, 1531480059, NULL),
	('5002', 'embarcada', '601e84a1ad71fc2b738fa1d47b066d1363a2e881f8fb6745a2b282001da4fbae', '{"guia": "PAQX5002", "orden": "5002", "bodega": "B-01", "embarque": "E-5002", "embarcada": "2026-02-03T15:00:00-06:00", "renglones": [{"sku": "CAFE-250", "renglon": 1, "cantidad": 2}], "paqueteria": "PAQX"}', NULL, 'ee623592-3dc6-4ea7-8236-56d814353f62', 1, '2027-01-01 08:49:21.241768+00', '2026-02-03 21:00:00+00', 1, 1531480059, NULL),
	('5002', 'entregada', '2f3f0b016cde4d3cadd7914bd218f618106f517a448be6d937d0efb54182fc96', '{"guia": "PAQX5002", "orden": "5002", "evento": "entregado", "recibio": "Recepción", "entregada": "2026-02-04T10:15:00-06:00", "paqueteria": "PAQX"}', NULL, '8d01185f-1ab9-4de1-b2f2-8413989f8ebc', 1, '2027-01-01 08:49:21.320788+00', '2026-02-04 16:15:00+00', 1, 1531480059, NULL),
	('5003', 'creada', 'bf2126491f75e6a1dea49abc0d6e30c160213f9e9cdcf5456961ca3f43937e94', '{"orden": "5003", "creada": "2026-02-03T09:00:00-06:00", "tienda": "T-100", "cliente": {"correo": "cliente@example.com", "nombre": "Cliente de Prueba"}, "renglones": [{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]}', NULL, '5b8ad8f2-af05-499b-909d-7bc89a0a080f', 1, '2027-01-01 08:49:21.443941+00', '2026-02-03 15:00:00+00', 1, 1531480059, NULL),
	('5003', 'embarcada', 'e45cf1d5a45f306c1a8fc7ad037e37ace74a268d75173f5938c6e0906aa91a08', '{"guia": "PAQX5003", "orden": "5003", "bodega": "B-01", "embarque": "E-5003", "embarcada": "2026-02-03T15:00:00-06:00", "renglones": [{"sku": "CAFE-250", "renglon": 1, "cantidad": 2}], "paqueteria": "PAQX"}', NULL, 'c669591f-39f4-4b6d-b1be-74f7fd4b75d7', 1, '2027-01-01 08:49:21.492401+00', '2026-02-03 21:00:00+00', 1, 1531480059, NULL),
	('5003', 'entregada', 'e67df427eb61cd5e326fe81bc36a22adfef7c332d966407dcaa1b4a7426672bb', '{"guia": "PAQX5003", "orden": "5003", "evento": "entregado", "recibio": "Recepción", "entregada": "2026-02-04T10:15:00-06:00", "paqueteria": "PAQX"}', NULL, 'd78a689d-dced-4038-8ad3-19c721a730cf', 1, '2027-01-01 08:49:21.503727+00', '2026-02-04 16:15:00+00', 1, 1531480059, NULL),
	('5004', 'creada', '80732b8d4f6a471b5730c6d3554019036f49dbbd2e496a44837cc460ed71d3ff', '{"orden": "5004", "creada": "2026-02-03T09:00:00-06:00", "tienda": "T-100", "cliente": {"correo": "cliente@example.com", "nombre": "Cliente de Prueba"}, "renglones": [{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]}', NULL, 'b4a6ed9f-c966-493e-9544-f0e7c83246a5', 1, '2027-01-01 08:49:21.746817+00', '2026-02-03 15:00:00+00', 1, 1531480059, NULL),
	('5005', 'embarcada', '434b139db0cf9b106b01896f47a971c4136f1007c8b1bb2bf71b900d0a6faa14', '{"guia": "PAQX5005", "orden": "5005", "bodega": "B-01", "embarque": "E-5005", "embarcada": "2026-02-03T15:00:00-06:00", "renglones": [{"sku": "CAFE-250", "renglon": 1, "cantidad": 2}], "paqueteria": "PAQX"}', NULL, 'ae4df4ec-8801-4fbe-9b20-d69aaf5e9918', 1, '2027-01-01 08:49:21.805251+00', '2026-02-03 21:00:00+00', 1, 1531480059, NULL),
	('5006', 'creada', 'c1797cc38b55321b80dec76a7de3f0846ffebeb3025251ff315cb5270a9c6d12', '{"orden": "5006", "creada": "2026-02-03T09:00:00-06:00", "tienda": "T-501", "cliente": {"correo": "cliente@example.com", "nombre": "Cliente de Prueba"}, "renglones": [{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]}', NULL, '10ca17a4-a4cf-4a91-b3f4-9837409495b1', 1, '2027-01-01 08:49:21.83646+00', '2026-02-03 15:00:00+00', 1, 1531480059, NULL),
	('5007', 'creada', 'bf1ff278015230ed87507b1997e7c5fc604d7bae9067624639f892b33c374714', '{"orden": "5007", "creada": "2026-02-03T09:00:00-06:00", "tienda": "T-501", "cliente": {"correo": "cliente@example.com", "nombre": "Cliente de Prueba"}, "renglones": [{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]}', NULL, '24c763a4-48a2-4513-8e19-21f74e9fc898', 1, '2027-01-01 08:49:22.359147+00', '2026-02-03 15:00:00+00', 1, 1531480059, NULL),
	('5008', 'creada', 'f9de72483638b7361d23b80e9d03525ec43f552b86bc73cea45307005bed3114', '{"orden": "5008", "creada": "2026-02-03T09:00:00-06:00", "tienda": "T-100", "cliente": {"correo": "cliente@example.com", "nombre": "Cliente de Prueba"}, "renglones": [{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]}', NULL, '83e99444-df69-49a7-89d7-6977d512e415', 1, '2027-01-01 08:49:22.373839+00', '2026-02-03 15:00:00+00', 1, 1531480059, NULL),
	('5009', 'creada', '03f2e7625e950d2dd94050f290067daf2aa5d1ea20bbdc405a715f6e8f84c82f', '{"orden": "5009", "creada": "2026-02-03T09:00:00-06:00", "tienda": "T-501", "cliente": {"correo": "cliente@example.com", "nombre": "Cliente de Prueba"}, "renglones": [{"sku": "CAFE-250", "precio": 129.5, "renglon": 1, "cantidad": 2, "descripcion": "Café molido"}]}', NULL, 'dec527cc-4586-40ef-9c37-30535ee73cb3', 1, '2027-01-01 08:49:26.793981+00', '2026-02-03 15:00:00+00', 1, 1531480059, NULL);

INSERT INTO public.momento_anterior VALUES
	('5001', 'entregada', 'd9af7914aca58d178b0fe0209d7b8851845cd68a5fce38c2ad6bcf9a63882124', '{"guia": "PAQX5001", "orden": "5001", "evento": "entregado", "recibio": "Recepción", "entregada": "2026-02-04T10:15:00-06:00", "paqueteria": "PAQX"}', NULL, 'c3a74fcc-7963-48f0-8c80-026005e385b7', 1, '2027-01-01 08:49:17.808912+00', '2026-02-04 16:15:00+00', 1, 1531480059, NULL);

INSERT INTO public.operacion VALUES
	(1, '5001', 'creada', 'erp', 'aceptada', '5962082adf2c3795926316e8e32c2f9df25a9e1568ec88a67598b0b5a758fd9c', '4b6a50a0-e608-4e64-a107-189fcf881816', 1, 1, 1, 1, '2027-01-01 08:49:18.715162+00', NULL, NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:17.505344+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(3, '5001', 'creada', 'api', 'aceptada', '5962082adf2c3795926316e8e32c2f9df25a9e1568ec88a67598b0b5a758fd9c', '4b6a50a0-e608-4e64-a107-189fcf881816', 1, 1, 1, 1, '2027-01-01 08:49:18.758722+00', NULL, NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:17.505344+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(5, '5001', 'embarcada', 'erp', 'aceptada', '2080baab8e723f862d0884307fdd1fe86e1e8b6d3b7bc4334916084fcaf7c246', '039ba5d2-d871-4185-b8ea-8ccf2f73c5af', 1, 1, 1, 1, '2027-01-01 08:49:18.797454+00', NULL, NULL, '2026-02-03 21:00:00+00', '2027-01-01 08:49:17.67433+00', false, 1, '{creada}', false, false, 0, false, NULL, 0, NULL, NULL),
	(6, '5001', 'embarcada', 'api', 'aceptada', '2080baab8e723f862d0884307fdd1fe86e1e8b6d3b7bc4334916084fcaf7c246', '039ba5d2-d871-4185-b8ea-8ccf2f73c5af', 1, 1, 1, 1, '2027-01-01 08:49:18.880554+00', NULL, NULL, '2026-02-03 21:00:00+00', '2027-01-01 08:49:17.67433+00', false, 1, '{creada}', false, false, 0, false, NULL, 0, NULL, NULL),
	(8, '5001', 'entregada', 'edi', 'confirmada', '61afee52baa354fa50afa597536544229ef1ca11175e46476758374233dc8f40', '9205f082-9fa3-43fd-ba97-ef3e8a7d3995', 2, 2, 2, 1, '2027-01-01 08:49:20.523951+00', 'confirmada', NULL, '2026-02-04 16:15:00+00', '2027-01-01 08:49:20.039892+00', false, 1, '{creada,embarcada}', false, false, 0, false, '{"1": "aceptada"}', 0, NULL, NULL),
	(4, '5001', 'embarcada', 'edi', 'confirmada', '2080baab8e723f862d0884307fdd1fe86e1e8b6d3b7bc4334916084fcaf7c246', '039ba5d2-d871-4185-b8ea-8ccf2f73c5af', 1, 1, 1, 1, '2027-01-01 08:49:19.27149+00', 'confirmada', NULL, '2026-02-03 21:00:00+00', '2027-01-01 08:49:17.67433+00', false, 1, '{creada}', false, false, 0, false, NULL, 0, NULL, NULL),
	(13, '5002', 'embarcada', 'api', 'estacionada', '601e84a1ad71fc2b738fa1d47b066d1363a2e881f8fb6745a2b282001da4fbae', 'ee623592-3dc6-4ea7-8236-56d814353f62', 1, 1, 0, 0, '2027-01-01 08:49:21.241768+00', NULL, NULL, '2026-02-03 21:00:00+00', '2027-01-01 08:49:21.241768+00', false, 1, '{creada}', false, false, 0, false, NULL, 0, NULL, NULL),
	(12, '5002', 'embarcada', 'erp', 'aceptada', '601e84a1ad71fc2b738fa1d47b066d1363a2e881f8fb6745a2b282001da4fbae', 'ee623592-3dc6-4ea7-8236-56d814353f62', 1, 1, 1, 1, '2027-01-01 08:49:21.339413+00', NULL, NULL, '2026-02-03 21:00:00+00', '2027-01-01 08:49:21.241768+00', false, 1, '{creada}', false, false, 0, false, NULL, 0, NULL, NULL),
	(24, '5006', 'creada', 'erp', 'aceptada', 'c1797cc38b55321b80dec76a7de3f0846ffebeb3025251ff315cb5270a9c6d12', '10ca17a4-a4cf-4a91-b3f4-9837409495b1', 1, 1, 1, 1, '2027-01-01 08:49:21.8996+00', NULL, NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:21.83646+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(26, '5006', 'creada', 'api', 'aceptada', 'c1797cc38b55321b80dec76a7de3f0846ffebeb3025251ff315cb5270a9c6d12', '10ca17a4-a4cf-4a91-b3f4-9837409495b1', 1, 1, 1, 1, '2027-01-01 08:49:21.943559+00', NULL, NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:21.83646+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(25, '5006', 'creada', 'edi', 'aceptada', 'c1797cc38b55321b80dec76a7de3f0846ffebeb3025251ff315cb5270a9c6d12', '10ca17a4-a4cf-4a91-b3f4-9837409495b1', 1, 1, 1, 1, '2027-01-01 08:49:21.978193+00', NULL, NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:21.83646+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(7, '5001', 'entregada', 'erp', 'aceptada', '61afee52baa354fa50afa597536544229ef1ca11175e46476758374233dc8f40', '9205f082-9fa3-43fd-ba97-ef3e8a7d3995', 2, 2, 2, 1, '2027-01-01 08:49:20.416844+00', NULL, NULL, '2026-02-04 16:15:00+00', '2027-01-01 08:49:20.039892+00', false, 1, '{creada,embarcada}', false, false, 0, false, '{"1": "aceptada"}', 0, NULL, NULL),
	(9, '5001', 'entregada', 'api', 'aceptada', '61afee52baa354fa50afa597536544229ef1ca11175e46476758374233dc8f40', '9205f082-9fa3-43fd-ba97-ef3e8a7d3995', 2, 2, 2, 1, '2027-01-01 08:49:20.451245+00', NULL, NULL, '2026-02-04 16:15:00+00', '2027-01-01 08:49:20.039892+00', false, 1, '{creada,embarcada}', false, false, 0, false, '{"1": "aceptada"}', 0, NULL, NULL),
	(2, '5001', 'creada', 'edi', 'confirmada', '5962082adf2c3795926316e8e32c2f9df25a9e1568ec88a67598b0b5a758fd9c', '4b6a50a0-e608-4e64-a107-189fcf881816', 1, 1, 1, 1, '2027-01-01 08:49:18.969667+00', 'confirmada', NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:17.505344+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(10, '5002', 'creada', 'erp', 'aceptada', '12370991335f8c5b4f438b7f38a00002801b154f9045378955ad4df279bd19d5', '55b1b62a-a5cd-47e8-9555-6c89aef2c198', 1, 1, 1, 1, '2027-01-01 08:49:21.242968+00', NULL, NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:21.152686+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(11, '5002', 'creada', 'api', 'rechazada', '12370991335f8c5b4f438b7f38a00002801b154f9045378955ad4df279bd19d5', '55b1b62a-a5cd-47e8-9555-6c89aef2c198', 1, 1, 1, 1, '2027-01-01 08:49:21.282517+00', NULL, '422 {"status":422,"detail":"An injected fault."}', '2026-02-03 15:00:00+00', '2027-01-01 08:49:21.152686+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(15, '5002', 'entregada', 'api', 'estacionada', '2f3f0b016cde4d3cadd7914bd218f618106f517a448be6d937d0efb54182fc96', '8d01185f-1ab9-4de1-b2f2-8413989f8ebc', 1, 1, 0, 0, '2027-01-01 08:49:21.320788+00', NULL, NULL, '2026-02-04 16:15:00+00', '2027-01-01 08:49:21.320788+00', false, 1, '{creada,embarcada}', false, false, 0, false, NULL, 0, NULL, NULL),
	(14, '5002', 'entregada', 'erp', 'aceptada', '2f3f0b016cde4d3cadd7914bd218f618106f517a448be6d937d0efb54182fc96', '8d01185f-1ab9-4de1-b2f2-8413989f8ebc', 1, 1, 1, 1, '2027-01-01 08:49:21.420646+00', NULL, NULL, '2026-02-04 16:15:00+00', '2027-01-01 08:49:21.320788+00', false, 1, '{creada,embarcada}', false, false, 0, false, NULL, 0, NULL, NULL),
	(16, '5003', 'creada', 'erp', 'aceptada', 'bf2126491f75e6a1dea49abc0d6e30c160213f9e9cdcf5456961ca3f43937e94', '5b8ad8f2-af05-499b-909d-7bc89a0a080f', 1, 1, 1, 1, '2027-01-01 08:49:21.501395+00', NULL, NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:21.443941+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(21, '5003', 'entregada', 'api', 'estacionada', 'e67df427eb61cd5e326fe81bc36a22adfef7c332d966407dcaa1b4a7426672bb', 'd78a689d-dced-4038-8ad3-19c721a730cf', 1, 1, 0, 0, '2027-01-01 08:49:21.503727+00', NULL, NULL, '2026-02-04 16:15:00+00', '2027-01-01 08:49:21.503727+00', false, 1, '{creada,embarcada}', false, false, 0, false, NULL, 0, NULL, NULL),
	(19, '5003', 'embarcada', 'api', 'estacionada', 'e45cf1d5a45f306c1a8fc7ad037e37ace74a268d75173f5938c6e0906aa91a08', 'c669591f-39f4-4b6d-b1be-74f7fd4b75d7', 1, 1, 0, 0, '2027-01-01 08:49:21.492401+00', NULL, NULL, '2026-02-03 21:00:00+00', '2027-01-01 08:49:21.492401+00', false, 1, '{creada}', false, false, 0, false, NULL, 0, NULL, NULL),
	(18, '5003', 'embarcada', 'erp', 'aceptada', 'e45cf1d5a45f306c1a8fc7ad037e37ace74a268d75173f5938c6e0906aa91a08', 'c669591f-39f4-4b6d-b1be-74f7fd4b75d7', 1, 1, 1, 1, '2027-01-01 08:49:21.530313+00', NULL, NULL, '2026-02-03 21:00:00+00', '2027-01-01 08:49:21.492401+00', false, 1, '{creada}', false, false, 0, false, NULL, 0, NULL, NULL),
	(20, '5003', 'entregada', 'erp', 'aceptada', 'e67df427eb61cd5e326fe81bc36a22adfef7c332d966407dcaa1b4a7426672bb', 'd78a689d-dced-4038-8ad3-19c721a730cf', 1, 1, 1, 1, '2027-01-01 08:49:21.563997+00', NULL, NULL, '2026-02-04 16:15:00+00', '2027-01-01 08:49:21.503727+00', false, 1, '{creada,embarcada}', false, false, 0, false, NULL, 0, NULL, NULL),
	(17, '5003', 'creada', 'api', 'conciliacion_pendiente', 'bf2126491f75e6a1dea49abc0d6e30c160213f9e9cdcf5456961ca3f43937e94', '5b8ad8f2-af05-499b-909d-7bc89a0a080f', 1, 1, 2, 2, '2027-01-01 08:49:21.648+00', NULL, '500 {"status":500,"detail":"An injected fault."}', '2026-02-03 15:00:00+00', '2027-01-01 08:49:21.443941+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(22, '5004', 'creada', 'erp', 'aceptada', '80732b8d4f6a471b5730c6d3554019036f49dbbd2e496a44837cc460ed71d3ff', 'b4a6ed9f-c966-493e-9544-f0e7c83246a5', 1, 1, 1, 1, '2027-01-01 08:49:21.820726+00', NULL, NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:21.746817+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(23, '5004', 'creada', 'api', 'omitida', '80732b8d4f6a471b5730c6d3554019036f49dbbd2e496a44837cc460ed71d3ff', 'b4a6ed9f-c966-493e-9544-f0e7c83246a5', 1, 1, 1, 1, '2027-01-01 08:49:21.828388+00', NULL, '422 {"status":422,"detail":"An injected fault."}', '2026-02-03 15:00:00+00', '2027-01-01 08:49:21.746817+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(28, '5007', 'creada', 'edi', 'enviando', 'bf1ff278015230ed87507b1997e7c5fc604d7bae9067624639f892b33c374714', '24c763a4-48a2-4513-8e19-21f74e9fc898', 1, 1, 1, 1, '2027-01-01 08:49:52.388799+00', NULL, NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:22.359147+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(31, '5008', 'creada', 'api', 'enviando', 'f9de72483638b7361d23b80e9d03525ec43f552b86bc73cea45307005bed3114', '83e99444-df69-49a7-89d7-6977d512e415', 1, 1, 1, 1, '2027-01-01 08:49:52.441875+00', NULL, NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:22.373839+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(27, '5007', 'creada', 'erp', 'aceptada', 'bf1ff278015230ed87507b1997e7c5fc604d7bae9067624639f892b33c374714', '24c763a4-48a2-4513-8e19-21f74e9fc898', 1, 1, 1, 1, '2027-01-01 08:49:22.448805+00', NULL, NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:22.359147+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(29, '5007', 'creada', 'api', 'aceptada', 'bf1ff278015230ed87507b1997e7c5fc604d7bae9067624639f892b33c374714', '24c763a4-48a2-4513-8e19-21f74e9fc898', 1, 1, 1, 1, '2027-01-01 08:49:22.46799+00', NULL, NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:22.359147+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(30, '5008', 'creada', 'erp', 'aceptada', 'f9de72483638b7361d23b80e9d03525ec43f552b86bc73cea45307005bed3114', '83e99444-df69-49a7-89d7-6977d512e415', 1, 1, 1, 1, '2027-01-01 08:49:22.46799+00', NULL, NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:22.373839+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(32, '5009', 'creada', 'erp', 'pendiente', '03f2e7625e950d2dd94050f290067daf2aa5d1ea20bbdc405a715f6e8f84c82f', 'dec527cc-4586-40ef-9c37-30535ee73cb3', 1, 1, 0, 0, '2027-01-01 08:49:26.793981+00', NULL, NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:26.793981+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(33, '5009', 'creada', 'edi', 'pendiente', '03f2e7625e950d2dd94050f290067daf2aa5d1ea20bbdc405a715f6e8f84c82f', 'dec527cc-4586-40ef-9c37-30535ee73cb3', 1, 1, 0, 0, '2027-01-01 08:49:26.793981+00', NULL, NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:26.793981+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL),
	(34, '5009', 'creada', 'api', 'pendiente', '03f2e7625e950d2dd94050f290067daf2aa5d1ea20bbdc405a715f6e8f84c82f', 'dec527cc-4586-40ef-9c37-30535ee73cb3', 1, 1, 0, 0, '2027-01-01 08:49:26.793981+00', NULL, NULL, '2026-02-03 15:00:00+00', '2027-01-01 08:49:26.793981+00', false, 1, '{}', false, false, 0, false, NULL, 0, NULL, NULL);

INSERT INTO public.orden VALUES
	('5001', 'api,erp,edi', '{}', '2027-01-01 08:49:17.505344+00', false, '{1}'),
	('5002', 'api,erp', '{}', '2027-01-01 08:49:21.152686+00', false, '{1}'),
	('5003', 'api,erp', '{}', '2027-01-01 08:49:21.443941+00', false, '{1}'),
	('5004', 'api,erp', '{}', '2027-01-01 08:49:21.746817+00', false, '{1}'),
	('5005', NULL, '{}', '2027-01-01 08:49:21.805251+00', false, '{1}'),
	('5006', 'api,erp,edi', '{}', '2027-01-01 08:49:21.83646+00', false, '{1}'),
	('5007', 'api,erp,edi', '{}', '2027-01-01 08:49:22.359147+00', false, '{1}'),
	('5008', 'api,erp', '{}', '2027-01-01 08:49:22.373839+00', false, '{1}'),
	('5009', 'api,erp,edi', '{}', '2027-01-01 08:49:26.793981+00', false, '{1}');

INSERT INTO public.paso VALUES
	(2, 1, 'plazo', '112908836012725', NULL, '2027-01-15 08:49:22.289+00', 0, 0, false);

INSERT INTO public.recepcion OVERRIDING SYSTEM VALUE VALUES
	(1, 'orden-5001-creada', '/ordenes', '2027-01-01 08:49:17.599+00', 'accepted', 202, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL),
	(2, 'orden-5001-embarcada', '/embarques', '2027-01-01 08:49:17.745+00', 'accepted', 202, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL),
	(3, 'orden-5001-entregada', '/webhooks/paqueteria', '2027-01-01 08:49:17.943+00', 'accepted', 202, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL),
	(4, 'orden-5001-entregada', '/webhooks/paqueteria', '2027-01-01 08:49:17.987+00', 'repeat', 202, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL),
	(5, 'orden-5001-entregada', '/webhooks/paqueteria', '2027-01-01 08:49:19.892+00', 'conflict', 409, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL),
	(6, 'orden-5002-creada', '/ordenes', '2027-01-01 08:49:21.18+00', 'accepted', 202, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL),
	(7, 'orden-5002-embarcada', '/embarques', '2027-01-01 08:49:21.274+00', 'accepted', 202, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL),
	(8, 'orden-5002-entregada', '/webhooks/paqueteria', '2027-01-01 08:49:21.335+00', 'accepted', 202, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL),
	(9, 'orden-5002-entregada', '/webhooks/paqueteria', '2027-01-01 08:49:21.427+00', 'conflict', 409, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL),
	(10, 'orden-5003-creada', '/ordenes', '2027-01-01 08:49:21.451+00', 'accepted', 202, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL),
	(11, 'orden-5003-embarcada', '/embarques', '2027-01-01 08:49:21.497+00', 'accepted', 202, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL),
	(12, 'orden-5003-entregada', '/webhooks/paqueteria', '2027-01-01 08:49:21.508+00', 'accepted', 202, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL),
	(13, 'orden-5003-entregada', '/webhooks/paqueteria', '2027-01-01 08:49:21.535+00', 'conflict', 409, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL),
	(14, 'orden-5004-creada', '/ordenes', '2027-01-01 08:49:21.774+00', 'accepted', 202, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL),
	(15, 'orden-5005-embarcada', '/embarques', '2027-01-01 08:49:21.81+00', 'accepted', 202, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL),
	(16, 'orden-5006-creada', '/ordenes', '2027-01-01 08:49:21.847+00', 'accepted', 202, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL),
	(17, 'orden-5009-creada', '/ordenes', '2027-01-01 08:49:26.817+00', 'accepted', 202, NULL, 'a55308e1f2d4741be10abbbca2ce5784', 1, NULL, NULL, NULL);

INSERT INTO public.recepcion_clave VALUES
	(true, '\x6e6f74206120736563726574');

INSERT INTO public.reglas VALUES
	(1, '6f5bcb26c29883a8e2f65694e214dc4c48dede4db4dfa1797609cccc05d7cad5', '{"creada": [], "embarcada": ["creada"], "entregada": ["creada", "embarcada"]}', 'entregada', '[A-Za-z0-9][A-Za-z0-9._-]{0,21}', '{"api": {"awaitAck": false, "strictOrder": false}, "edi": {"awaitAck": false, "strictOrder": false}, "erp": {"awaitAck": false, "strictOrder": false}}');

INSERT INTO public.replica VALUES
	(1, 1, '{api,edi,erp}', '2027-01-01 08:49:46.80317+00', '{}'),
	(2, 1, '{}', '2027-01-01 08:49:26.847045+00', '{}');

INSERT INTO public.secreto_flujo VALUES
	(true, 'not a secret');

INSERT INTO public.suceso VALUES
	(1, 1, 'ExecutionStarted', NULL, '{"input":{}}', '2027-01-01 08:49:22.24419+00'),
	(1, 2, 'StateEntered', 'Charge', NULL, '2027-01-01 08:49:22.24419+00'),
	(1, 3, 'TaskScheduled', 'Charge', '{"resource":"direct:step","input":{"tipo":"cobrado"},"key":"4f93dd39b58bde10779c91ca6c615925"}', '2027-01-01 08:49:22.24419+00'),
	(1, 4, 'TaskSucceeded', 'Charge', '{"output":{"pedido":"compra-1","tipo":"cobrado","revision":1}}', '2027-01-01 08:49:22.299058+00'),
	(1, 5, 'StateExited', 'Charge', '{"output":{"pedido":"compra-1","tipo":"cobrado","revision":1}}', '2027-01-01 08:49:22.299058+00'),
	(1, 6, 'StateEntered', 'Pause', NULL, '2027-01-01 08:49:22.299058+00'),
	(1, 7, 'WaitStarted', 'Pause', '{"until":"2027-01-15T08:49:22.289Z"}', '2027-01-01 08:49:22.299058+00');

SELECT pg_catalog.setval('public.conflicto_id_seq', 3, true);

SELECT pg_catalog.setval('public.decision_id_seq', 4, true);

SELECT pg_catalog.setval('public.edi_acuse_id_seq', 4, true);

SELECT pg_catalog.setval('public.edi_documento_id_seq', 1, false);

SELECT pg_catalog.setval('public.edi_envio_id_seq', 6, true);

SELECT pg_catalog.setval('public.edi_intercambio_id_seq', 1, false);

SELECT pg_catalog.setval('public.edi_recibo_id_seq', 1, true);

SELECT pg_catalog.setval('public.edi_respuesta_id_seq', 1, false);

SELECT pg_catalog.setval('public.ejecucion_id_seq', 1, true);

SELECT pg_catalog.setval('public.intento_id_seq', 31, true);

SELECT pg_catalog.setval('public.migracion_id_seq', 28, true);

SELECT pg_catalog.setval('public.operacion_id_seq', 34, true);

SELECT pg_catalog.setval('public.paso_id_seq', 2, true);

SELECT pg_catalog.setval('public.recepcion_id_seq', 17, true);

SELECT pg_catalog.setval('public.reenvio_id_seq', 1, false);

SELECT pg_catalog.setval('public.reglas_id_seq', 2, true);

SELECT pg_catalog.setval('public.replica_id_seq', 2, true);

SELECT pg_catalog.setval('public.senal_id_seq', 1, false);

SELECT pg_catalog.setval('public.traza_id_seq', 1, false);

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

CREATE TRIGGER edi_envio_retomado BEFORE UPDATE OF temporales ON public.edi_envio FOR EACH ROW WHEN (old.rehusado) EXECUTE FUNCTION public.edi_olvidar_rehuso();

CREATE TRIGGER momento_sin_llave AFTER INSERT OR UPDATE OF revision ON public.momento FOR EACH ROW WHEN (((new.revision > 1) OR ((new.reglas IS NULL) AND (strpos((new.orden || new.momento), '-'::text) > 0)))) EXECUTE FUNCTION public.reservar_llave();

ALTER TABLE ONLY public.paso
    ADD CONSTRAINT paso_ejecucion_fkey FOREIGN KEY (ejecucion) REFERENCES public.ejecucion(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.pieza
    ADD CONSTRAINT pieza_ejecucion_fkey FOREIGN KEY (ejecucion) REFERENCES public.ejecucion(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.suceso
    ADD CONSTRAINT suceso_ejecucion_fkey FOREIGN KEY (ejecucion) REFERENCES public.ejecucion(id) ON DELETE CASCADE;

