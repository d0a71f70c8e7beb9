package term

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// Progress shows the state of a long operation. On a terminal it rewrites one line. It is not safe for concurrent use.
type Progress struct {
	out          io.Writer
	isTerminal   bool
	nextUpdateAt time.Time
	// visibleWidth is the length of the line on the terminal.
	visibleWidth int
}

// The intervals between updates, which are also the delays before the first.
const (
	terminalInterval = 250 * time.Millisecond
	logInterval      = 5 * time.Second
)

// NewProgress returns a Progress that writes to w.
func NewProgress(w io.Writer) *Progress {
	p := &Progress{out: w}
	_, p.isTerminal = getTerminalWidth(w)
	p.scheduleUpdate()
	return p
}

func (p *Progress) scheduleUpdate() {
	if p.nextUpdateAt = time.Now().Add(logInterval); p.isTerminal {
		p.nextUpdateAt = time.Now().Add(terminalInterval)
	}
}

// Update shows done as a percentage of total, on a terminal only, and clears the line when they are equal.
func (p *Progress) Update(done, total int64) {
	if done >= total {
		p.Clear()
	} else if p.isTerminal {
		p.ShowStatus(fmt.Sprintf("Reading... %2d%%", done*100/total))
	}
}

// ShowStatus shows status if an update is due. In a file or a pipe, each update is a line.
func (p *Progress) ShowStatus(status string) {
	if time.Now().Before(p.nextUpdateAt) {
		return
	}
	p.scheduleUpdate()
	if status = EscapeControls(status); !p.isTerminal {
		fmt.Fprintln(p.out, status)
		return
	}
	fmt.Fprintf(p.out, "\r%-*s", p.visibleWidth, status)
	p.visibleWidth = max(p.visibleWidth, len(status))
}

// Clear removes the line from the terminal.
func (p *Progress) Clear() {
	if p.visibleWidth > 0 {
		fmt.Fprintf(p.out, "\r%s\r", strings.Repeat(" ", p.visibleWidth))
		p.visibleWidth = 0
	}
}
