display_name: GenAI Processor
type: gen_ai

status:
  class: processor
  disable_codecov_badge: true
  stability:
    beta: [traces, logs, metrics]

attributes:
  reason:
    description: The cause of a missing price or of incomplete processing.
    type: string
  rule:
    description: The name of the redaction rule.
    type: string
  scope:
    description: The name of the instrumentation scope.
    type: string
  stage:
    description: The processor's stage.
    type: string

telemetry:
  metrics:
    processor_gen_ai_early_evictions:
      enabled: true
      description: Traces that were evicted before their root span arrived, or within a minute of their last span. Their totals can be inexact.
      stability: alpha
      unit: "{trace}"
      sum:
        value_type: int
        monotonic: true

    processor_gen_ai_incomplete_items:
      enabled: true
      description: Spans and log records with GenAI attributes that no dialect recognized, and model calls without usage or a model.
      stability: alpha
      unit: "{item}"
      attributes: [scope, reason]
      sum:
        value_type: int
        monotonic: true

    processor_gen_ai_normalized:
      enabled: true
      description: Spans and log records that a dialect recognized.
      stability: alpha
      unit: "{item}"
      sum:
        value_type: int
        monotonic: true

    processor_gen_ai_oversized:
      enabled: true
      description: Spans and log records that were truncated to fit redact::max_span_bytes.
      stability: alpha
      unit: "{item}"
      sum:
        value_type: int
        monotonic: true

    processor_gen_ai_panics:
      enabled: true
      description: Panics that a stage recovered from. The item is exported redacted, without that stage's attributes.
      stability: alpha
      unit: "{panic}"
      attributes: [stage]
      sum:
        value_type: int
        monotonic: true

    processor_gen_ai_propagation_evictions:
      enabled: true
      description: Redacted values that were dropped from the per-trace state at its size limit. A later unlabeled copy of one is not redacted.
      stability: alpha
      unit: "{value}"
      sum:
        value_type: int
        monotonic: true

    processor_gen_ai_redactions:
      enabled: true
      description: Sensitive values that were replaced by a placeholder.
      stability: alpha
      unit: "{finding}"
      attributes: [rule]
      sum:
        value_type: int
        monotonic: true

    processor_gen_ai_truncated_scans:
      enabled: true
      description: Batches of a trace with so many concurrent calls that the search for duplicates stopped early.
      stability: alpha
      unit: "{batch}"
      sum:
        value_type: int
        monotonic: true

    processor_gen_ai_truncations:
      enabled: true
      description: Values that were truncated to a size limit.
      stability: alpha
      unit: "{value}"
      sum:
        value_type: int
        monotonic: true

    processor_gen_ai_unpriced_calls:
      enabled: true
      description: Model calls that were given no cost.
      stability: alpha
      unit: "{call}"
      attributes: [reason]
      sum:
        value_type: int
        monotonic: true

    processor_gen_ai_values_replaced:
      enabled: true
      description: Values that could not be scanned safely, and were replaced whole.
      stability: alpha
      unit: "{value}"
      sum:
        value_type: int
        monotonic: true
