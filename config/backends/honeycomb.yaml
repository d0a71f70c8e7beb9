# Sends traces, logs and metrics to Honeycomb. For the EU region, also set OTELCOL_GENAI_ENDPOINT.
#
#   export HONEYCOMB_API_KEY=...
#   otelcol-genai --config config/agent.yaml --config config/backend.yaml --config config/backends/honeycomb.yaml

processors:
  gen_ai:
    # A span that is larger than max_size below would be dropped.
    redact: {max_span_bytes: 9000000}

exporters:
  otlp_http/backend:
    endpoint: ${env:OTELCOL_GENAI_ENDPOINT:-https://api.honeycomb.io}
    headers:
      x-honeycomb-team: ${env:HONEYCOMB_API_KEY:?}
    sending_queue:
      batch:
        max_size: ${env:OTELCOL_GENAI_REQUEST_BYTES:-10000000}

service:
  pipelines:
    traces/out: {exporters: [forward/backend]}
    traces/backend: {receivers: [forward/backend], exporters: [otlp_http/backend]}
