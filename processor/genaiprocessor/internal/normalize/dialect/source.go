package dialect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/glob"
)

// Origin is the part of a span or record that a source reads.
type Origin uint8

// Values of Origin, with their syntax in a dialect file.
const (
	FromAttribute Origin = iota // KEY
	FromList                    // PREFIX.N, attributes flattened from a list
	FromObject                  // PREFIX.*, attributes flattened from an object
	FromName                    // $name, of the span or the event
	FromScope                   // $scope, the instrumentation scope's name
	FromBody                    // $body
	FromEvent                   // $event/NAME/KEY, an attribute of a span event
	FromEvents                  // $events, the conventions' older message events
)

// Reserved results of a value map.
const (
	// ValueNone ends the lookup and suppresses the field.
	ValueNone = "none"
	// ValueKeep returns the source's value unchanged.
	ValueKeep = "keep"
	// OperationChain is invoke_workflow at the root of a run, and no operation elsewhere.
	OperationChain = "chain"
)

// Location is a value that sources read. Its members are indexed once, however many sources share it.
type Location struct {
	// ID is the location's index within its [Table].
	ID     int
	Origin Origin
	// Key is the attribute key, or the prefix of flattened keys. Slot is the attribute's [Key.Slot].
	Key  string
	Slot int
	// EventName and EventKey select a span event's attribute.
	EventName, EventKey glob.Pattern
	// Base, if not nil, is the location that Path is relative to.
	Base *Location
	Path []string
}

// Source declares where to read a field and how to transform its value.
type Source struct {
	// Text is the source as written in the dialect file.
	Text     string
	Location *Location
	// Path is a JSON path relative to Location.
	Path []string
	// CapturePattern, if not nil, must match the value. Its capture replaces the value.
	CapturePattern *glob.Pattern
	// Values, if not nil, translates the value. The source yields nothing if no pattern matches.
	Values ValueMap
	// Condition, if not nil, must yield a value other than false or none for the source to apply.
	Condition *Source
}

// ContainsKey reports whether the attribute key is the location or one of its flattened parts.
func (l *Location) ContainsKey(key string) bool {
	switch l.Origin {
	case FromAttribute:
		return key == l.Key
	case FromList:
		return isListElementKey(key, l.Key)
	case FromObject:
		return strings.HasPrefix(key, l.Key)
	}
	return false
}

// IsEntireAttribute reports whether the source reads a whole attribute or flattened value, untransformed.
func (s *Source) IsEntireAttribute() bool {
	return s.Location.Origin <= FromObject && s.Location.Base == nil && s.Path == nil && s.CapturePattern == nil &&
		s.Values == nil && s.Condition == nil
}

// ValueMap translates values. The first pattern that matches wins.
type ValueMap []valueMapping

type valueMapping struct {
	pattern glob.Pattern
	result  string
}

// Translate returns the result of the first pattern that matches value.
func (m ValueMap) Translate(value string) (string, bool) {
	for i := range m {
		if m[i].pattern.Match(value) {
			if m[i].result == ValueKeep {
				return value, true
			}
			return m[i].result, true
		}
	}
	return "", false
}

// compileSource compiles LOCATION[#PATH][ ~ PATTERN].
func (t *Table) compileSource(text string) (Source, error) {
	s := Source{Text: text}
	locationText, pattern, hasPattern := strings.Cut(text, " ~ ")
	if hasPattern {
		if strings.Count(pattern, "{}") != 1 {
			return s, fmt.Errorf("the pattern of %q requires exactly one {} capture", text)
		}
		s.CapturePattern = new(glob.Compile(pattern))
	}
	locationText, path, hasPath := strings.Cut(locationText, "#")
	if hasPath {
		if s.Path = strings.Split(path, "."); slices.Contains(s.Path, "") {
			return s, fmt.Errorf("the path of %q has an empty segment; write it as KEY#member.0.member", text)
		}
	}
	var err error
	s.Location, err = t.compileLocation(locationText)
	return s, err
}

// compileLocation compiles LOCATION[#PATH]. Equal texts share one Location.
func (t *Table) compileLocation(text string) (*Location, error) {
	if existing := t.locations[text]; existing != nil {
		return existing, nil
	}
	location := &Location{}
	baseText, path, hasPath := strings.Cut(text, "#")
	switch parts := strings.Split(baseText, "/"); {
	case hasPath:
		base, err := t.compileLocation(baseText)
		if err != nil {
			return nil, err
		}
		*location = *base
		location.Base, location.Path = base, strings.Split(path, ".")
	case baseText == "$name":
		location.Origin = FromName
	case baseText == "$scope":
		location.Origin = FromScope
	case baseText == BodyKey:
		location.Origin = FromBody
	case baseText == "$events":
		location.Origin = FromEvents
	case parts[0] == "$event" && len(parts) == 3:
		location.Origin = FromEvent
		location.EventName, location.EventKey = glob.Compile(parts[1]), glob.Compile(parts[2])
	case strings.HasSuffix(baseText, ".N"):
		location.Origin, location.Key = FromList, strings.TrimSuffix(baseText, "N")
	case strings.HasSuffix(baseText, ".*"):
		location.Origin, location.Key = FromObject, strings.TrimSuffix(baseText, "*")
	case baseText == "" || baseText[0] == '$' || strings.ContainsAny(baseText, "*~"):
		return nil, fmt.Errorf("invalid source %q; write KEY, PREFIX.N, PREFIX.*, $name, $scope, $body, "+
			"$events or $event/NAME/KEY, then optionally #path or ' ~ pattern'", text)
	default:
		location.Key, location.Slot = baseText, t.getOrCreateKey(baseText).Slot
	}
	location.ID = len(t.locations)
	t.locations[text] = location
	return location, nil
}
