# Sends traces to Arize Phoenix, which prices spans itself from the corrected token counts.
#
#   export OTELCOL_GENAI_ENDPOINT=http://localhost:6006 PHOENIX_PROJECT_NAME=default
#   export OTELCOL_GENAI_AUTHORIZATION='Bearer ...'   # if authentication is enabled
#   otelcol-genai --config config/agent.yaml --config config/backend.yaml --config config/backends/phoenix.yaml

processors:
  transform/backend:
    error_mode: ignore
    trace_statements:
      - set(span.attributes["session.id"], span.attributes["gen_ai.conversation.id"])
        where span.attributes["gen_ai.conversation.id"] != nil and span.attributes["session.id"] == nil

exporters:
  otlp_http/backend:
    endpoint: ${env:OTELCOL_GENAI_ENDPOINT:-http://localhost:6006}
    headers:
      x-project-name: ${env:PHOENIX_PROJECT_NAME:-}
  nop: {}

service:
  pipelines:
    traces/out: {exporters: [forward/backend]}
    traces/backend: {receivers: [forward/backend], processors: [transform/backend], exporters: [otlp_http/backend]}
    logs/out: {exporters: [nop]}
    metrics/out: {exporters: [nop]}
