# For a Prometheus in the Compose network: see docs/monitoring.md.
rule_files: [alerts.yml]

scrape_configs:
  - job_name: mini101
    scrape_interval: 30s
    scrape_timeout: 15s
    authorization:
      credentials_file: /run/secrets/metrics_token
    static_configs:
      # Each by itself. The proxy would lead to only one of them.
      - targets: [web1:8000, web2:8000]
