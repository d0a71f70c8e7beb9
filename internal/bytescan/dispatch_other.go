//go:build !amd64 || purego

package bytescan

const hasAVX2 = false

// The kernels are never called without AVX2.
var (
	findUnescapedAVX2      func(text string, start int, quote byte) int
	skipPlainJSONAVX2      func(text string, start int) int
	unescapeShortAVX2      func([]byte, string, *[16]byte, *[16]byte, *[256]uint64) (written, read int)
	escapeShortAVX2        func(destination []byte, source string, table *[256]byte) (written, read int)
	findClosingBracketAVX2 func(text string, start int) int
	skipValidStringAVX2    func(text string, start int) int
	findCandidateAVX2      func(text string, start int, pattern string) int
	filterPairsAVX2        func(table, state *[8]uint16, text *byte, rejects *uint16, passed *uint64, blockCount int)
	skipToBase64RunAVX2    func(text string, start int) int
)
