package price

import (
	"errors"
	"fmt"
	"time"
)

const secondsPerDay = 24 * 60 * 60

// model is one entry of a provider's list.
type model struct {
	ID string `json:"id"`
	// Match defaults to the id.
	Match  *pattern    `json:"match"`
	Prices []listPrice `json:"prices"`
}

// listPrice is a set of rates and the conditions under which it applies.
type listPrice struct {
	Tier  string        `json:"tier"`
	From  date          `json:"from"`
	Daily *[2]timeOfDay `json:"daily"`
	Rates rates         `json:"rates"`
	Above []longContext `json:"above"`
}

// longContext holds the rates for every token of a call whose input exceeds Tokens.
type longContext struct {
	Tokens int64 `json:"tokens"`
	Rates  rates `json:"rates"`
}

// selectRates sets r to the rates for unixTime, tier and the input token count. It returns false if tier is not empty
// and the model has no rates for it.
func (m *model) selectRates(r *rates, unixTime int64, tier string, input int64) bool {
	standard := &m.Prices[0]
	for i := range m.Prices {
		if p := &m.Prices[i]; p.Tier == "" && p.appliesAt(unixTime) {
			standard = p
		}
	}
	*r = standard.Rates
	standard.applyLongContext(r, input)
	if tier == "" {
		return true
	}
	hasTierRates := false
	for i := range m.Prices {
		if p := &m.Prices[i]; p.Tier == tier && p.appliesAt(unixTime) {
			r.applyOverlay(&p.Rates)
			p.applyLongContext(r, input)
			hasTierRates = true
		}
	}
	return hasTierRates
}

func (p *listPrice) appliesAt(unixTime int64) bool {
	if unixTime < p.From.midnight.Unix() {
		return false
	}
	if p.Daily == nil {
		return true
	}
	now, start, end := timeOfDay(unixTime%secondsPerDay), p.Daily[0], p.Daily[1]
	if end < start {
		return now >= start || now < end
	}
	return now >= start && now < end
}

func (p *listPrice) applyLongContext(r *rates, input int64) {
	for i := range p.Above {
		if input > p.Above[i].Tokens {
			r.applyOverlay(&p.Above[i].Rates)
		}
	}
}

func (m *model) prepare() error {
	if m.ID == "" || len(m.Prices) == 0 || m.Prices[0].Tier != "" {
		return errors.New("id and prices are required, and the first price must have no tier")
	}
	if m.Match == nil {
		m.Match = &pattern{Equals: []string{m.ID}}
	}
	errs := []error{m.Match.prepare()}
	for i := range m.Prices {
		p := &m.Prices[i]
		errs = append(errs, p.Rates.validate())
		for j := range p.Above {
			errs = append(errs, p.Above[j].Rates.validate())
			if j > 0 && p.Above[j].Tokens <= p.Above[j-1].Tokens {
				errs = append(errs, errors.New("the entries of above must be in ascending order of tokens"))
			}
		}
	}
	return errors.Join(errs...)
}

// date is midnight UTC, encoded as YYYY-MM-DD.
type date struct{ midnight time.Time }

func (d *date) UnmarshalText(text []byte) (err error) {
	if d.midnight, err = time.Parse(time.DateOnly, string(text)); err != nil {
		return fmt.Errorf("write the date as YYYY-MM-DD: %w", err)
	}
	return nil
}

// timeOfDay is in seconds since midnight UTC, written as HH:MM.
type timeOfDay int64

func (t *timeOfDay) UnmarshalText(text []byte) error {
	clock, err := time.Parse("15:04", string(text))
	if err != nil {
		return fmt.Errorf("write the time as HH:MM: %w", err)
	}
	*t = timeOfDay(clock.Hour()*3600 + clock.Minute()*60)
	return nil
}
