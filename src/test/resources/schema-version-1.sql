-- A dump of a database at schema version 1, with a little of everything in it. It must never be edited.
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
CREATE SCHEMA cron;
ALTER SCHEMA cron OWNER TO cron_owner;
CREATE FUNCTION cron.due_jobs(until timestamp with time zone DEFAULT now(), first_env text DEFAULT ''::text, last_env text DEFAULT '~'::text) RETURNS TABLE(env text, status text, target text, due_at timestamp with time zone)
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
begin
    return query
    with recursive head as (
        (select j.env, j.status, j.target, j.due_at from cron.open_job j
         where j.due_at is not null and j.env between first_env and last_env
         order by j.env, j.status, j.target, j.due_at limit 1)
        union all
        select following.* from head, lateral (
            select j.env, j.status, j.target, j.due_at from cron.open_job j
            where j.due_at is not null and (j.env, j.status, j.target) > (head.env, head.status, head.target)
              and j.env <= last_env
            order by j.env, j.status, j.target, j.due_at limit 1) following)
    select * from head where head.due_at <= until;
end $$;
ALTER FUNCTION cron.due_jobs(until timestamp with time zone, first_env text, last_env text) OWNER TO sentin8_cron_engine;
CREATE FUNCTION cron.due_schedules(until timestamp with time zone DEFAULT now(), first_env text DEFAULT ''::text, last_env text DEFAULT '~'::text) RETURNS TABLE(env text, schedule_id uuid, paused boolean, due_at timestamp with time zone)
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
begin
    return query
    with recursive head as (
        (select s.env, s.id, s.paused, s.due_at from cron.schedule_state s
         where s.due_at is not null and s.env between first_env and last_env
         order by s.env, s.paused, s.due_at limit 1)
        union all
        select following.* from head, lateral (
            select s.env, s.id, s.paused, s.due_at from cron.schedule_state s
            where s.due_at is not null and (s.env, s.paused) > (head.env, head.paused) and s.env <= last_env
            order by s.env, s.paused, s.due_at limit 1) following)
    select * from head where head.due_at <= until;
end $$;
ALTER FUNCTION cron.due_schedules(until timestamp with time zone, first_env text, last_env text) OWNER TO sentin8_cron_engine;
CREATE FUNCTION cron.environments() RETURNS TABLE(env text)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
    with recursive tenant as (
        select min(s.env) as env from cron.schedule_state s
        union all
        select (select min(s.env) from cron.schedule_state s where s.env > tenant.env) from tenant where tenant.env is not null)
    select tenant.env from tenant where tenant.env is not null
$$;
ALTER FUNCTION cron.environments() OWNER TO sentin8_cron_engine;
CREATE FUNCTION cron.expiring_environments(jobs_before uuid, events_before timestamp with time zone) RETURNS TABLE(env text)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
    select tenant.env from cron.environments() tenant
    where (select j.id from cron.ended_job j where j.env = tenant.env order by j.id limit 1) < jobs_before
       or (select e.time from cron.event e where e.env = tenant.env and e.position = 0 order by e.serial limit 1) < events_before
       or (select e.time from cron.event e where e.env = tenant.env and e.position > 0 order by e.position limit 1) < events_before
$$;
ALTER FUNCTION cron.expiring_environments(jobs_before uuid, events_before timestamp with time zone) OWNER TO sentin8_cron_engine;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE cron.activity (
    env text DEFAULT current_setting('cron.env'::text) NOT NULL COLLATE pg_catalog."C",
    minute timestamp with time zone NOT NULL,
    completed bigint NOT NULL,
    failed bigint NOT NULL,
    skipped bigint NOT NULL,
    timed bigint NOT NULL,
    late_micros bigint NOT NULL,
    worst_micros bigint NOT NULL
);
ALTER TABLE ONLY cron.activity FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.activity OWNER TO cron_owner;
CREATE TABLE cron.audit (
    env text DEFAULT current_setting('cron.env'::text) NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    actor text NOT NULL COLLATE pg_catalog."C",
    action text NOT NULL,
    subject text NOT NULL,
    schedule_id uuid,
    before text,
    after text
);
ALTER TABLE ONLY cron.audit FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.audit OWNER TO cron_owner;
CREATE TABLE cron.dead_letter (
    env text DEFAULT current_setting('cron.env'::text) NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    job_id uuid NOT NULL,
    schedule_id uuid NOT NULL,
    schedule_name text NOT NULL,
    scheduled_for timestamp with time zone NOT NULL,
    target text NOT NULL,
    reason text NOT NULL,
    payload text NOT NULL,
    created_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY cron.dead_letter FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.dead_letter OWNER TO cron_owner;
CREATE TABLE cron.ended_job (
    env text DEFAULT current_setting('cron.env'::text) NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    schedule_id uuid NOT NULL,
    schedule_name text NOT NULL,
    scheduled_for timestamp with time zone NOT NULL,
    trigger text NOT NULL,
    first_job_id uuid NOT NULL,
    first_trigger text NOT NULL,
    replay_of uuid,
    request_key text,
    status text NOT NULL,
    retry_count integer NOT NULL,
    reason text,
    attempts text NOT NULL,
    skipped_from timestamp with time zone,
    skipped_count bigint,
    ended_at timestamp with time zone NOT NULL,
    CONSTRAINT ended_job_status_check CHECK ((status = ANY (ARRAY['completed'::text, 'failed'::text, 'cancelled'::text, 'skipped'::text])))
);
ALTER TABLE ONLY cron.ended_job FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.ended_job OWNER TO cron_owner;
CREATE TABLE cron.event (
    env text DEFAULT current_setting('cron.env'::text) NOT NULL COLLATE pg_catalog."C",
    "position" bigint DEFAULT 0 NOT NULL,
    serial bigint NOT NULL,
    id uuid NOT NULL,
    type text NOT NULL,
    subject uuid NOT NULL,
    "time" timestamp with time zone NOT NULL,
    data text NOT NULL
);
ALTER TABLE ONLY cron.event FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.event OWNER TO cron_owner;
ALTER TABLE cron.event ALTER COLUMN serial ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME cron.event_serial_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE cron.failure_reply (
    env text DEFAULT current_setting('cron.env'::text) NOT NULL COLLATE pg_catalog."C",
    job_id uuid NOT NULL,
    attempt integer NOT NULL,
    body text NOT NULL
);
ALTER TABLE ONLY cron.failure_reply FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.failure_reply OWNER TO cron_owner;
CREATE TABLE cron.feed (
    env text DEFAULT current_setting('cron.env'::text) NOT NULL COLLATE pg_catalog."C",
    head bigint NOT NULL
);
ALTER TABLE ONLY cron.feed FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.feed OWNER TO cron_owner;
CREATE TABLE cron.open_job (
    env text DEFAULT current_setting('cron.env'::text) NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    schedule_id uuid NOT NULL,
    schedule_name text NOT NULL,
    scheduled_for timestamp with time zone NOT NULL,
    trigger text NOT NULL,
    first_job_id uuid NOT NULL,
    first_trigger text NOT NULL,
    replay_of uuid,
    request_key text,
    status text NOT NULL,
    lane integer,
    held boolean NOT NULL,
    target text NOT NULL COLLATE pg_catalog."C",
    payload text NOT NULL,
    next_attempt_at timestamp with time zone NOT NULL,
    start_by timestamp with time zone,
    started_at timestamp with time zone,
    lease_token uuid,
    lease_expires_at timestamp with time zone,
    cancel_reason text,
    retry_count integer DEFAULT 0 NOT NULL,
    reason text,
    attempts text DEFAULT '[]'::text NOT NULL,
    due_at timestamp with time zone GENERATED ALWAYS AS (
CASE
    WHEN (status = 'running'::text) THEN lease_expires_at
    WHEN ((status = 'pending'::text) AND (NOT held)) THEN next_attempt_at
    ELSE NULL::timestamp with time zone
END) STORED,
    CONSTRAINT open_job_check CHECK (((lane IS NULL) = (status = 'queued'::text))),
    CONSTRAINT open_job_status_check CHECK ((status = ANY (ARRAY['queued'::text, 'pending'::text, 'running'::text])))
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='5000', vacuum_truncate='false');
ALTER TABLE ONLY cron.open_job FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.open_job OWNER TO cron_owner;
CREATE VIEW cron.job WITH (security_invoker='true') AS
( SELECT ended_job.env,
    ended_job.id,
    ended_job.schedule_id,
    ended_job.schedule_name,
    ended_job.scheduled_for,
    ended_job.trigger,
    ended_job.first_job_id,
    ended_job.first_trigger,
    ended_job.replay_of,
    ended_job.request_key,
    ended_job.status,
    ended_job.retry_count,
    ended_job.reason,
    ended_job.attempts,
    ended_job.skipped_from,
    ended_job.skipped_count,
    NULL::timestamp with time zone AS next_attempt_at,
    NULL::timestamp with time zone AS started_at,
    false AS cancel_requested
   FROM cron.ended_job
  ORDER BY ended_job.id DESC)
UNION ALL
( SELECT open_job.env,
    open_job.id,
    open_job.schedule_id,
    open_job.schedule_name,
    open_job.scheduled_for,
    open_job.trigger,
    open_job.first_job_id,
    open_job.first_trigger,
    open_job.replay_of,
    open_job.request_key,
    open_job.status,
    open_job.retry_count,
    open_job.reason,
    open_job.attempts,
    NULL::timestamp with time zone AS skipped_from,
    NULL::bigint AS skipped_count,
    open_job.next_attempt_at,
    open_job.started_at,
    (open_job.cancel_reason IS NOT NULL) AS cancel_requested
   FROM cron.open_job
  WHERE (open_job.status = ANY (ARRAY['pending'::text, 'running'::text]))
  ORDER BY open_job.id DESC)
UNION ALL
( SELECT open_job.env,
    open_job.id,
    open_job.schedule_id,
    open_job.schedule_name,
    open_job.scheduled_for,
    open_job.trigger,
    open_job.first_job_id,
    open_job.first_trigger,
    open_job.replay_of,
    open_job.request_key,
    open_job.status,
    open_job.retry_count,
    open_job.reason,
    open_job.attempts,
    NULL::timestamp with time zone AS skipped_from,
    NULL::bigint AS skipped_count,
    NULL::timestamp with time zone AS next_attempt_at,
    NULL::timestamp with time zone AS started_at,
    false AS cancel_requested
   FROM cron.open_job
  WHERE (open_job.status = 'queued'::text)
  ORDER BY open_job.id DESC);
ALTER TABLE cron.job OWNER TO cron_owner;
CREATE TABLE cron.schedule (
    env text DEFAULT current_setting('cron.env'::text) NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    description text,
    labels jsonb NOT NULL,
    schedule_type text NOT NULL,
    cron_expression text,
    timezone text,
    run_at timestamp with time zone,
    interval_ms bigint,
    starts_at timestamp with time zone,
    ends_at timestamp with time zone,
    base_url text,
    internal_path text,
    queue text,
    job_type text,
    address text NOT NULL COLLATE pg_catalog."C",
    payload text NOT NULL,
    max_retries integer NOT NULL,
    retry_base_ms bigint NOT NULL,
    retry_cap_ms bigint NOT NULL,
    timeout_ms bigint NOT NULL,
    overlap text NOT NULL,
    jitter_ms bigint NOT NULL,
    max_lateness_ms bigint,
    status text NOT NULL,
    pause_reason text,
    resume_at timestamp with time zone,
    version bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    CONSTRAINT schedule_status_check CHECK ((status = ANY (ARRAY['active'::text, 'paused'::text, 'finished'::text, 'deleted'::text])))
);
ALTER TABLE ONLY cron.schedule FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.schedule OWNER TO cron_owner;
CREATE TABLE cron.schedule_label (
    env text DEFAULT current_setting('cron.env'::text) NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL COLLATE pg_catalog."C",
    schedule_id uuid NOT NULL
);
ALTER TABLE ONLY cron.schedule_label FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.schedule_label OWNER TO cron_owner;
CREATE TABLE cron.schedule_state (
    env text DEFAULT current_setting('cron.env'::text) NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    paused boolean NOT NULL,
    next_slot timestamp with time zone,
    last_slot timestamp with time zone,
    due_at timestamp with time zone,
    last_run_at timestamp with time zone,
    last_success_at timestamp with time zone,
    retry_count integer DEFAULT 0 NOT NULL
)
WITH (fillfactor='50');
ALTER TABLE ONLY cron.schedule_state FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.schedule_state OWNER TO cron_owner;
CREATE TABLE cron.schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
ALTER TABLE cron.schema_history OWNER TO cron_owner;
CREATE TABLE cron.target (
    env text DEFAULT current_setting('cron.env'::text) NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    url_prefix text NOT NULL,
    address text NOT NULL COLLATE pg_catalog."C",
    audience text NOT NULL,
    scope text,
    max_concurrency integer NOT NULL,
    rate_per_second numeric,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY cron.target FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.target OWNER TO cron_owner;
INSERT INTO cron.activity VALUES
	('prod', '2100-01-04 10:00:00+00', 0, 2, 0, 2, 0, 0),
	('prod', '2100-01-04 10:02:00+00', 0, 0, 1, 0, 0, 0);
INSERT INTO cron.audit VALUES
	('prod', '03bb3e5c-b230-7000-8000-013ac12675d5', '2100-01-04 10:00:30+00', 'local-operator', 'target:created', 'billing', NULL, 'null', '{"name":"billing","url_prefix":"http://127.0.0.1:8088","audience":"http://127.0.0.1:8088","scope":null,"max_concurrency":64,"rate_per_second":1000,"target_env_id":"prod","created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z"}'),
	('prod', '03bb3e5c-b230-7000-8000-2d800577a957', '2100-01-04 10:00:30+00', 'local-operator', 'schedule:created', '03bb3e5c-b230-7000-8000-06b5a8cc8151', '03bb3e5c-b230-7000-8000-06b5a8cc8151', 'null', '{"id":"03bb3e5c-b230-7000-8000-06b5a8cc8151","target_env_id":"prod","name":"call.noon","description":null,"labels":{"team":"billing"},"schedule_type":"cron","cron_expression":"0 12 * * *","timezone":"Europe/Berlin","starts_at":null,"ends_at":null,"target_config":{"base_url":"http://127.0.0.1:8088","internal_path":"/schedules/run"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"skip","jitter_ms":0,"max_lateness_ms":null,"payload":{"amount":1.10},"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T11:00:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-06b5a8cc8151"}'),
	('prod', '03bb3e5c-b230-7000-8000-31508112c426', '2100-01-04 10:00:30+00', 'local-operator', 'schedule:created', '03bb3e5c-b230-7000-8000-09e3dc546727', '03bb3e5c-b230-7000-8000-09e3dc546727', 'null', '{"id":"03bb3e5c-b230-7000-8000-09e3dc546727","target_env_id":"prod","name":"call.failed","description":null,"labels":{},"schedule_type":"one_shot","run_at":"2100-01-04T10:00:30Z","starts_at":null,"ends_at":null,"target_config":{"base_url":"http://127.0.0.1:8088","internal_path":"/schedules/run"},"max_retries":0,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"skip","jitter_ms":0,"max_lateness_ms":null,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:00:30Z","last_run_at":null,"last_success_at":null,"retry_count":0,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-09e3dc546727"}'),
	('prod', '03bb3e5c-b230-7000-8000-359f95125252', '2100-01-04 10:00:30+00', 'local-operator', 'schedule:created', '03bb3e5c-b230-7000-8000-0feb70b8093f', '03bb3e5c-b230-7000-8000-0feb70b8093f', 'null', '{"id":"03bb3e5c-b230-7000-8000-0feb70b8093f","target_env_id":"prod","name":"call.retrying","description":null,"labels":{},"schedule_type":"one_shot","run_at":"2100-01-04T10:00:30Z","starts_at":null,"ends_at":null,"target_config":{"base_url":"http://127.0.0.1:8088","internal_path":"/schedules/run"},"max_retries":3,"retry_base_ms":600000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"skip","jitter_ms":0,"max_lateness_ms":null,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:00:30Z","last_run_at":null,"last_success_at":null,"retry_count":0,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-0feb70b8093f"}'),
	('prod', '03bb3e5c-b230-7000-8000-3a7711f9d7dd', '2100-01-04 10:00:30+00', 'local-operator', 'schedule:created', '03bb3e5c-b230-7000-8000-12085b31b6e4', '03bb3e5c-b230-7000-8000-12085b31b6e4', 'null', '{"id":"03bb3e5c-b230-7000-8000-12085b31b6e4","target_env_id":"prod","name":"mail.digest","description":null,"labels":{},"schedule_type":"interval","interval_ms":60000,"starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"digest"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:00:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-12085b31b6e4"}'),
	('prod', '03bb3e5c-b230-7000-8000-3fb4098bb4dd', '2100-01-04 10:00:30+00', 'local-operator', 'schedule:created', '03bb3e5c-b230-7000-8000-148437da9e99', '03bb3e5c-b230-7000-8000-148437da9e99', 'null', '{"id":"03bb3e5c-b230-7000-8000-148437da9e99","target_env_id":"prod","name":"mail.paused","description":null,"labels":{},"schedule_type":"interval","interval_ms":3600000,"starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"digest"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"payload":null,"status":"paused","pause_reason":"moving","resume_at":null,"next_run_at":null,"last_run_at":null,"last_success_at":null,"retry_count":0,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-148437da9e99"}');
INSERT INTO cron.dead_letter VALUES
	('prod', '03bb3e5c-b230-7000-8000-41f521c03119', '03bb3e5c-b230-7000-8000-09e3dc546727', '03bb3e5c-b230-7000-8000-09e3dc546727', 'call.failed', '2100-01-04 10:00:30+00', 'billing', 'upstream_status', 'null', '2100-01-04 10:00:30+00');
INSERT INTO cron.ended_job VALUES
	('prod', '03bb3e5c-b230-7000-8000-09e3dc546727', '03bb3e5c-b230-7000-8000-09e3dc546727', 'call.failed', '2100-01-04 10:00:30+00', 'schedule', '03bb3e5c-b230-7000-8000-09e3dc546727', 'schedule', NULL, NULL, 'failed', 0, 'upstream_status', '[{"started_at":"2100-01-04T10:00:30Z","duration_ms":0,"http_status":501,"reason":"upstream_status","detail":null}]', NULL, NULL, '2100-01-04 10:00:30+00'),
	('prod', '03bb3e5d-2760-7000-8000-12085b31b6e4', '03bb3e5c-b230-7000-8000-12085b31b6e4', 'mail.digest', '2100-01-04 10:01:00+00', 'schedule', '03bb3e5d-2760-7000-8000-12085b31b6e4', 'schedule', NULL, NULL, 'skipped', 0, 'missed', '[]', '2100-01-04 10:01:00+00', 1, '2100-01-04 10:02:00+00');
INSERT INTO cron.event OVERRIDING SYSTEM VALUE VALUES
	('prod', 1, 1, '03bb3e5c-b230-7000-8000-196d333368cc', 'schedule:created', '03bb3e5c-b230-7000-8000-06b5a8cc8151', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-06b5a8cc8151","target_env_id":"prod","name":"call.noon","description":null,"labels":{"team":"billing"},"schedule_type":"cron","cron_expression":"0 12 * * *","timezone":"Europe/Berlin","starts_at":null,"ends_at":null,"target_config":{"base_url":"http://127.0.0.1:8088","internal_path":"/schedules/run"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"skip","jitter_ms":0,"max_lateness_ms":null,"payload":{"amount":1.10},"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T11:00:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-06b5a8cc8151"}'),
	('prod', 2, 2, '03bb3e5c-b230-7000-8000-1c1483ae3acc', 'schedule:created', '03bb3e5c-b230-7000-8000-09e3dc546727', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-09e3dc546727","target_env_id":"prod","name":"call.failed","description":null,"labels":{},"schedule_type":"one_shot","run_at":"2100-01-04T10:00:30Z","starts_at":null,"ends_at":null,"target_config":{"base_url":"http://127.0.0.1:8088","internal_path":"/schedules/run"},"max_retries":0,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"skip","jitter_ms":0,"max_lateness_ms":null,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:00:30Z","last_run_at":null,"last_success_at":null,"retry_count":0,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-09e3dc546727"}'),
	('prod', 3, 3, '03bb3e5c-b230-7000-8000-20f7252309d5', 'schedule:created', '03bb3e5c-b230-7000-8000-0feb70b8093f', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-0feb70b8093f","target_env_id":"prod","name":"call.retrying","description":null,"labels":{},"schedule_type":"one_shot","run_at":"2100-01-04T10:00:30Z","starts_at":null,"ends_at":null,"target_config":{"base_url":"http://127.0.0.1:8088","internal_path":"/schedules/run"},"max_retries":3,"retry_base_ms":600000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"skip","jitter_ms":0,"max_lateness_ms":null,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:00:30Z","last_run_at":null,"last_success_at":null,"retry_count":0,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-0feb70b8093f"}'),
	('prod', 4, 4, '03bb3e5c-b230-7000-8000-2654834e4775', 'schedule:created', '03bb3e5c-b230-7000-8000-12085b31b6e4', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-12085b31b6e4","target_env_id":"prod","name":"mail.digest","description":null,"labels":{},"schedule_type":"interval","interval_ms":60000,"starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"digest"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:00:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-12085b31b6e4"}'),
	('prod', 5, 5, '03bb3e5c-b230-7000-8000-2af37de68a05', 'schedule:created', '03bb3e5c-b230-7000-8000-148437da9e99', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-148437da9e99","target_env_id":"prod","name":"mail.paused","description":null,"labels":{},"schedule_type":"interval","interval_ms":3600000,"starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"digest"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"payload":null,"status":"paused","pause_reason":"moving","resume_at":null,"next_run_at":null,"last_run_at":null,"last_success_at":null,"retry_count":0,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-148437da9e99"}'),
	('prod', 0, 6, '03bb3e5c-b230-7000-8000-46d1372af96f', 'schedule:failed', '03bb3e5c-b230-7000-8000-09e3dc546727', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-09e3dc546727","target_env_id":"prod","schedule_id":"03bb3e5c-b230-7000-8000-09e3dc546727","schedule_name":"call.failed","status":"failed","trigger":"schedule","scheduled_for":"2100-01-04T10:00:30Z","idempotency_key":"schedule:03bb3e5c-b230-7000-8000-09e3dc546727:03bb3e5c-b230-7000-8000-09e3dc546727","replay_of":null,"retry_count":0,"next_attempt_at":null,"cancel_requested":false,"reason":"upstream_status","attempts":[{"started_at":"2100-01-04T10:00:30Z","duration_ms":0,"http_status":501,"reason":"upstream_status","detail":null,"response_body":"<!DOCTYPE HTML>\n<html lang=\"en\">\n    <head>\n        <meta charset=\"utf-8\">\n        <title>Error response</title>\n    </head>\n    <body>\n        <h1>Error response</h1>\n        <p>Error code: 501</p>\n        <p>Message: Unsupported method (''POST'').</p>\n        <p>Error code explanation: 501 - Server does not support this operation.</p>\n    </body>\n</html>\n"}],"job_id":"03bb3e5c-b230-7000-8000-09e3dc546727","payload":null,"dead_letter_id":"03bb3e5c-b230-7000-8000-41f521c03119"}'),
	('prod', 0, 7, '03bb3e5c-b230-7000-8000-48274e29a417', 'job:retried', '03bb3e5c-b230-7000-8000-0feb70b8093f', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-0feb70b8093f","target_env_id":"prod","schedule_id":"03bb3e5c-b230-7000-8000-0feb70b8093f","schedule_name":"call.retrying","status":"pending","trigger":"schedule","scheduled_for":"2100-01-04T10:00:30Z","idempotency_key":"schedule:03bb3e5c-b230-7000-8000-0feb70b8093f:03bb3e5c-b230-7000-8000-0feb70b8093f","replay_of":null,"retry_count":1,"next_attempt_at":"2100-01-04T10:10:30Z","cancel_requested":false,"reason":"upstream_status","attempts":[{"started_at":"2100-01-04T10:00:30Z","duration_ms":0,"http_status":501,"reason":"upstream_status","detail":null,"response_body":"<!DOCTYPE HTML>\n<html lang=\"en\">\n    <head>\n        <meta charset=\"utf-8\">\n        <title>Error response</title>\n    </head>\n    <body>\n        <h1>Error response</h1>\n        <p>Error code: 501</p>\n        <p>Message: Unsupported method (''POST'').</p>\n        <p>Error code explanation: 501 - Server does not support this operation.</p>\n    </body>\n</html>\n"}],"job_id":"03bb3e5c-b230-7000-8000-0feb70b8093f","payload":null}'),
	('prod', 0, 8, '03bb3e5e-11c0-7000-8000-4c475522a8b2', 'job:skipped', '03bb3e5c-b230-7000-8000-12085b31b6e4', '2100-01-04 10:02:00+00', '{"id":"03bb3e5d-2760-7000-8000-12085b31b6e4","target_env_id":"prod","schedule_id":"03bb3e5c-b230-7000-8000-12085b31b6e4","schedule_name":"mail.digest","status":"skipped","trigger":"schedule","scheduled_for":"2100-01-04T10:01:00Z","idempotency_key":"schedule:03bb3e5c-b230-7000-8000-12085b31b6e4:03bb3e5d-2760-7000-8000-12085b31b6e4","replay_of":null,"retry_count":0,"next_attempt_at":null,"cancel_requested":false,"reason":"missed","attempts":[],"skipped_count":1,"skipped_from":"2100-01-04T10:01:00Z","skipped_to":"2100-01-04T10:01:00Z","job_id":"03bb3e5d-2760-7000-8000-12085b31b6e4"}');
INSERT INTO cron.failure_reply VALUES
	('prod', '03bb3e5c-b230-7000-8000-09e3dc546727', 1, '<!DOCTYPE HTML>
<html lang="en">
    <head>
        <meta charset="utf-8">
        <title>Error response</title>
    </head>
    <body>
        <h1>Error response</h1>
        <p>Error code: 501</p>
        <p>Message: Unsupported method (''POST'').</p>
        <p>Error code explanation: 501 - Server does not support this operation.</p>
    </body>
</html>
'),
	('prod', '03bb3e5c-b230-7000-8000-0feb70b8093f', 1, '<!DOCTYPE HTML>
<html lang="en">
    <head>
        <meta charset="utf-8">
        <title>Error response</title>
    </head>
    <body>
        <h1>Error response</h1>
        <p>Error code: 501</p>
        <p>Message: Unsupported method (''POST'').</p>
        <p>Error code explanation: 501 - Server does not support this operation.</p>
    </body>
</html>
');
INSERT INTO cron.feed VALUES
	('prod', 5);
INSERT INTO cron.open_job VALUES
	('prod', '03bb3e5c-3d00-7000-8000-12085b31b6e4', '03bb3e5c-b230-7000-8000-12085b31b6e4', 'mail.digest', '2100-01-04 10:00:00+00', 'schedule', '03bb3e5c-3d00-7000-8000-12085b31b6e4', 'schedule', NULL, NULL, 'pending', 0, false, 'queue:mail', 'null', '2100-01-04 10:00:00+00', NULL, NULL, NULL, NULL, NULL, 0, NULL, '[]', DEFAULT),
	('prod', '03bb3e5c-b230-7000-8000-0feb70b8093f', '03bb3e5c-b230-7000-8000-0feb70b8093f', 'call.retrying', '2100-01-04 10:00:30+00', 'schedule', '03bb3e5c-b230-7000-8000-0feb70b8093f', 'schedule', NULL, NULL, 'pending', 0, false, 'billing', 'null', '2100-01-04 10:10:30+00', NULL, NULL, NULL, NULL, NULL, 1, 'upstream_status', '[{"started_at":"2100-01-04T10:00:30Z","duration_ms":0,"http_status":501,"reason":"upstream_status","detail":null}]', DEFAULT),
	('prod', '03bb3e5e-11c0-7000-8000-12085b31b6e4', '03bb3e5c-b230-7000-8000-12085b31b6e4', 'mail.digest', '2100-01-04 10:02:00+00', 'schedule', '03bb3e5e-11c0-7000-8000-12085b31b6e4', 'schedule', NULL, NULL, 'pending', 1, false, 'queue:mail', 'null', '2100-01-04 10:02:00+00', NULL, NULL, NULL, NULL, NULL, 0, NULL, '[]', DEFAULT);
INSERT INTO cron.schedule VALUES
	('prod', '03bb3e5c-b230-7000-8000-06b5a8cc8151', 'call.noon', NULL, '{"team": "billing"}', 'cron', '0 12 * * *', 'Europe/Berlin', NULL, NULL, NULL, NULL, 'http://127.0.0.1:8088', '/schedules/run', NULL, NULL, 'http://127.0.0.1:8088/schedules/run/', '{"amount":1.10}', 3, 60000, 3600000, 30000, 'skip', 0, NULL, 'active', NULL, NULL, 1, '2100-01-04 10:00:30+00', '2100-01-04 10:00:30+00'),
	('prod', '03bb3e5c-b230-7000-8000-148437da9e99', 'mail.paused', NULL, '{}', 'interval', NULL, NULL, NULL, 3600000, NULL, NULL, NULL, NULL, 'mail', 'digest', 'queue:mail', 'null', 3, 60000, 3600000, 30000, 'allow', 0, NULL, 'paused', 'moving', NULL, 1, '2100-01-04 10:00:30+00', '2100-01-04 10:00:30+00'),
	('prod', '03bb3e5c-b230-7000-8000-0feb70b8093f', 'call.retrying', NULL, '{}', 'one_shot', NULL, NULL, '2100-01-04 10:00:30+00', NULL, NULL, NULL, 'http://127.0.0.1:8088', '/schedules/run', NULL, NULL, 'http://127.0.0.1:8088/schedules/run/', 'null', 3, 600000, 3600000, 30000, 'skip', 0, NULL, 'active', NULL, NULL, 1, '2100-01-04 10:00:30+00', '2100-01-04 10:00:30+00'),
	('prod', '03bb3e5c-b230-7000-8000-12085b31b6e4', 'mail.digest', NULL, '{}', 'interval', NULL, NULL, NULL, 60000, NULL, NULL, NULL, NULL, 'mail', 'digest', 'queue:mail', 'null', 3, 60000, 3600000, 30000, 'allow', 0, NULL, 'active', NULL, NULL, 1, '2100-01-04 10:00:30+00', '2100-01-04 10:00:30+00'),
	('prod', '03bb3e5c-b230-7000-8000-09e3dc546727', 'call.failed', NULL, '{}', 'one_shot', NULL, NULL, '2100-01-04 10:00:30+00', NULL, NULL, NULL, 'http://127.0.0.1:8088', '/schedules/run', NULL, NULL, 'http://127.0.0.1:8088/schedules/run/', 'null', 0, 60000, 3600000, 30000, 'skip', 0, NULL, 'finished', NULL, NULL, 1, '2100-01-04 10:00:30+00', '2100-01-04 10:00:30+00');
INSERT INTO cron.schedule_label VALUES
	('prod', 'team=billing', '03bb3e5c-b230-7000-8000-06b5a8cc8151');
INSERT INTO cron.schedule_state VALUES
	('prod', '03bb3e5c-b230-7000-8000-06b5a8cc8151', false, '2100-01-04 11:00:00+00', NULL, '2100-01-04 11:00:00+00', NULL, NULL, 0),
	('prod', '03bb3e5c-b230-7000-8000-148437da9e99', true, '2100-01-04 10:00:00+00', NULL, NULL, NULL, NULL, 0),
	('prod', '03bb3e5c-b230-7000-8000-09e3dc546727', false, NULL, '2100-01-04 10:00:30+00', NULL, '2100-01-04 10:00:30+00', NULL, 0),
	('prod', '03bb3e5c-b230-7000-8000-0feb70b8093f', false, NULL, '2100-01-04 10:00:30+00', NULL, '2100-01-04 10:00:30+00', NULL, 1),
	('prod', '03bb3e5c-b230-7000-8000-12085b31b6e4', false, '2100-01-04 10:03:00+00', '2100-01-04 10:02:00+00', '2100-01-04 10:03:00+00', NULL, NULL, 0);
INSERT INTO cron.schema_history VALUES
	(0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"cron"', NULL, 'cron_owner', '2027-01-02 10:36:33.531799', 0, true),
	(1, '1', 'schedules jobs events', 'SQL', 'V1__schedules_jobs_events.sql', -882374136, 'cron_owner', '2027-01-02 10:36:33.607834', 111, true);
INSERT INTO cron.target VALUES
	('prod', 'billing', 'http://127.0.0.1:8088', 'http://127.0.0.1:8088/', 'http://127.0.0.1:8088', NULL, 64, 1000, '2100-01-04 10:00:30+00', '2100-01-04 10:00:30+00');
SELECT pg_catalog.setval('cron.event_serial_seq', 8, true);
ALTER TABLE ONLY cron.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (env, minute);
ALTER TABLE ONLY cron.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (env, id);
ALTER TABLE ONLY cron.dead_letter
    ADD CONSTRAINT dead_letter_env_job_id_key UNIQUE (env, job_id);
ALTER TABLE ONLY cron.dead_letter
    ADD CONSTRAINT dead_letter_pkey PRIMARY KEY (env, id);
ALTER TABLE ONLY cron.ended_job
    ADD CONSTRAINT ended_job_pkey PRIMARY KEY (env, id);
ALTER TABLE ONLY cron.event
    ADD CONSTRAINT event_pkey PRIMARY KEY (env, "position", serial);
ALTER TABLE ONLY cron.failure_reply
    ADD CONSTRAINT failure_reply_pkey PRIMARY KEY (env, job_id, attempt);
ALTER TABLE ONLY cron.feed
    ADD CONSTRAINT feed_pkey PRIMARY KEY (env);
ALTER TABLE ONLY cron.open_job
    ADD CONSTRAINT open_job_pkey PRIMARY KEY (env, id);
ALTER TABLE ONLY cron.schedule_label
    ADD CONSTRAINT schedule_label_pkey PRIMARY KEY (env, label, schedule_id);
ALTER TABLE ONLY cron.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (env, id);
ALTER TABLE ONLY cron.schedule_state
    ADD CONSTRAINT schedule_state_pkey PRIMARY KEY (env, id);
ALTER TABLE ONLY cron.schema_history
    ADD CONSTRAINT schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY cron.target
    ADD CONSTRAINT target_env_address_key UNIQUE (env, address);
ALTER TABLE ONLY cron.target
    ADD CONSTRAINT target_pkey PRIMARY KEY (env, name);
CREATE INDEX audit_by_actor ON cron.audit USING btree (env, actor, id);
CREATE INDEX audit_by_schedule ON cron.audit USING btree (env, schedule_id, id);
CREATE INDEX dead_letter_by_cause ON cron.dead_letter USING btree (env, target, reason, id);
CREATE INDEX dead_letter_by_schedule ON cron.dead_letter USING btree (env, schedule_id, id);
CREATE INDEX ended_job_by_request ON cron.ended_job USING btree (env, schedule_id, request_key) WHERE (request_key IS NOT NULL);
CREATE INDEX ended_job_by_schedule ON cron.ended_job USING btree (env, schedule_id, id);
CREATE INDEX ended_job_by_status ON cron.ended_job USING btree (env, status, id) WHERE (status <> 'completed'::text);
CREATE INDEX job_due ON cron.open_job USING btree (env, status, target, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX job_queued ON cron.open_job USING btree (env, schedule_id, id) WHERE (status = 'queued'::text);
CREATE INDEX job_retrying ON cron.open_job USING btree (env, id) WHERE (retry_count > 0);
CREATE UNIQUE INDEX one_open_job ON cron.open_job USING btree (env, schedule_id, lane) WHERE (status = ANY (ARRAY['pending'::text, 'running'::text]));
CREATE INDEX schedule_by_address ON cron.schedule USING btree (env, address) WHERE (status <> 'deleted'::text);
CREATE INDEX schedule_by_status ON cron.schedule USING btree (env, status, name, id);
CREATE INDEX schedule_by_type ON cron.schedule USING btree (env, schedule_type, name) WHERE (status <> 'deleted'::text);
CREATE INDEX schedule_due ON cron.schedule_state USING btree (env, paused, due_at) WHERE (due_at IS NOT NULL);
CREATE UNIQUE INDEX schedule_name_taken ON cron.schedule USING btree (env, name) WHERE (status <> 'deleted'::text);
CREATE INDEX schema_history_s_idx ON cron.schema_history USING btree (success);
ALTER TABLE cron.activity ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.audit ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.dead_letter ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.ended_job ENABLE ROW LEVEL SECURITY;
CREATE POLICY engine ON cron.ended_job FOR SELECT TO sentin8_cron_engine USING (true);
CREATE POLICY engine ON cron.event FOR SELECT TO sentin8_cron_engine USING (true);
CREATE POLICY engine ON cron.open_job FOR SELECT TO sentin8_cron_engine USING (true);
CREATE POLICY engine ON cron.schedule_state FOR SELECT TO sentin8_cron_engine USING (true);
ALTER TABLE cron.event ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.failure_reply ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.feed ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.open_job ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.schedule ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.schedule_label ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.schedule_state ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.target ENABLE ROW LEVEL SECURITY;
CREATE POLICY tenant ON cron.activity USING ((env = current_setting('cron.env'::text, true))) WITH CHECK (((env = current_setting('cron.env'::text, true)) AND (env <> ''::text)));
CREATE POLICY tenant ON cron.audit USING ((env = current_setting('cron.env'::text, true))) WITH CHECK (((env = current_setting('cron.env'::text, true)) AND (env <> ''::text)));
CREATE POLICY tenant ON cron.dead_letter USING ((env = current_setting('cron.env'::text, true))) WITH CHECK (((env = current_setting('cron.env'::text, true)) AND (env <> ''::text)));
CREATE POLICY tenant ON cron.ended_job USING ((env = current_setting('cron.env'::text, true))) WITH CHECK (((env = current_setting('cron.env'::text, true)) AND (env <> ''::text)));
CREATE POLICY tenant ON cron.event USING ((env = current_setting('cron.env'::text, true))) WITH CHECK (((env = current_setting('cron.env'::text, true)) AND (env <> ''::text)));
CREATE POLICY tenant ON cron.failure_reply USING ((env = current_setting('cron.env'::text, true))) WITH CHECK (((env = current_setting('cron.env'::text, true)) AND (env <> ''::text)));
CREATE POLICY tenant ON cron.feed USING ((env = current_setting('cron.env'::text, true))) WITH CHECK (((env = current_setting('cron.env'::text, true)) AND (env <> ''::text)));
CREATE POLICY tenant ON cron.open_job USING ((env = current_setting('cron.env'::text, true))) WITH CHECK (((env = current_setting('cron.env'::text, true)) AND (env <> ''::text)));
CREATE POLICY tenant ON cron.schedule USING ((env = current_setting('cron.env'::text, true))) WITH CHECK (((env = current_setting('cron.env'::text, true)) AND (env <> ''::text)));
CREATE POLICY tenant ON cron.schedule_label USING ((env = current_setting('cron.env'::text, true))) WITH CHECK (((env = current_setting('cron.env'::text, true)) AND (env <> ''::text)));
CREATE POLICY tenant ON cron.schedule_state USING ((env = current_setting('cron.env'::text, true))) WITH CHECK (((env = current_setting('cron.env'::text, true)) AND (env <> ''::text)));
CREATE POLICY tenant ON cron.target USING ((env = current_setting('cron.env'::text, true))) WITH CHECK (((env = current_setting('cron.env'::text, true)) AND (env <> ''::text)));
GRANT USAGE ON SCHEMA cron TO sentin8_cron_engine;
GRANT USAGE ON SCHEMA cron TO cron_service;
REVOKE ALL ON FUNCTION cron.due_jobs(until timestamp with time zone, first_env text, last_env text) FROM PUBLIC;
GRANT ALL ON FUNCTION cron.due_jobs(until timestamp with time zone, first_env text, last_env text) TO cron_service;
REVOKE ALL ON FUNCTION cron.due_schedules(until timestamp with time zone, first_env text, last_env text) FROM PUBLIC;
GRANT ALL ON FUNCTION cron.due_schedules(until timestamp with time zone, first_env text, last_env text) TO cron_service;
REVOKE ALL ON FUNCTION cron.environments() FROM PUBLIC;
GRANT ALL ON FUNCTION cron.environments() TO cron_service;
REVOKE ALL ON FUNCTION cron.expiring_environments(jobs_before uuid, events_before timestamp with time zone) FROM PUBLIC;
GRANT ALL ON FUNCTION cron.expiring_environments(jobs_before uuid, events_before timestamp with time zone) TO cron_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE cron.activity TO cron_service;
GRANT SELECT,INSERT ON TABLE cron.audit TO cron_service;
GRANT SELECT,INSERT,DELETE ON TABLE cron.dead_letter TO cron_service;
GRANT SELECT,INSERT,DELETE ON TABLE cron.ended_job TO cron_service;
GRANT SELECT(env) ON TABLE cron.ended_job TO sentin8_cron_engine;
GRANT SELECT(id) ON TABLE cron.ended_job TO sentin8_cron_engine;
GRANT SELECT,INSERT,DELETE ON TABLE cron.event TO cron_service;
GRANT SELECT(env) ON TABLE cron.event TO sentin8_cron_engine;
GRANT SELECT("position") ON TABLE cron.event TO sentin8_cron_engine;
GRANT UPDATE("position") ON TABLE cron.event TO cron_service;
GRANT SELECT(serial) ON TABLE cron.event TO sentin8_cron_engine;
GRANT SELECT("time") ON TABLE cron.event TO sentin8_cron_engine;
GRANT SELECT,INSERT,DELETE ON TABLE cron.failure_reply TO cron_service;
GRANT SELECT,INSERT,UPDATE ON TABLE cron.feed TO cron_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE cron.open_job TO cron_service;
GRANT SELECT(env) ON TABLE cron.open_job TO sentin8_cron_engine;
GRANT SELECT(status) ON TABLE cron.open_job TO sentin8_cron_engine;
GRANT SELECT(target) ON TABLE cron.open_job TO sentin8_cron_engine;
GRANT SELECT(due_at) ON TABLE cron.open_job TO sentin8_cron_engine;
GRANT SELECT ON TABLE cron.job TO cron_service;
GRANT SELECT,INSERT,UPDATE ON TABLE cron.schedule TO cron_service;
GRANT SELECT,INSERT,DELETE ON TABLE cron.schedule_label TO cron_service;
GRANT SELECT,INSERT,UPDATE ON TABLE cron.schedule_state TO cron_service;
GRANT SELECT(env) ON TABLE cron.schedule_state TO sentin8_cron_engine;
GRANT SELECT(id) ON TABLE cron.schedule_state TO sentin8_cron_engine;
GRANT SELECT(paused) ON TABLE cron.schedule_state TO sentin8_cron_engine;
GRANT SELECT(due_at) ON TABLE cron.schedule_state TO sentin8_cron_engine;
GRANT SELECT ON TABLE cron.schema_history TO cron_service;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE cron.target TO cron_service;
