package screen

import (
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
)

func TestTwoPlayersClipsGetDifferentNames(t *testing.T) {
	for want, p := range map[string]core.Player{
		"clip-Ada":        {Seat: 1, Name: "Ada"},
		"clip-Bo2":        {Seat: 2, Name: "Bo2"},
		"clip-Bo2-seat-3": {Seat: 3, Name: "Bo 2"},
		"clip-seat-4":     {Seat: 4, Name: "अदिति"},
		"clip-etc-seat-5": {Seat: 5, Name: "../etc"},
		"clip":            {},
	} {
		if got := Stem("clip", p); got != want {
			t.Errorf("for %+v got %q, want %q", p, got, want)
		}
	}
}
