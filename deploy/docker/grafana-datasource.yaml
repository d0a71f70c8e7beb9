apiVersion: 1
datasources:
  - name: Prometheus
    type: prometheus
    access: proxy
    # Prometheus shares the collector's network.
    url: http://collector:9090
    isDefault: true
    jsonData: {timeInterval: 10s}
