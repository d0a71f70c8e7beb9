package bytescan

import "math/bits"

const (
	// LaneCount is the number of consecutive pairs of bytes that a PairTable tests.
	LaneCount = 8
	// PairCount is the number of values of EncodePair.
	PairCount = 0x80 * pairRowLength
	// ChunkBytes is the most text that one call of Filter reads.
	ChunkBytes = 1024

	// pairRowLength is not a power of two, so that the rows do not compete for the same cache sets.
	pairRowLength = 100
)

// EncodePair returns the index of two adjacent bytes. It ignores their top bits, and the case of the first.
func EncodePair(previous, current byte) uint16 {
	return uint16(previous&0x5f) + uint16(current&0x7f)*pairRowLength
}

// PairTable is a shift-or filter for 16 buckets of patterns. Lane n of a pair's entry has a bit for each bucket
// in which no pattern can end n bytes after that pair.
type PairTable [PairCount][LaneCount]uint16

// Chunk is the input and the output of Filter.
type Chunk struct {
	// Text has the LaneCount bytes that precede the chunk, and then the chunk.
	Text [LaneCount + ChunkBytes]byte
	// State has the rejections that the preceding bytes contribute to the next offsets.
	State [LaneCount]uint16
	// Rejects has the buckets in which no pattern ends at each offset.
	Rejects [ChunkBytes]uint16

	// passed has a bit for each offset that some bucket passes, and offsets lists them.
	passed  [ChunkBytes / 64]uint64
	offsets [ChunkBytes + 2]uint16
}

// Filter fills c.Rejects for the first length offsets, and returns those that some bucket passes.
// It advances the state by length rounded up to whole blocks.
func (t *PairTable) Filter(c *Chunk, length int) []uint16 {
	blockCount := (min(length, ChunkBytes) + blockBytes - 1) / blockBytes
	if hasAVX2 && blockCount > 0 {
		filterPairsAVX2(&t[0], &c.State, &c.Text[LaneCount], &c.Rejects[0], &c.passed[0], blockCount)
	} else {
		t.filterPortable(c, blockCount*blockBytes)
	}
	if length%64 != 0 {
		c.passed[length/64] &= 1<<(length%64) - 1
	}
	count := 0
	for index, word := range c.passed[:(length+63)/64] {
		// Most words have at most two bits, which are written unconditionally so that no branch is mispredicted.
		end := count + bits.OnesCount64(word)
		for {
			c.offsets[count], word = uint16(index*64+bits.TrailingZeros64(word)), word&(word-1)
			c.offsets[count+1], word = uint16(index*64+bits.TrailingZeros64(word)), word&(word-1)
			if count += 2; word == 0 {
				break
			}
		}
		count = end
	}
	return c.offsets[:count]
}

// packLanes is one load on a little-endian CPU.
func packLanes(lanes []uint16) uint64 {
	return uint64(lanes[0]) | uint64(lanes[1])<<16 | uint64(lanes[2])<<32 | uint64(lanes[3])<<48
}

func (t *PairTable) filterPortable(c *Chunk, length int) {
	const half = LaneCount / 2
	low, high := packLanes(c.State[:half]), packLanes(c.State[half:])
	c.passed = [len(c.passed)]uint64{}
	for offset := range c.Rejects[:length] {
		entry := &t[EncodePair(c.Text[LaneCount+offset-1], c.Text[LaneCount+offset])]
		low, high = low|packLanes(entry[:half]), high|packLanes(entry[half:])
		if c.Rejects[offset] = uint16(low); uint16(low) != 0xffff {
			c.passed[offset/64] |= 1 << (offset % 64)
		}
		low, high = low>>16|high<<48, high>>16
	}
	for lane := range half {
		c.State[lane], c.State[half+lane] = uint16(low>>(16*lane)), uint16(high>>(16*lane))
	}
}
