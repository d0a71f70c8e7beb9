# The manifest that `make build` gives to ocb. Paths are relative to the repository's root.
dist:
  name: otelcol-genai
  description: OpenTelemetry Collector for AI agents
  module: github.com/otelcol-genai/otelcol-genai/distribution
  output_path: ./_build
  version: dev

receivers:
  - gomod: go.opentelemetry.io/collector/receiver/otlpreceiver v0.166.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/receiver/filelogreceiver v0.166.0

processors:
  - gomod: github.com/otelcol-genai/otelcol-genai v0.0.0
    import: github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor
    path: .
  - gomod: go.opentelemetry.io/collector/processor/memorylimiterprocessor v0.166.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/attributesprocessor v0.166.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/filterprocessor v0.166.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/redactionprocessor v0.166.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/resourceprocessor v0.166.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/tailsamplingprocessor v0.166.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/transformprocessor v0.166.0

connectors:
  - gomod: github.com/otelcol-genai/otelcol-genai v0.0.0
    import: github.com/otelcol-genai/otelcol-genai/connector/genaimetricsconnector
    path: .
  - gomod: go.opentelemetry.io/collector/connector/forwardconnector v0.166.0

exporters:
  - gomod: github.com/otelcol-genai/otelcol-genai v0.0.0
    import: github.com/otelcol-genai/otelcol-genai/exporter/genairunsexporter
    path: .
  - gomod: go.opentelemetry.io/collector/exporter/debugexporter v0.166.0
  - gomod: go.opentelemetry.io/collector/exporter/nopexporter v0.166.0
  - gomod: go.opentelemetry.io/collector/exporter/otlpexporter v0.166.0
  - gomod: go.opentelemetry.io/collector/exporter/otlphttpexporter v0.166.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/exporter/fileexporter v0.166.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/exporter/loadbalancingexporter v0.166.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/exporter/prometheusexporter v0.166.0

extensions:
  - gomod: github.com/otelcol-genai/otelcol-genai v0.0.0
    import: github.com/otelcol-genai/otelcol-genai/extension/genaiqueuestorageextension
    path: .
  - gomod: github.com/otelcol-genai/otelcol-genai v0.0.0
    import: github.com/otelcol-genai/otelcol-genai/extension/genairetryextension
    path: .
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/bearertokenauthextension v0.166.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/healthcheckextension v0.166.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/pprofextension v0.166.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/storage/filestorage v0.166.0

providers:
  - gomod: github.com/otelcol-genai/otelcol-genai v0.0.0
    import: github.com/otelcol-genai/otelcol-genai/confmap/provider/envdefaultprovider
    path: .
  - gomod: go.opentelemetry.io/collector/confmap/provider/fileprovider v1.72.0
  - gomod: go.opentelemetry.io/collector/confmap/provider/yamlprovider v1.72.0

converters:
  - gomod: github.com/otelcol-genai/otelcol-genai v0.0.0
    import: github.com/otelcol-genai/otelcol-genai/confmap/converter/endpointconverter
    path: .
  - gomod: github.com/otelcol-genai/otelcol-genai v0.0.0
    import: github.com/otelcol-genai/otelcol-genai/confmap/converter/deliveryconverter
    path: .
