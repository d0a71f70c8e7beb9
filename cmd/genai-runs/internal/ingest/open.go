package ingest

import (
	"bufio"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cespare/xxhash/v2"
)

// gzipMagic begins every gzip file.
const gzipMagic = "\x1f\x8b"

// Import reads a file, or standard input if path is "-". The result is valid even after an error.
func (i *Importer) Import(ctx context.Context, path string) (Result, error) {
	f := &fileImport{Importer: i, name: "stdin", modifiedAt: time.Now(), prefixDigest: xxhash.New()}
	reader := i.settings.Stdin
	i.readBytes.Store(0)
	i.totalBytes.Store(0)
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return Result{}, err
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil {
			return Result{}, err
		}
		if info.IsDir() {
			const format = "%s is a directory; pass its files, as in %s, or if it contains runs, read it with --dir"
			return Result{}, fmt.Errorf(format, path, filepath.Join(path, "*.json"))
		}
		f.name, f.modifiedAt = strings.TrimSuffix(filepath.Base(path), ".gz"), info.ModTime()
		reader = file
		i.totalBytes.Store(info.Size())
	}
	reader, err := decompressIfGzip(countingReader{reader, &i.readBytes})
	if err == nil {
		err = newItemReader(reader).readItems(func(next item) error { return f.addItem(ctx, next) })
	}
	if errors.Is(err, bufio.ErrTooLong) {
		err = fmt.Errorf("a line has more than %d MiB; save one request per line", maxItemBytes>>20)
	}
	if err = errors.Join(err, f.flushDocuments(ctx), f.flushLines(ctx)); err != nil {
		return f.Result, fmt.Errorf("reading %s: %w", path, err)
	}
	return f.Result, nil
}

func decompressIfGzip(file io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(file)
	if start, _ := buffered.Peek(len(gzipMagic)); string(start) == gzipMagic {
		return gzip.NewReader(buffered)
	}
	return buffered, nil
}

// GetProgress returns the bytes read from the current file, its size or 0 for a stream, and the number of spans and
// records imported from all files. It may be called concurrently with Import.
func (i *Importer) GetProgress() (readBytes, totalBytes, importedCount int64) {
	return i.readBytes.Load(), i.totalBytes.Load(), i.importedCount.Load()
}

type countingReader struct {
	io.Reader
	count *atomic.Int64
}

func (r countingReader) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer)
	r.count.Add(int64(n))
	return n, err
}
