package lab

import (
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/physics"
)

// PlayFreely starts free play on a fresh rig, so that the two runs of a comparison begin alike. The players and the
// gate stay as they were.
func (l *Lab) PlayFreely() error {
	places := usualPlaces
	shut := false
	if l.rig != nil {
		shut = l.GateShut()
		for _, p := range Players {
			if at := l.onServer(p); at != (physics.Vec{}) {
				places[p] = at
			}
		}
	}
	with := l.free
	var t *Technique
	if l.asked {
		t = l.picked
		if t.needs != nil {
			t.needs(&with)
		}
	}
	r, err := newPair(with, t, places)
	if err != nil {
		return err
	}
	r.setGate(!shut)
	l.rig = r
	l.guide = nil
	l.comparing = l.asked
	l.Freeze(false)
	return nil
}

// Input returns a player's controls, to be changed. A dash or a shot happens once.
func (l *Lab) Input(p Player) *game.Input { return &l.sides[p].input }

// Link returns the state of a player's link, as it was at the caption if one is on show.
func (l *Lab) Link(p Player) link.Config {
	if s := l.guide.stop(); s != nil {
		return s.links[p]
	}
	return l.sides[p].link.Config()
}

// SetRTT changes a player's round trip.
func (l *Lab) SetRTT(p Player, rtt time.Duration) {
	config := l.Link(p)
	config.RTT = rtt
	l.free.links[p].RTT = rtt
	l.setLink(p, config)
}

// Unplugged reports whether a player's cable is out.
func (l *Lab) Unplugged(p Player) bool { return l.sides[p].link.Unplugged() }

// SetUnplugged pulls a player's cable, or puts it back.
func (l *Lab) SetUnplugged(p Player, unplugged bool) { l.setUnplugged(p, unplugged) }

// GateShut reports whether the server has the gate shut.
func (l *Lab) GateShut() bool { return l.read(l.truth).Gates.Shut(0) }

// SetGate opens or shuts the gate on the server.
func (l *Lab) SetGate(open bool) { l.setGate(open) }
