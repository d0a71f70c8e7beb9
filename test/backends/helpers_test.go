// Package backends tests the files of config/backends: each against a sink, and under the deploy tag MLflow's and
// Jaeger's against the backend itself.
package backends

import (
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/internal/spantest"
	"github.com/otelcol-genai/otelcol-genai/test/internal/collector"
	"github.com/otelcol-genai/otelcol-genai/test/internal/testcluster"
)

const conversationID, userID = "conversation-1", "user-1"

// newAgent prepares an agent that sends to endpoint with the named file of config/backends.
func newAgent(t *testing.T, preset, endpoint string, env ...string) *testcluster.CollectorInstance {
	t.Helper()
	agent := testcluster.NewAgent(t, endpoint, "backends/"+preset+".yaml")
	agent.Settings.Env = append(agent.Settings.Env, env...)
	return agent
}

func sendTraces(t *testing.T, agent *testcluster.CollectorInstance, traces ptrace.Traces) {
	t.Helper()
	require.NoError(t, collector.SendTraces(t.Context(), agent.HTTPAddress, traces))
}

// sendConversation sends and returns one model call that has conversationID and userID.
func sendConversation(t *testing.T, agent *testcluster.CollectorInstance) ptrace.Traces {
	t.Helper()
	traces := spantest.BuildTraces(testcluster.NewModelCall(1).
		AddAttributes(spantest.Attributes{attr.ConversationID: conversationID, attr.UserID: userID}))
	sendTraces(t, agent, traces)
	return traces
}
