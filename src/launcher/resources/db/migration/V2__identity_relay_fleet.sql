-- Three tables belong to no tenant. A transaction sees them only while it is in no environment.

-- The OAuth client that the service has registered for itself.
create table cron.oauth_client (
    issuer        text primary key,
    client_id     text not null,
    client_secret text not null,
    created_at    timestamptz not null default now()
);

-- Work that one node at a time does, and until when that node has it.
create table cron.duty (
    name   text primary key,
    holder uuid not null,
    until  timestamptz not null
);

-- The versions of the time zone rules that nodes have, and when each was last applied to all stored next fires.
create table cron.zone_data (
    version    text collate "C" primary key,
    seen_at    timestamptz not null,
    applied_at timestamptz
);

do $$
declare
    own_table text;
begin
    foreach own_table in array array['oauth_client', 'duty', 'zone_data'] loop
        execute format('alter table cron.%I enable row level security, force row level security', own_table);
        execute format($policy$create policy no_tenant on cron.%I
                               using (coalesce(current_setting('cron.env', true), '') = '')$policy$, own_table);
    end loop;
end $$;

-- The broker has taken the events up to this position.
alter table cron.feed add column published bigint not null default 0;

-- Numbering an event leaves a dead index entry where the next search begins, so their number must stay bounded.
alter table cron.event set (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500000);

-- How a target with hold_when_down has been answering, for all nodes.
alter table cron.target
    add column hold_when_down boolean not null default false,
    add column failures       integer not null default 0, -- in a row, of the kinds that mean an outage
    add column down_since     timestamptz,
    add column probe_at       timestamptz,                -- while it is down: when the next call may go
    add column failed_at      timestamptz,
    add column answered_at    timestamptz,                -- when a call began that it answered; kept up until past failed_at
    add column recovered_at   timestamptz;

alter table cron.schedule
    add column success_deadline_ms bigint,
    add column pause_declared      boolean not null default false; -- by apply, which may therefore lift it

alter table cron.schedule_state
    add column deadline_at      timestamptz, -- when it becomes overdue, unless a job succeeds first
    add column deadline_left_ms bigint,      -- the same, while a pause stops that clock
    add column overdue          boolean not null default false;
create index schedule_deadline on cron.schedule_state (env, deadline_at) where deadline_at is not null;
create index schedule_overdue on cron.schedule_state (env, paused) where overdue;

create index ended_replay on cron.ended_job (env, first_job_id, id) where trigger = 'replay';

-- Republishing or discarding the dead letters that match a filter, a batch at a time.
create table cron.letter_task (
    env             text collate "C" not null default current_setting('cron.env'),
    id              uuid not null,
    action          text not null,
    actor           text not null,
    target          text,
    schedule_id     uuid,
    reason          text,
    made_from       timestamptz,
    made_to         timestamptz not null,
    latest_only     boolean not null,
    rate_per_second numeric,
    status          text not null,
    count           bigint not null,
    done            bigint not null default 0,
    reached         uuid,                           -- the last schedule of this round
    another_round   boolean not null default false, -- whether this round has left letters behind
    due_at          timestamptz,                    -- null once it has ended
    primary key (env, id)
);
create index letter_task_due on cron.letter_task (due_at) where due_at is not null;
alter table cron.letter_task enable row level security, force row level security;
create policy tenant on cron.letter_task using (env = current_setting('cron.env', true))
    with check (env = current_setting('cron.env', true) and env <> '');

grant select (deadline_at, overdue) on cron.schedule_state to sentin8_cron_engine;
grant select (env, down_since) on cron.target to sentin8_cron_engine;
grant select (env, id, due_at) on cron.letter_task to sentin8_cron_engine;
create policy engine on cron.target for select to sentin8_cron_engine using (true);
create policy engine on cron.letter_task for select to sentin8_cron_engine using (true);
grant select (env, published) on cron.feed to sentin8_cron_engine;
grant select (env) on cron.dead_letter to sentin8_cron_engine;
create policy engine on cron.feed for select to sentin8_cron_engine using (true);
create policy engine on cron.dead_letter for select to sentin8_cron_engine using (true);

-- The environments with events that the broker has not taken, each with the time of the oldest.
create function cron.unpublished() returns table (env text, since timestamptz)
    language sql stable security definer set search_path = pg_catalog, pg_temp set enable_seqscan = off set jit = off
as $$
    select * from (
        select tenant.env, coalesce(
            (select e.time from cron.event e
             where e.env = tenant.env and e.position > (select f.published from cron.feed f where f.env = tenant.env)
             order by e.position limit 1),
            (select e.time from cron.event e where e.env = tenant.env and e.position = 0 order by e.serial limit 1)) as since
        from cron.environments() tenant offset 0) oldest
    where oldest.since is not null
$$;

-- Counts over all environments, for metrics. None of them grows with the number of schedules.
create function cron.totals()
    returns table (queued bigint, pending bigint, running bigint, dead_letters bigint, overdue_schedules bigint, targets_down bigint)
    language sql stable security definer set search_path = pg_catalog, pg_temp set enable_seqscan = off set jit = off
as $$
    select count(*) filter (where j.status = 'queued'), count(*) filter (where j.status = 'pending'),
           count(*) filter (where j.status = 'running'), (select count(d.env) from cron.dead_letter d),
           (select count(s.env) from cron.schedule_state s where s.overdue and not s.paused),
           (select count(t.down_since) from cron.target t)
    from cron.open_job j
$$;

-- For each environment in the range, the first success deadline.
create function cron.due_deadlines(until timestamptz, first_env text, last_env text)
    returns table (env text, due_at timestamptz)
    language plpgsql stable security definer
    set search_path = pg_catalog, pg_temp set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off
as $$
begin
    return query
    with recursive head as (
        (select s.env, s.deadline_at from cron.schedule_state s
         where s.deadline_at is not null and s.env between first_env and last_env order by s.env, s.deadline_at limit 1)
        union all
        select following.* from head, lateral (
            select s.env, s.deadline_at from cron.schedule_state s
            where s.deadline_at is not null and s.env > head.env and s.env <= last_env
            order by s.env, s.deadline_at limit 1) following)
    select * from head where head.deadline_at <= until;
end $$;

-- The tasks on dead letters that have not ended, the one that is due first at the front.
create function cron.due_letter_tasks() returns table (env text, id uuid, due_at timestamptz)
    language sql stable security definer set search_path = pg_catalog, pg_temp
as $$
    select t.env, t.id, t.due_at from cron.letter_task t where t.due_at is not null order by t.due_at limit 100
$$;

revoke execute on function cron.unpublished, cron.totals, cron.due_deadlines, cron.due_letter_tasks from public;
alter function cron.due_deadlines owner to sentin8_cron_engine;
alter function cron.due_letter_tasks owner to sentin8_cron_engine;
alter function cron.unpublished owner to sentin8_cron_engine;
alter function cron.totals owner to sentin8_cron_engine;
