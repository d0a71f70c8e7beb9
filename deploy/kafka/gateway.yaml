# Kafka in, through gen_ai, to metrics and a backend. Kafka is the queue: a message's
# offset is committed only once the backend has it, so a gateway needs no disk.

extensions:
  # Retries 401, 403, 404 and 500. The converter adds it only to exporters with a persistent queue.
  gen_ai_retry: {}

receivers:
  kafka:
    brokers: ${env:OTELCOL_GENAI_BROKERS:-localhost:9092}
    group_id: otelcol-genai
    # The default skips what was written before the group first joined.
    initial_offset: earliest
    message_marking:
      # The default marks a message as done before it is processed.
      after: true
      # A message that can never be sent would otherwise block its partition.
      on_permanent_error: true
    error_backoff: {enabled: true, initial_interval: 1s, multiplier: 1.5, max_interval: 30s, max_elapsed_time: 0}
    # A message is one trace. One at a time, each would wait for the backend's response to the previous one.
    partition_processing:
      independent: true
      max_in_flight: {records: 256, bytes: 33554432}

processors:
  memory_limiter:
    check_interval: 100ms
    limit_mib: ${env:OTELCOL_GENAI_MEMORY_MIB:-1024}
  gen_ai: {}

connectors:
  gen_ai_metrics: {}

exporters:
  otlp_http/backend:
    endpoint: ${env:OTELCOL_GENAI_ENDPOINT}
    headers:
      Authorization: ${env:OTELCOL_GENAI_AUTHORIZATION:-}
    middlewares: [{id: gen_ai_retry}]
    retry_on_failure:
      initial_interval: 1s
      max_elapsed_time: 0
    sending_queue:
      # The queue only batches. Without this it would acknowledge before the backend does.
      wait_for_result: true
      block_on_overflow: true
      sizer: bytes
      queue_size: 134217728
      batch: {flush_timeout: 50ms, min_size: 262144, max_size: 16777216}
  prometheus:
    endpoint: ${env:OTELCOL_GENAI_PROMETHEUS_ADDRESS:-localhost:8889}

service:
  extensions: [gen_ai_retry]
  telemetry:
    metrics:
      readers:
        - pull:
            exporter:
              prometheus:
                host: ${env:OTELCOL_GENAI_TELEMETRY_HOST:-localhost}
                port: ${env:OTELCOL_GENAI_TELEMETRY_PORT:-8888}
  pipelines:
    traces: {receivers: [kafka], processors: [memory_limiter, gen_ai], exporters: [gen_ai_metrics, otlp_http/backend]}
    logs: {receivers: [kafka], processors: [memory_limiter, gen_ai], exporters: [gen_ai_metrics, otlp_http/backend]}
    metrics: {receivers: [gen_ai_metrics], exporters: [prometheus]}
