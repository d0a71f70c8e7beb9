package dialect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/glob"
)

var validOperations = []string{
	attr.OperationChat, attr.OperationTextCompletion, attr.OperationGenerateContent, attr.OperationEmbeddings,
	attr.OperationExecuteTool, attr.OperationInvokeAgent, attr.OperationCreateAgent, attr.OperationInvokeWorkflow,
	attr.OperationRetrieval, attr.OperationAgentStep, OperationChain, ValueNone, ValueKeep,
}

var contentFields = []Field{
	ToolArguments, ToolResult, SystemInstructions, InputMessages, OutputMessages, OutputText, OutputReasoning,
	OutputToolCalls, OutputChunks, ToolDefinitions,
}

// IsContent reports whether the field holds messages, tool definitions or a tool's payload.
func (f Field) IsContent() bool { return slices.Contains(contentFields, f) }

var allKinds = []call.Kind{call.KindOther, call.KindModel, call.KindTool, call.KindAgent, call.KindStep}

func (t *Table) compile(f *dialectSpec) error {
	if f.Name.text == "" {
		return errors.New("name is missing; add a line such as `name: acme`")
	}
	if t.FindByName(f.Name.text) != 0 || len(t.Dialects) < t.userFileCount && isBuiltin(f.Name.text) {
		return newLineError(f.Name.line, fmt.Sprintf("name %q is already in use; choose another", f.Name.text))
	}
	inputRule, inputErr := t.compileAccountingRule(f.InputExcludesCache)
	outputRule, outputErr := t.compileAccountingRule(f.OutputExcludesReasoning)
	d := &Dialect{
		Name: f.Name.text, Title: f.Title, IsRecorded: f.Recorded,
		InputExcludesCache:      inputRule,
		OutputExcludesReasoning: outputRule,
		NeedsMessageRepair:      f.RepairMessages,
		Wrappers:                f.Wrappers,
	}
	for kind := range d.Lookups {
		d.Lookups[kind] = make([]*Lookup, len(Fields))
	}
	err := errors.Join(
		inputErr, outputErr,
		t.compileMatch(d, &f.Match),
		t.compileOperation(d, f.Operation),
		t.compileSection(d, f.Model, "model", call.KindModel),
		t.compileSection(d, f.Tool, "tool", call.KindTool),
		t.compileSection(d, f.Agent, "agent", call.KindAgent),
		t.compileSection(d, f.Attributes, "attributes", allKinds...),
		t.compileEmbeddedBodies(d, f.Request, t.shared.Request),
		t.compileEmbeddedBodies(d, f.Response, t.shared.Response),
	)
	compileContent(d, f.Content)
	t.Dialects = append(t.Dialects, d)
	return err
}

func (t *Table) compileMatch(d *Dialect, m *matchSpec) error {
	if len(m.Scopes)+len(m.Keys)+len(m.TextKeys)+len(m.Names)+len(m.Bodies) == 0 {
		return errors.New("match is missing; list the scopes, keys, names or bodies that identify the dialect")
	}
	d.Scopes, d.Names = glob.CompileSet(m.Scopes...), glob.CompileSet(m.Names...)
	dialectBit := Set(1) << len(t.Dialects)
	indexFirstBytes(&t.ByFirstNameByte, d.Names, dialectBit)
	indexFirstBytes(&t.ByFirstScopeByte, d.Scopes, dialectBit)
	for _, name := range m.Keys {
		if strings.Contains(name.text, "*") {
			return newLineError(name.line,
				fmt.Sprintf("match::keys requires exact attribute keys, not the pattern %q", name.text))
		}
		t.getOrCreateKey(name.text).Dialects |= dialectBit
	}
	for _, name := range m.TextKeys {
		t.getOrCreateKey(name).DialectsIfString |= dialectBit
	}
	for _, members := range m.Bodies {
		var conditions []BodyCondition
		for member, value := range members {
			conditions = append(conditions, BodyCondition{member, value})
		}
		d.BodyConditions = append(d.BodyConditions, conditions)
	}
	return nil
}

// indexFirstBytes adds dialectBit to the entry of each byte that a text which matches patterns can start with.
func indexFirstBytes(index *[256]Set, patterns glob.Set, dialectBit Set) {
	for _, pattern := range patterns {
		for firstByte := range index {
			if pattern.MayStartWith(byte(firstByte)) {
				index[firstByte] |= dialectBit
			}
		}
	}
}

func (t *Table) compileOperation(d *Dialect, sources sourceList) error {
	for _, source := range sources {
		for _, m := range source.values {
			if !slices.Contains(validOperations, m.result) {
				return newLineError(source.from.line,
					fmt.Sprintf("%q is not an operation; use one of %s", m.result, strings.Join(validOperations, ", ")))
			}
		}
	}
	if sources == nil {
		return nil
	}
	return t.addSources(d, Operation, sources, call.KindOther)
}

func (t *Table) compileSection(d *Dialect, s section, sectionName string, kinds ...call.Kind) error {
	for _, e := range s {
		field, err := findFieldByName(e.field)
		if err != nil {
			return err
		}
		if field == Operation || len(kinds) == 1 && !Fields[field].AppliesTo(kinds[0]) {
			return newLineError(e.field.line, fmt.Sprintf("%s is not valid under %s", e.field.text, sectionName))
		}
		for _, kind := range kinds {
			if err := t.addSources(d, field, e.sources, kind); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Table) addSources(d *Dialect, field Field, sources sourceList, kind call.Kind) error {
	lookup := getOrCreateLookup(d, field, kind)
	lookup.OverridesTarget = lookup.OverridesTarget || len(sources) == 0
	for _, declared := range sources {
		source, err := t.compileSourceSpec(&declared)
		if err != nil {
			return err
		}
		if field == OutputChunks && source.Location.Origin != FromEvent {
			return newLineError(declared.from.line, "output_chunks requires a source of the form $event/NAME/KEY")
		}
		lookup.Sources = append(lookup.Sources, source)
		lookup.OverridesTarget = lookup.OverridesTarget || source.Text == Fields[field].Name
	}
	return nil
}

func (t *Table) compileSourceSpec(spec *sourceSpec) (Source, error) {
	source, err := t.compileSource(spec.from.text)
	if err != nil {
		return source, newLineError(spec.from.line, err.Error())
	}
	source.Values = ValueMap(spec.values)
	if spec.when != nil {
		condition, err := t.compileSourceSpec(spec.when)
		source.Condition = &condition
		return source, err
	}
	return source, nil
}

// compileEmbeddedBodies adds a source for each of paths in each of bodies, the locations of a provider's raw request or
// response.
func (t *Table) compileEmbeddedBodies(d *Dialect, bodies sourceList, paths section) error {
	for _, body := range bodies {
		location, err := t.compileLocation(body.from.text)
		if err != nil {
			return newLineError(body.from.line, err.Error())
		}
		for _, e := range paths {
			field, err := findFieldByName(e.field)
			if err != nil {
				return err
			}
			lookup := getOrCreateLookup(d, field, call.KindModel)
			if lookup.OverridesTarget && lookup.Sources == nil {
				continue
			}
			for _, path := range e.sources {
				source := Source{Text: body.from.text, Location: location, Values: ValueMap(path.values)}
				if path.from.text != "." {
					source.Path = strings.Split(path.from.text, ".")
					source.Text, _, _ = strings.Cut(source.Text, "#")
					source.Text += "#" + strings.Join(slices.Concat(location.Path, source.Path), ".")
				}
				if !slices.ContainsFunc(lookup.Sources, func(s Source) bool { return s.Text == source.Text }) {
					lookup.Sources = append(lookup.Sources, source)
				}
			}
		}
	}
	return nil
}

func getOrCreateLookup(d *Dialect, field Field, kind call.Kind) *Lookup {
	if d.Lookups[kind][field] == nil {
		d.Lookups[kind][field] = &Lookup{}
	}
	return d.Lookups[kind][field]
}

func findFieldByName(name locatedString) (Field, error) {
	var names []string
	for field, definition := range Fields {
		if definition.Name == name.text {
			return Field(field), nil
		}
		names = append(names, definition.Name)
	}
	// Suggest the field names with the longest common prefix.
	measureCommonPrefix := func(other string) (n int) {
		for n < min(len(other), len(name.text)) && other[n] == name.text[n] {
			n++
		}
		return n
	}
	slices.SortStableFunc(names, func(a, b string) int { return measureCommonPrefix(b) - measureCommonPrefix(a) })
	return 0, newLineError(name.line,
		fmt.Sprintf("unknown field %q; the closest are %s", name.text, strings.Join(names[:3], ", ")))
}

// compileContent records the content keys of d: those in declared, and the sources of every content field, so that
// redaction covers a source even if declared omits it.
func compileContent(d *Dialect, declared []string) {
	patterns := slices.Clone(declared)
	for _, lookups := range d.Lookups {
		for _, field := range contentFields {
			if lookups[field] == nil {
				continue
			}
			for _, source := range lookups[field].Sources {
				switch location := source.Location; location.Origin {
				case FromAttribute:
					patterns = append(patterns, location.Key)
				case FromObject:
					patterns = append(patterns, location.Key+"*")
				case FromList:
					d.contentListPrefixes = append(d.contentListPrefixes, location.Key)
				case FromBody:
					patterns = append(patterns, BodyKey)
				}
			}
		}
	}
	d.contentKeys = map[string]bool{}
	for _, text := range patterns {
		if strings.Contains(text, "*") {
			d.contentPatterns = append(d.contentPatterns, glob.Compile(text))
		} else {
			d.contentKeys[text] = true
		}
	}
	slices.Sort(d.contentListPrefixes)
	d.contentListPrefixes = slices.Compact(d.contentListPrefixes)
}
