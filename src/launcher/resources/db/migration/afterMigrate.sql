-- Every owner and grant, whatever there was before: a restore may have lost them, or left them to another role.
-- It is one transaction, so running nodes notice nothing.
do $$
declare
    definer regprocedure;
begin
    for definer in select oid from pg_proc where pronamespace = 'cron'::regnamespace and prosecdef loop
        execute format('alter function %s owner to sentin8_cron_engine', definer);
    end loop;
end $$;

revoke all on schema cron from public, sentin8_cron_engine, ${service};
revoke all on all tables in schema cron from public, sentin8_cron_engine, ${service};
revoke all on all sequences in schema cron from public, sentin8_cron_engine, ${service};
revoke all on all functions in schema cron from public;
grant usage on schema cron to sentin8_cron_engine, ${service};

-- All that the engine's functions may read across environments: ids and times. What a migration grants the engine
-- lasts only if it is listed here.
grant select (env, paused, due_at, wake_at, last_slot, deadline_at, overdue) on cron.schedule_state to sentin8_cron_engine;
grant select (env, schedule_id, status, target, due_at, wake_at) on cron.open_job to sentin8_cron_engine;
grant select (env, id) on cron.ended_job to sentin8_cron_engine;
grant select (env, position, serial, time) on cron.event_batch to sentin8_cron_engine;
grant select (env, down_since) on cron.target to sentin8_cron_engine;
grant select (env, id, due_at) on cron.letter_task to sentin8_cron_engine;
grant select (env, head, published) on cron.feed to sentin8_cron_engine;
grant select (env) on cron.dead_letter to sentin8_cron_engine;
grant select (env, large) on cron.former_payload to sentin8_cron_engine;

-- All that the service's role may do. It cannot alter the audit journal, or what an event says.
grant select on cron.schema_history, cron.job, cron.payload to ${service};
grant select, insert on cron.audit to ${service};
grant select, insert, delete, update (position) on cron.event_batch to ${service};
grant select, insert, update on cron.schedule, cron.schedule_state, cron.feed to ${service};
grant select, insert, update on cron.oauth_client, cron.leader_lease, cron.zone_data to ${service};
grant select, insert, delete on cron.schedule_label, cron.dead_letter, cron.ended_job, cron.failure_reply, cron.former_payload to ${service};
grant select, insert, update, delete on cron.target, cron.open_job, cron.activity, cron.letter_task to ${service};
grant execute on all functions in schema cron to ${service};

revoke sentin8_cron_engine from current_user;
