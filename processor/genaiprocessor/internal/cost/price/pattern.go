package price

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// pattern matches a lower-case name if any one of its fields does.
type pattern struct {
	Equals   []string         `json:"equals"`
	Prefix   []string         `json:"prefix"`
	Suffix   []string         `json:"suffix"`
	Contains []string         `json:"contains"`
	Regex    []*regexp.Regexp `json:"regex"`
	Any      []pattern        `json:"any"`
	All      []pattern        `json:"all"`
	Not      *pattern         `json:"not"`
}

func (p *pattern) matches(name string) bool {
	return slices.Contains(p.Equals, name) ||
		slices.ContainsFunc(p.Prefix, func(text string) bool { return strings.HasPrefix(name, text) }) ||
		slices.ContainsFunc(p.Suffix, func(text string) bool { return strings.HasSuffix(name, text) }) ||
		slices.ContainsFunc(p.Contains, func(text string) bool { return strings.Contains(name, text) }) ||
		slices.ContainsFunc(p.Regex, func(regex *regexp.Regexp) bool { return regex.MatchString(name) }) ||
		slices.ContainsFunc(p.Any, func(part pattern) bool { return part.matches(name) }) ||
		len(p.All) > 0 && !slices.ContainsFunc(p.All, func(part pattern) bool { return !part.matches(name) }) ||
		p.Not != nil && !p.Not.matches(name)
}

func (p *pattern) prepare() error {
	if slices.Contains(p.Regex, nil) {
		return errors.New("regex contains null; remove it")
	}
	for _, texts := range [...][]string{p.Equals, p.Prefix, p.Suffix, p.Contains} {
		for i, text := range texts {
			texts[i] = strings.ToLower(text)
		}
	}
	var errs []error
	for _, part := range slices.Concat(p.Any, p.All) {
		errs = append(errs, part.prepare())
	}
	if p.Not != nil {
		errs = append(errs, p.Not.prepare())
	}
	return errors.Join(errs...)
}
