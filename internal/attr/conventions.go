// Package attr names the attributes, and the fixed values, that the gen_ai processor
// writes and that the exporter and the connector read.
package attr

// Attributes of the OpenTelemetry GenAI and MCP conventions. They are defined here
// because Go's semconv packages dropped them after v1.41.
const (
	Operation      = "gen_ai.operation.name"
	Provider       = "gen_ai.provider.name"
	ConversationID = "gen_ai.conversation.id"
	AgentID        = "gen_ai.agent.id"
	AgentName      = "gen_ai.agent.name"
	WorkflowName   = "gen_ai.workflow.name"
	DataSourceID   = "gen_ai.data_source.id"

	RequestModel  = "gen_ai.request.model"
	ResponseModel = "gen_ai.response.model"
	ResponseID    = "gen_ai.response.id"
	FinishReasons = "gen_ai.response.finish_reasons"

	InputMessages      = "gen_ai.input.messages"
	OutputMessages     = "gen_ai.output.messages"
	SystemInstructions = "gen_ai.system_instructions"
	ToolDefinitions    = "gen_ai.tool.definitions"

	UsagePrefix          = "gen_ai.usage."
	InputTokens          = "gen_ai.usage.input_tokens"
	OutputTokens         = "gen_ai.usage.output_tokens"
	CacheReadTokens      = "gen_ai.usage.cache_read.input_tokens"
	CacheWriteTokens     = "gen_ai.usage.cache_write.input_tokens"
	CacheCreationTokens  = "gen_ai.usage.cache_creation.input_tokens"
	ReasoningTokens      = "gen_ai.usage.reasoning.output_tokens"
	AudioInputTokens     = "gen_ai.usage.audio.input_tokens"
	AudioOutputTokens    = "gen_ai.usage.audio.output_tokens"
	AudioCacheReadTokens = "gen_ai.usage.audio.cache_read.input_tokens"
	ImageInputTokens     = "gen_ai.usage.image.input_tokens"
	ImageOutputTokens    = "gen_ai.usage.image.output_tokens"
	ImageCacheReadTokens = "gen_ai.usage.image.cache_read.input_tokens"

	ToolName      = "gen_ai.tool.name"
	ToolType      = "gen_ai.tool.type"
	ToolCallID    = "gen_ai.tool.call.id"
	ToolArguments = "gen_ai.tool.call.arguments"
	ToolResult    = "gen_ai.tool.call.result"

	MCPMethod          = "mcp.method.name"
	MCPSessionID       = "mcp.session.id"
	MCPProtocolVersion = "mcp.protocol.version"
	MCPResourceURI     = "mcp.resource.uri"

	ErrorType        = "error.type"
	ErrorMessage     = "error.message"
	ExceptionEvent   = "exception"
	ExceptionType    = "exception.type"
	ExceptionMessage = "exception.message"
	ServerAddress    = "server.address"
	ServiceName      = "service.name"
	LogRecordUID     = "log.record.uid"
	UserID           = "user.id"
)

// Values of [Operation].
const (
	OperationChat            = "chat"
	OperationTextCompletion  = "text_completion"
	OperationGenerateContent = "generate_content"
	OperationEmbeddings      = "embeddings"
	OperationExecuteTool     = "execute_tool"
	OperationInvokeAgent     = "invoke_agent"
	OperationCreateAgent     = "create_agent"
	OperationInvokeWorkflow  = "invoke_workflow"
	OperationRetrieval       = "retrieval"
	// OperationAgentStep is one turn of an agent's loop. The conventions have no name for it.
	OperationAgentStep = "agent_step"
)

// Values that identify an MCP call.
const (
	ToolTypeMCP        = "mcp"
	MCPMethodToolsCall = "tools/call"
)
