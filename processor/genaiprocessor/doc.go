//go:generate mdatagen metadata.yaml

// Package genaiprocessor is the gen_ai processor. It makes the telemetry of AI agents readable,
// correctly priced and safe to export, and needs no settings:
//
//	processors:
//	  gen_ai: {}
//
// Spans and log records go through six stages, each a package under internal:
//
//  1. normalize writes the GenAI conventions' attributes from the emitter's dialect.
//  2. tools adds the MCP server's key to each tool's name, and classifies the call's outcome.
//  3. cost prices model calls.
//  4. correlate finds the spans that report the same call, so that each call counts once.
//  5. analyze writes each run's totals, and detects tool loops, cache misses and exceeded budgets.
//  6. redact replaces credentials and personal data everywhere, and truncates tool payloads.
//
// Package tracestore holds the per-trace state of correlate and analyze.
//
// Metrics go through redaction alone. Nothing is delayed, dropped, added or retimed.
//
// Telemetry that is not about GenAI costs one table lookup per attribute before redaction,
// and JSON inside attributes is read in place, never decoded into maps.
package genaiprocessor
