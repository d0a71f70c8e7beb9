// Package secrettest replaces the PLANT markers of the recordings with synthetic secrets.
package secrettest

import (
	"encoding/base64"
	"math/rand/v2"
	"regexp"
	"strconv"
)

const (
	digits       = "0123456789"
	letters      = "abcdefghijklmnopqrstuvwxyz"
	alphanumeric = digits + letters + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

var markerPattern = regexp.MustCompile(`PLANT([A-Z]+)\d{4}`)

// InjectSecrets returns text with one secret in place of each distinct marker, and those secrets. The result is
// determined by seed.
func InjectSecrets(text []byte, seed uint64) (injected []byte, secrets []string) {
	source, values := rand.New(rand.NewPCG(seed, 0)), map[string]string{}
	injected = markerPattern.ReplaceAllFunc(text, func(match []byte) []byte {
		value, exists := values[string(match)]
		if !exists {
			value = generateSecret(string(markerPattern.FindSubmatch(match)[1]), source)
			values[string(match)] = value
			secrets = append(secrets, value)
		}
		return []byte(value)
	})
	return injected, secrets
}

func generateSecret(kind string, source *rand.Rand) string {
	generateString := func(alphabet string, length int) string {
		text := make([]byte, length)
		for i := range text {
			text[i] = alphabet[source.IntN(len(alphabet))]
		}
		return string(text)
	}
	switch kind {
	case "EMAIL":
		return generateString(letters, 5) + "." + generateString(letters, 7) + "@postbox-harbor.net"
	case "PHONE":
		return "+1 415-73" + generateString(digits, 1) + "-" + generateString(digits, 4)
	case "CARD":
		return appendLuhnDigit("4716" + generateString(digits, 11))
	case "JWT":
		encode := func(json string) string { return base64.RawURLEncoding.EncodeToString([]byte(json)) }
		return encode(`{"alg":"HS256"}`) + "." + encode(`{"sub":"`+generateString(letters, 10)+`"}`) + "." +
			generateString(alphanumeric, 43)
	case "GITHUB":
		return "ghp_" + generateString(alphanumeric, 36)
	}
	return generateString(alphanumeric, 28)
}

// appendLuhnDigit completes a card number of 15 digits.
func appendLuhnDigit(number string) string {
	sum := 0
	for i, character := range number {
		digit := int(character-'0') << (1 - i%2)
		sum += digit/10 + digit%10
	}
	return number + strconv.Itoa((10-sum%10)%10)
}
