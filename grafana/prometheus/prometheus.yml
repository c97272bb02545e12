global:
  scrape_interval: 5s
scrape_configs:
  - job_name: scanmeter
    static_configs:
      - targets: ["scanmeter:8642"]
