# OTLP in on localhost, through gen_ai, into Kafka. So the topics hold only redacted data.

extensions:
  file_storage:
    directory: ${env:OTELCOL_GENAI_STATE_DIR:-state}
    create_directory: true
    fsync: true
  # Lets the queue drain without loss on a full disk. The converter adds it only to OTLP exporters.
  gen_ai_queue_storage: {storage: file_storage}

receivers:
  otlp:
    protocols:
      grpc:
        endpoint: ${env:OTELCOL_GENAI_GRPC_ADDRESS:-localhost:4317}
        max_recv_msg_size_mib: 128
      http:
        endpoint: ${env:OTELCOL_GENAI_HTTP_ADDRESS:-localhost:4318}
        max_request_body_size: 134217728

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

exporters:
  kafka:
    brokers: ${env:OTELCOL_GENAI_BROKERS:-localhost:9092}
    # A trace stays in one partition, so that one gateway sees all of it.
    partition_traces_by_id: true
    partition_logs_by_trace_id: true
    producer:
      # The default, 1 MB, drops a run with long prompts. Give the topics the same max.message.bytes.
      max_message_bytes: 17825792
      required_acks: all
      compression: zstd
    timeout: 30s
    retry_on_failure:
      initial_interval: 1s
      max_elapsed_time: 0
    sending_queue:
      storage: gen_ai_queue_storage
      sizer: bytes
      queue_size: ${env:OTELCOL_GENAI_QUEUE_BYTES:-1073741824}
      batch:
        min_size: 262144
        # Just under max_message_bytes, so that a larger run is split over several messages.
        max_size: 16777216

service:
  extensions: [file_storage, gen_ai_queue_storage]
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
    traces: {receivers: [otlp], processors: [memory_limiter, gen_ai], exporters: [kafka]}
    logs: {receivers: [otlp], processors: [memory_limiter, gen_ai], exporters: [kafka]}
