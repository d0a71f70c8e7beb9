package lex

import "encoding/binary"

// HashEnds hashes the length, the middle and the two ends of text. It selects a cache slot, whose content
// must be confirmed by comparison.
func HashEnds(text string) uint32 {
	const wordBytes, multiplier = 8, 0x9e3779b97f4a7c15
	hash := uint64(len(text))
	if len(text) < wordBytes {
		for i := range len(text) {
			hash = hash<<8 | uint64(text[i])
		}
	} else {
		for _, offset := range [...]int{0, (len(text) - wordBytes) / 2, len(text) - wordBytes} {
			hash = (hash ^ binary.LittleEndian.Uint64([]byte(text[offset:offset+wordBytes]))) * multiplier
			hash ^= hash >> 32
		}
	}
	return uint32(hash * multiplier >> 32)
}
