# Unit tests of server-config/prometheus/alerts.yml, for promtool. There is one sample a minute, and _ is none.
rule_files: [../../../server-config/prometheus/alerts.yml]
tests:
  - name: counted before the first scrape
    interval: 1m
    input_series:
      - {series: 'sentin8_cron_skipped_slots_total{instance="a",reason="missed"}', values: _x10 500x100}
      - {series: 'sentin8_cron_failed_jobs_total{instance="a"}', values: _x10 500x100}
      - {series: 'sentin8_cron_start_timestamp_seconds{instance="a"}', values: _x10 600x100}
      - {series: sentin8_cron_dead_letters, values: 500x300}
    alert_rule_test:
      - eval_time: 10m
        alertname: CronSlotsMissed
        exp_alerts: &missed
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Slots were skipped because they could not start in time}
      - eval_time: 10m
        alertname: CronDeadLetters
        exp_alerts: &dead
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Jobs have spent their retries, and wait for a decision"}
      - {eval_time: 24m, alertname: CronSlotsMissed, exp_alerts: *missed}
      - {eval_time: 26m, alertname: CronSlotsMissed}
      - {eval_time: 69m, alertname: CronDeadLetters, exp_alerts: *dead}
      - {eval_time: 71m, alertname: CronDeadLetters}

  - name: counted while the node runs
    interval: 1m
    input_series:
      - {series: 'sentin8_cron_skipped_slots_total{instance="a",reason="missed"}', values: 0x99 1x100}
      - {series: 'sentin8_cron_failed_jobs_total{instance="a"}', values: 0x99 1x100}
      - {series: 'sentin8_cron_start_timestamp_seconds{instance="a"}', values: 1x200}
      - {series: sentin8_cron_dead_letters, values: 500x300}
    alert_rule_test:
      - {eval_time: 99m, alertname: CronSlotsMissed}
      - {eval_time: 99m, alertname: CronDeadLetters}
      - {eval_time: 100m, alertname: CronSlotsMissed, exp_alerts: *missed}
      - {eval_time: 100m, alertname: CronDeadLetters, exp_alerts: *dead}
      - {eval_time: 165m, alertname: CronSlotsMissed}
      - {eval_time: 165m, alertname: CronDeadLetters}

  - name: the same count again, after a restart under the same instance
    interval: 1m
    input_series:
      - {series: 'sentin8_cron_skipped_slots_total{instance="a",reason="missed"}', values: 500x99 stale _x89 500x100}
      - {series: 'sentin8_cron_failed_jobs_total{instance="a"}', values: 500x99 stale _x89 500x100}
      - {series: 'sentin8_cron_start_timestamp_seconds{instance="a"}', values: 1x99 stale _x89 11400x100}
      - {series: sentin8_cron_dead_letters, values: 500x300}
    alert_rule_test:
      - {eval_time: 99m, alertname: CronSlotsMissed}
      - {eval_time: 99m, alertname: CronDeadLetters}
      - {eval_time: 191m, alertname: CronSlotsMissed, exp_alerts: *missed}
      - {eval_time: 191m, alertname: CronDeadLetters, exp_alerts: *dead}
      - {eval_time: 255m, alertname: CronSlotsMissed}
      - {eval_time: 255m, alertname: CronDeadLetters}

  - name: a restart under a new instance
    interval: 1m
    input_series:
      - {series: 'sentin8_cron_skipped_slots_total{instance="a",reason="missed"}', values: 500x99 stale}
      - {series: 'sentin8_cron_failed_jobs_total{instance="a"}', values: 500x99 stale}
      - {series: 'sentin8_cron_start_timestamp_seconds{instance="a"}', values: 1x99 stale}
      - {series: 'sentin8_cron_skipped_slots_total{instance="b",reason="missed"}', values: _x110 500x100}
      - {series: 'sentin8_cron_failed_jobs_total{instance="b"}', values: _x110 500x100}
      - {series: 'sentin8_cron_start_timestamp_seconds{instance="b"}', values: _x110 6600x100}
      - {series: sentin8_cron_dead_letters, values: 500x300}
    alert_rule_test:
      - {eval_time: 99m, alertname: CronSlotsMissed}
      - {eval_time: 99m, alertname: CronDeadLetters}
      - {eval_time: 111m, alertname: CronSlotsMissed, exp_alerts: *missed}
      - {eval_time: 111m, alertname: CronDeadLetters, exp_alerts: *dead}
      - {eval_time: 175m, alertname: CronSlotsMissed}
      - {eval_time: 175m, alertname: CronDeadLetters}

  - name: a restart that counts nothing
    interval: 1m
    input_series:
      - {series: 'sentin8_cron_skipped_slots_total{instance="a",reason="missed"}', values: 500x99 stale _x4 0x100}
      - {series: 'sentin8_cron_failed_jobs_total{instance="a"}', values: 500x99 stale _x4 0x100}
      - {series: 'sentin8_cron_start_timestamp_seconds{instance="a"}', values: 1x99 stale _x4 6300x100}
      - {series: sentin8_cron_dead_letters, values: 500x300}
    alert_rule_test:
      - {eval_time: 106m, alertname: CronSlotsMissed}
      - {eval_time: 106m, alertname: CronDeadLetters}
      - {eval_time: 130m, alertname: CronSlotsMissed}
      - {eval_time: 130m, alertname: CronDeadLetters}

  - name: failed scrapes of an old count
    interval: 1m
    input_series:
      - {series: 'sentin8_cron_skipped_slots_total{instance="a",reason="missed"}', values: 500x99 stale _x19 500x100}
      - {series: 'sentin8_cron_failed_jobs_total{instance="a"}', values: 500x99 stale _x19 500x100}
      - {series: 'sentin8_cron_start_timestamp_seconds{instance="a"}', values: 1x99 stale _x19 1x100}
      - {series: sentin8_cron_dead_letters, values: 500x300}
    alert_rule_test:
      - {eval_time: 121m, alertname: CronSlotsMissed}
      - {eval_time: 121m, alertname: CronDeadLetters}
      - {eval_time: 130m, alertname: CronSlotsMissed}
      - {eval_time: 130m, alertname: CronDeadLetters}
      - {eval_time: 170m, alertname: CronSlotsMissed}
      - {eval_time: 170m, alertname: CronDeadLetters}

  - name: a node that cannot fire
    interval: 1m
    input_series:
      - {series: 'sentin8_cron_up{instance="a"}', values: 1x4 0x9}
      - {series: 'sentin8_cron_up{instance="b"}', values: 1x14}
    alert_rule_test:
      - {eval_time: 5m, alertname: CronNodeDown}
      - eval_time: 6m
        alertname: CronNodeDown
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: a cannot fire; its /v1/health lists the causes}
