package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/server"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
)

// serveGCPercent replaces Go's default of 100, because most of the server's heap is its long-lived index.
const serveGCPercent = 50

func (a *app) newServeCommand() *cobra.Command {
	var address string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Browse runs live in a web browser",
		Long: `Serve a read-only page that shows the runs in the directory as they arrive.
An address other than loopback requires a token in ` + server.TokenVariable + `.`,
		Example: "  genai-runs serve\n  genai-runs serve --listen localhost:0",
		Args:    rejectArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return a.serve(ctx, address)
		},
	}
	cmd.Flags().StringVar(&address, "listen", "localhost:4319",
		"the `host:port` to listen on; port 0 selects a free port")
	return cmd
}

func (a *app) serve(ctx context.Context, address string) error {
	token := os.Getenv(server.TokenVariable)
	listener, err := server.Listen(address, token)
	if err != nil {
		return err
	}
	defer listener.Close()
	if os.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(serveGCPercent))
	}
	catalog, err := server.OpenCatalog(ctx, a.directory, a.progress.Update)
	if a.progress.Clear(); err != nil {
		return err
	}
	url := "http://" + listener.Addr().String() + "/"
	if token != "" {
		url += "?token=<" + server.TokenVariable + ">"
	}
	a.stdout.PrintLinef(term.Plain, "Serving %s at %s", a.directory, url)
	a.stderr.PrintLinef(term.Dim, "Ctrl-C stops.")
	if err := errors.Join(a.stdout.Flush(), a.stderr.Flush()); err != nil {
		return err
	}
	return server.Serve(ctx, listener, catalog, token)
}
