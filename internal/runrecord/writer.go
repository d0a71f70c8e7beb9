package runrecord

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
)

// PrivateMode lets only the owner read a file.
const PrivateMode fs.FileMode = 0o600

// DeriveDirectoryMode adds execute permission to a file mode wherever it has read permission.
func DeriveDirectoryMode(file fs.FileMode) fs.FileMode { return file | file&0o444>>2 }

// WriterSettings configure a Writer.
type WriterSettings struct {
	Mode fs.FileMode
	// Sync enables fsync, so that written records survive a power failure.
	Sync bool
}

// Writer appends to a new session. Only Sync may be called concurrently.
type Writer struct {
	Session
	settings        WriterSettings
	calls, steps    lineFile
	bodyBytes       int64
	manifest        *manifestBuilder
	isManifestStale bool
	hasPartialWrite bool
}

// lineFile is a file of complete lines, with a buffer of the lines to append.
type lineFile struct {
	*os.File
	size    int64
	pending bytes.Buffer
}

// CreateWriter starts a session in a directory that exists. It never opens a file that is already there.
func CreateWriter(session Session, settings WriterSettings) (*Writer, error) {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	w := &Writer{Session: session, settings: settings, manifest: newManifestBuilder(), isManifestStale: true}
	var err error
	if w.calls.File, err = os.OpenFile(session.GetCallsPath(), flags, settings.Mode); err != nil {
		return nil, err
	}
	if w.steps.File, err = os.OpenFile(session.GetStepsPath(), flags, settings.Mode); err != nil {
		return nil, errors.Join(err, w.calls.Close(), os.Remove(session.GetCallsPath()))
	}
	if settings.Sync {
		syncDirectory(session.Directory)
	}
	return w, nil
}

// syncDirectory makes new names durable where the system can: Windows cannot sync a directory.
func syncDirectory(path string) {
	if directory, err := os.Open(path); err == nil {
		_ = directory.Sync()
		_ = directory.Close()
	}
}

// Append writes all of the records or, after an error, none.
func (w *Writer) Append(records []*Record) error {
	w.calls.pending.Reset()
	w.steps.pending.Reset()
	for _, r := range records {
		if r.GetRunID() == "" {
			r.SessionID = w.ID
		}
		if err := w.offloadLargePayloads(r); err != nil {
			return err
		}
		file := &w.steps
		if r.Kind == KindTool {
			file = &w.calls
		}
		if err := AppendLine(&file.pending, r); err != nil {
			return err
		}
	}
	if err := errors.Join(w.steps.writePending(), w.calls.writePending()); err != nil {
		w.hasPartialWrite = errors.Join(w.steps.Truncate(w.steps.size), w.calls.Truncate(w.calls.size)) != nil
		return err
	}
	w.steps.size += int64(w.steps.pending.Len())
	w.calls.size += int64(w.calls.pending.Len())
	for _, r := range records {
		w.manifest.addRecord(r)
	}
	w.isManifestStale = true
	return nil
}

func (f *lineFile) writePending() error {
	_, err := f.WriteAt(f.pending.Bytes(), f.size)
	return err
}

// Sync waits until the appended records are on disk, if WriterSettings.Sync is set.
func (w *Writer) Sync() error {
	if !w.settings.Sync {
		return nil
	}
	for _, file := range []*os.File{w.steps.File, w.calls.File} {
		// Close has synced a file that is closed.
		if err := file.Sync(); err != nil && !errors.Is(err, os.ErrClosed) {
			return err
		}
	}
	return nil
}

// GetSize returns the bytes written, bodies included.
func (w *Writer) GetSize() int64 { return w.calls.size + w.steps.size + w.bodyBytes }

// IsIntact reports whether the files have the expected sizes. It returns false if another process deleted or changed
// them, or if a failed write could not be rolled back.
func (w *Writer) IsIntact() bool {
	for _, file := range []*lineFile{&w.calls, &w.steps} {
		if info, err := os.Stat(file.Name()); err != nil || info.Size() != file.size {
			return false
		}
	}
	return !w.hasPartialWrite
}

// UpdateManifest brings the manifest up to date.
func (w *Writer) UpdateManifest() error {
	if !w.isManifestStale || !w.IsIntact() {
		return nil
	}
	err := w.manifest.writeManifest(w.Session, w.settings.Mode)
	w.isManifestStale = err != nil
	return err
}

// Close ends the session.
func (w *Writer) Close() error {
	return errors.Join(w.Sync(), w.UpdateManifest(), w.calls.Close(), w.steps.Close())
}
