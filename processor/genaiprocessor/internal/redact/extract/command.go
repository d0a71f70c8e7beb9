package extract

import (
	"math"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/prefilter"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"
)

const maxCommandBytes = 8192

var (
	argumentBytes  = lex.ParseByteSet("!#-&(-:=?-_a-{}~\x80-\xff")
	portOrIDBytes  = lex.ParseByteSet("0-9.:/")
	passwordColumn = column{label: classify.Password}

	commandsByProgram = func() map[string][]*rules.Command {
		commands := map[string][]*rules.Command{}
		for _, rule := range rules.BuiltIn {
			for i := range rule.Commands {
				for program := range rule.Commands[i].Programs {
					commands[program] = append(commands[program], &rule.Commands[i])
				}
			}
		}
		return commands
	}()
)

func newCommandExtractors() (extractors []Extractor) {
	// A quote ends the program of an array of arguments, whose anchor only prompts the search for that array.
	afterProgram := lex.ParseByteSet(" \t\r\n\"'")
	for program, commands := range commandsByProgram {
		extractors = append(extractors, Extractor{
			Anchors: []prefilter.Pattern{prefilter.NewLiteralPattern(program, afterProgram).Prepend(lex.WordBoundary)},
			Extract: func(c *Context, offset int) int {
				return c.extractCommand(commands, offset+1, offset+1+len(program))
			},
		})
	}
	for call, index := range passwordCalls {
		extractors = append(extractors, Extractor{
			Anchors: []prefilter.Pattern{prefilter.NewLiteralPattern(call)},
			Extract: func(c *Context, offset int) int {
				c.extractCallArgument(passwordColumn, offset+len(call)-1, index)
				return offset
			},
		})
	}
	return extractors
}

// readArguments returns the shell words from offset to the end of their command, and that end.
// A word keeps any quotes that are not around all of it. continuation also separates words, unless it is empty.
func readArguments(text string, offset int, continuation string) (arguments []lex.Range, end int) {
	text = text[:min(len(text), offset+maxCommandBytes)]
	for end = offset; ; {
		start := lex.Skip(text, end, lex.Blanks)
		if next := lex.SkipAny(text, start, "\\\n", "\\\r\n"); next > start {
			end = next
			continue
		}
		if continuation != "" && lex.HasPrefixAt(text, start, continuation) {
			start += len(continuation)
		}
		for end = start; ; {
			end = lex.Skip(text, end, argumentBytes)
			if !lex.IsOneOf(lex.ByteAt(text, end), `"'`) {
				break
			}
			closing := findQuotedValue(text, end).End
			if lex.ByteAt(text, closing) != text[end] {
				break
			}
			end = closing + 1
		}
		if end == start || lex.HasPrefixAt(text, start, "&&") {
			return arguments, start
		}
		arguments = append(arguments, unquoteArgument(text, lex.Range{Start: start, End: end}))
	}
}

func unquoteArgument(text string, r lex.Range) lex.Range {
	if r.End-r.Start >= 2 && lex.Quotes[text[r.Start]] && text[r.End-1] == text[r.Start] {
		return lex.Range{Start: r.Start + 1, End: r.End - 1}
	}
	return r
}

// extractCommand yields the password of the program whose name is at [start, end).
func (c *Context) extractCommand(commands []*rules.Command, start, end int) int {
	text := c.Text
	if lex.Quotes[lex.ByteAt(text, end)] && lex.Quotes[lex.ByteAt(text, start-1)] {
		return end
	}
	// A YAML list has each argument on a line of its own, after the same indentation and dash as the program.
	continuation := ""
	if lex.HasPrefixAt(text, start-2, "- ") && lex.ByteAt(text, end) == '\n' {
		c.HasSensitiveLabel = true
		continuation = "\n" + text[lex.SkipBack(text, start-2, spaces, 64):start]
	}
	ranges, end := readArguments(text, end, continuation)
	c.ReadBytes += end - start
	arguments := make([]string, len(ranges))
	for i, r := range ranges {
		arguments[i] = r.Slice(text)
	}
	for _, command := range commands {
		index, offset := findPasswordArgument(command, arguments)
		var value lex.Range
		switch {
		case command.ReadsStdin && (index >= 0 || len(command.Flags) == 0):
			value = findStandardInput(text, start, end)
			offset = skipUserName(command, value.Slice(text), 0)
		case index >= 0 && !command.ReadsStdin:
			value = ranges[index]
		}
		if !value.IsEmpty() && offset >= 0 {
			value = unquoteArgument(text, lex.Range{Start: value.Start + offset, End: value.End})
			c.yield(passwordColumn, value.Start, value.Start+len(strings.TrimSuffix(value.Slice(text), ":")),
				classify.SyntaxLiteral)
		}
	}
	return end
}

// findPasswordArgument returns the index of the argument that holds the password, and the password's offset in it.
// For a command that reads its standard input, it returns the index of the flag. The index is -1 if there is none.
func findPasswordArgument(command *rules.Command, arguments []string) (index, offset int) {
	for i, argument := range arguments {
		flag, _, hasEquals := strings.Cut(argument, "=")
		switch index, offset = i, 0; {
		case command.Flags[argument] && command.ReadsStdin:
			return i, 0
		case command.Flags[argument] && command.IsLastArgument:
			index = len(arguments) - 1
		case command.Flags[argument] && !command.IsAttached && i+1 < len(arguments):
			index++
		case hasEquals && command.Flags[flag]:
			offset = len(flag) + 1
		case len(argument) > 2 && command.Flags[argument[:2]] && !command.IsLastArgument:
			offset = 2
		default:
			continue
		}
		offset = skipUserName(command, arguments[index], offset)
		if offset < 0 {
			continue
		}
		value := arguments[index][offset:]
		isPortOrID := portOrIDBytes.ContainsAll(value) && (len(value) <= 5 || strings.Contains(value, ":"))
		if !isPortOrID && value[0] != '-' && offset <= math.MaxUint8 {
			return index, offset
		}
	}
	return -1, 0
}

// skipUserName returns the offset of the password in argument[offset:], or -1 if the command's separator is missing.
func skipUserName(command *rules.Command, argument string, offset int) int {
	if command.Separator == "" {
		return offset
	}
	user, password, hasSeparator := strings.Cut(argument[offset:], command.Separator)
	switch {
	case !hasSeparator || strings.HasPrefix(password, "//"):
		return -1
	case password == "" && len(user) >= 16 && classify.IsRandom(user):
		return offset // An API key in place of a user name.
	}
	return offset + len(user) + len(command.Separator)
}

// findStandardInput returns the here-string after the command at [start, end), or the text that echo or printf pipes
// into it.
func findStandardInput(text string, start, end int) lex.Range {
	const maxPipelineBytes = 512
	if lex.HasPrefixAt(text, end, "<<<") {
		if arguments, _ := readArguments(text, end+len("<<<"), ""); len(arguments) > 0 {
			return arguments[0]
		}
	}
	before := lex.SliceBefore(text, start, maxPipelineBytes)
	pipe := strings.LastIndexByte(before, '|')
	if pipe < 0 || strings.ContainsAny(before[pipe:], ";&\n") {
		return lex.Range{}
	}
	writer := max(strings.LastIndex(before[:pipe], "echo "), strings.LastIndex(before[:pipe], "printf "))
	origin := start - len(before)
	if arguments, end := readArguments(text, origin+max(0, writer), ""); writer >= 0 && end == origin+pipe &&
		len(arguments) > 1 {
		last := arguments[len(arguments)-1]
		return lex.Range{Start: last.Start, End: last.Start + len(strings.TrimSuffix(last.Slice(text), `\n`))}
	}
	return lex.Range{}
}
