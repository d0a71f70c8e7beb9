package pricetable

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// rateNames maps the source's rate names to the table's.
var rateNames = map[string]string{
	"input_mtok": "input", "output_mtok": "output", "output_reasoning_mtok": "reasoning",
	"cache_read_mtok": "cache_read", "cache_write_mtok": "cache_write", "cache_write_1h_mtok": "cache_write_1h",
	"input_audio_mtok": "audio_input", "cache_audio_read_mtok": "audio_cache_read", "output_audio_mtok": "audio_output",
	"input_image_mtok": "image_input", "cache_image_read_mtok": "image_cache_read", "output_image_mtok": "image_output",
	"requests_kcount": "requests", "web_searches_kcount": "web_searches", "storage_searches_kcount": "file_searches",
}

var (
	// uncountedRate matches the rates for units that no span counts.
	uncountedRate = regexp.MustCompile(`_((video|video_read|citation)_mtok|hours|mchars|kpages|messages_kcount)$`)
	// The source has no rates both for free models and for models with an unknown price.
	freeModelID      = regexp.MustCompile(`:free$|-exp(-|$)|^gemma-|^moderation$`)
	freeModelComment = regexp.MustCompile(`(?i)free of charge|included in the subscription`)
	wholeMinuteUTC   = regexp.MustCompile(`^\d\d:\d\d:00Z$`)
)

type warningSet map[string]bool

// add records err, if it is not nil, and reports whether it was.
func (w warningSet) add(subject string, err error) bool {
	if err != nil {
		w[fmt.Sprintf("%s: %v", subject, err)] = true
	}
	return err != nil
}

func convertProvider(source *sourceProvider, extra providerSupplement, warnings warningSet) provider {
	converted := provider{ID: source.ID, Fallbacks: source.Fallbacks, TierFactors: extra.TierFactors}
	convertMatch := func(match *sourceMatch, additions pattern) *pattern {
		if match != nil {
			warnings.add(source.ID, additions.addMatch(match))
		}
		return &additions
	}
	converted.Names = convertMatch(source.ProviderMatch, pattern{Equals: extra.Names})
	converted.Claims = convertMatch(source.ModelMatch, pattern{Prefix: extra.Claims})
	converted.OpenWeights, converted.Hosts = &pattern{Regex: extra.OpenWeights}, &pattern{}
	// Only the URL path distinguishes Hugging Face's providers.
	if !strings.HasPrefix(source.ID, "huggingface_") {
		warnings.add(source.ID, converted.Hosts.addHost(source.APIPattern))
	}
	for _, host := range extra.Hosts {
		converted.Hosts.Regex = append(converted.Hosts.Regex, "^(?:"+host+")$")
	}
	for i := range source.Models {
		m, err := convertModel(&source.Models[i], warnings)
		if !warnings.add("omitted "+source.ID+"/"+source.Models[i].ID, err) {
			extra.applyToModel(&m)
			converted.Models = append(converted.Models, m)
		}
	}
	return converted
}

func convertModel(source *sourceModel, warnings warningSet) (model, error) {
	converted := model{ID: source.ID, Match: &pattern{}}
	if source.ID == "" || len(source.Prices) == 0 {
		return converted, errors.New("id or prices is missing")
	}
	errs := []error{converted.Match.addMatch(&source.Match)}
	if reflect.DeepEqual(converted.Match, &pattern{Equals: []string{strings.ToLower(source.ID)}}) {
		converted.Match = nil
	}
	for i := range source.Prices {
		p, err := convertPrice(&source.Prices[i], warnings)
		isFree := freeModelID.MatchString(source.ID) || freeModelComment.MatchString(source.Comments)
		if isFree && len(source.Prices[i].Rates) == 0 {
			p.Rates = rates{"input": 0, "output": 0}
		}
		converted.Prices, errs = append(converted.Prices, p), append(errs, err)
	}
	// The first matching variant applies in the source, and the last one in the table.
	for _, variant := range slices.Backward(source.Variants) {
		tier, err := findTier(variant.When)
		if warnings.add("omitted a price variant", err) || tier == "" || len(variant.Rates) == 0 {
			continue
		}
		p, err := convertPrice(&variant, warnings)
		p.Tier = tier
		converted.Prices, errs = append(converted.Prices, p), append(errs, err)
	}
	return converted, errors.Join(errs...)
}

// findTier returns the service tier that a variant's condition selects, or "" if no span reports the condition.
func findTier(condition map[string]any) (string, error) {
	for name, value := range condition {
		switch tier, isString := value.(string); {
		case name == "route" || name == "search_type":
			return "", nil
		case len(condition) == 1 && isString && (name == "service_tier" || name == "processing" || name == "speed"):
			return tier, nil
		}
	}
	return "", fmt.Errorf("unknown condition %v", condition)
}

func convertPrice(source *sourcePrice, warnings warningSet) (price, error) {
	converted := price{From: source.Constraint["start_date"], Rates: rates{}}
	start, end := source.Constraint["start_time"], source.Constraint["end_time"]
	if wholeMinuteUTC.MatchString(start) && wholeMinuteUTC.MatchString(end) {
		converted.Daily = []string{start[:len("00:00")], end[:len("00:00")]}
	} else if len(source.Constraint) > 0 && (converted.From == "" || start+end != "") {
		return converted, fmt.Errorf("unknown constraint %v", source.Constraint)
	}
	ratesByThreshold := map[int64]rates{}
	for sourceName, rate := range source.Rates {
		name, isKnown := rateNames[sourceName]
		if !isKnown {
			if !uncountedRate.MatchString(sourceName) {
				warnings.add("omitted a rate", fmt.Errorf("unknown unit %q", sourceName))
			}
			continue
		}
		converted.Rates[name] = rate.Base
		for _, tier := range rate.Tiers {
			if ratesByThreshold[tier.Start] == nil {
				ratesByThreshold[tier.Start] = rates{}
			}
			ratesByThreshold[tier.Start][name] = tier.Price
		}
	}
	for _, threshold := range slices.Sorted(maps.Keys(ratesByThreshold)) {
		converted.Above = append(converted.Above, longContext{threshold, ratesByThreshold[threshold]})
	}
	return converted, nil
}
