package dialect

import (
	"embed"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"math/bits"
	"os"
	"path"
	"slices"
	"sync"
)

// MaxUserFiles is the maximum length of normalize::dialect_files. With the built-in dialects it must fit a [Set].
const MaxUserFiles = 24

var (
	//go:embed builtin/*.yaml
	builtinFiles embed.FS
	//go:embed shared.yaml
	sharedYAML []byte
)

// Set is a bit set of indexes into [Table.Dialects].
type Set uint64

// Table holds the dialects in lookup order: user files, built-in vendors, and then the conventions.
type Table struct {
	Dialects []*Dialect
	// ByFirstNameByte holds, for each byte, the dialects with a name pattern that can start with it.
	// ByFirstScopeByte does the same for scope patterns.
	ByFirstNameByte, ByFirstScopeByte [256]Set
	// Targets holds each field's target attribute as a source. It is empty for a helper field.
	Targets []Source
	// Body is the location of a log record's body.
	Body *Location
	// Providers translates a lower-case name to the conventions' provider.
	Providers ValueMap

	userFileCount int
	keys          map[string]*Key
	locations     map[string]*Location
	shared        *sharedSpec
}

var loadBuiltinTable = sync.OnceValues(func() (*Table, error) { return compileFiles(nil) })

// Load compiles the dialect files at paths and the built-in ones. An error names the file, line and cause.
func Load(paths []string) (*Table, error) {
	if len(paths) > 0 {
		return compileFiles(paths)
	}
	builtin, err := loadBuiltinTable()
	if err != nil {
		return nil, err
	}
	// Only RegisterKey modifies a compiled table, so the copies share everything but keys.
	t := *builtin
	t.keys = maps.Clone(builtin.keys)
	return &t, nil
}

func compileFiles(paths []string) (*Table, error) {
	t := &Table{
		userFileCount: len(paths), keys: map[string]*Key{}, locations: map[string]*Location{},
		Targets: make([]Source, len(Fields)),
	}
	var err error
	if t.shared, err = decodeSpec[sharedSpec](sharedYAML); err != nil {
		return nil, fmt.Errorf("shared.yaml: %w", err)
	}
	if t.Body, err = t.compileLocation(BodyKey); err != nil {
		return nil, err
	}
	t.Providers = ValueMap(t.shared.Providers)
	for field, definition := range Fields {
		if !definition.IsHelper {
			if t.Targets[field], err = t.compileSource(definition.Name); err != nil {
				return nil, err
			}
		}
	}
	for _, name := range paths {
		if err := t.addFile(name, os.ReadFile); err != nil {
			return nil, err
		}
	}
	entries, err := builtinFiles.ReadDir("builtin")
	if err != nil {
		return nil, err
	}
	// The numeric file name prefixes order a framework's dialect before that of the library that traces it.
	for _, entry := range entries {
		if err := t.addFile(path.Join("builtin", entry.Name()), builtinFiles.ReadFile); err != nil {
			return nil, err
		}
	}
	t.buildFilters()
	return t, nil
}

func (t *Table) addFile(name string, readFile func(string) ([]byte, error)) error {
	text, err := readFile(name)
	if err != nil {
		return err
	}
	parsed, err := decodeSpec[dialectSpec](text)
	if err == nil {
		err = t.compile(parsed)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func isBuiltin(name string) bool {
	files, _ := fs.Glob(builtinFiles, "builtin/??-"+name+".yaml") // A malformed pattern matches no file.
	return files != nil
}

// Iterate yields each dialect in set, in order, with its single-bit Set.
func (t *Table) Iterate(set Set) iter.Seq2[Set, *Dialect] {
	return func(yield func(Set, *Dialect) bool) {
		for ; set != 0; set &= set - 1 {
			if !yield(set&-set, t.Dialects[bits.TrailingZeros64(uint64(set))]) {
				return
			}
		}
	}
}

// CountLocations returns the number of distinct locations.
func (t *Table) CountLocations() int { return len(t.locations) }

// GetConventionsSet returns the Set of the last dialect, which is the fallback for all others.
func (t *Table) GetConventionsSet() Set { return 1 << (len(t.Dialects) - 1) }

// GetFullSet returns the Set of all dialects.
func (t *Table) GetFullSet() Set { return 1<<len(t.Dialects) - 1 }

// FindByName returns the Set of the dialect called name, or 0.
func (t *Table) FindByName(name string) Set {
	if index := slices.IndexFunc(t.Dialects, func(d *Dialect) bool { return d.Name == name }); index >= 0 {
		return 1 << index
	}
	return 0
}
