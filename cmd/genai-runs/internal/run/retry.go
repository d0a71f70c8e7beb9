package run

import (
	"cmp"
	"maps"
	"slices"

	"github.com/otelcol-genai/otelcol-genai/internal/marker"
	"github.com/otelcol-genai/otelcol-genai/internal/rawjson"
	"github.com/otelcol-genai/otelcol-genai/internal/runrecord"
)

// maxUnretriedFailures bounds the failed calls of one tool that a later call is compared with.
const maxUnretriedFailures = 32

// detectRetry marks a call that repeats one of its tool's failures, and returns the failures not yet retried.
func detectRetry(call *Node, failures []*Node) []*Node {
	for i, failed := range slices.Backward(failures) {
		// Skip a call that started before the failure ended, with 1 ms of tolerance for clock skew.
		if call.GetStartTime() < failed.EndTime-0.001 {
			continue
		}
		if description, isRetry := compareArguments(failed.Record, call.Record); isRetry {
			call.addNote(NoteRetry, "likely a retry of %s%s", cmp.Or(failed.CallID, "the failed call"), description)
			failures = slices.Delete(failures, i, i+1)
			break
		}
	}
	if !call.OK {
		failures = append(failures[max(0, len(failures)-maxUnretriedFailures):], call)
	}
	return failures
}

// compareArguments classifies call as a retry if at least half of its arguments equal those of failed.
func compareArguments(failed, call *runrecord.Record) (description string, isRetry bool) {
	if failed.Args == nil || call.Args == nil || marker.IsOmitted(runrecord.FormatPayload(call.Args)) {
		return ", whose arguments are not known", true
	}
	before, after := rawjson.Value(failed.Args), rawjson.Value(call.Args)
	if !before.IsObject() || !after.IsObject() {
		return ", with the same arguments", before == after
	}
	earlier, later := maps.Collect(before.Members()), maps.Collect(after.Members())
	equalCount, all := 0, max(len(earlier), len(later))
	for name, value := range later {
		if earlier[name] == value {
			equalCount++
		}
	}
	if equalCount == all {
		return ", with the same arguments", true
	}
	return ", with changed arguments", 2*equalCount >= all
}
