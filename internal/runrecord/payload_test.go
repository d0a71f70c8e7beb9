package runrecord

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestParsePayloadLimitsDepth(t *testing.T) {
	buildNestedArray := func(depth int) string {
		return strings.Repeat("[", depth) + "[],0" + strings.Repeat("]", depth)
	}
	assert.Equal(t, buildNestedArray(maxPayloadDepth-1), string(ParsePayload(buildNestedArray(maxPayloadDepth-1))))
	assert.Equal(t, `"`+buildNestedArray(maxPayloadDepth)+`"`, string(ParsePayload(buildNestedArray(maxPayloadDepth))))
	wide := "[" + strings.Repeat("{},", 500) + "0]"
	assert.Equal(t, wide, string(ParsePayload(" "+wide+"\n")))
	quoted := `["\\","\"` + strings.Repeat("[", 2*maxPayloadDepth) + `"]`
	assert.Equal(t, quoted, string(ParsePayload(quoted)))
	assert.Equal(t, "two\nlines", FormatPayload(ParsePayload("two\nlines")))
}
