package genaiprocessor

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	"go.opentelemetry.io/otel/sdk/metric/metricdata/metricdatatest"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/metadatatest"
)

func TestIncompleteItemsAreCountedAndLoggedOnce(t *testing.T) {
	telemetry := componenttest.NewTelemetry()
	t.Cleanup(func() { assert.NoError(t, telemetry.Shutdown(context.WithoutCancel(t.Context()))) })
	settings := metadatatest.NewSettings(telemetry)
	core, log := observer.New(zap.WarnLevel)
	settings.Logger = zap.New(core)
	p, err := newProcessor(settings, createDefaultConfig().(*Config))
	require.NoError(t, err)

	r := newRequest()
	for i, f := range []fixture{
		{Scope: "acme", Attributes: values{"acme.prompt_tokens": 7, "for " + emailAddress: "x"}},
		{Scope: "acme", Attributes: values{"llm.vendor": "x"}},
		{Scope: "http", Attributes: values{"http.route": "/", attr.ConversationID: "c-1"}},
		{Scope: "stream", Attributes: values{attr.Operation: attr.OperationChat, attr.RequestModel: "gpt-5"}},
		{Scope: "stream", Error: "overloaded", Attributes: values{attr.Operation: attr.OperationChat}},
		{Scope: "proxy", Attributes: values{attr.Operation: attr.OperationChat, attr.InputTokens: 7}},
	} {
		f.Trace = uint64(i + 1)
		r.addFixture(t, &f, i)
	}
	r.processCopy(t, p)

	newPoint := func(scope, reason string, count int64) metricdata.DataPoint[int64] {
		labels := attribute.NewSet(attribute.String("scope", scope), attribute.String("reason", reason))
		return metricdata.DataPoint[int64]{Value: count, Attributes: labels}
	}
	metadatatest.AssertEqualProcessorGenAiIncompleteItems(t, telemetry, []metricdata.DataPoint[int64]{
		newPoint("acme", "unrecognized", 2), newPoint("stream", "no_usage", 1), newPoint("proxy", "no_model", 1),
	}, metricdatatest.IgnoreTimestamp())
	require.Equal(t, 3, log.Len())
	assert.Equal(t, []any{"acme.prompt_tokens", "for [REDACTED:email]"}, log.All()[0].ContextMap()["keys"])

	r = newRequest()
	for i := range 200 {
		r.addFixture(t, &fixture{Scope: fmt.Sprint("scope-", i), Attributes: values{"llm.vendor": "x"}}, i)
	}
	r.processCopy(t, p)
	assert.Equal(t, 100, log.Len())
}

func TestOutdatedPricesLogAWarning(t *testing.T) {
	core, log := observer.New(zap.WarnLevel)
	prices := startProcessor(t, nil).cost.GetPrices()
	date, err := time.Parse(time.DateOnly, prices.GetDate())
	require.NoError(t, err)
	logPriceDate(zap.New(core), prices, date.AddDate(0, 0, 90))
	assert.Zero(t, log.Len())
	logPriceDate(zap.New(core), prices, date.AddDate(0, 0, 92))
	assert.Equal(t, 1, log.FilterMessageSnippet("cost::price_file").Len())
}
