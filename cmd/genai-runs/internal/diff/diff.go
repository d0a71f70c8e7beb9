// Package diff aligns the calls of two runs and lists their differences.
package diff

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

const (
	// maxChangedLines and maxLineBytes limit the changes that are listed for one field.
	maxChangedLines = 40
	maxLineBytes    = 400
	// contextBytes is how much of the common prefix of two long lines is kept.
	contextBytes = 40
)

// Comparison is the difference between two runs.
type Comparison struct {
	A    *run.Summary `json:"a"`
	B    *run.Summary `json:"b"`
	Rows []Row        `json:"rows"`
	// FirstDivergence is the index of the first row that differs in more than cost, or nil if there is none.
	FirstDivergence *int `json:"first_divergence"`
}

// Row is a call of one run with its counterpart in the other, which is nil if there is none.
type Row struct {
	A       *Call         `json:"a"`
	B       *Call         `json:"b"`
	Changes []FieldChange `json:"changes"`
}

// FieldChange lists the lines of one field that differ.
type FieldChange struct {
	Field string `json:"field"`
	Lines []Line `json:"lines"`
	// OmittedLines is the number of changed lines after maxChangedLines.
	OmittedLines int `json:"omitted_lines,omitzero"`
}

// Line is a line that only one of the runs has.
type Line struct {
	// Run is "a" or "b".
	Run  string `json:"run"`
	Text string `json:"text"`
}

// Compare aligns the model and tool calls of a and b. It pairs calls of the same tool, or two model calls, and prefers
// pairs with equal content.
func Compare(a, b *run.Run) *Comparison {
	result := &Comparison{A: new(a.Summary), B: new(b.Summary)}
	callsA, callsB := listCalls(a), listCalls(b)
	pairs := alignSequences(len(callsA), len(callsB), func(a, b int) int32 { return scorePair(callsA[a], callsB[b]) })
	// Each model call repeats the system prompt, so its difference is listed once.
	listedSystemPrompts := map[[2]uint64]bool{}
	for i, pair := range pairs {
		var row Row
		if pair.a >= 0 {
			row.A = callsA[pair.a]
		}
		if pair.b >= 0 {
			row.B = callsB[pair.b]
		}
		if row.A != nil && row.B != nil {
			row.Changes = compareFields(row.A, row.B, listedSystemPrompts)
		}
		if result.FirstDivergence == nil && (row.A == nil || row.B == nil || row.Changes != nil) {
			result.FirstDivergence = &i
		}
		result.Rows = append(result.Rows, row)
	}
	return result
}

func scorePair(a, b *Call) int32 {
	if a.Kind != b.Kind || a.Kind == runrecord.KindTool && a.Name != b.Name {
		return 0
	}
	score := int32(2)
	for i := range a.fields {
		if a.fields[i].text != "" && a.fields[i].hash == b.fields[i].hash {
			score++
		}
	}
	return score
}

func compareFields(a, b *Call, listedSystemPrompts map[[2]uint64]bool) (changes []FieldChange) {
	for i, fieldA := range a.fields {
		fieldB := b.fields[i]
		if fieldA.hash == fieldB.hash {
			continue
		}
		if hashes := [2]uint64{fieldA.hash, fieldB.hash}; fieldA.name == systemField {
			if listedSystemPrompts[hashes] {
				continue
			}
			listedSystemPrompts[hashes] = true
		}
		lines := compareLines(splitLines(fieldA.text), splitLines(fieldB.text))
		omitted := max(len(lines)-maxChangedLines, 0)
		changes = append(changes, FieldChange{fieldA.name, lines[:len(lines)-omitted], omitted})
	}
	return changes
}

func splitLines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(text, "\n")
}

func compareLines(a, b []string) (lines []Line) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	var removed, added []string
	flushHunk := func() {
		for i := range min(len(removed), len(added)) {
			removed[i], added[i] = SkipCommonPrefix(removed[i], added[i])
		}
		lines = appendLines(appendLines(lines, "a", removed), "b", added)
		removed, added = nil, nil
	}
	for _, pair := range alignSequences(len(a), len(b), func(i, j int) int32 {
		if a[i] == b[j] {
			return 1
		}
		return 0
	}) {
		switch {
		case pair.b < 0:
			removed = append(removed, a[pair.a])
		case pair.a < 0:
			added = append(added, b[pair.b])
		default:
			flushHunk()
		}
	}
	flushHunk()
	return lines
}

func appendLines(lines []Line, runName string, texts []string) []Line {
	for _, text := range texts {
		lines = append(lines, Line{runName, truncateLine(text)})
	}
	return lines
}

func truncateLine(text string) string {
	if len(text) <= maxLineBytes {
		return text
	}
	return strings.ToValidUTF8(text[:maxLineBytes], "") + "…"
}

// SkipCommonPrefix shortens a long common prefix of a and b, so that their first difference fits in a line.
func SkipCommonPrefix(a, b string) (string, string) {
	length := 0
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	if length <= 2*contextBytes {
		return a, b
	}
	start := length - contextBytes
	return "…" + strings.ToValidUTF8(a[start:], ""), "…" + strings.ToValidUTF8(b[start:], "")
}
