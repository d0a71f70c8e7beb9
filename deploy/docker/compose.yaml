# An agent, Prometheus and Grafana on one machine, reachable from that machine only.
#
#   docker compose -f deploy/docker/compose.yaml up --build
#
# Send OTLP to localhost:4317 or localhost:4318, and open http://localhost:3000.

name: otelcol-genai

services:
  collector:
    build:
      context: ../..
      dockerfile: deploy/docker/Dockerfile
    command: [--config=/etc/otelcol-genai/agent.yaml, --config=/etc/otelcol-genai/metrics.yaml]
    read_only: true
    cap_drop: [ALL]
    volumes: ["collector:/var/lib/otelcol-genai"]
    # 9090 is Prometheus's.
    ports: ["127.0.0.1:4317:4317", "127.0.0.1:4318:4318", "127.0.0.1:9090:9090"]

  prometheus:
    image: prom/prometheus:v3.5.0
    # Shares the collector's network, so that prometheus.yml finds it on localhost here too.
    network_mode: service:collector
    depends_on:
      collector: {condition: service_started, restart: true}
    volumes: ["../prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]

  grafana:
    image: grafana/grafana:12.1.0
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/dashboards/genai.json
    volumes:
      - ../grafana:/etc/dashboards:ro
      - ./grafana-dashboards.yaml:/etc/grafana/provisioning/dashboards/genai.yaml:ro
      - ./grafana-datasource.yaml:/etc/grafana/provisioning/datasources/prometheus.yaml:ro
    ports: ["127.0.0.1:3000:3000"]

volumes:
  collector:
  prometheus:
