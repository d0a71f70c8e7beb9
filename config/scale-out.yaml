# Sends what agent.yaml accepts to several gateways, each trace to one of them, so that a call
# that several agents receive counts once. Use it instead of backend.yaml. See docs/scale-out.md.
#
#   export OTELCOL_GENAI_GATEWAYS='[gateway-1.example.com:4317, gateway-2.example.com:4317]'
#   export OTELCOL_GENAI_TOKEN=...          # the gateways' token
#   export OTELCOL_GENAI_CA_FILE=ca.crt     # unless the system trusts their certificates
#   otelcol-genai --config config/agent.yaml --config config/scale-out.yaml

extensions:
  bearertokenauth:
    token: ${env:OTELCOL_GENAI_TOKEN}

processors:
  gen_ai:
    disk_space:
      # Refuses data before this disk is full, when the sending queue could drop acknowledged data.
      directory: ${env:OTELCOL_GENAI_STATE_DIR:-state}

exporters:
  load_balancing: &gateways
    routing_key: traceID
    resolver:
      static:
        hostnames: ${env:OTELCOL_GENAI_GATEWAYS}
    protocol:
      otlp:
        auth: {authenticator: bearertokenauth}
        compression: zstd
        tls:
          ca_file: ${env:OTELCOL_GENAI_CA_FILE:-}
        # A gateway's own queue would be in memory, and would take data out of the one on disk.
        sending_queue: {enabled: false}
        # Until the timeout below, only the gateway that failed is tried again.
        timeout: 20s
        retry_on_failure: {initial_interval: 250ms, max_interval: 2s, max_elapsed_time: 0}
    timeout: 20s
    # After it the whole batch is routed again. This retry is off by default.
    retry_on_failure: {enabled: true, initial_interval: 1s, multiplier: 1.5, max_interval: 30s, max_elapsed_time: 0}
    # A request is acknowledged once it is in this queue, redacted and on disk.
    sending_queue:
      storage: file_storage
      sizer: bytes
      queue_size: ${env:OTELCOL_GENAI_QUEUE_BYTES:-1073741824}
      batch:
        min_size: 262144
        # gen_ai can grow a request past what a gateway accepts, so large ones are split.
        max_size: ${env:OTELCOL_GENAI_REQUEST_BYTES:-16777216}
  # Metrics have no trace ID, and routing by service would drop those that name none.
  load_balancing/metrics:
    <<: *gateways
    routing_key: resource
  # As in backend.yaml, a local copy that fails never fails the request.
  gen_ai_runs:
    error_mode: ignore
    fsync: false

service:
  extensions: [bearertokenauth, file_storage]
  pipelines:
    traces/out: {exporters: [load_balancing]}
    logs/out: {exporters: [load_balancing]}
    metrics/out: {exporters: [load_balancing/metrics]}
