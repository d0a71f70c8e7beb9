package search

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/runreader"
)

const (
	maxMatchesPerRun = 5
	// The lengths of the context before and after a match.
	beforeBytes, afterBytes = 40, 100
)

// Result is a run that matches a query.
type Result struct {
	*run.Summary
	// Matches holds the first occurrences of the terms, at most one per field.
	Matches []Match `json:"matches"`
}

// Match is an occurrence of a term, with its context.
type Match struct {
	RecordID string `json:"record_id"`
	Title    string `json:"title"`
	Field    string `json:"field"`
	Before   string `json:"before"`
	Text     string `json:"text"`
	After    string `json:"after"`
}

type field struct{ name, text string }

// SearchRun returns nil if the run of source does not match. directory contains its offloaded payloads.
func (q *Query) SearchRun(source *runreader.Source, directory string) (*Result, error) {
	if isCandidate, err := q.prefilter(source); !isCandidate {
		return nil, err
	}
	records, err := source.LoadRecords()
	if len(records) == 0 {
		return nil, err
	}
	analyzed := run.New(records)
	if !q.Filter.Matches(&analyzed.Summary) {
		return nil, nil
	}
	result, missingTerms := &Result{Summary: new(analyzed.Summary)}, slices.Clone(q.Terms)
	for _, node := range analyzed.Nodes {
		if len(missingTerms) == 0 && (len(q.Terms) == 0 || len(result.Matches) == maxMatchesPerRun) {
			break
		}
		record := *node.Record
		_ = record.LoadBodies(directory) // The preview of an unreadable payload is searched instead.
		for _, field := range listFields(&record) {
			folded := foldCase(field.text)
			missingTerms = slices.DeleteFunc(missingTerms,
				func(term string) bool { return strings.Contains(folded, term) })
			result.addFirstMatch(node, field, folded, q.Terms)
		}
	}
	// The run's ID is searched, but is not worth showing as a match.
	if slices.ContainsFunc(missingTerms, func(term string) bool {
		return !strings.HasPrefix(foldCase(result.ID), term)
	}) {
		return nil, nil
	}
	return result, nil
}

// prefilter reports whether the undecoded lines of the run can contain every term.
func (q *Query) prefilter(source *runreader.Source) (bool, error) {
	var needles []string
	for _, term := range q.Terms {
		// JSON escapes the other characters.
		segments := strings.FieldsFunc(term, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' })
		if len(segments) > 0 && !strings.HasPrefix(foldCase(source.RunID), term) {
			needles = append(needles, slices.MaxFunc(segments, func(a, b string) int { return len(a) - len(b) }))
		}
	}
	if len(needles) == 0 {
		return true, nil
	}
	needsUnicode := strings.ContainsFunc(strings.Join(needles, ""), func(r rune) bool { return r >= utf8.RuneSelf })
	err := source.ScanText(func(lines []byte) {
		switch {
		case bytes.Contains(lines, []byte(`bodies/`)), needsUnicode && bytes.Contains(lines, []byte(`\u`)):
			needles = nil
		case needsUnicode:
			lines = bytes.Map(foldRune, lines)
		default:
			foldASCII(lines)
		}
		needles = slices.DeleteFunc(needles, func(needle string) bool { return bytes.Contains(lines, []byte(needle)) })
	})
	return err == nil && len(needles) == 0, err
}

var asciiLowerCase = func() (table [256]byte) {
	for i := range table {
		if table[i] = byte(i); 'A' <= i && i <= 'Z' {
			table[i] += 'a' - 'A'
		}
	}
	return table
}()

// foldASCII converts text to lower case in place. bytes.ToLower copies it, and is slow once it has a non-ASCII byte.
func foldASCII(text []byte) {
	for i, c := range text {
		text[i] = asciiLowerCase[c]
	}
}

// foldCase converts text to lower case without changing any byte offset in valid UTF-8.
func foldCase(text string) string { return strings.Map(foldRune, text) }

func foldRune(r rune) rune {
	if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
		return lower
	}
	return r
}

func (r *Result) addFirstMatch(node *run.Node, field field, folded string, terms []string) {
	for _, term := range terms {
		start := strings.Index(folded, term)
		if start < 0 || len(r.Matches) == maxMatchesPerRun {
			continue
		}
		end := start + len(term)
		match := Match{
			RecordID: node.ID, Title: node.GetTitle(), Field: field.name, Text: field.text[start:end],
			Before: formatContext(field.text, start-beforeBytes, start),
			After:  formatContext(field.text, end, end+afterBytes),
		}
		// A prompt repeats the previous tool results.
		if !slices.ContainsFunc(r.Matches, func(m Match) bool {
			return m.Before == match.Before && m.After == match.After
		}) {
			r.Matches = append(r.Matches, match)
		}
		return
	}
}

var whitespaceReplacer = strings.NewReplacer("\r\n", " ", "\n", " ", "\t", " ")

func formatContext(text string, start, end int) string {
	return whitespaceReplacer.Replace(strings.ToValidUTF8(text[max(start, 0):min(end, len(text))], ""))
}
