package pricetable

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// pattern matches a lowercase name if any one of its fields does.
type pattern struct {
	Equals   []string  `json:"equals,omitempty"`
	Prefix   []string  `json:"prefix,omitempty"`
	Suffix   []string  `json:"suffix,omitempty"`
	Contains []string  `json:"contains,omitempty"`
	Regex    []string  `json:"regex,omitempty"`
	Any      []pattern `json:"any,omitempty"`
	All      []pattern `json:"all,omitempty"`
	Not      *pattern  `json:"not,omitempty"`
}

var (
	leadingLookahead = regexp.MustCompile(`^\^\(\?!((?:[^()]|\([^()]*\))*)\)(.*)$`)
	// urlPattern captures the host of an api_pattern: everything before a slash, or a group that starts with one.
	urlPattern = regexp.MustCompile(`^(?:\(https\?://\)\?|https://)((?:\[[^\]]*\]|[^/])+?)(?:$|/|\((?:\?:)?/)`)
)

// addMatch adds the alternatives of match to p.
func (p *pattern) addMatch(match *sourceMatch) error {
	var errs []error
	switch {
	case match.Equals != "":
		p.Equals = appendUnique(p.Equals, strings.ToLower(match.Equals))
	case match.StartsWith != "":
		p.Prefix = appendUnique(p.Prefix, strings.ToLower(match.StartsWith))
	case match.EndsWith != "":
		p.Suffix = appendUnique(p.Suffix, strings.ToLower(match.EndsWith))
	case match.Contains != "":
		p.Contains = appendUnique(p.Contains, strings.ToLower(match.Contains))
	case match.Regex != "":
		return p.addRegex(match.Regex)
	case match.Or != nil:
		for i := range match.Or {
			errs = append(errs, p.addMatch(&match.Or[i]))
		}
	case match.And != nil:
		all := make([]pattern, len(match.And))
		for i := range match.And {
			errs = append(errs, all[i].addMatch(&match.And[i]))
		}
		p.Any = append(p.Any, pattern{All: all})
	default:
		return errors.New("unknown kind of match")
	}
	return errors.Join(errs...)
}

// addRegex rewrites a leading ^(?!X)Y as "Y and not X", because Go's regexp has no lookahead.
func (p *pattern) addRegex(expression string) error {
	groups := leadingLookahead.FindStringSubmatch(expression)
	if groups == nil {
		err := validateRegex(expression)
		if err == nil {
			p.Regex = appendUnique(p.Regex, expression)
		}
		return err
	}
	excluded, required := "^(?:"+groups[1]+")", "^(?:"+groups[2]+")"
	if err := errors.Join(validateRegex(excluded), validateRegex(required)); err != nil {
		return err
	}
	conjunction := []pattern{{Not: &pattern{Regex: []string{excluded}}}, {Regex: []string{required}}}
	p.Any = append(p.Any, pattern{All: conjunction})
	return nil
}

func validateRegex(expression string) error {
	if _, err := regexp.Compile(expression); err != nil {
		return fmt.Errorf("unsupported regex %q", expression)
	}
	return nil
}

// addHost adds the part of apiPattern that matches a host, because spans report no URL path.
func (p *pattern) addHost(apiPattern string) error {
	groups := urlPattern.FindStringSubmatch(apiPattern)
	if groups == nil {
		return fmt.Errorf("unsupported api_pattern %q", apiPattern)
	}
	host := groups[1]
	if strings.HasSuffix(host, `\.`) {
		host += "[a-z]+"
	}
	if strings.HasPrefix(host, "(?!") {
		return p.addRegex("^" + host + "$")
	}
	return p.addRegex("^(?:" + host + ")$")
}

func appendUnique(list []string, text string) []string {
	if slices.Contains(list, text) {
		return list
	}
	return append(list, text)
}
