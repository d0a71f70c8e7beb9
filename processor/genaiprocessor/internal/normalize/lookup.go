package normalize

import (
	"iter"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/logline"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/normalize/dialect"
)

// lookupResult is the result of a field lookup.
type lookupResult uint8

const (
	lookupMissing lookupResult = iota
	lookupFound
	// lookupSuppressed means that a dialect declares the field absent.
	lookupSuppressed
)

// acceptFunc receives a value and its source. It returns false to continue with the next source.
type acceptFunc func(sourceValue, *dialect.Source) bool

// findField passes the target attribute of field to accept, unless a dialect overrides it, and then the dialects'
// sources.
func (r *Reader) findField(field dialect.Field, accept acceptFunc) lookupResult {
	if r.targetCandidates.Has(field) {
		target := &r.table.Targets[field]
		if d := wrapValue(&r.slots[target.Location.Slot].value); d.exists() && accept(d, target) {
			return lookupFound
		}
	}
	return r.searchSources(field, accept)
}

// searchSources passes the active dialects' sources of field to accept, in order, until it returns true.
func (r *Reader) searchSources(field dialect.Field, accept acceptFunc) lookupResult {
	if !r.sourceCandidates.Has(field) {
		return lookupMissing
	}
	for _, d := range r.active {
		lookup := d.Lookups[r.kind][field]
		if lookup == nil {
			continue
		}
		if len(lookup.Sources) == 0 {
			return lookupSuppressed
		}
		for i, filter := range lookup.Filters {
			if r.isAbsent(filter) {
				continue
			}
			source := &lookup.Sources[i]
			value := r.readSource(field, source)
			if source.Values != nil && value.text == dialect.ValueNone {
				return lookupSuppressed
			}
			if value.exists() && accept(value, source) {
				return lookupFound
			}
		}
	}
	return lookupMissing
}

// isAbsent reports whether the source of filter is known to have no value.
func (r *Reader) isAbsent(filter dialect.SourceFilter) bool {
	if filter.Slot != dialect.NoSlot && !r.hasSlot(int(filter.Slot)) {
		return true
	}
	p := &r.locations[filter.LocationID]
	return p.generation == r.generation && p.memberMask&filter.Members == 0
}

// readSource returns the transformed value of source, which is absent if the source's condition is not met.
func (r *Reader) readSource(field dialect.Field, source *dialect.Source) sourceValue {
	if source.Condition != nil {
		condition := r.readSource(field, source.Condition)
		if !condition.exists() || condition.text == dialect.ValueNone || condition.asText() == "false" {
			return sourceValue{}
		}
	}
	value := r.followPath(source.Location, source.Path)
	if !value.exists() {
		return value
	}
	return r.transformValue(field, value, source)
}

// transformValue applies the capture pattern and the value map of source to d.
func (r *Reader) transformValue(field dialect.Field, d sourceValue, source *dialect.Source) sourceValue {
	if source.CapturePattern != nil {
		captured, isMatch := source.CapturePattern.Capture(d.asText())
		// A helper is not written. A content field's pattern only removes a header from a large value.
		if isMatch && !dialect.Fields[field].IsHelper && !field.IsContent() {
			captured, _ = source.CapturePattern.Capture(r.redact(d.asText()))
		}
		d = wrapText(captured)
	}
	if source.Values != nil && d.exists() {
		text := d.asText()
		if text == "True" || text == "False" { // Python booleans.
			text = strings.ToLower(text)
		}
		translated, _ := source.Values.Translate(text)
		d = wrapText(translated)
	}
	return d
}

func (r *Reader) readFlag(field dialect.Field) (value bool) {
	r.searchSources(field, func(d sourceValue, _ *dialect.Source) (ok bool) {
		value, ok = d.asBool()
		return ok
	})
	return value
}

// cachedLocation caches the value at a dialect.Location, and its top-level members, for one generation.
type cachedLocation struct {
	generation uint64
	// memberMask covers the names that getMember can find. It is 0 only if value is absent.
	memberMask dialect.NameMask
	value      sourceValue
	isIndexed  bool
	members    []member
}

type member struct {
	name  string
	value rawjson.Value
}

func (p *cachedLocation) reset(generation uint64) {
	clear(p.members)
	*p = cachedLocation{generation: generation, members: p.members[:0]}
}

func (r *Reader) loadLocation(location *dialect.Location) *cachedLocation {
	p := &r.locations[location.ID]
	if p.generation != r.generation {
		p.reset(r.generation)
		if p.value = r.readLocation(location); p.value.exists() {
			p.memberMask = dialect.AllNames
		}
	}
	return p
}

func (r *Reader) followPath(location *dialect.Location, path []string) sourceValue {
	if path == nil {
		return r.loadLocation(location).value
	}
	d := r.getMember(location, path[0])
	for i := 1; i < len(path) && d.exists(); i++ {
		d = d.getChild(path[i])
	}
	return d
}

func (r *Reader) getMember(location *dialect.Location, name string) sourceValue {
	p := r.loadLocation(location)
	if !p.isIndexed {
		p.isIndexed = true
		if p.value.encoding == encodingText || p.value.encoding == encodingJSON {
			p.memberMask = dialect.NewNameMask("") // Not 0, because an array has no members but has elements.
			for name, value := range p.value.asJSON().Members() {
				p.memberMask |= dialect.NewNameMask(name)
				p.members = append(p.members, member{name, value})
			}
		}
	}
	if len(p.members) == 0 && p.value.exists() && (p.value.encoding == encodingNative || dialect.IsIndex(name)) {
		return p.value.getChild(name)
	}
	for i := range p.members {
		if p.members[i].name == name || name == "*" {
			return wrapJSON(p.members[i].value)
		}
	}
	return sourceValue{}
}

func (r *Reader) readLocation(location *dialect.Location) sourceValue {
	switch {
	case location.Base != nil:
		return r.followPath(location.Base, location.Path)
	case location.Origin == dialect.FromAttribute && r.hasSlot(location.Slot):
		return wrapValue(&r.slots[location.Slot].value)
	case location.Origin == dialect.FromList, location.Origin == dialect.FromObject:
		return wrapJSON(r.unflattener.Unflatten(r.current.Attributes, location.Key, location.ContainsKey))
	case location.Origin == dialect.FromName:
		return wrapText(r.getName())
	case location.Origin == dialect.FromScope:
		return wrapText(r.current.Scope)
	case location.Origin == dialect.FromEvents: // A non-empty dummy: loadEventMessages reads the events.
		return wrapText("events")
	case location.Origin == dialect.FromBody && r.current.IsLog:
		body := wrapValueCopy(r.current.Record.Body())
		body.text = logline.StripPrefix(body.text)
		return body
	case location.Origin == dialect.FromEvent && !r.current.IsLog:
		for value := range r.iterateEventAttributes(location) {
			return value
		}
	}
	return sourceValue{}
}

// iterateEventAttributes yields the span event attributes that location selects.
func (r *Reader) iterateEventAttributes(location *dialect.Location) iter.Seq[sourceValue] {
	return func(yield func(sourceValue) bool) {
		for _, event := range r.current.Span.Events().All() {
			if !location.EventName.Match(event.Name()) {
				continue
			}
			for key, value := range event.Attributes().All() {
				if !location.EventKey.Match(key) {
					continue
				}
				// A wildcard key selects a payload, so it skips numbers and booleans.
				d := wrapValueCopy(value)
				if (d.encoding != encodingNative || d.asJSON() != "" || location.EventKey.IsLiteral()) && !yield(d) {
					return
				}
			}
		}
	}
}
