package fairplay

import (
	"sync/atomic"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
)

// flagPit has its bases so close together that flags are taken, dropped and captured within a short run.
var flagPit = arenatest.Map(26, 16,
	arenatest.Object{Class: "wall", X: 13, Y: 8, W: 1, H: 5}, arenatest.Object{Class: "crate", X: 13, Y: 13},
	arenatest.Object{Class: "orange flag", X: 7, Y: 8}, arenatest.Object{Class: "blue flag", X: 19, Y: 8},
	arenatest.Object{Class: "orange spawn", X: 2, Y: 4}, arenatest.Object{Class: "orange spawn", X: 2, Y: 13},
	arenatest.Object{Class: "blue spawn", X: 24, Y: 3}, arenatest.Object{Class: "blue spawn", X: 24, Y: 13},
	arenatest.Object{Class: "weapon", X: 3, Y: 4}, arenatest.Object{Class: "weapon", X: 3, Y: 12},
	arenatest.Object{Class: "weapon", X: 23, Y: 4}, arenatest.Object{Class: "weapon", X: 23, Y: 12},
	arenatest.Object{Class: "ammo", X: 13, Y: 2},
)

// flagDeeds counts what has happened to flags on the server.
type flagDeeds struct{ takes, drops, returns, captures atomic.Int64 }

func (d *flagDeeds) count(_ *netcode.Room, events []netcode.Event, _ []*netcode.Verdict) {
	for _, e := range events {
		switch e.Kind {
		case game.EventFlagTaken:
			d.takes.Add(1)
		case game.EventFlagDropped:
			d.drops.Add(1)
		case game.EventFlagReturned:
			d.returns.Add(1)
		case game.EventFlagCaptured:
			d.captures.Add(1)
		}
	}
}

// checkFlags requires that only a living foe carries a flag, and that no capture is undone which a player has been shown.
func (l *ledger) checkFlags(round game.Round) {
	if round.Mode != game.CaptureTheFlag {
		return
	}
	truth := l.a.Truth()
	for _, flag := range truth.Flags {
		carrier := truth.Player(flag.Carrier)
		if flag.Carrier != 0 && (carrier == nil || carrier.Team == flag.Team) {
			l.t.Fatalf("the flag %+v is carried by %+v", flag, carrier)
		}
		if shown := l.captures[teamInRound{round.Number, flag.Team}]; round.Score(flag.Team) < shown {
			l.t.Fatalf("players were shown %d captures for %v, and the server has %d", shown, flag.Team, round.Score(flag.Team))
		}
	}
}

type teamInRound struct {
	round int
	team  game.Team
}

// noteCaptures notes the score that a client's frame has.
func (l *ledger) noteCaptures(scene *game.Scene) {
	for _, flag := range scene.Flags {
		key := teamInRound{scene.Round.Number, flag.Team}
		l.captures[key] = max(l.captures[key], scene.Round.Score(flag.Team))
	}
}
