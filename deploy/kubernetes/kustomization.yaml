# An agent on each node and two gateways. docs/containers.md says which secrets to create first.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: otelcol-genai
resources: [agent.yaml, gateway.yaml]

# No image is published: build deploy/docker/Dockerfile, push it, and name it here.
images:
  - name: otelcol-genai
    newName: registry.example.com/otelcol-genai
    newTag: latest
