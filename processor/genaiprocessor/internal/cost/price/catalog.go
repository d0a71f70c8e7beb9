package price

import (
	"bytes"
	_ "embed" // For table.json.
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	catalogFormat    = 1
	maxPriceFileSize = 32 << 20
)

//go:embed table.json
var builtInTable []byte

// builtInCatalog is immutable, so all pipelines share it.
var builtInCatalog = sync.OnceValues(func() (*catalog, error) { return readCatalog(bytes.NewReader(builtInTable)) })

// catalog holds every provider's list prices.
type catalog struct {
	Format    int        `json:"format"`
	Date      date       `json:"date"`
	Source    string     `json:"source"`
	Providers []provider `json:"providers"`

	byID map[string]*provider
}

// provider is a vendor that bills for model calls.
type provider struct {
	ID    string  `json:"id"`
	Names pattern `json:"names"`
	Hosts pattern `json:"hosts"`
	// DefaultFor matches the models that are attributed to this provider when a call has no provider.
	DefaultFor pattern `json:"claims"`
	// OpenWeights matches the provider's open-weights models, which any host can serve.
	OpenWeights pattern `json:"open_weights"`
	// Fallbacks are the IDs of the providers whose models this one resells at the same prices.
	Fallbacks []string `json:"fallbacks"`
	// TierFactors multiply the standard rates for a service tier that has no listed rates.
	TierFactors map[string]float64 `json:"tier_factors"`
	Models      []model            `json:"models"`

	// searchOrder holds the provider followed by its fallbacks.
	searchOrder []*provider
}

func loadCatalog(path string) (*catalog, error) {
	if path == "" {
		return builtInCatalog()
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("price_file: %w: use a table from `genai-runs prices`", err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxPriceFileSize {
		return nil, fmt.Errorf("price_file: %s is over %d MiB: use a table from `genai-runs prices`", path,
			maxPriceFileSize>>20)
	}
	c, err := readCatalog(transform.NewReader(io.LimitReader(file, maxPriceFileSize),
		unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, fmt.Errorf("price_file: %s is not a table from `genai-runs prices`: %w", path, err)
	}
	return c, nil
}

func readCatalog(r io.Reader) (*catalog, error) {
	c := &catalog{byID: map[string]*provider{}}
	if err := json.UnmarshalRead(r, c, json.RejectUnknownMembers(true)); err != nil {
		return nil, err
	}
	if c.Format != catalogFormat {
		return nil, fmt.Errorf("format is %d, and this collector reads format %d", c.Format, catalogFormat)
	}
	if c.Date.midnight.IsZero() || len(c.Providers) == 0 {
		return nil, errors.New("date and at least one provider are required")
	}
	for i := range c.Providers {
		p := &c.Providers[i]
		if p.ID = normalizeName(p.ID); p.ID == "" || c.byID[p.ID] != nil {
			return nil, fmt.Errorf("providers[%d]: id is empty or not unique", i)
		}
		c.byID[p.ID] = p
	}
	for i := range c.Providers {
		if err := c.Providers[i].prepare(c); err != nil {
			return nil, fmt.Errorf("provider %q: %w", c.Providers[i].ID, err)
		}
	}
	return c, nil
}

func (p *provider) prepare(c *catalog) error {
	p.searchOrder = []*provider{p}
	for _, id := range p.Fallbacks {
		if c.byID[id] == nil {
			return fmt.Errorf("fallback %q is not a provider's id", id)
		}
		p.searchOrder = append(p.searchOrder, c.byID[id])
	}
	for tier, factor := range p.TierFactors {
		if factor <= 0 || factor > 100 {
			return fmt.Errorf("tier_factors: %s is %v: it must be greater than 0 and at most 100", tier, factor)
		}
	}
	for i := range p.Models {
		if err := p.Models[i].prepare(); err != nil {
			return fmt.Errorf("model %q: %w", p.Models[i].ID, err)
		}
	}
	return errors.Join(p.Names.prepare(), p.Hosts.prepare(), p.DefaultFor.prepare(), p.OpenWeights.prepare())
}

// findModel returns the first model that matches name, or nil. p may be nil.
func (p *provider) findModel(name string) *model {
	if p == nil {
		return nil
	}
	for _, variant := range listNameVariants(name) {
		for _, source := range p.searchOrder {
			for i := range source.Models {
				if source.Models[i].Match.matches(variant) {
					return &source.Models[i]
				}
			}
		}
	}
	return nil
}
