package price

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

const tolerance = 1e-12

func newTable(tb testing.TB, config Config) *Table {
	tb.Helper()
	table, err := New(config)
	require.NoError(tb, err)
	return table
}

func parseTimestamp(text string) pcommon.Timestamp {
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		panic(err)
	}
	return pcommon.NewTimestampFromTime(at)
}

// newChatCall returns a call with 1,000 input and 100 output tokens.
func newChatCall(provider, model string) *call.Call {
	return &call.Call{
		Provider: provider, RequestModel: model, Start: parseTimestamp("2026-11-02T12:00:00Z"),
		Usage: call.Usage{HasCounts: true, Input: 1000, Output: 100},
	}
}

func TestBuckets(t *testing.T) {
	c := newChatCall("anthropic", "claude-sonnet-4-5")
	c.Usage = call.Usage{HasCounts: true, Input: 4096, CacheRead: 1800, CacheWrite: 248, Output: 503}
	quote := newTable(t, Config{}).Quote(c)

	assert.InDelta(t, 0.006144, quote.Input, tolerance)
	assert.InDelta(t, 0.00054, quote.CacheRead, tolerance)
	assert.InDelta(t, 0.00093, quote.CacheWrite, tolerance)
	assert.InDelta(t, 0.007545, quote.Output, tolerance)
	assert.InDelta(t, 0.015159, quote.GetTotal(), tolerance)
	assert.InDelta(t, (1800*2.7-248*0.75)/1e6, quote.CacheSaving, tolerance)
	assert.Equal(t, "anthropic/claude-sonnet-4-5", quote.Entry)
	assert.False(t, quote.IsConfigured)
}

func TestArithmetic(t *testing.T) {
	type usage = call.Usage
	table := newTable(t, Config{})
	for _, tt := range []struct {
		name, model, tier, at string
		usage                 usage
		// expected is in millionths of a dollar.
		expected float64
	}{
		{
			name: "one-hour writes", model: "anthropic/claude-sonnet-4-5",
			usage: usage{Input: 1000, CacheWrite: 600, CacheWrite1h: 200}, expected: 400*3 + 400*3.75 + 200*6,
		},
		{
			name: "one-hour writes with no total", model: "anthropic/claude-sonnet-4-5",
			usage: usage{Input: 1000, CacheWrite1h: 200}, expected: 800*3 + 200*6,
		},
		{
			name: "writes with no rate are input", model: "openai/gpt-5",
			usage: usage{Input: 1000, CacheWrite: 600, CacheWrite1h: 200}, expected: 1000 * 1.25,
		},
		{
			name: "at the long-context threshold", model: "anthropic/claude-sonnet-4-5",
			usage: usage{Input: 200_000, Output: 10}, expected: 200_000*3 + 10*15,
		},
		{
			name: "cache counts toward the threshold", model: "anthropic/claude-sonnet-4-5",
			usage: usage{Input: 200_001, CacheRead: 200_000, Output: 10}, expected: 6 + 200_000*0.6 + 10*22.5,
		},
		{
			name: "before a price cut", model: "openai/o3", at: "2025-06-09T23:59:59Z", usage: usage{Input: 1000},
			expected: 10_000,
		},
		{
			name: "from a price cut", model: "openai/o3", at: "2025-06-10T00:00:00Z", usage: usage{Input: 1000},
			expected: 2000,
		},
		{
			name: "a daily window opens", model: "deepseek/deepseek-chat", at: "2026-11-02T00:30:00Z",
			usage: usage{Input: 1000}, expected: 270,
		},
		{
			name: "a daily window closes", model: "deepseek/deepseek-chat", at: "2026-11-02T16:30:00Z",
			usage: usage{Input: 1000}, expected: 135,
		},
		{name: "fast mode", model: "claude-opus-4-6", tier: "fast", usage: usage{Input: 1000}, expected: 30_000},
		{
			name: "long context on Bedrock", model: "us." + bedrockSonnet, usage: usage{Input: 200_001, Output: 10},
			expected: 200_001*6.6 + 10*24.75,
		},
		{
			name: "supplemented audio rate", model: "gpt-4o-audio-preview", usage: usage{Input: 10, AudioInput: 10},
			expected: 400,
		},
		{name: "default tier", model: "openai/gpt-5.4", tier: "default", usage: usage{Input: 1000}, expected: 2500},
		{
			name: "flex", model: "openai/gpt-5.4", tier: "flex", usage: usage{Input: 1000, CacheRead: 400},
			expected: 600*1.25 + 400*0.13,
		},
		{
			name: "flex with long context", model: "openai/gpt-5.4", tier: "flex", usage: usage{Input: 300_000},
			expected: 300_000 * 2.5,
		},
		{
			name: "priority", model: "openai/gpt-5.4", tier: "priority", usage: usage{Input: 1000, Output: 10},
			expected: 5000 + 300,
		},
		{
			name: "batch does not discount fees", model: "anthropic/claude-sonnet-4-5", tier: "batch",
			usage: usage{Input: 1000, WebSearches: 1}, expected: 1500 + 10_000,
		},
		{
			name: "batch before its rates were listed", model: "anthropic/claude-sonnet-4-5", tier: "batch",
			at: "2026-01-01T00:00:00Z", usage: usage{Input: 1000, WebSearches: 1}, expected: 1500 + 10_000,
		},
		{
			name: "flex by the provider's factor", model: "gemini/gemini-2.5-flash", tier: "flex",
			usage: usage{Input: 1000}, expected: 150,
		},
		{
			name: "batch through a reseller", model: "azure/gpt-5", tier: "batch", usage: usage{Input: 1000},
			expected: 625,
		},
		{
			name: "audio", model: "openai/gpt-realtime",
			usage: usage{Input: 1000, AudioInput: 700, CacheRead: 300, AudioCacheRead: 200, Output: 100,
				AudioOutput: 80}, expected: 200*4 + 500*32 + 300*0.4 + 20*16 + 80*64,
		},
		{
			name: "images", model: "openai/gpt-image-1",
			usage:    usage{Input: 1000, ImageInput: 700, CacheRead: 200, ImageCacheRead: 200},
			expected: 300*5 + 500*10 + 200*2.5,
		},
		{
			name: "a breakdown never exceeds its total", model: "gemini/gemini-2.5-flash",
			usage: usage{Input: 1000, AudioInput: 5000}, expected: 1000,
		},
		{name: "reasoning is output", model: "openai/gpt-5", usage: usage{Output: 100, Reasoning: 60}, expected: 1000},
		{
			name: "reasoning at its own rate", model: "perplexity/sonar-deep-research",
			usage: usage{Output: 100, Reasoning: 60}, expected: 40*8 + 60*3,
		},
		{
			name: "tool fees", model: "openai/gpt-5.4", usage: usage{WebSearches: 2, FileSearches: 4},
			expected: 20_000 + 10_000,
		},
		{name: "request fee", model: "perplexity/sonar", usage: usage{Input: 1000}, expected: 1000 + 12_000},
		{name: "embeddings", model: "text-embedding-3-small", usage: usage{Input: 1000}, expected: 20},
		{
			name: "a free model", model: "openrouter/google/gemini-2.0-flash-exp:free",
			usage: usage{Input: 1000, Output: 10}, expected: 0,
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			c := newChatCall("", tt.model)
			c.Usage, c.ServiceTier = tt.usage, tt.tier
			c.Usage.HasCounts = true
			if tt.at != "" {
				c.Start = parseTimestamp(tt.at)
			}
			quote := table.Quote(c)
			require.Empty(t, quote.Unpriced)
			assert.InDelta(t, tt.expected/1e6, quote.GetTotal(), tolerance)
		})
	}
}

func TestPricingTimeFallback(t *testing.T) {
	table, c := newTable(t, Config{}), newChatCall("openai", "o3")
	c.Start, c.End = 0, parseTimestamp("2025-05-01T00:00:00Z")
	assert.InDelta(t, 0.01, table.Quote(c).Input, tolerance)
	c.End = 0
	assert.InDelta(t, 0.002, table.Quote(c).Input, tolerance)
}

func TestIsOutdated(t *testing.T) {
	table := newTable(t, writePriceFile(t, smallTable))
	assert.False(t, table.IsOutdated(parseTimestamp("2027-05-04T12:00:00Z").AsTime()), "day 90")
	assert.True(t, table.IsOutdated(parseTimestamp("2027-05-05T12:00:00Z").AsTime()), "day 91")
}

func TestInvalidUsage(t *testing.T) {
	table, c := newTable(t, Config{}), newChatCall("openai", "gpt-5")
	for usage, expected := range map[call.Usage]Reason{
		{}:                                 ReasonNoUsage,
		{HasCounts: true}:                  ReasonNoUsage,
		{HasCounts: true, Input: -1}:       ReasonInvalidUsage,
		{HasCounts: true, Output: 1 << 62}: ReasonInvalidUsage,
		{HasCounts: true, Input: 10, CacheRead: 500}: ReasonInvalidUsage,
	} {
		c.Usage = usage
		assert.Equal(t, Quote{Unpriced: expected}, table.Quote(c), "%+v", usage)
	}
}

func TestCacheSavingEqualsUncachedCostDifference(t *testing.T) {
	table, random := newTable(t, Config{}), rand.New(rand.NewPCG(1, 2))
	priced := 0
	for _, p := range table.catalog.Providers {
		for _, m := range p.Models {
			c := newChatCall(p.ID, m.ID)
			read, write := random.Int64N(200_000), random.Int64N(100_000)
			c.Usage.Input = read + write + random.Int64N(1000)
			plain := table.Quote(c)
			c.Usage.CacheRead, c.Usage.CacheWrite, c.Usage.CacheWrite1h = read, write, write/3
			cached := table.Quote(c)
			require.InDelta(t, plain.GetTotal()-cached.GetTotal(), cached.CacheSaving, 1e-9, m.ID)
			require.GreaterOrEqual(t, min(cached.Input, cached.CacheRead, cached.CacheWrite, cached.Output), 0.0, m.ID)
			if cached.Unpriced == "" {
				priced++
			}
		}
	}
	assert.Greater(t, priced, 1500)
}

func TestCacheIsBoundedUnderConcurrentUse(t *testing.T) {
	table := newTable(t, Config{})
	var workers sync.WaitGroup
	for worker := range 4 {
		workers.Go(func() {
			for i := range cacheSize / 2 {
				assert.Equal(t, ReasonUnknownModel,
					table.Quote(newChatCall("cohere", fmt.Sprintf("m-%d-%d", worker, i))).Unpriced)
				assert.Equal(t, "openai/gpt-5", table.Quote(newChatCall("openai", "gpt-5")).Entry)
			}
		})
	}
	workers.Wait()
	assert.Equal(t, cacheSize, table.matches.Len())

	table.matches.Purge()
	assert.Equal(t, ReasonUnknownModel, table.Quote(newChatCall("openai", strings.Repeat("x", 1<<20))).Unpriced)
	assert.Zero(t, table.matches.Len())
}

func FuzzQuote(f *testing.F) {
	f.Add("openai", "https://api.groq.com:443/v1", "groq/openai/gpt-oss-120b", "models/x:y", int64(10), int64(5))
	table := newTable(f, Config{
		Aliases: map[string]string{"a": "gpt-5"}, Prices: []EntryConfig{{Model: "b*", Input: new(1.0)}},
	})
	f.Fuzz(func(t *testing.T, provider, address, request, response string, input, read int64) {
		c := newChatCall(provider, request)
		c.ServerAddress, c.ResponseModel, c.Usage.Input, c.Usage.CacheRead = address, response, input, read
		quote := table.Quote(c)
		require.NotEqual(t, quote.Entry == "", quote.Unpriced == "")
		require.GreaterOrEqual(t, quote.GetTotal(), 0.0)
	})
}

func BenchmarkQuote(b *testing.B) {
	table, c := newTable(b, Config{}), newChatCall("anthropic", "claude-sonnet-4-5")
	c.ResponseModel, c.ServerAddress, c.ServiceTier = "claude-sonnet-4-5-20250929", "api.anthropic.com", "standard"
	b.ReportAllocs()
	for b.Loop() {
		table.Quote(c)
	}
}

func BenchmarkQuoteCacheMiss(b *testing.B) {
	for _, provider := range []string{"openai", "openrouter", "langchain"} {
		b.Run(provider, func(b *testing.B) {
			table := newTable(b, Config{})
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				table.Quote(newChatCall(provider, fmt.Sprintf("gpt-tenant-%d", i)))
			}
		})
	}
}
