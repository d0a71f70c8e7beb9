# Adds the node's name to what an agent of a DaemonSet receives. Applications reach the agent on their own node.
#
#   export OTELCOL_GENAI_NODE_NAME=...   # spec.nodeName, from the downward API
#   otelcol-genai --config config/agent.yaml --config config/kubernetes.yaml

processors:
  resource/kubernetes:
    attributes:
      - {key: k8s.node.name, value: "${env:OTELCOL_GENAI_NODE_NAME:?}", action: insert}

service:
  pipelines:
    traces: {processors: [memory_limiter, resource/kubernetes, gen_ai]}
    logs: {processors: [memory_limiter, resource/kubernetes, gen_ai]}
    metrics: {processors: [memory_limiter, resource/kubernetes, gen_ai]}
