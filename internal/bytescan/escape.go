package bytescan

// escapeLetters maps a byte to the one after the backslash of its two-byte JSON escape, or to 0.
var escapeLetters = [256]byte{'"': '"', '\\': '\\', '\n': 'n', '\r': 'r', '\t': 't', '\b': 'b', '\f': 'f'}

// AppendEscaped appends source as the content of a JSON string, up to the first non-ASCII byte or control character
// without a two-byte escape. It returns the number of bytes read, and can overwrite the unused capacity of destination.
func AppendEscaped(destination []byte, source string) (extended []byte, read int) {
	if hasAVX2 && len(source) >= blockBytes {
		var written int
		written, read = escapeShortAVX2(destination[len(destination):cap(destination)], source, &escapeLetters)
		destination = destination[:len(destination)+written]
	}
	extended, restRead := appendEscapedPortable(destination, source[read:])
	return extended, read + restRead
}

func appendEscapedPortable(destination []byte, source string) (extended []byte, read int) {
	for {
		end := SkipPlainJSON(source, read)
		destination = append(destination, source[read:end]...)
		if end == len(source) || escapeLetters[source[end]] == 0 {
			return destination, end
		}
		destination, read = append(destination, '\\', escapeLetters[source[end]]), end+1
	}
}
