display_name: GenAI Runs Exporter
type: gen_ai_runs

status:
  disable_codecov_badge: true
  class: exporter
  stability:
    beta: [traces, logs]

tests:
  config:
    directory: testdata/lifecycle
