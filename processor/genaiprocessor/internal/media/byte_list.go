package media

import "strings"

func isByteListByte(c byte) bool {
	return c >= '0' && c <= '9' || c == ',' || c == ':' || c == ' ' || c == '"' || c == '\\'
}

// findByteList matches a serialized Uint8Array, {"0":137,"1":80}, or an array of bytes under a data key, as in a
// serialized Buffer, {"type":"Buffer","data":[137,80]}.
func findByteList(text string, offset int) match {
	start, end := expandRun(text, offset, isByteListByte)
	if start == 0 || end == len(text) {
		return match{end: end}
	}
	run, quote := text[start:end], ""
	switch {
	case text[start-1] == '{' && text[end] == '}':
		if prefix, _, _ := strings.Cut(strings.TrimLeft(run, " "), "0"); strings.TrimLeft(prefix, `\`) == `"` {
			quote = prefix
		}
	case text[start-1] == '[' && text[end] == ']' && !strings.Contains(run, `"`):
		if keyQuote, found := cutDataKey(text[:start-1]); found {
			quote = keyQuote
		}
	}
	if quote == "" || !hasOnlyByteValues(run) {
		return match{end: end}
	}
	return match{start: start - 1, end: end + 1, size: strings.Count(run, ",") + 1, quote: quote}
}

// hasOnlyByteValues reports whether each comma-separated element of run ends with a number from 0 to 255.
func hasOnlyByteValues(run string) bool {
	for element := range strings.SplitSeq(run, ",") {
		value := strings.Trim(element[strings.LastIndexByte(element, ':')+1:], " ")
		if value == "" || len(value) > 3 || len(value) == 3 && value > "255" || strings.ContainsAny(value, `\"`) {
			return false
		}
	}
	return true
}
