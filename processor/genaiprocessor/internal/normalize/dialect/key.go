package dialect

// Key is the index entry of one attribute key.
type Key struct {
	// Slot is the key's index within its [Table].
	Slot int
	// Dialects are detected by the key's presence, and DialectsIfString only if its value is a string.
	Dialects, DialectsIfString Set
	// SourceFields are the fields that any dialect reads from the key, and TargetFields those that are written to it.
	SourceFields, TargetFields FieldSet
}

// RegisterKey returns the slot of the attribute name, allocating one if needed. Call it before [Table.BuildKeyIndex].
func (t *Table) RegisterKey(name string) int { return t.getOrCreateKey(name).Slot }

func (t *Table) getOrCreateKey(name string) *Key {
	if t.keys[name] == nil {
		t.keys[name] = &Key{Slot: len(t.keys)}
	}
	return t.keys[name]
}

// KeyIndex finds the attributes that a dialect reads.
type KeyIndex struct {
	keys map[string]*Key
	// masks rejects most other keys before they are hashed. It is indexed by a key's first byte.
	masks [256]NameMask
}

// BuildKeyIndex returns the index of the registered keys.
func (t *Table) BuildKeyIndex() KeyIndex {
	index := KeyIndex{keys: t.keys}
	for name := range t.keys {
		if name != "" {
			index.masks[name[0]] |= NewNameMask(name)
		}
	}
	return index
}

// CountSlots returns the number of keys.
func (x *KeyIndex) CountSlots() int { return len(x.keys) }

// Find returns the entry of the attribute name, or nil.
func (x *KeyIndex) Find(name string) *Key {
	if name != "" && x.masks[name[0]]&NewNameMask(name) == 0 {
		return nil
	}
	return x.keys[name]
}
