//go:generate mdatagen metadata.yaml

// Package genairunsexporter appends agent runs to a directory of JSON lines, one tool call per
// line, for review with genai-runs, jq or grep. It reads the attributes that the gen_ai processor wrote.
//
// Package convert turns spans and log records into run records, merge combines the observations of each call, and
// store appends the result before the batch is acknowledged.
package genairunsexporter
