package propagate

import (
	"fmt"
	"hash/maphash"
	"iter"
	"math/bits"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

const (
	// MaxTraceBytes bounds the values of one trace, at about 7,000 names.
	MaxTraceBytes = 2 << 20

	// A value is found by its probe: gramBytes to maxProbeBytes of it that no escaping changes.
	gramBytes, maxProbeBytes = 3, 15
	maxStride                = 6
	// valueOverheadBytes approximates the memory of a value besides its text, and traceOverheadBytes that of a trace.
	valueOverheadBytes, traceOverheadBytes = 128, 1024
)

// Values are the distinctive values of one trace. The zero value is empty. It is safe for concurrent use.
// Most traces have a few values and are kept for long, so it has no maps, which would be most of its memory.
type Values struct {
	mutex  sync.RWMutex
	values []value
	// chains has, at the hash of a probe, one more than the index of the last value with that hash.
	chains []int32
	// gramFilter has a bit at the hash of each gram that starts within the first stride bytes of a probe.
	gramFilter []uint64
	// stride is the distance between the offsets that a search must read to meet every probe.
	stride int
	// probeLengths has a bit for the length of each probe.
	probeLengths uint16
	// minLength is the length of the shortest value. It is read without the lock.
	minLength atomic.Int32
	// version changes with each added value.
	version   uint64
	byteCount int
}

// value with no rule is only a probe, which satisfies MayContain.
type value struct {
	text, rule string
	probe      lex.Range
	// previous continues the chain.
	previous      int32
	needsFullName bool
}

// Add adds the distinctive parts of candidates, and returns how many did not fit MaxTraceBytes.
func (v *Values) Add(candidates []Candidate) (refusedCount int64) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	for _, candidate := range candidates {
		// A conversation repeats its values.
		if v.contains(candidate.Value) {
			continue
		}
		selectValues(candidate, func(text string, needsFullName bool) {
			probe := selectProbe(text)
			switch {
			case probe.End-probe.Start < gramBytes || v.contains(text):
			case v.byteCount+len(text) > MaxTraceBytes:
				refusedCount++
			default:
				v.addValue(value{text: text, rule: candidate.Rule, probe: probe, needsFullName: needsFullName})
				v.addEscapedProbes(probe.Slice(text))
			}
		})
	}
	return refusedCount
}

// selectProbe returns the end of the longest run of ASCII letters and digits in text, or else the start of text.
func selectProbe(text string) (probe lex.Range) {
	for start := 0; start < len(text); start++ {
		end := lex.Skip(text, start, lex.Alphanumerics)
		if end-start > probe.End-probe.Start {
			probe = lex.Range{Start: start, End: end}
		}
		start = end
	}
	if probe.End-probe.Start < gramBytes {
		return lex.Range{End: min(len(text), maxProbeBytes)}
	}
	return lex.Range{Start: max(probe.Start, probe.End-maxProbeBytes), End: probe.End}
}

func (v *Values) contains(text string) bool {
	for known := range v.listValues(selectProbe(text).Slice(text)) {
		if known.text == text {
			return true
		}
	}
	return false
}

var probeSeed = maphash.MakeSeed()

func (v *Values) getChain(probe string) *int32 {
	return &v.chains[maphash.String(probeSeed, probe)&uint64(len(v.chains)-1)]
}

// listValues yields the values that have probe.
func (v *Values) listValues(probe string) iter.Seq[*value] {
	return func(yield func(*value) bool) {
		if len(v.values) == 0 {
			return
		}
		for link := *v.getChain(probe); link != 0; link = v.values[link-1].previous {
			if known := &v.values[link-1]; known.probe.Slice(known.text) == probe && !yield(known) {
				return
			}
		}
	}
}

// addEscapedProbes adds the escapes in which JSON can spell the first character of probe.
func (v *Values) addEscapedProbes(probe string) {
	if first, _ := utf8.DecodeRuneInString(probe); first >= utf8.RuneSelf {
		for _, escape := range [...]string{fmt.Sprintf(`\u%04x`, first), fmt.Sprintf(`\u%04X`, first)} {
			if !v.hasProbe(escape) {
				v.addValue(value{text: escape, probe: lex.Range{End: len(escape)}})
			}
		}
	}
}

func (v *Values) hasProbe(probe string) bool {
	for range v.listValues(probe) {
		return true
	}
	return false
}

func (v *Values) addValue(added value) {
	const minChainCount, filterWordsPerChain = 16, 4
	if len(v.values) == 0 {
		v.version, v.stride, v.byteCount = rand.Uint64(), maxStride, traceOverheadBytes
	}
	if length := int32(len(added.text)); len(v.values) == 0 || length < v.minLength.Load() {
		v.minLength.Store(length)
	}
	probeLength := added.probe.End - added.probe.Start
	v.stride, v.probeLengths = min(v.stride, probeLength-gramBytes+1), v.probeLengths|1<<probeLength
	v.version, v.byteCount = v.version+1, v.byteCount+len(added.text)+valueOverheadBytes
	firstUnindexed := len(v.values)
	if v.values = append(v.values, added); len(v.values) > len(v.chains) {
		v.chains, firstUnindexed = make([]int32, max(minChainCount, 2*len(v.chains))), 0
		v.gramFilter = make([]uint64, filterWordsPerChain*len(v.chains))
	}
	for index := firstUnindexed; index < len(v.values); index++ {
		probe := v.values[index].probe.Slice(v.values[index].text)
		chain := v.getChain(probe)
		v.values[index].previous, *chain = *chain, int32(index+1)
		for offset := range v.stride {
			word, bit := locateGram(v.gramFilter, probe[offset:])
			*word |= bit
		}
	}
}

// locateGram returns the position in filter of the gram that text starts with.
func locateGram(filter []uint64, text string) (word *uint64, bit uint64) {
	hash := (uint32(text[2])<<16 | uint32(text[1])<<8 | uint32(text[0])) * 0x9e3779b1
	return &filter[hash>>12&uint32(len(filter)-1)], 1 << (hash >> 26)
}

// forEachProbe calls visit with the offset and the value of each probe in text, until it returns false.
func (v *Values) forEachProbe(text string, visit func(offset int, known *value) bool) {
	v.mutex.RLock()
	defer v.mutex.RUnlock()
	filter, stride := v.gramFilter, v.stride
	for sampled := stride - 1; sampled+gramBytes <= len(text) && stride > 0; sampled += stride {
		if word, bit := locateGram(filter, text[sampled:sampled+gramBytes]); *word&bit == 0 {
			continue
		}
		for offset := sampled - stride + 1; offset <= sampled; offset++ {
			if word, bit := locateGram(filter, text[offset:]); *word&bit == 0 {
				continue
			}
			for lengths := v.probeLengths; lengths != 0; lengths &= lengths - 1 {
				end := offset + bits.TrailingZeros16(lengths)
				if end > len(text) {
					break
				}
				for known := range v.listValues(text[offset:end]) {
					if !visit(offset, known) {
						return
					}
				}
			}
		}
	}
}

// GetVersion returns a number that is different for each content of each Values.
func (v *Values) GetVersion() uint64 {
	v.mutex.RLock()
	defer v.mutex.RUnlock()
	return v.version
}

// MayContain reports whether text can contain a value, at any depth of escaping.
func (v *Values) MayContain(text string) (hasProbe bool) {
	if len(text) < int(v.minLength.Load()) {
		return false
	}
	v.forEachProbe(text, func(int, *value) bool {
		hasProbe = true
		return false
	})
	return hasProbe
}

// FindValues reports each occurrence of a value in text that is not part of a longer word.
func (v *Values) FindValues(text string, report func(r lex.Range, rule string)) {
	v.forEachProbe(text, func(offset int, known *value) bool {
		r := lex.Range{Start: offset - known.probe.Start, End: offset - known.probe.Start + len(known.text)}
		if known.rule != "" && lex.HasPrefixAt(text, r.Start, known.text) && isDelimited(text, r, known.rule) &&
			(!known.needsFullName || v.adjoinsName(text, r)) {
			report(r, known.rule)
		}
		return true
	})
}

// isDelimited reports whether r does not continue a word. A long secret also counts after a flag such as -p.
func isDelimited(text string, r lex.Range, rule string) bool {
	const minAttachedBytes = 12
	isWordRune := func(r rune) bool { return r < lex.FirstWideRune && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
	before, _ := utf8.DecodeLastRuneInString(text[:r.Start])
	after, _ := utf8.DecodeRuneInString(text[r.End:])
	if rule == rules.PersonName {
		return !isWordRune(before) && !isWordRune(after) && before != '_' && after != '_'
	}
	isInsideEscape := lex.IsOneOf(text[r.Start], "nrtbfu") && lex.IsEscaped(text, r.Start)
	return !isWordRune(after) && !isInsideEscape &&
		(!isWordRune(before) || r.End-r.Start >= minAttachedBytes || lex.ByteAt(text, r.Start-2) == '-')
}

// adjoinsName reports whether one space separates r from another known name, or from the placeholder of one.
func (v *Values) adjoinsName(text string, r lex.Range) bool {
	const maxNameBytes, placeholder = 48, marker.RedactedOpening + rules.PersonName
	if lex.ByteAt(text, r.End) == ' ' && (lex.HasPrefixAt(text, r.End+1, placeholder) ||
		v.contains(text[r.End+1:lex.SkipWord(text, r.End+1, lex.Letters, maxNameBytes)])) {
		return true
	}
	if lex.ByteAt(text, r.Start-1) != ' ' {
		return false
	}
	before := lex.SliceBefore(text, r.Start-1, len(placeholder)+marker.HashDigits+2)
	return strings.HasSuffix(before, "]") && strings.Contains(before, placeholder) ||
		v.contains(text[lex.SkipWordBack(text, r.Start-1, lex.Letters, maxNameBytes):r.Start-1])
}
