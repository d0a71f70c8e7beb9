package run

import (
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

var cacheMissDescriptions = map[string]string{
	attr.CacheMissModelChanged:   "the model changed",
	attr.CacheMissToolsChanged:   "the tool definitions changed",
	attr.CacheMissSystemChanged:  "the system prompt changed",
	attr.CacheMissHistoryChanged: "an earlier message changed",
	attr.CacheMissExpired:        "the cache had expired",
}

// addAnomalyNotes adds a note for each anomaly of a call. A root span only repeats the anomalies of its calls.
func (n *Node) addAnomalyNotes() {
	if n.Model == nil && n.Tool == "" {
		return
	}
	for _, anomaly := range n.Anomalies {
		switch anomaly {
		case attr.AnomalyToolLoop:
			n.addNote(NoteToolLoop, "tool loop: repeats earlier calls, with the same arguments and result")
		case attr.AnomalyOverBudget:
			n.addNote(NoteOverBudget, "over budget: the run's cost exceeds budget_usd")
		}
	}
	if miss := n.CacheMiss; miss != nil {
		lost := ""
		if miss.USD > 0 {
			lost = ", ~" + FormatUSD(miss.USD) + " lost"
		}
		n.addNote(NoteCacheMiss, "cache miss%s%s", lost, formatDetail(cacheMissDescriptions[miss.Reason]))
	}
}

// annotateAnomalies keeps only the first over_budget note, and sets PreviousLine at each change of system prompt.
func annotateAnomalies(nodesByTime []*Node) {
	var (
		wasOverBudget bool
		prompts       = map[string]string{}
		previousHash  = map[*Node]string{}
	)
	isOverBudget := func(note Note) bool { return note.Kind == NoteOverBudget }
	for _, node := range nodesByTime {
		if wasOverBudget {
			node.Notes = slices.DeleteFunc(node.Notes, isOverBudget)
		}
		wasOverBudget = wasOverBudget || slices.ContainsFunc(node.Notes, isOverBudget)
		if node.SystemHash == "" {
			continue
		}
		if prompts[node.SystemHash] == "" {
			prompts[node.SystemHash] = node.GetSystemPrompt()
		}
		if miss := node.CacheMiss; miss != nil && miss.Change != nil && miss.Change.Section == runrecord.SectionSystem {
			lines := strings.Split(prompts[previousHash[node.SubAgent]], "\n")
			if index := miss.Change.Number - 1; index >= 0 && index < len(lines) && lines[index] != miss.Change.Text {
				node.PreviousLine = lines[index]
			}
		}
		if !node.IsDuplicate {
			previousHash[node.SubAgent] = node.SystemHash
		}
	}
}
