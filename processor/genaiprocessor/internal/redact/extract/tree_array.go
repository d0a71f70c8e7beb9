package extract

import (
	"path"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/document"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// labelElements gives each element its array's label, unless its position in a table, a pair or a command gives
// another.
func (t *treeLabeler) labelElements(array int) {
	parent, first := t.labels[array], array+1
	if first == int(t.Nodes[array].Next) {
		return
	}
	// A position gives a weaker label than these.
	isCertain := parent.Kind == classify.KindConfigured ||
		parent.Kind == classify.KindPassword && parent.Confidence == classify.ConfidenceHigh
	if second := int(t.Nodes[first].Next); second < int(t.Nodes[array].Next) && !isCertain {
		switch {
		case t.Nodes[first].Kind == document.Array:
			t.labelRowsBelowHeader(array)
		case t.Nodes[first].Kind != document.String, t.labels[second].IsSensitive():
		case t.isPair(array):
			t.labels[second] = t.classify(t.GetText(first)).LimitConfidence(classify.ConfidenceMedium)
		case parent.Role == classify.RoleCredentials && t.CountChildren(array) == 2:
			t.labels[second] = classify.Password.LimitConfidence(classify.ConfidenceMedium)
		case t.Nodes[second].Kind == document.Array:
			t.labelRows(second, t.readParameters(first), true)
		default:
			t.labelCommandLine(array)
			t.labelAlternatingElements(array)
		}
	}
	if parent == (classify.Label{}) {
		return
	}
	for _, element := range t.Children(array) {
		if !t.labels[element].IsSensitive() {
			t.labels[element] = parent
		}
	}
}

// isPair reports whether array has two elements, of which the first is a sensitive label.
func (t *treeLabeler) isPair(array int) bool {
	first := array + 1
	if t.CountChildren(array) != 2 || t.Nodes[first].Kind != document.String ||
		len(t.GetText(first)) > maxColumnNameBytes || strings.Contains(t.GetText(first), ";") {
		return false
	}
	// A string that is short only because it was redacted must not become a label on a second pass.
	label := t.classify(t.GetText(first))
	return label.IsSensitive() && !label.IsAmbiguousPersonal() &&
		!strings.Contains(t.GetText(first), marker.RedactedOpening)
}

// labelAlternatingElements labels the credentials in a flat list of labels and values, as Redis returns a hash.
func (t *treeLabeler) labelAlternatingElements(array int) {
	const maxElements = 512
	end := int(t.Nodes[array].Next)
	if count := end - array - 1; count%2 != 0 || count > maxElements {
		return
	}
	for name := array + 1; name < end && !t.Nodes[name].IsContainer() && !t.Nodes[name+1].IsContainer(); name += 2 {
		if text := t.GetText(name); len(text) <= maxColumnNameBytes && lex.DottedName.ContainsAll(text) &&
			!t.labels[name+1].IsSensitive() {
			label := t.classify(text)
			if label.Kind.IsCredential() && label.Confidence >= classify.ConfidenceMedium &&
				!classify.IsRandom(text) && !isFieldName(t.GetText(name+1)) {
				t.labels[name+1] = label.LimitConfidence(classify.ConfidenceMedium)
			}
		}
	}
}

// labelRowsBelowHeader takes the first row for a header, unless it is a pair of a label and a value.
func (t *treeLabeler) labelRowsBelowHeader(array int) {
	header := array + 1
	columns := t.readColumnNames(header)
	if columns == nil {
		return
	}
	if t.isPair(header) {
		if second := t.GetText(header + 2); lex.Digits.Count(second) > 0 || classify.IsRandom(second) {
			return
		}
	}
	for position, row := range t.Children(array) {
		if position > 0 && t.Nodes[row].Kind == document.Array {
			t.labelCells(row, columns)
		}
	}
}

// labelCommandLine labels the values of sensitive flags, and a known program's password, in an array of arguments.
func (t *treeLabeler) labelCommandLine(array int) {
	const maxArguments = 256
	first, hasFlag := array+1, false
	for _, element := range t.Children(array) {
		if t.Nodes[element].IsContainer() {
			return
		}
		hasFlag = hasFlag || t.Nodes[element].Kind == document.String && strings.HasPrefix(t.GetText(element), "-")
	}
	if !hasFlag {
		return
	}
	arguments := make([]string, t.CountChildren(array))
	for i := range arguments {
		arguments[i] = t.GetText(first + i)
	}
	isInsideKey := false
	for i, argument := range arguments[:len(arguments)-1] {
		// The lines of a PEM file also start with a dash.
		if strings.HasPrefix(argument, "-----") {
			isInsideKey = strings.HasPrefix(argument, "-----BEGIN") && strings.Contains(argument, "PRIVATE KEY")
		}
		if isInsideKey {
			t.labels[first+i+1] = classify.PrivateKey
		}
		isFlag := strings.HasPrefix(argument, "-") && !strings.Contains(argument, "=") &&
			len(argument) <= maxColumnNameBytes
		if next := &t.labels[first+i+1]; isFlag && !strings.HasPrefix(arguments[i+1], "-") && !next.IsSensitive() {
			*next = t.classify(argument)
		}
		for _, command := range commandsByProgram[path.Base(argument)] {
			index, offset := findPasswordArgument(command, arguments[i+1:min(len(arguments), i+maxArguments)])
			if index >= 0 && !command.ReadsStdin {
				label := &t.labels[first+i+1+index]
				*label = classify.Password
				label.ValueOffset = uint8(offset)
			}
		}
	}
}
