// Command genai-runs reviews the agent runs that the gen_ai_runs exporter has recorded,
// in a terminal or in a browser. docs/runs.md is its manual.
package main

import (
	"context"
	"os"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/cli"
)

// version is set by the Makefile.
var version = "dev"

func main() {
	os.Exit(cli.Run(context.Background(), version, os.Args[1:], cli.Streams{
		In: os.Stdin, Out: os.Stdout, Err: os.Stderr,
	}))
}
