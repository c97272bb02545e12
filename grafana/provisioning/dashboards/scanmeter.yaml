apiVersion: 1
providers:
  - name: Scanmeter
    type: file
    folder: Scanmeter
    options:
      path: /etc/grafana/dashboards
