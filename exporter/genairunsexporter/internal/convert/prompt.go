package convert

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
	lru "github.com/hashicorp/golang-lru/v2"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/call"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

const (
	maxCachedFingerprints = 3 * 2048
	// maxHashedElements limits each section of a fingerprint. A change after it is not located.
	maxHashedElements = 2048
	maxChangeBytes    = 1024
)

var sectionByMissReason = map[string]runrecord.PromptSection{
	attr.CacheMissToolsChanged:   runrecord.SectionTools,
	attr.CacheMissSystemChanged:  runrecord.SectionSystem,
	attr.CacheMissHistoryChanged: runrecord.SectionMessages,
}

// promptTracker compares each model call's prompt with earlier ones. It stores hashes, not content.
type promptTracker struct {
	// systemRecords maps a run and a system prompt's hash to the key of the record that stores that prompt.
	systemRecords *lru.Cache[uint64, uint64]
	// fingerprints holds the last prompt under each of the keys of listFingerprintKeys.
	fingerprints *lru.Cache[uint64, fingerprint]
}

// prompt holds the elements of each section: lines for the system prompt, and JSON text for the others.
type prompt map[runrecord.PromptSection][]string

// fingerprint holds a hash of each element of a prompt.
type fingerprint map[runrecord.PromptSection][]uint32

func newPromptTracker() *promptTracker {
	// Only a size below 1 fails.
	systemRecords, _ := lru.New[uint64, uint64](maxCachedTraces)
	fingerprints, _ := lru.New[uint64, fingerprint](maxCachedFingerprints)
	return &promptTracker{systemRecords: systemRecords, fingerprints: fingerprints}
}

// trackPrompt sets r.SystemHash, sets r.System if the run has not stored that system prompt, and sets
// r.CacheMiss.Change. r must have its final ID, which is computed from the other payloads.
func (t *promptTracker) trackPrompt(r *runrecord.Record, fields *call.Call, attributes pcommon.Map) {
	current, system := splitPrompt(fields, attributes)
	if lines := current[runrecord.SectionSystem]; lines != nil {
		r.SystemHash = fmt.Sprintf("%016x", xxhash.Sum64String(system))
		key := runrecord.ComputeRecordKey(r.GetRunID(), r.SystemHash)
		// After a failed write, the redelivered record finds its own key and stores the prompt again.
		storedBy, isStored, _ := t.systemRecords.PeekOrAdd(key, r.ComputeKey())
		if (!isStored || storedBy == r.ComputeKey()) && r.GetSystemPrompt() == "" {
			r.System = runrecord.ParsePayload(system)
		}
	}
	if len(current) > 0 && !r.IsDuplicate {
		t.compareWithPrevious(r, current)
	}
}

func (t *promptTracker) compareWithPrevious(r *runrecord.Record, current prompt) {
	hashes := current.computeFingerprint()
	keys := listFingerprintKeys(r, hashes)
	if r.CacheMiss != nil && sectionByMissReason[r.CacheMiss.Reason] != "" {
		section := sectionByMissReason[r.CacheMiss.Reason]
		for _, key := range keys {
			if previous, found := t.fingerprints.Peek(key); found {
				r.CacheMiss.Change = findChange(section, previous[section], hashes[section], current[section])
				break
			}
		}
	}
	for _, key := range keys {
		t.fingerprints.Add(key, hashes)
	}
}

// listFingerprintKeys returns the keys of the previous prompt, most specific first. The first message distinguishes a
// sub-agent from its parent. It also identifies a conversation whose ID is only on the root span, which arrives later.
func listFingerprintKeys(r *runrecord.Record, hashes fingerprint) []uint64 {
	conversation := xxhash.Sum64String(cmp.Or(r.ConversationID, r.GetRunID()))
	messages := hashes[runrecord.SectionMessages]
	if len(messages) == 0 {
		return []uint64{conversation}
	}
	firstMessage := uint64(messages[0])
	return []uint64{conversation + firstMessage, xxhash.Sum64String(r.Service) + firstMessage, conversation}
}

// splitPrompt returns the call's prompt, and its system instructions or else a JSON array of its system messages.
func splitPrompt(fields *call.Call, attributes pcommon.Map) (result prompt, system string) {
	result = prompt{}
	var systemMessages []string
	for message := range rawjson.Value(strings.TrimSpace(readString(fields.Detail.Input))).Elements() {
		if runrecord.IsSystemMessage(message) {
			systemMessages = append(systemMessages, string(message))
		} else {
			result[runrecord.SectionMessages] = append(result[runrecord.SectionMessages], string(message))
		}
	}
	if system = readString(fields.Detail.System); system == "" && systemMessages != nil {
		system = "[" + strings.Join(systemMessages, ",") + "]"
	}
	if text := runrecord.ExtractText(rawjson.Value(system)); text != "" {
		result[runrecord.SectionSystem] = strings.SplitN(text, "\n", maxHashedElements)
	}
	if tools, found := attributes.Get(attr.ToolDefinitions); found {
		for tool := range rawjson.Value(strings.TrimSpace(tools.AsString())).Elements() {
			result[runrecord.SectionTools] = append(result[runrecord.SectionTools], string(tool))
		}
	}
	return result, system
}

func (p prompt) computeFingerprint() fingerprint {
	result := make(fingerprint, len(p))
	for section, elements := range p {
		hashes := make([]uint32, min(len(elements), maxHashedElements))
		for i := range hashes {
			hashes[i] = uint32(xxhash.Sum64String(elements[i]))
		}
		result[section] = hashes
	}
	return result
}

// findChange returns the first of elements whose hash in current differs from previous, or nil if there is none.
func findChange(
	section runrecord.PromptSection, previous, current []uint32, elements []string,
) *runrecord.PromptChange {
	index := 0
	for index < min(len(previous), len(current)) && previous[index] == current[index] {
		index++
	}
	// Appending messages does not invalidate a cache.
	if slices.Equal(previous, current) || section == runrecord.SectionMessages && index == len(previous) {
		return nil
	}
	change := &runrecord.PromptChange{Section: section, Number: index + 1}
	if index < len(elements) {
		text := elements[index]
		if section == runrecord.SectionMessages {
			text = cmp.Or(runrecord.ExtractText(rawjson.Value(text)), text)
		}
		change.Text = truncateText(text, maxChangeBytes)
	}
	return change
}
