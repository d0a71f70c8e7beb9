# For `promtool test rules`. In each test, "quiet" comes near a threshold and must not fire.
rule_files: [../../../deploy/prometheus/alerts.yml]
evaluation_interval: 5m
tests:
  - name: spend
    interval: 5m
    input_series:
      - {series: 'otelcol_genai_cost_total{service_name="steady"}', values: 0+5x320}
      - {series: 'otelcol_genai_cost_total{service_name="looping"}', values: 0+0.1x300 33+3x20}
      - {series: 'otelcol_genai_cost_total{service_name="quiet"}', values: 0+0x300 0.5+0.5x20}
    alert_rule_test:
      - alertname: GenAISpendHigh
        eval_time: 26h
        exp_alerts:
          - exp_labels: {service_name: steady, severity: warning}
            exp_annotations: {summary: steady spent $60 on models in the last hour.}
      - alertname: GenAISpendSpike
        eval_time: 26h
        exp_alerts:
          - exp_labels: {service_name: looping, severity: warning}
            exp_annotations: {summary: 'looping spent $36 in the last hour, over five times its hourly average of the day before.'}

  - name: unpriced calls
    interval: 5m
    input_series:
      - {series: 'otelcol_genai_unpriced_calls_total{gen_ai_request_model="owl", otelcol_genai_cost_unpriced="unknown_model"}', values: 0 1+0x12}
      - {series: 'otelcol_genai_unpriced_calls_total{service_name="streams", otelcol_genai_cost_unpriced="no_usage"}', values: 0+5x12}
      - {series: 'otelcol_genai_model_calls_total{service_name="streams"}', values: 0+10x12}
      - {series: 'otelcol_genai_unpriced_calls_total{service_name="quiet", otelcol_genai_cost_unpriced="no_usage"}', values: 0+5x12}
      - {series: 'otelcol_genai_model_calls_total{service_name="quiet", error_type="429"}', values: 0+5x12}
    alert_rule_test:
      - alertname: GenAIUnpricedCalls
        eval_time: 30m
        exp_alerts:
          - exp_labels: {gen_ai_request_model: owl, otelcol_genai_cost_unpriced: unknown_model, severity: info}
            exp_annotations: {summary: Spend excludes owl (unknown_model). Add it to cost.aliases or cost.prices.}
      - alertname: GenAICallsWithoutUsage
        eval_time: 30m
        exp_alerts:
          - exp_labels: {service_name: streams, severity: info}
            exp_annotations: {summary: '50% of the model calls of streams report no tokens, so spend excludes them.'}

  - name: tools
    interval: 1m
    input_series:
      - {series: 'otelcol_genai_tool_calls_total{service_name="shop", gen_ai_tool_name="find", otelcol_genai_tool_outcome="ok"}', values: 0+6x30}
      - {series: 'otelcol_genai_tool_calls_total{service_name="shop", gen_ai_tool_name="find", otelcol_genai_tool_outcome="error"}', values: 0+3x30}
      - {series: 'otelcol_genai_tool_calls_total{service_name="shop", gen_ai_tool_name="find", otelcol_genai_tool_outcome="timeout"}', values: 0+1x30}
      - {series: 'otelcol_genai_tool_calls_total{service_name="quiet", gen_ai_tool_name="rare", otelcol_genai_tool_outcome="error"}', values: 0+0x15 2+0x15}
      - {series: 'otelcol_genai_tool_calls_total{service_name="quiet", gen_ai_tool_name="busy", otelcol_genai_tool_outcome="ok"}', values: 0+100x30}
      - {series: 'otelcol_genai_tool_calls_total{service_name="quiet", gen_ai_tool_name="busy", otelcol_genai_tool_outcome="timeout"}', values: 0+1x30}
      - {series: 'otelcol_genai_tool_calls_total{otel_metric_overflow="true", otelcol_genai_tool_outcome="ok"}', values: 0+0x25 1+0x5}
    alert_rule_test:
      - alertname: GenAIToolFailing
        eval_time: 25m
        exp_alerts:
          - exp_labels: {service_name: shop, gen_ai_tool_name: find, severity: warning}
            exp_annotations: {summary: 30% of the calls of find from shop fail or are suspect.}
      - alertname: GenAIToolTimingOut
        eval_time: 25m
        exp_alerts:
          - exp_labels: {service_name: shop, gen_ai_tool_name: find, severity: warning}
            exp_annotations: {summary: 10% of the calls of find from shop time out.}
      - {alertname: GenAISeriesOverflow, eval_time: 25m, exp_alerts: []}
      - alertname: GenAISeriesOverflow
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: info}
            exp_annotations: {summary: 'Totals are correct, but some calls are in overflow series. Raise max_series, or drop a dimension.'}

  - name: runs
    interval: 1m
    input_series:
      - {series: 'otelcol_genai_anomalies_total{service_name="shop", otelcol_genai_anomaly="tool_loop"}', values: 0+0x28 1 1}
      - {series: 'otelcol_genai_anomalies_total{service_name="batch", otelcol_genai_anomaly="over_budget"}', values: 0+0x28 1 1}
      - {series: 'otelcol_genai_anomalies_total{service_name="quiet", otelcol_genai_anomaly="tool_loop"}', values: 0 1+0x29}
      - {series: 'otelcol_genai_cache_miss_cost_total{service_name="shop", otelcol_genai_cache_miss_reason="expired"}', values: 0+0.2x30}
      - {series: 'otelcol_genai_cache_miss_cost_total{service_name="quiet", otelcol_genai_cache_miss_reason="expired"}', values: 0+0.1x30}
    alert_rule_test:
      - alertname: GenAIToolLoop
        eval_time: 30m
        exp_alerts:
          - exp_labels: {service_name: shop, severity: warning}
            exp_annotations: {summary: A run of shop repeats a tool call with the same arguments and result.}
      - alertname: GenAIRunOverBudget
        eval_time: 30m
        exp_alerts:
          - exp_labels: {service_name: batch, severity: warning}
            exp_annotations: {summary: A run of batch has exceeded its budget.}
      - alertname: GenAICacheMissSpend
        eval_time: 30m
        exp_alerts:
          - exp_labels: {service_name: shop, otelcol_genai_cache_miss_reason: expired, severity: warning}
            exp_annotations: {summary: Cache misses (expired) cost shop $6 in the last hour.}

  - name: refused requests
    interval: 1m
    input_series:
      - series: 'http_server_request_duration_count{job="otelcol-genai-internal", instance="a", http_response_status_code="400"}'
        values: _x20 1+0x10
      - series: 'http_server_request_duration_count{job="otelcol-genai-internal", instance="quiet", http_response_status_code="400"}'
        values: 1+0x30
    alert_rule_test:
      - alertname: GenAIRequestsRefused
        eval_time: 30m
        exp_alerts:
          - exp_labels: {instance: a, severity: warning}
            exp_annotations:
              summary: The collector at a refuses oversized, malformed or unauthenticated requests. Senders do not retry them.

  - name: refused exports
    interval: 1m
    input_series:
      - {series: 'otelcol_gen_ai_retry_responses{instance="a", outcome="retried"}', values: _x10 1+2x20}
      - {series: 'otelcol_gen_ai_retry_responses_total{instance="b", outcome="dropped"}', values: _x20 1+0x10}
      - {series: 'otelcol_gen_ai_retry_responses{instance="brief", outcome="retried"}', values: 1+0x24 2 3+0x4}
      - {series: 'otelcol_gen_ai_retry_responses{instance="quiet", outcome="dropped"}', values: 1+0x30}
    alert_rule_test:
      - alertname: GenAIExportsRefused
        eval_time: 30m
        exp_alerts:
          - exp_labels: {instance: a, outcome: retried, severity: warning}
            exp_annotations:
              summary: >-
                The next hop refuses the requests of the collector at a, which keeps them queued.
                Check the endpoint and the credentials.
      - alertname: GenAIExportsDropped
        eval_time: 30m
        exp_alerts:
          - exp_labels: {instance: b, outcome: dropped, severity: critical}
            exp_annotations: {summary: The collector at b dropped a request that the next hop kept refusing.}
