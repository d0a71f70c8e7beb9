package engine

import (
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

const maxCleanBytes = 31

// cleanCache holds short strings that have no findings under their label, such as roles, types and tool names.
type cleanCache [2048]cleanEntry

type cleanEntry struct {
	label  classify.Label
	length uint8
	bytes  [maxCleanBytes]byte
}

func (c *cleanCache) getEntry(text string, label classify.Label) *cleanEntry {
	return &c[(lex.HashEnds(text)+uint32(label.Kind)+uint32(label.Role)<<5)%uint32(len(c))]
}

// IsKnownClean reports whether text is known to have no findings under label, apart from copies of known values.
func (s *Scanner) IsKnownClean(text string, label classify.Label) bool {
	if len(text) > maxCleanBytes {
		return false
	}
	if len(text) < s.engine.minFindingBytes && !label.IsSensitive() {
		return true
	}
	entry := s.clean.getEntry(text, label)
	return entry.label == label && string(entry.bytes[:entry.length]) == text
}

// markClean caches a text without findings, unless the options or a limit could have kept one from being found.
func (s *Scanner) markClean(text string, label classify.Label) {
	if len(text) <= maxCleanBytes && !s.options.IsIdentity && s.prefixLayers == 0 &&
		(!s.isInsideText || s.remainingWork >= 0) {
		entry := s.clean.getEntry(text, label)
		entry.label, entry.length = label, uint8(copy(entry.bytes[:], text))
	}
}
