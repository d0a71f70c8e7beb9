package classify

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

var (
	nonValues      = rules.GetWords("non_values")
	dummyWords     = rules.GetWords("dummy_words")
	functionWords  = rules.GetWords("function_words")
	fileExtensions = rules.GetWords("file_extensions")
	technicalTerms = rules.GetWords("technical_terms")

	maskCandidates  = lex.ParseByteSet("xX*#0\x80-\xff-")
	openingBrackets = lex.ParseByteSet("{(<")
	dummyBytes      = lex.ParseByteSet("a-zA-Z_. \x80-\xff-")
	versionBytes    = lex.ParseByteSet("0-9v.:/TZ^~<>=-")
	hexDumpBytes    = lex.ParseByteSet("0-9a-f:")
	schemeBytes     = lex.ParseByteSet("a-zA-Z0-9.+-")

	templateDelimiters = [...][2]string{{"${", "}"}, {"{{", "}}"}, {"#{", "}"}, {"%(", ")"}, {"$(", ")"}, {"<%", "%>"},
		{"%{", "}"}}
)

// IsDummyValue reports whether value is a substitute for a secret: a reference, a template, a mask or a
// type.
func IsDummyValue(value string) bool {
	if value == "" || nonValues.Contains(value) || isMask(value) ||
		lex.Alphanumerics.Count(value) == 0 && utf8.RuneCountInString(value) < 8 {
		return true
	}
	for i, hasBracket := 0, openingBrackets.Count(value) > 0; hasBracket && i < len(templateDelimiters); i++ {
		opening, closing := templateDelimiters[i][0], templateDelimiters[i][1]
		before, inside, isOpened := strings.Cut(value, opening)
		if isOpened && (inside == "" || inside == "{" || before == "" || strings.Contains(inside, closing)) &&
			!IsRandom(inside) {
			return true
		}
	}
	switch first, last := value[0], value[len(value)-1]; {
	case hasInterpolation(value):
		return true
	case slices.Contains([]string{"<>", "{}", "[]", "%%", "__"}, string([]byte{first, last})):
		return len(value) < 2 || !IsRandom(value) &&
			(lex.Digits.Count(value) == 0 || first == '<' || lex.DottedName.ContainsAll(value[1:len(value)-1]))
	case lex.IsOneOf(first, "$%:@"):
		name := strings.TrimPrefix(value[1:], "env:")
		return len(name) <= 2 ||
			lex.DottedName.ContainsAll(name) && !IsRandom(name) &&
				(lex.Digits.Count(name) == 0 || lex.Lowercase.Count(name) == 0)
	case strings.Contains(value, "...") || strings.Contains(value, "…"):
		return lex.Alphanumerics.Count(value) < 16
	case strings.Contains(value, "abcdefghijklmnopqrstuvwxyz"), strings.Contains(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"):
		return true
	}
	return dummyBytes.ContainsAll(value) && hasDummyWord(value) && !IsRandom(value)
}

var interpolationBytes = lex.ParseByteSet("a-zA-Z0-9_.[]()")

// hasInterpolation recognizes a format string's {name} or {items[0].name}.
func hasInterpolation(value string) bool {
	open := lex.IndexFrom(value, 0, '{')
	end := lex.Skip(value, open+1, interpolationBytes)
	return lex.ByteAt(value, end) == '}' && end > open+3 && lex.Lowercase[value[open+1]] &&
		computeWordPercentage(value) > 80
}

// isMask recognizes xxxxxxxx, ******** and 00000000, also with a few real characters at the ends.
func isMask(value string) bool {
	if count := maskCandidates.Count(value); count < 4 && count*4 < len(value)*3 {
		return false
	}
	maskBytes := 0
	for _, mask := range [...]string{"x", "X", "*", "#", "-", "0", "•", "●"} {
		maskBytes = max(maskBytes, strings.Count(value, mask)*len(mask))
	}
	return maskBytes*4 >= len(value)*3 || maskBytes >= 4 &&
		(strings.Contains(value, "xxxxxx") || strings.Contains(value, "XXXXXX") || strings.Contains(value, "****"))
}

func hasDummyWord(value string) bool {
	return containsWord(value, func(word []byte) bool { return dummyWords[string(word)] })
}

// isRegexp recognizes a pattern that describes a secret.
func isRegexp(value string) bool {
	if lex.URLSafe.ContainsAll(value) {
		return false
	}
	for _, class := range [...]string{"a-z", "A-Z", "0-9"} {
		if before, _, hasClass := strings.Cut(value, class); hasClass &&
			(before == "" || strings.Contains(before, "[")) {
			return true
		}
	}
	return strings.Contains(value, "(?:") || strings.Contains(value, "[^") || strings.Contains(value, `\d{`) ||
		strings.Contains(value, ".*)") || value == ".*" || lex.SkipAny(value, 0, ".*/", "qr/") > 0
}

// isDigest recognizes the checksums of lock files.
func isDigest(value string) bool {
	return lex.SkipAny(value, 0, "sha1-", "sha256-", "sha384-", "sha512-", "sha256:", "h1:") > 0
}

// isObjectPath distinguishes an object's path from base64, which has no dashes or dots beside its slashes.
func isObjectPath(value string) bool {
	return strings.Contains(value, "/") && strings.ContainsAny(value, "-.")
}

func isCredentialTerm(word string) bool {
	return termLabels[word].IsSensitive() && termLabels[word].Kind <= KindNationalID
}

// mentionsTerm recognizes a form's label or a variable, such as "New password".
func mentionsTerm(value string) bool {
	return isCredentialTerm(strings.ToLower(strings.ReplaceAll(value, " ", ""))) ||
		containsWord(value, func(word []byte) bool {
			return termLabels[string(word)].Kind == KindPassword || string(word) == "passe"
		})
}

// IsSentence distinguishes a message or a description from a passphrase.
func IsSentence(value string) bool {
	functionWordCount := 0
	for word := range strings.FieldsSeq(value) {
		if functionWords.Contains(strings.TrimRight(word, ".,:!?")) {
			functionWordCount++
		}
	}
	return functionWordCount > 1 || lex.HasUnspacedScript(value) ||
		functionWordCount == 1 && lex.Digits.Count(value)+passwordSymbols.Count(value) == 0
}

// isVariable recognizes any SOME_NAME, and a some_name or someName that contains a term.
func isVariable(value string) bool {
	if !lex.DottedName.ContainsAll(value) || IsRandom(value) {
		return false
	}
	hasUnderscore, hasLowercase := strings.Contains(value, "_"), lex.Lowercase.Count(value) > 0
	isCompound := hasUnderscore || hasLowercase && lex.Uppercase.Count(value) > 0
	return hasUnderscore && !hasLowercase || isCompound && mentionsCredential(value)
}

func mentionsCredential(value string) bool {
	return containsWord(value,
		func(word []byte) bool { return len(word) > 2 && termLabels[string(word)].Kind.IsCredential() })
}

var fieldPathBytes, bundlerSuffixBytes = lex.ParseByteSet("a-zA-Z0-9_."), lex.ParseByteSet("$0-9")

// isExpression recognizes source code: a call, an index or a path through fields.
func isExpression(value string) bool {
	if constant, isHex := strings.CutPrefix(strings.TrimPrefix(value, "-"), "0x"); isHex {
		return len(constant) <= 16 && lex.HexDigits.ContainsAll(constant)
	}
	operand := strings.TrimLeft(value, "*&!(@$[]")
	head := operand[:lex.Skip(operand, 0, fieldPathBytes)]
	rest, digitCount := operand[len(head):], lex.Digits.Count(head)
	if dot := strings.LastIndexByte(head, '.'); dot > 0 && rest == "" && len(head) < 64 &&
		mentionsCredential(head[dot:]) {
		return true
	}
	// A bundler renames a variable to name$1.
	if suffixEnd := lex.Skip(rest, 0, bundlerSuffixBytes); strings.HasPrefix(rest, "$") && suffixEnd > 1 &&
		(strings.HasSuffix(head, "Token") || head == "this") &&
		(suffixEnd == len(rest) || rest[suffixEnd] == '.') {
		return digitCount == 0
	}
	if head == "" || lex.Digits[head[0]] ||
		len(head) > 3 && IsRandom(head) && (digitCount > 0 || rest == "" && len(head) > 16) {
		return false
	}
	if rest == "" || rest == ")" {
		first, _, isPath := strings.Cut(head, ".")
		return isPath && (digitCount <= 2 || lex.Lowercase.ContainsAll(first) && !lex.Digits[head[len(head)-1]] ||
			isVariable(head)) ||
			len(operand) < len(value) && (digitCount == 0 || isTechnicalTerm(head))
	}
	return lex.SkipAny(rest, 0, "(", "[", "{", "<", "::", "->", "?.", "&.") > 0 && !strings.ContainsAny(rest, "#^~@") &&
		(computeWordPercentage(rest) > 30 || lex.IsOneOf(rest[len(rest)-1], ")]({"))
}

// isLocation recognizes a path or a URL, which locates a secret.
func isLocation(value string) bool {
	if lex.SkipAny(value, 0, "./", "../", "~/", `C:\`, "arn:", "projects/", "file:", "env:", "vault:") > 0 ||
		lex.SkipAny(value, 0, "com.", "org.") > 0 && strings.Count(value, ".") > 2 ||
		value[0] == '/' && computeWordPercentage(value) >= 50 && lex.Uppercase.Count(value)*5 < len(value) {
		return true
	}
	scheme, _, isURL := strings.Cut(value, "://")
	dot := strings.LastIndexByte(value, '.')
	return isURL && schemeBytes.ContainsAll(scheme) || dot > 0 && fileExtensions[value[dot+1:]]
}

// isTechnicalTerm recognizes versions, and the words with digits that occur in text about secrets, such as SHA-256.
func isTechnicalTerm(value string) bool {
	rest := strings.TrimLeft(value, "0123456789")
	if len(rest) < len(value) && strings.HasPrefix(rest, "-") && lex.Lowercase.ContainsAll(rest[1:]) ||
		versionBytes.ContainsAll(value) {
		return true
	}
	end := lex.Skip(value, 0, lex.Letters)
	return technicalTerms.Contains(value[:end]) && end < len(value) && lex.DottedName.ContainsAll(value) &&
		lex.Digits.Count(value) <= 5 && computeWordPercentage(value) > 0
}
