display_name: GenAI Metrics Connector
type: gen_ai_metrics

status:
  disable_codecov_badge: true
  class: connector
  stability:
    beta: [traces_to_metrics, logs_to_metrics]

attributes:
  reason:
    description: Why the span or record added nothing.
    type: string
    enum: [resent, twin, absurd]

telemetry:
  metrics:
    gen_ai_metrics_overflows:
      enabled: true
      stability: beta
      description: Measurements that went to an overflow series because max_series was reached.
      unit: "{measurement}"
      sum:
        value_type: int
        monotonic: true
    gen_ai_metrics_skipped:
      enabled: true
      stability: beta
      description: Spans and log records skipped as redelivered (resent), as a cross-signal duplicate (twin), or as out of range (absurd).
      unit: "{item}"
      attributes: [reason]
      sum:
        value_type: int
        monotonic: true
