# To get mail: fill in the `email` receiver below, then change the route's receiver from `nobody` to `email`.
# Until then Alertmanager shows alerts on its page and connects to nothing.
route:
  receiver: nobody
  group_by: [alertname, job]
  group_wait: 30s
  group_interval: 5m
  repeat_interval: 12h
  routes:
    # Scanmeter's alerts, from the Prometheus rule or posted by Scanmeter itself. Each is a group of its own, which
    # is not looked at again for longer than the longest budget period, so it is mailed once.
    - matchers: ['alertname="Scanmeter"']
      group_by: ["..."]
      group_wait: 1s
      group_interval: 32d
      repeat_interval: 32d

receivers:
  - name: nobody
  - name: email
    email_configs:
      - to: data-platform@example.com
        from: scanmeter@example.com
        smarthost: smtp.example.com:587
        require_tls: true
        # auth_username: scanmeter
        # auth_password_file: /etc/alertmanager/smtp-password
        headers:
          Subject: "[Scanmeter] {{ (index .Alerts 0).Annotations.summary }}"
        html: ""
        text: |
          {{ range .Alerts.Firing }}{{ .Annotations.summary }}
          {{ .Annotations.description }}

          {{ end }}
