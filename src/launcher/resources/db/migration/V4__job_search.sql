-- It takes all its locks first. A node that is still running takes them in another order, so that may need several tries.
do $$
begin
    loop
        begin
            lock table cron.job, cron.open_job, cron.ended_job;
            exit;
        exception when deadlock_detected then
            perform pg_sleep(0.1);
        end;
    end loop;
end $$;

-- A run of skipped slots is stored under its last. This finds those that began before a time and ended after it.
create index ended_skipped_run on cron.ended_job (env, id, skipped_from) where skipped_count > 1;

-- A job that fails while its target is down spends no retry, and is failing all the same.
drop index cron.job_retrying;
create index job_failing on cron.open_job (env, schedule_id, id) where reason is not null;

create or replace view cron.job with (security_invoker) as
(select env, id, schedule_id, schedule_name, scheduled_for, trigger, first_job_id, first_trigger, replay_of,
       request_key, backfill, status, retry_count, reason, attempts, started_at, duration_ms, http_status,
       skipped_from, skipped_count, null::timestamptz as next_attempt_at, false as cancel_requested, false as held
from cron.ended_job order by id desc)
union all
(select env, id, schedule_id, schedule_name, scheduled_for, trigger, first_job_id, first_trigger, replay_of,
       request_key, backfill, status, retry_count, reason, attempts, started_at, null, null,
       null, null, next_attempt_at, cancel_reason is not null, held
from cron.open_job where status in ('pending', 'running') order by id desc)
union all
(select env, id, schedule_id, schedule_name, scheduled_for, trigger, first_job_id, first_trigger, replay_of,
       request_key, backfill, status, retry_count, reason, attempts, null, null, null, null, null, null, false, held
from cron.open_job where status = 'queued' order by id desc);
