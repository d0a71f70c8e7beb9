package analyze

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
)

func TestPrefixHasherMatchesHashString(t *testing.T) {
	hasher := prefixHasher{text: strings.Repeat("a message, ", 20)}
	for _, length := range []int{40, 40, 150, 7, len(hasher.text), 1} {
		assert.Equal(t, dedup.HashString(hasher.text), hasher.hashAll(), length)
		assert.Equal(t, dedup.HashString(hasher.text[:length]), hasher.hashPrefix(length), length)
	}
}
