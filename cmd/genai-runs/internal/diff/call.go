package diff

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

const systemField = "system"

// Call is a model or tool call, reduced to the fields that two runs can share. IDs and times are not compared.
type Call struct {
	RecordID string         `json:"record_id"`
	Step     int64          `json:"step"`
	Agent    string         `json:"agent,omitzero"`
	Kind     runrecord.Kind `json:"kind"`
	Name     string         `json:"name"`
	Outcome  string         `json:"outcome"`
	// Preview is the start of the arguments or of the answer.
	Preview string `json:"preview"`
	run.CostTotal

	fields []field
}

type field struct {
	name, text string
	hash       uint64
}

func listCalls(r *run.Run) (calls []*Call) {
	systemPrompts := map[string]string{}
	for _, node := range r.Nodes {
		if node.SystemHash != "" && systemPrompts[node.SystemHash] == "" {
			systemPrompts[node.SystemHash] = node.GetSystemPrompt()
		}
	}
	for _, step := range r.Steps {
		for _, node := range step.Nodes {
			if !node.IsPrimary {
				continue
			}
			call := &Call{
				RecordID: node.ID, Step: step.Number, Agent: step.Agent, Name: node.GetTitle(), Outcome: node.Outcome,
			}
			if call.Add(node.Record); node.Model != nil {
				call.addModelFields(node, cmp.Or(systemPrompts[node.SystemHash], node.GetSystemPrompt()))
			} else {
				call.addToolFields(node)
			}
			call.addField("outcome", node.Outcome)
			call.addField("error", node.Error)
			calls = append(calls, call)
		}
	}
	return calls
}

func (c *Call) addField(name, text string) {
	c.fields = append(c.fields, field{name, text, xxhash.Sum64String(text)})
}

func (c *Call) addModelFields(node *run.Node, systemPrompt string) {
	answer := formatMessages(rawjson.Value(node.Output))
	c.Kind, c.Preview = runrecord.KindModel, truncateLine(strings.ReplaceAll(answer, "\n", " "))
	c.addField("model", node.Model.Name)
	c.addField(systemField, systemPrompt)
	c.addField("prompt", formatMessages(rawjson.Value(node.Input)))
	c.addField("answer", answer)
	c.addField("finish", string(run.GetTerminationReason(node.Record)))
}

func (c *Call) addToolFields(node *run.Node) {
	c.Kind, c.Preview = runrecord.KindTool, truncateLine(runrecord.FormatPayload(node.Args))
	c.addField("args", strings.Join(flattenJSON(nil, "", rawjson.Value(node.Args)), "\n"))
	c.addField("result", strings.Join(flattenJSON(nil, "", rawjson.Value(node.Response)), "\n"))
}

// formatMessages returns the text of messages and the names of the tools that they call. The system prompt, arguments
// and results are compared as other fields.
func formatMessages(messages rawjson.Value) string {
	if !messages.IsArray() {
		return messages.Text()
	}
	var lines []string
	for message := range messages.Elements() {
		if text := runrecord.ExtractText(message); text != "" && !runrecord.IsSystemMessage(message) {
			lines = append(lines, text)
		}
		for part := range message.Get("parts").Elements() {
			if part.Get("type") == `"tool_call"` {
				lines = append(lines, "calls "+part.Get("name").Text())
			}
		}
	}
	return strings.Join(lines, "\n")
}

// flattenJSON appends "path: value" for each scalar in value, with object members sorted by name.
func flattenJSON(lines []string, path string, value rawjson.Value) []string {
	switch {
	case value == "":
		return lines
	case value.IsObject() && value != "{}":
		members := maps.Collect(value.Members())
		for _, name := range slices.Sorted(maps.Keys(members)) {
			lines = flattenJSON(lines, strings.TrimPrefix(path+"."+name, "."), members[name])
		}
		return lines
	case value.IsArray() && value != "[]":
		for i, element := range slices.Collect(value.Elements()) {
			lines = flattenJSON(lines, path+"["+strconv.Itoa(i)+"]", element)
		}
		return lines
	case path == "":
		return append(lines, value.Text())
	case value.IsString() && strings.Contains(value.Text(), "\n"):
		return append(lines, path+":", value.Text())
	}
	return append(lines, path+": "+string(value))
}
