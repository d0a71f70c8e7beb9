//go:generate mdatagen metadata.yaml

// Package genairetryextension is a client middleware that makes an OTLP exporter retry statuses that OTLP defines as
// permanent, but that a backend also returns during a key rotation or a deployment. The exporter's own
// retry_on_failure and sending_queue do the retrying.
package genairetryextension
