package tools

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/internal/address"
	"github.com/otelcol-genai/otelcol-genai/internal/attr"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/item"
)

const separator = "__"

type nameResolver struct {
	// servers is Config.Servers with lowercase keys.
	servers map[string]string
	// keys are the configured server keys, longest first.
	keys   []string
	redact func(string) string
}

func newNameResolver(servers map[string]string, redact func(string) string) nameResolver {
	n := nameResolver{servers: map[string]string{}, redact: redact}
	for name, key := range servers {
		n.servers[strings.ToLower(name)] = key
	}
	n.keys = slices.SortedFunc(maps.Values(servers), func(a, b string) int {
		return cmp.Or(len(b)-len(a), strings.Compare(a, b))
	})
	return n
}

func isMCP(it *item.Item) bool {
	return it.Tool.Type == attr.ToolTypeMCP || it.MCPMethod == attr.MCPMethodToolsCall ||
		it.Tool.Server != "" && it.Tool.BareName == ""
}

func (n *nameResolver) qualifyName(it *item.Item) {
	if it.Tool.BareName != "" { // Already qualified by an upstream processor.
		return
	}
	mcp := isMCP(it)
	server, tool, hasMCPPrefix := splitQualifiedName(it.Tool.Name)
	if server == "" && tool != "" {
		server, tool = n.resolveServer(it, mcp)
		hasMCPPrefix = server != ""
	}
	if mcp || hasMCPPrefix {
		SetMCPType(it)
	}
	// Splitting or prefixing a name can make a secret in it undetectable.
	if server != "" && !n.containsSecret(it.Tool.Name) {
		SetName(it, server, tool)
	} else if it.Tool.Server != "" {
		it.Tool.Server = ""
		it.PreserveOriginal(attr.ToolServer)
	}
}

func (n *nameResolver) containsSecret(text string) bool { return n.redact(text) != text }

// deriveServerKey returns the key for a declared server name. A URL contributes only its host, and a name that
// contains a secret contributes nothing, because redaction would not detect the secret once its punctuation changed.
func (n *nameResolver) deriveServerKey(declaredName string) string {
	switch {
	case strings.Contains(declaredName, "://"):
		return n.findServerLabel(declaredName)
	case declaredName == "" || strings.ContainsAny(declaredName, "?=") || n.containsSecret(declaredName):
		return ""
	}
	return sanitizeServerKey(declaredName)
}

// SetMCPType marks a tool call as an MCP call.
func SetMCPType(it *item.Item) {
	it.Tool.Type = attr.ToolTypeMCP
	it.ReplaceString(attr.ToolType, attr.ToolTypeMCP)
}

// SetName names a tool call <server>__<tool>.
func SetName(it *item.Item, server, tool string) {
	it.Tool.Server, it.Tool.BareName, it.Tool.Name = server, tool, server+separator+tool
	it.ReplaceString(attr.ToolName, it.Tool.Name)
	it.Attributes.PutStr(attr.ToolServer, server)
	it.Attributes.PutStr(attr.ToolBareName, tool)
	it.RenameSpan()
}

// splitQualifiedName splits server__tool. hasMCPPrefix is true if name starts with mcp__ or mcp_.
func splitQualifiedName(name string) (server, tool string, hasMCPPrefix bool) {
	for _, prefix := range [...]string{"mcp__", "mcp_", ""} {
		if rest, found := strings.CutPrefix(name, prefix); found {
			if server, tool, _ = strings.Cut(rest, separator); server != "" && tool != "" && server[0] != '_' {
				return server, tool, prefix != ""
			}
		}
	}
	return "", name, false
}

// resolveServer returns the server key and the bare tool name for a name that has no __ separator.
func (n *nameResolver) resolveServer(it *item.Item, mcp bool) (server, tool string) {
	tool = it.Tool.Name
	host, declared := address.ParseHost(it.ServerAddress), n.deriveServerKey(it.Tool.Server)
	tool = trimServerPrefix(tool, declared)
	if len(n.servers) > 0 {
		declaredHost := address.ParseHost(it.Tool.Server)
		for _, name := range [...]string{it.ServerAddress, host, it.Tool.Server, declaredHost, tool} {
			if key := n.servers[strings.ToLower(name)]; key != "" {
				return key, trimServerPrefix(tool, key)
			}
		}
		for _, key := range n.keys {
			if bare := trimServerPrefix(tool, key); bare != tool && declared == "" {
				return key, bare
			}
		}
	}
	if declared != "" || !mcp {
		return declared, tool
	}
	server = n.findServerLabel(it.ServerAddress)
	return server, trimServerPrefix(tool, server)
}

// trimServerPrefix returns the tool in key_tool, key-tool or mcp_key_tool, or else name.
func trimServerPrefix(name, key string) string {
	for _, candidate := range [...]string{name, strings.TrimPrefix(name, "mcp_")} {
		if rest, found := strings.CutPrefix(candidate, key); found && key != "" && len(rest) > 1 &&
			(rest[0] == '_' || rest[0] == '-') {
			return rest[1:]
		}
	}
	return name
}

// sanitizeServerKey converts a declared name, such as "My CRM server", to a valid prefix.
func sanitizeServerKey(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool {
		return r == '_' || r < 0x80 && r != '-' && r != '.' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
	return strings.Join(words, "_")
}

// findServerLabel returns the first label of the host in serverAddress that identifies a server, or "".
func (n *nameResolver) findServerLabel(serverAddress string) string {
	host := address.ParseHost(n.redact(serverAddress))
	if _, err := netip.ParseAddr(host); err == nil || host == "host.docker.internal" {
		return ""
	}
	for label := range strings.SplitSeq(host, ".") {
		if label == "localhost" {
			break
		}
		if label != "mcp" && label != "api" && label != "www" {
			return sanitizeServerKey(label)
		}
	}
	return ""
}
