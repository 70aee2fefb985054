package lab

import (
	"time"

	"github.com/hindsight/hindsight/netcode/core"
)

// Technique is a part of the netcode that can be turned off.
type Technique struct {
	Name string
	Try  string // what to do in free play to see the difference

	seenFrom Viewpoint // where the difference shows
	trail    bool      // it shows in the trail that Bo leaves
	set      func(s *setup, off bool)
	needs    func(s *setup) // the conditions under which it matters, if they are not the usual ones
}

// fewSnapshots is the least rate that a server may have, at which each snapshot can be told from the next.
const fewSnapshots = 10

var (
	prediction = &Technique{
		Name: "Prediction",
		Try:  "Move Ada. Without prediction she answers her keys a round trip late.",
		set:  func(s *setup, off bool) { s.settings.NoPrediction = off },
	}
	smoothing = &Technique{
		Name: "Smoothing",
		Try:  "Run Ada at the gate, and shut it just as she gets there. Without smoothing she jumps back.",
		set:  func(s *setup, off bool) { s.settings.NoSmoothing = off },
	}
	compensation = &Technique{
		Name:     "Lag compensation",
		Try:      "Run Bo with the arrows, and click on him in Ada's screen. Without a rewind the shot passes behind him.",
		seenFrom: Server,
		set:      func(s *setup, off bool) { s.settings.NoRewind = off },
	}
	interpolation = &Technique{
		Name:  "Interpolation",
		Try:   "Run Bo with the arrows. The server sends few snapshots here, and without interpolation he hops from each to the next.",
		trail: true,
		set:   func(s *setup, off bool) { s.settings.NoInterpolation = off },
		needs: func(s *setup) {
			s.snapshotRate = fewSnapshots
			s.settings.Timeline = core.Interpolated
		},
	}
	jitterBuffer = &Technique{
		Name: "Jitter buffer",
		Try: "Run Bo with the arrows. Both links have loss and jitter here, and with no snapshots in hand Ada sees him " +
			"stall and leap.",
		trail: true,
		set: func(s *setup, off bool) {
			s.settings.Delay = 0
			if off {
				s.settings.Delay = time.Millisecond // the least, since zero adapts to the link
			}
		},
		needs: func(s *setup) {
			s.settings.Timeline = core.Interpolated
			for p := range s.links {
				s.links[p] = roughened(s.links[p])
			}
		},
	}
)

// Techniques are those that free play can compare.
var Techniques = []*Technique{prediction, smoothing, compensation, interpolation, jitterBuffer}
