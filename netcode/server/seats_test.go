package server

import (
	"testing"

	"github.com/hindsight/hindsight/netcode/schema"
)

func TestSeatNumbersGoRoundAndRunOut(t *testing.T) {
	var seats seatTable
	sim := &simulation{game: testGame}
	seats.remove(seats.add(seat{}, sim))
	for want := range schema.MaxSeat {
		if p := seats.add(seat{}, sim); p == nil || p.id != (want+1)%schema.MaxSeat+1 {
			t.Fatalf("newcomer %d got %+v", want+1, p)
		}
	}
	if p := seats.add(seat{}, sim); p != nil {
		t.Errorf("with every number taken, a newcomer got seat %d", p.id)
	}
}

func TestNumberThatIsStillHeldIsPassedOver(t *testing.T) {
	var seats seatTable
	sim := &simulation{game: testGame}
	seats.add(seat{}, sim)
	for range 2 * schema.MaxSeat {
		p := seats.add(seat{}, sim)
		seats.remove(p)
		if p.id == 1 {
			t.Fatal("a newcomer got the first player's number")
		}
	}
}
