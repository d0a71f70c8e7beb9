package address

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestParseHost(t *testing.T) {
	for address, expected := range map[string]string{
		"API.openai.com.": "api.openai.com",
		"localhost:8080":  "localhost",
		"shop.example.com/cart?next=https://a.example": "shop.example.com",
		"https://user:p@ss%zz@mcp.example.com/sse?k=v": "mcp.example.com",
		"sse: https://mcp.example.com?key=a@b":         "mcp.example.com",
		"https://user:pass/word@mcp.example.com":       "",
		"::1":                                          "::1",
		"http://[::1]:8000/v1":                         "::1",
		"a:b:c":                                        "",
		"about:blank":                                  "",
		"two words":                                    "",
		"/v1/items":                                    "",
		"":                                             "",
	} {
		assert.Equal(t, expected, ParseHost(address), address)
	}
}
