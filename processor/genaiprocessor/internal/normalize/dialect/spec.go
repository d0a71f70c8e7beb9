package dialect

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"go.yaml.in/yaml/v3"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/glob"
)

// dialectSpec is the YAML schema of a dialect file. docs/dialect-files.md describes each key.
type dialectSpec struct {
	Name     locatedString `yaml:"name"`
	Title    string        `yaml:"title"`
	Recorded bool          `yaml:"recorded"`
	Match    matchSpec     `yaml:"match"`

	Request    sourceList `yaml:"request"`
	Response   sourceList `yaml:"response"`
	Operation  sourceList `yaml:"operation"`
	Attributes section    `yaml:"attributes"`
	Model      section    `yaml:"model"`
	Tool       section    `yaml:"tool"`
	Agent      section    `yaml:"agent"`

	InputExcludesCache      []tokenAccountingSpec `yaml:"input_excludes_cache"`
	OutputExcludesReasoning []tokenAccountingSpec `yaml:"output_excludes_reasoning"`
	RepairMessages          bool                  `yaml:"repair_messages"`
	Wrappers                []string              `yaml:"wrappers"`
	Content                 []string              `yaml:"content"`
}

type matchSpec struct {
	Scopes   []string            `yaml:"scopes"`
	Keys     []locatedString     `yaml:"keys"`
	TextKeys []string            `yaml:"text_keys"`
	Names    []string            `yaml:"names"`
	Bodies   []map[string]string `yaml:"bodies"`
}

type tokenAccountingSpec struct {
	Providers     []string      `yaml:"providers"`
	Scopes        []string      `yaml:"scopes"`
	ExceptScopes  []string      `yaml:"except_scopes"`
	Unless        string        `yaml:"unless"`
	BeforeVersion locatedString `yaml:"before_version"`
}

// sharedSpec is the YAML schema of shared.yaml.
type sharedSpec struct {
	Providers valueMapSpec `yaml:"providers"`
	Request   section      `yaml:"request"`
	Response  section      `yaml:"response"`
}

// unknownFieldPattern matches the YAML library's error for an unknown key, which names a Go type.
var unknownFieldPattern = regexp.MustCompile(`field (\S+) not found in type \S+`)

func decodeSpec[T dialectSpec | sharedSpec](text []byte) (*T, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	var decoded T
	if err := decoder.Decode(&decoded); errors.Is(err, io.EOF) {
		return nil, errors.New("the file is empty; a dialect requires name and match")
	} else if err != nil {
		return nil, errors.New(unknownFieldPattern.ReplaceAllString(err.Error(),
			"unknown key $1; see docs/dialect-files.md"))
	}
	var second yaml.Node
	if decoder.Decode(&second) == nil && second.Content[0].Tag != "!!null" {
		return nil, newLineError(second.Line, "unexpected second YAML document; use one file per dialect")
	}
	return &decoded, nil
}

func newLineError(line int, message string) error { return fmt.Errorf("line %d: %s", line, message) }

// locatedString is a string with its line number, for compile errors.
type locatedString struct {
	text string
	line int
}

func (l *locatedString) UnmarshalYAML(node *yaml.Node) error {
	l.line = node.Line
	return node.Decode(&l.text)
}

// visitMappingEntries calls visit for each entry of the mapping node, in file order.
func visitMappingEntries(node *yaml.Node, expected string,
	visit func(key locatedString, value *yaml.Node) error) error {
	if node.Kind != yaml.MappingNode {
		return newLineError(node.Line, "expected "+expected)
	}
	seen := map[string]bool{}
	for i := 0; i < len(node.Content); i += 2 {
		key := locatedString{node.Content[i].Value, node.Content[i].Line}
		if seen[key.text] {
			return newLineError(key.line, fmt.Sprintf("duplicate key %q", key.text))
		}
		seen[key.text] = true
		if err := visit(key, node.Content[i+1]); err != nil {
			return err
		}
	}
	return nil
}

// section maps fields to their sources.
type section []sectionEntry

type sectionEntry struct {
	field   locatedString
	sources sourceList
}

func (s *section) UnmarshalYAML(node *yaml.Node) error {
	const expected = "lines of the form FIELD: SOURCE"
	return visitMappingEntries(node, expected, func(field locatedString, value *yaml.Node) error {
		*s = append(*s, sectionEntry{field: field})
		if value.Tag == "!!null" {
			return newLineError(field.line, field.text+" has no source; add one, or write [] to suppress the field")
		}
		return value.Decode(&(*s)[len(*s)-1].sources)
	})
}

// sourceList is one source or a list of them.
type sourceList []sourceSpec

type sourceSpec struct {
	from   locatedString
	values valueMapSpec
	when   *sourceSpec
}

func (l *sourceList) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.SequenceNode {
		*l = sourceList{}
		return node.Decode((*[]sourceSpec)(l))
	}
	*l = make(sourceList, 1)
	return node.Decode(&(*l)[0])
}

func (s *sourceSpec) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&s.from)
	}
	s.from.line = node.Line
	const expected = "a source, or {from: SOURCE, values: {...}}"
	return visitMappingEntries(node, expected, func(key locatedString, value *yaml.Node) error {
		switch key.text {
		case "from":
			return value.Decode(&s.from)
		case "values":
			return value.Decode(&s.values)
		case "when":
			s.when = &sourceSpec{}
			return value.Decode(s.when)
		}
		return newLineError(key.line, fmt.Sprintf("a source has the keys from, values and when, not %q", key.text))
	})
}

type valueMapSpec ValueMap

func (m *valueMapSpec) UnmarshalYAML(node *yaml.Node) error {
	const expected = "lines of the form PATTERN: RESULT"
	return visitMappingEntries(node, expected, func(key locatedString, value *yaml.Node) error {
		if value.Kind != yaml.ScalarNode || value.Value == "" {
			return newLineError(key.line, fmt.Sprintf("the result for %q must be a non-empty scalar", key.text))
		}
		*m = append(*m, valueMapping{glob.Compile(key.text), value.Value})
		return nil
	})
}
