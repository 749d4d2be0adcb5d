-- A dump of a database at schema version 4, with a little of everything in it. It must never be edited.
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
CREATE FUNCTION cron.due_jobs(until timestamp with time zone DEFAULT now(), since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone) RETURNS TABLE(env text, status text, target text, schedule_id uuid, due_at timestamp with time zone)
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    AS $$
begin
    return query
    select j.env, j.status, j.target, case when j.status = 'running' then j.schedule_id end, min(j.due_at)
    from (select w.env, w.status, w.target, w.schedule_id, w.due_at from cron.open_job w
          where w.wake_at between since and until order by w.wake_at) j
    group by 1, 2, 3, 4;
end $$;
ALTER FUNCTION cron.due_jobs(until timestamp with time zone, since timestamp with time zone) OWNER TO sentin8_cron_engine;
CREATE FUNCTION cron.due_letter_tasks() RETURNS TABLE(env text, id uuid, due_at timestamp with time zone)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    select t.env, t.id, t.due_at from cron.letter_task t where t.due_at is not null order by t.due_at limit 100
$$;
ALTER FUNCTION cron.due_letter_tasks() OWNER TO sentin8_cron_engine;
CREATE FUNCTION cron.due_schedules(until timestamp with time zone DEFAULT now(), since timestamp with time zone DEFAULT '-infinity'::timestamp with time zone) RETURNS TABLE(env text, paused boolean, due_at timestamp with time zone, deadline_at timestamp with time zone)
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    AS $$
begin
    return query
    select s.env, s.paused, min(s.due_at), min(s.deadline_at)
    from (select w.env, w.paused, w.due_at, w.deadline_at from cron.schedule_state w
          where w.wake_at between since and until order by w.wake_at) s
    group by 1, 2;
end $$;
ALTER FUNCTION cron.due_schedules(until timestamp with time zone, since timestamp with time zone) OWNER TO sentin8_cron_engine;
CREATE FUNCTION cron.env() RETURNS text
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN current_setting('cron.env'::text);
ALTER FUNCTION cron.env() OWNER TO cron_owner;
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
CREATE FUNCTION cron.expiring_environments(ids_before uuid, events_before timestamp with time zone) RETURNS TABLE(env text)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
    select tenant.env from cron.environments() tenant
    where (select j.id from cron.ended_job j where j.env = tenant.env order by j.id limit 1) < ids_before
       or (select e.time from cron.event_batch e where e.env = tenant.env and e.position = 0
           order by e.env, e.position, e.serial limit 1) < events_before
       or (select e.time from cron.event_batch e where e.env = tenant.env and e.position > 0 order by e.position limit 1) < events_before
    union
    select t.env from cron.letter_task t where t.id < ids_before and t.due_at is null
    union
    select p.env from cron.former_payload p where p.large
$$;
ALTER FUNCTION cron.expiring_environments(ids_before uuid, events_before timestamp with time zone) OWNER TO sentin8_cron_engine;
CREATE FUNCTION cron.settled_ahead(past timestamp with time zone) RETURNS TABLE(schedules bigint, until timestamp with time zone)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'on'
    SET jit TO 'off'
    AS $$
    select count(*), max(s.last_slot) from cron.schedule_state s where s.last_slot > past and s.due_at is not null
$$;
ALTER FUNCTION cron.settled_ahead(past timestamp with time zone) OWNER TO sentin8_cron_engine;
CREATE FUNCTION cron.totals() RETURNS TABLE(queued bigint, pending bigint, running bigint, dead_letters bigint, overdue_schedules bigint, targets_down bigint)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
    select count(*) filter (where j.status = 'queued'), count(*) filter (where j.status = 'pending'),
           count(*) filter (where j.status = 'running'), (select count(d.env) from cron.dead_letter d),
           (select count(s.env) from cron.schedule_state s where s.overdue and not s.paused),
           (select count(t.down_since) from cron.target t)
    from cron.open_job j
$$;
ALTER FUNCTION cron.totals() OWNER TO sentin8_cron_engine;
CREATE FUNCTION cron.unpublished() RETURNS TABLE(env text, since timestamp with time zone)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
    select env, min(time) from (
        (select e.env, e.time from cron.event_batch e where e.position = 0 order by e.serial limit 1000)
        union all
        select f.env, oldest.time from cron.feed f, lateral (
            select e.time from cron.event_batch e where e.env = f.env and e.position > f.published order by e.position limit 1) oldest
        where f.published < f.head) waiting
    group by env
$$;
ALTER FUNCTION cron.unpublished() OWNER TO sentin8_cron_engine;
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
    after text,
    before_payload bigint,
    after_payload bigint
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
    created_at timestamp with time zone NOT NULL,
    payload_version bigint NOT NULL,
    payload_bytes integer NOT NULL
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
    first_job_id uuid,
    first_trigger text,
    replay_of uuid,
    request_key text,
    status text NOT NULL,
    retry_count integer NOT NULL,
    reason text,
    attempts text NOT NULL,
    skipped_from timestamp with time zone,
    skipped_count bigint,
    ended_at timestamp with time zone NOT NULL,
    backfill boolean DEFAULT false NOT NULL,
    started_at timestamp with time zone,
    duration_ms bigint,
    http_status integer,
    CONSTRAINT ended_job_status_check CHECK ((status = ANY (ARRAY['completed'::text, 'failed'::text, 'cancelled'::text, 'skipped'::text])))
);
ALTER TABLE ONLY cron.ended_job FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.ended_job OWNER TO cron_owner;
CREATE TABLE cron.event_batch (
    env text DEFAULT current_setting('cron.env'::text) NOT NULL COLLATE pg_catalog."C",
    "position" bigint DEFAULT 0 NOT NULL,
    serial bigint NOT NULL,
    id uuid NOT NULL,
    type text,
    subject uuid,
    "time" timestamp with time zone NOT NULL,
    data text NOT NULL,
    size integer DEFAULT 1 NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='50000');
ALTER TABLE ONLY cron.event_batch ALTER COLUMN data SET STORAGE EXTERNAL;
ALTER TABLE ONLY cron.event_batch FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.event_batch OWNER TO cron_owner;
ALTER TABLE cron.event_batch ALTER COLUMN serial ADD GENERATED ALWAYS AS IDENTITY (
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
    head bigint NOT NULL,
    published bigint DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY cron.feed FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.feed OWNER TO cron_owner;
CREATE TABLE cron.former_payload (
    env text DEFAULT current_setting('cron.env'::text) NOT NULL COLLATE pg_catalog."C",
    schedule_id uuid NOT NULL,
    version bigint NOT NULL,
    payload text NOT NULL,
    large boolean NOT NULL
);
ALTER TABLE ONLY cron.former_payload FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.former_payload OWNER TO cron_owner;
CREATE TABLE cron.open_job (
    env text DEFAULT current_setting('cron.env'::text) NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    schedule_id uuid NOT NULL,
    schedule_name text NOT NULL,
    scheduled_for timestamp with time zone NOT NULL,
    trigger text NOT NULL,
    first_job_id uuid,
    first_trigger text,
    replay_of uuid,
    request_key text,
    status text NOT NULL,
    lane integer,
    held boolean NOT NULL,
    target text NOT NULL COLLATE pg_catalog."C",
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
    payload_version bigint NOT NULL,
    payload_bytes integer NOT NULL,
    generation bigint DEFAULT 0 NOT NULL,
    backfill boolean DEFAULT false NOT NULL,
    wake_at timestamp with time zone,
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
    ended_job.backfill,
    ended_job.status,
    ended_job.retry_count,
    ended_job.reason,
    ended_job.attempts,
    ended_job.started_at,
    ended_job.duration_ms,
    ended_job.http_status,
    ended_job.skipped_from,
    ended_job.skipped_count,
    NULL::timestamp with time zone AS next_attempt_at,
    false AS cancel_requested,
    false AS held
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
    open_job.backfill,
    open_job.status,
    open_job.retry_count,
    open_job.reason,
    open_job.attempts,
    open_job.started_at,
    NULL::bigint AS duration_ms,
    NULL::integer AS http_status,
    NULL::timestamp with time zone AS skipped_from,
    NULL::bigint AS skipped_count,
    open_job.next_attempt_at,
    (open_job.cancel_reason IS NOT NULL) AS cancel_requested,
    open_job.held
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
    open_job.backfill,
    open_job.status,
    open_job.retry_count,
    open_job.reason,
    open_job.attempts,
    NULL::timestamp with time zone AS started_at,
    NULL::bigint AS duration_ms,
    NULL::integer AS http_status,
    NULL::timestamp with time zone AS skipped_from,
    NULL::bigint AS skipped_count,
    NULL::timestamp with time zone AS next_attempt_at,
    false AS cancel_requested,
    open_job.held
   FROM cron.open_job
  WHERE (open_job.status = 'queued'::text)
  ORDER BY open_job.id DESC);
ALTER TABLE cron.job OWNER TO cron_owner;
CREATE TABLE cron.leader_lease (
    name text NOT NULL,
    holder uuid NOT NULL,
    until timestamp with time zone NOT NULL
);
ALTER TABLE ONLY cron.leader_lease FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.leader_lease OWNER TO cron_owner;
CREATE TABLE cron.letter_task (
    env text DEFAULT current_setting('cron.env'::text) NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    action text NOT NULL,
    actor text NOT NULL,
    target text,
    schedule_id uuid,
    reason text,
    made_from timestamp with time zone,
    made_to timestamp with time zone NOT NULL,
    latest_only boolean NOT NULL,
    rate_per_second numeric,
    status text NOT NULL,
    count bigint NOT NULL,
    done bigint DEFAULT 0 NOT NULL,
    reached uuid,
    another_round boolean DEFAULT false NOT NULL,
    due_at timestamp with time zone
);
ALTER TABLE ONLY cron.letter_task FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.letter_task OWNER TO cron_owner;
CREATE TABLE cron.oauth_client (
    issuer text NOT NULL,
    client_id text NOT NULL,
    client_secret text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY cron.oauth_client FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.oauth_client OWNER TO cron_owner;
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
    success_deadline_ms bigint,
    pause_declared boolean DEFAULT false NOT NULL,
    payload_version bigint DEFAULT 0 NOT NULL,
    CONSTRAINT schedule_status_check CHECK ((status = ANY (ARRAY['active'::text, 'paused'::text, 'finished'::text, 'deleted'::text])))
);
ALTER TABLE ONLY cron.schedule FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.schedule OWNER TO cron_owner;
CREATE VIEW cron.payload WITH (security_invoker='true') AS
 SELECT schedule.env,
    schedule.id AS schedule_id,
    schedule.payload_version AS version,
    schedule.payload
   FROM cron.schedule
UNION ALL
 SELECT former_payload.env,
    former_payload.schedule_id,
    former_payload.version,
    former_payload.payload
   FROM cron.former_payload;
ALTER TABLE cron.payload OWNER TO cron_owner;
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
    retry_count integer DEFAULT 0 NOT NULL,
    deadline_at timestamp with time zone,
    deadline_left_ms bigint,
    overdue boolean DEFAULT false NOT NULL,
    generation bigint DEFAULT 0 NOT NULL,
    idle boolean DEFAULT false NOT NULL,
    stamp bigint DEFAULT 0 NOT NULL,
    wake_at timestamp with time zone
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
    updated_at timestamp with time zone NOT NULL,
    hold_when_down boolean DEFAULT false NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    down_since timestamp with time zone,
    probe_at timestamp with time zone,
    failed_at timestamp with time zone,
    answered_at timestamp with time zone,
    recovered_at timestamp with time zone
);
ALTER TABLE ONLY cron.target FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.target OWNER TO cron_owner;
CREATE TABLE cron.zone_data (
    version text NOT NULL COLLATE pg_catalog."C",
    seen_at timestamp with time zone NOT NULL,
    applied_at timestamp with time zone
);
ALTER TABLE ONLY cron.zone_data FORCE ROW LEVEL SECURITY;
ALTER TABLE cron.zone_data OWNER TO cron_owner;
INSERT INTO cron.activity VALUES
	('staging', '2100-01-04 10:00:00+00', 0, 1, 0, 1, 0, 0),
	('prod', '2100-01-04 10:00:00+00', 0, 2, 0, 2, 0, 0),
	('staging', '2100-01-04 10:02:00+00', 0, 0, 1, 0, 0, 0),
	('prod', '2100-01-04 10:02:00+00', 0, 0, 1, 0, 0, 0);
INSERT INTO cron.audit VALUES
	('prod', '03bb3e5c-b230-7000-8000-00f09148ec31', '2100-01-04 10:00:30+00', 'operator', 'target:created', 'billing', NULL, 'null', '{"name":"billing","url_prefix":"http://127.0.0.1:41759","audience":"http://127.0.0.1:41759","scope":null,"max_concurrency":64,"hold_when_down":true,"rate_per_second":1000,"target_env_id":"prod","down_since":null,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z"}', NULL, NULL),
	('prod', '03bb3e5c-b230-7000-8000-0fdd2daec0be', '2100-01-04 10:00:30+00', 'operator', 'schedule:created', '03bb3e5c-b230-7000-8000-07e91748bc44', '03bb3e5c-b230-7000-8000-07e91748bc44', 'null', '{"id":"03bb3e5c-b230-7000-8000-07e91748bc44","target_env_id":"prod","name":"call.noon","description":null,"labels":{"team":"billing"},"schedule_type":"cron","cron_expression":"0 12 * * *","timezone":"Europe/Berlin","starts_at":null,"ends_at":null,"target_config":{"base_url":"http://127.0.0.1:41759","internal_path":"/schedules/run"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"skip","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":90000000,"payload":{"amount":1.10},"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T11:00:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-07e91748bc44"}', NULL, NULL),
	('prod', '03bb3e5c-b230-7000-8000-19b5e3390a34', '2100-01-04 10:00:30+00', 'operator', 'schedule:created', '03bb3e5c-b230-7000-8000-129ad35c9a81', '03bb3e5c-b230-7000-8000-129ad35c9a81', 'null', '{"id":"03bb3e5c-b230-7000-8000-129ad35c9a81","target_env_id":"prod","name":"call.failed","description":null,"labels":{},"schedule_type":"one_shot","run_at":"2100-01-04T10:00:30Z","starts_at":null,"ends_at":null,"target_config":{"base_url":"http://127.0.0.1:41759","internal_path":"/schedules/run"},"max_retries":0,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"skip","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:00:30Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-129ad35c9a81"}', NULL, NULL),
	('prod', '03bb3e5c-b230-7000-8000-24a71713a2c9', '2100-01-04 10:00:30+00', 'operator', 'schedule:created', '03bb3e5c-b230-7000-8000-1c8e57bd6fc7', '03bb3e5c-b230-7000-8000-1c8e57bd6fc7', 'null', '{"id":"03bb3e5c-b230-7000-8000-1c8e57bd6fc7","target_env_id":"prod","name":"call.retrying","description":null,"labels":{},"schedule_type":"one_shot","run_at":"2100-01-04T10:00:30Z","starts_at":null,"ends_at":null,"target_config":{"base_url":"http://127.0.0.1:41759","internal_path":"/schedules/run"},"max_retries":3,"retry_base_ms":600000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"skip","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:00:30Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-1c8e57bd6fc7"}', NULL, NULL),
	('prod', '03bb3e5c-b230-7000-8000-30589a68cca2', '2100-01-04 10:00:30+00', 'operator', 'schedule:created', '03bb3e5c-b230-7000-8000-2bc426c2aa10', '03bb3e5c-b230-7000-8000-2bc426c2aa10', 'null', '{"id":"03bb3e5c-b230-7000-8000-2bc426c2aa10","target_env_id":"prod","name":"mail.digest","description":null,"labels":{},"schedule_type":"interval","interval_ms":60000,"starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"digest"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:00:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-2bc426c2aa10"}', NULL, NULL),
	('staging', '03bb3e5c-b230-7000-8000-3506a92a8c7d', '2100-01-04 10:00:30+00', 'operator', 'target:created', 'reports', NULL, 'null', '{"name":"reports","url_prefix":"http://127.0.0.1:41759","audience":"http://127.0.0.1:41759","scope":null,"max_concurrency":64,"hold_when_down":true,"rate_per_second":null,"target_env_id":"staging","down_since":null,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z"}', NULL, NULL),
	('staging', '03bb3e5c-b230-7000-8000-43d3ca31f9b6', '2100-01-04 10:00:30+00', 'operator', 'schedule:created', '03bb3e5c-b230-7000-8000-3a38a1be2886', '03bb3e5c-b230-7000-8000-3a38a1be2886', 'null', '{"id":"03bb3e5c-b230-7000-8000-3a38a1be2886","target_env_id":"staging","name":"report.failed","description":null,"labels":{},"schedule_type":"one_shot","run_at":"2100-01-04T10:00:30Z","starts_at":null,"ends_at":null,"target_config":{"base_url":"http://127.0.0.1:41759","internal_path":"/schedules/run"},"max_retries":0,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"skip","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:00:30Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-3a38a1be2886"}', NULL, NULL),
	('staging', '03bb3e5c-b230-7000-8000-4cf3852c7b09', '2100-01-04 10:00:30+00', 'operator', 'schedule:created', '03bb3e5c-b230-7000-8000-479b6745b319', '03bb3e5c-b230-7000-8000-479b6745b319', 'null', '{"id":"03bb3e5c-b230-7000-8000-479b6745b319","target_env_id":"staging","name":"mail.overdue","description":null,"labels":{},"schedule_type":"interval","interval_ms":60000,"starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"digest"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":70000,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:00:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-479b6745b319"}', NULL, NULL),
	('prod', '03bb3e5c-b230-7000-8000-5acfb95fc447', '2100-01-04 10:00:30+00', 'operator', 'schedule:created', '03bb3e5c-b230-7000-8000-52a5299db961', '03bb3e5c-b230-7000-8000-52a5299db961', 'null', '{"id":"03bb3e5c-b230-7000-8000-52a5299db961","target_env_id":"prod","name":"kept.paused","description":null,"labels":{},"schedule_type":"interval","interval_ms":3600000,"starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"digest"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"payload":null,"status":"paused","pause_reason":null,"resume_at":null,"next_run_at":null,"last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-52a5299db961"}', NULL, NULL),
	('staging', '03bb3e5e-11c0-7000-8000-804e370d75ea', '2100-01-04 10:02:00+00', 'operator', 'dlq:task_started', '03bb3e5e-11c0-7000-8000-7e671660055f', NULL, 'null', '{"dry_run":false,"id":"03bb3e5e-11c0-7000-8000-7e671660055f","action":"discard","status":"running","count":1,"done":0,"refused":0,"target":"reports","schedule_id":null,"reason":null,"from":null,"to":"2100-01-04T10:02:00Z","latest_only":false,"rate_per_second":null,"actor":"operator","created_at":"2100-01-04T10:02:00Z"}', NULL, NULL),
	('prod', '03bb3e5e-38d0-7000-8000-07e59492e420', '2100-01-04 10:02:10+00', 'operator', 'schedule:updated', '03bb3e5c-b230-7000-8000-2bc426c2aa10', '03bb3e5c-b230-7000-8000-2bc426c2aa10', '{"id":"03bb3e5c-b230-7000-8000-2bc426c2aa10","target_env_id":"prod","name":"mail.digest","description":null,"labels":{},"schedule_type":"interval","interval_ms":60000,"starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"digest"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:03:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-2bc426c2aa10"}', '{"id":"03bb3e5c-b230-7000-8000-2bc426c2aa10","target_env_id":"prod","name":"mail.digest","description":null,"labels":{},"schedule_type":"interval","interval_ms":60000,"starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"digest"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:03:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":2,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:02:10Z","schedule_id":"03bb3e5c-b230-7000-8000-2bc426c2aa10"}', 0, 2),
	('prod', '03bb3e5e-38d0-7000-8000-19527f3ceaa6', '2100-01-04 10:02:10+00', 'operator', 'schedule:run', '03bb3e5e-38d0-7000-8000-12f430b6a89f', '03bb3e5c-b230-7000-8000-2bc426c2aa10', 'null', '{"id":"03bb3e5e-38d0-7000-8000-12f430b6a89f","target_env_id":"prod","schedule_id":"03bb3e5c-b230-7000-8000-2bc426c2aa10","schedule_name":"mail.digest","status":"pending","trigger":"manual","backfill":false,"scheduled_for":"2100-01-04T10:02:10Z","idempotency_key":"schedule:03bb3e5c-b230-7000-8000-2bc426c2aa10:03bb3e5e-38d0-7000-8000-12f430b6a89f","replay_of":null,"retry_count":0,"next_attempt_at":"2100-01-04T10:02:10Z","cancel_requested":false,"reason":null,"attempts":[]}', NULL, NULL),
	('prod', '03bb3e5e-38d0-7000-8000-259f7caed61d', '2100-01-04 10:02:10+00', 'operator', 'schedule:backfilled', '03bb3e5c-b230-7000-8000-2bc426c2aa10', '03bb3e5c-b230-7000-8000-2bc426c2aa10', 'null', '{"schedule_name":"mail.digest","from":"2100-01-04T10:01:00Z","to":"2100-01-04T10:01:00Z","count":1}', NULL, NULL),
	('prod', '03bb3e5e-38d0-7000-8000-455d0986bc4b', '2100-01-04 10:02:10+00', 'operator', 'schedule:created', '03bb3e5e-38d0-7000-8000-31a8f1064cc6', '03bb3e5e-38d0-7000-8000-31a8f1064cc6', 'null', '{"id":"03bb3e5e-38d0-7000-8000-31a8f1064cc6","target_env_id":"prod","name":"later.one","description":null,"labels":{},"schedule_type":"one_shot","run_at":"2101-01-01T00:00:00Z","starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"x"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2101-01-01T00:00:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:02:10Z","updated_at":"2100-01-04T10:02:10Z","schedule_id":"03bb3e5e-38d0-7000-8000-31a8f1064cc6"}', NULL, 1),
	('prod', '03bb3e5e-38d0-7000-8000-4a039973258a', '2100-01-04 10:02:10+00', 'operator', 'schedule:created', '03bb3e5e-38d0-7000-8000-351724cdd8a1', '03bb3e5e-38d0-7000-8000-351724cdd8a1', 'null', '{"id":"03bb3e5e-38d0-7000-8000-351724cdd8a1","target_env_id":"prod","name":"later.two","description":null,"labels":{},"schedule_type":"one_shot","run_at":"2101-01-01T00:00:00Z","starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"x"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2101-01-01T00:00:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:02:10Z","updated_at":"2100-01-04T10:02:10Z","schedule_id":"03bb3e5e-38d0-7000-8000-351724cdd8a1"}', NULL, 1);
INSERT INTO cron.dead_letter VALUES
	('prod', '03bb3e5c-b230-7000-8000-600c8b8f9218', '03bb3e5c-b230-7000-8000-129ad35c9a81', '03bb3e5c-b230-7000-8000-129ad35c9a81', 'call.failed', '2100-01-04 10:00:30+00', 'billing', 'upstream_status', '2100-01-04 10:00:30+00', 0, 4),
	('staging', '03bb3e5c-b230-7000-8000-6ab1aa3e2747', '03bb3e5c-b230-7000-8000-3a38a1be2886', '03bb3e5c-b230-7000-8000-3a38a1be2886', 'report.failed', '2100-01-04 10:00:30+00', 'reports', 'upstream_status', '2100-01-04 10:00:30+00', 0, 4);
INSERT INTO cron.ended_job VALUES
	('prod', '03bb3e5c-b230-7000-8000-129ad35c9a81', '03bb3e5c-b230-7000-8000-129ad35c9a81', 'call.failed', '2100-01-04 10:00:30+00', 'schedule', '03bb3e5c-b230-7000-8000-129ad35c9a81', 'schedule', NULL, NULL, 'failed', 0, 'upstream_status', '[{"started_at":"2100-01-04T10:00:30Z","duration_ms":0,"http_status":501,"reason":"upstream_status","detail":null}]', NULL, NULL, '2100-01-04 10:00:30+00', false, NULL, NULL, NULL),
	('staging', '03bb3e5c-b230-7000-8000-3a38a1be2886', '03bb3e5c-b230-7000-8000-3a38a1be2886', 'report.failed', '2100-01-04 10:00:30+00', 'schedule', '03bb3e5c-b230-7000-8000-3a38a1be2886', 'schedule', NULL, NULL, 'failed', 0, 'upstream_status', '[{"started_at":"2100-01-04T10:00:30Z","duration_ms":0,"http_status":501,"reason":"upstream_status","detail":null}]', NULL, NULL, '2100-01-04 10:00:30+00', false, NULL, NULL, NULL),
	('prod', '03bb3e5d-2760-7000-8000-2bc426c2aa10', '03bb3e5c-b230-7000-8000-2bc426c2aa10', 'mail.digest', '2100-01-04 10:01:00+00', 'schedule', '03bb3e5d-2760-7000-8000-2bc426c2aa10', 'schedule', NULL, NULL, 'skipped', 0, 'missed', '[]', '2100-01-04 10:01:00+00', 1, '2100-01-04 10:02:00+00', false, NULL, NULL, NULL),
	('staging', '03bb3e5d-2760-7000-8000-479b6745b319', '03bb3e5c-b230-7000-8000-479b6745b319', 'mail.overdue', '2100-01-04 10:01:00+00', 'schedule', '03bb3e5d-2760-7000-8000-479b6745b319', 'schedule', NULL, NULL, 'skipped', 0, 'missed', '[]', '2100-01-04 10:01:00+00', 1, '2100-01-04 10:02:00+00', false, NULL, NULL, NULL),
	('prod', '03bb3e5c-3d00-7000-8000-2bc426c2aa10', '03bb3e5c-b230-7000-8000-2bc426c2aa10', 'mail.digest', '2100-01-04 10:00:00+00', 'schedule', NULL, NULL, NULL, NULL, 'completed', 0, NULL, '[]', NULL, NULL, '2100-01-04 10:02:10+00', false, '2100-01-04 10:02:10+00', 0, NULL);
INSERT INTO cron.event_batch OVERRIDING SYSTEM VALUE VALUES
	('staging', 0, 5, '03bb3e5c-b230-7000-8000-3fcebeef36cc', 'schedule:created', '03bb3e5c-b230-7000-8000-3a38a1be2886', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-3a38a1be2886","target_env_id":"staging","name":"report.failed","description":null,"labels":{},"schedule_type":"one_shot","run_at":"2100-01-04T10:00:30Z","starts_at":null,"ends_at":null,"target_config":{"base_url":"http://127.0.0.1:41759","internal_path":"/schedules/run"},"max_retries":0,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"skip","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:00:30Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-3a38a1be2886"}', 1),
	('staging', 0, 6, '03bb3e5c-b230-7000-8000-4a399d4ac42f', 'schedule:created', '03bb3e5c-b230-7000-8000-479b6745b319', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-479b6745b319","target_env_id":"staging","name":"mail.overdue","description":null,"labels":{},"schedule_type":"interval","interval_ms":60000,"starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"digest"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":70000,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:00:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-479b6745b319"}', 1),
	('prod', 1, 1, '03bb3e5c-b230-7000-8000-0b962de82161', 'schedule:created', '03bb3e5c-b230-7000-8000-07e91748bc44', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-07e91748bc44","target_env_id":"prod","name":"call.noon","description":null,"labels":{"team":"billing"},"schedule_type":"cron","cron_expression":"0 12 * * *","timezone":"Europe/Berlin","starts_at":null,"ends_at":null,"target_config":{"base_url":"http://127.0.0.1:41759","internal_path":"/schedules/run"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"skip","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":90000000,"payload":{"amount":1.10},"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T11:00:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-07e91748bc44"}', 1),
	('prod', 2, 2, '03bb3e5c-b230-7000-8000-14d2b3a5ee03', 'schedule:created', '03bb3e5c-b230-7000-8000-129ad35c9a81', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-129ad35c9a81","target_env_id":"prod","name":"call.failed","description":null,"labels":{},"schedule_type":"one_shot","run_at":"2100-01-04T10:00:30Z","starts_at":null,"ends_at":null,"target_config":{"base_url":"http://127.0.0.1:41759","internal_path":"/schedules/run"},"max_retries":0,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"skip","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:00:30Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-129ad35c9a81"}', 1),
	('prod', 3, 3, '03bb3e5c-b230-7000-8000-21d960b625f9', 'schedule:created', '03bb3e5c-b230-7000-8000-1c8e57bd6fc7', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-1c8e57bd6fc7","target_env_id":"prod","name":"call.retrying","description":null,"labels":{},"schedule_type":"one_shot","run_at":"2100-01-04T10:00:30Z","starts_at":null,"ends_at":null,"target_config":{"base_url":"http://127.0.0.1:41759","internal_path":"/schedules/run"},"max_retries":3,"retry_base_ms":600000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"skip","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:00:30Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-1c8e57bd6fc7"}', 1),
	('prod', 4, 4, '03bb3e5c-b230-7000-8000-2e9e89e8f58d', 'schedule:created', '03bb3e5c-b230-7000-8000-2bc426c2aa10', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-2bc426c2aa10","target_env_id":"prod","name":"mail.digest","description":null,"labels":{},"schedule_type":"interval","interval_ms":60000,"starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"digest"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:00:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-2bc426c2aa10"}', 1),
	('prod', 5, 7, '03bb3e5c-b230-7000-8000-55911b6ab505', 'schedule:created', '03bb3e5c-b230-7000-8000-52a5299db961', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-52a5299db961","target_env_id":"prod","name":"kept.paused","description":null,"labels":{},"schedule_type":"interval","interval_ms":3600000,"starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"digest"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"payload":null,"status":"paused","pause_reason":null,"resume_at":null,"next_run_at":null,"last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-52a5299db961"}', 1),
	('staging', 0, 10, '03bb3e5c-b230-7000-8000-6dc3c217d39a', 'schedule:failed', '03bb3e5c-b230-7000-8000-3a38a1be2886', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-3a38a1be2886","target_env_id":"staging","schedule_id":"03bb3e5c-b230-7000-8000-3a38a1be2886","schedule_name":"report.failed","status":"failed","trigger":"schedule","backfill":false,"scheduled_for":"2100-01-04T10:00:30Z","idempotency_key":"schedule:03bb3e5c-b230-7000-8000-3a38a1be2886:03bb3e5c-b230-7000-8000-3a38a1be2886","replay_of":null,"retry_count":0,"next_attempt_at":null,"cancel_requested":false,"reason":"upstream_status","attempts":[{"started_at":"2100-01-04T10:00:30Z","duration_ms":0,"http_status":501,"reason":"upstream_status","detail":null,"response_body":"Not here,\nand not ''now''"}],"job_id":"03bb3e5c-b230-7000-8000-3a38a1be2886","payload":null,"dead_letter_id":"03bb3e5c-b230-7000-8000-6ab1aa3e2747"}', 1),
	('staging', 0, 12, '03bb3e5e-11c0-7000-8000-7516237eafdb', 'job:skipped', '03bb3e5c-b230-7000-8000-479b6745b319', '2100-01-04 10:02:00+00', '{"id":"03bb3e5d-2760-7000-8000-479b6745b319","target_env_id":"staging","schedule_id":"03bb3e5c-b230-7000-8000-479b6745b319","schedule_name":"mail.overdue","status":"skipped","trigger":"schedule","backfill":false,"scheduled_for":"2100-01-04T10:01:00Z","idempotency_key":"schedule:03bb3e5c-b230-7000-8000-479b6745b319:03bb3e5d-2760-7000-8000-479b6745b319","replay_of":null,"retry_count":0,"next_attempt_at":null,"cancel_requested":false,"reason":"missed","attempts":[],"skipped_count":1,"skipped_from":"2100-01-04T10:01:00Z","skipped_to":"2100-01-04T10:01:00Z","job_id":"03bb3e5d-2760-7000-8000-479b6745b319"}', 1),
	('staging', 0, 13, '03bb3e5e-11c0-7000-8000-78ebe55215f3', 'schedule:overdue', '03bb3e5c-b230-7000-8000-479b6745b319', '2100-01-04 10:02:00+00', '{"id":"03bb3e5c-b230-7000-8000-479b6745b319","target_env_id":"staging","name":"mail.overdue","description":null,"labels":{},"schedule_type":"interval","interval_ms":60000,"starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"digest"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":70000,"payload":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:03:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":true,"version":1,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:00:30Z","schedule_id":"03bb3e5c-b230-7000-8000-479b6745b319"}', 1),
	('prod', 6, 8, '03bb3e5c-b230-7000-8000-5e9f03f2adbf', 'job:retried', '03bb3e5c-b230-7000-8000-1c8e57bd6fc7', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-1c8e57bd6fc7","target_env_id":"prod","schedule_id":"03bb3e5c-b230-7000-8000-1c8e57bd6fc7","schedule_name":"call.retrying","status":"pending","trigger":"schedule","backfill":false,"scheduled_for":"2100-01-04T10:00:30Z","idempotency_key":"schedule:03bb3e5c-b230-7000-8000-1c8e57bd6fc7:03bb3e5c-b230-7000-8000-1c8e57bd6fc7","replay_of":null,"retry_count":1,"next_attempt_at":"2100-01-04T10:10:30Z","cancel_requested":false,"reason":"upstream_status","attempts":[{"started_at":"2100-01-04T10:00:30Z","duration_ms":0,"http_status":501,"reason":"upstream_status","detail":null,"response_body":"Not here,\nand not ''now''"}],"job_id":"03bb3e5c-b230-7000-8000-1c8e57bd6fc7","payload":null}', 1),
	('prod', 7, 9, '03bb3e5c-b230-7000-8000-6570147410c9', 'schedule:failed', '03bb3e5c-b230-7000-8000-129ad35c9a81', '2100-01-04 10:00:30+00', '{"id":"03bb3e5c-b230-7000-8000-129ad35c9a81","target_env_id":"prod","schedule_id":"03bb3e5c-b230-7000-8000-129ad35c9a81","schedule_name":"call.failed","status":"failed","trigger":"schedule","backfill":false,"scheduled_for":"2100-01-04T10:00:30Z","idempotency_key":"schedule:03bb3e5c-b230-7000-8000-129ad35c9a81:03bb3e5c-b230-7000-8000-129ad35c9a81","replay_of":null,"retry_count":0,"next_attempt_at":null,"cancel_requested":false,"reason":"upstream_status","attempts":[{"started_at":"2100-01-04T10:00:30Z","duration_ms":0,"http_status":501,"reason":"upstream_status","detail":null,"response_body":"Not here,\nand not ''now''"}],"job_id":"03bb3e5c-b230-7000-8000-129ad35c9a81","payload":null,"dead_letter_id":"03bb3e5c-b230-7000-8000-600c8b8f9218"}', 1),
	('prod', 8, 11, '03bb3e5e-11c0-7000-8000-7286351f6c2c', 'job:skipped', '03bb3e5c-b230-7000-8000-2bc426c2aa10', '2100-01-04 10:02:00+00', '{"id":"03bb3e5d-2760-7000-8000-2bc426c2aa10","target_env_id":"prod","schedule_id":"03bb3e5c-b230-7000-8000-2bc426c2aa10","schedule_name":"mail.digest","status":"skipped","trigger":"schedule","backfill":false,"scheduled_for":"2100-01-04T10:01:00Z","idempotency_key":"schedule:03bb3e5c-b230-7000-8000-2bc426c2aa10:03bb3e5d-2760-7000-8000-2bc426c2aa10","replay_of":null,"retry_count":0,"next_attempt_at":null,"cancel_requested":false,"reason":"missed","attempts":[],"skipped_count":1,"skipped_from":"2100-01-04T10:01:00Z","skipped_to":"2100-01-04T10:01:00Z","job_id":"03bb3e5d-2760-7000-8000-2bc426c2aa10"}', 1),
	('prod', 9, 14, '03bb3e5e-38d0-7000-8000-0c4ce0d6e557', NULL, NULL, '2100-01-04 10:02:10+00', '[["schedule:updated","03bb3e5c-b230-7000-8000-2bc426c2aa10",2,{"id":"03bb3e5c-b230-7000-8000-2bc426c2aa10","target_env_id":"prod","name":"mail.digest","description":null,"labels":{},"schedule_type":"interval","interval_ms":60000,"starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"digest"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2100-01-04T10:03:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":2,"created_at":"2100-01-04T10:00:30Z","updated_at":"2100-01-04T10:02:10Z","schedule_id":"03bb3e5c-b230-7000-8000-2bc426c2aa10"}]]', 1),
	('prod', 10, 15, '03bb3e5e-38d0-7000-8000-2d0fdfde3eca', NULL, NULL, '2100-01-04 10:02:10+00', '[["schedule:completed","03bb3e5c-b230-7000-8000-2bc426c2aa10",0,["mail.digest",4102740000000000,4102740130000000,0,null]]]', 1),
	('prod', 0, 16, '03bb3e5e-38d0-7000-8000-3c2cca59373a', NULL, NULL, '2100-01-04 10:02:10+00', '[["schedule:created","03bb3e5e-38d0-7000-8000-31a8f1064cc6",1,{"id":"03bb3e5e-38d0-7000-8000-31a8f1064cc6","target_env_id":"prod","name":"later.one","description":null,"labels":{},"schedule_type":"one_shot","run_at":"2101-01-01T00:00:00Z","starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"x"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2101-01-01T00:00:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:02:10Z","updated_at":"2100-01-04T10:02:10Z","schedule_id":"03bb3e5e-38d0-7000-8000-31a8f1064cc6"}],["schedule:created","03bb3e5e-38d0-7000-8000-351724cdd8a1",1,{"id":"03bb3e5e-38d0-7000-8000-351724cdd8a1","target_env_id":"prod","name":"later.two","description":null,"labels":{},"schedule_type":"one_shot","run_at":"2101-01-01T00:00:00Z","starts_at":null,"ends_at":null,"target_config":{"queue":"mail","job_type":"x"},"max_retries":3,"retry_base_ms":60000,"retry_cap_ms":3600000,"timeout_ms":30000,"overlap":"allow","jitter_ms":0,"max_lateness_ms":null,"success_deadline_ms":null,"status":"active","pause_reason":null,"resume_at":null,"next_run_at":"2101-01-01T00:00:00Z","last_run_at":null,"last_success_at":null,"retry_count":0,"overdue":false,"version":1,"created_at":"2100-01-04T10:02:10Z","updated_at":"2100-01-04T10:02:10Z","schedule_id":"03bb3e5e-38d0-7000-8000-351724cdd8a1"}]]', 2);
INSERT INTO cron.failure_reply VALUES
	('prod', '03bb3e5c-b230-7000-8000-1c8e57bd6fc7', 1, 'Not here,
and not ''now'''),
	('prod', '03bb3e5c-b230-7000-8000-129ad35c9a81', 1, 'Not here,
and not ''now'''),
	('staging', '03bb3e5c-b230-7000-8000-3a38a1be2886', 1, 'Not here,
and not ''now''');
INSERT INTO cron.feed VALUES
	('prod', 10, 3);
INSERT INTO cron.former_payload VALUES
	('prod', '03bb3e5c-b230-7000-8000-2bc426c2aa10', 0, 'null', false);
INSERT INTO cron.leader_lease VALUES
	('relay', '6675eea0-7b9b-4542-adca-513760ebf555', '2027-01-02 16:20:43.383155+00');
INSERT INTO cron.letter_task VALUES
	('staging', '03bb3e5e-11c0-7000-8000-7e671660055f', 'discard', 'operator', 'reports', NULL, NULL, NULL, '2100-01-04 10:02:00+00', false, NULL, 'running', 1, 0, NULL, false, '2100-01-04 10:02:00+00');
INSERT INTO cron.oauth_client VALUES
	('https://id.example', 'sentin8-cron-1', 'not-a-secret', '2027-01-02 16:20:38.414734+00');
INSERT INTO cron.open_job VALUES
	('staging', '03bb3e5c-3d00-7000-8000-479b6745b319', '03bb3e5c-b230-7000-8000-479b6745b319', 'mail.overdue', '2100-01-04 10:00:00+00', 'schedule', '03bb3e5c-3d00-7000-8000-479b6745b319', 'schedule', NULL, NULL, 'pending', 0, false, 'queue:mail', '2100-01-04 10:00:00+00', NULL, NULL, NULL, NULL, NULL, 0, NULL, '[]', DEFAULT, 0, 4, 0, false, '2100-01-04 10:00:00+00'),
	('prod', '03bb3e5c-b230-7000-8000-1c8e57bd6fc7', '03bb3e5c-b230-7000-8000-1c8e57bd6fc7', 'call.retrying', '2100-01-04 10:00:30+00', 'schedule', '03bb3e5c-b230-7000-8000-1c8e57bd6fc7', 'schedule', NULL, NULL, 'pending', 0, false, 'billing', '2100-01-04 10:10:30+00', NULL, NULL, NULL, NULL, NULL, 1, 'upstream_status', '[{"started_at":"2100-01-04T10:00:30Z","duration_ms":0,"http_status":501,"reason":"upstream_status","detail":null}]', DEFAULT, 0, 4, 0, false, '2100-01-04 10:10:30+00'),
	('staging', '03bb3e5e-11c0-7000-8000-479b6745b319', '03bb3e5c-b230-7000-8000-479b6745b319', 'mail.overdue', '2100-01-04 10:02:00+00', 'schedule', '03bb3e5e-11c0-7000-8000-479b6745b319', 'schedule', NULL, NULL, 'pending', 1, false, 'queue:mail', '2100-01-04 10:02:00+00', NULL, NULL, NULL, NULL, NULL, 0, NULL, '[]', DEFAULT, 0, 4, 0, false, '2100-01-04 10:02:00+00'),
	('prod', '03bb3e5e-38d0-7000-8000-12f430b6a89f', '03bb3e5c-b230-7000-8000-2bc426c2aa10', 'mail.digest', '2100-01-04 10:02:10+00', 'manual', NULL, NULL, NULL, 'by-hand', 'pending', 2, false, 'queue:mail', '2100-01-04 10:02:10+00', NULL, NULL, NULL, NULL, NULL, 0, NULL, '[]', DEFAULT, 2, 12, 0, false, '2100-01-04 10:02:10+00'),
	('prod', '03bb3e5e-38cf-73e7-8000-1f051927cec4', '03bb3e5c-b230-7000-8000-2bc426c2aa10', 'mail.digest', '2100-01-04 10:01:00+00', 'manual', NULL, NULL, NULL, NULL, 'pending', 3, false, 'queue:mail', '2100-01-04 10:02:09.999999+00', NULL, NULL, NULL, NULL, NULL, 0, NULL, '[]', DEFAULT, 2, 12, 0, true, '2100-01-04 10:02:10+00'),
	('prod', '03bb3e5e-11c0-7000-8000-2bc426c2aa10', '03bb3e5c-b230-7000-8000-2bc426c2aa10', 'mail.digest', '2100-01-04 10:02:00+00', 'schedule', '03bb3e5e-11c0-7000-8000-2bc426c2aa10', 'schedule', NULL, NULL, 'running', 1, false, 'queue:mail', '2100-01-04 10:02:00+00', NULL, '2100-01-04 10:02:10+00', '0d08d225-ec9a-4980-99d7-00a7fdf3a9b1', '2100-01-05 10:02:10+00', NULL, 0, NULL, '[]', DEFAULT, 0, 4, 0, false, '2100-01-05 10:02:10+00');
INSERT INTO cron.schedule VALUES
	('prod', '03bb3e5c-b230-7000-8000-07e91748bc44', 'call.noon', NULL, '{"team": "billing"}', 'cron', '0 12 * * *', 'Europe/Berlin', NULL, NULL, NULL, NULL, 'http://127.0.0.1:41759', '/schedules/run', NULL, NULL, 'http://127.0.0.1:41759/schedules/run/', '{"amount":1.10}', 3, 60000, 3600000, 30000, 'skip', 0, NULL, 'active', NULL, NULL, 1, '2100-01-04 10:00:30+00', '2100-01-04 10:00:30+00', 90000000, false, 0),
	('prod', '03bb3e5c-b230-7000-8000-1c8e57bd6fc7', 'call.retrying', NULL, '{}', 'one_shot', NULL, NULL, '2100-01-04 10:00:30+00', NULL, NULL, NULL, 'http://127.0.0.1:41759', '/schedules/run', NULL, NULL, 'http://127.0.0.1:41759/schedules/run/', 'null', 3, 600000, 3600000, 30000, 'skip', 0, NULL, 'active', NULL, NULL, 1, '2100-01-04 10:00:30+00', '2100-01-04 10:00:30+00', NULL, false, 0),
	('staging', '03bb3e5c-b230-7000-8000-479b6745b319', 'mail.overdue', NULL, '{}', 'interval', NULL, NULL, NULL, 60000, NULL, NULL, NULL, NULL, 'mail', 'digest', 'queue:mail', 'null', 3, 60000, 3600000, 30000, 'allow', 0, NULL, 'active', NULL, NULL, 1, '2100-01-04 10:00:30+00', '2100-01-04 10:00:30+00', 70000, false, 0),
	('prod', '03bb3e5c-b230-7000-8000-52a5299db961', 'kept.paused', NULL, '{}', 'interval', NULL, NULL, NULL, 3600000, NULL, NULL, NULL, NULL, 'mail', 'digest', 'queue:mail', 'null', 3, 60000, 3600000, 30000, 'allow', 0, NULL, 'paused', NULL, NULL, 1, '2100-01-04 10:00:30+00', '2100-01-04 10:00:30+00', NULL, true, 0),
	('prod', '03bb3e5c-b230-7000-8000-129ad35c9a81', 'call.failed', NULL, '{}', 'one_shot', NULL, NULL, '2100-01-04 10:00:30+00', NULL, NULL, NULL, 'http://127.0.0.1:41759', '/schedules/run', NULL, NULL, 'http://127.0.0.1:41759/schedules/run/', 'null', 0, 60000, 3600000, 30000, 'skip', 0, NULL, 'finished', NULL, NULL, 1, '2100-01-04 10:00:30+00', '2100-01-04 10:00:30+00', NULL, false, 0),
	('staging', '03bb3e5c-b230-7000-8000-3a38a1be2886', 'report.failed', NULL, '{}', 'one_shot', NULL, NULL, '2100-01-04 10:00:30+00', NULL, NULL, NULL, 'http://127.0.0.1:41759', '/schedules/run', NULL, NULL, 'http://127.0.0.1:41759/schedules/run/', 'null', 0, 60000, 3600000, 30000, 'skip', 0, NULL, 'finished', NULL, NULL, 1, '2100-01-04 10:00:30+00', '2100-01-04 10:00:30+00', NULL, false, 0),
	('prod', '03bb3e5c-b230-7000-8000-2bc426c2aa10', 'mail.digest', NULL, '{}', 'interval', NULL, NULL, NULL, 60000, NULL, NULL, NULL, NULL, 'mail', 'digest', 'queue:mail', '{"to":"all"}', 3, 60000, 3600000, 30000, 'allow', 0, NULL, 'active', NULL, NULL, 2, '2100-01-04 10:00:30+00', '2100-01-04 10:02:10+00', NULL, false, 2),
	('prod', '03bb3e5e-38d0-7000-8000-351724cdd8a1', 'later.two', NULL, '{}', 'one_shot', NULL, NULL, '2101-01-01 00:00:00+00', NULL, NULL, NULL, NULL, NULL, 'mail', 'x', 'queue:mail', 'null', 3, 60000, 3600000, 30000, 'allow', 0, NULL, 'active', NULL, NULL, 1, '2100-01-04 10:02:10+00', '2100-01-04 10:02:10+00', NULL, false, 1),
	('prod', '03bb3e5e-38d0-7000-8000-31a8f1064cc6', 'later.one', NULL, '{}', 'one_shot', NULL, NULL, '2101-01-01 00:00:00+00', NULL, NULL, NULL, NULL, NULL, 'mail', 'x', 'queue:mail', '1', 3, 60000, 3600000, 30000, 'allow', 0, NULL, 'active', NULL, NULL, 1, '2100-01-04 10:02:10+00', '2100-01-04 10:02:10+00', NULL, false, 1);
INSERT INTO cron.schedule_label VALUES
	('prod', 'team=billing', '03bb3e5c-b230-7000-8000-07e91748bc44');
INSERT INTO cron.schedule_state VALUES
	('prod', '03bb3e5c-b230-7000-8000-07e91748bc44', false, '2100-01-04 11:00:00+00', NULL, '2100-01-04 11:00:00+00', NULL, NULL, 0, NULL, NULL, false, 0, false, 0, '2100-01-04 11:00:00+00'),
	('prod', '03bb3e5c-b230-7000-8000-52a5299db961', true, '2100-01-04 10:00:00+00', NULL, NULL, NULL, NULL, 0, NULL, NULL, false, 0, false, 0, NULL),
	('prod', '03bb3e5c-b230-7000-8000-129ad35c9a81', false, NULL, '2100-01-04 10:00:30+00', NULL, '2100-01-04 10:00:30+00', NULL, 0, NULL, NULL, false, 0, false, 0, NULL),
	('staging', '03bb3e5c-b230-7000-8000-3a38a1be2886', false, NULL, '2100-01-04 10:00:30+00', NULL, '2100-01-04 10:00:30+00', NULL, 0, NULL, NULL, false, 0, false, 0, NULL),
	('prod', '03bb3e5c-b230-7000-8000-1c8e57bd6fc7', false, NULL, '2100-01-04 10:00:30+00', NULL, '2100-01-04 10:00:30+00', NULL, 1, NULL, NULL, false, 0, false, 0, NULL),
	('staging', '03bb3e5c-b230-7000-8000-479b6745b319', false, '2100-01-04 10:03:00+00', '2100-01-04 10:02:00+00', '2100-01-04 10:03:00+00', NULL, NULL, 0, NULL, NULL, true, 0, false, 0, '2100-01-04 10:03:00+00'),
	('prod', '03bb3e5c-b230-7000-8000-2bc426c2aa10', false, '2100-01-04 10:03:00+00', '2100-01-04 10:02:00+00', '2100-01-04 10:03:00+00', '2100-01-04 10:02:10+00', '2100-01-04 10:02:10+00', 0, NULL, NULL, false, 0, false, 925276498339379179, '2100-01-04 10:03:00+00'),
	('prod', '03bb3e5e-38d0-7000-8000-31a8f1064cc6', false, '2101-01-01 00:00:00+00', NULL, '2101-01-01 00:00:00+00', NULL, NULL, 0, NULL, NULL, false, 0, true, -2366404241797909710, '2101-01-01 00:00:00+00'),
	('prod', '03bb3e5e-38d0-7000-8000-351724cdd8a1', false, '2101-01-01 00:00:00+00', NULL, '2101-01-01 00:00:00+00', NULL, NULL, 0, NULL, NULL, false, 0, true, 5239477873634092680, '2101-01-01 00:00:00+00');
INSERT INTO cron.schema_history VALUES
	(0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"cron"', NULL, 'cron_owner', '2027-01-02 16:20:36.803111', 0, true),
	(1, '1', 'schedules jobs events', 'SQL', 'V1__schedules_jobs_events.sql', -882374136, 'cron_owner', '2027-01-02 16:20:36.864843', 68, true),
	(2, '2', 'identity relay fleet', 'SQL', 'V2__identity_relay_fleet.sql', -1345276466, 'cron_owner', '2027-01-02 16:20:36.864843', 21, true),
	(3, '3', 'lean engine', 'SQL', 'V3__lean_engine.sql', 762099217, 'cron_owner', '2027-01-04 14:04:02.317977', 33, true),
	(4, '4', 'job search', 'SQL', 'V4__job_search.sql', 778446256, 'cron_owner', '2027-01-04 19:36:23.90071', 7, true);
INSERT INTO cron.target VALUES
	('prod', 'billing', 'http://127.0.0.1:41759', 'http://127.0.0.1:41759/', 'http://127.0.0.1:41759', NULL, 64, 1000, '2100-01-04 10:00:30+00', '2100-01-04 10:00:30+00', true, 0, NULL, NULL, '1970-01-01 00:00:00+00', '1970-01-01 00:00:00+00', '1970-01-01 00:00:00+00'),
	('staging', 'reports', 'http://127.0.0.1:41759', 'http://127.0.0.1:41759/', 'http://127.0.0.1:41759', NULL, 64, NULL, '2100-01-04 10:00:30+00', '2100-01-04 10:00:30+00', true, 0, NULL, NULL, '1970-01-01 00:00:00+00', '1970-01-01 00:00:00+00', '1970-01-01 00:00:00+00');
INSERT INTO cron.zone_data VALUES
	('2026f', '2027-01-02 16:20:38.386238+00', '2027-01-02 16:20:38.386238+00');
SELECT pg_catalog.setval('cron.event_serial_seq', 16, true);
ALTER TABLE ONLY cron.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (env, minute);
ALTER TABLE ONLY cron.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (env, id);
ALTER TABLE ONLY cron.dead_letter
    ADD CONSTRAINT dead_letter_env_job_id_key UNIQUE (env, job_id);
ALTER TABLE ONLY cron.dead_letter
    ADD CONSTRAINT dead_letter_pkey PRIMARY KEY (env, id);
ALTER TABLE ONLY cron.leader_lease
    ADD CONSTRAINT duty_pkey PRIMARY KEY (name);
ALTER TABLE ONLY cron.ended_job
    ADD CONSTRAINT ended_job_pkey PRIMARY KEY (env, id);
ALTER TABLE ONLY cron.event_batch
    ADD CONSTRAINT event_pkey PRIMARY KEY (env, "position", serial);
ALTER TABLE ONLY cron.failure_reply
    ADD CONSTRAINT failure_reply_pkey PRIMARY KEY (env, job_id, attempt);
ALTER TABLE ONLY cron.feed
    ADD CONSTRAINT feed_pkey PRIMARY KEY (env);
ALTER TABLE ONLY cron.former_payload
    ADD CONSTRAINT former_payload_pkey PRIMARY KEY (env, schedule_id, version);
ALTER TABLE ONLY cron.letter_task
    ADD CONSTRAINT letter_task_pkey PRIMARY KEY (env, id);
ALTER TABLE ONLY cron.oauth_client
    ADD CONSTRAINT oauth_client_pkey PRIMARY KEY (issuer);
ALTER TABLE ONLY cron.open_job
    ADD CONSTRAINT open_job_pkey PRIMARY KEY (env, id);
ALTER TABLE ONLY cron.schedule_label
    ADD CONSTRAINT schedule_label_pkey PRIMARY KEY (env, label, schedule_id);
ALTER TABLE ONLY cron.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (env, id);
ALTER TABLE ONLY cron.schedule_state
    ADD CONSTRAINT schedule_state_pkey PRIMARY KEY (env, id, generation);
ALTER TABLE ONLY cron.schema_history
    ADD CONSTRAINT schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY cron.target
    ADD CONSTRAINT target_env_address_key UNIQUE (env, address);
ALTER TABLE ONLY cron.target
    ADD CONSTRAINT target_pkey PRIMARY KEY (env, name);
ALTER TABLE ONLY cron.zone_data
    ADD CONSTRAINT zone_data_pkey PRIMARY KEY (version);
CREATE INDEX audit_by_actor ON cron.audit USING btree (env, actor, id);
CREATE INDEX audit_by_schedule ON cron.audit USING btree (env, schedule_id, id);
CREATE INDEX dead_letter_by_cause ON cron.dead_letter USING btree (env, target, reason, id);
CREATE INDEX dead_letter_by_schedule ON cron.dead_letter USING btree (env, schedule_id, id);
CREATE INDEX ended_backfill ON cron.ended_job USING btree (env, schedule_id, scheduled_for) WHERE backfill;
CREATE INDEX ended_job_by_request ON cron.ended_job USING btree (env, schedule_id, request_key) WHERE (request_key IS NOT NULL);
CREATE INDEX ended_job_by_schedule ON cron.ended_job USING btree (env, schedule_id, id);
CREATE INDEX ended_job_by_status ON cron.ended_job USING btree (env, status, id) WHERE (status <> 'completed'::text);
CREATE INDEX ended_replay ON cron.ended_job USING btree (env, first_job_id, id) WHERE (trigger = 'replay'::text);
CREATE INDEX ended_skipped_run ON cron.ended_job USING btree (env, id, skipped_from) WHERE (skipped_count > 1);
CREATE INDEX job_failing ON cron.open_job USING btree (env, schedule_id, id) WHERE (reason IS NOT NULL);
CREATE INDEX job_pending ON cron.open_job USING btree (env, target, due_at) WHERE ((status = 'pending'::text) AND (due_at IS NOT NULL));
CREATE INDEX job_queued ON cron.open_job USING btree (env, schedule_id, id) WHERE (status = 'queued'::text);
CREATE INDEX job_wake ON cron.open_job USING btree (wake_at) WHERE (wake_at IS NOT NULL);
CREATE INDEX large_former_payload ON cron.former_payload USING btree (env) WHERE large;
CREATE INDEX letter_task_due ON cron.letter_task USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE UNIQUE INDEX one_open_job ON cron.open_job USING btree (env, schedule_id, generation, lane) WHERE (status = ANY (ARRAY['pending'::text, 'running'::text]));
CREATE INDEX schedule_by_address ON cron.schedule USING btree (env, address) WHERE (status <> 'deleted'::text);
CREATE INDEX schedule_by_status ON cron.schedule USING btree (env, status, name, id) WHERE (status IS NOT NULL);
CREATE INDEX schedule_by_type ON cron.schedule USING btree (env, schedule_type, name) WHERE (status <> 'deleted'::text);
CREATE INDEX schedule_deadline ON cron.schedule_state USING btree (env, deadline_at) WHERE (deadline_at IS NOT NULL);
CREATE INDEX schedule_due ON cron.schedule_state USING btree (env, paused, due_at) WHERE (due_at IS NOT NULL);
CREATE UNIQUE INDEX schedule_name_taken ON cron.schedule USING btree (env, name) WHERE (status <> 'deleted'::text);
CREATE INDEX schedule_overdue ON cron.schedule_state USING btree (env, paused) WHERE overdue;
CREATE INDEX schedule_wake ON cron.schedule_state USING btree (wake_at) WHERE (wake_at IS NOT NULL);
CREATE INDEX schema_history_s_idx ON cron.schema_history USING btree (success);
CREATE INDEX unnumbered_events ON cron.event_batch USING btree (serial) WHERE ("position" = 0);
CREATE INDEX unpublished_feed ON cron.feed USING btree (env) WHERE (published < head);
ALTER TABLE cron.activity ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.audit ENABLE ROW LEVEL SECURITY;
CREATE POLICY backup ON cron.activity FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
CREATE POLICY backup ON cron.audit FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
CREATE POLICY backup ON cron.dead_letter FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
CREATE POLICY backup ON cron.ended_job FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
CREATE POLICY backup ON cron.event_batch FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
CREATE POLICY backup ON cron.failure_reply FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
CREATE POLICY backup ON cron.feed FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
CREATE POLICY backup ON cron.former_payload FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
CREATE POLICY backup ON cron.leader_lease FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
CREATE POLICY backup ON cron.letter_task FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
CREATE POLICY backup ON cron.oauth_client FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
CREATE POLICY backup ON cron.open_job FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
CREATE POLICY backup ON cron.schedule FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
CREATE POLICY backup ON cron.schedule_label FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
CREATE POLICY backup ON cron.schedule_state FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
CREATE POLICY backup ON cron.target FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
CREATE POLICY backup ON cron.zone_data FOR SELECT TO pg_database_owner USING ((CURRENT_USER = 'pg_database_owner'::name));
ALTER TABLE cron.dead_letter ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.ended_job ENABLE ROW LEVEL SECURITY;
CREATE POLICY engine ON cron.dead_letter FOR SELECT TO sentin8_cron_engine USING (true);
CREATE POLICY engine ON cron.ended_job FOR SELECT TO sentin8_cron_engine USING (true);
CREATE POLICY engine ON cron.event_batch FOR SELECT TO sentin8_cron_engine USING (true);
CREATE POLICY engine ON cron.feed FOR SELECT TO sentin8_cron_engine USING (true);
CREATE POLICY engine ON cron.former_payload FOR SELECT TO sentin8_cron_engine USING (true);
CREATE POLICY engine ON cron.letter_task FOR SELECT TO sentin8_cron_engine USING (true);
CREATE POLICY engine ON cron.open_job FOR SELECT TO sentin8_cron_engine USING (true);
CREATE POLICY engine ON cron.schedule_state FOR SELECT TO sentin8_cron_engine USING (true);
CREATE POLICY engine ON cron.target FOR SELECT TO sentin8_cron_engine USING (true);
ALTER TABLE cron.event_batch ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.failure_reply ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.feed ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.former_payload ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.leader_lease ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.letter_task ENABLE ROW LEVEL SECURITY;
CREATE POLICY no_tenant ON cron.leader_lease USING ((COALESCE(current_setting('cron.env'::text, true), ''::text) = ''::text));
CREATE POLICY no_tenant ON cron.oauth_client USING ((COALESCE(current_setting('cron.env'::text, true), ''::text) = ''::text));
CREATE POLICY no_tenant ON cron.zone_data USING ((COALESCE(current_setting('cron.env'::text, true), ''::text) = ''::text));
ALTER TABLE cron.oauth_client ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.open_job ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.schedule ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.schedule_label ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.schedule_state ENABLE ROW LEVEL SECURITY;
ALTER TABLE cron.target ENABLE ROW LEVEL SECURITY;
CREATE POLICY tenant ON cron.activity USING ((env IN ( SELECT unnest(string_to_array(current_setting('cron.env'::text, true), ' '::text)) AS unnest)));
CREATE POLICY tenant ON cron.audit USING ((env IN ( SELECT unnest(string_to_array(current_setting('cron.env'::text, true), ' '::text)) AS unnest)));
CREATE POLICY tenant ON cron.dead_letter USING ((env IN ( SELECT unnest(string_to_array(current_setting('cron.env'::text, true), ' '::text)) AS unnest)));
CREATE POLICY tenant ON cron.ended_job USING ((env IN ( SELECT unnest(string_to_array(current_setting('cron.env'::text, true), ' '::text)) AS unnest)));
CREATE POLICY tenant ON cron.event_batch USING ((env IN ( SELECT unnest(string_to_array(current_setting('cron.env'::text, true), ' '::text)) AS unnest)));
CREATE POLICY tenant ON cron.failure_reply USING ((env IN ( SELECT unnest(string_to_array(current_setting('cron.env'::text, true), ' '::text)) AS unnest)));
CREATE POLICY tenant ON cron.feed USING ((env IN ( SELECT unnest(string_to_array(current_setting('cron.env'::text, true), ' '::text)) AS unnest)));
CREATE POLICY tenant ON cron.former_payload USING ((env IN ( SELECT unnest(string_to_array(current_setting('cron.env'::text, true), ' '::text)) AS unnest)));
CREATE POLICY tenant ON cron.letter_task USING ((env IN ( SELECT unnest(string_to_array(current_setting('cron.env'::text, true), ' '::text)) AS unnest)));
CREATE POLICY tenant ON cron.open_job USING ((env IN ( SELECT unnest(string_to_array(current_setting('cron.env'::text, true), ' '::text)) AS unnest)));
CREATE POLICY tenant ON cron.schedule USING ((env IN ( SELECT unnest(string_to_array(current_setting('cron.env'::text, true), ' '::text)) AS unnest)));
CREATE POLICY tenant ON cron.schedule_label USING ((env IN ( SELECT unnest(string_to_array(current_setting('cron.env'::text, true), ' '::text)) AS unnest)));
CREATE POLICY tenant ON cron.schedule_state USING ((env IN ( SELECT unnest(string_to_array(current_setting('cron.env'::text, true), ' '::text)) AS unnest)));
CREATE POLICY tenant ON cron.target USING ((env IN ( SELECT unnest(string_to_array(current_setting('cron.env'::text, true), ' '::text)) AS unnest)));
ALTER TABLE cron.zone_data ENABLE ROW LEVEL SECURITY;
GRANT USAGE ON SCHEMA cron TO sentin8_cron_engine;
GRANT USAGE ON SCHEMA cron TO cron_service;
GRANT USAGE ON SCHEMA cron TO pg_database_owner;
REVOKE ALL ON FUNCTION cron.due_jobs(until timestamp with time zone, since timestamp with time zone) FROM PUBLIC;
GRANT ALL ON FUNCTION cron.due_jobs(until timestamp with time zone, since timestamp with time zone) TO cron_service;
REVOKE ALL ON FUNCTION cron.due_letter_tasks() FROM PUBLIC;
GRANT ALL ON FUNCTION cron.due_letter_tasks() TO cron_service;
REVOKE ALL ON FUNCTION cron.due_schedules(until timestamp with time zone, since timestamp with time zone) FROM PUBLIC;
GRANT ALL ON FUNCTION cron.due_schedules(until timestamp with time zone, since timestamp with time zone) TO cron_service;
REVOKE ALL ON FUNCTION cron.env() FROM PUBLIC;
GRANT ALL ON FUNCTION cron.env() TO cron_service;
REVOKE ALL ON FUNCTION cron.environments() FROM PUBLIC;
GRANT ALL ON FUNCTION cron.environments() TO cron_service;
REVOKE ALL ON FUNCTION cron.expiring_environments(ids_before uuid, events_before timestamp with time zone) FROM PUBLIC;
GRANT ALL ON FUNCTION cron.expiring_environments(ids_before uuid, events_before timestamp with time zone) TO cron_service;
REVOKE ALL ON FUNCTION cron.settled_ahead(past timestamp with time zone) FROM PUBLIC;
GRANT ALL ON FUNCTION cron.settled_ahead(past timestamp with time zone) TO cron_service;
REVOKE ALL ON FUNCTION cron.totals() FROM PUBLIC;
GRANT ALL ON FUNCTION cron.totals() TO cron_service;
REVOKE ALL ON FUNCTION cron.unpublished() FROM PUBLIC;
GRANT ALL ON FUNCTION cron.unpublished() TO cron_service;
GRANT SELECT ON TABLE cron.activity TO pg_database_owner;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE cron.activity TO cron_service;
GRANT SELECT ON TABLE cron.audit TO pg_database_owner;
GRANT SELECT,INSERT ON TABLE cron.audit TO cron_service;
GRANT SELECT ON TABLE cron.dead_letter TO pg_database_owner;
GRANT SELECT,INSERT,DELETE ON TABLE cron.dead_letter TO cron_service;
GRANT SELECT(env) ON TABLE cron.dead_letter TO sentin8_cron_engine;
GRANT SELECT ON TABLE cron.ended_job TO pg_database_owner;
GRANT SELECT,INSERT,DELETE ON TABLE cron.ended_job TO cron_service;
GRANT SELECT(env) ON TABLE cron.ended_job TO sentin8_cron_engine;
GRANT SELECT(id) ON TABLE cron.ended_job TO sentin8_cron_engine;
GRANT SELECT ON TABLE cron.event_batch TO pg_database_owner;
GRANT SELECT,INSERT,DELETE ON TABLE cron.event_batch TO cron_service;
GRANT SELECT(env) ON TABLE cron.event_batch TO sentin8_cron_engine;
GRANT SELECT("position") ON TABLE cron.event_batch TO sentin8_cron_engine;
GRANT UPDATE("position") ON TABLE cron.event_batch TO cron_service;
GRANT SELECT(serial) ON TABLE cron.event_batch TO sentin8_cron_engine;
GRANT SELECT("time") ON TABLE cron.event_batch TO sentin8_cron_engine;
GRANT SELECT ON SEQUENCE cron.event_serial_seq TO pg_database_owner;
GRANT SELECT ON TABLE cron.failure_reply TO pg_database_owner;
GRANT SELECT,INSERT,DELETE ON TABLE cron.failure_reply TO cron_service;
GRANT SELECT ON TABLE cron.feed TO pg_database_owner;
GRANT SELECT,INSERT,UPDATE ON TABLE cron.feed TO cron_service;
GRANT SELECT(env) ON TABLE cron.feed TO sentin8_cron_engine;
GRANT SELECT(head) ON TABLE cron.feed TO sentin8_cron_engine;
GRANT SELECT(published) ON TABLE cron.feed TO sentin8_cron_engine;
GRANT SELECT ON TABLE cron.former_payload TO pg_database_owner;
GRANT SELECT,INSERT,DELETE ON TABLE cron.former_payload TO cron_service;
GRANT SELECT(env) ON TABLE cron.former_payload TO sentin8_cron_engine;
GRANT SELECT(large) ON TABLE cron.former_payload TO sentin8_cron_engine;
GRANT SELECT ON TABLE cron.open_job TO pg_database_owner;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE cron.open_job TO cron_service;
GRANT SELECT(env) ON TABLE cron.open_job TO sentin8_cron_engine;
GRANT SELECT(schedule_id) ON TABLE cron.open_job TO sentin8_cron_engine;
GRANT SELECT(status) ON TABLE cron.open_job TO sentin8_cron_engine;
GRANT SELECT(target) ON TABLE cron.open_job TO sentin8_cron_engine;
GRANT SELECT(due_at) ON TABLE cron.open_job TO sentin8_cron_engine;
GRANT SELECT(wake_at) ON TABLE cron.open_job TO sentin8_cron_engine;
GRANT SELECT ON TABLE cron.job TO cron_service;
GRANT SELECT ON TABLE cron.leader_lease TO pg_database_owner;
GRANT SELECT,INSERT,UPDATE ON TABLE cron.leader_lease TO cron_service;
GRANT SELECT ON TABLE cron.letter_task TO pg_database_owner;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE cron.letter_task TO cron_service;
GRANT SELECT(env) ON TABLE cron.letter_task TO sentin8_cron_engine;
GRANT SELECT(id) ON TABLE cron.letter_task TO sentin8_cron_engine;
GRANT SELECT(due_at) ON TABLE cron.letter_task TO sentin8_cron_engine;
GRANT SELECT ON TABLE cron.oauth_client TO pg_database_owner;
GRANT SELECT,INSERT,UPDATE ON TABLE cron.oauth_client TO cron_service;
GRANT SELECT ON TABLE cron.schedule TO pg_database_owner;
GRANT SELECT,INSERT,UPDATE ON TABLE cron.schedule TO cron_service;
GRANT SELECT ON TABLE cron.payload TO cron_service;
GRANT SELECT ON TABLE cron.schedule_label TO pg_database_owner;
GRANT SELECT,INSERT,DELETE ON TABLE cron.schedule_label TO cron_service;
GRANT SELECT ON TABLE cron.schedule_state TO pg_database_owner;
GRANT SELECT,INSERT,UPDATE ON TABLE cron.schedule_state TO cron_service;
GRANT SELECT(env) ON TABLE cron.schedule_state TO sentin8_cron_engine;
GRANT SELECT(paused) ON TABLE cron.schedule_state TO sentin8_cron_engine;
GRANT SELECT(last_slot) ON TABLE cron.schedule_state TO sentin8_cron_engine;
GRANT SELECT(due_at) ON TABLE cron.schedule_state TO sentin8_cron_engine;
GRANT SELECT(deadline_at) ON TABLE cron.schedule_state TO sentin8_cron_engine;
GRANT SELECT(overdue) ON TABLE cron.schedule_state TO sentin8_cron_engine;
GRANT SELECT(wake_at) ON TABLE cron.schedule_state TO sentin8_cron_engine;
GRANT SELECT ON TABLE cron.schema_history TO pg_database_owner;
GRANT SELECT ON TABLE cron.schema_history TO cron_service;
GRANT SELECT ON TABLE cron.target TO pg_database_owner;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE cron.target TO cron_service;
GRANT SELECT(env) ON TABLE cron.target TO sentin8_cron_engine;
GRANT SELECT(down_since) ON TABLE cron.target TO sentin8_cron_engine;
GRANT SELECT ON TABLE cron.zone_data TO pg_database_owner;
GRANT SELECT,INSERT,UPDATE ON TABLE cron.zone_data TO cron_service;
