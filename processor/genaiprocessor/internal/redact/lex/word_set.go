package lex

import "strings"

// WordSet is a set of lowercase words.
type WordSet map[string]bool

// NewWordSet returns the set of the whitespace-separated words in list.
func NewWordSet(list string) WordSet {
	set := WordSet{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// UnmarshalText reads a whitespace-separated list.
func (w *WordSet) UnmarshalText(list []byte) error {
	*w = NewWordSet(string(list))
	return nil
}

// Contains looks word up, ignoring case.
func (w WordSet) Contains(word string) bool {
	var lowercase [32]byte
	if len(word) > len(lowercase) {
		return false
	}
	for i := range len(word) {
		switch b := word[i]; {
		case b >= 0x80:
			return w[strings.ToLower(word)]
		case Uppercase[b]:
			lowercase[i] = b + ('a' - 'A')
		default:
			lowercase[i] = b
		}
	}
	return w[string(lowercase[:len(word)])]
}
