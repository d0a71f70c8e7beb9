# A collector of your own, with our processor and connector beside Kafka. Copy this directory
# next to a clone of otelcol-genai, and run ocb in it. See docs/own-collector.md.
dist:
  name: otelcol-kafka
  module: example.com/otelcol-kafka
  output_path: ./_build

receivers:
  - gomod: go.opentelemetry.io/collector/receiver/otlpreceiver v0.166.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/receiver/kafkareceiver v0.165.1

processors:
  - gomod: github.com/otelcol-genai/otelcol-genai v0.0.0
    import: github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor
    path: ../otelcol-genai
  - gomod: go.opentelemetry.io/collector/processor/memorylimiterprocessor v0.166.0

connectors:
  - gomod: github.com/otelcol-genai/otelcol-genai v0.0.0
    import: github.com/otelcol-genai/otelcol-genai/connector/genaimetricsconnector
    path: ../otelcol-genai

exporters:
  - gomod: go.opentelemetry.io/collector/exporter/otlphttpexporter v0.166.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/exporter/kafkaexporter v0.165.1
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/exporter/prometheusexporter v0.166.0

extensions:
  - gomod: github.com/otelcol-genai/otelcol-genai v0.0.0
    import: github.com/otelcol-genai/otelcol-genai/extension/genaiqueuestorageextension
    path: ../otelcol-genai
  - gomod: github.com/otelcol-genai/otelcol-genai v0.0.0
    import: github.com/otelcol-genai/otelcol-genai/extension/genairetryextension
    path: ../otelcol-genai
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/storage/filestorage v0.166.0

providers:
  - gomod: github.com/otelcol-genai/otelcol-genai v0.0.0
    import: github.com/otelcol-genai/otelcol-genai/confmap/provider/envdefaultprovider
    path: ../otelcol-genai
  - gomod: go.opentelemetry.io/collector/confmap/provider/fileprovider v1.72.0

converters:
  - gomod: github.com/otelcol-genai/otelcol-genai v0.0.0
    import: github.com/otelcol-genai/otelcol-genai/confmap/converter/endpointconverter
    path: ../otelcol-genai
  - gomod: github.com/otelcol-genai/otelcol-genai v0.0.0
    import: github.com/otelcol-genai/otelcol-genai/confmap/converter/deliveryconverter
    path: ../otelcol-genai
