package bytescan

// windowBytes is the length that the kernels of this file read in one iteration.
const windowBytes = 2 * blockBytes

// FindClosingBracket returns the offset of the bracket that closes the JSON object or array at start, or len(text).
// It counts the brackets outside strings, whatever their type.
func FindClosingBracket(text string, start int) int {
	if hasAVX2 && len(text) >= windowBytes && start >= 0 {
		// The kernel stops at a backslash outside strings, which occurs only in invalid JSON.
		if offset := findClosingBracketAVX2(text, start); offset == len(text) || text[offset] != '\\' {
			return offset
		}
	}
	return findClosingBracketPortable(text, start)
}

func findClosingBracketPortable(text string, start int) int {
	depth := 0
	for offset := start; offset < len(text); offset++ {
		switch text[offset] {
		case '"':
			offset = FindStringEnd(text, offset+1)
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return offset
			}
		}
	}
	return len(text)
}

// SkipValidString returns the offset, from start on, of the first unescaped quote, control character, or escaped byte
// other than a quote, a backslash, n, r and t. It returns len(text) if there is none.
func SkipValidString(text string, start int) int {
	if hasAVX2 && len(text) >= windowBytes && start >= 0 {
		return skipValidStringAVX2(text, start)
	}
	return skipValidStringPortable(text, start)
}

func skipValidStringPortable(text string, start int) int {
	for offset := start; offset < len(text); offset++ {
		switch b := text[offset]; {
		case b < ' ' || b == '"':
			return offset
		case b == '\\' && offset+1 < len(text):
			offset++
			if b = text[offset]; b != '"' && b != '\\' && b != 'n' && b != 'r' && b != 't' {
				return offset
			}
		}
	}
	return len(text)
}
