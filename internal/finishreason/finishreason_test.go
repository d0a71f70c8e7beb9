package finishreason

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestClassify(t *testing.T) {
	for reason, expected := range map[string]Class{
		"end_turn": Stop, "tool-calls": ToolCall, "MAX_TOKENS": Length, "pause_turn": Paused, "refusal": Refusal,
		"guardrail_intervened": ContentFilter, "MALFORMED_FUNCTION_CALL": Error, "other": Unknown, "": Unknown,
	} {
		assert.Equal(t, expected, Classify(reason), reason)
	}
}
