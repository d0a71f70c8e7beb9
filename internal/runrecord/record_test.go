package runrecord

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestKindIsKnown(t *testing.T) {
	for _, kind := range []Kind{"tool", "tool_part", "model", "agent", "step", "span"} {
		assert.True(t, kind.IsKnown(), kind)
	}
	assert.False(t, Kind("").IsKnown())
	assert.False(t, Kind("function").IsKnown())
}
