// Package store manages a runs directory that other collectors may share. It rotates sessions, repairs them after a
// crash, and applies retention.
package store

import (
	"errors"
	"io"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	"github.com/hashicorp/golang-lru/v2/simplelru"
	"go.uber.org/zap"

	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// maxRecentBytes is the number of bytes that ReadRecentRecords reads.
const maxRecentBytes = 8 << 20

// Settings describe a directory.
type Settings struct {
	Directory string
	Files     runrecord.WriterSettings
	// Rotation bounds a session, and Retention the directory.
	Rotation, Retention Limits
	Logger              *zap.Logger
}

// Limits are a size and an age. For retention, zero is no limit.
type Limits struct {
	Bytes int64
	Age   time.Duration
}

// Store is not safe for concurrent use, except that RunMaintenance may run concurrently with the other methods.
type Store struct {
	Settings

	writer   *runrecord.Writer
	lock     *flock.Flock
	openedAt time.Time
	// firstSessionIDs maps the hash of a run ID to the session that has the run's first record.
	firstSessionIDs *simplelru.LRU[uint64, string]

	// hasRotated makes RunMaintenance run before nextMaintenanceAt.
	hasRotated        atomic.Bool
	nextMaintenanceAt time.Time
	// verifiedSessions holds the closed sessions that need no repair.
	verifiedSessions map[runrecord.Session]bool
}

// New returns a store that does not access its directory until Open.
func New(settings Settings) *Store {
	// Only closed sessions can be deleted, so several must fit within the directory's limits.
	if limit := settings.Retention.Bytes; limit > 0 {
		settings.Rotation.Bytes = min(settings.Rotation.Bytes, limit/8)
	}
	if limit := settings.Retention.Age; limit > 0 {
		settings.Rotation.Age = min(settings.Rotation.Age, limit)
	}
	firstSessionIDs, _ := simplelru.NewLRU[uint64, string](maxTrackedRuns, nil) // Only a size below 1 fails.
	return &Store{Settings: settings, firstSessionIDs: firstSessionIDs}
}

// Open checks that the directory is writable, and runs maintenance.
func (s *Store) Open() error {
	lock, err := s.lockNewSession(runrecord.NewSession(s.Directory, time.Now()))
	if err != nil {
		return err
	}
	releaseLock(lock)
	s.RunMaintenance(time.Now())
	return nil
}

// GetWriter returns the session to append to, and creates one if none is open.
func (s *Store) GetWriter(now time.Time) (*runrecord.Writer, error) {
	s.rotateIfDue(now)
	if s.writer != nil {
		return s.writer, nil
	}
	session := runrecord.NewSession(s.Directory, now)
	lock, err := s.lockNewSession(session)
	if err != nil {
		return nil, err
	}
	if s.writer, err = runrecord.CreateWriter(session, s.Files); err != nil {
		releaseLock(lock)
		return nil, err
	}
	s.lock, s.openedAt = lock, now
	return s.writer, nil
}

// RefreshSession rotates the open session if it has reached a limit, and otherwise updates its manifest.
func (s *Store) RefreshSession(now time.Time) {
	s.rotateIfDue(now)
	if s.writer != nil {
		s.logIfError("Could not update a manifest.", s.writer.UpdateManifest())
	}
}

func (s *Store) rotateIfDue(now time.Time) {
	if s.writer != nil && (s.writer.GetSize() >= s.Rotation.Bytes || now.Sub(s.openedAt) >= s.Rotation.Age ||
		!s.writer.IsIntact()) {
		s.logIfError("Could not close a session cleanly.", s.closeSession())
		s.hasRotated.Store(true)
	}
}

// Close ends the open session, if there is one, and applies retention.
func (s *Store) Close() error {
	if s.writer == nil {
		return nil
	}
	err := s.closeSession()
	s.hasRotated.Store(true)
	s.RunMaintenance(time.Now())
	return err
}

func (s *Store) closeSession() error {
	err := s.writer.Close()
	if s.writer.GetSize() == 0 {
		err = errors.Join(err, removeSession(s.writer.Session))
	}
	releaseLock(s.lock)
	s.writer, s.lock = nil, nil
	return err
}

// ReadRecentRecords visits the records that were written last, and skips unreadable files.
func (s *Store) ReadRecentRecords(visit func(*runrecord.Record)) {
	sessions, _ := runrecord.ListSessions(s.Directory)
	remainingBytes := int64(maxRecentBytes)
	for _, session := range slices.Backward(sessions) {
		if remainingBytes <= 0 {
			return
		}
		bytesPerFile := remainingBytes / 2
		for _, path := range session.ListRecordPaths() {
			if file, err := os.Open(path); err == nil {
				size := runrecord.GetFileSize(path)
				tail := io.NewSectionReader(file, max(0, size-bytesPerFile), bytesPerFile)
				_ = session.ReadRecords(tail, func(r *runrecord.Record) {
					s.trackRun(session, r)
					visit(r)
				})
				_ = file.Close()
				remainingBytes -= size
			}
		}
	}
}

func (s *Store) logIfError(message string, err error) {
	if err != nil {
		s.Logger.Warn(message, zap.String("directory", s.Directory), zap.Error(err))
	}
}
