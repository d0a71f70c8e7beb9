apiVersion: 1
providers:
  - name: otelcol-genai
    type: file
    options: {path: /etc/dashboards}
