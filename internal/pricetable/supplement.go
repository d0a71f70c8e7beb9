package pricetable

import (
	_ "embed" // For supplement.yaml.
	"math"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

//go:embed supplement.yaml
var supplementYAML string

// providerSupplement holds the values that the source lacks for one provider. supplement.yaml describes each key.
type providerSupplement struct {
	Names       []string           `yaml:"names"`
	Hosts       []string           `yaml:"hosts"`
	Claims      []string           `yaml:"claims"`
	OpenWeights []string           `yaml:"open_weights"`
	TierFactors map[string]float64 `yaml:"tier_factors"`
	Models      []modelSupplement  `yaml:"models"`
}

type modelSupplement struct {
	ID          *regexp.Regexp     `yaml:"id"`
	Rates       rates              `yaml:"rates"`
	TierFactors map[string]float64 `yaml:"tier_factors"`
	LongContext *struct {
		Tokens       int64   `yaml:"tokens"`
		InputFactor  float64 `yaml:"input_factor"`
		OutputFactor float64 `yaml:"output_factor"`
	} `yaml:"long_context"`
}

func loadSupplements() (supplements map[string]providerSupplement, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(supplementYAML))
	decoder.KnownFields(true)
	err = decoder.Decode(&supplements)
	return supplements, err
}

// applyToModel adds rates, long-context rates and tiers to m. Values that the source has are kept.
func (s *providerSupplement) applyToModel(m *model) {
	for _, extra := range s.Models {
		if !extra.ID.MatchString(m.ID) {
			continue
		}
		var tierPrices []price
		for i := range m.Prices {
			if p := &m.Prices[i]; p.Tier == "" {
				extra.applyToPrice(p)
				tierPrices = append(tierPrices, extra.deriveTierPrices(m, p)...)
			}
		}
		m.Prices = append(m.Prices, tierPrices...)
	}
}

func (s *modelSupplement) applyToPrice(p *price) {
	for name, rate := range s.Rates {
		if _, exists := p.Rates[name]; !exists {
			p.Rates[name] = rate
		}
	}
	if long := s.LongContext; long != nil && p.Above == nil {
		p.Above = []longContext{{long.Tokens, p.Rates.scale(long.InputFactor, long.OutputFactor)}}
	}
}

// deriveTierPrices returns standard scaled by each of s.TierFactors, except for the tiers that m already has.
func (s *modelSupplement) deriveTierPrices(m *model, standard *price) (prices []price) {
	for tier, factor := range s.TierFactors {
		if slices.ContainsFunc(m.Prices, func(p price) bool { return p.Tier == tier }) {
			continue
		}
		derived := price{Tier: tier, From: standard.From, Daily: standard.Daily}
		derived.Rates = standard.Rates.scale(factor, factor)
		for _, long := range standard.Above {
			derived.Above = append(derived.Above, longContext{long.Tokens, long.Rates.scale(factor, factor)})
		}
		prices = append(prices, derived)
	}
	slices.SortFunc(prices, func(a, b price) int { return strings.Compare(a.Tier, b.Tier) })
	return prices
}

// scale returns the token rates of r, without its fees, multiplied by inputFactor or outputFactor.
func (r rates) scale(inputFactor, outputFactor float64) rates {
	const precision = 1e9
	scaled := rates{}
	for name, rate := range r {
		switch {
		case strings.HasSuffix(name, "output") || name == "reasoning":
			scaled[name] = math.Round(rate*outputFactor*precision) / precision
		case strings.HasSuffix(name, "input") || strings.Contains(name, "cache"):
			scaled[name] = math.Round(rate*inputFactor*precision) / precision
		}
	}
	return scaled
}
