# Sends traces to Jaeger's OTLP/HTTP port, whose default, 4318, is also this collector's.
#
#   export OTELCOL_GENAI_ENDPOINT=http://jaeger.example.com:4318
#   otelcol-genai --config config/agent.yaml --config config/backend.yaml --config config/backends/jaeger.yaml

exporters:
  nop: {}

service:
  pipelines:
    traces/out: {exporters: [forward/backend]}
    traces/backend: {receivers: [forward/backend], exporters: [otlp_http/backend]}
    logs/out: {exporters: [nop]}
    metrics/out: {exporters: [nop]}
