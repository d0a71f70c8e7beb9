// Package repo finds files of the checkout from any of its directories.
package repo

import (
	"os"
	"path/filepath"
	"sync"
)

var findRoot = sync.OnceValue(func() string {
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "builder-config.yaml")); err == nil {
			return dir
		}
		dir = filepath.Dir(dir)
	}
	panic("run this inside the otelcol-genai checkout")
})

// ResolvePath returns the absolute path of a file named from the repository's root.
func ResolvePath(elements ...string) string {
	return filepath.Join(append([]string{findRoot()}, elements...)...)
}
