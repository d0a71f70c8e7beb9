# Sends traces, logs and metrics to SigNoz, which prices spans itself from the corrected token counts.
#
#   export OTELCOL_GENAI_ENDPOINT=https://ingest.us.signoz.cloud
#   export SIGNOZ_INGESTION_KEY=...   # not needed for your own server
#   otelcol-genai --config config/agent.yaml --config config/backend.yaml --config config/backends/signoz.yaml

exporters:
  otlp_http/backend:
    headers:
      signoz-ingestion-key: ${env:SIGNOZ_INGESTION_KEY:-}

service:
  pipelines:
    traces/out: {exporters: [forward/backend]}
    traces/backend: {receivers: [forward/backend], exporters: [otlp_http/backend]}
