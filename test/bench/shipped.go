package main

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

// noAuthentication disables TLS and the token, so that one client can send to every pipeline.
const noAuthentication = "receivers: {otlp: {protocols: " +
	"{http: {tls: null, auth: null}, grpc: {tls: null, auth: null}}}}"

// buildShippedSettings runs a file of config/ with the memory settings of the Kubernetes manifests.
func (p *pipeline) buildShippedSettings(directory, protocol string) collector.Settings {
	settings := testcluster.NewInstanceInDirectory(directory, p.file).
		SetEnv(strings.ToUpper(protocol)+"_ADDRESS", p.address).SetEnv("TOKEN",
		testcluster.BearerToken).SetEnv("ENDPOINT", p.backend.URL).Settings
	settings.Config, settings.Env = noAuthentication, append(settings.Env, "GOMEMLIMIT=768MiB")
	if p.file == "gateway.yaml" {
		settings.Env = append(settings.Env, "GOGC=400")
	}
	return settings
}
