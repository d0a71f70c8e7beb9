package run

import (
	"errors"
	"strconv"
	"strings"
	"time"
)

// ParseTimeBound parses an age before now, such as 90m or 7d, or a date with an optional time in the zone of now.
func ParseTimeBound(text string, now time.Time) (time.Time, error) {
	if ago, err := time.ParseDuration(text); err == nil && ago >= 0 {
		return now.Add(-ago), nil
	}
	if count, inDays := strings.CutSuffix(text, "d"); inDays {
		if days, err := strconv.ParseUint(count, 10, 16); err == nil {
			return now.AddDate(0, 0, -int(days)), nil
		}
	}
	for _, layout := range []string{
		time.DateOnly, time.DateTime, "2006-01-02 15:04", "2006-01-02T15:04:05", "2006-01-02T15:04", time.RFC3339,
	} {
		if bound, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return bound, nil
		}
	}
	return time.Time{}, errors.New("expected an age such as 90m or 7d, or a date such as 2026-12-01")
}
