// Package term writes to a terminal or a pipe. All text passes through EscapeControls, so telemetry cannot inject
// control sequences.
package term

import (
	"bufio"
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
	xterm "golang.org/x/term"

	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// Style is an SGR parameter.
type Style string

// The styles.
const (
	Plain   Style = ""
	Bold    Style = "1"
	Dim     Style = "2"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Blue    Style = "34"
	Magenta Style = "35"
	Cyan    Style = "36"
)

// Text is a styled segment of a line.
type Text struct {
	Style Style
	Value string
}

// Apply returns value in the style.
func (s Style) Apply(value string) Text { return Text{s, value} }

// Printer buffers output. Flush reports the first error.
type Printer struct {
	// Width is the terminal's width in columns, or defaultWidth for a file or a pipe.
	Width      int
	UseColor   bool
	isTerminal bool
	out        *bufio.Writer
}

const defaultWidth = 160

// NewPrinter uses color only on a terminal, and not if NO_COLOR is set.
func NewPrinter(w io.Writer) *Printer {
	p := &Printer{Width: defaultWidth, out: bufio.NewWriter(w)}
	if width, ok := getTerminalWidth(w); ok {
		p.isTerminal = true
		p.Width, p.UseColor = max(width, 60), os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	return p
}

func getTerminalWidth(w io.Writer) (int, bool) {
	file, ok := w.(*os.File)
	if !ok {
		return 0, false
	}
	width, _, err := xterm.GetSize(int(file.Fd()))
	return width, err == nil
}

// PrintLine writes the segments and a newline.
func (p *Printer) PrintLine(segments ...Text) {
	for _, segment := range segments {
		if p.UseColor && segment.Style != Plain && segment.Value != "" {
			p.write("\x1b[" + string(segment.Style) + "m" + EscapeControls(segment.Value) + "\x1b[0m")
		} else {
			p.write(EscapeControls(segment.Value))
		}
	}
	p.write("\n")
}

// PrintVerbatim writes text unchanged to a file or a pipe. On a terminal it escapes the control characters in each
// line.
func (p *Printer) PrintVerbatim(text string) {
	if !p.isTerminal {
		p.write(text)
		return
	}
	for line := range strings.Lines(text) {
		p.PrintLine(Plain.Apply(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")))
	}
}

// PrintLinef writes one formatted line.
func (p *Printer) PrintLinef(style Style, format string, args ...any) {
	p.PrintLine(style.Apply(fmt.Sprintf(format, args...)))
}

// PrintJSON writes a value, on one line unless indent is given.
func (p *Printer) PrintJSON(value any, indent bool) error {
	options := []json.Options{runrecord.LenientOptions, json.Deterministic(true)}
	if indent {
		options = append(options, jsontext.WithIndent("  "))
	}
	text, err := json.Marshal(value, options...)
	if err != nil {
		return err
	}
	for line := range bytes.SplitSeq(text, []byte{'\n'}) {
		p.PrintLine(Plain.Apply(string(line)))
	}
	return nil
}

func (p *Printer) write(text string) {
	_, _ = p.out.WriteString(text) // The writer keeps its error for Flush.
}

// Flush writes the buffered output.
func (p *Printer) Flush() error { return p.out.Flush() }

// EscapeControls escapes control and bidirectional characters in JSON syntax, so escaped JSON stays equivalent.
func EscapeControls(text string) string {
	needsEscaping := func(c rune) bool {
		return c < ' ' || c > '~' && (c == unicode.ReplacementChar ||
			unicode.In(c, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp))
	}
	if !strings.ContainsFunc(text, needsEscaping) {
		return text
	}
	var escaped strings.Builder
	for _, c := range text {
		switch {
		case c == '\n':
			escaped.WriteString(`\n`)
		case c == '\t':
			escaped.WriteString(`\t`)
		case needsEscaping(c) && c != unicode.ReplacementChar:
			fmt.Fprintf(&escaped, `\u%04x`, c)
		default:
			escaped.WriteRune(c)
		}
	}
	return escaped.String()
}

// Truncate returns escaped text of at most width columns.
func Truncate(text string, width int) string {
	// Only a prefix of a large text can fit, so the rest is not measured.
	return runewidth.Truncate(EscapeControls(text[:min(len(text), 8*width+8)]), width, "…")
}
