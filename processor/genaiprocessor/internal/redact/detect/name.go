package detect

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/prefilter"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

const maxNameWords, maxNameWordBytes = 5, 48

var (
	nameParticles  = rules.GetWords("name_particles")
	nonNameWords   = rules.GetWords("non_name_words")
	ambiguousNames = rules.GetWords("ambiguous_names")
	nameTitles     = []string{"Mr. ", "Mrs. ", "Ms. ", "Dr. ", "Prof. ", "Mr ", "Mrs ", "Ms ", "Dr "}

	nameWordBytes   = lex.ParseByteSet("a-zA-Z'-")
	nameStartBytes  = lex.ParseByteSet("A-Z\xc3-\xd0")
	leadInEnds      = lex.ParseByteSet(", \n*")
	namePunctuation = lex.ParseByteSet(".,")
	// codeContinuations are the bytes that make the word before them part of an identifier, a call or a path.
	codeContinuations = lex.ParseByteSet("0-9_([{</@=")
)

func newNameDetectors() (detectors []Detector) {
	for list, isStrong := range map[string]bool{"strong_name_lead_ins": true, "weak_name_lead_ins": false} {
		for leadIn := range rules.GetWords(list) {
			leadIn = strings.ReplaceAll(leadIn, "-", " ")
			anchors := []prefilter.Pattern{
				prefilter.NewCaseInsensitivePattern(leadIn+" ", nameStartBytes).Prepend(lex.WordBoundary),
				prefilter.NewCaseInsensitivePattern(leadIn+",", lex.Whitespace,
					nameStartBytes).Prepend(lex.WordBoundary),
			}
			if isStrong {
				anchors = anchors[:1]
			}
			detectors = append(detectors, Detector{Anchors: anchors, Check: func(c *Context, offset int) int {
				checkLeadIn(c, offset+1, offset+1+len(leadIn), isStrong)
				return offset
			}})
		}
	}
	livesAnchors := []prefilter.Pattern{
		prefilter.NewLiteralPattern(" lives at "), prefilter.NewLiteralPattern(" lives in "),
	}
	return append(detectors, Detector{Anchors: livesAnchors, Check: func(c *Context, offset int) int {
		c.Report(findNameBefore(c.Text, offset, true), rules.PersonName)
		return offset
	}})
}

// CheckAnswer reports a full name that starts a text and that a comma follows, as in an answer to "What is your name?".
func CheckAnswer(c *Context) {
	const maxGivenNameBytes = 16
	if end := lex.SkipAtMost(c.Text, 0, lex.Letters, maxGivenNameBytes); end == 0 || !lex.Uppercase[c.Text[0]] ||
		lex.ByteAt(c.Text, end) != ' ' || !lex.Uppercase[lex.ByteAt(c.Text, end+1)] {
		return
	}
	if name := readName(c.Text, 0); name.startsWithGivenName && name.wordCount > 1 &&
		lex.SkipAny(c.Text, name.End, ", ", " and my ") > name.End {
		c.Report(name.Range, rules.PersonName)
	}
}

// checkLeadIn reports the name after the lead-in at [start, end).
func checkLeadIn(c *Context, start, end int, isStrong bool) {
	text := c.Text
	switch leadIn := text[start:end]; {
	case strings.EqualFold(leadIn, "name is"):
		// A file or a class also has a name.
		before := lex.SkipBack(text, start-1, lex.Letters, 8)
		isStrong = before < start-1 && c.Classify(text[before:start+len("name")]).Confidence == classify.ConfidenceHigh
	case len(leadIn) <= len("prof.") && !strings.EqualFold(leadIn, "dear") && isStrong:
		// In "5 ms. Then" and "Oak Dr. Apt 4" the abbreviation is not a title.
		previous := lex.SkipBack(text, start-1, lex.Alphanumerics, 24)
		followsName := previous < start-1 && !lex.Lowercase[text[previous]] &&
			!nonNameWords.Contains(text[previous:start-1])
		if !lex.Uppercase[leadIn[0]] || !lex.Lowercase[leadIn[1]] || followsName && leadIn[0] == 'D' {
			return
		}
	}
	name := readName(text, lex.SkipAtMost(text, end, leadInEnds, 3))
	isGreeting := text[start] == 'H' && text[end] == ' ' && lex.ByteAt(text, name.End) == ','
	if name.wordCount > 0 && (isStrong || isGreeting || name.startsWithGivenName) {
		c.Report(name.Range, rules.PersonName)
	}
}

// personName is a run of capitalized words, with any initials and particles between them.
type personName struct {
	lex.Range
	wordCount           int
	startsWithGivenName bool
}

func readName(text string, offset int) (name personName) {
	offset = lex.SkipAny(text, offset, nameTitles...)
	name.Range = lex.Range{Start: offset, End: offset}
	for range 2 * maxNameWords {
		word := text[offset:lex.SkipWord(text, offset, nameWordBytes, maxNameWordBytes)]
		word = strings.TrimRight(strings.TrimSuffix(word, "'s"), "'-")
		end := offset + len(word)
		first, size := utf8.DecodeRuneInString(word)
		next := lex.ByteAt(text, end)
		switch isInitial := size == len(word) && unicode.IsUpper(first) && word != "I"; {
		case isInitial:
			end = lex.SkipAny(text, end, ".")
		case name.wordCount > 0 && nameParticles[word]:
		case !isNameWord(word) || name.wordCount == maxNameWords || codeContinuations[next],
			next == '.' && lex.Letters[lex.ByteAt(text, end+1)], next == ':' && name.wordCount > 0:
			return name
		default:
			if name.wordCount == 0 {
				given, _, _ := strings.Cut(word, "-")
				name.startsWithGivenName = rules.GivenNames.Contains(given)
			}
			name.End, name.wordCount = end, name.wordCount+1
		}
		if lex.ByteAt(text, end) != ' ' {
			break
		}
		offset = end + 1
	}
	return name
}

// isNameWord accepts Anna, O'Brien, McDonald and Jean-Luc, and rejects CamelCase identifiers and acronyms.
func isNameWord(word string) bool {
	capitalCount, previous := 0, '-'
	for i, r := range word {
		if unicode.IsUpper(r) && previous != '-' && previous != '\'' {
			capitalCount++
			if i > len("Mac") || unicode.IsUpper(previous) || capitalCount > 1 {
				return false
			}
		} else if i == 0 && !unicode.IsUpper(r) {
			return false
		}
		previous = r
	}
	return len(word) > 1 && !nonNameWords.Contains(word) && !strings.HasPrefix(word, "I'")
}

// findDisplayName returns the name before the address at emailStart in `Name <address>` or `"Name" <address>`.
func findDisplayName(text string, emailStart int) lex.Range {
	if before := lex.SliceBefore(text, emailStart, 2); before != " <" && before != " (" {
		return lex.Range{}
	}
	return findNameBefore(text, lex.SkipBack(text, emailStart-2, lex.Quotes, 1), text[emailStart-1] == '<')
}

// findNameBefore returns the name that ends at end. Unless isExpected, it must start with a known given name.
func findNameBefore(text string, end int, isExpected bool) (found lex.Range) {
	for start, count := end+1, 0; count < maxNameWords && (count == 0 || lex.ByteAt(text, start-1) == ' '); count++ {
		start = lex.SkipWordBack(text, lex.SkipBack(text, start-1, namePunctuation, 1), nameWordBytes, maxNameWordBytes)
		name := readName(strings.Replace(text[start:end], ", ", " ", 1), 0)
		isWhole := name.wordCount > 0 && lex.StartsWord(text, start) && name.End >= end-start-1
		if isWhole && (name.startsWithGivenName || name.wordCount > 1 && isExpected) {
			if found = (lex.Range{Start: start, End: end}); name.startsWithGivenName && name.wordCount > 1 {
				break
			}
		}
	}
	return found
}

var fullNameBytes = lex.ParseByteSet("a-zA-Z0-9 .,'\x80-\xff-")

func matchLabeledName(text string, start int, confidence classify.Confidence, syntax classify.Syntax) lex.Range {
	const maxNameBytes = 96
	if confidence < classify.ConfidenceMedium && !lex.Uppercase[lex.ByteAt(text, start)] &&
		lex.ByteAt(text, start) < utf8.RuneSelf {
		return lex.Range{} // Most values under "name" are lowercase identifiers.
	}
	value, name := text[start:], readName(text, start)
	isWholeValue := confidence >= classify.ConfidenceMedium && syntax >= classify.SyntaxConfig &&
		len(value) <= maxNameBytes && fullNameBytes.ContainsAll(value)
	if isWholeValue && isPlausibleName(value, confidence, syntax) {
		return lex.Range{Start: start, End: len(text)}
	}
	// Under an ambiguous label, a literal that continues after the name is a title or a description.
	rest := strings.TrimLeft(text[name.End:], " ")
	if confidence < classify.ConfidenceHigh && syntax == classify.SyntaxLiteral && rest != "" &&
		!lex.IsOneOf(rest[0], ",(<") &&
		lex.SkipAny(rest, 0, "Jr", "Sr", "II", "MD", "PhD") == 0 {
		return lex.Range{}
	}
	switch {
	case name.wordCount == 0, classify.IsDummyValue(name.Slice(text)):
	case confidence == classify.ConfidenceHigh && (syntax != classify.SyntaxExpression || name.wordCount > 1),
		confidence >= classify.ConfidenceMedium && (name.wordCount > 1 || name.startsWithGivenName),
		name.wordCount > 1 && name.startsWithGivenName:
		return name.Range
	}
	return lex.Range{}
}

// isPlausibleName accepts a whole value that is not capitalized like a name: in one case, or in a script without case.
func isPlausibleName(value string, confidence classify.Confidence, syntax classify.Syntax) bool {
	words := strings.Fields(strings.ReplaceAll(value, ",", " "))
	for _, word := range words {
		first, _ := utf8.DecodeRuneInString(word)
		if !unicode.IsLetter(first) ||
			nonNameWords.Contains(strings.TrimRight(word, ".")) && len(word) > 2 && len(words) > 1 {
			return false
		}
	}
	switch {
	case len(words) == 0, len(words) > maxNameWords, len(value) < 2:
		return false
	case lex.HasUnspacedScript(value):
		return utf8.RuneCountInString(value) <= 8 &&
			classify.ClassifyLabel(value, nil).Kind == classify.KindNone
	case classify.IsDummyValue(value), len(words) == 1 && nonNameWords.Contains(words[0]) && len(value) > 2,
		len(words) == 1 && lex.Alphanumerics.ContainsAll(value) && len(classify.SplitWords(value)) > 2:
		return false
	case confidence == classify.ConfidenceHigh:
		isIdentifier := len(words) == 1 && lex.Lowercase[value[0]] &&
			(syntax != classify.SyntaxLiteral || strings.Contains(value, "."))
		return (!isIdentifier || rules.GivenNames.Contains(value)) &&
			!classify.ClassifyLabel(value, nil).IndicatesPerson() &&
			(len(words) < 3 || lex.Lowercase.Count(value) == 0 || !classify.IsSentence(value) ||
				readName(value, 0).End == len(value))
	}
	isSurnameFirst := len(words) == 2 && strings.Contains(value, ", ") && rules.GivenNames.Contains(words[1])
	return len(words) > 1 && (isSurnameFirst || rules.GivenNames.Contains(words[0]))
}

// IsDistinctiveName reports whether word identifies a person when it occurs alone, so that it is no ordinary word.
func IsDistinctiveName(word string) bool {
	return utf8.RuneCountInString(word) >= 3 && !ambiguousNames.Contains(word) && !nonNameWords.Contains(word) &&
		!nameParticles.Contains(word) || lex.HasUnspacedScript(word) && utf8.RuneCountInString(word) >= 2
}
