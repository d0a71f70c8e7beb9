package glob

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCapture(t *testing.T) {
	for _, c := range []struct {
		pattern, text, captured string
		matched                 bool
	}{
		{"chat", "chat", "", true},
		{"chat", "chats", "", false},
		{"round[{}]", "round[12]", "12", true},
		{"{}/*", "googleai/tuned/a", "googleai", true},
		{"*/{}", "googleai/tuned/a", "tuned/a", true},
		{"a*a", "a", "", false},
		{"*b*c", "cb", "", false},
		{"*", "", "", true},
	} {
		pattern := Compile(c.pattern)
		captured, matched := pattern.Capture(c.text)
		assert.Equal(t, c.matched, pattern.Match(c.text), c)
		assert.Equal(t, c.matched, matched, c)
		assert.Equal(t, c.captured, captured, c)
	}
}
