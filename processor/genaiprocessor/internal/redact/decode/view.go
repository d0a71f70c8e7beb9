// Package decode removes one layer of encoding from a text, and maps offsets in the result back to the source.
//
// Each decoder fills a View. Decoders compose because a view's text can be the source of another view.
package decode

import (
	"sort"
	"unsafe"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// View is a decoded range of a source text. It can be reused, which invalidates its text.
type View struct {
	buffer        []byte
	substitutions []substitution
	// sourceStart is the start of the decoded range, and copiedEnd the end of what has been consumed.
	sourceStart, copiedEnd int
	// Most views are never mapped, so Unescape keeps its arguments, and recordEscapes derives substitutions later.
	escaped  string
	escaping *Escaping
}

// substitution records that source[sourceStart:sourceEnd] became buffer[start:end], which may be empty.
type substitution struct{ start, end, sourceStart, sourceEnd int32 }

// GetText returns the decoded text, which is valid until the view is reused.
func (v *View) GetText() string { return unsafe.String(unsafe.SliceData(v.buffer), len(v.buffer)) }

// Reset empties the view, for a range that starts at sourceStart.
func (v *View) Reset(sourceStart int) {
	v.buffer, v.substitutions, v.sourceStart, v.copiedEnd = v.buffer[:0], v.substitutions[:0], sourceStart, sourceStart
	v.escaped, v.escaping = "", nil
}

// Release drops the source, and frees the buffers that an unusually large text has grown.
func (v *View) Release() {
	const maxRetainedBytes, maxRetainedSubstitutions = 1 << 20, 1 << 16
	if v.Reset(0); cap(v.buffer) > maxRetainedBytes || cap(v.substitutions) > maxRetainedSubstitutions {
		*v = View{}
	}
}

// Substitute copies source up to start, and then writes replacement in place of source[start:end].
func (v *View) Substitute(source string, start, end int, replacement string) {
	v.buffer = append(v.buffer, source[v.copiedEnd:start]...)
	offset := len(v.buffer)
	if v.copiedEnd = end; len(replacement) == 1 {
		v.buffer = append(v.buffer, replacement[0])
	} else {
		v.buffer = append(v.buffer, replacement...)
	}
	v.substitutions = append(v.substitutions,
		substitution{int32(offset), int32(len(v.buffer)), int32(start), int32(end)})
}

// Finish copies the rest of source up to end, and reports whether anything was substituted.
func (v *View) Finish(source string, end int) bool {
	if len(v.substitutions) == 0 {
		return false
	}
	v.buffer, v.copiedEnd = append(v.buffer, source[v.copiedEnd:end]...), end
	return true
}

// MapToSource returns the smallest source range that covers a non-empty range of the view. It never splits an escape.
func (v *View) MapToSource(r lex.Range) lex.Range {
	// Truncation maps the whole tail of a string, which needs none of the escapes in it.
	if v.escaping == Backslash && r.End == len(v.buffer) {
		return lex.Range{Start: v.mapByte(r.Start).Start, End: len(v.escaped)}
	}
	return lex.Range{Start: v.mapByte(r.Start).Start, End: v.mapByte(r.End - 1).End}
}

func (v *View) mapByte(offset int) lex.Range {
	v.recordEscapes(offset)
	index := sort.Search(len(v.substitutions), func(i int) bool { return int(v.substitutions[i].start) > offset })
	sourceOffset := v.sourceStart + offset
	if index > 0 {
		s := v.substitutions[index-1]
		if offset < int(s.end) {
			return lex.Range{Start: int(s.sourceStart), End: int(s.sourceEnd)}
		}
		sourceOffset = int(s.sourceEnd) + offset - int(s.end)
	}
	return lex.Range{Start: sourceOffset, End: sourceOffset + 1}
}
