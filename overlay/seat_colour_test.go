package overlay

import (
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestTwoPlayersAtOneScreenNeverLookAlike(t *testing.T) {
	const seats = 9
	var f core.Frame
	for seat := schema.Seat(1); seat <= seats; seat++ {
		f.Players = append(f.Players, core.Player{Seat: seat})
	}
	for _, first := range f.Players {
		for _, second := range f.Players {
			f.Status.Seat = first.Seat
			f.Status.Partner = second.Seat
			a, b := SeatColour(first.Seat), seatColourIn(&f, second.Seat)
			if areAlike(a, b) {
				t.Errorf("seats %d and %d have the colours %x and %x, want them far apart", first.Seat, second.Seat, a, b)
			}
		}
	}
	if !areAlike(SeatColour(1), SeatColour(6)) {
		t.Error("sky blue and lavender are told apart, want them to count as alike")
	}
}
