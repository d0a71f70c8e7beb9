package runrecord

import (
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const (
	// MaxInlineBytes is the size of the largest payload that is stored in its line. It exceeds the processor's default
	// max_payload_bytes.
	MaxInlineBytes = 64 << 10
	previewBytes   = 256
)

// offloadLargePayloads writes each payload larger than MaxInlineBytes to a file, and replaces it with a preview.
func (w *Writer) offloadLargePayloads(r *Record) error {
	for _, payload := range r.ListPayloads() {
		value := *payload.Value
		if len(value) <= MaxInlineBytes {
			continue
		}
		name := fmt.Sprintf("%s-%s-%016x.%s.json", sanitizePathSegment(r.GetRunID()), sanitizePathSegment(r.CallID),
			r.ComputeKey(), payload.Field)
		if err := w.writeBody(name, value); err != nil {
			return err
		}
		preview := strings.ToValidUTF8(string(value[:previewBytes]), "")
		*payload.Value = QuotePayload(fmt.Sprintf("%s... <%d bytes in bodies/>", preview, len(value)))
		r.setBodyPath(payload.Field, path.Join(bodiesDirectory, w.ID, name))
	}
	return nil
}

func (w *Writer) writeBody(name string, value jsontext.Value) error {
	if err := os.MkdirAll(w.GetBodiesPath(), DeriveDirectoryMode(w.settings.Mode)); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(w.GetBodiesPath(), name), os.O_WRONLY|os.O_CREATE|os.O_TRUNC,
		w.settings.Mode)
	if err != nil {
		return err
	}
	_, err = file.Write(value)
	if err == nil && w.settings.Sync {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	w.bodyBytes += int64(len(value))
	return nil
}

func (r *Record) setBodyPath(field, file string) {
	if r.Bodies == nil {
		r.Bodies = map[string]string{}
	}
	r.Bodies[field] = file
}

// sanitizePathSegment replaces every character of ID that is not an ASCII letter or digit, to prevent path traversal.
func sanitizePathSegment(id string) string {
	safe := strings.Map(func(c rune) rune {
		if 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' {
			return c
		}
		return '_'
	}, id)
	return safe[:min(len(safe), 48)]
}

// LoadBodies reads the record's offloaded payloads into their fields. A payload whose file is unreadable keeps its
// preview. Only files under bodies/ in directory are opened.
func (r *Record) LoadBodies(directory string) error {
	var errs error
	for _, payload := range r.ListPayloads() {
		name, isOffloaded := r.Bodies[payload.Field]
		if !isOffloaded {
			continue
		}
		value, err := readBody(directory, name)
		if err != nil {
			errs = errors.Join(errs, fmt.Errorf("the %s of record %s: %w", payload.Field, r.ID, err))
			continue
		}
		*payload.Value = value
	}
	r.Bodies = nil
	return errs
}

func readBody(directory, name string) (jsontext.Value, error) {
	if !strings.HasPrefix(path.Clean(name), bodiesDirectory+"/") {
		return nil, fmt.Errorf("%q is not under %s/", name, bodiesDirectory)
	}
	root, err := os.OpenRoot(directory)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	text, err := root.ReadFile(filepath.FromSlash(name))
	if err != nil {
		return nil, err
	}
	return ParsePayload(string(text)), nil
}
