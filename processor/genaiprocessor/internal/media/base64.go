package media

import "strings"

// sampleBytes is the length of the prefix that distinguishes base64 from hexadecimal text or a repeated character.
const sampleBytes = 4096

// isBase64Byte accepts the standard and URL alphabets, and the backslash of an escaped slash or line break.
func isBase64Byte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' ||
		c == '+' || c == '/' || c == '-' || c == '_' || c == '=' || c == '\\'
}

// findBase64 matches the data of a data URL, or a string that consists of base64 text.
func findBase64(text string, offset int) match {
	start, end := expandRun(text, offset, isBase64Byte)
	// Trailing backslashes escape the character after the run.
	run := strings.TrimRight(text[start:end], `\`)
	before, after := text[:start], text[end:]
	if !strings.HasSuffix(before, ";base64,") && !isBase64String(before, run, after) {
		return match{end: end}
	}
	lineBreakCount := strings.Count(run, `\n`) + strings.Count(run, `\r`)
	digitCount := len(run) - strings.Count(run, `\`) - strings.Count(run, "=") - lineBreakCount
	return match{start: start, end: start + len(run), size: digitCount * 3 / 4}
}

// isBase64String reports whether run is an entire string, and either follows a data key or has mixed-case letters.
func isBase64String(before, run, after string) bool {
	isQuote := func(c byte) bool { return c == '"' || c == '\'' }
	if before != "" && !isQuote(before[len(before)-1]) || after != "" && !isQuote(after[0]) {
		return false
	}
	if _, found := cutDataKey(strings.TrimRight(before, `\"'`)); found {
		return true
	}
	sample := run[:min(len(run), sampleBytes)]
	return strings.ContainsAny(sample, "GHIJKLMNOPQRSTUVWXYZ") && strings.ContainsAny(sample, "ghijklmopqstvwyz")
}
