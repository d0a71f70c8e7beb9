// Package testcluster runs the shipped configurations as agents and gateways on loopback, sends
// them load, and sums the spans and costs that they export.
package testcluster

import (
	"io"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
	"github.com/otelcol-genai/otelcol-genai/test/internal/sink"
)

// BearerToken is the token that every gateway expects.
const BearerToken = "test-token"

// WaitTimeout and PollInterval are the timeout and the polling interval for an expected condition.
const (
	WaitTimeout  = 2 * time.Minute
	PollInterval = 50 * time.Millisecond
)

// CollectorInstance is a collector with a directory and ports of its own, which it keeps over restarts.
type CollectorInstance struct {
	*collector.Process
	// Settings may be changed before Start.
	Settings collector.Settings

	GRPCAddress, HTTPAddress, HealthAddress, PrometheusAddress, TelemetryAddress string
	// certificate is set for a gateway.
	certificate *certificate
}

// NewInstance prepares a collector that merges the named files of config/.
func NewInstance(t *testing.T, files ...string) *CollectorInstance {
	t.Helper()
	return NewInstanceInDirectory(t.TempDir(), files...)
}

// NewInstanceInDirectory is NewInstance for a program that is not a test, and keeps its files in dir.
func NewInstanceInDirectory(dir string, files ...string) *CollectorInstance {
	c := &CollectorInstance{
		GRPCAddress: collector.FindFreeAddress(), HTTPAddress: collector.FindFreeAddress(),
		HealthAddress:     collector.FindFreeAddress(),
		PrometheusAddress: collector.FindFreeAddress(), TelemetryAddress: collector.FindFreeAddress(),
	}
	c.Settings = collector.Settings{Dir: dir, Address: c.HTTPAddress}
	for _, file := range files {
		c.Settings.ConfigFiles = append(c.Settings.ConfigFiles, repo.ResolvePath("config", file))
	}
	host, port, _ := net.SplitHostPort(c.TelemetryAddress) // FindFreeAddress returns a valid address.
	return c.SetEnv("GRPC_ADDRESS", c.GRPCAddress).SetEnv("HTTP_ADDRESS", c.HTTPAddress).
		SetEnv("HEALTH_ADDRESS", c.HealthAddress).
		SetEnv("PROMETHEUS_ADDRESS", c.PrometheusAddress).SetEnv("TELEMETRY_HOST", host).SetEnv("TELEMETRY_PORT", port)
}

// NewGateway prepares a gateway that forwards to a backend's URL.
func NewGateway(t *testing.T, backend string, extraFiles ...string) *CollectorInstance {
	t.Helper()
	c := NewInstance(t, append([]string{"gateway.yaml"}, extraFiles...)...)
	c.certificate = getSharedCertificate()
	c.Settings.Config = "connectors: {gen_ai_metrics: {interval: 50ms, new_series_delay: 0s}}\n"
	c.certificate.writeFiles(t, c.Settings.Dir)
	return c.SetEnv("TOKEN", BearerToken).SetEnv("ENDPOINT", backend)
}

// NewAgent prepares an agent that forwards to a backend's URL.
func NewAgent(t *testing.T, backend string, extraFiles ...string) *CollectorInstance {
	t.Helper()
	return NewInstance(t, append([]string{"agent.yaml", "backend.yaml"}, extraFiles...)...).SetEnv("ENDPOINT", backend)
}

// NewHTTPAgent prepares an agent that has one gateway as its backend.
func NewHTTPAgent(t *testing.T, gateway *CollectorInstance) *CollectorInstance {
	t.Helper()
	return NewAgent(t, "https://"+gateway.HTTPAddress).SetEnv("AUTHORIZATION", "Bearer "+BearerToken).
		SetEnv("CA_FILE", gateway.getCertificatePath()).SetEnv("COMPRESSION", "zstd")
}

// NewGRPCAgent prepares an agent that load-balances its traces across gateways.
func NewGRPCAgent(t *testing.T, gateways ...*CollectorInstance) *CollectorInstance {
	t.Helper()
	var addresses []string
	for _, gateway := range gateways {
		addresses = append(addresses, gateway.GRPCAddress)
	}
	return NewInstance(t, "agent.yaml", "scale-out.yaml").
		SetEnv("GATEWAYS", strings.Join(addresses, ",")).SetEnv("TOKEN", BearerToken).
		SetEnv("CA_FILE", gateways[0].getCertificatePath())
}

// StartBackend starts a sink that lasts as long as the test.
func StartBackend(t *testing.T) *sink.Sink {
	t.Helper()
	backend := sink.Start()
	t.Cleanup(backend.Close)
	return backend
}

// SetEnv gives a value to the variable OTELCOL_GENAI_<name>.
func (c *CollectorInstance) SetEnv(name, value string) *CollectorInstance {
	c.UnsetEnv(name)
	c.Settings.Env = append(c.Settings.Env, "OTELCOL_GENAI_"+name+"="+value)
	return c
}

// UnsetEnv removes the variable OTELCOL_GENAI_<name>.
func (c *CollectorInstance) UnsetEnv(name string) *CollectorInstance {
	c.Settings.Env = slices.DeleteFunc(c.Settings.Env, func(pair string) bool {
		return strings.HasPrefix(pair, "OTELCOL_GENAI_"+name+"=")
	})
	return c
}

// Start runs the collector until the test ends, or runs it again after Stop or Kill.
func (c *CollectorInstance) Start(t *testing.T) *CollectorInstance {
	t.Helper()
	process, err := collector.Start(c.Settings)
	require.NoError(t, err)
	t.Cleanup(func() {
		process.Kill()
		if log := process.ReadLog(); t.Failed() {
			t.Logf("the log of the collector at %s ends:\n%s", c.HTTPAddress, log[max(0, len(log)-3000):])
		}
	})
	c.Process = process
	return c
}

// FetchPage returns the page at a URL, and requires status 200.
func FetchPage(t require.TestingT, url string) string {
	response, err := http.Get(url)
	require.NoError(t, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.Equal(t, http.StatusOK, response.StatusCode)
	return string(page)
}

// ScrapeMetricSum returns the sum of a metric's series at a Prometheus endpoint.
func ScrapeMetricSum(t require.TestingT, address, metric string) (sum float64) {
	pattern := regexp.MustCompile(`(?m)^` + metric + `\b.* (\S+)$`)
	for _, line := range pattern.FindAllStringSubmatch(FetchPage(t, "http://"+address+"/metrics"), -1) {
		value, err := strconv.ParseFloat(line[1], 64)
		require.NoError(t, err)
		sum += value
	}
	return sum
}

// WaitForCostMetric waits until the instances' cost metrics add up to costUSD.
func WaitForCostMetric(t *testing.T, costUSD float64, instances ...*CollectorInstance) {
	t.Helper()
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		var sum float64
		for _, instance := range instances {
			sum += ScrapeMetricSum(c, instance.PrometheusAddress, "otelcol_genai_cost_total")
		}
		assert.InDelta(c, costUSD, sum, 1e-6)
	}, WaitTimeout, PollInterval)
}

// WaitUntil polls condition until it is true, and fails the test after WaitTimeout.
func WaitUntil(t *testing.T, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, WaitTimeout, PollInterval)
}

// WaitForSpanCount waits until the backend has received at least count spans.
func WaitForSpanCount(t *testing.T, backend *sink.Sink, count int) {
	t.Helper()
	WaitUntil(t, func() bool { return backend.CopyTraces().SpanCount() >= count })
}
