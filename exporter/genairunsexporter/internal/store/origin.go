package store

import (
	"cmp"

	"github.com/cespare/xxhash/v2"

	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// maxTrackedRuns is the capacity of Store.firstSessionIDs.
const maxTrackedRuns = 100_000

// Append writes records to the session that GetWriter returned. It sets FirstSessionID on each record whose run
// started in an earlier session, so that readers can detect when retention has deleted the start of a run.
func (s *Store) Append(records []*runrecord.Record) error {
	for _, r := range records {
		if sessionID, found := s.firstSessionIDs.Get(xxhash.Sum64String(r.GetRunID())); found &&
			sessionID != s.writer.ID {
			r.FirstSessionID = sessionID
		}
	}
	if err := s.writer.Append(records); err != nil {
		return err
	}
	for _, r := range records {
		s.trackRun(s.writer.Session, r)
	}
	return nil
}

func (s *Store) trackRun(session runrecord.Session, r *runrecord.Record) {
	if key := xxhash.Sum64String(r.GetRunID()); !s.firstSessionIDs.Contains(key) {
		s.firstSessionIDs.Add(key, cmp.Or(r.FirstSessionID, session.ID))
	}
}
