# Forwards only failed, suspect, anomalous and expensive runs, and a random sample of the rest.
# Metrics and local runs are taken before it, so they still cover every call.
#
#   otelcol-genai --config config/gateway.yaml --config config/sampling.yaml
#
# Spans wait for the decision in memory, where a crash loses them. See docs/scale-out.md.

processors:
  tail_sampling:
    # The decision is made shortly after a run's root span arrives, which is when the run ends,
    # or after decision_wait if the run is still in progress.
    decision_wait: 10m
    decision_wait_after_root_received: 15s
    num_traces: 50000
    # Blocks senders at num_traces. The default drops the oldest runs without a decision.
    block_on_overflow: true
    decision_cache:
      # A decided run frees its slot, and its later spans get the same decision.
      sampled_cache_size: 500000
      non_sampled_cache_size: 500000
    policies:
      - name: failed
        type: status_code
        status_code: {status_codes: [ERROR]}
      - name: suspect
        type: string_attribute
        string_attribute: {key: otelcol_genai.tool.outcome, values: [suspect]}
      - name: anomalous
        type: ottl_condition
        ottl_condition:
          error_mode: ignore
          span:
            - span.attributes["otelcol_genai.anomalies"] != nil
      # numeric_attribute reads only integers, and a cost is a double. The running cost on model
      # calls also keeps a run whose root span has not arrived.
      - name: expensive
        type: ottl_condition
        ottl_condition:
          error_mode: ignore
          span:
            - span.attributes["otelcol_genai.total.cost"] >= ${env:OTELCOL_GENAI_KEEP_USD:-0.25}
            - span.attributes["otelcol_genai.run.cost"] >= ${env:OTELCOL_GENAI_KEEP_USD:-0.25}
            - span.attributes["gen_ai.usage.cost"] >= ${env:OTELCOL_GENAI_KEEP_USD:-0.25}
      - name: long-run
        type: span_count
        span_count: {min_spans: 200}
      - name: some-of-the-rest
        type: probabilistic
        probabilistic: {sampling_percentage: "${env:OTELCOL_GENAI_KEEP_PERCENT:-5}"}

connectors:
  forward/sampled: {}

service:
  pipelines:
    # A pipeline of its own, so that a processor that you add to traces/out does not replace tail_sampling.
    traces/sampling: {receivers: [forward], processors: [tail_sampling], exporters: [forward/sampled]}
    traces/out: {receivers: [forward/sampled]}
