package rawjson

import (
	"encoding/binary"
	"math/bits"

	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
)

var (
	separators       = newByteSet(" \t\r\n,:")
	scalarDelimiters = newByteSet(" \t\r\n,:\"{}[]")
)

func newByteSet(members string) (set [256]bool) {
	for i := range len(members) {
		set[members[i]] = true
	}
	return set
}

// skipBytes returns the offset of the first byte from offset on that is not in set, or len(text).
func skipBytes(text string, offset int, set *[256]bool) int {
	for offset < len(text) && set[text[offset]] {
		offset++
	}
	return offset
}

// readValue returns the first value from offset on, and the offset after it. The value is empty at a closing bracket
// and at the end of text. index may be nil.
func readValue(text string, offset int, index *Index) (value Value, end int) {
	start := skipBytes(text, offset, &separators)
	if start == len(text) {
		return "", start
	}
	if index != nil {
		if length := index.findLength(text[start:]); length > 0 {
			return Value(text[start : start+length]), start + length
		}
	}
	switch text[start] {
	case '"':
		if end = skipShortPlainText(text, start+1); end == len(text) || text[end] != '"' {
			end = bytescan.FindStringEnd(text, end)
		}
		end = min(end+1, len(text))
	case '{', '[':
		end = min(bytescan.FindClosingBracket(text, start)+1, len(text))
	default:
		for end = start; end < len(text) && !scalarDelimiters[text[end]]; {
			end++
		}
	}
	return Value(text[start:end]), end
}

// readName returns the decoded member name from offset on, and the offset after it. isName is false if the next value
// is not a string.
func readName(text string, offset int) (name string, end int, isName bool) {
	start := skipBytes(text, offset, &separators)
	if start == len(text) || text[start] != '"' {
		return "", start, false
	}
	if end = skipShortPlainText(text, start+1); end < len(text) && text[end] == '"' {
		return text[start+1 : end], end + 1, true
	}
	quoted, end := readValue(text, start, nil)
	return quoted.Text(), end, quoted.IsString()
}

// skipShortPlainText advances offset over a few words, up to a quote, a backslash or a control character. Most
// strings end there, and so need no call to a vector kernel.
func skipShortPlainText(text string, offset int) int {
	const wordBytes, maxWordCount, lowBits, highBits = 8, 3, 0x0101010101010101, 0x8080808080808080
	for range maxWordCount {
		if len(text)-offset < wordBytes {
			for offset < len(text) && text[offset] >= ' ' && text[offset] != '"' && text[offset] != '\\' {
				offset++
			}
			return offset
		}
		word := binary.LittleEndian.Uint64(viewAsBytes(text)[offset:])
		// Each subtraction sets the high bit of the first byte that it matches.
		matches := ((word ^ '"'*lowBits) - lowBits) | ((word ^ '\\'*lowBits) - lowBits) | (word - ' '*lowBits)
		if matches &= highBits &^ word; matches != 0 {
			return offset + bits.TrailingZeros64(matches)/8
		}
		offset += wordBytes
	}
	return offset
}
