// Package finishreason classifies the finish reasons that model providers report.
package finishreason

import "strings"

// Class is a group of finish reasons with the same meaning.
type Class uint8

// Values of Class.
const (
	Unknown Class = iota
	Stop
	ToolCall
	Length
	Paused
	Refusal
	ContentFilter
	Error
)

var separatorRemover = strings.NewReplacer("_", "", "-", "", " ", "")

// Classify returns the class of reason, ignoring case and separators.
func Classify(reason string) Class {
	switch separatorRemover.Replace(strings.ToLower(reason)) {
	case "stop", "endturn", "stopsequence", "complete", "completed", "eos", "eostoken":
		return Stop
	case "tooluse", "toolcall", "toolcalls", "functioncall":
		return ToolCall
	case "length", "maxtokens", "maxoutputtokens", "modellength", "modelcontextwindowexceeded", "incomplete":
		return Length
	case "pauseturn", "interrupted", "suspended":
		return Paused
	case "refusal":
		return Refusal
	case "contentfilter", "contentfiltered", "guardrailintervened", "safety", "imagesafety", "recitation",
		"blocked", "blocklist", "prohibitedcontent", "spii":
		return ContentFilter
	case "error", "failed", "malformedfunctioncall", "malformedtooluse", "malformedmodeloutput", "unexpectedtoolcall":
		return Error
	}
	return Unknown
}
