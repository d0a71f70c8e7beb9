package marker

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestParseRedacted(t *testing.T) {
	for text, expected := range map[string]int{
		FormatRedacted("email", "") + " rest":   16,
		FormatRedacted("email", "0123456789ab"): 29,
		"[REDACTED:email:0123]":                 0,
		"[REDACTED:Email]":                      0,
		"[REDACTED:email":                       0,
		"REDACTED":                              0,
	} {
		_, length := ParseRedacted(text)
		assert.Equal(t, expected, length, text)
	}
}

func TestCutTruncated(t *testing.T) {
	kept, size := CutTruncated("head" + FormatTruncated(5000))
	assert.Equal(t, "head", kept)
	assert.Equal(t, 5000, size)

	forged := "head... <truncated, 4539578763621486 bytes total>"
	kept, size = CutTruncated(forged)
	assert.Equal(t, forged, kept)
	assert.Equal(t, len(forged), size)
}

func TestIsOmitted(t *testing.T) {
	assert.True(t, IsOmitted(FormatOmitted(12)))
	assert.False(t, IsOmitted("content "+FormatOmitted(12)))
	assert.False(t, IsOmitted("<omitted: content bytes>"))
}
