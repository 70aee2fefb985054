package play_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/screen/play"
	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/physics"
)

// startByTouch hosts some modes, gives some orders in the lobby, and gets ready there with a finger.
func startByTouch(t *testing.T, w *windowtest.Window, modes string, orders ...[]string) *play.Screen {
	t.Helper()
	w.Show(w.Env().Go.Join(screen.Venue{Hosted: true, Match: prefs.Match{Modes: modes, Skill: "easy"}}))
	p := w.Playing()
	for _, order := range orders {
		if _, err := p.Session.Server.Obey(order...); err != nil {
			t.Fatal(err)
		}
	}
	w.See("Lobby: 0 of 1 ready", "Ready")
	w.Touch("Ready")
	w.Until("the round", func() bool {
		round := p.Live().Round
		return round.Phase != game.WarmUp && round.Hold == 0 && p.Live().Me() != nil
	})
	return p
}

func TestThumbsRunToTheBallAndKickIt(t *testing.T) {
	eitherWayUp(t, func(t *testing.T, w *windowtest.Window) {
		p := startByTouch(t, w, "football")
		move, kick := w.Find("Move"), w.Find("Kick")
		toBall := func() physics.Vec { return p.Live().Football.Pose.At.Sub(p.Live().Eye) }
		way := toBall().Unit()
		left := w.Land(move).Slide(40*way.X, 40*way.Y)
		right := w.Land(kick).Slide(40*way.X, 40*way.Y)
		w.Until("the ball to be near", func() bool { return toBall().Len() < 2.5 })
		right.Lift()
		left.Lift()
		w.Until("a kick that connects", func() bool {
			for e := range p.History.Events(time.Minute) {
				if e.Kind == game.EventKick && game.KickOf(e).Connects {
					return true
				}
			}
			return false
		})
		w.Until("the ball to roll away", func() bool { return p.Live().Football.Velocity.Dot(way) > 1 })
	})
}

func TestFingerVotesOnTheNextRound(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for a whole round")
	}
	eitherWayUp(t, func(t *testing.T, w *windowtest.Window) {
		p := startByTouch(t, w, "ffa,teams,football", []string{"round", game.MinRound.String()})
		w.See("VOTE ON THE NEXT ROUND")
		var titles []string
		w.Until("the ballot", func() bool {
			for e := range p.History.Events(time.Minute) {
				if e.Kind == game.EventBallot {
					titles = game.BallotOf(e)
				}
			}
			return titles != nil
		})
		w.Touch(titles[1])
		w.Until("the vote to count", func() bool { return p.Live().Score(p.Live().Seat).Vote == 2 })
	})
}
