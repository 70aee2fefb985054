package menu

import (
	"cmp"
	"time"
)

// This file is how both lists of recordings, the folder's and the page's, speak of one.

// playedText says what was played, as in "Football on Rink". Either part may be unknown.
func playedText(mode, place string) string {
	if mode != "" && place != "" {
		return mode + " on " + place
	}
	return cmp.Or(mode, place, "A round")
}

// whenText gives a time as one would say it at another, in that one's zone.
func whenText(when, now time.Time) string {
	when = when.In(now.Location())
	isOn := func(day time.Time) bool { return when.Format(time.DateOnly) == day.Format(time.DateOnly) }
	switch {
	case isOn(now):
		return when.Format("Today 15:04")
	case isOn(now.AddDate(0, 0, -1)):
		return when.Format("Yesterday 15:04")
	case when.Year() == now.Year():
		return when.Format("2 Jan 15:04")
	}
	return when.Format("2 Jan 2006 15:04")
}
