defaults: {}
everything:
  dimensions: [team.name, gen_ai.agent.name]
  temporality: delta
  interval: 1m
  new_series_delay: 0s
  expiration: 24h
  max_series: 10
  remembered_calls: 1000
temporality: {temporality: gauge}
no_unit: {interval: 10}
negative_delay: {new_series_delay: -1s}
expiration: {expiration: 20s}
max_series: {max_series: 0}
remembered_calls: {remembered_calls: -1}
empty_dimension: {dimensions: ["."]}
reserved_dimension: {dimensions: [job]}
built_in_dimension: {dimensions: [service_name]}
repeated_dimension: {dimensions: [team.name, team_name]}
