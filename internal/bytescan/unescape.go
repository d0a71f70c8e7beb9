package bytescan

import "strings"

// ShortEscapes maps the byte after a backslash to the byte that the two encode, or to 0.
var ShortEscapes = [256]byte{
	'"': '"', '\'': '\'', '\\': '\\', '/': '/', 'n': '\n', 'r': '\r', 't': '\t', 'b': '\b', 'f': '\f',
}

func hashEscapeLetter(letter byte) byte { return (letter + letter>>5) % 16 }

// lettersByHash and valuesByHash are the kernel's form of ShortEscapes, without \b, whose hash is that of \r.
var lettersByHash, valuesByHash = func() (letters, values [16]byte) {
	for _, letter := range []byte(`"'\/nrtf`) {
		letters[hashEscapeLetter(letter)], values[hashEscapeLetter(letter)] = letter, ShortEscapes[letter]
	}
	return letters, values
}()

// shuffles has, for each mask of bytes to remove from eight, the indexes of the others.
var shuffles = func() (table [256]uint64) {
	for removed := range table {
		for index := 7; index >= 0; index-- {
			if removed>>index&1 == 0 {
				table[removed] = table[removed]<<8 | uint64(index)
			}
		}
	}
	return table
}()

// UnescapeShort decodes source up to the first backslash that does not start one of ShortEscapes.
// destination must be at least as long as source, and its bytes after written can be overwritten.
func UnescapeShort(destination []byte, source string) (written, read int) {
	if hasAVX2 && len(source) > blockBytes {
		written, read = unescapeShortAVX2(destination[:len(source)], source, &lettersByHash, &valuesByHash, &shuffles)
	}
	restWritten, restRead := unescapeShortPortable(destination[written:], source[read:])
	return written + restWritten, read + restRead
}

func unescapeShortPortable(destination []byte, source string) (written, read int) {
	for {
		count := strings.IndexByte(source[read:], '\\')
		if count < 0 {
			return written + copy(destination[written:], source[read:]), len(source)
		}
		written, read = written+copy(destination[written:], source[read:read+count]), read+count
		if read+1 == len(source) || ShortEscapes[source[read+1]] == 0 {
			return written, read
		}
		destination[written] = ShortEscapes[source[read+1]]
		written, read = written+1, read+2
	}
}
