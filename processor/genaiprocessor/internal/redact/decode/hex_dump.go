package decode

import (
	"fmt"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

const maxDumpLineBytes = 16

// DecodeHexDump decodes the output of xxd, hexdump -C or curl --trace whose first address, zero, is at offset.
// It returns the end of the dump, which is offset if there is none. All bytes of a line map to the whole line,
// since it shows them twice.
func (v *View) DecodeHexDump(source string, offset int) (end int) {
	v.Reset(offset)
	addressDigits := lex.SkipAtMost(source, offset, lex.Digits, 16) - offset
	line := lex.Range{Start: offset, End: lex.IndexFrom(source, offset, '\n')}
	for hasLine := true; hasLine; line, hasLine = lex.NextLine(source, line) {
		const maxPrefixedLineBytes = 512
		address := fmt.Sprintf("%0*x", addressDigits, len(v.buffer))
		index := strings.Index(lex.SliceAfter(source[:line.End], line.Start, maxPrefixedLineBytes), address)
		dataStart := lex.SkipAny(source, line.Start+index+len(address), ": ", "  ")
		data := parseHexGroups(source[:line.End], dataStart)
		if index < 0 || len(data) == 0 {
			break
		}
		v.Substitute(source, v.copiedEnd, dataStart, "")
		v.Substitute(source, dataStart, line.End, string(data))
	}
	return v.copiedEnd
}

// parseHexGroups returns the bytes of the groups of two or four hex digits at offset.
func parseHexGroups(line string, offset int) (data []byte) {
	const maxGroupDigits, maxGapBytes = 4, 2
	for len(data) < maxDumpLineBytes {
		end := lex.SkipAtMost(line, offset, lex.HexDigits, maxGroupDigits)
		if end == offset || (end-offset)%2 == 1 || !lex.Whitespace[lex.ByteAt(line, end)] {
			break
		}
		for ; offset < end; offset += 2 {
			code, _ := parseHex(line, offset, 2)
			data = append(data, byte(code))
		}
		offset = lex.SkipAtMost(line, end, lex.Blanks, maxGapBytes)
	}
	return data
}
