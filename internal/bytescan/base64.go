package bytescan

// Base64RunBytes is the length of the runs that FindBase64Run finds.
const Base64RunBytes = 24

// Base64Digits is the standard alphabet, without the padding.
var Base64Digits = func() (table [256]bool) {
	for _, b := range "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/" {
		table[b] = true
	}
	return table
}()

// FindBase64Run returns the first offset from start on at which Base64RunBytes base64 digits begin, or len(text).
func FindBase64Run(text string, start int) int {
	if hasAVX2 && start >= 0 && len(text)-start >= 2*blockBytes {
		start = skipToBase64RunAVX2(text, start)
	}
	return findBase64RunPortable(text, start)
}

// findBase64RunPortable reads each candidate backwards, so that it skips most bytes.
func findBase64RunPortable(text string, start int) int {
	for start+Base64RunBytes <= len(text) {
		next := start + Base64RunBytes
		for next > start && Base64Digits[text[next-1]] {
			next--
		}
		if next == start {
			return start
		}
		start = next
	}
	return len(text)
}
