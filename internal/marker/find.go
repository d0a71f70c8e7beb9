package marker

import "strings"

// SizeMarker is a truncation or omission marker in a text.
type SizeMarker struct {
	// Size is the original size that the marker states, and End is the offset after the marker.
	Size, End int
}

// FindSizes returns the truncation and omission markers in text.
func FindSizes(text string) (markers []SizeMarker) {
	for end := 0; ; {
		distance := strings.IndexByte(text[end:], '>')
		if distance < 0 {
			return markers
		}
		end += distance + 1
		if _, size, ok := cutSize(text[:end], TruncatedOpening, truncatedClosing); ok {
			markers = append(markers, SizeMarker{size, end})
		} else if _, size, ok := cutSize(text[:end], OmittedOpening, omittedClosing); ok {
			markers = append(markers, SizeMarker{size, end})
		}
	}
}
