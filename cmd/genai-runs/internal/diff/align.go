package diff

// maxTableCells limits the time and memory of alignSequences.
const maxTableCells = 16 << 20

// indexPair holds an index into each of two sequences, or -1 where one has no counterpart.
type indexPair struct{ a, b int }

// alignSequences returns the order-preserving alignment with the highest total score. getScore returns 0 for elements
// that cannot be paired. Above maxTableCells, elements are paired by index.
func alignSequences(lengthA, lengthB int, getScore func(a, b int) int32) (pairs []indexPair) {
	width := lengthB + 1
	isTooLarge := (lengthA+1)*width > maxTableCells
	// best[a*width+b] is the score of the suffixes that start at a and b.
	var best []int32
	if !isTooLarge {
		best = make([]int32, (lengthA+1)*width)
		for a := lengthA - 1; a >= 0; a-- {
			for b := lengthB - 1; b >= 0; b-- {
				cell := a*width + b
				best[cell] = max(best[cell+width], best[cell+1], best[cell+width+1]+getScore(a, b))
			}
		}
	}
	for a, b := 0, 0; a < lengthA || b < lengthB; {
		var score int32
		if a < lengthA && b < lengthB {
			score = getScore(a, b)
		}
		switch cell := a*width + b; {
		case score > 0 && (isTooLarge || best[cell] == best[cell+width+1]+score):
			pairs, a, b = append(pairs, indexPair{a, b}), a+1, b+1
		case b == lengthB || a < lengthA && (isTooLarge && a <= b || !isTooLarge && best[cell] == best[cell+width]):
			pairs, a = append(pairs, indexPair{a, -1}), a+1
		default:
			pairs, b = append(pairs, indexPair{-1, b}), b+1
		}
	}
	return pairs
}
