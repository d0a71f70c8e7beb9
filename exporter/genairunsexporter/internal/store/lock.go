package store

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

func (s *Store) lockNewSession(session runrecord.Session) (*flock.Flock, error) {
	if err := os.MkdirAll(s.Directory, runrecord.DeriveDirectoryMode(s.Files.Mode)); err != nil {
		return nil, err
	}
	lock, err := s.tryLockSession(session)
	if err == nil && lock == nil {
		err = errors.New("another process holds the new session " + session.ID)
	}
	return lock, err
}

// tryLockSession acquires a session's lock, or returns nil if another process holds it. The operating system releases
// the lock of a terminated process, which distinguishes a crashed session from an open one.
func (s *Store) tryLockSession(session runrecord.Session) (*flock.Flock, error) {
	lock := flock.New(getLockPath(session), flock.SetPermissions(s.Files.Mode))
	if locked, err := lock.TryLock(); !locked {
		return nil, err
	}
	return lock, nil
}

func getLockPath(session runrecord.Session) string {
	return filepath.Join(session.Directory, "."+session.ID+".lock")
}

// releaseLock ignores errors, because the next RunMaintenance removes a leftover lock file.
func releaseLock(lock *flock.Flock) {
	_ = lock.Close()
	_ = os.Remove(lock.Path())
}
