// Package pricetable converts a data file of https://github.com/pydantic/genai-prices to the table that the gen_ai
// processor embeds or reads from cost::price_file. docs/prices.md describes the table's format.
package pricetable

import (
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"
)

const tableFormat = 1

// Table is a converted price table.
type Table struct {
	// Warnings lists the rates, variants and models of the source that the table cannot represent and omits.
	Warnings  []string
	providers []provider
}

type provider struct {
	ID          string             `json:"id"`
	Names       *pattern           `json:"names,omitempty"`
	Hosts       *pattern           `json:"hosts,omitempty"`
	Claims      *pattern           `json:"claims,omitempty"`
	OpenWeights *pattern           `json:"open_weights,omitempty"`
	Fallbacks   []string           `json:"fallbacks,omitempty"`
	TierFactors map[string]float64 `json:"tier_factors,omitempty"`
	Models      []model            `json:"-"`
}

type model struct {
	ID     string   `json:"id"`
	Match  *pattern `json:"match,omitempty"`
	Prices []price  `json:"prices"`
}

type rates map[string]float64

type price struct {
	Tier  string        `json:"tier,omitempty"`
	From  string        `json:"from,omitempty"`
	Daily []string      `json:"daily,omitempty"`
	Rates rates         `json:"rates"`
	Above []longContext `json:"above,omitempty"`
}

type longContext struct {
	Tokens int64 `json:"tokens"`
	Rates  rates `json:"rates"`
}

// Convert reads a genai-prices data file, and adds the values in supplement.yaml.
func Convert(source io.Reader) (*Table, error) {
	var providers sourceProviders
	if err := json.UnmarshalRead(source, &providers); err != nil {
		return nil, err
	}
	supplements, err := loadSupplements()
	if err != nil {
		return nil, err
	}
	table, warnings := &Table{}, warningSet{}
	for i := range providers {
		if providers[i].ID == "" || providers[i].APIPattern == "" {
			return nil, fmt.Errorf("provider %d has no id or api_pattern", i)
		}
		converted := convertProvider(&providers[i], supplements[providers[i].ID], warnings)
		table.providers = append(table.providers, converted)
	}
	if table.CountModels() == 0 {
		return nil, errors.New("it lists no models")
	}
	table.Warnings = slices.Sorted(maps.Keys(warnings))
	return table, nil
}

// CountModels returns the number of models of all providers.
func (t *Table) CountModels() (count int) {
	for i := range t.providers {
		count += len(t.providers[i].Models)
	}
	return count
}

// Encode returns the table as JSON with one model on each line, so that a new release reads as a diff.
// date is the date of the prices, and source describes their origin.
func (t *Table) Encode(date time.Time, source string) ([]byte, error) {
	var errs []error
	encode := func(value any) string {
		text, err := json.Marshal(value, json.Deterministic(true))
		errs = append(errs, err)
		return string(text)
	}
	encodeWithList := func(object any, name string, lines []string) string {
		return fmt.Sprintf("%s,%q:[\n%s\n]}", strings.TrimSuffix(encode(object), "}"), name, strings.Join(lines, ",\n"))
	}
	var providerLines []string
	for _, p := range t.providers {
		var modelLines []string
		for _, m := range p.Models {
			modelLines = append(modelLines, encode(m))
		}
		providerLines = append(providerLines, encodeWithList(p, "models", modelLines))
	}
	header := struct {
		Format int    `json:"format"`
		Date   string `json:"date"`
		Source string `json:"source"`
	}{tableFormat, date.UTC().Format(time.DateOnly), source}
	return []byte(encodeWithList(header, "providers", providerLines) + "\n"), errors.Join(errs...)
}
