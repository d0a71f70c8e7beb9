package decode

import (
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

const maxPrefixBytes = 256

// RemoveLinePrefixes decodes the run of lines around line that share a prefix, such as a line number, a file name,
// a timestamp, a comment sign or a diff's first column. It returns the lines that it read.
// The view is empty if they share only indentation, or nothing.
func (v *View) RemoveLinePrefixes(source string, line lex.Range) lex.Range {
	template := lex.SliceAfter(source[:line.End], line.Start, maxPrefixBytes)
	run, isDiff := line, template != "" && lex.IsOneOf(template[0], "+-")
	hasPrefix := isDiff
	for _, getAdjacent := range [...]func(string, lex.Range) (lex.Range, bool){lex.NextLine, lex.PreviousLine} {
		for other, hasOther := getAdjacent(source, line); hasOther; other, hasOther = getAdjacent(source, other) {
			text, templateLength, length := other.Slice(source), 0, 0
			if !isDiff {
				templateLength, length = matchPrefix(template, text)
				isDiff = templateLength == 0 && run == line && isDiffLine(template) && isDiffLine(text)
			}
			if isDiff && !isDiffLine(text) || !isDiff && templateLength == 0 {
				break
			}
			// An otherwise empty line can lack the prefix's trailing blanks.
			if !isDiff && (length < len(text) || lex.Skip(template, templateLength, lex.Blanks) == templateLength) {
				template = template[:templateLength]
			}
			hasPrefix = hasPrefix || !isDiff || text[0] != ' '
			run = lex.Range{Start: min(run.Start, other.Start), End: max(run.End, other.End)}
		}
	}
	if v.Reset(run.Start); run == line || !hasPrefix {
		return run
	}
	source = source[:run.End]
	for line, hasLine := lex.FindLine(source, run.Start), true; hasLine; line, hasLine = lex.NextLine(source, line) {
		length := 1
		if !isDiff {
			_, length = matchPrefix(template, line.Slice(source))
		}
		v.Substitute(source, line.Start, line.Start+length, "")
	}
	v.Finish(source, run.End)
	return run
}

func isDiffLine(line string) bool { return line != "" && lex.IsOneOf(line[0], "+- ") }

var (
	// prefixEnds are the bytes that can end a prefix. 0x92 and 0x82 end the characters → and │.
	prefixEnds = lex.ParseByteSet(" \t:|>]#/*;\x92\x82-")
	logLevels  = lex.NewWordSet("trace debug info notice warn warning error fatal critical stdout stderr")
)

// matchPrefix returns the lengths of the longest equivalent prefixes of a and b that end in a delimiter.
// Numbers are equivalent whatever their padding, as are log levels, and grep's : and -.
func matchPrefix(a, b string) (lengthA, lengthB int) {
	i, j, hasContent := 0, 0, false
	for i < len(a) && j < len(b) {
		if a[i] != b[j] || lex.Digits[a[i]] {
			if nextI, nextJ := skipVariable(a, i), skipVariable(b, j); nextI > i && nextJ > j {
				i, j, hasContent = nextI, nextJ, true
				continue
			}
		}
		isGrepSeparator := i > 0 && lex.IsOneOf(a[i], ":-") && lex.IsOneOf(b[j], ":-")
		if a[i] != b[j] && !isGrepSeparator {
			break
		}
		hasContent = hasContent || !lex.Blanks[a[i]]
		isInsideName := lex.IsOneOf(a[i], "-/") && lex.Letters[lex.ByteAt(a, i-1)]
		if i, j = i+1, j+1; hasContent && prefixEnds[a[i-1]] && !isInsideName {
			lengthA, lengthB = i, j
		}
	}
	return lengthA, lengthB
}

// skipVariable advances over a left-padded decimal or hexadecimal number, or a log level.
func skipVariable(text string, offset int) int {
	if !lex.StartsWord(text, offset) && !lex.Digits[text[offset]] {
		return offset
	}
	start := offset
	if padding := lex.SkipBack(text, offset, lex.Blanks, 16); padding == 0 || text[padding-1] == '[' {
		start = lex.Skip(text, offset, lex.Blanks)
	}
	if end := lex.Skip(text, start, lex.HexDigits); lex.Digits.Count(text[start:end]) > 0 {
		return end
	}
	if end := lex.Skip(text, offset, lex.Letters); logLevels.Contains(text[offset:end]) {
		return end
	}
	return offset
}
