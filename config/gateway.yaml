# A gateway for many agents: OTLP in over TLS with a token, through gen_ai, into a queue on disk,
# and on to an OTLP/HTTP backend. It also serves metrics of spend and a health check.
#
#   export OTELCOL_GENAI_TOKEN=...   # what senders put after "Authorization: Bearer"
#   export OTELCOL_GENAI_CERT_FILE=gateway.crt OTELCOL_GENAI_KEY_FILE=gateway.key
#   export OTELCOL_GENAI_ENDPOINT=https://otlp.example.com
#   export OTELCOL_GENAI_AUTHORIZATION='Bearer ...'   # for the backend
#   GOMEMLIMIT=768MiB GOGC=400 otelcol-genai --config config/gateway.yaml

extensions:
  bearertokenauth:
    # An empty `token` stops start-up, whereas `tokens: [""]` would pass.
    token: ${env:OTELCOL_GENAI_TOKEN}
  health_check:
    endpoint: ${env:OTELCOL_GENAI_HEALTH_ADDRESS:-localhost:13133}
  file_storage:
    directory: ${env:OTELCOL_GENAI_STATE_DIR:-state}
    create_directory: true
    fsync: true
    compaction:
      # Shrinks the file after a long queue has drained.
      on_rebound: true
      cleanup_on_start: true
      directory: ${env:OTELCOL_GENAI_STATE_DIR:-state}

receivers:
  otlp:
    protocols:
      grpc:
        endpoint: ${env:OTELCOL_GENAI_GRPC_ADDRESS:-0.0.0.0:4317}
        # The default, 4 MiB, refuses a batch of long prompts permanently.
        max_recv_msg_size_mib: 128
        auth: {authenticator: bearertokenauth}
        tls: &tls
          cert_file: ${env:OTELCOL_GENAI_CERT_FILE:-gateway.crt}
          key_file: ${env:OTELCOL_GENAI_KEY_FILE:-gateway.key}
          # Loads a renewed certificate without a restart.
          reload_interval: 1h
      http:
        endpoint: ${env:OTELCOL_GENAI_HTTP_ADDRESS:-0.0.0.0:4318}
        max_request_body_size: 134217728
        auth: {authenticator: bearertokenauth}
        tls: *tls

processors:
  memory_limiter:
    check_interval: 100ms
    limit_mib: ${env:OTELCOL_GENAI_MEMORY_MIB:-1024}
  gen_ai:
    # Keeps per-trace state across a restart, so that no call is counted twice.
    storage: file_storage
    disk_space:
      # Refuses data before this disk is full, when the sending queue could drop acknowledged data.
      directory: ${env:OTELCOL_GENAI_STATE_DIR:-state}
    redact:
      # A span that exceeds the next hop's request limit would be dropped, so it is truncated to fit.
      max_span_bytes: ${env:OTELCOL_GENAI_REQUEST_BYTES:-15728640}

connectors:
  # Passes the output of gen_ai to each pipeline that lists it as a receiver.
  forward: {}
  # Carries traces/out to the pipeline that a file of backends/ adds.
  forward/backend: {}
  gen_ai_metrics:
    # Recognizes a batch that is redelivered after a restart.
    storage: file_storage

exporters:
  otlp_http/backend:
    endpoint: ${env:OTELCOL_GENAI_ENDPOINT}
    headers:
      Authorization: ${env:OTELCOL_GENAI_AUTHORIZATION:-}
    # zstd is faster and smaller, but OTLP requires only gzip of a backend.
    compression: ${env:OTELCOL_GENAI_COMPRESSION:-gzip}
    # The fastest level. 6 sends fewer bytes; see docs/deploy.md.
    compression_params: {level: 1}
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
  prometheus:
    endpoint: ${env:OTELCOL_GENAI_PROMETHEUS_ADDRESS:-localhost:8889}

service:
  extensions: [bearertokenauth, health_check, file_storage]
  telemetry:
    metrics:
      # Only this level counts the requests that the receiver refuses for their size, encoding or token.
      level: detailed
      views:
        # These would measure every batch's size at every component.
        - selector: {instrument_name: "otelcol.*.size"}
          stream: {aggregation: {drop: {}}}
      readers:
        - pull:
            exporter:
              prometheus:
                host: ${env:OTELCOL_GENAI_TELEMETRY_HOST:-localhost}
                port: ${env:OTELCOL_GENAI_TELEMETRY_PORT:-8888}
  pipelines:
    traces: {receivers: [otlp], processors: [memory_limiter, gen_ai], exporters: [forward]}
    logs: {receivers: [otlp], processors: [memory_limiter, gen_ai], exporters: [forward]}
    metrics: {receivers: [otlp], processors: [memory_limiter, gen_ai], exporters: [forward]}

    traces/out: {receivers: [forward], exporters: [otlp_http/backend]}
    logs/out: {receivers: [forward], exporters: [otlp_http/backend]}
    metrics/out: {receivers: [forward], exporters: [otlp_http/backend]}

    traces/gen_ai_metrics: {receivers: [forward], exporters: [gen_ai_metrics]}
    logs/gen_ai_metrics: {receivers: [forward], exporters: [gen_ai_metrics]}
    metrics/gen_ai: {receivers: [gen_ai_metrics], exporters: [prometheus]}
