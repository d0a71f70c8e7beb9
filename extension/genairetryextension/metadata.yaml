display_name: GenAI Retry Extension
type: gen_ai_retry

status:
  disable_codecov_badge: true
  class: extension
  stability:
    beta: [extension]

attributes:
  outcome:
    description: Whether the exporter was told to retry the request, or to drop it at a retry limit.
    type: string
    enum: [retried, dropped]

telemetry:
  metrics:
    gen_ai_retry_responses:
      enabled: true
      stability: beta
      description: Responses with a status that the extension handles.
      unit: "{response}"
      attributes: [outcome]
      sum:
        value_type: int
        monotonic: true
