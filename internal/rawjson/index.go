package rawjson

import (
	"iter"
	"unsafe"
)

const (
	// minIndexedBytes is the length from which a lookup is faster than a scan.
	minIndexedBytes = 96
	// maxIndexedDepth bounds the number of extents that contain one byte, and so the size of an index.
	maxIndexedDepth = 12
)

// Index stores where the long values of one document end, so that reading nested values scans no text twice.
// Its methods accept any Value, and scan one that is not a substring of the document. A nil Index is empty.
type Index struct {
	document Value
	// extents is ordered by start. A search begins at cursor, where the previous one ended.
	extents []extent
	cursor  int
}

type extent struct{ start, end int }

// Build replaces the content of x with the index of document, and returns the result of [Value.IsValid].
func (x *Index) Build(document Value) bool {
	x.Reset()
	isValid := validateDocument(string(document), x)
	if isValid {
		x.document = document
	}
	return isValid
}

// Reset empties x, and releases its document.
func (x *Index) Reset() { *x = Index{extents: x.extents[:0]} }

// Members is [Value.Members].
func (x *Index) Members(v Value) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if !v.IsObject() {
			return
		}
		for name, offset, isName := readName(string(v), 1); isName; name, offset, isName = readName(string(v), offset) {
			var value Value
			if value, offset = readValue(string(v), offset, x); value == "" || !yield(name, value) {
				return
			}
		}
	}
}

// Elements is [Value.Elements].
func (x *Index) Elements(v Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if !v.IsArray() {
			return
		}
		for value, offset := readValue(string(v), 1, x); value != "" && yield(value); {
			value, offset = readValue(string(v), offset, x)
		}
	}
}

// openExtent records that a value starts at offset start, and returns the index of its extent.
func (x *Index) openExtent(start int) int {
	x.extents = append(x.extents, extent{start: start})
	return len(x.extents) - 1
}

// closeExtent records the end of a value. It removes the extent of a short one, which is then the last.
func (x *Index) closeExtent(index, end int) {
	if x.extents[index].end = end; end-x.extents[index].start < minIndexedBytes {
		x.extents = x.extents[:index]
	}
}

// findLength returns the length of the indexed value that text starts with, or 0.
func (x *Index) findLength(text string) int {
	offset := getAddress(text) - getAddress(string(x.document))
	if offset >= uintptr(len(x.document)) || len(x.extents) == 0 {
		return 0
	}
	start, index := int(offset), x.cursor
	for index > 0 && x.extents[index].start > start {
		index--
	}
	for index+1 < len(x.extents) && x.extents[index+1].start <= start {
		index++
	}
	if x.cursor = index; x.extents[index].start != start {
		return 0
	}
	return min(x.extents[index].end-start, len(text))
}

func getAddress(text string) uintptr { return uintptr(unsafe.Pointer(unsafe.StringData(text))) }
