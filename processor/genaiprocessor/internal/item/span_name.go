package item

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
)

// RenameSpan sets the span name that the conventions define, "<operation> <target>", and stores the previous
// name in otelcol_genai.original_name.
func (it *Item) RenameSpan() {
	if it.IsLog || !it.IsRenameEnabled {
		return
	}
	currentName := it.Span.Name()
	operation, target := it.getNameParts(currentName)
	if operation == "" || it.isConventionalName(currentName, operation, target) {
		return
	}
	if original, exists := it.Attributes.GetOrPutEmpty(attr.OriginalName); !exists {
		original.SetStr(currentName)
	}
	if target != "" {
		operation += " " + target
	}
	it.Span.SetName(operation)
}

// isConventionalName reports whether name consists of operation and target. If target is unknown, the emitter's
// own suffix is accepted, except on a step, whose suffix is a number.
func (it *Item) isConventionalName(name, operation, target string) bool {
	if name == operation {
		return target == ""
	}
	suffix, hasOperation := strings.CutPrefix(name, operation)
	suffix, hasSpace := strings.CutPrefix(suffix, " ")
	return hasOperation && hasSpace && (suffix == target || target == "" && it.Kind != call.KindStep)
}

func (it *Item) getNameParts(currentName string) (operation, target string) {
	switch {
	case it.Kind == call.KindModel && it.RequestModel != "":
		return it.Operation, it.RequestModel
	case it.Kind == call.KindModel:
		return it.Operation, it.ResponseModel
	case it.Kind == call.KindTool && strings.Contains(currentName, attr.MCPMethodToolsCall):
		return attr.MCPMethodToolsCall, it.Tool.Name
	case it.Kind == call.KindTool:
		return it.Operation, it.Tool.Name
	}
	switch it.Operation {
	case attr.OperationInvokeAgent, attr.OperationCreateAgent:
		return it.Operation, it.AgentName
	case attr.OperationInvokeWorkflow:
		return it.Operation, it.WorkflowName
	case attr.OperationRetrieval:
		if source, found := it.Attributes.Get(attr.DataSourceID); found {
			target = source.Str()
		}
		return it.Operation, target
	case attr.OperationAgentStep:
		return it.Operation, ""
	case "":
		if it.MCPMethod != attr.MCPMethodToolsCall {
			return it.MCPMethod, ""
		}
	}
	return "", ""
}
