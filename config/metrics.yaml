# Serves metrics of spend, tokens and tool health for Prometheus to scrape. See docs/metrics.md.
#
#   otelcol-genai --config config/agent.yaml --config config/metrics.yaml

connectors:
  gen_ai_metrics:
    # Recognizes a batch that is redelivered after a restart.
    storage: file_storage

exporters:
  prometheus:
    endpoint: ${env:OTELCOL_GENAI_PROMETHEUS_ADDRESS:-localhost:8889}

service:
  pipelines:
    traces/gen_ai_metrics: {receivers: [forward], exporters: [gen_ai_metrics]}
    logs/gen_ai_metrics: {receivers: [forward], exporters: [gen_ai_metrics]}
    metrics/gen_ai: {receivers: [gen_ai_metrics], exporters: [prometheus]}
