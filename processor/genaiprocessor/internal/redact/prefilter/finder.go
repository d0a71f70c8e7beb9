// Package prefilter finds a thousand short patterns in one pass over a text.
//
// The first stage is a shift-or filter over pairs of bytes, which tests a window of eight bytes from each pattern.
// Patterns share 16 buckets. No table lookup depends on the previous one, which makes it many times faster than an
// Aho-Corasick automaton. The second stage selects the bucket's patterns whose window matches, and the third compares.
package prefilter

import (
	"math/bits"
	"slices"

	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
)

const (
	bucketCount = 16
	laneCount   = bytescan.LaneCount
	slotCount   = 64
	// padding is the text that patterns match before and after the text.
	padding = "\n\n\n\n\n\n\n\n"
)

// Finder searches for a fixed list of patterns. It is safe for concurrent use.
type Finder struct {
	rejects      bytescan.PairTable
	initialState [laneCount]uint16
	buckets      [bucketCount]bucket
	patterns     []Pattern
}

// bucket has the windows that share a bit of the first stage. The slot of a window is its index modulo slotCount.
type bucket struct {
	// accepts has, for each position in a window and each byte, a bit for each slot that accepts it.
	accepts [laneCount][256]uint64
	windows []window
}

// Hit is a match of the pattern with index Pattern at offset Start.
type Hit struct{ Pattern, Start int32 }

// AppendHits appends every match in text, ordered by Start and then by Pattern. The text is treated as padded with
// a newline on each side, so a match can start at offset -1. chunk is scratch space.
func (f *Finder) AppendHits(hits []Hit, text string, chunk *bytescan.Chunk) []Hit {
	firstHit := len(hits)
	chunk.State = f.initialState
	copy(chunk.Text[:laneCount], padding)
	for start := 0; start <= len(text); start += bytescan.ChunkBytes {
		if start > 0 {
			copy(chunk.Text[:laneCount], text[start-laneCount:])
		}
		length := copy(chunk.Text[laneCount:], text[start:])
		if length < bytescan.ChunkBytes {
			chunk.Text[laneCount+length], length = padding[0], length+1
		}
		for _, offset := range f.rejects.Filter(chunk, length) {
			w := (*[laneCount]byte)(chunk.Text[offset+1:])
			for passed := ^chunk.Rejects[offset]; passed != 0; passed &= passed - 1 {
				b := &f.buckets[bits.TrailingZeros16(passed)]
				a := &b.accepts
				if slots := a[0][w[0]] & a[1][w[1]] & a[2][w[2]] & a[3][w[3]] &
					a[4][w[4]] & a[5][w[5]] & a[6][w[6]] & a[7][w[7]]; slots != 0 {
					hits = f.confirmSlots(hits, text, start+int(offset), b.windows, slots)
				}
			}
		}
	}
	if len(hits) > firstHit+1 {
		slices.SortFunc(hits[firstHit:], func(a, b Hit) int {
			if a.Start != b.Start {
				return int(a.Start - b.Start)
			}
			return int(a.Pattern - b.Pattern)
		})
	}
	return hits
}

// confirmSlots appends the matches of the windows in slots that end at offset end of text.
func (f *Finder) confirmSlots(hits []Hit, text string, end int, windows []window, slots uint64) []Hit {
	for ; slots != 0; slots &= slots - 1 {
		for index := bits.TrailingZeros64(slots); index < len(windows); index += slotCount {
			w := windows[index]
			if start := end - int(w.last); start >= -1 && f.patterns[w.pattern].matches(text, start) {
				hits = append(hits, Hit{w.pattern, int32(start)})
			}
		}
	}
	return hits
}
