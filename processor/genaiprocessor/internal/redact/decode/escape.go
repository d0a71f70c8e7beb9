package decode

import (
	"encoding/binary"
	"html"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// Escaping is an encoding in which every escape starts with the same byte.
type Escaping struct {
	Introducer byte
	// decodeEscape returns the value of the escape that text starts with, and its length, which is 0 if it is none.
	decodeEscape func(text string) (decoded character, length int)
}

// character is the value of an escape: up to four bytes, in little-endian order.
type character struct{ bytes, length uint32 }

func newByte(b byte) character { return character{uint32(b), 1} }

func newRune(r rune) character {
	var bytes [utf8.UTFMax]byte
	length := utf8.EncodeRune(bytes[:], r)
	return character{binary.LittleEndian.Uint32(bytes[:]), uint32(length)}
}

// The supported escapings.
var (
	Backslash = &Escaping{'\\', decodeBackslash}
	Percent   = &Escaping{'%', decodePercent}
	Entity    = &Escaping{'&', decodeEntity}
	// ANSI removes a terminal's color and cursor sequences.
	ANSI = &Escaping{0x1b, decodeANSI}
)

// FindEscape returns the offset of the first valid escape in source from offset on, or len(source).
func (e *Escaping) FindEscape(source string, offset int) int {
	offset, _, _ = e.readNextEscape(source, offset)
	return offset
}

func (e *Escaping) readNextEscape(source string, offset int) (start int, decoded character, length int) {
	for ; ; offset++ {
		if offset = lex.IndexFrom(source, offset, e.Introducer); offset == len(source) {
			return offset, character{}, 0
		}
		if decoded, length = e.decodeEscape(source[offset:]); length > 0 {
			return offset, decoded, length
		}
	}
}

// MeasurePrefix returns the length of the longest prefix of source that decodes to at most limit bytes.
func (e *Escaping) MeasurePrefix(source string, limit int) (offset int) {
	const maxEscapeBytes = len(`\ud83d\ude00`)
	for {
		start, decoded, length := e.readNextEscape(source[:min(len(source), offset+limit+maxEscapeBytes)], offset)
		if length == 0 || start-offset+int(decoded.length) > limit {
			return min(start, offset+limit)
		}
		offset, limit = start+length, limit-(start-offset)-int(decoded.length)
	}
}

// Unescape decodes one layer of e in source[r.Start:r.End]. It returns false if the range has no escape.
func (v *View) Unescape(source string, r lex.Range, e *Escaping) bool {
	v.Reset(r.Start)
	source = source[:r.End]
	offset := e.FindEscape(source, r.Start)
	if offset == r.End {
		return false
	}
	// No escape is shorter than its decoded form.
	size := r.End - r.Start + utf8.UTFMax
	buffer := slices.Grow(v.buffer, size)[:size]
	written := copy(buffer, source[r.Start:offset])
	for offset < r.End {
		decoded, length := e.decodeEscape(source[offset:])
		if length == 0 {
			decoded, length = newByte(source[offset]), 1
		}
		binary.LittleEndian.PutUint32(buffer[written:], decoded.bytes)
		written, offset = written+int(decoded.length), offset+length
		if !lex.HasPrefixAt(source, offset, `\u`) || e != Backslash {
			runWritten, runRead := e.decodeRun(buffer[written:], source[offset:])
			written, offset = written+runWritten, offset+runRead
		}
	}
	v.buffer, v.escaped, v.escaping = buffer[:written], source, e
	return true
}

// decodeRun decodes source up to an introducer that needs decodeEscape.
func (e *Escaping) decodeRun(destination []byte, source string) (written, read int) {
	if e == Backslash {
		return bytescan.UnescapeShort(destination, source)
	}
	read = lex.IndexFrom(source, 0, e.Introducer)
	return copy(destination, source[:read]), read
}

// recordEscapes appends the substitutions that Unescape made, up to one that starts after offset in the view.
func (v *View) recordEscapes(offset int) {
	last := substitution{sourceEnd: int32(v.sourceStart)}
	if len(v.substitutions) > 0 {
		last = v.substitutions[len(v.substitutions)-1]
	}
	for v.escaping != nil && int(last.start) <= offset {
		sourceStart, decoded, length := v.escaping.readNextEscape(v.escaped, int(last.sourceEnd))
		if length == 0 {
			v.escaping = nil
			return
		}
		start := last.end + int32(sourceStart) - last.sourceEnd
		last = substitution{start, start + int32(decoded.length), int32(sourceStart), int32(sourceStart + length)}
		v.substitutions = append(v.substitutions, last)
	}
}

func decodeBackslash(text string) (decoded character, length int) {
	const codeLength = len(`\u0000`)
	letter := lex.ByteAt(text, 1)
	if short := bytescan.ShortEscapes[letter]; short != 0 {
		return newByte(short), 2
	}
	switch letter {
	case 'u':
		code, isValid := parseHex(text, 2, 4)
		if !isValid {
			return character{}, 0
		}
		if utf16.IsSurrogate(code) && lex.HasPrefixAt(text, codeLength, `\u`) {
			low, _ := parseHex(text, codeLength+2, 4)
			if pair := utf16.DecodeRune(code, low); pair != utf8.RuneError {
				return newRune(pair), 2 * codeLength
			}
		}
		return newRune(code), codeLength
	case 'x':
		if code, isValid := parseHex(text, 2, 2); isValid {
			return newByte(byte(code)), len(`\x00`)
		}
	case '0':
		if strings.HasPrefix(text, `\033`) {
			return newByte(0x1b), len(`\033`)
		}
	}
	return character{}, 0
}

// decodePercent ignores what no encoder writes, such as the %41 of LIKE '%4111%'.
func decodePercent(text string) (decoded character, length int) {
	if code, isValid := parseHex(text, 1, 2); isValid && !lex.Alphanumerics[byte(code)] {
		return newByte(byte(code)), len("%00")
	}
	return character{}, 0
}

func decodeEntity(text string) (decoded character, length int) {
	const maxNameBytes = 8
	end := lex.SkipAtMost(text, lex.SkipAny(text, 1, "#"), lex.Alphanumerics, maxNameBytes)
	if end < len("&lt") || lex.ByteAt(text, end) != ';' {
		return character{}, 0
	}
	unescaped := strings.Replace(html.UnescapeString(text[:end+1]), "\u00a0", " ", 1)
	if r, size := utf8.DecodeRuneInString(unescaped); size == len(unescaped) {
		return newRune(r), end + 1
	}
	return character{}, 0
}

var ansiParameters = lex.ParseByteSet(" -?")

func decodeANSI(text string) (decoded character, length int) {
	const maxParameterBytes = 64
	switch lex.ByteAt(text, 1) {
	case '[':
		if end := lex.SkipAtMost(text, 2, ansiParameters, maxParameterBytes); lex.Letters[lex.ByteAt(text, end)] {
			return character{}, end + 1
		}
	case '(':
		if lex.ByteAt(text, 2) == 'B' {
			return character{}, len("\x1b(B")
		}
	}
	return character{}, 0
}

func parseHex(text string, start, digitCount int) (code rune, isValid bool) {
	digits := lex.SliceAfter(text, start, digitCount)
	if len(digits) < digitCount || !lex.HexDigits.ContainsAll(digits) {
		return 0, false
	}
	for _, digit := range []byte(digits) {
		code = code<<4 | rune(digit&0xf+digit>>6*9) // Only a letter has bit 6.
	}
	return code, true
}
