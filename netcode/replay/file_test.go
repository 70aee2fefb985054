package replay

import (
	"slices"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
)

func TestPlayerWhoCameBackIsListedOnce(t *testing.T) {
	s := newStudio(t)
	ada := core.Player{Seat: 1, Name: "Ada"}
	bo := core.Player{Seat: 2, Name: "Bo"}
	boAgain := core.Player{Seat: 3, Name: "Bo"}
	for i, roster := range [][]core.Player{{ada, bo}, {ada}, {ada, boAgain}} {
		s.records[i].Players = roster
	}
	info, err := Stat(s.play((&Archive{Dir: s.dir}).Start(s.meta), 0, 3, (*Round).Finish))
	s.must(err)
	if want := []core.Player{ada, bo}; !slices.Equal(info.Players, want) {
		t.Errorf("got the players %v, want %v", info.Players, want)
	}
	if want := []core.Player{ada, bo, boAgain}; !slices.Equal(info.Seats, want) {
		t.Errorf("got the seats %v, want %v", info.Seats, want)
	}
}
