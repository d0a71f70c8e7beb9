package engine

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/detect"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/extract"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

// Finding is a sensitive range of a string.
type Finding struct {
	lex.Range
	Rule string
	// Field is the label or key of the value, if it has one that is a plain name.
	Field string
	// Replacement is the placeholder, with the quotes that it needs in place of a number.
	Replacement string
	// Value is the decoded value, if only its context identifies it, so that a copy elsewhere would not be found.
	Value string

	needsContext bool
}

// Apply returns text with each finding replaced.
func Apply(text string, findings []Finding) string {
	if len(findings) == 0 {
		return text
	}
	size := len(text)
	for i := range findings {
		size += len(findings[i].Replacement) - (findings[i].End - findings[i].Start)
	}
	var output strings.Builder
	output.Grow(size)
	copiedEnd := 0
	for i := range findings {
		output.WriteString(text[copiedEnd:findings[i].Start])
		output.WriteString(findings[i].Replacement)
		copiedEnd = findings[i].End
	}
	output.WriteString(text[copiedEnd:])
	return output.String()
}

// addDetected adds a detector's finding, without any markers at its ends.
func (s *Scanner) addDetected(f *frame, r lex.Range, rule string) {
	for _, m := range findOverlapping(f.markers, r) {
		if m.Start <= r.Start {
			r.Start = m.End
		} else if m.End >= r.End {
			r.End = m.Start
		}
	}
	switch rule {
	case rules.URLPassword, rules.Password, rules.Authorization, rules.PersonName:
		s.addFinding(f, Finding{Range: r, Rule: rule, needsContext: true})
	default:
		s.addFinding(f, Finding{Range: r, Rule: rule})
	}
}

// addField adds the sensitive part of a labeled value, and returns true if there is one.
func (s *Scanner) addField(f *frame, field extract.Field) bool {
	count := len(s.findings)
	rule := field.Label.Kind.GetRule()
	switch kind := field.Label.Kind; {
	case field.IsEmpty():
	case kind == classify.KindAuthorization:
		extract.SplitAuthorization(f.text, field, func(part extract.Field) { s.addCredential(f, part, rule) })
	case kind == classify.KindCookie:
		extract.SplitCookies(f.text, field, func(part extract.Field) { s.addCredential(f, part, rule) })
	case kind.IsCredential():
		if kind == classify.KindSecret {
			field.Start = lex.SkipAny(f.text[:field.End], field.Start, "Bearer ", "Basic ")
		}
		s.addCredential(f, field, rule)
	default:
		match := detect.MatchLabeledValue(f.text, field.Range, field.Label, field.Syntax)
		if len(findOverlapping(f.markers, match)) == 0 && !match.IsEmpty() {
			s.addFinding(f, Finding{Range: match, Rule: rule, Field: s.GetFieldName(field.Name), needsContext: true})
		}
	}
	return len(s.findings) > count
}

// addCredential adds a field if its value is sensitive. A placeholder in the value does not exempt the text beside it.
func (s *Scanner) addCredential(f *frame, field extract.Field, rule string) {
	if field.IsEmpty() {
		return
	}
	value := field.Slice(f.text)
	if markers := findOverlapping(f.markers, field.Range); len(markers) > 0 {
		var rest strings.Builder
		start := field.Start
		for _, m := range markers {
			rest.WriteString(f.text[start:max(start, m.Start)])
			if start = m.End; f.text[m.Start] != '[' && m.End >= field.End {
				field.End = m.Start // A size marker at the end stays.
			} else {
				field.Range = lex.Range{Start: min(field.Start, m.Start), End: max(field.End, m.End)}
			}
		}
		value = strings.TrimSpace(rest.String() + f.text[min(start, field.End):field.End])
	}
	if classify.IsSensitiveValue(field.Label, value, field.Syntax) {
		s.addFinding(f, Finding{Range: field.Range, Rule: rule, Field: s.GetFieldName(field.Name), needsContext: true})
	}
}

// addFinding adds finding, unless the settings exempt it.
func (s *Scanner) addFinding(f *frame, finding Finding) {
	// In an undecoded line, the n of an escaped newline is not part of the word after it.
	if !finding.IsEmpty() && lex.IsOneOf(f.text[finding.Start], "nrt") && lex.IsEscaped(f.text, finding.Start) &&
		finding.Rule == rules.Email {
		return
	}
	if info := s.engine.rules[finding.Rule]; finding.IsEmpty() || info.isDisabled ||
		info.isPersonal && s.options.IsIdentity {
		return
	}
	// Half a character would make the output invalid UTF-8, which receivers reject.
	for finding.Start > 0 && !utf8.RuneStart(f.text[finding.Start]) && f.text[finding.Start-1] >= utf8.RuneSelf {
		finding.Start--
	}
	for !utf8.RuneStart(lex.ByteAt(f.text, finding.End)) {
		finding.End++
	}
	isAllowed := func(allow *regexp.Regexp) bool { return allow.MatchString(finding.Slice(f.text)) }
	if !slices.ContainsFunc(s.engine.settings.Allow, isAllowed) {
		s.findings = append(s.findings, finding)
	}
}

// mergeFindings orders the findings of text from index first on, merges those that overlap, and completes the new ones.
func (s *Scanner) mergeFindings(text string, first int) {
	findings := s.findings[first:]
	if len(findings) == 0 {
		return
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		if a.Start != b.Start {
			return a.Start - b.Start
		}
		return b.End - a.End
	})
	last := 0
	for _, next := range findings[1:] {
		current := &findings[last]
		switch {
		case next.Start >= current.End:
			last++
			findings[last] = next
		case next.End > current.End:
			current.End, current.Replacement = next.End, ""
		case next.Range == current.Range:
			field := max(current.Field, next.Field)
			// A deeper layer's finding is complete, and has the decoded value.
			if rank := s.engine.rules[next.Rule].specificity - s.engine.rules[current.Rule].specificity; rank > 0 ||
				rank == 0 && (current.Replacement == "" && next.Replacement != "" ||
					current.needsContext && !next.needsContext) {
				*current = next
			}
			current.Field = field
		}
	}
	s.findings = s.findings[:first+last+1]
	for i := range findings[:last+1] {
		if finding := &findings[i]; finding.Replacement == "" {
			finding.Replacement, finding.Value = s.formatPlaceholder(finding.Rule, finding.Slice(text)), ""
			if finding.needsContext && finding.End-finding.Start <= maxValueBytes {
				finding.Value = strings.Clone(finding.Slice(text))
			}
		}
	}
}

// maxValueBytes is the length of the longest Finding.Value.
const maxValueBytes = 4096

// placeholderHasher computes the keyed hashes of placeholders.
type placeholderHasher struct {
	key *[]byte
	mac hash.Hash
}

func (s *Scanner) formatPlaceholder(rule, value string) string {
	if !s.engine.settings.HashesAll && !s.options.IsIdentifier {
		return s.engine.rules[rule].placeholder
	}
	if key := s.engine.hashKey.Load(); key != s.hasher.key {
		s.hasher = placeholderHasher{key, hmac.New(sha256.New, *key)}
	}
	s.hasher.mac.Reset()
	s.hasher.mac.Write([]byte(value))
	return marker.FormatRedacted(rule, hex.EncodeToString(s.hasher.mac.Sum(nil)[:marker.HashDigits/2]))
}
