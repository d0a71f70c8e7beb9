// Command demo sends recorded agent runs through the built collector, and prints the results.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
	"github.com/otelcol-genai/otelcol-genai/test/internal/recording"
	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
	"github.com/otelcol-genai/otelcol-genai/test/internal/sink"
)

// outputDirectory is emptied on each run.
const outputDirectory = "_build/demo"

var demoRuns = []struct{ recording, title string }{
	{"vercel-ai-5-anthropic", "Vercel AI SDK 5, whose token counts leave out the cache"},
	{"mastra-anthropic-mcp", "Mastra, with tools on two MCP servers"},
	{"openinference-anthropic", "OpenInference, where Anthropic's SDK reports each call again"},
}

func main() {
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := runDemo(ctx)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func runDemo(ctx context.Context) error {
	err := errors.Join(os.Chdir(repo.ResolvePath()), os.RemoveAll(outputDirectory), os.MkdirAll(outputDirectory, 0o750))
	if err != nil {
		return err
	}
	var sent []ptrace.Traces
	for _, run := range demoRuns {
		sent = append(sent, recording.LoadMatching(run.recording+".traces", 0)[0].DecodeTraces())
	}
	conversation := recording.LoadMatching("variants/vercel-ai-7-conversation.traces", 0)[0].DecodeTraces()
	exported, err := exportThroughCollector(ctx, append(sent, conversation))
	if err != nil {
		return err
	}
	fmt.Println("\nOne agent's run, with three model calls and four tool calls, as three libraries report it.")
	for i, run := range demoRuns {
		printRun(run.title, sent[i], exported)
	}
	printRedactions(sent[0], exported)
	printAnalysis(conversation, exported)

	fmt.Println("\nThe collector has also kept the runs in a directory, to review with no backend.")
	runsDir := filepath.Join(outputDirectory, "runs")
	report := filepath.Join(outputDirectory, "report.html")
	for _, args := range [][]string{{"list"}, {"show", getTraceID(sent[1]).String()[:8]}, {"report", "-o", report}} {
		command := exec.CommandContext(ctx, "_build/genai-runs", append(args, "--dir", runsDir)...)
		fmt.Printf("\n$ %s\n", strings.Join(command.Args, " "))
		command.Stdout, command.Stderr = os.Stdout, os.Stdout
		if err := command.Run(); err != nil {
			return err
		}
	}
	fmt.Printf("\nOpen the report in a browser: %s\n", repo.ResolvePath(report))
	return nil
}

// exportThroughCollector runs the shipped agent configuration on free ports, and returns the traces it exports.
func exportThroughCollector(ctx context.Context, requests []ptrace.Traces) (exported ptrace.Traces, err error) {
	backend := sink.Start()
	defer backend.Close()
	address := collector.FindFreeAddress()
	_, telemetryPort, _ := net.SplitHostPort(collector.FindFreeAddress())
	fmt.Printf("Starting the collector with config/agent.yaml on %s, and sending it recorded runs over OTLP.\n",
		address)
	agent, err := collector.Start(collector.Settings{
		Dir:         repo.ResolvePath(outputDirectory),
		ConfigFiles: []string{repo.ResolvePath("config", "agent.yaml"), repo.ResolvePath("config", "backend.yaml")},
		Address:     address,
		Env: []string{
			"OTELCOL_GENAI_HTTP_ADDRESS=" + address, "OTELCOL_GENAI_GRPC_ADDRESS=" + collector.FindFreeAddress(),
			"OTELCOL_GENAI_TELEMETRY_PORT=" + telemetryPort, "OTELCOL_GENAI_ENDPOINT=" + backend.URL,
			"OTELCOL_GENAI_AUTHORIZATION=", "OTELCOL_GENAI_RUNS_DIR=runs", "OTELCOL_GENAI_STATE_DIR=state",
		},
	})
	if err != nil {
		return exported, err
	}
	defer func() { err = errors.Join(err, agent.Stop()) }()

	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	spanCount := 0
	for _, request := range requests {
		if err := collector.SendTraces(ctx, address, request); err != nil {
			return exported, err
		}
		spanCount += request.SpanCount()
	}
	for backend.CopyTraces().SpanCount() < spanCount && ctx.Err() == nil {
		time.Sleep(20 * time.Millisecond)
	}
	return backend.CopyTraces(), ctx.Err()
}
