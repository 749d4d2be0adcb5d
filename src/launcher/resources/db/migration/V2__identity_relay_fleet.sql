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
    returns table (queued bigint, pending bigint, running bigint, dead_letters bigint)
    language sql stable security definer set search_path = pg_catalog, pg_temp set enable_seqscan = on set jit = off
as $$
    select count(*) filter (where j.status = 'queued'), count(*) filter (where j.status = 'pending'),
           count(*) filter (where j.status = 'running'), (select count(d.env) from cron.dead_letter d)
    from cron.open_job j
$$;

revoke execute on function cron.unpublished, cron.totals from public;
alter function cron.unpublished owner to sentin8_cron_engine;
alter function cron.totals owner to sentin8_cron_engine;
