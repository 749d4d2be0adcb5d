grant select (last_slot) on cron.schedule_state to sentin8_cron_engine;

-- How many schedules have settled a slot past the given time, as happens while the clock is ahead, and the latest such
-- slot. It is seldom asked, so it scans rather than have every fire keep an index.
create function cron.settled_ahead(past timestamptz) returns table (schedules bigint, until timestamptz)
    language sql stable security definer set search_path = pg_catalog, pg_temp set enable_seqscan = on set jit = off
as $$
    select count(*), max(s.last_slot) from cron.schedule_state s where s.last_slot > past and s.due_at is not null
$$;

revoke execute on function cron.settled_ahead from public;
alter function cron.settled_ahead owner to sentin8_cron_engine;
