package collector

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"

	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// RefusedError is a response other than 200 OK.
type RefusedError struct {
	Status int
	Body   string
}

func (e *RefusedError) Error() string {
	return fmt.Sprintf("the collector returned status %d: %q", e.Status, e.Body)
}

// SendTraces exports traces to host:port over OTLP/HTTP.
func SendTraces(ctx context.Context, address string, traces ptrace.Traces) error {
	body, err := new(ptrace.ProtoMarshaler).MarshalTraces(traces)
	if err != nil {
		return err
	}
	return Post(ctx, address, "traces", body)
}

// SendLogs exports logs to host:port over OTLP/HTTP.
func SendLogs(ctx context.Context, address string, logs plog.Logs) error {
	body, err := new(plog.ProtoMarshaler).MarshalLogs(logs)
	if err != nil {
		return err
	}
	return Post(ctx, address, "logs", body)
}

// SendMetrics exports metrics to host:port over OTLP/HTTP.
func SendMetrics(ctx context.Context, address string, metrics pmetric.Metrics) error {
	body, err := new(pmetric.ProtoMarshaler).MarshalMetrics(metrics)
	if err != nil {
		return err
	}
	return Post(ctx, address, "metrics", body)
}

// Post exports an encoded protobuf request of the named signal.
func Post(ctx context.Context, address, signal string, body []byte) error {
	return PostWithClient(ctx, http.DefaultClient, "http://"+address+"/v1/"+signal, "", body)
}

// PostWithClient is Post with a client, a full URL and an Authorization header, unless that is empty.
func PostWithClient(ctx context.Context, client *http.Client, url, authorization string, body []byte) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/x-protobuf")
	if authorization != "" {
		request.Header.Set("Authorization", authorization)
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	responseBody, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		return &RefusedError{Status: response.StatusCode, Body: string(responseBody)}
	}
	return err
}
