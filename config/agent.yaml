# An agent beside an application: OTLP in on localhost, through gen_ai, into a directory of runs.
#
#   otelcol-genai --config config/agent.yaml
#
# Add more of this directory's files with more --config flags, such as backend.yaml to forward
# to a backend. docs/deploy.md lists them.

extensions:
  # Holds per-trace state, and the other files' sending queues and file offsets.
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
        endpoint: ${env:OTELCOL_GENAI_GRPC_ADDRESS:-localhost:4317}
        # The default, 4 MiB, refuses a batch of long prompts permanently.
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
    redact:
      # A span that exceeds the next hop's request limit would be dropped, so it is truncated to fit.
      max_span_bytes: ${env:OTELCOL_GENAI_REQUEST_BYTES:-15728640}

connectors:
  # Passes the output of gen_ai to each pipeline that lists it as a receiver. Merging files
  # replaces lists, so each file adds its own pipelines instead of more exporters to these.
  forward: {}

exporters:
  debug: {}
  # A request is acknowledged once its calls are on disk. Review them with genai-runs.
  gen_ai_runs:
    directory: ${env:OTELCOL_GENAI_RUNS_DIR:-runs}
    retention:
      # The oldest runs are deleted to keep the directory under this size.
      max_megabytes: ${env:OTELCOL_GENAI_RUNS_MIB:-1024}

service:
  extensions: [file_storage]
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

    traces/out: {receivers: [forward], exporters: [debug]}
    logs/out: {receivers: [forward], exporters: [debug]}
    metrics/out: {receivers: [forward], exporters: [debug]}

    traces/runs: {receivers: [forward], exporters: [gen_ai_runs]}
    logs/runs: {receivers: [forward], exporters: [gen_ai_runs]}
