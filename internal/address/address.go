// Package address extracts the host from a network address.
package address

import (
	"net/netip"
	"strings"
)

// ParseHost returns the lowercase host of a host name, an IP address, a host:port pair or a URL. The result never
// includes user info, a port, a path or a query. It is empty if address has no well-formed host.
func ParseHost(address string) string {
	host := strings.TrimSpace(address)
	if index := strings.IndexAny(host, "/?#"); index >= 0 && strings.HasPrefix(host[index:], "//") {
		host = host[index+len("//"):]
	}
	if end := strings.IndexAny(host, "/?#"); end >= 0 {
		host = host[:end]
	}
	host = strings.ToLower(host[strings.LastIndexByte(host, '@')+1:])
	if strings.HasPrefix(host, "[") || strings.Count(host, ":") > 1 {
		host, _, _ = strings.Cut(strings.TrimPrefix(host, "["), "]")
		if _, err := netip.ParseAddr(host); err != nil {
			return ""
		}
		return host
	}
	host, port, _ := strings.Cut(host, ":")
	if strings.Trim(port, "0123456789") != "" || strings.ContainsFunc(host, isInvalidInHost) {
		return ""
	}
	return strings.TrimSuffix(host, ".")
}

func isInvalidInHost(r rune) bool {
	return r < 0x80 && (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '.' && r != '-' && r != '_'
}
