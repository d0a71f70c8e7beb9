package price

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

func TestConfiguredPricesMatch(t *testing.T) {
	entry := func(provider, model string) EntryConfig {
		return EntryConfig{Provider: provider, Model: model, Input: new(1.0), Output: new(2.0)}
	}
	assertMatches(t, newTable(t, Config{Prices: []EntryConfig{
		entry("openai", "ft:gpt-5*"), entry("openai", "ft:*"), entry("openai", "GPT-4o"), entry("openai", "qwen*"),
		entry("gcp.vertex_ai", "gemini-*"), entry("groq", "llama-*"), entry("openai-proxy.example.com", "*"),
		entry("", "a.b(c)"),
	}}), []matchCase{
		{"openai", "", "ft:gpt-5:acme::1", "", "openai/ft:gpt-5*"},
		{"openai", "", "ft:o3:acme::1", "", "openai/ft:*"},
		{"openai", "", "", "gpt-4o-2024-08-06", "openai/gpt-4o"},
		{"", "", "gpt-4o", "", "openai/gpt-4o"},
		{"openai", "", "gpt-4o-2024-05-13", "", "openai/gpt-4o-2024-05-13"},
		{"openai", "", "gpt-4o", "gpt-5", "openai/gpt-5"},
		{"openai", "acme.openai.azure.com", "gpt-4o", "", "azure/gpt-4o"},
		{"openai", "localhost", "qwen3:8b", "", "openai/qwen*"},
		{"openai", "api.groq.com", "llama-3.1-8b-instant", "", "groq/llama-*"},
		{"openai", "openai-proxy.example.com:4000", "anything", "", "openai-proxy.example.com/*"},
		{"gcp.vertex_ai", "", "gemini-2.5-pro", "", "gcp.vertex_ai/gemini-*"},
		{"gcp.gemini", "", "gemini-2.5-pro", "", "google/gemini-2.5-pro"},
		{"ollama", "", "a.b(c)", "", "a.b(c)"},
		{"ollama", "", "axb(c)", "", "unknown_host"},
	})
}

func TestConfiguredRates(t *testing.T) {
	table := newTable(t, Config{Prices: []EntryConfig{
		{Model: "gpt-5.4", Input: new(2.0), CacheRead: new(0.0), Output: new(12.0)},
		{Model: "embedder", Input: new(1.0)},
	}})
	c := newChatCall("openai", "gpt-5.4")
	c.ServiceTier = "flex"
	c.Usage = call.Usage{HasCounts: true, Input: 1000, CacheRead: 300, CacheWrite: 200, Output: 100, WebSearches: 1}
	quote := table.Quote(c)
	assert.True(t, quote.IsConfigured)
	assert.InDelta(t, 0.001+0.01, quote.Input, tolerance, "the listed fee stays")
	assert.Zero(t, quote.CacheRead, "a rate of 0 is free")
	assert.InDelta(t, 0.0004, quote.CacheWrite, tolerance, "an absent rate is that of input")
	assert.InDelta(t, 0.0012, quote.Output, tolerance)

	c = newChatCall("", "embedder")
	assert.Equal(t, ReasonNoRate, table.Quote(c).Unpriced, "output with no rate is not free")
	c.Usage.Output = 0
	assert.InDelta(t, 0.001, table.Quote(c).GetTotal(), tolerance)
}

func TestDiscounts(t *testing.T) {
	table := newTable(t, Config{
		Discounts: map[string]float64{"openai": 0.2, "gcp.vertex_ai": 0.5, "proxy.example.com": 0.4},
		Prices:    []EntryConfig{{Model: "gpt-4o", Input: new(1.0), Output: new(10.0)}},
	})
	for _, tt := range []struct {
		provider, address, model string
		expectedUSD              float64
	}{
		{"openai", "", "gpt-5", 0.00225 * 0.8},
		{"", "", "gpt-5", 0.00225 * 0.8},
		{"openai", "proxy.example.com", "gpt-5", 0.00225 * 0.6},
		{"openai", "acme.openai.azure.com", "gpt-5", 0.00225},
		{"openai", "", "gpt-4o", 0.002},
		{"gcp.vertex_ai", "", "gemini-2.5-pro", 0.00225 * 0.5},
		{"gcp.gemini", "", "gemini-2.5-pro", 0.00225},
	} {
		c := newChatCall(tt.provider, tt.model)
		c.ServerAddress = tt.address
		assert.InDelta(t, tt.expectedUSD, table.Quote(c).GetTotal(), tolerance, "%+v", tt)
	}
}

func TestInvalidConfig(t *testing.T) {
	for expected, config := range map[string]Config{
		`aliases: "a": name and target model are required`: {Aliases: map[string]string{"a": " "}},
		`aliases: duplicate key "a"`:                       {Aliases: map[string]string{"a": "o3", "A": "gpt-5"}},
		`aliases: target "gtp-5" of "a" has no price`:      {Aliases: map[string]string{"a": "gtp-5"}},
		"prices[0]: model is missing":                      {Prices: []EntryConfig{{Input: new(1.0)}}},
		"prices[0]: input is missing":                      {Prices: []EntryConfig{{Model: "m"}}},
		"prices[0]: cache_write_1h is -1: it must be an amount": {
			Prices: []EntryConfig{{Model: "m", Input: new(1.0), CacheWrite1h: new(-1.0)}},
		},
		"prices[0]: input is NaN": {
			Prices: []EntryConfig{{Model: "m", Input: new(math.NaN())}},
		},
		"discounts: openai is 15":               {Discounts: map[string]float64{"openai": 15}},
		`discounts: "opnai" has no list prices`: {Discounts: map[string]float64{"opnai": 0.1}},
		"price_file: open testdata/absent.json": {PriceFile: "testdata/absent.json"},
	} {
		_, err := New(config)
		require.ErrorContains(t, err, expected)
	}
}
