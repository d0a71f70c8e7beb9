# Sends traces to an MLflow tracking server that has a SQL store.
#
#   export OTELCOL_GENAI_ENDPOINT=http://localhost:5000 MLFLOW_EXPERIMENT_ID=1
#   otelcol-genai --config config/agent.yaml --config config/backend.yaml --config config/backends/mlflow.yaml

processors:
  transform/backend:
    error_mode: ignore
    trace_statements:
      # MLflow sums the cost and the usage over all spans of a trace. It prices a span that has counts and no cost
      # itself, with cached tokens at the full input rate.
      - delete_key(span.attributes, "mlflow.llm.cost")
      - set(span.cache["cost"]["total_cost"], span.attributes["gen_ai.usage.cost"])
        where span.attributes["gen_ai.usage.cost"] != nil
      - set(span.cache["cost"]["output_cost"], span.attributes["otelcol_genai.cost.output"])
        where span.cache["cost"] != nil and span.attributes["otelcol_genai.cost.output"] != nil
      - set(span.cache["cost"]["input_cost"], span.cache["cost"]["total_cost"] - span.cache["cost"]["output_cost"])
        where span.cache["cost"] != nil and span.attributes["otelcol_genai.cost.output"] != nil
      - set(span.attributes["mlflow.llm.cost"], span.cache["cost"]) where span.cache["cost"] != nil
      # MLflow's own conversion skips a span with no output tokens, such as an embedding.
      - set(span.cache["usage"]["input_tokens"], span.attributes["gen_ai.usage.input_tokens"])
        where span.attributes["gen_ai.usage.input_tokens"] != nil
      - set(span.cache["usage"]["output_tokens"], 0) where span.cache["usage"] != nil
      - set(span.cache["usage"]["output_tokens"], span.attributes["gen_ai.usage.output_tokens"])
        where span.cache["usage"] != nil and span.attributes["gen_ai.usage.output_tokens"] != nil
      - set(span.cache["usage"]["total_tokens"],
        span.cache["usage"]["input_tokens"] + span.cache["usage"]["output_tokens"]) where span.cache["usage"] != nil
      - set(span.attributes["mlflow.chat.tokenUsage"], span.cache["usage"]) where span.cache["usage"] != nil
      # MLflow files a span under this attribute of its SDK, if present, and not under its trace ID.
      - delete_key(span.attributes, "mlflow.traceRequestId")
      - set(span.attributes["session.id"], span.attributes["gen_ai.conversation.id"])
        where span.attributes["gen_ai.conversation.id"] != nil and span.attributes["session.id"] == nil

exporters:
  otlp_http/backend:
    endpoint: ${env:OTELCOL_GENAI_ENDPOINT:-http://localhost:5000}
    headers:
      x-mlflow-experiment-id: ${env:MLFLOW_EXPERIMENT_ID:-0}
    # MLflow adds a request's cost to its trace without a lock, and adds a retried request's again.
    timeout: 2m
    sending_queue:
      num_consumers: 1
  nop: {}

service:
  pipelines:
    traces/out: {exporters: [forward/backend]}
    traces/backend: {receivers: [forward/backend], processors: [transform/backend], exporters: [otlp_http/backend]}
    logs/out: {exporters: [nop]}
    metrics/out: {exporters: [nop]}
