# Alert rules for Sentin8 Cron; docs/monitoring.md says what to do about each.
# Figures from the database are the same on every node, so they are taken with max.
groups:
  - name: sentin8-cron
    rules:
      - alert: CronNoTicker
        expr: absent(time() - sentin8_cron_last_tick_timestamp_seconds < 120)
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "No node has ticked for two minutes, so nothing fires"}
      - alert: CronNodeDown
        expr: sentin8_cron_up == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} cannot fire; its /v1/health lists the causes"}
      - alert: CronNodeWarns
        expr: sentin8_cron_warnings > 0
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "Some schedules do not fire; /v1/health of {{ $labels.instance }} lists the warnings"}
      - alert: CronDatabaseAway
        expr: sentin8_cron_database_up == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} cannot reach its database"}
      - alert: CronTokenServiceAway
        expr: sentin8_cron_token_service_up == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} gets no bearers for callbacks"}
      - alert: CronSlotsWaiting
        expr: max(sentin8_cron_oldest_waiting_seconds{kind="slot"}) > 30
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "A due slot has had no job for {{ $value | humanizeDuration }}"}
      - alert: CronJobsWaiting
        expr: max by (kind) (sentin8_cron_oldest_waiting_seconds{kind!="slot"}) > 600
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "A {{ $labels.kind }} job has waited {{ $value | humanizeDuration }} to start"}
      # A node counts what its downtime cost before it is first scraped, and increase() misses that. So these two rules
      # also take a count that is new or different, and any count of a node that has restarted.
      - alert: CronSlotsMissed
        expr: |
          count(
            increase(sentin8_cron_skipped_slots_total{reason=~"missed|too_late"}[15m]) > 0
            or sentin8_cron_skipped_slots_total{reason=~"missed|too_late"} > 0
              unless sentin8_cron_skipped_slots_total{reason=~"missed|too_late"} == last_over_time(sentin8_cron_skipped_slots_total{reason=~"missed|too_late"}[1d] offset 15m)
            or sentin8_cron_skipped_slots_total{reason=~"missed|too_late"} > 0
              and ignoring (reason) sentin8_cron_start_timestamp_seconds != last_over_time(sentin8_cron_start_timestamp_seconds[1d] offset 15m)
          )
        labels: {severity: warning}
        annotations: {summary: Slots were skipped because they could not start in time}
      - alert: CronDeadLetters
        expr: |
          count(
            increase(sentin8_cron_failed_jobs_total[1h]) > 0
            or sentin8_cron_failed_jobs_total > 0
              unless sentin8_cron_failed_jobs_total == last_over_time(sentin8_cron_failed_jobs_total[1d] offset 1h)
            or sentin8_cron_failed_jobs_total > 0
              and sentin8_cron_start_timestamp_seconds != last_over_time(sentin8_cron_start_timestamp_seconds[1d] offset 1h)
          ) and max(sentin8_cron_dead_letters) > 0
        labels: {severity: warning}
        annotations: {summary: "Jobs have spent their retries, and wait for a decision"}
      - alert: CronSchedulesOverdue
        expr: max(sentin8_cron_overdue_schedules) > 0
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} schedules are past their success deadline"}
      - alert: CronTargetsDown
        expr: max(sentin8_cron_targets_down) > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} targets are down, and their jobs are held"}
      - alert: CronEventsUnpublished
        expr: max(sentin8_cron_outbox_lag_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Kafka has not taken an event for {{ $value | humanizeDuration }}"}
