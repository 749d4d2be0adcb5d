-- All that the service's role may do. It cannot alter the audit journal, or what an event says.
grant usage on schema cron to ${service};
grant select on cron.schema_history, cron.job to ${service};
grant select, insert on cron.audit to ${service};
grant select, insert, delete, update (position) on cron.event to ${service};
grant select, insert, update on cron.schedule, cron.schedule_state, cron.feed, cron.letter_task to ${service};
grant select, insert, update on cron.oauth_client, cron.duty, cron.zone_data to ${service};
grant select, insert, delete on cron.schedule_label, cron.dead_letter, cron.ended_job, cron.failure_reply to ${service};
grant select, insert, update, delete on cron.target, cron.open_job, cron.activity to ${service};
grant execute on all functions in schema cron to ${service};

revoke create on schema cron from sentin8_cron_engine;
revoke sentin8_cron_engine from current_user;
