package pricetable

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
)

// sourceProvider is a provider in a genai-prices data file. Members that do not affect a price are not decoded.
type sourceProvider struct {
	ID            string        `json:"id"`
	APIPattern    string        `json:"api_pattern"`
	ProviderMatch *sourceMatch  `json:"provider_match"`
	ModelMatch    *sourceMatch  `json:"model_match"`
	Fallbacks     []string      `json:"fallback_model_providers"`
	Models        []sourceModel `json:"models"`
}

type sourceModel struct {
	ID       string        `json:"id"`
	Match    sourceMatch   `json:"match"`
	Comments string        `json:"price_comments"`
	Prices   sourcePrices  `json:"prices"`
	Variants []sourcePrice `json:"price_variants"`
}

// sourceMatch has exactly one member.
type sourceMatch struct {
	Equals     string        `json:"equals"`
	StartsWith string        `json:"starts_with"`
	EndsWith   string        `json:"ends_with"`
	Contains   string        `json:"contains"`
	Regex      string        `json:"regex"`
	Or         []sourceMatch `json:"or"`
	And        []sourceMatch `json:"and"`
}

type sourcePrice struct {
	When       map[string]any        `json:"when"`
	Constraint map[string]string     `json:"constraint"`
	Rates      map[string]sourceRate `json:"prices"`
}

// sourcePrices is encoded as a list of prices, or as the rates of a single price.
type sourcePrices []sourcePrice

func (p *sourcePrices) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() == '[' {
		return json.UnmarshalDecode(decoder, (*[]sourcePrice)(p))
	}
	*p = make(sourcePrices, 1)
	return json.UnmarshalDecode(decoder, &(*p)[0].Rates)
}

// sourceRate is encoded as a tieredRate, or as its base rate alone.
type sourceRate struct{ tieredRate }

type tieredRate struct {
	Base  float64 `json:"base"`
	Tiers []struct {
		Start int64   `json:"start"`
		Price float64 `json:"price"`
	} `json:"tiers"`
}

func (r *sourceRate) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() == '{' {
		return json.UnmarshalDecode(decoder, &r.tieredRate)
	}
	return json.UnmarshalDecode(decoder, &r.Base)
}

// sourceProviders is encoded as a list or, from version 3 of the format, as an object with the member providers.
type sourceProviders []sourceProvider

func (p *sourceProviders) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '{' {
		return json.UnmarshalDecode(decoder, (*[]sourceProvider)(p))
	}
	var envelope struct {
		Providers []sourceProvider `json:"providers"`
	}
	err := json.UnmarshalDecode(decoder, &envelope)
	*p = envelope.Providers
	return err
}
