package bytescan

import (
	"bytes"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// guardedRegion is writable memory between two inaccessible pages.
type guardedRegion []byte

func mapGuardedRegion(t *testing.T, minBytes int) guardedRegion {
	t.Helper()
	pageBytes := os.Getpagesize()
	regionBytes := (minBytes + pageBytes - 1) / pageBytes * pageBytes
	mapping, err := unix.Mmap(-1, 0, regionBytes+2*pageBytes, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, unix.Munmap(mapping)) })
	region := mapping[pageBytes : pageBytes+regionBytes]
	require.NoError(t, unix.Mprotect(region, unix.PROT_READ|unix.PROT_WRITE))
	return region
}

// sliceAtEdge returns length bytes that end at the second guard page if isAtEnd is true, or else follow the first.
func (r guardedRegion) sliceAtEdge(length int, isAtEnd bool) []byte {
	if isAtEnd {
		return r[len(r)-length : len(r) : len(r)]
	}
	return r[:length:length]
}

func (r guardedRegion) copyToEdge(text string, isAtEnd bool) string {
	buffer := r.sliceAtEdge(len(text), isAtEnd)
	copy(buffer, text)
	return unsafe.String(unsafe.SliceData(buffer), len(buffer))
}

func allocateAtEdge[T any](t *testing.T, isAtEnd bool) *T {
	t.Helper()
	size := int(unsafe.Sizeof(*new(T)))
	return (*T)(unsafe.Pointer(&mapGuardedRegion(t, size).sliceAtEdge(size, isAtEnd)[0]))
}

// Each argument is adjacent to a guard page, so an access beyond that side of it faults.
func TestFunctionsAccessOnlyTheirArguments(t *testing.T) {
	for name, isAtEnd := range map[string]bool{"after a guard page": false, "before a guard page": true} {
		t.Run(name, func(t *testing.T) {
			defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
			const maxLength = 3*windowBytes + 2
			texts, others := mapGuardedRegion(t, maxLength), mapGuardedRegion(t, 2*maxLength)
			// Each unit keeps some kernel running to the end of the text, or stops it in the last byte.
			for _, unit := range []string{"a", " ", `\`, `a\n`, `\"`, "\n", "[", `["\\"`, "a \\\x00"} {
				for length := range maxLength + 1 {
					for _, suffix := range []string{"", `\`, `"`} {
						text := strings.Repeat(unit, length) + suffix
						text = texts.copyToEdge(text[len(text)-length:], isAtEnd)
						checkSearches(t, text)
						checkSubstrings(t, text, others, isAtEnd)
						checkEscapes(t, text, others, isAtEnd)
					}
				}
			}
			checkFilter(t, allocateAtEdge[PairTable](t, isAtEnd), allocateAtEdge[Chunk](t, isAtEnd))
		})
	}
}

func checkSearches(t *testing.T, text string) {
	t.Helper()
	for start := range len(text) + 2 {
		expected := [...]int{
			findUnescapedPortable(text, start, '"'), findUnescapedPortable(text, start, '\''),
			skipPlainJSONPortable(text, start), skipValidStringPortable(text, start),
			findClosingBracketPortable(text, start), findBase64RunPortable(text, start),
		}
		actual := [...]int{
			FindStringEnd(text, start), FindUnescaped(text, start, '\''),
			SkipPlainJSON(text, start), SkipValidString(text, start),
			FindClosingBracket(text, start), FindBase64Run(text, start),
		}
		if expected != actual {
			require.Equal(t, expected, actual, "text %q, start %d", text, start)
		}
	}
}

func checkSubstrings(t *testing.T, text string, patterns guardedRegion, isAtEnd bool) {
	t.Helper()
	for _, pattern := range []string{"z", `\`, `a"`, "azaaa", strings.Repeat("a", blockBytes) + `"`} {
		pattern = patterns.copyToEdge(pattern, isAtEnd)
		require.Equal(t, strings.Index(text, pattern), Index(text, pattern), "%q in %q", pattern, text)
		require.Equal(t, strings.Contains(text, pattern), Contains(text, pattern), "%q in %q", pattern, text)
		require.Equal(t, strings.Count(text, pattern), Count(text, pattern), "%q in %q", pattern, text)
	}
}

func checkEscapes(t *testing.T, text string, destinations guardedRegion, isAtEnd bool) {
	t.Helper()
	expected, destination := make([]byte, len(text)), destinations.sliceAtEdge(len(text), isAtEnd)
	expectedWritten, expectedRead := unescapeShortPortable(expected, text)
	written, read := UnescapeShort(destination, text)
	require.Equal(t, expectedRead, read, "%q", text)
	require.Equal(t, expected[:expectedWritten], destination[:written], "%q", text)

	expected, expectedRead = appendEscapedPortable(nil, text)
	for capacity := range len(expected) + 2 {
		actual, read := AppendEscaped(destinations.sliceAtEdge(capacity, isAtEnd)[:0], text)
		if read != expectedRead || !bytes.Equal(expected, actual) {
			t.Fatalf("AppendEscaped(%q) with capacity %d returned %q, %d; expected %q, %d",
				text, capacity, actual, read, expected, expectedRead)
		}
	}
}

func checkFilter(t *testing.T, table *PairTable, chunk *Chunk) {
	t.Helper()
	random := rand.New(rand.NewPCG(5, 6))
	for pair := range table {
		table[pair][random.IntN(LaneCount)] = uint16(random.Uint32())
	}
	// These bytes give the first and the last entry that EncodePair can index.
	for i := range chunk.Text {
		chunk.Text[i] = []byte{0, 0xff}[random.IntN(2)]
	}
	for length := range ChunkBytes + 1 {
		expected := *chunk
		table.filterPortable(&expected, (length+blockBytes-1)/blockBytes*blockBytes)
		table.Filter(chunk, length)
		isEqual := expected.Text == chunk.Text && expected.State == chunk.State && expected.Rejects == chunk.Rejects
		require.True(t, isEqual, "Filter differs from filterPortable at length %d", length)
	}
}
