package totals

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
)

// runIDAttribute holds the trace ID, so that the metrics can be split by trace.
const runIDAttribute = "run.id"

// totals holds a trace's expected usage, or the usage that one of the outputs reports.
type totals struct {
	Cost                      float64
	ModelCalls, ToolCalls     int
	InputTokens, OutputTokens int
}

// delivery is one span or log record to send.
type delivery struct {
	spantest.Item
	isLog bool
	// isLoopSpan is true for a model span that repeats the sums of its calls, and so must arrive after them.
	isLoopSpan bool
}

// traceGenerator builds one trace with known totals. Its deliveries are in order of their end times.
type traceGenerator struct {
	random     *rand.Rand
	traceID    uint64
	lastSpanID uint64
	now        time.Duration
	deliveries []delivery
	expected   totals
}

func generateTrace(random *rand.Rand, traceID uint64) *traceGenerator {
	// Traces do not overlap, so that the log records of one cannot match the spans of another.
	g := &traceGenerator{random: random, traceID: traceID, now: time.Duration(traceID) * time.Hour}
	g.addSpan(0, "http", func(rootID uint64) spantest.Attributes {
		g.addAgent(rootID, 0)
		if g.isChosen(4) {
			g.addSpan(rootID, "remote", func(uint64) spantest.Attributes {
				g.expected.Cost += 0.5
				return spantest.Attributes{attr.Operation: attr.OperationInvokeAgent, attr.Cost: 0.5}
			})
		}
		return spantest.Attributes{}
	})
	return g
}

func (g *traceGenerator) isChosen(oneIn int) bool { return g.random.IntN(oneIn) == 0 }

// addSpan adds a span around the spans that addChildren adds, with the attributes that it returns.
func (g *traceGenerator) addSpan(parentID uint64, scope string, addChildren func(id uint64) spantest.Attributes) {
	g.lastSpanID++
	g.now += 5 * time.Millisecond
	item := spantest.Item{TraceID: g.traceID, SpanID: g.lastSpanID, ParentID: parentID, Scope: scope, Start: g.now}
	item.Attributes = addChildren(item.SpanID)
	item.Attributes[runIDAttribute] = spantest.NewTraceID(g.traceID).String()
	g.now += 200 * time.Millisecond
	item.End = g.now
	g.deliveries = append(g.deliveries, delivery{Item: item})
}

func (g *traceGenerator) addAgent(parentID uint64, depth int) {
	g.addSpan(parentID, "framework", func(id uint64) spantest.Attributes {
		before := g.expected
		g.addModelCall(id)
		for range g.random.IntN(4) {
			switch choice := g.random.IntN(5); {
			case choice == 0 && depth < 2:
				g.addAgent(id, depth+1)
			case choice == 1:
				g.addLoop(id)
			case choice == 2:
				g.addToolCall(id)
			default:
				g.addSpan(id, "graph", func(nodeID uint64) spantest.Attributes {
					g.addModelCall(nodeID)
					return spantest.Attributes{}
				})
			}
		}
		attributes := spantest.Attributes{attr.Operation: attr.OperationInvokeAgent}
		if g.isChosen(2) {
			g.addSums(attributes, before)
			attributes[attr.Cost] = g.expected.Cost - before.Cost - g.sumToolFees(before)
		}
		return attributes
	})
}

const toolFeeUSD = 0.25

func (g *traceGenerator) sumToolFees(before totals) float64 {
	return toolFeeUSD * float64(g.expected.ToolCalls-before.ToolCalls)
}

func (g *traceGenerator) addSums(attributes spantest.Attributes, before totals) {
	attributes[attr.InputTokens] = g.expected.InputTokens - before.InputTokens
	attributes[attr.OutputTokens] = g.expected.OutputTokens - before.OutputTokens
}

func newChatAttributes() spantest.Attributes {
	return spantest.Attributes{
		attr.Operation: attr.OperationChat, attr.Provider: "anthropic", attr.RequestModel: "claude-sonnet-4-5",
	}
}

func (g *traceGenerator) addLoop(parentID uint64) {
	g.addSpan(parentID, "loop", func(id uint64) spantest.Attributes {
		before := g.expected
		for range 2 + g.random.IntN(3) {
			g.addModelCall(id)
		}
		attributes := newChatAttributes()
		g.addSums(attributes, before)
		return attributes
	})
	g.deliveries[len(g.deliveries)-1].isLoopSpan = true
}

// addModelCall adds the nested spans of one to three libraries. Only one of them is sure to see the cache reads.
func (g *traceGenerator) addModelCall(parentID uint64) {
	cacheRead, output := 1000*g.random.IntN(3), 10+g.random.IntN(500)
	input := cacheRead + 100 + g.random.IntN(1000)
	g.expected.Cost += (3*float64(input-cacheRead) + 0.3*float64(cacheRead) + 15*float64(output)) / 1e6
	g.expected.ModelCalls++
	g.expected.InputTokens += input
	g.expected.OutputTokens += output

	scopes := []string{"framework", "sdk", "proxy"}[g.random.IntN(3):]
	completeScope, responseID := scopes[g.random.IntN(len(scopes))], fmt.Sprint("msg_", g.traceID, "_", g.lastSpanID)
	var complete spantest.Attributes
	var addLayers func(parentID uint64, scopes []string)
	addLayers = func(parentID uint64, scopes []string) {
		g.addSpan(parentID, scopes[0], func(id uint64) spantest.Attributes {
			if len(scopes) > 1 {
				addLayers(id, scopes[1:])
			}
			attributes := newChatAttributes()
			attributes[attr.InputTokens], attributes[attr.OutputTokens] = input, output
			if g.isChosen(2) {
				attributes[attr.ResponseID] = responseID
			}
			if scopes[0] == completeScope || g.isChosen(2) {
				attributes[attr.CacheReadTokens], complete = cacheRead, attributes
			}
			return attributes
		})
	}
	addLayers(parentID, scopes)
	if len(scopes) == 1 && g.isChosen(2) {
		record := spantest.Item{End: g.now, Attributes: complete}.AddAttributes(
			spantest.Attributes{attr.ConversationID: fmt.Sprint("session-", g.traceID)})
		g.deliveries = append(g.deliveries, delivery{
			Item: record.SetTraceID(g.traceID * g.random.Uint64N(2)), isLog: true,
		})
	}
}

// addToolCall adds a tool span that has a fee, and can be the parent of an MCP client's span.
func (g *traceGenerator) addToolCall(parentID uint64) {
	g.expected.Cost += toolFeeUSD
	g.expected.ToolCalls++
	g.addSpan(parentID, "framework", func(id uint64) spantest.Attributes {
		if g.isChosen(2) {
			g.addSpan(id, "mcp", func(uint64) spantest.Attributes {
				return spantest.Attributes{
					attr.MCPMethod: "tools/call", attr.ToolName: "search", attr.ToolResult: "3 hits",
				}
			})
		}
		return spantest.Attributes{
			attr.Operation: attr.OperationExecuteTool, attr.ToolName: "search", attr.Cost: toolFeeUSD,
		}
	})
}
