package stats

import (
	"encoding/binary"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
)

// PackedDigest is a Digest in about a quarter of the memory, with no pointers for the garbage collector to trace. The
// encoding is never stored. An unpacked digest accepts no more records.
type PackedDigest string

// Pack encodes d.
func (d *Digest) Pack() PackedDigest {
	c := codec{output: make([]byte, 0, 512)}
	c.codeSummary(&d.Summary)
	c.codeCalls(d)
	return PackedDigest(c.output)
}

// Unpacker decodes packed digests. It reuses its memory, so each result is valid until the next call.
type Unpacker struct {
	codec  codec
	digest Digest
}

// UnpackSummary decodes only the summary.
func (u *Unpacker) UnpackSummary(packed PackedDigest) *run.Summary {
	u.codec = codec{input: string(packed), strings: u.codec.strings[:0]}
	u.codec.codeSummary(&u.digest.Summary)
	return &u.digest.Summary
}

// Unpack decodes the entire digest.
func (u *Unpacker) Unpack(packed PackedDigest) *Digest {
	u.UnpackSummary(packed)
	u.codec.codeCalls(&u.digest)
	return &u.digest
}

// codec encodes if output is not nil, and otherwise decodes. Each method does either, so the layout is written once.
type codec struct {
	output []byte
	input  string
	// strings holds the first strings, which later ones refer to by index.
	strings []string
}

const maxSharedStrings = 64

func (c *codec) codeSummary(s *run.Summary) {
	c.codeStrings(&s.ID, &s.Agent, &s.Service, (*string)(&s.Termination), &s.UserID, &s.ConversationID, &s.Environment)
	c.codeFloats(&s.Start, &s.End, &s.DurationMillis)
	codeIntegers(c, &s.ModelCalls, &s.ToolCalls, &s.Failures, &s.Suspects)
	c.codeFlags(&s.HasEnded, &s.IsIncomplete)
	c.codeCost(&s.CostTotal)
	for _, names := range []*[]string{&s.Models, &s.Tools, &s.Anomalies} {
		codeSlice(c, names, func(name *string) { c.codeStrings(name) })
	}
	codeSlice(c, &s.Labels, func(label *run.Label) { c.codeStrings(&label.Key, &label.Value) })
	c.codeMap(&s.Attributes)
}

func (c *codec) codeCalls(d *Digest) {
	codeSlice(c, &d.toolCalls, func(call *toolCall) {
		c.codeStrings(&call.group)
		c.codeFloats(&call.durationMillis)
		c.codeFlags(&call.isFailed, &call.timedOut, &call.isSuspect)
	})
	codeSlice(c, &d.costs, func(entry *costEntry) {
		usage, tokens := &entry.usage, &entry.usage.Tokens
		c.codeStrings(&entry.group, &entry.agent, &usage.Model)
		codeIntegers(c, &usage.Calls, &usage.Failures, &usage.CacheMisses)
		codeIntegers(c, &entry.intervalStart, &tokens.Input, &tokens.CacheRead, &tokens.CacheWrite, &tokens.Output,
			&tokens.Reasoning)
		c.codeFloats(&usage.CacheSaving, &usage.CacheMissUSD)
		c.codeCost(&usage.CostTotal)
	})
}

func (c *codec) codeCost(cost *run.CostTotal) {
	hasUSD := cost.USD != nil
	c.codeFlags(&hasUSD, &cost.IsDerived)
	codeIntegers(c, &cost.UnpricedCalls)
	if !hasUSD {
		cost.USD = nil
		return
	} else if cost.USD == nil {
		cost.USD = new(float64)
	}
	c.codeFloats(cost.USD)
}

func (c *codec) codeMap(target *map[string]string) {
	var pairs []run.Label
	if c.output != nil {
		for _, key := range slices.Sorted(maps.Keys(*target)) {
			pairs = append(pairs, run.Label{Key: key, Value: (*target)[key]})
		}
	}
	codeSlice(c, &pairs, func(pair *run.Label) { c.codeStrings(&pair.Key, &pair.Value) })
	if clear(*target); len(pairs) > 0 && *target == nil {
		*target = map[string]string{}
	}
	for _, pair := range pairs {
		(*target)[pair.Key] = pair.Value
	}
}

func codeSlice[T any](c *codec, slice *[]T, codeElement func(*T)) {
	length := int(c.codeUvarint(uint64(len(*slice))))
	*slice = slices.Grow((*slice)[:0], length)[:length]
	for i := range *slice {
		codeElement(&(*slice)[i])
	}
}

// codeStrings writes twice the length followed by the bytes, or twice the index in c.strings plus one.
func (c *codec) codeStrings(texts ...*string) {
	for _, text := range texts {
		header := uint64(2 * len(*text))
		if c.output != nil {
			if index := slices.Index(c.strings, *text); index >= 0 {
				header = uint64(2*index + 1)
			}
		}
		switch header = c.codeUvarint(header); {
		case header%2 == 1:
			*text = c.strings[header/2]
			continue
		case c.output != nil:
			c.output = append(c.output, *text...)
		default:
			*text, c.input = c.input[:header/2], c.input[header/2:]
		}
		if len(c.strings) < maxSharedStrings {
			c.strings = append(c.strings, *text)
		}
	}
}

// codeFloats reverses the bytes, so that zero and round numbers are short.
func (c *codec) codeFloats(numbers ...*float64) {
	for _, number := range numbers {
		reversed := c.codeUvarint(bits.ReverseBytes64(math.Float64bits(*number)))
		*number = math.Float64frombits(bits.ReverseBytes64(reversed))
	}
}

func codeIntegers[T int | int64](c *codec, numbers ...*T) {
	for _, number := range numbers {
		*number = T(c.codeUvarint(uint64(*number)))
	}
}

func (c *codec) codeFlags(flags ...*bool) {
	var mask uint64
	for i, flag := range flags {
		if *flag {
			mask |= 1 << i
		}
	}
	mask = c.codeUvarint(mask)
	for i, flag := range flags {
		*flag = mask>>i&1 == 1
	}
}

// codeUvarint encodes and returns number, or ignores it and returns the decoded value.
func (c *codec) codeUvarint(number uint64) uint64 {
	if c.output != nil {
		c.output = binary.AppendUvarint(c.output, number)
		return number
	}
	number, length := binary.Uvarint([]byte(c.input[:min(len(c.input), binary.MaxVarintLen64)]))
	c.input = c.input[length:]
	return number
}
