# Build from the repository's root:
#
#   docker build -f deploy/docker/Dockerfile -t otelcol-genai .

FROM golang:1.27 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    make install DESTDIR=/image PREFIX=/usr && mkdir -p /writable/var/lib/otelcol-genai

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /image /
COPY --from=build --chown=10001:10001 /writable /
COPY config /etc/otelcol-genai

USER 10001:10001
# The runs and state directories go here.
WORKDIR /var/lib/otelcol-genai
VOLUME /var/lib/otelcol-genai

# Nothing outside the container could reach the default, localhost.
ENV OTELCOL_GENAI_GRPC_ADDRESS=0.0.0.0:4317
ENV OTELCOL_GENAI_HTTP_ADDRESS=0.0.0.0:4318
ENV OTELCOL_GENAI_HEALTH_ADDRESS=0.0.0.0:13133
ENV OTELCOL_GENAI_PROMETHEUS_ADDRESS=0.0.0.0:8889
ENV OTELCOL_GENAI_TELEMETRY_HOST=0.0.0.0
ENV GOMEMLIMIT=768MiB
EXPOSE 4317 4318

ENTRYPOINT ["/usr/bin/otelcol-genai", "--feature-gates=stanza.synchronousLogEmitter"]
CMD ["--config=/etc/otelcol-genai/agent.yaml"]
