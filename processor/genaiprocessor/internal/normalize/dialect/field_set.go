package dialect

import (
	"iter"
	"math/bits"
)

// FieldSet is a bit set of fields.
type FieldSet [2]uint64

// Has reports whether field is in the set.
func (s *FieldSet) Has(field Field) bool { return s[field>>6&1]>>(field&63)&1 != 0 }

// Add adds field to s.
func (s *FieldSet) Add(field Field) { s[field>>6] |= 1 << (field & 63) }

// Union adds the fields of other to s.
func (s *FieldSet) Union(other *FieldSet) { s[0], s[1] = s[0]|other[0], s[1]|other[1] }

// Intersect removes the fields that are not in other from s.
func (s *FieldSet) Intersect(other *FieldSet) { s[0], s[1] = s[0]&other[0], s[1]&other[1] }

// Subtract removes the fields of other from s.
func (s *FieldSet) Subtract(other *FieldSet) { s[0], s[1] = s[0]&^other[0], s[1]&^other[1] }

// Iterate yields the fields in the order of [Fields].
func (s *FieldSet) Iterate() iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for index, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(Field(index<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
