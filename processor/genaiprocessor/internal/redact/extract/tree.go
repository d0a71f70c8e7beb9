package extract

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/document"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

const maxNameFieldBytes = 160

var privateJWKMembers = rules.GetWords("private_jwk_members")

// treeLabeler holds the arguments of LabelTree.
type treeLabeler struct {
	*document.Tree
	labels   []classify.Label
	classify func(string) classify.Label
}

// LabelTree gives each node the label that its value is under. On entry, labels[0] is the root's label, and
// labels[i] is the label of node i's own key, or zero for an array's element.
func LabelTree(tree *document.Tree, labels []classify.Label, classifyKey func(string) classify.Label) {
	t := treeLabeler{tree, labels, classifyKey}
	// A parent precedes its children, so its label is final when it is reached.
	for index := range t.Nodes {
		switch t.Nodes[index].Kind {
		case document.Object:
			t.labelMembers(index)
		case document.Array:
			t.labelElements(index)
		default:
		}
	}
}

func (t *treeLabeler) labelMembers(object int) {
	parent := t.labels[object]
	var roles uint8
	hasAmbiguousLabel, hasArray := false, false
	for _, member := range t.Children(object) {
		own := t.labels[member]
		if parent.IsSensitive() {
			t.labels[member] = parent.LabelMember(t.GetKey(member), own)
			t.labels[member].Role = own.Role
		}
		roles |= 1 << own.Role
		hasAmbiguousLabel = hasAmbiguousLabel || own.IsAmbiguousPersonal()
		hasArray = hasArray || t.Nodes[member].Kind == document.Array
	}
	hasRole := func(role classify.Role) bool { return roles&(1<<role) != 0 }
	if hasAmbiguousLabel && t.describesPerson(object) {
		for _, member := range t.Children(object) {
			t.labels[member] = t.labels[member].InPersonalRecord()
		}
	}
	if hasRole(classify.RoleName) && hasRole(classify.RoleValue) {
		t.labelValueFields(object)
	}
	if hasRole(classify.RoleKind) || hasRole(classify.RoleKeyType) {
		t.labelTypedObject(object)
	}
	if hasArray {
		t.labelRowFields(object)
	}
}

// describesPerson reports whether an object has a personal label with a value, or an email address.
func (t *treeLabeler) describesPerson(object int) bool {
	for _, member := range t.Children(object) {
		if t.labels[member].IndicatesPerson() && t.Nodes[member].Kind != document.Constant {
			return true
		}
		if text := t.GetText(member); t.Nodes[member].Kind == document.String && len(text) < maxNameFieldBytes &&
			t.labels[member].Kind == classify.KindStreetAddress && strings.Contains(text, "@") {
			return true
		}
	}
	return false
}

// labelValueFields applies the label in an object's name fields to its value fields: {"name": "TOKEN", "value": "x"}.
func (t *treeLabeler) labelValueFields(object int) {
	var label classify.Label
	for _, member := range t.Children(object) {
		if t.labels[member].Role != classify.RoleName {
			continue
		}
		// FHIR nests the name, as in "type": {"text": "Social Security Number"}.
		const maxNestedNodes = 16
		for node := member; node < min(int(t.Nodes[member].Next), member+maxNestedNodes); node++ {
			if text := t.GetText(node); t.Nodes[node].Kind == document.String && len(text) <= maxNameFieldBytes {
				if named := t.classify(text); named.IsSensitive() &&
					(!label.IsSensitive() || named.Confidence > label.Confidence) {
					label = named
				}
			}
		}
	}
	for _, member := range t.Children(object) {
		if own := &t.labels[member]; label.IsSensitive() && own.Role == classify.RoleValue &&
			own.Kind != classify.KindConfigured {
			*own = label
		}
	}
}

// labelTypedObject labels the data of a Kubernetes Secret, and the private members of a JSON Web Key.
func (t *treeLabeler) labelTypedObject(object int) {
	isSecret, isJWK := false, false
	for _, member := range t.Children(object) {
		isSecret = isSecret || t.labels[member].Role == classify.RoleKind && t.GetText(member) == "Secret"
		isJWK = isJWK || t.labels[member].Role == classify.RoleKeyType
	}
	for _, member := range t.Children(object) {
		switch key := t.GetKey(member); {
		case isJWK && privateJWKMembers[key]:
			t.labels[member] = classify.PrivateKey
		case isSecret && (key == "data" || key == "stringData"):
			for _, entry := range t.Children(member) {
				if t.labels[entry].Kind != classify.KindPassword {
					t.labels[entry] = classify.SecretData
				}
			}
		}
	}
}

// labelRowFields applies an object's column names, or the parameters of its SQL statement, to its other arrays.
func (t *treeLabeler) labelRowFields(object int) {
	for _, source := range t.Children(object) {
		var columns []column
		if t.Nodes[source].Kind == document.String {
			columns = t.readParameters(source)
		} else if t.labels[source].Role == classify.RoleColumns && t.Nodes[source].Kind == document.Array {
			columns = t.readColumnNames(source)
		}
		if columns == nil {
			continue
		}
		for _, rows := range t.Children(object) {
			if rows != source && t.Nodes[rows].Kind == document.Array && t.labels[rows].Role != classify.RoleColumns {
				t.labelRows(rows, columns, t.Nodes[source].Kind == document.String)
			}
		}
		return
	}
}

func (t *treeLabeler) readParameters(node int) []column {
	statement := t.GetText(node)
	if !startsStatement(statement) {
		return nil
	}
	// Escaped whitespace becomes spaces of the same length.
	c := Context{Text: strings.NewReplacer(`\n`, "  ", `\"`, ` "`, `\t`, "  ").Replace(statement), Classify: t.classify}
	columns, _ := c.labelParameters(lex.Range{Start: lex.Skip(c.Text, 0, lex.Whitespace), End: len(c.Text)})
	return columns
}

// readColumnNames classifies an array of names, or of objects that have one. It returns nil if none is sensitive.
func (t *treeLabeler) readColumnNames(array int) (columns []column) {
	for _, element := range t.Children(array) {
		name := element
		for _, member := range t.Children(element) {
			// A column's type is also a name field, and can come first.
			if t.labels[member].Role == classify.RoleName &&
				(name == element || t.classify(t.GetText(member)).IsSensitive()) {
				name = member
			}
		}
		if t.Nodes[name].Kind != document.String || len(t.GetText(name)) > maxColumnNameBytes {
			return nil
		}
		columns = append(columns, column{label: t.classify(t.GetText(name))})
	}
	return finishColumns(columns)
}

// labelRows applies columns to each array in rows. With mayBeOneRow, an array of scalars is itself a row.
func (t *treeLabeler) labelRows(rows int, columns []column, mayBeOneRow bool) {
	for _, row := range t.Children(rows) {
		if t.Nodes[row].Kind == document.Array {
			t.labelCells(row, columns)
		} else if mayBeOneRow {
			t.labelCells(rows, columns)
			return
		}
	}
}

func (t *treeLabeler) labelCells(row int, columns []column) {
	for position, cell := range t.Children(row) {
		if position < len(columns) && columns[position].label.IsSensitive() {
			t.labels[cell] = columns[position].label
		}
	}
}
