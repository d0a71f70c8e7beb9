package bytescan

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestFilterMatchesPortable(t *testing.T) {
	random, table := rand.New(rand.NewPCG(1, 2)), new(PairTable)
	for pair := range table {
		for lane := range LaneCount {
			table[pair][lane] = uint16(random.Uint32() & (random.Uint32() | random.Uint32())) // About a third pass.
		}
	}
	var actual Chunk
	for range 200 {
		for i := range actual.Text {
			actual.Text[i] = byte(random.Uint32())
		}
		expected, length := actual, 1+random.IntN(ChunkBytes)
		table.filterPortable(&expected, (length+blockBytes-1)/blockBytes*blockBytes)
		offsets := table.Filter(&actual, length)
		require.Equal(t, expected.State, actual.State)
		require.Equal(t, expected.Rejects[:length], actual.Rejects[:length])
		expectedOffsets := []uint16{}
		for offset, rejects := range expected.Rejects[:length] {
			require.Equal(t, rejects != 0xffff, expected.passed[offset/64]>>(offset%64)&1 == 1)
			if rejects != 0xffff {
				expectedOffsets = append(expectedOffsets, uint16(offset))
			}
		}
		require.Equal(t, expectedOffsets, offsets)
	}
}
