package classify

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// Syntax is how certainly the text around a value marks it as data.
type Syntax uint8

const (
	// SyntaxProse is a value that follows its label, or a word such as "is".
	SyntaxProse Syntax = iota
	// SyntaxExpression is unquoted after = or :, so it can be a variable or a type.
	SyntaxExpression
	// SyntaxConfig is unquoted in a syntax that has no variables: an env file, a query, YAML.
	SyntaxConfig
	// SyntaxLiteral is quoted, or is a whole attribute, cell or element.
	SyntaxLiteral
)

// MaxClassifiedBytes is the length of the prefix of a value that decides whether it is sensitive.
const MaxClassifiedBytes = 256

var (
	passwordSymbols = lex.ParseByteSet("!#$%&*@^~")
	seedPhraseBytes = lex.ParseByteSet("a-z ")
	keyDumpBytes    = lex.ParseByteSet("a-zA-Z0-9+/=_:-")
)

// IsSensitiveValue reports whether value is a credential of the label's kind.
func IsSensitiveValue(label Label, value string, syntax Syntax) bool {
	const minValueBytes = 4
	value = value[:min(len(value), MaxClassifiedBytes)]
	switch label.Kind {
	case KindConfigured:
		isConstant := syntax < SyntaxLiteral && (value == "null" || value == "true" || value == "false")
		return value != "" && syntax > SyntaxProse && !isConstant
	case KindURLPassword:
		// Documentation writes user:password.
		return !IsDummyValue(value) && !isRegexp(value) && termLabels[strings.ToLower(value)].Kind != KindPassword
	}
	if len(value) < minValueBytes || IsDummyValue(value) || isLocation(value) || isRegexp(value) ||
		syntax < SyntaxLiteral && isExpression(value) {
		return false
	}
	switch label.Kind {
	case KindPassword:
		return isPassword(label.Confidence, value, syntax)
	case KindCookie:
		return value != "deleted" && (label.Confidence == ConfidenceHigh ||
			len(value) >= 8 && (IsRandom(value) || lex.Digits.Count(value) >= 6))
	case KindSeedPhrase:
		return strings.Count(value, " ") >= 5 && seedPhraseBytes.ContainsAll(value) && !IsSentence(value)
	case KindPrivateKey:
		isHexDump := strings.Count(value, ":") >= 7 && hexDumpBytes.ContainsAll(value)
		return isHexDump || keyDumpBytes.ContainsAll(value) &&
			(len(value) >= 20 && IsRandom(value) || value[len(value)-1] == '=')
	}
	return !isDigest(value) && isSecret(label.Confidence, value, syntax)
}

func isPassword(confidence Confidence, value string, syntax Syntax) bool {
	digitCount := lex.Digits.Count(value)
	isCertain := confidence == ConfidenceHigh && syntax >= SyntaxConfig
	switch {
	case strings.Contains(value, " "):
		return isCertain && !IsSentence(value) && (digitCount > 0 || !mentionsTerm(value))
	case digitCount == len(value):
		return isCertain || digitCount >= 6 && confidence >= ConfidenceMedium
	case lex.HasUnspacedScript(value) && lex.Alphanumerics.Count(value) < 6:
		return false
	case isCertain:
		return digitCount > 0 || IsRandom(value) || !isVariable(value) && !mentionsTerm(value)
	case confidence < ConfidenceMedium:
		return IsRandom(value) && len(value) >= 8
	}
	return HasPasswordComplexity(value, syntax)
}

// HasPasswordComplexity reports whether value is random, or has the digits or symbols that people add to a word.
func HasPasswordComplexity(value string, syntax Syntax) bool {
	if len(value) < 6 || isTechnicalTerm(value) || lex.Letters.Count(value) == 0 && passwordSymbols.Count(value) == 0 {
		return false
	}
	isWord := lex.WordBytes.ContainsAll(value)
	if strings.ContainsAny(strings.Trim(value, "!?*&{@"), "!#$%&*@^~+") ||
		IsRandom(value) && (len(value) >= 10 || !isWord) {
		return true
	}
	if lex.Digits.Count(value) == 0 {
		return false
	}
	// In source code, password2 is a variable.
	return syntax != SyntaxExpression || !isWord ||
		!isVariable(strings.TrimRight(value, "0123456789")) && !isCredentialTerm(strings.ToLower(value[:len(value)-1]))
}

func isSecret(confidence Confidence, value string, syntax Syntax) bool {
	if strings.ContainsAny(value, " \n") || lex.HasUnspacedScript(value) {
		return confidence == ConfidenceHigh && syntax == SyntaxLiteral && !IsSentence(value) && IsRandom(value)
	}
	isRandom, digitCount := IsRandom(value), lex.Digits.Count(value)
	isWalletAddress := len(value) == 42 && strings.HasPrefix(value, "0x")
	switch {
	case confidence == ConfidenceMinimal:
		return isRandom && len(value) >= 24 && isKeyMaterial(value, syntax)
	case confidence == ConfidenceLow:
		return isRandom && len(value) >= 16 && !isWalletAddress && digitCount < len(value) &&
			!strings.ContainsAny(value, "{([,:\\`") && !isObjectPath(value)
	case isRandom && len(value) >= 8 && (syntax > SyntaxProse || len(value) >= 12):
		return !isWalletAddress && (digitCount > 0 || len(value) >= 14 || confidence == ConfidenceHigh)
	case syntax == SyntaxProse || isTechnicalTerm(value) || strings.Count(value, ":") > 1:
		return false
	case confidence == ConfidenceMedium:
		// The name of a secret, such as db-creds-2, occurs under the same labels as a secret.
		return len(value) >= 8 && digitCount > 0 && digitCount < len(value) && HasPasswordComplexity(value, syntax) &&
			(strings.ContainsAny(value, "!#$%&*^") || digitCount >= 3 && !strings.ContainsAny(value, "/.:-") ||
				len(value) >= 20 && digitCount >= 6)
	case digitCount > 0:
		return len(value) >= 6 &&
			(digitCount == len(value) || HasPasswordComplexity(value, syntax) || syntax >= SyntaxConfig)
	}
	return syntax >= SyntaxConfig && len(value) >= 10 && !isVariable(value)
}

// isKeyMaterial distinguishes a key from an ID or a hash, under the bare label "key".
func isKeyMaterial(value string, syntax Syntax) bool {
	if lex.HexDigits.ContainsAll(value) {
		// OpenSSL prints key=HEX in uppercase.
		return syntax == SyntaxConfig && len(value) >= 32 && lex.Lowercase.Count(value) == 0
	}
	prefix, _, hasUnderscore := strings.Cut(value, "_")
	isObjectID := hasUnderscore && len(prefix) > 1 && lex.Lowercase.ContainsAll(prefix)
	return lex.AnyBase64.ContainsAll(value) && lex.Uppercase.Count(value) > 2 && lex.Lowercase.Count(value) > 2 &&
		computeWordPercentage(value) < 45 && !isObjectID
}
