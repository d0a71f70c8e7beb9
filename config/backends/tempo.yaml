# Sends traces to Grafana Tempo's OTLP/HTTP port. For Grafana Cloud, which takes all signals, use backend.yaml alone.
#
#   export OTELCOL_GENAI_ENDPOINT=http://tempo.example.com:4318
#   otelcol-genai --config config/agent.yaml --config config/backend.yaml --config config/backends/tempo.yaml

processors:
  gen_ai:
    # A span that is larger than max_size below would be dropped.
    redact: {max_span_bytes: 3900000}

exporters:
  otlp_http/backend:
    # Under the 4 MiB that Tempo's internal gRPC servers accept by default.
    sending_queue:
      batch:
        max_size: ${env:OTELCOL_GENAI_REQUEST_BYTES:-4000000}
  nop: {}

service:
  pipelines:
    traces/out: {exporters: [forward/backend]}
    traces/backend: {receivers: [forward/backend], exporters: [otlp_http/backend]}
    logs/out: {exporters: [nop]}
    metrics/out: {exporters: [nop]}
