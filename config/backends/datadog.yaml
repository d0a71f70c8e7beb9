# Sends traces to Datadog LLM Observability.
#
#   export DD_API_KEY=... DD_SITE=datadoghq.com
#   otelcol-genai --config config/agent.yaml --config config/backend.yaml --config config/backends/datadog.yaml

processors:
  transform/backend:
    error_mode: ignore
    trace_statements:
      - delete_key(span.attributes, "gen_ai.cost.estimated_total")
      # A duplicate can carry a negative correction, which Datadog treats as invalid.
      - set(span.attributes["gen_ai.cost.estimated_total"], span.attributes["gen_ai.usage.cost"])
        where span.attributes["gen_ai.usage.cost"] != nil and span.attributes["gen_ai.usage.cost"] >= 0.0

exporters:
  otlp_http/backend:
    endpoint: ${env:OTELCOL_GENAI_ENDPOINT:-https://otlp.${env:DD_SITE:-datadoghq.com}}
    headers:
      dd-api-key: ${env:DD_API_KEY:?}
      dd-otlp-source: llmobs
  nop: {}

service:
  pipelines:
    traces/out: {exporters: [forward/backend]}
    traces/backend: {receivers: [forward/backend], processors: [transform/backend], exporters: [otlp_http/backend]}
    logs/out: {exporters: [nop]}
    metrics/out: {exporters: [nop]}
