package testcluster

import (
	"errors"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/pdata/ptrace/ptraceotlp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
)

// Protocol is one of OTLP's transports.
type Protocol string

// The protocols.
const (
	GRPC Protocol = "grpc"
	HTTP Protocol = "http"
)

// Protocols lists both.
var Protocols = []Protocol{GRPC, HTTP}

// SendFunc exports one request. A nil error is an acknowledgement.
type SendFunc func(ptrace.Traces) error

// NewClient connects to the instance as an application would, with TLS and the token for a gateway.
func (c *CollectorInstance) NewClient(t *testing.T, protocol Protocol) SendFunc {
	t.Helper()
	return c.NewClientWithAuthorization(t, protocol, "Bearer "+BearerToken)
}

// NewClientWithAuthorization is NewClient with another Authorization header.
func (c *CollectorInstance) NewClientWithAuthorization(t *testing.T, protocol Protocol, authorization string) SendFunc {
	t.Helper()
	scheme, transport, transportCredentials := "http://", &http.Transport{}, insecure.NewCredentials()
	if c.certificate != nil {
		scheme, transport.TLSClientConfig = "https://", c.certificate.clientConfig
		transportCredentials = credentials.NewTLS(c.certificate.clientConfig)
	}
	if protocol == HTTP {
		t.Cleanup(transport.CloseIdleConnections)
		return func(traces ptrace.Traces) error {
			body, err := new(ptrace.ProtoMarshaler).MarshalTraces(traces)
			if err != nil {
				return err
			}
			url := scheme + c.HTTPAddress + "/v1/traces"
			return collector.PostWithClient(t.Context(), &http.Client{Transport: transport}, url, authorization, body)
		}
	}
	conn, err := grpc.NewClient(c.GRPCAddress, grpc.WithTransportCredentials(transportCredentials))
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	ctx := metadata.AppendToOutgoingContext(t.Context(), "authorization", authorization)
	return func(traces ptrace.Traces) error {
		_, err := ptraceotlp.NewGRPCClient(conn).Export(ctx, ptraceotlp.NewExportRequestFromTraces(traces))
		return err
	}
}

// IsRetryable reports whether an error is a response that an OTLP sender retries.
func IsRetryable(err error) bool {
	if refused, ok := errors.AsType[*collector.RefusedError](err); ok {
		return refused.Status == http.StatusServiceUnavailable
	}
	return status.Code(err) == codes.Unavailable
}
