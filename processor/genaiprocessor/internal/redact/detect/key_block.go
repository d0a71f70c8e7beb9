package detect

import (
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/prefilter"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

const minKeyLineBytes = 16

func newKeyBlockDetectors() []Detector {
	// The constant parts of the first line of PKCS #8, PKCS #1, SEC 1 and OpenSSH keys.
	var keyHeads []prefilter.Pattern
	for head := range strings.FieldsSeq(`IBADANBgkqhkiG9w0BAQEFAASC IBAAKCAQEA IBAAKCAgEA MHcCAQEEI MC4CAQAwBQYDK2V
		MIGHAgEAMBMGByqGSM49 b3BlbnNzaC1rZXktdjE`) {
		keyHeads = append(keyHeads, prefilter.NewLiteralPattern(head))
	}
	return []Detector{
		{
			Anchors: []prefilter.Pattern{prefilter.NewLiteralPattern("PRIVATE KEY")}, Check: checkKeyArmor,
			SpansStrings: true,
		},
		{
			Anchors: []prefilter.Pattern{
				prefilter.NewLiteralPattern("Private-Lines:"), prefilter.NewLiteralPattern("OpenVPN Static key V1-"),
			},
			Check: func(c *Context, offset int) int { return reportKeyLines(c, offset+len("Private-Lines:")) },
		},
		{Anchors: keyHeads, Check: func(c *Context, offset int) int {
			return reportKeyLines(c, lex.SkipBack(c.Text, offset, lex.Alphanumerics, 8))
		}},
	}
}

// checkKeyArmor reports the body after a BEGIN line, or before an END line that has none.
func checkKeyArmor(c *Context, offset int) int {
	const maxKeyTypeBytes = 24
	before := lex.SliceBefore(c.Text, offset, maxKeyTypeBytes)
	if strings.Contains(before, "BEGIN ") {
		return reportKeyLines(c, offset+len("PRIVATE KEY"))
	}
	if strings.Contains(before, "-END ") {
		reportKeyTail(c, lex.FindLine(c.Text, offset))
	}
	return offset
}

// reportKeyLines reports the lines of base64 from offset on, however they are indented, numbered or quoted,
// and whether or not the block is closed. It returns an offset past the END line.
func reportKeyLines(c *Context, offset int) int {
	const maxHeaderBytes, maxLineGapBytes, maxArmorBytes = 128, 32, 32
	text := c.Text
	var body lex.Range
	for limit := offset + maxHeaderBytes; offset < min(limit, len(text)) && !lex.HasPrefixAt(text, offset, "BEGIN "); {
		if lex.HasPrefixAt(text, offset, "END ") {
			offset += maxArmorBytes
			break
		}
		end := lex.Skip(text, offset, lex.Base64)
		if end == offset || lex.IsOneOf(text[offset], "nrt") && lex.ByteAt(text, offset-1) == '\\' {
			offset++
			continue
		}
		line, hasBody := text[offset:end], !body.IsEmpty()
		continuesBody := hasBody && lex.Quotes.Count(text[body.End:offset]) == 0
		isPadded := hasBody && len(line)%4 == 0 && text[end-1] == '='
		if isPadded || continuesBody && isLastKeyLine(text, offset, end) || isKeyLine(line) {
			if !continuesBody {
				c.Report(body, rules.PrivateKey)
				body.Start = offset
			}
			body.End, limit = end, end+maxLineGapBytes
		}
		offset = end
	}
	c.Report(body, rules.PrivateKey)
	return offset
}

func isKeyLine(line string) bool { return len(line) >= minKeyLineBytes && classify.IsGenerated(line) }

// isLastKeyLine reports whether the short line text[start:end] precedes armor, a checksum or the end of its string.
func isLastKeyLine(text string, start, end int) bool {
	if (end-start)%2 == 1 && end < len(text) && text[end] != '"' || lex.Digits.ContainsAll(text[start:end]) {
		return false // Part of the next line's prefix.
	}
	next := lex.SkipAtMost(text, end, lex.Whitespace, 32)
	if lex.HasPrefixAt(text, next, "--") || text[end-1] == '=' {
		return true
	}
	return end-start > 4 && (lex.ByteAt(text, next) == '=' || end == len(text) ||
		lex.SkipAny(text, end, `"`, "...") > end)
}

// reportKeyTail reports the lines of base64 above an END line.
func reportKeyTail(c *Context, endLine lex.Range) {
	var body lex.Range
	lineCount := 0
	for line, hasLine := lex.PreviousLine(c.Text, endLine); hasLine; line, hasLine = lex.PreviousLine(c.Text, line) {
		line := line.Trim(c.Text, lex.Blanks)
		// The last line of a body can be short, and a PGP checksum can follow it.
		if lineCount++; !lex.Base64.ContainsAll(line.Slice(c.Text)) || lineCount > 2 && !isKeyLine(line.Slice(c.Text)) {
			break
		}
		body = lex.Range{Start: line.Start, End: max(body.End, line.End)}
	}
	if body.End-body.Start >= minKeyLineBytes {
		c.Report(body, rules.PrivateKey)
	}
}
