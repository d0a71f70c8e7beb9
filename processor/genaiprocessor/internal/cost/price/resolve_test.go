package price

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"
)

// matchCase expects a price entry's name or an unpriced reason.
type matchCase struct{ provider, address, request, response, expected string }

func assertMatches(t *testing.T, table *Table, cases []matchCase) {
	t.Helper()
	for _, tt := range cases {
		c := newChatCall(tt.provider, tt.request)
		c.ServerAddress, c.ResponseModel = tt.address, tt.response
		quote := table.Quote(c)
		assert.Equal(t, tt.expected, cmp.Or(string(quote.Unpriced), quote.Entry), "%+v", tt)
	}
}

const (
	sonnet          = "anthropic/claude-sonnet-4-5"
	bedrockSonnet   = "anthropic.claude-sonnet-4-5-20250929-v1:0"
	bedrockGlobal   = "aws/global." + bedrockSonnet
	bedrockRegional = "aws/regional." + bedrockSonnet
)

func TestProviderNames(t *testing.T) {
	assertMatches(t, newTable(t, Config{}), []matchCase{
		{" OpenAI ", "", " GPT-5 ", "", "openai/gpt-5"},
		{"azure.ai.openai", "", "gpt-5", "", "azure/gpt-5"},
		{"azure.ai.inference", "", "phi-4", "", "azure/phi-4"},
		{"gcp.gen_ai", "", "gemini-2.5-pro", "", "google/gemini-2.5-pro"},
		{"anthropic_vertex", "", "claude-sonnet-4-5", "", "google/claude-sonnet-4-5"},
		{"x_ai", "", "grok-3", "", "x-ai/grok-3"},
		{"mistral_ai", "", "mistral-small-2603", "", "mistral/mistral-small-2603"},
		{"moonshot_ai", "", "kimi-k2.5", "", "moonshotai/kimi-k2.5"},
		{"fireworks_ai", "", "accounts/fireworks/models/gpt-oss-120b", "", "fireworks/gpt-oss-120b"},
		{"groq.chat", "", "llama-3.1-8b-instant", "", "groq/llama-3.1-8b-instant"},
		{"groq", "", "gpt-5", "", "unknown_model"},
		{"ollama", "", "gpt-4o", "", "unknown_host"},
		{"ibm.watsonx.ai", "", "mistral-medium-2505", "", "unknown_host"},
		{"aws.sagemaker", "", "meta.llama3-8b-instruct-v1:0", "", "unknown_host"},
	})
}

func TestModelNameVariants(t *testing.T) {
	assertMatches(t, newTable(t, Config{}), []matchCase{
		{"openai", "", "", "", "no_model"},
		{"openai", "", "gpt-4o-2024-05-13", "", "openai/gpt-4o-2024-05-13"},
		{"openai", "", "gpt-5-20250807", "", "openai/gpt-5"},
		{"openai", "", "openai/responses/gpt-5", "", "openai/gpt-5"},
		{"openai", "", "whisper-1", "", "no_rate"},
		{"cerebras", "", "qwen-3-coder-480b", "", "no_rate"},
		{"anthropic", "", "claude-sonnet-5[1m]", "", "anthropic/claude-sonnet-5"},
		{"gcp.gemini", "", "models/gemini-2.5-flash", "", "google/gemini-2.5-flash"},
		{"gcp.gemini", "", "gemini-2.5-pro-preview-tts", "", "google/gemini-2.5-pro-tts"},
		{
			"gcp.vertex_ai", "", "projects/p/locations/global/publishers/google/models/gemini-2.5-flash", "",
			"google/gemini-2.5-flash",
		},
		{"aws.bedrock", "", "arn:aws:bedrock:eu-west-1::foundation-model/" + bedrockSonnet, "", bedrockRegional},
		{"aws.bedrock", "", "arn:aws:bedrock:eu-west-1:1:inference-profile/global." + bedrockSonnet, "", bedrockGlobal},
		{"aws.bedrock", "", "arn:aws:bedrock:eu-west-1:1:application-inference-profile/x1", "", "unknown_model"},
		{"groq", "", "openai/gpt-oss-120b", "", "groq/openai/gpt-oss-120b"},
		{"groq", "", "groq/openai/gpt-oss-120b", "", "groq/openai/gpt-oss-120b"},
		{"groq", "", "openai/gpt-5", "", "unknown_model"},
		{"openai", "", "anthropic/claude-sonnet-4-5", "", sonnet},
		{"anthropic", "", "us." + bedrockSonnet, "", bedrockRegional},
	})
}

func TestLookupWithoutProvider(t *testing.T) {
	assertMatches(t, newTable(t, Config{}), []matchCase{
		{"", "", "claude-sonnet-4-5", "", sonnet},
		{"langchain", "", "gpt-5", "", "openai/gpt-5"},
		{"", "", "mistral-small-latest", "", "mistral/mistral-small-latest"},
		{"", "", "us." + bedrockSonnet, "", bedrockRegional},
		{"", "", "claude-sonnet-4-5@20250929", "", "google/claude-sonnet-4-5"},
		{"", "", "anthropic:claude-sonnet-4-5", "", sonnet},
		{"litellm", "", "bedrock/converse/global." + bedrockSonnet, "", bedrockGlobal},
		{"litellm", "", "openrouter/openai/gpt-5-mini", "", "openrouter/openai/gpt-5-mini"},
		{"litellm", "", "litellm_proxy/gpt-5", "", "openai/gpt-5"},
		{"", "", "google/gemini-2.0-flash-exp:free", "", "openrouter/google/gemini-2.0-flash-exp:free"},
		{"litellm", "", "ollama_chat/gemini-2.5-pro", "", "unknown_host"},
		{"", "", "gpt-oss-120b", "", "unknown_host"},
		{"", "", "openai/gpt-oss-120b", "", "unknown_host"},
		{"", "", "deepseek-r1:8b", "", "unknown_host"},
		{"", "", "llama-3.1-8b-instant", "", "unknown_model"},
	})
}

func TestHosts(t *testing.T) {
	assertMatches(t, newTable(t, Config{}), []matchCase{
		{"openai", "api.groq.com", "openai/gpt-oss-120b", "", "groq/openai/gpt-oss-120b"},
		{"openai", "api.groq.com", "gpt-5", "", "unknown_model"},
		{"openai", "https://OpenRouter.ai/api/v1", "openai/gpt-5-mini", "", "openrouter/openai/gpt-5-mini"},
		{"openai", "acme.openai.azure.com:443", "gpt-5", "", "azure/gpt-5"},
		{"openai", "generativelanguage.googleapis.com", "gemini-2.5-pro", "", "google/gemini-2.5-pro"},
		{"openai", "api.deepseek.com", "deepseek-v4-pro", "", "deepseek/deepseek-v4-pro"},
		{"anthropic", "bedrock-runtime.us-east-1.amazonaws.com", "claude-sonnet-4-5-20250929", "", bedrockRegional},
		{"openai", "127.0.0.1", "gpt-5", "gpt-5-2025-08-07", "openai/gpt-5"},
		{"", "127.0.0.1", "claude-sonnet-4-5", "", sonnet},
		{"groq", "proxy.example.com", "llama-3.1-8b-instant", "", "groq/llama-3.1-8b-instant"},
		{"openai", "api.groq.com.example.com", "llama-3.1-8b-instant", "", "unknown_host"},
		{"openai", "localhost", "gpt-oss-120b", "", "unknown_host"},
		{"openai", "[::1]:8000", "openai/gpt-oss-120b", "", "unknown_host"},
		{"openai", "llm.example.com", "claude-sonnet-4-5", "", "unknown_host"},
		{"openai", "llm.example.com", "mistralai/mistral-medium", "", "unknown_host"},
		{"deepseek", "localhost", "deepseek-r1", "", "unknown_host"},
		{"google", "localhost", "gemma-2-27b-it", "", "unknown_host"},
	})
}

func TestRequestAndResponseModels(t *testing.T) {
	assertMatches(t, newTable(t, Config{}), []matchCase{
		{"azure.ai.openai", "", "gpt-4o", "gpt-5-2025-08-07", "azure/gpt-5"},
		{"azure.ai.openai", "", "prod-chat", "gpt-5-2025-08-07", "azure/gpt-5"},
		{"openai", "", "gpt-5", "gpt-5-2031-01-01", "openai/gpt-5"},
		{"openai", "localhost", "gpt-5", "gpt-5-2031-01-01", "openai/gpt-5"},
		{"openai", "localhost", "gpt-5", "qwen3:8b", "unknown_host"},
		{"litellm", "", "azure/gpt-5", "gpt-5-2025-08-07", "azure/gpt-5"},
		{"aws.bedrock", "", "global." + bedrockSonnet, bedrockSonnet, bedrockGlobal},
		{"aws.bedrock", "", "global." + bedrockSonnet, "claude-sonnet-4-5-20250929", bedrockGlobal},
		{"aws.bedrock", "", "global." + bedrockSonnet, "us." + bedrockSonnet, bedrockRegional},
		{"anthropic", "", "us." + bedrockSonnet, "claude-sonnet-4-5-20250929", bedrockRegional},
		{"", "", "us." + bedrockSonnet, "gpt-5", "openai/gpt-5"},
	})
}

func TestAliases(t *testing.T) {
	const profile = "arn:aws:bedrock:eu-west-1:1:application-inference-profile/x1"
	assertMatches(t, newTable(t, Config{
		Aliases: map[string]string{
			"Prod-Chat": "gpt-5", "smart": "claude-sonnet-4-5", "quick": "groq/llama-3.1-8b-instant",
			profile: "global." + bedrockSonnet, "mine": "house-1",
		},
		Prices: []EntryConfig{{Model: "house-*", Input: new(1.0), Output: new(2.0)}},
	}), []matchCase{
		{"azure.ai.openai", "", "prod-chat", "", "azure/gpt-5"},
		{"azure.ai.openai", "", "prod-chat", "gpt-4.1", "azure/gpt-4.1"},
		{"openai", "llm.example.com", "smart", "tenant-7", sonnet},
		{"openai", "localhost", "quick", "", "groq/llama-3.1-8b-instant"},
		{"aws.bedrock", "", profile, "claude-sonnet-4-5-20250929", bedrockGlobal},
		{"ollama", "", "mine", "", "house-*"},
	})
}
