# Alerts on the metrics of the gen_ai_metrics connector. Set the amounts to suit your budget.
groups:
  - name: genai-spend
    rules:
      - alert: GenAISpendHigh
        expr: sum by (service_name) (increase(otelcol_genai_cost_total[1h])) > 50
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.service_name }} spent ${{ printf "%.0f" $value }} on models in the last hour.'

      - alert: GenAISpendSpike
        expr: |
          sum by (service_name) (increase(otelcol_genai_cost_total[1h])) > 10
          and
          sum by (service_name) (increase(otelcol_genai_cost_total[1h]))
            > 5 * sum by (service_name) (increase(otelcol_genai_cost_total[1d] offset 1h)) / 24
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: >-
            {{ $labels.service_name }} spent ${{ printf "%.0f" $value }} in the last hour, over five times its
            hourly average of the day before.

      - alert: GenAIUnpricedCalls
        expr: |
          sum by (gen_ai_provider_name, gen_ai_request_model, otelcol_genai_cost_unpriced) (
            increase(otelcol_genai_unpriced_calls_total{otelcol_genai_cost_unpriced!="no_usage"}[1h])
          ) > 0
        labels: {severity: info}
        annotations:
          summary: >-
            Spend excludes {{ $labels.gen_ai_request_model }} ({{ $labels.otelcol_genai_cost_unpriced }}). Add it to
            cost.aliases or cost.prices.

      # A failed call seldom has token counts, so failures are subtracted.
      - alert: GenAICallsWithoutUsage
        expr: |
          (
            sum by (service_name) (
              increase(otelcol_genai_unpriced_calls_total{otelcol_genai_cost_unpriced="no_usage"}[1h])
            )
            - (
              sum by (service_name) (increase(otelcol_genai_model_calls_total{error_type!=""}[1h]))
              or 0 * sum by (service_name) (increase(otelcol_genai_model_calls_total[1h]))
            )
          ) / sum by (service_name) (increase(otelcol_genai_model_calls_total[1h])) > 0.1
        for: 15m
        labels: {severity: info}
        annotations:
          summary: >-
            {{ humanizePercentage $value }} of the model calls of {{ $labels.service_name }} report no tokens, so
            spend excludes them.

  # These read anomalies on calls, so they fire while the run is still in progress.
  - name: genai-runs
    interval: 15s
    rules:
      - alert: GenAIToolLoop
        expr: sum by (service_name) (increase(otelcol_genai_anomalies_total{otelcol_genai_anomaly="tool_loop"}[5m])) > 0
        labels: {severity: warning}
        annotations:
          summary: 'A run of {{ $labels.service_name }} repeats a tool call with the same arguments and result.'

      # Set the budget with the processor's analyze::budget_usd.
      - alert: GenAIRunOverBudget
        expr: |
          sum by (service_name) (increase(otelcol_genai_anomalies_total{otelcol_genai_anomaly="over_budget"}[5m])) > 0
        labels: {severity: warning}
        annotations:
          summary: 'A run of {{ $labels.service_name }} has exceeded its budget.'

      - alert: GenAICacheMissSpend
        expr: |
          sum by (service_name, otelcol_genai_cache_miss_reason) (increase(otelcol_genai_cache_miss_cost_total[1h])) > 5
        labels: {severity: warning}
        annotations:
          summary: >-
            Cache misses ({{ $labels.otelcol_genai_cache_miss_reason }}) cost {{ $labels.service_name }}
            ${{ printf "%.0f" $value }} in the last hour.

  - name: genai-tools
    rules:
      - alert: GenAIToolFailing
        expr: |
          (sum by (service_name, gen_ai_tool_name) (
            increase(otelcol_genai_tool_calls_total{otelcol_genai_tool_outcome=~"error|suspect"}[15m])
          ) >= 5)
          / sum by (service_name, gen_ai_tool_name) (increase(otelcol_genai_tool_calls_total[15m])) > 0.2
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: >-
            {{ humanizePercentage $value }} of the calls of {{ $labels.gen_ai_tool_name }} from
            {{ $labels.service_name }} fail or are suspect.

      - alert: GenAIToolTimingOut
        expr: |
          (sum by (service_name, gen_ai_tool_name) (
            increase(otelcol_genai_tool_calls_total{otelcol_genai_tool_outcome="timeout"}[15m])
          ) >= 3)
          / sum by (service_name, gen_ai_tool_name) (increase(otelcol_genai_tool_calls_total[15m])) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: >-
            {{ humanizePercentage $value }} of the calls of {{ $labels.gen_ai_tool_name }} from
            {{ $labels.service_name }} time out.

  - name: genai-collector
    interval: 15s
    rules:
      - alert: GenAISeriesOverflow
        expr: |
          sum(increase(otelcol_genai_model_calls_total{otel_metric_overflow="true"}[1h])) > 0
          or sum(increase(otelcol_genai_tool_calls_total{otel_metric_overflow="true"}[1h])) > 0
        labels: {severity: info}
        annotations:
          summary: Totals are correct, but some calls are in overflow series. Raise max_series, or drop a dimension.

      # The collector's own metrics. Their series start at 1, where increase() does not see the first refusal.
      - alert: GenAIRequestsRefused
        expr: |
          genai:refused_requests:sum > 0
          unless genai:refused_requests:sum == genai:refused_requests:sum offset 15m
        labels: {severity: warning}
        annotations:
          summary: >-
            The collector at {{ $labels.instance }} refuses oversized, malformed or unauthenticated requests.
            Senders do not retry them.

      - record: genai:refused_requests:sum
        expr: |
          sum by (instance) (
            {job="otelcol-genai-internal", __name__=~"http_server_request_duration.*_count",
              http_response_status_code=~"400|401"}
            or {job="otelcol-genai-internal", __name__=~"rpc_server_call_duration.*_count",
              rpc_response_status_code=~"RESOURCE_EXHAUSTED|UNAUTHENTICATED"}
          )

      - record: genai:retry_responses:sum
        expr: sum by (instance, outcome) ({__name__=~"otelcol_gen_ai_retry_responses(_total)?"})

      - alert: GenAIExportsRefused
        expr: genai:retry_responses:sum{outcome="retried"} > genai:retry_responses:sum offset 5m
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: >-
            The next hop refuses the requests of the collector at {{ $labels.instance }}, which keeps them queued.
            Check the endpoint and the credentials.

      - alert: GenAIExportsDropped
        expr: |
          genai:retry_responses:sum{outcome="dropped"} > 0
          unless genai:retry_responses:sum == genai:retry_responses:sum offset 15m
        labels: {severity: critical}
        annotations:
          summary: The collector at {{ $labels.instance }} dropped a request that the next hop kept refusing.
