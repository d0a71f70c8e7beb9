package engine

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
)

const (
	// minCachedBytes is the length from which a scan costs more than a lookup.
	minCachedBytes = 32
	// maxCachedFindings bounds an entry, and so the cache, in bytes.
	maxCachedFindings = 128
)

// resultCache holds the findings of recent strings, since each model call repeats its conversation. It has no
// plaintext: a key is a 128-bit hash of the string and its context. A new entry replaces the one in its slot. It needs
// no lock, because a key that is read while it is overwritten matches no string.
type resultCache struct {
	seed uint64
	// clean holds the keys of strings without findings, which are the great majority.
	clean    [][2]atomic.Uint64
	findings []atomic.Pointer[cachedFindings]
}

// cacheKey is zero for a string that is not cached.
type cacheKey [2]uint64

type cachedFindings struct {
	key      cacheKey
	findings []Finding
}

func newResultCache(slots int) *resultCache {
	const cleanSlotsPerFindingsSlot = 32
	return &resultCache{
		seed:     rand.Uint64(),
		clean:    make([][2]atomic.Uint64, slots),
		findings: make([]atomic.Pointer[cachedFindings], max(1, slots/cleanSlotsPerFindingsSlot)),
	}
}

// loadCached appends the cached findings of text, if there are any. encoding distinguishes text with escapes.
func (s *Scanner) loadCached(text string, label classify.Label, encoding byte) (key cacheKey, isCached bool) {
	c := s.engine.cache
	if len(text) < minCachedBytes || s.options.CacheScope == 0 || len(c.clean) == 0 {
		return cacheKey{}, false
	}
	hash := xxh3.HashString128(text)
	// No other role affects a value.
	flags := [...]bool{
		label.IsIdentifier, label.Role == classify.RoleCredentials, s.options.IsIdentity, s.options.IsIdentifier,
		s.isInsideText,
	}
	var input [32]byte
	binary.LittleEndian.PutUint64(input[0:], hash.Hi)
	binary.LittleEndian.PutUint64(input[8:], hash.Lo)
	binary.LittleEndian.PutUint64(input[16:], s.options.CacheScope)
	copy(input[24:], []byte{byte(label.Kind), byte(label.Confidence), label.ValueOffset, encoding,
		byte(s.prefixLayers)})
	for i, isSet := range flags {
		if isSet {
			input[len(input)-1] |= 1 << i
		}
	}
	hash = xxh3.Hash128Seed(input[:], c.seed)
	key = cacheKey{hash.Hi, hash.Lo}
	if slot := &c.clean[key[0]&uint64(len(c.clean)-1)]; slot[0].Load() == key[0] && slot[1].Load() == key[1] {
		return key, true
	}
	entry := c.findings[key[0]&uint64(len(c.findings)-1)].Load()
	if entry == nil || entry.key != key {
		return key, false
	}
	for _, finding := range entry.findings {
		if finding.needsContext {
			finding.Value = strings.Clone(finding.Slice(text))
		}
		s.findings = append(s.findings, finding)
	}
	return key, true
}

// storeCached caches the findings of text from index first on.
func (s *Scanner) storeCached(key cacheKey, text string, first int) {
	c, findings := s.engine.cache, s.findings[first:]
	if key == (cacheKey{}) || len(findings) > maxCachedFindings || s.isInsideText && s.remainingWork < 0 {
		return
	}
	if len(findings) == 0 {
		slot := &c.clean[key[0]&uint64(len(c.clean)-1)]
		slot[0].Store(key[0])
		slot[1].Store(key[1])
		return
	}
	findings = slices.Clone(findings)
	for i := range findings {
		// A value is restored from the string, so one that had to be decoded cannot be cached.
		finding := &findings[i]
		if finding.needsContext = finding.Value != ""; finding.needsContext && finding.Value != finding.Slice(text) {
			return
		}
		finding.Value = ""
	}
	c.findings[key[0]&uint64(len(c.findings)-1)].Store(&cachedFindings{key, findings})
}
