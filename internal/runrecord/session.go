package runrecord

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	callsPrefix     = "session-"
	stepsPrefix     = "steps-"
	linesSuffix     = ".jsonl"
	bodiesDirectory = "bodies"
)

// Session names the files of one segment of a directory.
type Session struct {
	Directory, ID string
}

// NewSession returns a session whose ID sorts by time and is unique among collectors.
func NewSession(directory string, now time.Time) Session {
	timestamp := strings.Replace(now.UTC().Format("20060102T150405.000Z"), ".", "", 1)
	return Session{Directory: directory, ID: timestamp + "-" + strings.ToLower(rand.Text()[:6])}
}

// ListSessions lists a directory's sessions, oldest first.
func ListSessions(directory string) ([]Session, error) {
	entries, err := os.ReadDir(directory)
	if err != nil {
		return nil, err
	}
	var sessions []Session
	for _, entry := range entries {
		name, isLines := strings.CutSuffix(entry.Name(), linesSuffix)
		for _, prefix := range []string{callsPrefix, stepsPrefix} {
			// The ID is also a directory name, so an ID of only dots would escape bodies/.
			if id, ok := strings.CutPrefix(name, prefix); ok && isLines && !entry.IsDir() &&
				strings.Trim(id, ". ") != "" {
				sessions = append(sessions, Session{Directory: directory, ID: id})
			}
		}
	}
	slices.SortFunc(sessions, func(a, b Session) int { return strings.Compare(a.ID, b.ID) })
	return slices.Compact(sessions), nil
}

// GetCallsPath returns the file of tool calls.
func (s Session) GetCallsPath() string {
	return filepath.Join(s.Directory, callsPrefix+s.ID+linesSuffix)
}

// GetStepsPath returns the file of all other records.
func (s Session) GetStepsPath() string {
	return filepath.Join(s.Directory, stepsPrefix+s.ID+linesSuffix)
}

// ListRecordPaths returns both files of records, steps first, so that parts are read before their calls.
func (s Session) ListRecordPaths() [2]string { return [...]string{s.GetStepsPath(), s.GetCallsPath()} }

// GetManifestPath returns the session's manifest.
func (s Session) GetManifestPath() string {
	return filepath.Join(s.Directory, callsPrefix+s.ID+".manifest.json")
}

// GetBodiesPath returns the directory of the session's large payloads.
func (s Session) GetBodiesPath() string { return filepath.Join(s.Directory, bodiesDirectory, s.ID) }

// GetFileSize returns the size of the file at path, or 0 if it does not exist.
func GetFileSize(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
