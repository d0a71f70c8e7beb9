# The deb and the rpm. `make dist` sets the variables, and runs nfpm in the repository's root.
name: otelcol-genai
arch: ${ARCH}
version: ${VERSION}
version_schema: none
section: net
maintainer: The otelcol-genai Authors
license: Apache-2.0
description: |-
  OpenTelemetry Collector for AI agents
  Normalizes, prices and redacts GenAI telemetry, and keeps runs for review.
recommends: [ca-certificates]
umask: 0o022

contents:
  - {src: "${STAGE}/otelcol-genai", dst: /usr/bin/otelcol-genai, expand: true}
  - {src: "${STAGE}/genai-runs", dst: /usr/bin/genai-runs, expand: true}
  - {src: "${STAGE}/config/", dst: /etc/otelcol-genai, expand: true, type: config|noreplace}
  - {src: "${STAGE}/docs/", dst: /usr/share/doc/otelcol-genai, expand: true}
  - {src: "${STAGE}/*{LICENSE,NOTICE}", dst: /usr/share/otelcol-genai/, expand: true}
  - {src: deploy/package/otelcol-genai.service, dst: /usr/lib/systemd/system/otelcol-genai.service}
  - src: deploy/package/otelcol-genai.env
    dst: /etc/otelcol-genai/otelcol-genai.env
    type: config|noreplace
    # It holds tokens. systemd reads it as root.
    file_info: {mode: 0o600}

scripts:
  postinstall: deploy/package/postinstall.sh
  preremove: deploy/package/preremove.sh

overrides:
  deb: {depends: [passwd]}
  rpm: {depends: [shadow-utils]}
