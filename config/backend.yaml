# Forwards everything that agent.yaml accepts to an OTLP/HTTP backend or a gateway.
#
#   export OTELCOL_GENAI_ENDPOINT=https://otlp.example.com
#   export OTELCOL_GENAI_AUTHORIZATION='Bearer ...'
#   otelcol-genai --config config/agent.yaml --config config/backend.yaml
#
# The variables are our own because OTEL_EXPORTER_OTLP_ENDPOINT may name the agent itself.

processors:
  gen_ai:
    disk_space:
      # Refuses data before this disk is full, when the sending queue could drop acknowledged data.
      directory: ${env:OTELCOL_GENAI_STATE_DIR:-state}

connectors:
  # Carries traces/out to the pipeline that a file of backends/ adds.
  forward/backend: {}

exporters:
  otlp_http/backend:
    endpoint: ${env:OTELCOL_GENAI_ENDPOINT}
    headers:
      Authorization: ${env:OTELCOL_GENAI_AUTHORIZATION:-}
    # zstd is faster and smaller, but OTLP requires only gzip of a backend.
    compression: ${env:OTELCOL_GENAI_COMPRESSION:-gzip}
    tls:
      ca_file: ${env:OTELCOL_GENAI_CA_FILE:-}
    retry_on_failure:
      initial_interval: 1s
      # The default drops the data after five minutes.
      max_elapsed_time: 0
    # A request is acknowledged once it is in this queue, redacted and on disk.
    sending_queue:
      storage: file_storage
      sizer: bytes
      queue_size: ${env:OTELCOL_GENAI_QUEUE_BYTES:-1073741824}
      batch:
        min_size: 262144
        # A stock collector refuses a request of over 20 MiB permanently, so larger ones are split.
        max_size: ${env:OTELCOL_GENAI_REQUEST_BYTES:-16777216}
  # The backend now has the data, and would get it again with every resend. So a local copy
  # that fails is logged and counted, and no request waits for it to sync or fails because of it.
  gen_ai_runs:
    error_mode: ignore
    fsync: false

service:
  pipelines:
    traces/out: {exporters: [otlp_http/backend]}
    logs/out: {exporters: [otlp_http/backend]}
    metrics/out: {exporters: [otlp_http/backend]}
