package rawjson

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// hasPythonQuotes reports whether the first string literal in text is single-quoted.
func hasPythonQuotes(text string) bool {
	text = strings.TrimLeft(text, "[{( \n")
	return text != "" && text[0] == '\''
}

// convertPythonRepr rewrites a repr of dicts, lists, tuples and objects such as Usage(n=1) as JSON.
// It returns "" if text is not a complete repr.
func convertPythonRepr(text string) Value {
	out := make([]byte, 0, len(text)+len(text)/8)
	var closingBrackets []byte
	for text != "" {
		size := 1
		switch c := text[0]; c {
		case ' ', '\n':
		case '\'', '"':
			var content string
			if content, size = decodePythonString(text); size == 0 {
				return ""
			}
			out = AppendQuote(out, content)
		case '{':
			out, closingBrackets = append(out, '{'), append(closingBrackets, '}')
		case '[', '(':
			out, closingBrackets = append(out, '['), append(closingBrackets, ']')
		case '}', ']', ')':
			if len(closingBrackets) == 0 {
				return ""
			}
			if out[len(out)-1] == ',' {
				out = out[:len(out)-1]
			}
			out, closingBrackets = append(out, closingBrackets[len(closingBrackets)-1]),
				closingBrackets[:len(closingBrackets)-1]
		case ',', ':':
			out = append(out, c)
		case '<':
			if size = strings.IndexByte(text, '>') + 1; size == 0 {
				return ""
			}
			out = AppendQuote(out, text[:size])
		default:
			if size = strings.IndexAny(text, ` ,:=()[]{}'"`); size <= 0 {
				return ""
			}
			switch word := text[:size]; text[size] {
			case '(':
				out, closingBrackets = append(out, '{'), append(closingBrackets, '}')
				size++
			case '=':
				out = append(AppendQuote(out, word), ':')
				size++
			default:
				out = append(out, convertPythonLiteral(word)...)
			}
		}
		text = text[size:]
	}
	if v := WrapBuffer(out); v.IsValid() {
		return v
	}
	return ""
}

func convertPythonLiteral(word string) string {
	switch word {
	case "None":
		return "null"
	case "True":
		return "true"
	case "False":
		return "false"
	}
	return word
}

// decodePythonString decodes the string literal at the start of text. size is 0 if the literal is unterminated.
func decodePythonString(text string) (content string, size int) {
	quote := text[0]
	var decoded []byte
	for rest := text[1:]; ; {
		offset := strings.IndexAny(rest, `\'"`)
		if offset < 0 {
			return "", 0
		}
		if rest[offset] == quote && decoded == nil {
			return rest[:offset], offset + 2
		}
		decoded, rest = append(decoded, rest[:offset]...), rest[offset:]
		if rest[0] == quote {
			return string(decoded), len(text) - len(rest) + 1
		}
		character, _, tail, err := strconv.UnquoteChar(rest, quote)
		if err != nil {
			return "", 0
		}
		decoded, rest = utf8.AppendRune(decoded, character), tail
	}
}
