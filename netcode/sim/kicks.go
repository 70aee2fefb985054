package sim

import (
	"github.com/hindsight/hindsight/netcode/core"
)

// largeCorrection is the size, in metres, above which a correction counts toward Corrections.Over25cm.
const largeCorrection = 0.25

// countKick counts a shot that met the contested prop in its shooter's own view, where it was expected to fire. One that the
// server refused, or had too late, is seen and not confirmed.
func (s *Shots) countKick(game *core.Game, shot *core.Shot) {
	if !shot.Expected {
		return
	}
	for pose := range shot.Seen.Victims() {
		if game.Schema.Kinds[pose.Kind].Contested {
			v := shot.Verdict
			s.SeenKicks++
			s.KicksConfirmed += count(v.Refusal == "" && v.Trace.Strikes(pose.ID))
			return
		}
	}
}
