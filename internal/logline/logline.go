// Package logline finds the JSON in a line of a log file or an event stream.
package logline

import "strings"

// maxPrefixBytes allows for a timestamp, a level, a host, a pod name and a logger name.
const maxPrefixBytes = 512

// StripPrefix removes the text that a logger, a container runtime or an event stream wrote before a JSON object. It
// returns line unchanged if line starts with JSON or contains no object.
func StripPrefix(line string) string {
	line = strings.TrimPrefix(line, "\ufeff")
	objectOffset := strings.IndexByte(line[:min(len(line), maxPrefixBytes)], '{')
	if objectOffset <= 0 || line[0] == '"' {
		return line
	}
	if isInArray := line[0] == '[' && !strings.Contains(line[:objectOffset], "]"); isInArray {
		return line
	}
	return line[objectOffset:]
}
