package run

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// Note is a diagnostic message about a record.
type Note struct {
	Kind NoteKind `json:"kind"`
	Text string   `json:"text"`
}

// NoteKind is the category of a Note.
type NoteKind string

// The kinds of note. NoteRetry and NoteTruncated are inferred; the others restate the record.
const (
	NoteFailure     NoteKind = "failure"
	NoteSuspect     NoteKind = "suspect"
	NoteDeferred    NoteKind = "deferred"
	NoteRejected    NoteKind = "rejected"
	NoteNoResult    NoteKind = "no_result"
	NoteRetry       NoteKind = "retry"
	NoteTruncated   NoteKind = "cut"
	NoteTermination NoteKind = "ending"
	NoteUnpriced    NoteKind = "unpriced"
	NoteDuplicate   NoteKind = "duplicate"
	NoteToolLoop    NoteKind = attr.AnomalyToolLoop
	NoteCacheMiss   NoteKind = attr.AnomalyCacheMiss
	NoteOverBudget  NoteKind = attr.AnomalyOverBudget
)

const maxFailureBytes = 500

// errorMessagePaths are the locations of an error message in a tool's result, in order of precedence.
var errorMessagePaths = [][]string{{"content", "0", "text"}, {"content"}, {"error", "message"}, {"error"}, {"message"}}

func (n *Node) addNote(kind NoteKind, format string, args ...any) {
	n.Notes = append(n.Notes, Note{kind, fmt.Sprintf(format, args...)})
}

func annotateNodes(nodesByTime []*Node) {
	failures := map[string][]*Node{}
	byCallID := map[string]*Node{}
	for _, node := range nodesByTime {
		node.Notes = ListNotes(addChildError(node))
		if IsToolCall(node.Record) {
			failures[node.Tool] = detectRetry(node, failures[node.Tool])
			byCallID[node.CallID] = node
		}
		if node.Model == nil {
			continue
		}
		if parent := node.parent; node.IsDuplicate && parent != nil && parent.Model != nil && parent.Input == nil &&
			parent.Output == nil {
			// Some libraries send a call's messages in a log record inside its span.
			parent.System, parent.Input, parent.Output = node.System, node.Input, node.Output
		}
		for _, promptResult := range node.Model.PromptToolResults {
			if tool := byCallID[promptResult.CallID]; tool != nil && wasTruncated(tool.Record, promptResult) {
				tool.addNote(NoteTruncated, "the model was given %s of this result's %s bytes",
					humanize.Comma(promptResult.Bytes), humanize.Comma(tool.ResponseBytes))
				delete(byCallID, promptResult.CallID)
			}
		}
	}
}

// addChildError returns the record of node. If that is a failed call with no message and no result, it returns a copy
// with the message of a failed child span.
func addChildError(node *Node) *runrecord.Record {
	if node.OK || !node.IsPrimary || node.Error != node.ErrorType || node.Response != nil {
		return node.Record
	}
	for _, child := range node.children {
		if child.Kind == runrecord.KindSpan && child.Error != child.ErrorType {
			r := *node.Record
			r.Error = child.Error
			return &r
		}
	}
	return node.Record
}

// ListNotes returns the notes that depend only on r.
func ListNotes(r *runrecord.Record) []Note {
	n := Node{Record: r}
	switch GetOutcome(r) {
	case attr.OutcomeTimeout:
		n.addNote(NoteFailure, "timed out%s", formatDetail(getFailureText(r)))
	case attr.OutcomeError:
		n.addNote(NoteFailure, "failed%s", formatDetail(getFailureText(r)))
	case attr.OutcomeSuspect:
		n.addNote(NoteSuspect, "reported success, but is suspect%s", formatDetail(r.Suspect))
	case attr.OutcomeDeferred:
		n.addNote(NoteDeferred, "was deferred for approval or input")
	case attr.OutcomeRejected:
		n.addNote(NoteRejected, "was rejected by a user, a hook or a policy")
	case OutcomeNoResult:
		n.addNote(NoteNoResult, "no result was recorded for this call")
	}
	switch {
	case r.IsModelCall():
		if termination := GetTerminationReason(r); r.OK && termination != TerminationUnknown &&
			termination != TerminationFinished && termination != TerminationToolCall {
			n.addNote(NoteTermination, "did not finish%s", formatDetail(strings.Join(r.Model.FinishReasons, ", ")))
		}
		if r.Cost == nil {
			n.addNote(NoteUnpriced, "unpriced%s", formatDetail(r.Model.Unpriced))
		}
	case r.Model != nil && r.Cost != nil:
		n.addNote(NoteDuplicate, "duplicate of a model call; its cost corrects the primary's")
	case r.Model != nil || r.Kind == runrecord.KindToolPart && !IsToolCall(r):
		n.addNote(NoteDuplicate, "duplicate of a call; not counted")
	}
	n.addAnomalyNotes()
	return n.Notes
}

// getFailureText returns the error message, or the message in the result if the emitter sent only an error type.
func getFailureText(r *runrecord.Record) string {
	if r.Error != r.ErrorType || r.Response == nil {
		return r.Error
	}
	text := runrecord.FormatPayload(r.Response)
	response := rawjson.Value(r.Response)
	for _, path := range errorMessagePaths {
		if found := response.GetPath(path...); found.IsString() && found != `""` {
			text = found.Text()
			break
		}
	}
	if len(text) > maxFailureBytes {
		return strings.ToValidUTF8(text[:maxFailureBytes], "") + "…"
	}
	return text
}

func formatDetail(text string) string {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	return ": " + strings.TrimSuffix(text, ":")
}

// wasTruncated reports whether the prompt contains a truncated copy of the result. It tolerates a copy that is shorter
// only because its wrapper, whitespace or secrets were removed.
func wasTruncated(tool *runrecord.Record, promptResult runrecord.PromptToolResult) bool {
	missingBytes := tool.ResponseBytes - promptResult.Bytes
	return promptResult.IsTruncated && missingBytes > 64 || missingBytes > 1024 && missingBytes > 2*promptResult.Bytes
}
