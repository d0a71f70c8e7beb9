package genaiprocessor

import (
	"testing"

	"github.com/otelcol-genai/otelcol-genai/internal/configdefault/configdefaulttest"
)

func TestEmptyValueKeepsTheDefault(t *testing.T) {
	configdefaulttest.CheckEmptyValues(t, NewFactory())
}
