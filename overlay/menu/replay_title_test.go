package menu

import (
	"testing"
	"time"
)

func TestATimeIsSaidByTheReadersCalendar(t *testing.T) {
	now := time.Date(2026, time.March, 1, 0, 30, 0, 0, time.FixedZone("east", 2*60*60))
	for ago, want := range map[time.Duration]string{
		10 * time.Minute:    "Today 00:20",
		time.Hour:           "Yesterday 23:30",
		25 * time.Hour:      "27 Feb 23:30",
		60 * 24 * time.Hour: "31 Dec 2025 00:30",
	} {
		if got := whenText(now.Add(-ago).UTC(), now); got != want {
			t.Errorf("%v ago is %q, want %q", ago, got, want)
		}
	}
}
