package diff

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAlignmentCoversBothSequencesInOrder(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	for _, maxLength := range []int{1, 3, 10, 50, 300, 20_000} {
		a, b := source.Perm(maxLength), source.Perm(maxLength/2+source.IntN(maxLength))
		var nextA, nextB int
		for _, pair := range alignSequences(len(a), len(b), func(i, j int) int32 { return int32((a[i] + b[j]) % 2) }) {
			if pair.a >= 0 {
				require.Equal(t, nextA, pair.a)
				nextA++
			}
			if pair.b >= 0 {
				require.Equal(t, nextB, pair.b)
				nextB++
			}
			if pair.a >= 0 && pair.b >= 0 {
				require.Equal(t, 1, (a[pair.a]+b[pair.b])%2)
			}
		}
		assert.Equal(t, []int{len(a), len(b)}, []int{nextA, nextB})
	}
}

func TestCompareLinesListsOnlyChanges(t *testing.T) {
	assert.Equal(t, []Line{{"a", "old"}, {"b", "new"}, {"b", "added"}},
		compareLines([]string{"1", "old", "2", "3"}, []string{"1", "new", "2", "added", "3"}))
}
