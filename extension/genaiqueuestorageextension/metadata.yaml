display_name: GenAI Queue Storage Extension
type: gen_ai_queue_storage

status:
  disable_codecov_badge: true
  class: extension
  stability:
    beta: [extension]
