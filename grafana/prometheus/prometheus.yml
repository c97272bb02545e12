global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files: [rules.yml]

alerting:
  alertmanagers:
    - static_configs:
        - targets: ["alertmanager:9093"]

scrape_configs:
  # List all of a monitor's instances under one job. They export the same totals, which count once for each job.
  - job_name: scanmeter
    static_configs:
      - targets: ["scanmeter:8642"]
