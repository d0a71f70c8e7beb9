# Sends traces to Braintrust.
#
#   export BRAINTRUST_API_KEY=... BRAINTRUST_PARENT=project_name:support-agent
#   otelcol-genai --config config/agent.yaml --config config/backend.yaml --config config/backends/braintrust.yaml

processors:
  gen_ai:
    # A span that is larger than max_size below would be dropped.
    redact: {max_span_bytes: 9000000}
  transform/backend:
    error_mode: ignore
    trace_statements:
      - delete_key(span.attributes, "braintrust.metrics.estimated_cost")
      - set(span.attributes["braintrust.metrics.estimated_cost"], span.attributes["gen_ai.usage.cost"])
        where span.attributes["gen_ai.usage.cost"] != nil

exporters:
  otlp_http/backend:
    endpoint: ${env:OTELCOL_GENAI_ENDPOINT:-https://api.braintrust.dev/otel}
    headers:
      Authorization: Bearer ${env:BRAINTRUST_API_KEY:?}
      x-bt-parent: ${env:BRAINTRUST_PARENT:?}
    # Braintrust refuses a request of over 10 MB.
    sending_queue:
      batch:
        max_size: ${env:OTELCOL_GENAI_REQUEST_BYTES:-10000000}
  nop: {}

service:
  pipelines:
    traces/out: {exporters: [forward/backend]}
    traces/backend: {receivers: [forward/backend], processors: [transform/backend], exporters: [otlp_http/backend]}
    logs/out: {exporters: [nop]}
    metrics/out: {exporters: [nop]}
