# Values that genai-prices lacks, by provider ID. Where it has a value, that value is used.
#
# names, hosts, claims, open_weights and tier_factors add to the provider fields in docs/prices.md: names are exact,
# claims are prefixes, and hosts and open_weights are regexes. An entry of models applies to each ID that its regex
# matches. It adds rates, a tier as a multiple of the standard rates, or long-context rates.
#
# "LiteLLM" cites model_prices_and_context_window.json in https://github.com/BerriAI/litellm, as of 2026-08-08.
anthropic:
  tier_factors: {batch: 0.5}
  models:
    # Fast mode: https://platform.claude.com/docs/en/build-with-claude/fast-mode, and LiteLLM.
    - {id: '^claude-opus-4-[67]$', tier_factors: {fast: 6}}
    - {id: '^claude-opus-(4-8|5|5-5)$', tier_factors: {fast: 2}}
aws:
  hosts:
    - '(.+\.)?bedrock-runtime(-fips)?\.[a-z0-9-]+\.(vpce\.)?amazonaws\.com'
    - 'bedrock-mantle\.[a-z0-9-]+\.api\.aws'
  tier_factors: {batch: 0.5, flex: 0.5}
  models:
    # LiteLLM.
    - id: 'anthropic\.claude-sonnet-4-(5-)?2025'
      long_context: {tokens: 200000, input_factor: 2, output_factor: 1.5}
azure:
  hosts: ['.+\.(inference|models)\.ai\.azure\.com', '.+\.api\.cognitive\.microsoft\.com']
  tier_factors: {batch: 0.5, flex: 0.5}
cohere:
  claims: [embed-]
  open_weights: ['^(command-[ar]|c4ai-|aya-)']
deepseek:
  open_weights: ['^deepseek-(r1|v\d|chat-v\d)']
github-copilot:
  names: [github]
google:
  open_weights: ['^gemma']
  # Priority: LiteLLM.
  tier_factors: {batch: 0.5, flex: 0.5, priority: 1.8}
minimax:
  open_weights: ['^minimax-']
mistral:
  hosts: ['codestral\.mistral\.ai']
  open_weights:
    - '^(mixtral|mistral-(7b|nemo|small-\d|large($|-\d))|ministral-\d+b($|-\d))'
    - '^((dev|magi)stral-(small($|-\d)|\d)|pixtral-(12b$|large-\d)|voxtral-[a-z]+-\d)'
  tier_factors: {batch: 0.5}
moonshotai:
  open_weights: ['^kimi-']
openai:
  hosts: ['[a-z]+\.api\.openai\.com']
  claims: [chatgpt-, codex-, computer-use-, 'ft:gpt-', omni-moderation, text-embedding-]
  open_weights: ['^gpt-oss']
  tier_factors: {batch: 0.5, flex: 0.5}
  models:
    # LiteLLM.
    - {id: '^gpt-4o-audio-preview$', rates: {audio_input: 40, audio_output: 80}}
    - {id: '^gpt-4o-mini-audio-preview$', rates: {audio_input: 10, audio_output: 20}}
perplexity:
  claims: [sonar]
together:
  hosts: ['api\.together\.ai']
x-ai:
  hosts: ['[a-z0-9-]+\.api\.x\.ai']
zai:
  open_weights: ['^glm-']
zhipuai:
  open_weights: ['^glm-']
