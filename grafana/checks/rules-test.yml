rule_files: [../prometheus/rules.yml]
evaluation_interval: 1m

tests:
  - name: a passed budget is one alert, through two instances and a restart
    interval: 1m
    input_series:
      - series: scanmeter_alert_firing{job="scanmeter",instance="a",rule="daily",kind="budget",scope="Jo's \"ops\"",period="2026-10-01",threshold="100",routed="false"}
        values: _ 1x4 stale
      - series: scanmeter_alert_firing{job="scanmeter",instance="b",rule="daily",kind="budget",scope="Jo's \"ops\"",period="2026-10-01",threshold="100",routed="false"}
        values: _ 1x4 stale
      - series: scanmeter_budget_spend_usd{job="scanmeter",instance="a",budget="daily",scope="Jo's \"ops\"",period="day"}
        values: 12.5x70
      - series: scanmeter_budget_limit_usd{job="scanmeter",instance="a",budget="daily",scope="Jo's \"ops\"",period="day"}
        values: 10x70
    alert_rule_test:
      - {eval_time: 0m, alertname: Scanmeter, exp_alerts: []}
      - eval_time: 1m
        alertname: Scanmeter
        exp_alerts: &passed
          - exp_labels: {job: scanmeter, rule: daily, kind: budget, scope: "Jo's \"ops\"", period: "2026-10-01", threshold: "100", severity: critical}
            exp_annotations:
              summary: "Jo's \"ops\": 100% of budget daily is used (2026-10-01)"
              description: Spent $12.50 of $10.00. Run 'scanmeter alerts' for the details.
      - {eval_time: 60m, alertname: Scanmeter, exp_alerts: *passed}
      - {eval_time: 70m, alertname: Scanmeter, exp_alerts: []}

  - name: an alert that Scanmeter delivers itself is not passed on
    interval: 1m
    input_series:
      - series: scanmeter_alert_firing{job="scanmeter",rule="daily",kind="budget",scope="Ops",period="2026-10-01",threshold="100",routed="true"}
        values: 1x10
    alert_rule_test:
      - {eval_time: 10m, alertname: Scanmeter, exp_alerts: []}

  - name: quotas, forecasts and other kinds have their own words
    interval: 1m
    input_series:
      - series: scanmeter_alert_firing{job="scanmeter",rule="quota",kind="budget",scope="jo",period="2026-10-01",threshold="75",routed="false"}
        values: 1x1
      - {series: 'scanmeter_budget_spend_bytes{job="scanmeter",budget="quota",scope="jo"}', values: 805306368x1}
      - {series: 'scanmeter_budget_limit_bytes{job="scanmeter",budget="quota",scope="jo"}', values: 1073741824x1}
      - series: scanmeter_alert_firing{job="scanmeter",rule="monthly",kind="forecast",scope="Ops",period="2026-10",threshold="100",routed="false"}
        values: 1x1
      - series: scanmeter_alert_firing{job="scanmeter",rule="blind",kind="silent-feed",period="2026-10-01",threshold="100",routed="false"}
        values: 1x1
    alert_rule_test:
      - eval_time: 1m
        alertname: Scanmeter
        exp_alerts:
          - exp_labels: {job: scanmeter, rule: quota, kind: budget, scope: jo, period: "2026-10-01", threshold: "75", severity: warning}
            exp_annotations:
              summary: "jo: 75% of budget quota is used (2026-10-01)"
              description: Used 768MiB of 1GiB. Run 'scanmeter alerts' for the details.
          - exp_labels: {job: scanmeter, rule: monthly, kind: forecast, scope: Ops, period: "2026-10", threshold: "100", severity: critical}
            exp_annotations:
              summary: "Ops: budget monthly is forecast to overrun (2026-10)"
              description: Run 'scanmeter alerts' for the details.
          - exp_labels: {job: scanmeter, rule: blind, kind: silent-feed, period: "2026-10-01", threshold: "100", severity: critical}
            exp_annotations:
              summary: silent-feed alert blind is firing (2026-10-01)
              description: Run 'scanmeter alerts' for the details.

  - name: an instance is down, and other jobs are not ours
    interval: 1m
    input_series:
      - {series: 'up{job="scanmeter",instance="a"}', values: 1 0+0x5}
      - {series: 'up{job="scanmeter",instance="b"}', values: 1x6}
      - {series: 'up{job="node",instance="c"}', values: 0+0x6}
    alert_rule_test:
      - {eval_time: 2m, alertname: ScanmeterDown, exp_alerts: []}
      - eval_time: 3m
        alertname: ScanmeterDown
        exp_alerts:
          - exp_labels: {job: scanmeter, instance: a, severity: critical}
            exp_annotations:
              summary: Scanmeter is down at a
              description: &down Prometheus cannot scrape it. With no instance up, runs wait in Kafka and no budget is checked.

  - name: no instance is discovered
    interval: 1m
    input_series: []
    alert_rule_test:
      - eval_time: 2m
        alertname: ScanmeterDown
        exp_alerts:
          - exp_labels: {job: scanmeter, severity: critical}
            exp_annotations: {summary: Scanmeter is down, description: *down}

  - name: a stopped stream fires, and a short rebalance does not
    interval: 1m
    input_series:
      - {series: 'scanmeter_processing{job="scanmeter",instance="a"}', values: 0+0x6}
      - {series: 'scanmeter_processing{job="scanmeter",instance="b"}', values: 0 0 1x4}
    alert_rule_test:
      - {eval_time: 4m, alertname: ScanmeterNotProcessing, exp_alerts: []}
      - eval_time: 5m
        alertname: ScanmeterNotProcessing
        exp_alerts:
          - exp_labels: {job: scanmeter, instance: a, severity: critical}
            exp_annotations:
              summary: Scanmeter is not processing runs at a
              description: It answers, but its stream has stopped or keeps rebalancing. Check its log and its connection to Kafka.

  - name: lag fires once, and not where Scanmeter has said so itself
    interval: 1m
    input_series:
      - {series: 'scanmeter_lag_seconds{job="scanmeter",instance="a"}', values: 420x10}
      - {series: 'scanmeter_lag_seconds{job="scanmeter",instance="b"}', values: 400x10}
      - {series: 'scanmeter_lag_seconds{job="staging",instance="c"}', values: 420x10}
      - {series: 'scanmeter_alert_firing{job="staging",kind="lag",routed="true"}', values: 1x10}
    alert_rule_test:
      - {eval_time: 9m, alertname: ScanmeterLagging, exp_alerts: []}
      - eval_time: 10m
        alertname: ScanmeterLagging
        exp_alerts:
          - exp_labels: {job: scanmeter, severity: warning}
            exp_annotations:
              summary: Scanmeter is 7m 0s behind
              description: Totals and budget alerts are late by as much. Add instances if this is not a replay.

  - name: notifications are stuck, then dropped
    interval: 1m
    input_series:
      - {series: 'scanmeter_notification_waiting_seconds{job="scanmeter",instance="a",receiver="finance"}', values: 0+60x15}
      - {series: 'scanmeter_notification_waiting_seconds{job="scanmeter",instance="b",receiver="finance"}', values: 0+0x15}
      - {series: 'scanmeter_notifications_total{job="scanmeter",instance="a",receiver="finance",outcome="failed"}', values: 0+1x15}
      - {series: 'scanmeter_notifications_total{job="scanmeter",instance="a",receiver="finance",outcome="dropped"}', values: 0+0x14 1}
    alert_rule_test:
      - {eval_time: 11m, alertname: ScanmeterNotificationsStuck, exp_alerts: []}
      - eval_time: 12m
        alertname: ScanmeterNotificationsStuck
        exp_alerts:
          - exp_labels: {job: scanmeter, receiver: finance, severity: critical}
            exp_annotations:
              summary: Scanmeter cannot notify finance
              description: A notification has waited 12m 0s. Scanmeter keeps trying, and its log gives the reason.
      - {eval_time: 14m, alertname: ScanmeterNotificationsDropped, exp_alerts: []}
      - eval_time: 15m
        alertname: ScanmeterNotificationsDropped
        exp_alerts:
          - exp_labels: {job: scanmeter, receiver: finance, severity: warning}
            exp_annotations:
              summary: Scanmeter gave up on a notification to finance
              description: Its log gives the reason. Run 'scanmeter alerts' to see what was raised.
