-- The engine role owns the functions that look across environments. Nobody logs in as it, and the owner of the
-- schema is its member only while migrations run, since a member would inherit its view of every tenant.
do $$
begin
    if not exists (select from pg_roles where rolname = 'sentin8_cron_engine') then
        create role sentin8_cron_engine nologin;
    end if;
end $$;
grant sentin8_cron_engine to current_user;
grant usage, create on schema cron to sentin8_cron_engine;
