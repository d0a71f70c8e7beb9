package run

import (
	"slices"
	"strings"
)

// shortIDLength is enough for hexadecimal IDs, and keeps IDs that are words readable.
const shortIDLength = 12

// NewIDShortener returns a function that returns the shortest prefix of an ID, of at least shortIDLength bytes, that is
// unique among ids. It sorts ids.
func NewIDShortener(ids []string) func(id string) string {
	slices.Sort(ids)
	return func(id string) string {
		index, _ := slices.BinarySearch(ids, id)
		isShared := func(prefix string) bool {
			return index > 0 && strings.HasPrefix(ids[index-1], prefix) ||
				index+1 < len(ids) && strings.HasPrefix(ids[index+1], prefix)
		}
		for end := range id {
			if end >= shortIDLength && !isShared(id[:end]) {
				return id[:end]
			}
		}
		return id
	}
}
