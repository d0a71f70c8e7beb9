package ingest

import (
	"fmt"
	"slices"
	"strings"
)

const (
	maxRanges  = 8
	maxReasons = 8
)

// Result summarizes the import of one file.
type Result struct {
	// Spans and Records count the items that the processor recognized as GenAI telemetry.
	Spans, Records int
	// Skipped lists the lines that were not imported, and Warnings those that were imported with an assumption.
	Skipped, Warnings []*LineGroup
}

// LineGroup is a set of lines with one reason for a message.
type LineGroup struct {
	Reason        string
	Count         int
	ranges        [][2]int
	hasMoreRanges bool
}

func (r *Result) skipLine(line int, reason string) { r.Skipped = addLine(r.Skipped, line, reason) }

func (r *Result) warnAboutLine(line int, reason string) {
	r.Warnings = addLine(r.Warnings, line, reason)
}

func addLine(groups []*LineGroup, line int, reason string) []*LineGroup {
	hasReason := func(group *LineGroup) bool { return group.Reason == reason }
	if len(groups) >= maxReasons && !slices.ContainsFunc(groups, hasReason) {
		reason = "other errors"
	}
	index := slices.IndexFunc(groups, hasReason)
	if index < 0 {
		index, groups = len(groups), append(groups, &LineGroup{Reason: reason})
	}
	s := groups[index]
	s.Count++
	switch last := len(s.ranges) - 1; {
	case last >= 0 && line <= s.ranges[last][1]+1:
		s.ranges[last][1] = line
	case len(s.ranges) < maxRanges:
		s.ranges = append(s.ranges, [2]int{line, line})
	default:
		s.hasMoreRanges = true
	}
	return groups
}

// FormatLineRanges lists the first line ranges, as in "2, 7-9, ...".
func (s *LineGroup) FormatLineRanges() string {
	var names []string
	for _, lines := range s.ranges {
		if lines[0] == lines[1] {
			names = append(names, fmt.Sprint(lines[0]))
		} else {
			names = append(names, fmt.Sprintf("%d-%d", lines[0], lines[1]))
		}
	}
	if s.hasMoreRanges {
		names = append(names, "...")
	}
	return strings.Join(names, ", ")
}
