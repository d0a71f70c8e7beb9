package rawjson

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
)

const (
	// maxDepth is the standard decoder's limit on nested objects and arrays.
	maxDepth = 10000
	// invalidOffset is the result of a validate function for malformed text. Any other is the offset after the value.
	invalidOffset = -1
)

var (
	whitespace = newByteSet(" \t\r\n")
	digits     = newByteSet("0123456789")
	hexDigits  = newByteSet("0123456789abcdefABCDEF")
)

// IsValid reports whether the value is complete, well-formed JSON. It allows duplicate names and invalid UTF-8.
func (v Value) IsValid() bool { return validateDocument(string(v), nil) }

// IsTruncated reports whether the value is incomplete. Trailing text after a complete value is allowed.
func (v Value) IsTruncated() bool {
	first, _ := readValue(string(v), 0, nil)
	return first != "" && !first.IsValid()
}

// getByte returns the byte at offset, or 0 if offset is outside text.
func getByte(text string, offset int) byte {
	if uint(offset) < uint(len(text)) {
		return text[offset]
	}
	return 0
}

// validateDocument reports whether text is one valid value. It adds the nested values to index, which may be nil.
func validateDocument(text string, index *Index) bool {
	end := validateValue(text, skipBytes(text, 0, &whitespace), 0, index)
	return end != invalidOffset && skipBytes(text, end, &whitespace) == len(text)
}

func validateValue(text string, offset, depth int, index *Index) int {
	switch getByte(text, offset) {
	case '"':
		return validateString(text, offset)
	case '{':
		return validateContainer(text, offset, depth+1, '}', index)
	case '[':
		return validateContainer(text, offset, depth+1, ']', index)
	case 't':
		return validateLiteral(text, offset, "true")
	case 'f':
		return validateLiteral(text, offset, "false")
	case 'n':
		return validateLiteral(text, offset, "null")
	}
	return validateNumber(text, offset)
}

func validateContainer(text string, offset, depth int, closingBracket byte, index *Index) int {
	if depth > maxDepth {
		return invalidOffset
	}
	if offset = skipBytes(text, offset+1, &whitespace); getByte(text, offset) == closingBracket {
		return offset + 1
	}
	for {
		if closingBracket == '}' {
			if offset = validateName(text, offset); offset == invalidOffset {
				return invalidOffset
			}
		}
		if offset = skipBytes(text, offset, &whitespace); index == nil || depth > maxIndexedDepth {
			offset = validateValue(text, offset, depth, nil)
		} else {
			extentIndex := index.openExtent(offset)
			offset = validateValue(text, offset, depth, index)
			index.closeExtent(extentIndex, offset)
		}
		if offset == invalidOffset {
			return invalidOffset
		}
		switch offset = skipBytes(text, offset, &whitespace); getByte(text, offset) {
		case ',':
			offset++
		case closingBracket:
			return offset + 1
		default:
			return invalidOffset
		}
	}
}

// validateName validates a member's name and its colon.
func validateName(text string, offset int) int {
	if offset = skipBytes(text, offset, &whitespace); getByte(text, offset) != '"' {
		return invalidOffset
	}
	if offset = validateString(text, offset); offset == invalidOffset {
		return invalidOffset
	}
	if offset = skipBytes(text, offset, &whitespace); getByte(text, offset) != ':' {
		return invalidOffset
	}
	return offset + 1
}

func validateString(text string, offset int) int {
	for offset = skipShortPlainText(text, offset+1); getByte(text, offset) != '"'; {
		// Non-Latin text can consist of \u escapes, at each of which SkipValidString would stop.
		if strings.HasPrefix(text[offset:], `\u`) {
			offset++
		} else {
			offset = bytescan.SkipValidString(text, offset)
		}
		// offset is now at the closing quote, at an escaped byte, or at an error.
		switch getByte(text, offset) {
		case '"':
		case '/', 'b', 'f':
			offset++
		case 'u':
			if offset += len("u0000"); offset > len(text) || skipBytes(text[:offset], offset-4, &hexDigits) < offset {
				return invalidOffset
			}
		default:
			return invalidOffset
		}
	}
	return offset + 1
}

func validateLiteral(text string, offset int, literal string) int {
	if strings.HasPrefix(text[offset:], literal) {
		return offset + len(literal)
	}
	return invalidOffset
}

func validateNumber(text string, offset int) int {
	if getByte(text, offset) == '-' {
		offset++
	}
	if getByte(text, offset) == '0' {
		offset++
	} else {
		offset = validateDigits(text, offset)
	}
	if getByte(text, offset) == '.' {
		offset = validateDigits(text, offset+1)
	}
	if letter := getByte(text, offset); letter == 'e' || letter == 'E' {
		if sign := getByte(text, offset+1); sign == '+' || sign == '-' {
			offset++
		}
		offset = validateDigits(text, offset+1)
	}
	return offset
}

func validateDigits(text string, offset int) int {
	if end := skipBytes(text, offset, &digits); end > offset {
		return end
	}
	return invalidOffset
}
