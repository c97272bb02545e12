apiVersion: 1
providers:
  - {name: Scanmeter, type: file, options: {path: /etc/grafana/dashboards}}
