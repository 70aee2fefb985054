package core

import (
	"cmp"
	"fmt"
	"math"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Why is the reason for the result of a trigger pull. One is named only if it has been checked.
type Why uint8

// The reasons. Their numbers are on the wire and in recordings.
const (
	WhyUnknown     Why = iota // too little is known: the recording is old, or the model is no Tracer
	WhyHit                    // the server judged that it hit a player
	WhyWide                   // it missed in the shooter's own view too, and nothing stood in its way
	WhyWall                   // a wall stopped it short of the player whom it was aimed at
	WhyBlocked                // another body did
	WhyRewindLimit            // it hit in the shooter's view, and would have hit had it been rewound as far as it asked
	WhyDodged                 // it hit in the shooter's view, where the target was drawn predicted and was really elsewhere
	WhyKnocked                // it hit in the shooter's view, but the shooter had been moved by something not yet seen
	WhyGone                   // the target had died, respawned or left by then
	WhyRefused                // nothing was fired
	WhyLaunched               // it fired a projectile, whose end gets a verdict of its own
	WhySpent                  // a projectile ended without hitting anything
	WhyRuling                 // it is no shot, but a ruling
	WhyKicked                 // it hit the contested prop, such as a football
	WhyPast                   // it passed close by that, and hit no player
)

// String returns a fixed word, which is empty for WhyUnknown.
func (w Why) String() string {
	if w > WhyPast {
		return ""
	}
	return [...]string{"", "hit", "wide", "wall", "blocked", "rewind_limit", "dodged", "knocked", "gone", "refused", "launched", "spent", "ruling", "kicked", "past"}[w]
}

// Why returns the reason for the verdict. It goes by the poses that the verdict has, and so tells a reader nothing of a
// body that has been left out for them.
func (v *Verdict) Why() Why {
	t := &v.Trace
	switch cutOff, _ := t.cutOff(); {
	case v.Refusal != "":
		return WhyRefused
	case v.Ruling != "":
		return WhyRuling
	case t.HitAvatar() && t.Pose(t.Hit) != nil && t.Pose(t.Hit).Gone:
		return WhyGone
	case t.HitAvatar():
		return WhyHit
	case v.Impact && t.Hit != 0:
		return WhyBlocked
	case v.Impact:
		return WhySpent
	case v.Projectile != 0:
		return WhyLaunched
	case v.SeenHit || v.Target != 0 || v.Upset >= WhyKicked:
		return v.Upset
	case cutOff != nil && t.Hit == 0:
		return WhyWall
	case cutOff != nil:
		return WhyBlocked
	case v.ViewKnown:
		return WhyWide
	}
	return WhyUnknown
}

// Explain says in one sentence why a shot was judged as it was, to its shooter. name gives the words for a body, such
// as a player's name or "a crate".
func (v *Verdict) Explain(g *Game, name func(*Pose) string) string { return v.ExplainAs(g, "", name) }

// ExplainAs is Explain for another reader, with the shooter's name in place of "you".
func (v *Verdict) ExplainAs(g *Game, shooter string, name func(*Pose) string) string {
	s := sentence{Verdict: v, game: g, name: name, you: "you", your: "your"}
	if shooter != "" {
		s.you, s.your = shooter, shooter+"'s"
	}
	switch why := v.Why(); {
	case why == WhyRefused:
		return "Not fired: " + cmp.Or(refusalWords[v.Refusal], v.Refusal)
	case why == WhyRuling:
		return v.Ruling
	case v.Projectile != 0:
		return s.projectile(why)
	case why == WhyKicked || why == WhyPast:
		return s.contested(why)
	case why == WhyHit:
		return s.hit()
	case why == WhyGone && v.Trace.HitAvatar():
		return "It reached " + s.body(v.Trace.Hit, "") + ", who was already gone"
	case v.SeenHit || v.Target != 0:
		return s.lost()
	case why == WhyWall || why == WhyBlocked:
		return s.stopped()
	}
	return s.wide()
}

var refusalWords = map[string]string{
	RefusedDead:    "the shooter was already dead",
	RefusedLate:    "the input reached the server after its tick",
	RefusedStalled: "the server had stalled, and skipped that tick",
}

// sentence words a verdict.
type sentence struct {
	*Verdict
	game      *Game
	name      func(*Pose) string
	you, your string
}

func (s sentence) body(id schema.ID, otherwise string) string {
	if p := s.Trace.Pose(id); p != nil {
		return s.name(p)
	}
	return otherwise
}

// sawKick reports whether the shot hit the contested prop in the shooter's view.
func (s sentence) sawKick() bool { return s.Target != 0 && !s.SeenHit }

// target returns the words for what the shot hit in the shooter's view.
func (s sentence) target() string {
	for _, kind := range s.game.Schema.Kinds {
		if kind.Contested && s.sawKick() {
			return "the " + kind.Name
		}
	}
	return s.body(s.Target, "the target")
}

func (s sentence) millis(ticks float64) float64 { return 1000 * ticks / float64(s.game.Rate()) }

func length(metres float64) string {
	if metres < 0.99 {
		return fmt.Sprintf("%.0f cm", max(math.Ceil(100*metres), 1))
	}
	return fmt.Sprintf("%.1f m", metres)
}

func (s sentence) hit() string {
	result := "Hit " + s.body(s.Trace.Hit, "a player")
	switch asked, given := s.millis(s.Asked()), s.millis(s.Rewind()); {
	case s.sawKick():
		return fmt.Sprintf("%s, though on %s screen it hit %s", result, s.your, s.target())
	case s.Upset == WhyRewindLimit:
		return fmt.Sprintf("%s, though it missed on %s screen: %s", result, s.your, s.limit())
	case s.ViewKnown && !s.SeenHit:
		return fmt.Sprintf("%s, though it missed on %s screen, which had to predict some of the picture", result, s.your)
	case given < 0.5 && math.Abs(asked) < 0.5:
		return result + ", judged in the present, as the shooter had no lag"
	case given < 0.5:
		return result + ", judged in the present"
	default:
		return fmt.Sprintf("%s, judged %.0f ms in the past", result, given)
	}
}

func (s sentence) projectile(why Why) string {
	what := s.body(s.Projectile, "a projectile")
	switch why {
	case WhyLaunched:
		return "Fired " + what
	case WhySpent:
		return "Hit no one with " + what
	}
	return "Hit " + s.body(s.Trace.Hit, "something") + " with " + what + ", where the server had them both"
}

func (s sentence) contested(why Why) string {
	t := &s.Trace
	for i := range t.Poses {
		if kind := &s.game.Schema.Kinds[t.Poses[i].Kind]; kind.Contested && why == WhyKicked {
			return "Kicked the " + kind.Name
		} else if kind.Contested {
			return fmt.Sprintf("Missed the %s: where the server had that, its middle was %s from the shot", kind.Name, length(t.Gap(t.Poses[i].At)))
		}
	}
	return s.wide()
}

// Gap returns how far a point is from the nearest part of the ray.
func (t *Trace) Gap(p Point) float64 {
	reach := t.From.Dist(t.To)
	share := min(max(t.along(p)/max(reach, 1e-9), 0), 1)
	return p.Dist(Point{X: t.From.X + share*(t.To.X-t.From.X), Y: t.From.Y + share*(t.To.Y-t.From.Y)})
}

// limit says why the shot was not judged at the time that it claimed.
func (s sentence) limit() string {
	switch asked, given := s.millis(s.Asked()), s.millis(s.Rewind()); {
	case s.Clamp == ClampedFuture:
		return "the shot claimed a time still to come"
	case given < 0.5:
		return "lag compensation was off"
	case s.Clamp == ClampedLag:
		return fmt.Sprintf("the shot asked for %.0f ms of rewind and its link accounts for %.0f ms", asked, given)
	default:
		return fmt.Sprintf("the shot asked for %.0f ms of rewind and the limit is %.0f ms", asked, given)
	}
}

// lost words a shot that hit in the shooter's view, and not in the server's.
func (s sentence) lost() string {
	start, target := "It hit on "+s.your+" screen, ", s.target()
	switch s.Upset {
	case WhyRewindLimit:
		switch {
		case s.Clamp == NotClamped:
			return start + "and missed because " + s.limit()
		case s.you != "you":
			return start + "and was lost to the rewind limit: " + s.limit()
		}
		return start + "and the rewind limit cost you it: " + s.limit()
	case WhyDodged:
		if s.sawKick() {
			return start + "but " + target + " was not where that screen had predicted it"
		}
		return start + "but " + target + " had changed course, which that screen could not know yet"
	case WhyKnocked:
		return start + "but something not yet seen had moved " + s.you
	case WhyGone:
		return start + "but " + target + " was already gone"
	case WhyBlocked:
		return "Stopped by " + s.body(s.Trace.Hit, "something") + ", which on " + s.your + " screen was not in the way of " + target
	}
	return start + "and missed as the server judged it; too little was recorded to tell why"
}

func (s sentence) stopped() string {
	t := &s.Trace
	target, wide := t.cutOff()
	result := fmt.Sprintf("Stopped by %s, %s short of %s", s.body(t.Hit, "a wall"), length(t.distance(target.At)-t.radius()), s.name(target))
	if wide > 0 {
		result += ", whom it would have missed by " + length(wide)
	}
	return result
}

func (s sentence) wide() string {
	t, result := &s.Trace, "It missed"
	if s.ViewKnown {
		result += " on " + s.your + " screen too"
	}
	if nearest := t.Pose(t.Nearest); nearest != nil && t.along(nearest.At) <= t.From.Dist(t.To) {
		return result + ", and went " + length(t.Miss) + " wide of " + s.name(nearest)
	}
	if prop := t.Pose(t.Hit); prop != nil {
		return result + ", and hit " + s.name(prop)
	}
	if nearest := t.Pose(t.Nearest); nearest != nil {
		return result + ", and ended " + length(t.Miss) + " from " + s.name(nearest)
	}
	return result + ", with no one near its path"
}
