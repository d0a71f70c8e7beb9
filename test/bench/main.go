// Command bench measures the built collector's CPU time with no processor, with the stock
// transform and redaction processors, and with gen_ai. It needs Linux.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
)

// timeSlice is short, so that a change in the machine's load affects every pipeline equally.
const timeSlice = 400 * time.Millisecond

// variants are other settings of gen_ai, for their speed and the size of their output.
var variants = []struct{ name, settings string }{
	{"capture: full", "{redact: {capture: full}}"},
	{"capture: headers_only", "{redact: {capture: headers_only}}"},
	{"messages: false", "{normalize: {messages: false}}"},
	{"remove_originals: true", "{normalize: {remove_originals: true}}"},
	{"max_prompt_string_bytes: 2048", "{redact: {max_prompt_string_bytes: 2048}}"},
}

func main() {
	log.SetFlags(0)
	duration := flag.Duration("time", 20*time.Second, "how long to measure each workload")
	grpc := flag.Bool("grpc", false, "send over gRPC and not HTTP")
	withVariants := flag.Bool("settings", false, "measure other settings of gen_ai too")
	shipped := flag.Bool("shipped", false, "measure the shipped gateway and agent too")
	flag.Parse()
	stockConfig, err := os.ReadFile(repo.ResolvePath("test", "bench", "stock.yaml"))
	if err != nil {
		log.Fatal(err)
	}
	pipelines := []*pipeline{
		{name: "no processor"},
		{name: "stock", processors: string(stockConfig), order: "transform, redaction"},
		{name: "gen_ai", processors: "processors: {gen_ai: {}}", order: "gen_ai"},
	}
	if *withVariants {
		for _, v := range variants {
			pipelines = append(pipelines,
				&pipeline{name: "  " + v.name, processors: "processors: {gen_ai: " + v.settings + "}", order: "gen_ai"})
		}
	}
	if *shipped {
		pipelines = append(pipelines,
			&pipeline{name: "gateway.yaml", file: "gateway.yaml"},
			&pipeline{name: "agent.yaml", file: "agent.yaml"})
	}
	fmt.Printf("%-9s %-32s %12s %10s %8s %8s %7s\n", "WORKLOAD", "PIPELINE", "ITEMS/CPU S", "MB/CPU S", "x STOCK",
		"OF NONE", "OUT/IN")
	for _, w := range workloads {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), w.name) {
			continue
		}
		if err := measureWorkload(&w, pipelines, *duration, *grpc); err != nil {
			log.Fatal(err)
		}
		none, stock := pipelines[0].getThroughput(), pipelines[1].getThroughput()
		for _, p := range pipelines {
			fmt.Printf("%-9s %-32s %12.0f %10.1f %8.1f %7.0f%% %7.2f\n", w.name, p.name,
				float64(p.itemCount)/p.cpu.Seconds(), p.getThroughput()/1e6, p.getThroughput()/stock,
				100*p.getThroughput()/none, float64(p.bytesOut.Load())/float64(p.bytesIn))
		}
	}
}

func measureWorkload(w *workload, pipelines []*pipeline, duration time.Duration, grpc bool) (err error) {
	directory, err := os.MkdirTemp("", "otelcol-genai-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(directory)
	for _, p := range pipelines {
		if err := p.start(directory, grpc); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, p.stop()) }()
	}
	requests := w.buildRequests()
	runRound := func() error {
		for _, p := range pipelines {
			if err := p.sendRepeatedly(w.signal, requests, timeSlice); err != nil {
				return err
			}
		}
		return nil
	}
	if err := runRound(); err != nil {
		return err
	}
	for _, p := range pipelines { // The first round only warmed them up.
		p.resetTotals()
	}
	for deadline := time.Now().Add(duration); err == nil && time.Now().Before(deadline); {
		err = runRound()
	}
	return err
}
