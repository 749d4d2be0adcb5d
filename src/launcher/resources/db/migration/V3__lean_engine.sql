-- Firing stops while this runs, so it rewrites only what is small: the history, events and audit entries stay in place.

-- It takes all its locks first. A node that is still running takes them in another order, so that may need several tries.
do $$
begin
    loop
        begin
            lock table cron.schedule_state, cron.schedule, cron.job, cron.open_job, cron.ended_job, cron.failure_reply,
                cron.dead_letter, cron.event, cron.feed, cron.audit, cron.target, cron.schedule_label, cron.activity,
                cron.letter_task, cron.duty;
            exit;
        exception when deadlock_detected then
            perform pg_sleep(0.1);
        end;
    end loop;
end $$;
set local maintenance_work_mem = '256MB';

drop function cron.due_schedules, cron.due_jobs, cron.due_deadlines, cron.expiring_environments, cron.unpublished;
drop view cron.job;

-- Under these names a node of an older release can neither change anything nor keep the relay from a new one.
alter table cron.event rename to event_batch;
alter table cron.duty rename to leader_lease;

-- The owner must see the rows that it moves. The end of this file forces the policies again.
alter table cron.schedule no force row level security;
alter table cron.schedule_state no force row level security;
alter table cron.open_job no force row level security;
alter table cron.ended_job no force row level security;
alter table cron.dead_letter no force row level security;

-- The environment of a request. Every statement names its environment, so that it can use the keys that start with it.
create function cron.env() returns text language sql stable parallel safe return current_setting('cron.env');

------------------------------------------------------------------------------------------------------------ Payloads

-- A payload is stored once and never changes. It is known by its schedule and the version at which that got it.
alter table cron.schedule add column payload_version bigint not null default 0;

-- A payload moves here when its schedule gets another.
create table cron.former_payload (
    env         text collate "C" not null default current_setting('cron.env'),
    schedule_id uuid not null,
    version     bigint not null,
    payload     text not null,
    large       boolean not null, -- events and audit entries leave it out, so it goes once no job or dead letter has it
    primary key (env, schedule_id, version)
);
create index large_former_payload on cron.former_payload (env) where large;

create view cron.payload with (security_invoker) as
select env, id as schedule_id, payload_version as version, payload from cron.schedule
union all
select env, schedule_id, version, payload from cron.former_payload;

alter table cron.audit add column before_payload bigint, add column after_payload bigint;
alter table cron.open_job add column payload_version bigint not null default 0, add column payload_bytes integer;
alter table cron.dead_letter add column payload_version bigint not null default 0, add column payload_bytes integer;

create temporary table outdated on commit drop as
select held.*, -dense_rank() over (partition by held.env, schedule_id order by sha256(convert_to(held.payload, 'UTF8'))) as version
from (select env, id, schedule_id, payload from cron.open_job
      union all
      select env, id, schedule_id, payload from cron.dead_letter) held
where held.payload is distinct from (select payload from cron.schedule where env = held.env and id = held.schedule_id);

insert into cron.former_payload
select distinct on (env, schedule_id, version) env, schedule_id, version, payload, octet_length(payload) > 32768 from outdated;
update cron.open_job job set payload_version = version from outdated where (job.env, job.id) = (outdated.env, outdated.id);
update cron.dead_letter letter set payload_version = version from outdated where (letter.env, letter.id) = (outdated.env, outdated.id);

alter table cron.dead_letter
    alter column payload_bytes type integer using octet_length(payload), alter column payload_bytes set not null,
    alter column payload_version drop default;
alter table cron.dead_letter drop column payload;

----------------------------------------------------------------------------------------------------------- Schedules

-- Every row meets the condition. It keeps look-ups by id off this index, which seems as good while the table looks small.
drop index cron.schedule_by_status;
create index schedule_by_status on cron.schedule (env, status, name, id) where status is not null;

-- generation: counts the times that the schedule went from having no open job to having one. It is in the keys so that
--   the row versions which a long snapshot keeps alive lie apart from the current one, and no look-up walks them.
-- idle: the schedule is known to have no open job, so a claim need not look for one.
-- stamp: a random number that changes with the schedule's row, by which nodes cache its rules.
-- wake_at: the earlier of due_at and deadline_at, but not before the row was written. So a poll that looks only at
--   the last few seconds still finds work that was overdue from the start.
alter table cron.schedule_state
    drop constraint schedule_state_pkey,
    add column generation bigint not null default 0,
    add column idle       boolean not null default false,
    add column stamp      bigint not null default 0,
    add column wake_at    timestamptz generated always as (least(due_at, deadline_at)) stored;
alter table cron.schedule_state alter column wake_at drop expression, add primary key (env, id, generation);
create index schedule_wake on cron.schedule_state (wake_at) where wake_at is not null;

---------------------------------------------------------------------------------------------------------------- Jobs

drop index cron.one_open_job, cron.job_due;
alter table cron.open_job
    add column generation bigint not null default 0, -- of its schedule's state
    add column backfill   boolean not null default false,
    add column wake_at    timestamptz,               -- due_at, but not before the row was written
    alter column payload_version drop default,
    alter column first_job_id drop not null,         -- these two are null but for a replay
    alter column first_trigger drop not null;
update cron.open_job set payload_bytes = octet_length(payload), wake_at = due_at,
                         backfill = coalesce(starts_with(request_key, chr(9)), false),
                         request_key = case when not starts_with(request_key, chr(9)) then request_key end;
alter table cron.open_job alter column payload_bytes set not null, drop column payload;
create unique index one_open_job on cron.open_job (env, schedule_id, generation, lane) where status in ('pending', 'running');
create index job_pending on cron.open_job (env, target, due_at) where status = 'pending' and due_at is not null;
create index job_wake on cron.open_job (wake_at) where wake_at is not null;

alter table cron.ended_job
    add column backfill    boolean not null default false,
    add column started_at  timestamptz, -- these three are the attempt that succeeded, unless attempts lists it
    add column duration_ms bigint,
    add column http_status integer,
    alter column first_job_id drop not null,
    alter column first_trigger drop not null;
update cron.ended_job set backfill = true, request_key = null where request_key is not null and starts_with(request_key, chr(9));
create index ended_backfill on cron.ended_job (env, schedule_id, scheduled_for) where backfill;

-- Open jobs come in two branches so that each can use its partial index. All three are in order so that a list of
-- the newest can merge them; under a policy the planner would otherwise sort the whole history.
create view cron.job with (security_invoker) as
(select env, id, schedule_id, schedule_name, scheduled_for, trigger, first_job_id, first_trigger, replay_of,
       request_key, backfill, status, retry_count, reason, attempts, started_at, duration_ms, http_status,
       skipped_from, skipped_count, null::timestamptz as next_attempt_at, false as cancel_requested
from cron.ended_job order by id desc)
union all
(select env, id, schedule_id, schedule_name, scheduled_for, trigger, first_job_id, first_trigger, replay_of,
       request_key, backfill, status, retry_count, reason, attempts, started_at, null, null,
       null, null, next_attempt_at, cancel_reason is not null
from cron.open_job where status in ('pending', 'running') order by id desc)
union all
(select env, id, schedule_id, schedule_name, scheduled_for, trigger, first_job_id, first_trigger, replay_of,
       request_key, backfill, status, retry_count, reason, attempts, null, null, null, null, null, null, false
from cron.open_job where status = 'queued' order by id desc);

-------------------------------------------------------------------------------------------------------------- Events

-- A row holds the events of one transaction and environment, as a list in data. Its position is that of the last.
-- A row that has a type is a single event from schema version 1 or 2, whose data is complete.
alter table cron.event_batch
    add column size integer not null default 1,
    alter column type drop not null,
    alter column subject drop not null,
    alter column data set storage external, -- compressing it would cost more than writing it
    set (autovacuum_vacuum_threshold = 50000);
create index unnumbered_events on cron.event_batch (serial) where position = 0;
create index unpublished_feed on cron.feed (env) where published < head;

------------------------------------------------------------------------------------------------------------ Policies

-- cron.env holds a request's one environment, or those of an engine's batch with spaces between.
do $$
declare
    tenant_table text;
begin
    foreach tenant_table in array array['target', 'schedule', 'schedule_label', 'schedule_state', 'former_payload', 'open_job',
                                        'ended_job', 'failure_reply', 'dead_letter', 'letter_task', 'event_batch', 'feed',
                                        'audit', 'activity'] loop
        execute format('alter table cron.%I enable row level security, force row level security', tenant_table);
        execute format('drop policy if exists tenant on cron.%I', tenant_table);
        execute format($policy$create policy tenant on cron.%I
                               using (env in (select unnest(string_to_array(current_setting('cron.env', true), ' '))))$policy$,
                       tenant_table);
    end loop;
end $$;

-------------------------------------------------------------------------------- The engine's view across environments

-- For each environment with a schedule that wakes in the span: its first fire or resume, and its first deadline.
-- Asking for an order settles which index is taken. While a table looks empty, any seems as good as another.
create function cron.due_schedules(until timestamptz default now(), since timestamptz default '-infinity')
    returns table (env text, paused boolean, due_at timestamptz, deadline_at timestamptz)
    language plpgsql stable security definer set search_path = pg_catalog, pg_temp
    set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_sort = off set jit = off
as $$
begin
    return query
    select s.env, s.paused, min(s.due_at), min(s.deadline_at)
    from (select w.env, w.paused, w.due_at, w.deadline_at from cron.schedule_state w
          where w.wake_at between since and until order by w.wake_at) s
    group by 1, 2;
end $$;

-- Likewise for each target, when its first pending job may start; and for each schedule, when its first lease ends.
create function cron.due_jobs(until timestamptz default now(), since timestamptz default '-infinity')
    returns table (env text, status text, target text, schedule_id uuid, due_at timestamptz)
    language plpgsql stable security definer set search_path = pg_catalog, pg_temp
    set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_sort = off set jit = off
as $$
begin
    return query
    select j.env, j.status, j.target, case when j.status = 'running' then j.schedule_id end, min(j.due_at)
    from (select w.env, w.status, w.target, w.schedule_id, w.due_at from cron.open_job w
          where w.wake_at between since and until order by w.wake_at) j
    group by 1, 2, 3, 4;
end $$;

-- Environments with events that the broker has not taken, each with the time of the oldest. Those that have waited
-- longest are always among them.
create function cron.unpublished() returns table (env text, since timestamptz)
    language sql stable security definer set search_path = pg_catalog, pg_temp set enable_seqscan = off set jit = off
as $$
    select env, min(time) from (
        (select e.env, e.time from cron.event_batch e where e.position = 0 order by e.serial limit 1000)
        union all
        select f.env, oldest.time from cron.feed f, lateral (
            select e.time from cron.event_batch e where e.env = f.env and e.position > f.published order by e.position limit 1) oldest
        where f.published < f.head) waiting
    group by env
$$;

-- The environments with something that retention may remove.
create function cron.expiring_environments(ids_before uuid, events_before timestamptz) returns table (env text)
    language sql stable security definer set search_path = pg_catalog, pg_temp set enable_seqscan = off set jit = off
as $$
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

-- How many schedules have settled a slot past the given time, as happens while the clock is ahead, and the latest such
-- slot. It is seldom asked, so it scans rather than have every fire keep an index.
create function cron.settled_ahead(past timestamptz) returns table (schedules bigint, until timestamptz)
    language sql stable security definer set search_path = pg_catalog, pg_temp set enable_seqscan = on set jit = off
as $$
    select count(*), max(s.last_slot) from cron.schedule_state s where s.last_slot > past and s.due_at is not null
$$;
