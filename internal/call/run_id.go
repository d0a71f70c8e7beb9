package call

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
)

// ConvertRunID left-pads a hexadecimal runID with zeros, which keeps it searchable, and hashes any other runID.
func ConvertRunID(runID string) (id pcommon.TraceID) {
	digits := strings.ReplaceAll(runID, "-", "")
	if padding := hex.EncodedLen(len(id)) - len(digits); padding >= 0 {
		if _, err := hex.Decode(id[:], []byte(strings.Repeat("0", padding)+digits)); err == nil {
			return id
		}
	}
	sum := sha256.Sum256([]byte(runID))
	return pcommon.TraceID(sum[:len(id)])
}
