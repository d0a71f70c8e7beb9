# Tails files of JSON lines, such as a tool server's call records, beside agent.yaml's OTLP.
#
#   export OTELCOL_GENAI_FILES='/var/log/tools/*.jsonl'
#   otelcol-genai --config config/agent.yaml --config config/files.yaml \
#     --feature-gates=stanza.synchronousLogEmitter
#
# The feature gate makes the receiver save its offset only after the lines are stored. Without
# it, a crash loses the lines in flight. The systemd unit and the image have it on.

receivers:
  file_log:
    include: ${env:OTELCOL_GENAI_FILES}
    # The default skips what a file already holds.
    start_at: beginning
    # Stores file offsets, so that a restart neither skips nor repeats lines.
    storage: file_storage
    on_truncate: read_whole_file
    # A longer line is split in two, and neither half is JSON. The default is 1 MiB.
    max_log_size: 32MiB
    # A line is also split if its writer pauses for this long. An unterminated last line waits as long.
    force_flush_period: 30s
    retry_on_failure:
      enabled: true
      max_elapsed_time: 0

service:
  pipelines:
    logs/files: {receivers: [file_log], processors: [memory_limiter, gen_ai], exporters: [forward]}
