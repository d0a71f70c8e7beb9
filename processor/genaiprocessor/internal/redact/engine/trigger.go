package engine

import (
	"slices"
	"sync"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/detect"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/extract"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/prefilter"
)

// triggerSet maps anchors to their triggers. It is immutable.
type triggerSet struct {
	finder *prefilter.Finder
	// anchorTriggers has the index in triggers of each of the finder's patterns.
	anchorTriggers []int32
	triggers       []trigger
}

// trigger is the check that runs at an anchor. Exactly one of its fields other than resumeIndex is set.
type trigger struct {
	detector  detect.Detector
	extractor extract.Extractor
	structure structureKind
	// resumeIndex selects the resume offset, which the extractors of labels share.
	resumeIndex int
}

type structureKind uint8

const (
	structureMarker structureKind = iota + 1
	structureHexDump
	// structureJWK only prompts the search for a document.
	structureJWK
)

// getBuiltInTriggers compiles the triggers of the default settings once, since that is most of the start-up time.
var getBuiltInTriggers = sync.OnceValue(func() triggerSet { return compileTriggers(nil, nil) })

// compileTriggers returns the built-in triggers, with those of a user's keys and patterns.
func compileTriggers(keys []string, patterns []detect.Detector) (set triggerSet) {
	var anchors []prefilter.Pattern
	addTrigger := func(t trigger, own ...prefilter.Pattern) {
		if t.resumeIndex = len(set.triggers); t.extractor.IsLabel {
			t.resumeIndex = 0
		}
		anchors = append(anchors, own...)
		set.anchorTriggers = append(set.anchorTriggers, slices.Repeat([]int32{int32(len(set.triggers))}, len(own))...)
		set.triggers = append(set.triggers, t)
	}
	addTrigger(trigger{structure: structureMarker}, prefilter.NewLiteralPattern(marker.RedactedOpening),
		prefilter.NewLiteralPattern(marker.TruncatedOpening), prefilter.NewLiteralPattern(marker.OmittedOpening))
	addTrigger(trigger{structure: structureHexDump},
		prefilter.NewLiteralPattern("0000: ", lex.HexDigits, lex.HexDigits),
		prefilter.NewLiteralPattern("00000000  ", lex.HexDigits, lex.HexDigits, lex.Blanks))
	addTrigger(trigger{structure: structureJWK}, prefilter.NewLiteralPattern("kty", lex.ParseByteSet(`"':\`)))
	for _, detector := range append(detect.NewBuiltInDetectors(), patterns...) {
		addTrigger(trigger{detector: detector}, detector.Anchors...)
	}
	for _, extractor := range extract.NewExtractors(keys) {
		addTrigger(trigger{extractor: extractor}, extractor.Anchors...)
	}
	set.finder = prefilter.NewFinder(anchors)
	return set
}
