package store

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// applyRetention deletes the sessions that exceed the retention limits, oldest first, and returns the others.
func (s *Store) applyRetention(sessions []runrecord.Session, now time.Time) (kept []runrecord.Session) {
	if s.Retention == (Limits{}) {
		return sessions
	}
	usages := make([]diskUsage, len(sessions))
	// The open session may grow to its full size before the next check.
	totalBytes := s.Rotation.Bytes
	for i, session := range sessions {
		usages[i] = measureDiskUsage(session)
		totalBytes += usages[i].bytes
	}
	slices.SortStableFunc(usages, func(a, b diskUsage) int { return a.modifiedAt.Compare(b.modifiedAt) })
	for i, usage := range usages {
		// The newest session stays even if one batch has made it larger than the limit.
		exceedsSizeLimit := s.Retention.Bytes > 0 && totalBytes > s.Retention.Bytes && i < len(usages)-1
		if exceedsSizeLimit || s.Retention.Age > 0 && now.Sub(usage.modifiedAt) > s.Retention.Age {
			deleted, err := s.applyIfClosed(usage.session, removeSession)
			s.logIfError("Could not delete an old session.", err)
			if deleted {
				totalBytes -= usage.bytes
				continue
			}
		}
		kept = append(kept, usage.session)
	}
	return kept
}

type diskUsage struct {
	session    runrecord.Session
	bytes      int64
	modifiedAt time.Time
}

func measureDiskUsage(session runrecord.Session) diskUsage {
	usage := diskUsage{session: session, bytes: runrecord.GetFileSize(session.GetManifestPath())}
	for _, path := range session.ListRecordPaths() {
		if info, err := os.Stat(path); err == nil {
			usage.bytes += info.Size()
			if info.ModTime().After(usage.modifiedAt) {
				usage.modifiedAt = info.ModTime()
			}
		}
	}
	bodies, _ := os.ReadDir(session.GetBodiesPath()) // Most sessions have none.
	for _, body := range bodies {
		usage.bytes += runrecord.GetFileSize(filepath.Join(session.GetBodiesPath(), body.Name()))
	}
	return usage
}

// removeSession deletes the record files last, because ListSessions finds a partly deleted session by them.
func removeSession(session runrecord.Session) error {
	manifest := session.GetManifestPath()
	for _, path := range []string{
		session.GetBodiesPath(), manifest + ".tmp", manifest, session.GetStepsPath(), session.GetCallsPath(),
	} {
		if err := os.RemoveAll(path); err != nil {
			return err
		}
	}
	return nil
}
