package render

import (
	"fmt"
	"slices"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/diff"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/term"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

const subAgentIndent = "    "

// stepsPrinter prints the steps of one agent.
type stepsPrinter struct {
	*term.Printer
	run    *run.Run
	indent string
}

// PrintSteps prints each step's cost and calls, with their inputs and outputs. Sub-agents are indented.
func PrintSteps(p *term.Printer, r *run.Run) {
	printHeader(p, r)
	stepsPrinter{Printer: p, run: r}.printAgent(nil)
	printFooter(p, r)
}

// printAgent prints the steps and sub-agents of agent in order of start time. A nil agent is the run itself.
func (p stepsPrinter) printAgent(agent *run.Node) {
	subAgents := slices.DeleteFunc(slices.Clone(p.run.SubAgents), func(n *run.Node) bool { return n.SubAgent != agent })
	for _, step := range p.run.Steps {
		if step.Nodes[0].SubAgent != agent {
			continue
		}
		for len(subAgents) > 0 && subAgents[0].GetStartTime() < step.Nodes[0].GetStartTime() {
			p.printSubAgent(subAgents[0])
			subAgents = subAgents[1:]
		}
		p.printHeading(joinKnown(fmt.Sprintf("Step %d", step.Number), formatDuration(step.DurationMillis)),
			step.CostTotal)
		for _, node := range step.Nodes {
			if node.IsPrimary || node.Cost != nil {
				p.printNode(node)
			}
		}
	}
	for _, subAgent := range subAgents {
		p.printSubAgent(subAgent)
	}
}

func (p stepsPrinter) printSubAgent(agent *run.Node) {
	if agent.SubAgent != nil || p.hasTopLevelSteps() {
		p.indent += subAgentIndent
	}
	p.printHeading(joinKnown("Sub-agent "+term.Truncate(agent.GetAgentName(), 60), formatRecordDuration(agent.Record),
		formatCallCounts(agent.Subtotal.ModelCalls, agent.Subtotal.ToolCalls)), agent.Subtotal.CostTotal)
	p.indent += "  "
	p.printAgent(agent)
}

func (p stepsPrinter) hasTopLevelSteps() bool {
	return slices.ContainsFunc(p.run.Steps, func(step *run.Step) bool { return step.Agent == "" })
}

func (p stepsPrinter) printHeading(text string, cost run.CostTotal) {
	p.PrintLine()
	p.PrintLine(appendCost(term.Bold.Apply(p.indent+text), cost)...)
}

func (p stepsPrinter) printNode(node *run.Node) {
	p.PrintLine(append([]term.Text{term.Plain.Apply(p.indent + "  ")}, formatCall(node.Record)...)...)
	p.printField("cost", formatCostBuckets(node.Record), 0)
	p.printField("asked", extractLastText(rawjson.Value(node.Input)), 0)
	p.printField("said", extractLastText(rawjson.Value(node.Output)), 0)
	p.printField("args", runrecord.FormatPayload(node.Args), 0)
	p.printField("result", runrecord.FormatPayload(node.Response), node.ResponseBytes)
	for _, note := range node.Notes {
		text := formatExcerpt(note.Text, 0, p.Width-len(p.indent)-10)
		p.PrintLine(styles[string(note.Kind)].Apply(p.indent + "        ! " + text))
		if note.Kind == run.NoteCacheMiss {
			printPromptChange(p.Printer, p.indent+"          ", node)
		}
	}
}

func (p stepsPrinter) printField(label, text string, size int64) {
	if text != "" {
		p.PrintLine(term.Dim.Apply(fmt.Sprintf("%s        %-7s", p.indent, label)),
			term.Plain.Apply(formatExcerpt(text, size, p.Width-len(p.indent)-15)))
	}
}

var elementNames = map[runrecord.PromptSection]string{
	runrecord.SectionSystem: "line", runrecord.SectionTools: "tool", runrecord.SectionMessages: "message",
}

// printPromptChange prints the element of the prompt that caused the cache miss of node, if it is known.
func printPromptChange(p *term.Printer, indent string, node *run.Node) {
	change := node.CacheMiss.Change
	if change == nil {
		return
	}
	label := fmt.Sprintf("%s%s %d ", indent, elementNames[change.Section], change.Number)
	if change.Text == "" {
		p.PrintLine(term.Dim.Apply(label + "was removed"))
		return
	}
	before, after := diff.SkipCommonPrefix(node.PreviousLine, change.Text)
	if before != "" {
		p.PrintLine(term.Dim.Apply(label+"was  "), term.Red.Apply(term.Truncate(before, p.Width-len(label)-5)))
	}
	p.PrintLine(term.Dim.Apply(label+"is   "), term.Green.Apply(term.Truncate(after, p.Width-len(label)-5)))
}

// extractLastText returns the text of the last message that has any, other than a system message.
func extractLastText(messages rawjson.Value) (text string) {
	for message := range messages.Elements() {
		if messageText := runrecord.ExtractText(message); messageText != "" && !runrecord.IsSystemMessage(message) {
			text = messageText
		}
	}
	return text
}

// formatCostBuckets returns the cost of each token bucket of a model call.
func formatCostBuckets(r *runrecord.Record) string {
	if r.Cost == nil || !r.IsModelCall() {
		return ""
	}
	formatBucket := func(name string, usd float64) string {
		if usd == 0 {
			return ""
		}
		return name + " " + run.FormatUSD(usd)
	}
	return joinKnown(formatBucket("input", r.Cost.Input), formatBucket("cache read", r.Cost.CacheRead),
		formatBucket("cache write", r.Cost.CacheWrite), formatBucket("output", r.Cost.Output))
}
