# Scrapes a collector that runs with config/metrics.yaml.
rule_files: [alerts.yml]

scrape_configs:
  - job_name: otelcol-genai
    # Below the connector's new_series_delay, so that increase() sees each series' first call.
    scrape_interval: 10s
    static_configs:
      - targets: ["localhost:8889"]

  # The collector's own metrics.
  - job_name: otelcol-genai-internal
    scrape_interval: 10s
    static_configs:
      - targets: ["localhost:8888"]
