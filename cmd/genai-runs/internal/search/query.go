// Package search finds text in the prompts, responses, arguments, results and errors of runs.
package search

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/otelcol-genai/otelcol-genai/cmd/genai-runs/internal/run"
)

// Query selects the runs that pass Filter and contain all of Terms.
type Query struct {
	Filter run.Filter
	// Terms are in lower case.
	Terms []string
}

// tokenPattern matches an optional filter key, followed by a quoted phrase or a word.
var tokenPattern = regexp.MustCompile(
	`(?:(tool|model|service|agent|user|conversation|environment|anomaly|since|until|is|has):)?` +
		`(?:"((?:[^"]|"")*)"(?:\s|$)|(\S+))`)

// AddText adds the words, "quoted phrases" and key:value filters of text. Inside quotes, "" is one quote.
func (q *Query) AddText(text string) error {
	for _, token := range tokenPattern.FindAllStringSubmatch(text, -1) {
		key, value := token[1], cmp.Or(strings.ReplaceAll(token[2], `""`, `"`), token[3])
		if key == "" {
			q.addTerm(value)
		} else if err := q.addFilter(key, value); err != nil {
			return fmt.Errorf("%s:%s: %w", key, value, err)
		}
	}
	return nil
}

// AddArgument adds a command-line argument, which is one phrase unless it contains a filter.
func (q *Query) AddArgument(argument string) error {
	hasKey := func(token []string) bool { return token[1] != "" }
	if slices.ContainsFunc(tokenPattern.FindAllStringSubmatch(argument, -1), hasKey) {
		return q.AddText(argument)
	}
	q.addTerm(argument)
	return nil
}

func (q *Query) addTerm(term string) {
	if term != "" {
		q.Terms = append(q.Terms, foldCase(term))
	}
}

func (q *Query) addFilter(key, value string) (err error) {
	f := &q.Filter
	names := map[string]*string{
		"tool": &f.Tool, "model": &f.Model, "service": &f.Service, "agent": &f.Agent, "user": &f.User,
		"conversation": &f.Conversation, "environment": &f.Environment, "anomaly": &f.Anomaly,
	}
	flags := map[string]*bool{
		"is:failed": &f.Failed, "is:suspect": &f.Suspect, "is:running": &f.Running, "is:unfinished": &f.Unfinished,
		"is:unpriced": &f.Unpriced, "has:tools": &f.HasTools,
	}
	switch {
	case names[key] != nil:
		*names[key] = value
	case flags[key+":"+value] != nil:
		*flags[key+":"+value] = true
	case key == "since":
		f.Since, err = run.ParseTimeBound(value, time.Now())
	case key == "until":
		f.Until, err = run.ParseTimeBound(value, time.Now())
	default:
		err = errors.New("expected is:failed, is:suspect, is:running, is:unfinished, is:unpriced or has:tools")
	}
	return err
}
