package logline

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// maxUnixSeconds is in the year 5138. A larger Unix time is in a smaller unit.
const maxUnixSeconds = 1e11

// ParseTime parses a Unix time in seconds, milliseconds, microseconds or nanoseconds, or an ISO 8601 date and time
// with "T" or a space between the two. A time without an offset is in the local time zone, and hasZone is false.
func ParseTime(text string) (parsed time.Time, hasZone, ok bool) {
	text = strings.TrimSpace(text)
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		millis := number
		if number < maxUnixSeconds {
			millis *= 1e3
		}
		for range 2 {
			if millis >= maxUnixSeconds*1e3 {
				millis /= 1e3
			}
		}
		if millis > 0 && millis < math.MaxInt64/1e6 {
			return time.UnixMicro(int64(math.Round(millis * 1e3))), true, true
		}
		return time.Time{}, false, false
	}
	const dateLength = len(time.DateOnly)
	if len(text) <= dateLength {
		return time.Time{}, false, false
	}
	text = strings.ReplaceAll(text[:dateLength], "/", "-") + "T" + strings.ReplaceAll(text[dateLength+1:], " ", "")
	for _, zone := range []string{"Z07:00", "Z0700", "Z07", "UTC", "Z0700MST", ""} {
		location := time.UTC
		if zone == "" {
			location = time.Local
		}
		if parsed, err := time.ParseInLocation("2006-01-02T15:04:05"+zone, text, location); err == nil {
			return parsed, zone != "", parsed.Unix() > 0 && parsed.Unix() < math.MaxInt64/int64(time.Second)
		}
	}
	return time.Time{}, false, false
}
