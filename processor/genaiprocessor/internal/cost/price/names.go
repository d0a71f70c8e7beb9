package price

import (
	"regexp"
	"slices"
	"strings"
)

// Provider IDs that the matching rules refer to.
const (
	idAnthropic  = "anthropic"
	idAWS        = "aws"
	idAzure      = "azure"
	idGoogle     = "google"
	idOpenAI     = "openai"
	idOpenRouter = "openrouter"
)

// cloudProviders are matched first, because a name such as azure.ai.openai also contains the model vendor's name.
var cloudProviders = [...]struct{ substring, id string }{
	{"azure", idAzure}, {"bedrock", idAWS}, {"vertex", idGoogle}, {"gcp.", idGoogle},
}

// unlistedProviders are model servers and resellers without list prices, in stripSeparators form. The model vendor's
// prices do not apply to them.
var unlistedProviders = []string{
	"deepinfra", "huggingface", "llamacpp", "llamafile", "lmstudio", "localai", "nvidia",
	"ollama", "replicate", "sagemaker", "sglang", "vllm", "watsonx",
}

var (
	// modelPathPrefix matches resource paths, ARNs and LiteLLM routes that precede a model ID.
	modelPathPrefix = regexp.MustCompile(`^(?:arn:[^/]*:(?:foundation-model|inference-profile)|` +
		`(?:(?:projects|publishers)/.*/)?models|litellm_proxy|converse|invoke|responses)/`)
	bedrockID = regexp.MustCompile(`^([a-z-]+\.)?` +
		`(?:amazon|anthropic|cohere|deepseek|google|meta|mistral|nvidia|openai|qwen|writer)\.[a-z]`)
	vertexID    = regexp.MustCompile(`^claude-.*@\d{8}$`)
	compactDate = regexp.MustCompile(`-(20\d\d)(\d\d)(\d\d)(-|:|$)`)
	dateSuffix  = regexp.MustCompile(`[-@]20\d\d-?\d\d-?\d\d$`)
)

// findProviderByName returns the provider with the lowercase name, or nil.
func (c *catalog) findProviderByName(name string) *provider {
	if p := c.byID[name]; p != nil || name == "" || isUnlisted(name) {
		return p
	}
	for _, cloud := range cloudProviders {
		if strings.Contains(name, cloud.substring) {
			return c.byID[cloud.id]
		}
	}
	// SDKs append the API name, as in groq.chat, and may add or omit the suffix "ai".
	first, _, _ := strings.Cut(name, ".")
	getStem := func(text string) string { return strings.TrimSuffix(stripSeparators(text), "ai") }
	fullStem, firstStem := getStem(name), getStem(first)
	for i := range c.Providers {
		p := &c.Providers[i]
		if stem := getStem(p.ID); stem == fullStem || stem == firstStem || p.Names.matches(name) {
			return p
		}
	}
	return nil
}

// findProviderByHost returns the provider that operates host, or nil.
func (c *catalog) findProviderByHost(host string) *provider {
	for i := range c.Providers {
		if host != "" && c.Providers[i].Hosts.matches(host) {
			return &c.Providers[i]
		}
	}
	return nil
}

// findProviderByModelID returns the only provider that uses the model ID format of name, or nil.
func (c *catalog) findProviderByModelID(name string) *provider {
	switch {
	case bedrockID.MatchString(name):
		return c.byID[idAWS]
	case vertexID.MatchString(name):
		return c.byID[idGoogle]
	case strings.HasSuffix(name, ":free"):
		return c.byID[idOpenRouter]
	}
	return nil
}

func isUnlisted(name string) bool {
	name = stripSeparators(name)
	return slices.ContainsFunc(unlistedProviders, func(server string) bool { return strings.Contains(name, server) })
}

var separatorRemover = strings.NewReplacer("-", "", "_", "", ".", "", " ", "")

func stripSeparators(name string) string {
	return separatorRemover.Replace(name)
}

func trimModelPath(name string) string {
	if !strings.Contains(name, "/") {
		return name
	}
	return name[len(modelPathPrefix.FindString(name)):]
}

// splitProviderPrefix splits LiteLLM's provider/model and other frameworks' provider:model.
func splitProviderPrefix(name string) (prefix, rest string) {
	i := strings.IndexAny(name, "/:")
	if i < 0 || name[i] == ':' && strings.ContainsAny(name[:i], "0123456789") {
		return "", name
	}
	return name[:i], trimModelPath(name[i+1:])
}

// listNameVariants returns name followed by its equivalent forms.
func listNameVariants(name string) []string {
	// Claude Code appends [1m] to request the long context window.
	plain := strings.TrimSuffix(name, "[1m]")
	return slices.Compact([]string{name, plain, compactDate.ReplaceAllString(plain, "-$1-$2-$3$4")})
}

// hasRegion reports whether a Bedrock id begins with an inference profile, such as us. or global.
func hasRegion(name string) bool {
	groups := bedrockID.FindStringSubmatch(name)
	return groups != nil && groups[1] != ""
}
