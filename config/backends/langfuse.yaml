# Sends traces to Langfuse. For another region or your own server, also set OTELCOL_GENAI_ENDPOINT.
#
#   export OTELCOL_GENAI_AUTHORIZATION="Basic $(printf %s "$PUBLIC_KEY:$SECRET_KEY" | base64 | tr -d '\n')"
#   otelcol-genai --config config/agent.yaml --config config/backend.yaml --config config/backends/langfuse.yaml

processors:
  transform/backend:
    error_mode: ignore
    trace_statements:
      # Langfuse reads gen_ai.usage.cost after the first of these attributes, and before the second.
      - delete_key(span.attributes, "langfuse.observation.cost_details")
      - delete_key(span.attributes, "llm.cost.total")
      # Without a cost, Langfuse would tokenize the messages of a duplicate and price them.
      - set(span.attributes["gen_ai.usage.cost"], 0.0)
        where span.attributes["otelcol_genai.duplicate"] != nil and span.attributes["gen_ai.usage.cost"] == nil

exporters:
  otlp_http/backend:
    endpoint: ${env:OTELCOL_GENAI_ENDPOINT:-https://cloud.langfuse.com/api/public/otel}
    headers:
      Authorization: ${env:OTELCOL_GENAI_AUTHORIZATION:?}
      x-langfuse-ingestion-version: "4"
  nop: {}

service:
  pipelines:
    traces/out: {exporters: [forward/backend]}
    traces/backend: {receivers: [forward/backend], processors: [transform/backend], exporters: [otlp_http/backend]}
    logs/out: {exporters: [nop]}
    metrics/out: {exporters: [nop]}
