package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

const maintenanceInterval = 30 * time.Second

// RunMaintenance applies retention and repairs crashed sessions. It does nothing unless a session has been rotated or
// maintenanceInterval has elapsed since the last run.
func (s *Store) RunMaintenance(now time.Time) {
	if !s.hasRotated.Swap(false) && now.Before(s.nextMaintenanceAt) {
		return
	}
	s.nextMaintenanceAt = now.Add(maintenanceInterval)
	sessions, err := runrecord.ListSessions(s.Directory)
	if err != nil {
		return // The next write reports a directory that is unusable.
	}
	sessions = s.applyRetention(sessions, now)
	verifiedSessions := make(map[runrecord.Session]bool, len(sessions))
	for _, session := range sessions {
		if s.verifiedSessions[session] && runrecord.GetFileSize(session.GetManifestPath()) > 0 {
			verifiedSessions[session] = true
			continue
		}
		verifiedSessions[session], err = s.applyIfClosed(session, s.repairSession)
		s.logIfError("Could not repair a session.", err)
	}
	s.verifiedSessions = verifiedSessions
}

// applyIfClosed calls action if no collector has the session open, and reports whether action succeeded.
func (s *Store) applyIfClosed(session runrecord.Session, action func(runrecord.Session) error) (bool, error) {
	lock, err := s.tryLockSession(session)
	if lock == nil {
		return false, err
	}
	defer releaseLock(lock)
	err = action(session)
	return err == nil, err
}

func (s *Store) repairSession(session runrecord.Session) error {
	_, isCurrent, err := session.ReadManifest()
	if isCurrent || errors.Is(err, runrecord.ErrNewerFormat) {
		return nil
	}
	err = errors.Join(err, truncatePartialLine(session.GetCallsPath()), truncatePartialLine(session.GetStepsPath()))
	if err != nil {
		return err
	}
	return session.RebuildManifest(s.Files.Mode)
}

// truncatePartialLine removes an incomplete last line, which was never acknowledged and which jq rejects.
func truncatePartialLine(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	size := runrecord.GetFileSize(path)
	for windowBytes := int64(4096); ; windowBytes *= 4 {
		tail := make([]byte, min(windowBytes, size))
		if _, err := file.ReadAt(tail, size-int64(len(tail))); err != nil {
			return err
		}
		lastLine := tail[bytes.LastIndexByte(tail, '\n')+1:]
		switch {
		case len(lastLine) == 0:
			return nil
		case len(lastLine) == len(tail) && windowBytes < size:
			continue
		case rawjson.Value(lastLine).IsValid():
			_, err = file.WriteAt([]byte{'\n'}, size)
			return err
		}
		return file.Truncate(size - int64(len(lastLine)))
	}
}
