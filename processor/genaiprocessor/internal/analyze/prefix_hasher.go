package analyze

import "github.com/cespare/xxhash/v2"

// prefixHasher computes [dedup.HashString] of a text and of its prefixes. It resumes from the latest prefix, so a
// history and the one that it extends are hashed in one pass.
type prefixHasher struct {
	text string
	// digest covers text[:length] if length is not 0.
	digest xxhash.Digest
	length int
}

// hashPrefix returns the hash of text[:length], which must not be empty.
func (h *prefixHasher) hashPrefix(length int) uint64 {
	h.digest, h.length = h.computeDigest(length), length
	return h.digest.Sum64()
}

// hashAll returns the hash of text, which must not be empty. It keeps the latest prefix.
func (h *prefixHasher) hashAll() uint64 {
	digest := h.computeDigest(len(h.text))
	return digest.Sum64()
}

func (h *prefixHasher) computeDigest(length int) xxhash.Digest {
	digest, start := h.digest, h.length
	if start == 0 || start > length {
		digest.Reset()
		start = 0
	}
	_, _ = digest.WriteString(h.text[start:length]) // It never fails.
	return digest
}
