# Sends traces and logs to Sentry. The endpoint and the key are in the project's settings, under Client Keys.
#
#   export OTELCOL_GENAI_ENDPOINT=https://o0.ingest.sentry.io/api/0/integration/otlp SENTRY_PUBLIC_KEY=...
#   otelcol-genai --config config/agent.yaml --config config/backend.yaml --config config/backends/sentry.yaml

processors:
  gen_ai:
    # A span that is larger than max_size below would be dropped.
    redact: {max_span_bytes: 9000000}
  transform/backend:
    error_mode: ignore
    trace_statements:
      # The value is in USD, despite the name.
      - delete_key(span.attributes, "gen_ai.cost.total_tokens")
      - set(span.attributes["gen_ai.cost.total_tokens"], span.attributes["gen_ai.usage.cost"])
        where span.attributes["gen_ai.usage.cost"] != nil

exporters:
  otlp_http/backend:
    headers:
      x-sentry-auth: sentry sentry_key=${env:SENTRY_PUBLIC_KEY:?}
    # Under the 12 MiB that Relay accepts in one batch of spans.
    sending_queue:
      batch:
        max_size: ${env:OTELCOL_GENAI_REQUEST_BYTES:-10485760}
  nop: {}

service:
  pipelines:
    traces/out: {exporters: [forward/backend]}
    traces/backend: {receivers: [forward/backend], processors: [transform/backend], exporters: [otlp_http/backend]}
    metrics/out: {exporters: [nop]}
