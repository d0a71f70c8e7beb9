package genairetryextension

import (
	"context"
	"net/http"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/extension/extensionmiddleware"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/otelcol-genai/otelcol-genai/extension/genairetryextension/internal/metadata"
)

// maxTrackedRequests bounds the failure records of one exporter, which retries num_consumers requests at a time.
const maxTrackedRequests = 4096

type retryExtension struct {
	component.StartFunc
	component.ShutdownFunc

	config    *Config
	logger    *zap.Logger
	telemetry *metadata.TelemetryBuilder
}

var (
	_ extensionmiddleware.HTTPClient = (*retryExtension)(nil)
	_ extensionmiddleware.GRPCClient = (*retryExtension)(nil)
)

// GetHTTPRoundTripper implements [extensionmiddleware.HTTPClient].
func (e *retryExtension) GetHTTPRoundTripper(context.Context) (extensionmiddleware.WrapHTTPRoundTripperFunc, error) {
	return func(_ context.Context, next http.RoundTripper) (http.RoundTripper, error) {
		failures, err := lru.New[uint64, failureRecord](maxTrackedRequests)
		if err != nil {
			return nil, err
		}
		return &retryTransport{extension: e, next: next, failures: failures}, nil
	}, nil
}

// GetGRPCClientOptions implements [extensionmiddleware.GRPCClient].
func (e *retryExtension) GetGRPCClientOptions(context.Context) ([]grpc.DialOption, error) {
	return []grpc.DialOption{grpc.WithChainUnaryInterceptor(e.interceptCall)}, nil
}

// interceptCall replaces UNAUTHENTICATED with UNAVAILABLE, which the exporter retries.
func (e *retryExtension) interceptCall(
	ctx context.Context, method string, request, reply any, connection *grpc.ClientConn, invoke grpc.UnaryInvoker,
	options ...grpc.CallOption,
) error {
	err := invoke(ctx, method, request, reply, connection, options...)
	if status.Code(err) != codes.Unauthenticated ||
		!slices.Contains(e.config.UnlimitedStatuses, http.StatusUnauthorized) {
		return err
	}
	e.recordRetry(ctx, connection.Target(), codes.Unauthenticated.String())
	return status.Error(codes.Unavailable, err.Error())
}

// recordRetry logs a warning because the exporter logs retries at info level, and these usually need an operator.
func (e *retryExtension) recordRetry(ctx context.Context, endpoint, responseStatus string) {
	e.logger.Warn("The next hop refused a request, which will be retried. Check the endpoint and the credentials.",
		zap.String("endpoint", endpoint), zap.String("status", responseStatus))
	e.countResponse(ctx, "retried")
}

func (e *retryExtension) countResponse(ctx context.Context, outcome string) {
	e.telemetry.GenAiRetryResponses.Add(ctx, 1, metric.WithAttributes(attribute.String("outcome", outcome)))
}
