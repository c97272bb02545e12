groups:
  - name: scanmeter-alerts
    rules:
      # Scanmeter sends routed="true" alerts to its own receivers, so passing those on would tell people twice.
      # Looking back an hour keeps an alert from ending and starting again when the monitor restarts.
      - alert: Scanmeter
        expr: max by (job, rule, kind, scope, period, threshold) (last_over_time(scanmeter_alert_firing{routed="false"}[1h]))
        labels:
          severity: '{{ if match "^[0-9]{3,}$" $labels.threshold }}critical{{ else }}warning{{ end }}'
        annotations:
          summary: >-
            {{ with $labels.scope }}{{ . }}: {{ end }}
            {{- if eq $labels.kind "budget" }}{{ $labels.threshold }}% of budget {{ $labels.rule }} is used
            {{- else if eq $labels.kind "forecast" }}budget {{ $labels.rule }} is forecast to overrun
            {{- else }}{{ $labels.kind }} alert {{ $labels.rule }} is firing
            {{- end }} ({{ $labels.period }})
          description: >-
            {{ $budget := printf "{job=%q,budget=%q,scope=%q}" $labels.job $labels.rule $labels.scope }}
            {{- with printf "max(scanmeter_budget_spend_usd%s)" $budget | query }}Spent ${{ . | first | value | printf "%.2f" }} {{ end }}
            {{- with printf "max(scanmeter_budget_limit_usd%s)" $budget | query }}of ${{ . | first | value | printf "%.2f" }}. {{ end }}
            {{- with printf "max(scanmeter_budget_spend_bytes%s)" $budget | query }}Used {{ . | first | value | humanize1024 }}B {{ end }}
            {{- with printf "max(scanmeter_budget_limit_bytes%s)" $budget | query }}of {{ . | first | value | humanize1024 }}B. {{ end -}}
            Run 'scanmeter alerts' for the details.

  # What a monitor in trouble cannot be relied on to say of itself.
  - name: scanmeter-health
    rules:
      - alert: ScanmeterDown
        expr: up{job="scanmeter"} == 0 or absent(up{job="scanmeter"})
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: Scanmeter is down{{ with $labels.instance }} at {{ . }}{{ end }}
          description: Prometheus cannot scrape it. With no instance up, runs wait in Kafka and no budget is checked.

      - alert: ScanmeterNotProcessing
        expr: scanmeter_processing == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: Scanmeter is not processing runs at {{ $labels.instance }}
          description: It answers, but its stream has stopped or keeps rebalancing. Check its log and its connection to Kafka.

      # Scanmeter's own lag alert, where one is firing, already says this.
      - alert: ScanmeterLagging
        expr: max by (job) (scanmeter_lag_seconds) > 300 unless on (job) scanmeter_alert_firing{kind="lag"}
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Scanmeter is {{ $value | humanizeDuration }} behind
          description: Totals and budget alerts are late by as much. Add instances if this is not a replay.

      - alert: ScanmeterNotificationsStuck
        expr: max by (job, receiver) (scanmeter_notification_waiting_seconds) > 600
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: Scanmeter cannot notify {{ $labels.receiver }}
          description: A notification has waited {{ $value | humanizeDuration }}. Scanmeter keeps trying, and its log gives the reason.

      - alert: ScanmeterNotificationsDropped
        expr: sum by (job, receiver) (increase(scanmeter_notifications_total{outcome="dropped"}[1h])) > 0
        labels:
          severity: warning
        annotations:
          summary: Scanmeter gave up on a notification to {{ $labels.receiver }}
          description: Its log gives the reason. Run 'scanmeter alerts' to see what was raised.
