-- Every table belongs to a tenant. `env` leads every key, and defaults to the environment that the transaction
-- has entered, so that statements never name it: the policy at the end of this file supplies it to each scan.
-- Closed choices are text, not enums, because a comparison of enums cannot use an index under a policy.

create table cron.target (
    env             text collate "C" not null default current_setting('cron.env'),
    name            text collate "C" not null,
    url_prefix      text not null,
    address         text collate "C" not null, -- the prefix in normal form
    audience        text not null,
    scope           text,
    max_concurrency integer not null,
    rate_per_second numeric,
    created_at      timestamptz not null,
    updated_at      timestamptz not null,
    primary key (env, name),
    unique (env, address)
);

-- What a caller defined. Firing leaves this row alone, but for marking it finished.
create table cron.schedule (
    env             text collate "C" not null default current_setting('cron.env'),
    id              uuid not null,
    name            text collate "C" not null,
    description     text,
    labels          jsonb not null,
    schedule_type   text not null,
    cron_expression text,
    timezone        text,
    run_at          timestamptz,
    interval_ms     bigint,
    starts_at       timestamptz,
    ends_at         timestamptz,
    base_url        text,
    internal_path   text,
    queue           text,
    job_type        text,
    address         text collate "C" not null, -- the destination in normal form, which targets match by prefix
    payload         text not null,             -- not jsonb, which would change numbers and refuse \u0000
    max_retries     integer not null,
    retry_base_ms   bigint not null,
    retry_cap_ms    bigint not null,
    timeout_ms      bigint not null,
    overlap         text not null,
    jitter_ms       bigint not null,
    max_lateness_ms bigint,
    status          text not null check (status in ('active', 'paused', 'finished', 'deleted')),
    pause_reason    text,
    resume_at       timestamptz,
    version         bigint not null,
    created_at      timestamptz not null,
    updated_at      timestamptz not null,
    primary key (env, id)
);
create unique index schedule_name_taken on cron.schedule (env, name) where status <> 'deleted';
create index schedule_by_status on cron.schedule (env, status, name, id);
create index schedule_by_type on cron.schedule (env, schedule_type, name) where status <> 'deleted';
create index schedule_by_address on cron.schedule (env, address) where status <> 'deleted';

-- Each label once more, as key=value, for the list's filter.
create table cron.schedule_label (
    env         text collate "C" not null default current_setting('cron.env'),
    label       text collate "C" not null,
    schedule_id uuid not null,
    primary key (env, label, schedule_id)
);

-- What firing changes, kept narrow because every fire rewrites it.
create table cron.schedule_state (
    env             text collate "C" not null default current_setting('cron.env'),
    id              uuid not null,
    paused          boolean not null,
    next_slot       timestamptz, -- the first slot that has neither a job nor a recorded skip
    last_slot       timestamptz, -- the last that has; it never moves back, whatever the clock does
    due_at          timestamptz, -- when the tick must look: next_slot plus jitter or, while paused, resume_at
    last_run_at     timestamptz,
    last_success_at timestamptz,
    retry_count     integer not null default 0,
    primary key (env, id)
) with (fillfactor = 50);
create index schedule_due on cron.schedule_state (env, paused, due_at) where due_at is not null;

-- Jobs that have not ended. The table stays small however long the history grows.
create table cron.open_job (
    env              text collate "C" not null default current_setting('cron.env'),
    id               uuid not null,
    schedule_id      uuid not null,
    schedule_name    text not null,
    scheduled_for    timestamptz not null,
    trigger          text not null,
    first_job_id     uuid not null, -- a replay sends the body of the job that it descends from
    first_trigger    text not null,
    replay_of        uuid,
    request_key      text,          -- the Idempotency-Key of a manual run
    status           text not null check (status in ('queued', 'pending', 'running')),
    lane             integer check ((lane is null) = (status = 'queued')),
    held             boolean not null,
    target           text collate "C" not null, -- whose permits it waits for, '' if no target covers it; or queue:name
    payload          text not null,
    next_attempt_at  timestamptz not null,
    start_by         timestamptz,   -- the first attempt starts by then, or not at all
    started_at       timestamptz,
    lease_token      uuid,
    lease_expires_at timestamptz,
    cancel_reason    text,          -- set while a cancel waits for the attempt to end
    retry_count      integer not null default 0,
    reason           text,
    attempts         text not null default '[]',
    due_at           timestamptz generated always as (case
                         when status = 'running' then lease_expires_at
                         when status = 'pending' and not held then next_attempt_at end) stored,
    primary key (env, id)
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000, vacuum_truncate = false);
create unique index one_open_job on cron.open_job (env, schedule_id, lane) where status in ('pending', 'running');
create index job_queued on cron.open_job (env, schedule_id, id) where status = 'queued';
create index job_retrying on cron.open_job (env, id) where retry_count > 0;
create index job_due on cron.open_job (env, status, target, due_at) where due_at is not null;

-- Outcomes and lateness by the minute, for the console's charts.
create table cron.activity (
    env          text collate "C" not null default current_setting('cron.env'),
    minute       timestamptz not null,
    completed    bigint not null,
    failed       bigint not null, -- attempts, not jobs
    skipped      bigint not null,
    timed        bigint not null, -- how many first attempts late_micros adds up
    late_micros  bigint not null,
    worst_micros bigint not null,
    primary key (env, minute)
);

-- The history. A job's id begins with its time, so the order of ids is the order of jobs.
create table cron.ended_job (
    env           text collate "C" not null default current_setting('cron.env'),
    id            uuid not null,
    schedule_id   uuid not null,
    schedule_name text not null,
    scheduled_for timestamptz not null,
    trigger       text not null,
    first_job_id  uuid not null,
    first_trigger text not null,
    replay_of     uuid,
    request_key   text,
    status        text not null check (status in ('completed', 'failed', 'cancelled', 'skipped')),
    retry_count   integer not null,
    reason        text,
    attempts      text not null,
    skipped_from  timestamptz,
    skipped_count bigint,
    ended_at      timestamptz not null,
    primary key (env, id)
);
create index ended_job_by_schedule on cron.ended_job (env, schedule_id, id);
create index ended_job_by_status on cron.ended_job (env, status, id) where status <> 'completed';
create index ended_job_by_request on cron.ended_job (env, schedule_id, request_key) where request_key is not null;

-- What owners answered to failed attempts, apart from the jobs so that those stay small.
create table cron.failure_reply (
    env     text collate "C" not null default current_setting('cron.env'),
    job_id  uuid not null,
    attempt integer not null,
    body    text not null,
    primary key (env, job_id, attempt)
);

-- Open jobs come in two branches so that each can use its partial index. All three are in order so that a list of
-- the newest can merge them; under a policy the planner would otherwise sort the whole history.
create view cron.job with (security_invoker) as
(select env, id, schedule_id, schedule_name, scheduled_for, trigger, first_job_id, first_trigger, replay_of,
       request_key, status, retry_count, reason, attempts,
       skipped_from, skipped_count, null::timestamptz as next_attempt_at, null::timestamptz as started_at,
       false as cancel_requested
from cron.ended_job order by id desc)
union all
(select env, id, schedule_id, schedule_name, scheduled_for, trigger, first_job_id, first_trigger, replay_of,
       request_key, status, retry_count, reason, attempts, null, null, next_attempt_at, started_at,
       cancel_reason is not null
from cron.open_job where status in ('pending', 'running') order by id desc)
union all
(select env, id, schedule_id, schedule_name, scheduled_for, trigger, first_job_id, first_trigger, replay_of,
       request_key, status, retry_count, reason, attempts, null, null, null, null, false
from cron.open_job where status = 'queued' order by id desc);

create table cron.dead_letter (
    env           text collate "C" not null default current_setting('cron.env'),
    id            uuid not null,
    job_id        uuid not null,
    schedule_id   uuid not null,
    schedule_name text not null,
    scheduled_for timestamptz not null,
    target        text not null,
    reason        text not null,
    payload       text not null,
    created_at    timestamptz not null,
    primary key (env, id),
    unique (env, job_id)
);
create index dead_letter_by_cause on cron.dead_letter (env, target, reason, id);
create index dead_letter_by_schedule on cron.dead_letter (env, schedule_id, id);

-- An event is written at position 0. Readers number the committed ones, so a slow transaction cannot slip an
-- event in behind a cursor, and writers never wait for each other.
create table cron.event (
    env      text collate "C" not null default current_setting('cron.env'),
    position bigint not null default 0,
    serial   bigint generated always as identity,
    id       uuid not null,
    type     text not null,
    subject  uuid not null,
    time     timestamptz not null,
    data     text not null,
    primary key (env, position, serial)
);

create table cron.feed (
    env  text collate "C" not null default current_setting('cron.env') primary key,
    head bigint not null
);

create table cron.audit (
    env         text collate "C" not null default current_setting('cron.env'),
    id          uuid not null,
    at          timestamptz not null,
    actor       text collate "C" not null,
    action      text not null,
    subject     text not null,
    schedule_id uuid,
    before      text,
    after       text,
    primary key (env, id)
);
create index audit_by_schedule on cron.audit (env, schedule_id, id);
create index audit_by_actor on cron.audit (env, actor, id);

do $$
declare
    tenant_table text;
begin
    foreach tenant_table in array array['target', 'schedule', 'schedule_label', 'schedule_state', 'open_job', 'ended_job',
                                        'failure_reply', 'dead_letter', 'event', 'feed', 'audit', 'activity'] loop
        execute format('alter table cron.%I enable row level security, force row level security', tenant_table);
        -- Once a transaction has ended, its local setting reads '' rather than null.
        execute format($policy$create policy tenant on cron.%I
                               using (env = current_setting('cron.env', true))
                               with check (env = current_setting('cron.env', true) and env <> '')$policy$,
                       tenant_table);
    end loop;
end $$;

-- The engine's only view across environments: functions whose owner may read ids and times and nothing else.
grant select (env, id, paused, due_at) on cron.schedule_state to sentin8_cron_engine;
grant select (env, status, target, due_at) on cron.open_job to sentin8_cron_engine;
grant select (env, id) on cron.ended_job to sentin8_cron_engine;
grant select (env, position, serial, time) on cron.event to sentin8_cron_engine;
create policy engine on cron.ended_job for select to sentin8_cron_engine using (true);
create policy engine on cron.event for select to sentin8_cron_engine using (true);
create policy engine on cron.schedule_state for select to sentin8_cron_engine using (true);
create policy engine on cron.open_job for select to sentin8_cron_engine using (true);

-- For each environment in the range: the schedule that fires first, and the paused one that resumes first.
-- It hops from one group to the next in the index, so its cost does not grow with the number of schedules.
create function cron.due_schedules(until timestamptz default now(), first_env text default '', last_env text default '~')
returns table (env text, schedule_id uuid, paused boolean, due_at timestamptz)
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off
as $$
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

-- Likewise for each target: when its first pending job may start, and when its first lease runs out.
create function cron.due_jobs(until timestamptz default now(), first_env text default '', last_env text default '~')
returns table (env text, status text, target text, due_at timestamptz)
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off
as $$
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

-- The environments that have schedules, in order.
create function cron.environments() returns table (env text)
language sql stable security definer set search_path = pg_catalog, pg_temp set enable_seqscan = off set jit = off as $$
    with recursive tenant as (
        select min(s.env) as env from cron.schedule_state s
        union all
        select (select min(s.env) from cron.schedule_state s where s.env > tenant.env) from tenant where tenant.env is not null)
    select tenant.env from tenant where tenant.env is not null
$$;

-- The environments whose oldest job or event has passed the retention period.
create function cron.expiring_environments(jobs_before uuid, events_before timestamptz)
returns table (env text)
language sql stable security definer
set search_path = pg_catalog, pg_temp set enable_seqscan = off set jit = off
as $$
    select tenant.env from cron.environments() tenant
    where (select j.id from cron.ended_job j where j.env = tenant.env order by j.id limit 1) < jobs_before
       or (select e.time from cron.event e where e.env = tenant.env and e.position = 0 order by e.serial limit 1) < events_before
       or (select e.time from cron.event e where e.env = tenant.env and e.position > 0 order by e.position limit 1) < events_before
$$;

revoke execute on all functions in schema cron from public;
alter function cron.expiring_environments owner to sentin8_cron_engine;
alter function cron.due_schedules owner to sentin8_cron_engine;
alter function cron.environments owner to sentin8_cron_engine;
alter function cron.due_jobs owner to sentin8_cron_engine;
