package dialect

import "math"

// FieldFilter groups the fields that a dialect declares for one call kind by what their sources require, so that a
// lookup can skip the fields that a span or log record has no source for.
type FieldFilter struct {
	// InAttributes, InBody and InEvents hold the fields with a source in an attribute, a log body or a span event.
	InAttributes, InBody, InEvents FieldSet
	// Unconditional holds the fields that have any other source, or are suppressed.
	Unconditional FieldSet
	// Overridden holds the fields whose target attribute is not read before their sources.
	Overridden FieldSet
}

// Union adds the fields of other to f.
func (f *FieldFilter) Union(other *FieldFilter) {
	f.InAttributes.Union(&other.InAttributes)
	f.InBody.Union(&other.InBody)
	f.InEvents.Union(&other.InEvents)
	f.Unconditional.Union(&other.Unconditional)
	f.Overridden.Union(&other.Overridden)
}

// SourceFilter holds what a [Source] requires, in a compact form. Most sources are absent, and are never loaded.
type SourceFilter struct {
	// Slot is the slot of the source's attribute, or NoSlot.
	Slot, LocationID int32
	// Members must intersect the members of the location.
	Members NameMask
}

// NoSlot is the slot of a source that is not in an attribute.
const NoSlot = -1

// NameMask is a Bloom filter of names, such as those of an object's members.
type NameMask uint64

// AllNames matches any name.
const AllNames NameMask = math.MaxUint64

// NewNameMask returns the mask of one name.
func NewNameMask(name string) NameMask {
	if name == "" {
		return 1
	}
	return 1 << ((uint(len(name))*7 + uint(name[0])*3 + uint(name[len(name)-1])) % 64)
}

// IsIndex reports whether a step of a path can select an array element.
func IsIndex(step string) bool { return step == "*" || step != "" && step[0]-'0' <= 9 }

// buildFilters fills the field sets of each [Key], and the filters of each dialect and lookup.
func (t *Table) buildFilters() {
	for field, target := range t.Targets {
		if target.Location != nil {
			t.keys[target.Location.Key].TargetFields.Add(Field(field))
		}
	}
	for _, d := range t.Dialects {
		for kind, lookups := range d.Lookups {
			for field, lookup := range lookups {
				if lookup != nil {
					t.addToFilters(&d.Filters[kind], Field(field), lookup)
				}
			}
		}
	}
}

func (t *Table) addToFilters(fields *FieldFilter, field Field, lookup *Lookup) {
	if lookup.OverridesTarget {
		fields.Overridden.Add(field)
	}
	if len(lookup.Sources) == 0 {
		fields.Unconditional.Add(field)
	}
	for _, source := range lookup.Sources {
		location := source.Location
		filter := SourceFilter{Slot: NoSlot, LocationID: int32(location.ID), Members: AllNames}
		if source.Path != nil && !IsIndex(source.Path[0]) {
			filter.Members = NewNameMask(source.Path[0])
		}
		switch location.Origin {
		case FromAttribute:
			filter.Slot = int32(location.Slot)
			t.keys[location.Key].SourceFields.Add(field)
			fields.InAttributes.Add(field)
		case FromBody:
			fields.InBody.Add(field)
		case FromEvent:
			fields.InEvents.Add(field)
		default:
			fields.Unconditional.Add(field)
		}
		lookup.Filters = append(lookup.Filters, filter)
	}
}
