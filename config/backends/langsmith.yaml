# Sends traces to LangSmith, which prices spans itself from the corrected token counts.
#
#   export LANGSMITH_API_KEY=... LANGSMITH_PROJECT=default
#   otelcol-genai --config config/agent.yaml --config config/backend.yaml --config config/backends/langsmith.yaml

processors:
  transform/backend:
    error_mode: ignore
    trace_statements:
      - set(span.attributes["langsmith.metadata.thread_id"], span.attributes["gen_ai.conversation.id"])
        where span.attributes["gen_ai.conversation.id"] != nil
        and span.attributes["langsmith.metadata.thread_id"] == nil
      - set(span.attributes["langsmith.metadata.user_id"], span.attributes["user.id"])
        where span.attributes["user.id"] != nil
        and span.attributes["langsmith.metadata.user_id"] == nil

exporters:
  otlp_http/backend:
    endpoint: ${env:OTELCOL_GENAI_ENDPOINT:-https://api.smith.langchain.com/otel}
    headers:
      x-api-key: ${env:LANGSMITH_API_KEY:?}
      Langsmith-Project: ${env:LANGSMITH_PROJECT:-default}
  nop: {}

service:
  pipelines:
    traces/out: {exporters: [forward/backend]}
    traces/backend: {receivers: [forward/backend], processors: [transform/backend], exporters: [otlp_http/backend]}
    logs/out: {exporters: [nop]}
    metrics/out: {exporters: [nop]}
