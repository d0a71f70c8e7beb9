package correlate

import (
	"bytes"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/dedup"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/valuetext"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/tracestore"
)

// readObservation fills e.pending from the item. It returns false for an item that contributes only its parent link.
func (e *entry) readObservation() bool {
	it, o := e.item, &e.pending
	*o = tracestore.Observation{
		ID: it.ID, ParentID: dedup.ConvertSpanID(it.ParentID), Start: it.Start, End: it.End,
		ScopeHash: dedup.HashString(it.Scope), IsFailed: it.IsFailed,
		StandaloneCost: it.Pricing.Standalone.Total, HasCost: it.Pricing.Standalone.HasTotal,
	}
	if it.IsLog {
		o.ParentID = dedup.ConvertSpanID(it.SpanID)
	} else if it.IsDuplicate {
		o.UpstreamPrimaryID = dedup.ConvertSpanID(it.DuplicateOf)
	}
	usage, isCall := it.Usage, it.Kind == call.KindModel || it.Kind == call.KindTool
	switch {
	case it.ParentOutcome != "" && !it.IsLog:
		o.Role = tracestore.RoleFailureReport
		o.ReportedOutcome = uint8(max(slices.Index(outcomes, it.ParentOutcome), 0))
		return true
	case it.IsDuplicate && (o.UpstreamPrimaryID == 0 || !isCall), it.Tool.Phase == attr.PhaseCall:
		o.Role, o.UpstreamPrimaryID = tracestore.RoleUnmatched, 0
		return true
	case it.Kind == call.KindTool:
		e.readToolCall()
		return true
	case it.Kind == call.KindModel:
		readModelCall(it, o)
	default:
		if usage = readWrapperUsage(it); !usage.HasCounts && !o.HasCost {
			return false
		}
	}
	if o.HasCounts = usage.HasCounts && usage.IsInRange(); o.HasCounts {
		o.InputTokens, o.OutputTokens = usage.Input, usage.Output
	}
	return true
}

func readModelCall(it *item.Item, o *tracestore.Observation) {
	o.Role, o.CallIDHash = tracestore.RoleModel, dedup.HashString(it.ResponseID)
	o.NameHashes = [4]uint32{
		hashModelName(it.RequestModel), hashModelName(it.ResponseModel), hashModelName(it.Pricing.ListedModel),
	}
	o.IsListedModel = it.Pricing.ListedModel != ""
	usage := &it.Usage
	if it.IsDuplicate && o.HasCost {
		usage = readOriginalUsage(it)
	}
	if !usage.HasCounts && !it.IsDuplicate {
		o.OutputHash = hashOutput(it.Attributes)
	}
	o.CostRank = it.RankCost(it.Pricing.Source, usage)
	o.Rank = o.CostRank<<3 | call.NewCompleteness(it.ResponseID != "", it.RequestModel != "", it.ServerAddress != "")
}

// hashModelName returns one hash for the spellings of a model: with or without a provider, a region, a date or a
// version suffix, and with any separators.
func hashModelName(name string) uint32 {
	name = strings.ToLower(name[strings.LastIndexByte(name, '/')+1:])
	// A dot after a letter ends a prefix, as in us.anthropic.claude-sonnet-4-5. After a digit it is part of a version.
	for {
		dot := strings.IndexByte(name, '.')
		if dot <= 0 || strings.ContainsAny(name[:dot], "0123456789") {
			break
		}
		name = name[dot+1:]
	}
	name, _, _ = strings.Cut(name, "@")
	name = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(name, ":0"), "-v1"), "latest")
	var buffer [64]byte
	letters := buffer[:0]
	for _, c := range []byte(name) {
		if c != '-' && c != '.' && c != '_' && c != ':' && c != ' ' {
			letters = append(letters, c)
		}
	}
	const dateLength = len("20250929")
	if start := len(letters) - dateLength; start > 0 && string(letters[start:start+2]) == "20" &&
		len(bytes.TrimLeft(letters[start:], "0123456789")) == 0 {
		letters = letters[:start]
	}
	if len(letters) == 0 {
		return 0
	}
	return uint32(xxhash.Sum64(letters))
}

// hashOutput hashes the text and the tool names in a model call's output. It returns 0 if there are none.
func hashOutput(attributes pcommon.Map) (hash uint64) {
	messages, found := attributes.Get(attr.OutputMessages)
	if !found {
		return 0
	}
	for message := range rawjson.ParseEmbedded(valuetext.Format(messages)).Elements() {
		for part := range message.Get("parts").Elements() {
			text := rawjson.FindFirstPresent(part.Get("content"), part.Get("name")).Text()
			if text != "" && part.Get("type") != `"reasoning"` {
				hash = dedup.CombineHashes(hash, dedup.HashString(text))
			}
		}
	}
	return hash
}
