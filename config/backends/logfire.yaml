# Sends traces, logs and metrics to Pydantic Logfire. For the EU region, also set OTELCOL_GENAI_ENDPOINT.
#
#   export LOGFIRE_TOKEN=...   # a write token
#   otelcol-genai --config config/agent.yaml --config config/backend.yaml --config config/backends/logfire.yaml

processors:
  transform/backend:
    error_mode: ignore
    trace_statements:
      - delete_key(span.attributes, "operation.cost")
      - set(span.attributes["operation.cost"], span.attributes["gen_ai.usage.cost"])
        where span.attributes["gen_ai.usage.cost"] != nil

exporters:
  otlp_http/backend:
    endpoint: ${env:OTELCOL_GENAI_ENDPOINT:-https://logfire-us.pydantic.dev}
    headers:
      Authorization: ${env:LOGFIRE_TOKEN:?}

service:
  pipelines:
    traces/out: {exporters: [forward/backend]}
    traces/backend: {receivers: [forward/backend], processors: [transform/backend], exporters: [otlp_http/backend]}
