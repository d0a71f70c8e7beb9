package extract

import (
	"strings"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

var (
	copulas      = rules.GetWords("copulas")
	adverbs      = rules.GetWords("adverbs")
	prepositions = rules.GetWords("prepositions")

	fillerBytes   = lex.ParseByteSet("a-zA-Z0-9_.@'/-")
	versionBytes  = lex.ParseByteSet("0-9v.")
	plainWordEnds = lex.ParseByteSet(" \t\r\n,:;)\"")
	// particles link a label to its value in scripts without spaces.
	particles = []string{"は", "が", "を", "是", "为", "為", "는", "은", "가", "이"}
)

// extractProse follows a label through the few words before its value, as in "the phone number on file is x".
func (c *Context) extractProse(l textLabel) bool {
	const maxFillerBytes = 56
	text, phraseEnd, offset := c.Text, l.End, l.after
	// The value can answer a question: "Your date of birth? It's 1 May 1990".
	if answer := lex.SkipAny(text, l.End, ". It's ", "? It's ", ". It is ", "? It is "); answer > l.End {
		return c.extractPredicate(l, l.End, answer, classify.SyntaxProse)
	}
	if isAbbreviation(text, l.Start, offset+1) || lex.HasPrefixAt(text, offset-1, "? ") {
		offset++
	}
	for fillerCount := 0; offset-l.End < maxFillerBytes; fillerCount++ {
		next := lex.SkipAtMost(text, offset, lex.Blanks, 64)
		if closed := lex.SkipAtMost(text, offset, labelClosers, 4); closed > offset && lex.ByteAt(text, closed) == ':' {
			next, l.after = closed, closed
		}
		if skipOperator(text, next) > next {
			l.column = c.classifyPhrase(l, phraseEnd)
			return c.extractAssignment(l, next, phraseEnd > l.End)
		}
		if lex.IsWide(text, next) {
			afterParticle := lex.SkipAny(text, next, particles...)
			if afterParticle > next && c.extractPredicate(l, phraseEnd,
				lex.SkipAny(text, afterParticle, "、", "，", "：", ":"), classify.SyntaxLiteral) ||
				c.extractPredicate(l, phraseEnd, next, classify.SyntaxProse) {
				return true
			}
			_, size := utf8.DecodeRuneInString(text[next:])
			if offset, phraseEnd = next+size, next+size; lex.SkipAny(text, next, "。", "、", "，") > next {
				return false
			}
			continue
		}
		if length := strings.IndexByte(lex.SliceAfter(text, next, 32), ')'); length > 0 && text[next] == '(' &&
			next > offset &&
			skipOperator(text, next+length+1) > next+length+1 {
			offset = next + length + 1
			continue
		}
		if before := lex.ByteAt(text, next-1); next == offset && before < 0x80 && !lex.IsOneOf(before, "' ") ||
			next >= len(text) {
			return false
		}
		wordEnd := lex.SkipWord(text, next, fillerBytes, 40)
		word := text[next:wordEnd]
		if copulas.Contains(word) || word == "-" {
			if c.extractPredicate(l, phraseEnd, lex.SkipAny(text, wordEnd, ":"), classify.SyntaxLiteral) {
				return true
			}
			if !prepositions.Contains(word) && !strings.EqualFold(word, "as") {
				return false
			}
		} else if word == "" || !lex.Lowercase.ContainsAll(word) || text[l.Start] == '-' ||
			!plainWordEnds[lex.ByteAt(text, wordEnd)] {
			if c.extractAdjacentValue(l, phraseEnd, next, fillerCount) {
				return true
			}
		}
		isVersion := strings.Contains(word, ".") && versionBytes.ContainsAll(word)
		if word == "" || isVersion || word[0] == '-' && word != "-" ||
			strings.HasSuffix(word, ".") && !isAbbreviation(text, next, wordEnd) {
			return false
		}
		offset, phraseEnd = wordEnd, wordEnd
	}
	return false
}

// isAbbreviation recognizes the "Tel." or "No." before a number.
func isAbbreviation(text string, start, end int) bool {
	return end-start <= 5 && lex.ByteAt(text, end-1) == '.' &&
		lex.IsOneOf(lex.ByteAt(text, lex.SkipAtMost(text, end, lex.Blanks, 1)), "0123456789+(:")
}

// extractPredicate yields the value after a word such as "is". quoted is its syntax if it has quotes.
func (c *Context) extractPredicate(l textLabel, phraseEnd, start int, quoted classify.Syntax) bool {
	const maxAdverbs, maxPlainWordBytes = 3, 12
	text := c.Text
	start = lex.SkipAtMost(text, start, lex.Blanks, 4)
	for range maxAdverbs {
		end := lex.SkipAtMost(text, start, lex.Letters, maxPlainWordBytes)
		if !lex.IsOneOf(lex.ByteAt(text, end), " :") || !adverbs.Contains(text[start:end]) {
			break
		}
		start = lex.SkipAtMost(text, end+1, lex.Blanks, 4)
	}
	end := lex.SkipAtMost(text, start, lex.Lowercase, maxPlainWordBytes)
	isPlainWord := end > start && end < start+maxPlainWordBytes && plainWordEnds[lex.ByteAt(text, end)]
	isVerb := strings.EqualFold(l.name, "pass") && (phraseEnd > l.End || lex.HasPrefixAt(text, l.after, " to "))
	if isPlainWord || isVerb || lex.IsWide(text, start) && lex.SkipAny(text, start, wideQuotes...) == start {
		return false
	}
	under := c.classifyPhrase(l, phraseEnd)
	if under.label.Kind == classify.KindSecret || under.label.Confidence < classify.ConfidenceHigh {
		quoted = classify.SyntaxProse
	}
	return under.label.IsSensitive() && c.extractValue(newValueContext(under, classify.SyntaxProse, quoted), start)
}

// extractAdjacentValue yields a value that only spaces separate from its label: a flag's, SQL's or netrc's.
func (c *Context) extractAdjacentValue(l textLabel, phraseEnd, start, fillerCount int) bool {
	text := c.Text
	v := newValueContext(c.classifyPhrase(l, phraseEnd), classify.SyntaxProse, classify.SyntaxProse)
	isUppercase := lex.Lowercase.Count(text[l.Start:phraseEnd]) == 0 && lex.Uppercase[text[phraseEnd-1]]
	lastWord := text[lex.SkipBack(text, phraseEnd, lex.Letters, 8):phraseEnd]
	isQuestion := text[l.after-1] == '?' && fillerCount == 0
	switch label := v.label; {
	case lex.HasPrefixFoldAt(text, start-len("_password BY "), "_password BY '"):
		// MySQL's IDENTIFIED WITH caching_sha2_password BY 'x'.
		v.label, v.quoted = classify.Password, classify.SyntaxLiteral
	case !label.IsSensitive(), text[start] == '-':
		return false
	case text[l.Start] == '-' && fillerCount == 0:
		v.unquoted, v.quoted = classify.SyntaxExpression, classify.SyntaxLiteral
	case strings.EqualFold(l.name, "pass") && !isUppercase:
		return false
	case label.Kind == classify.KindPersonName:
		if !isQuestion && !lex.Quotes[text[start]] &&
			(fillerCount > 0 || !rules.GivenNames.Contains(text[start:lex.Skip(text, start, lex.Letters)])) {
			return false
		}
	case label.Kind > classify.KindPIN:
		start = lex.SkipAny(text, start, "#", "nº ", "n° ")
	case fillerCount > 0 && (label.Confidence < classify.ConfidenceHigh || prepositions.Contains(lastWord) ||
		fillerCount > 2):
		return false
	case label.Kind == classify.KindPassword && text[start] == '\'' && fillerCount == 0 &&
		(isUppercase || !strings.HasSuffix(text[:l.End], "identified by")):
		v.quoted = classify.SyntaxLiteral
	}
	return c.extractValue(v, start)
}
