-- The policies that look across environments. Making one locks its table, so each table has a transaction of its own,
-- which cannot deadlock with a running node.

-- The engine sees all rows of the tables in which afterMigrate.sql grants it a column.
do $$
declare
    surveyed regclass;
begin
    for surveyed in
        select oid from pg_class
        where relnamespace = 'cron'::regnamespace and relkind = 'r'
          and has_any_column_privilege('sentin8_cron_engine', oid, 'select')
          and relname not in (select tablename from pg_policies
                              where schemaname = 'cron' and policyname = 'engine' and qual = 'true'
                                and roles = '{sentin8_cron_engine}')
    loop
        execute format('drop policy if exists engine on %s', surveyed);
        execute format('create policy engine on %s for select to sentin8_cron_engine using (true)', surveyed);
        commit;
    end loop;
end $$;

-- A backup is read as pg_database_owner, a role that every server has and only the database's owner can take on.
-- That role gets its right to a table together with the policy, so a dump is whole or it fails. It gets neither
-- where the database belongs to another role than the schema, which might be the service's.
do $$
declare
    wanted boolean := (select datdba from pg_database where datname = current_database())
                      = (select nspowner from pg_namespace where nspname = 'cron');
    stored record;
begin
    revoke all on schema cron from pg_database_owner;
    if wanted then
        grant usage on schema cron to pg_database_owner;
    end if;
    for stored in
        select oid::regclass as name, relrowsecurity as guarded,
               exists (select from pg_policy where polrelid = pg_class.oid and polname = 'backup') as has_policy
        from pg_class where relnamespace = 'cron'::regnamespace and relkind in ('r', 'S')
    loop
        if wanted then
            if stored.guarded and not stored.has_policy then
                execute format($policy$create policy backup on %s for select to pg_database_owner
                                       using (current_user = 'pg_database_owner')$policy$, stored.name);
            end if;
            execute format('grant select on %s to pg_database_owner', stored.name);
        else
            if stored.has_policy then
                execute format('drop policy backup on %s', stored.name);
            end if;
            execute format('revoke all on %s from pg_database_owner', stored.name);
        end if;
        commit;
    end loop;
end $$;
