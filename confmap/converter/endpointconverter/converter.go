// Package endpointconverter stops start-up if an OTLP/HTTP exporter's endpoint is not an HTTP URL. The exporter
// itself accepts such an endpoint, so the collector would acknowledge data and retry its delivery forever.
package endpointconverter

import (
	"context"
	"fmt"
	"net/url"
	"regexp"

	"go.opentelemetry.io/collector/confmap"
)

var endpointKeyPattern = regexp.MustCompile(`^exporters::otlp_?http(/[^:]+)?::((traces|logs|metrics)_)?endpoint$`)

// NewFactory returns the factory of the converter, which changes no value.
func NewFactory() confmap.ConverterFactory {
	return confmap.NewConverterFactory(func(confmap.ConverterSettings) confmap.Converter { return converter{} })
}

type converter struct{}

func (converter) Convert(_ context.Context, conf *confmap.Conf) error {
	for _, key := range conf.AllKeys() {
		// The exporter reports a missing endpoint itself.
		if !endpointKeyPattern.MatchString(key) || conf.Get(key) == nil || conf.Get(key) == "" {
			continue
		}
		// The error omits the value, which can contain credentials.
		endpoint, err := url.Parse(fmt.Sprint(conf.Get(key)))
		if err != nil || endpoint.Scheme != "http" && endpoint.Scheme != "https" || endpoint.Hostname() == "" {
			return fmt.Errorf("%s is not an HTTP URL; start it with https:// or http://, as in "+
				"OTELCOL_GENAI_ENDPOINT=https://otlp.example.com:4318", key)
		}
	}
	return nil
}
