package prefilter

import (
	"cmp"
	_ "embed"
	"slices"

	"github.com/otelcol-genai/otelcol-genai/internal/bytescan"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// window is the rarest part of a pattern, which is all that the first two stages match. It ends at index last.
type window struct{ pattern, last int32 }

// windowPlan has a window's pairs in each lane. Lane 0 is its end.
type windowPlan struct {
	window
	lanes [laneCount]pairList
	// frequency ranks windows by how many offsets pass every lane.
	frequency float64
}

// pairList is a set of encoded pairs, and their total frequency. Before the start of a pattern, pairs is nil,
// and accepts any.
type pairList struct {
	pairs     []uint16
	frequency float64
}

//go:embed sample.txt
var sample string

// NewFinder prepares a search. No pattern may be empty.
func NewFinder(patterns []Pattern) *Finder {
	f, b := &Finder{patterns: patterns}, newBuilder()
	plans := make([]windowPlan, len(patterns))
	for index, pattern := range patterns {
		plans[index] = b.selectWindow(pattern)
		plans[index].pattern = int32(index)
	}
	slices.SortStableFunc(plans, func(a, b windowPlan) int { return cmp.Compare(b.frequency, a.frequency) })
	for i := range plans {
		pattern := patterns[plans[i].pattern]
		f.buckets[b.assignBucket(pattern, &plans[i])].addWindow(pattern, plans[i].window)
	}
	for pair := range f.rejects {
		for lane := range laneCount {
			f.rejects[pair][lane] = ^(b.accepts[pair][lane] | b.openBuckets[lane])
		}
	}
	var chunk bytescan.Chunk
	for i := range chunk.Text {
		chunk.Text[i] = padding[0]
	}
	f.rejects.Filter(&chunk, laneCount)
	f.initialState = chunk.State
	return f
}

func (b *bucket) addWindow(pattern Pattern, w window) {
	for position := range laneCount {
		for member := range getSet(pattern, int(w.last)-(laneCount-1)+position).All() {
			b.accepts[position][member] |= 1 << (len(b.windows) % slotCount)
		}
	}
	b.windows = append(b.windows, w)
}

type builder struct {
	pairFrequencies [bytescan.PairCount]float64
	pairsBySets     map[[2]*lex.ByteSet]pairList
	// accepts is the inverse of Finder.rejects so far. openBuckets has the buckets that accept any pair in each lane.
	accepts     bytescan.PairTable
	openBuckets [laneCount]uint16
	// frequencies has the total frequency of each bucket's pairs in each lane.
	frequencies [bucketCount][laneCount]float64
}

func newBuilder() *builder {
	const sampleWeight = 0.7
	b := &builder{pairsBySets: map[[2]*lex.ByteSet]pairList{}}
	for first, firstFrequency := range byteFrequencies {
		for second, secondFrequency := range byteFrequencies {
			pair := bytescan.EncodePair(byte(first), byte(second))
			b.pairFrequencies[pair] += (1 - sampleWeight) * firstFrequency * secondFrequency
		}
	}
	for i := 1; i < len(sample); i++ {
		b.pairFrequencies[bytescan.EncodePair(sample[i-1], sample[i])] += sampleWeight / float64(len(sample))
	}
	return b
}

func getSet(pattern Pattern, index int) *lex.ByteSet {
	if index < 0 {
		return lex.AnyByte
	}
	return pattern[index]
}

// listPairs returns the pairs that can end at an index of pattern.
func (b *builder) listPairs(pattern Pattern, index int) pairList {
	if index < 0 {
		return pairList{frequency: 1}
	}
	sets := [2]*lex.ByteSet{getSet(pattern, index-1), pattern[index]}
	list, isCached := b.pairsBySets[sets]
	if isCached {
		return list
	}
	var isListed [bytescan.PairCount]bool
	seconds := slices.Collect(sets[1].All())
	for first := range sets[0].All() {
		for _, second := range seconds {
			if pair := bytescan.EncodePair(first, second); !isListed[pair] {
				isListed[pair], list.pairs = true, append(list.pairs, pair)
				list.frequency = min(1, list.frequency+b.pairFrequencies[pair])
			}
		}
	}
	b.pairsBySets[sets] = list
	return list
}

// selectWindow returns the rarest window. It ignores the lanes that reject little, and among equals prefers the first,
// because such a lane at the end of a window would accept most text for its whole bucket.
func (b *builder) selectWindow(pattern Pattern) (best windowPlan) {
	const maxUsefulFrequency = 0.1
	for last := range pattern {
		plan := windowPlan{last: int32(last), frequency: 1}
		for lane := range laneCount {
			plan.lanes[lane] = b.listPairs(pattern, last-lane)
			plan.frequency *= min(1, plan.lanes[lane].frequency/maxUsefulFrequency)
		}
		if last == 0 || plan.frequency < best.frequency {
			best = plan
		}
	}
	return best
}

// selectBuckets returns the range of buckets for the window of pattern that ends at index last. A window of character
// classes, or a short one, would make the lanes of other windows accept most text.
func selectBuckets(pattern Pattern, last int) (first, end int) {
	literalCount := 0
	for _, set := range pattern[max(0, last+1-laneCount) : last+1] {
		if set.CountMembers() <= 2 {
			literalCount++
		}
	}
	switch {
	case literalCount < 2:
		return 0, 4
	case last < 4:
		return 4, 6
	case last < 5:
		return 6, 8
	case last < 7:
		return 8, 11
	}
	return 11, bucketCount
}

func multiplyLanes(frequencies [laneCount]float64) float64 {
	product := 1.0
	for _, frequency := range frequencies {
		product *= frequency
	}
	return product
}

// assignBucket puts a window in the bucket where it adds the fewest false positives.
func (b *builder) assignBucket(pattern Pattern, plan *windowPlan) (best int) {
	var bestIncrease float64
	var bestFrequencies [laneCount]float64
	first, end := selectBuckets(pattern, int(plan.last))
	for bucket := first; bucket < end; bucket++ {
		frequencies := b.frequencies[bucket]
		for lane, list := range plan.lanes {
			if list.pairs == nil {
				frequencies[lane] = 1
			}
			for i := 0; i < len(list.pairs) && frequencies[lane] < 1; i++ {
				if b.accepts[list.pairs[i]][lane]>>bucket&1 == 0 {
					frequencies[lane] += b.pairFrequencies[list.pairs[i]]
				}
			}
		}
		increase := multiplyLanes(frequencies) - multiplyLanes(b.frequencies[bucket])
		if bucket == first || increase < bestIncrease {
			best, bestIncrease, bestFrequencies = bucket, increase, frequencies
		}
	}
	b.frequencies[best] = bestFrequencies
	for lane, list := range plan.lanes {
		if list.pairs == nil {
			b.openBuckets[lane] |= 1 << best
		}
		for _, pair := range list.pairs {
			b.accepts[pair][lane] |= 1 << best
		}
	}
	return best
}
