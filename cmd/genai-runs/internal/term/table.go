package term

import (
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
)

const maxCellWidth = 64

// Table aligns rows in columns.
type Table struct {
	isRightAligned, isOptional []bool
	rows                       [][]Text
}

// NewTable returns a table with headings. The prefix "?" omits a column whose cells are all empty, and then the prefix
// ">" aligns it to the right.
func NewTable(headings ...string) *Table {
	t := new(Table)
	row := make([]Text, len(headings))
	for i, heading := range headings {
		heading, isOptional := strings.CutPrefix(heading, "?")
		t.isOptional = append(t.isOptional, isOptional)
		heading, isRightAligned := strings.CutPrefix(heading, ">")
		t.isRightAligned, row[i] = append(t.isRightAligned, isRightAligned), Dim.Apply(heading)
	}
	t.AddRow(row...)
	return t
}

// AddRow adds a row of at most as many cells as there are headings. The first is never truncated, since it identifies
// the row.
func (t *Table) AddRow(cells ...Text) {
	for i := range cells {
		if cells[i].Value = EscapeControls(cells[i].Value); i > 0 {
			cells[i].Value = Truncate(cells[i].Value, maxCellWidth)
		}
	}
	t.rows = append(t.rows, cells)
}

// Print writes the table.
func (t *Table) Print(p *Printer) {
	widths := make([]int, len(t.isRightAligned))
	isHidden := slices.Clone(t.isOptional)
	for rowIndex, row := range t.rows {
		for i, cell := range row {
			isHidden[i] = isHidden[i] && (rowIndex == 0 || cell.Value == "")
			widths[i] = max(widths[i], runewidth.StringWidth(cell.Value))
		}
	}
	for _, row := range t.rows {
		var segments []Text
		gap := 0
		for i, cell := range row {
			if isHidden[i] {
				continue
			}
			padding := widths[i] - runewidth.StringWidth(cell.Value)
			if t.isRightAligned[i] {
				gap, padding = gap+padding, 0
			}
			if cell.Value != "" {
				segments, gap = append(segments, Plain.Apply(strings.Repeat(" ", gap)), cell), 0
			}
			gap += padding + 2
		}
		p.PrintLine(segments...)
	}
}
