package core

import (
	"cmp"
	"fmt"
	"math"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Explain says in one sentence why the verdict is as it is. shooter is the shooter's name, or empty if the shooter is the
// reader. name gives the game's words for a body, such as a player's name or "a crate". The contested prop goes by the
// name of its kind, and a ruling is the sentence that the rules gave.
func (v *Verdict) Explain(g *Game, shooter string, name func(*Pose) string) string {
	s := sentence{Verdict: v, game: g, name: name, you: "you", your: "your"}
	if shooter != "" {
		s.you = shooter
		s.your = shooter + "'s"
	}
	switch v.Kind() {
	case VerdictRefusal:
		return "Not fired: " + cmp.Or(refusalWords[v.Refusal], v.Refusal)
	case VerdictRuling:
		return v.Ruling
	case VerdictLaunch:
		return "Fired " + s.projectile()
	case VerdictImpact:
		return s.impact()
	}
	if v.Trace.Form != FormRay {
		return s.form()
	}
	return s.ray()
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

// sawPropHit reports whether the shot hit the contested prop in the shooter's view.
func (s sentence) sawPropHit() bool { return s.Target != 0 && !s.SeenHit }

// target returns the words for what the shot hit in the shooter's view.
func (s sentence) target() string {
	for _, kind := range s.game.Schema.Kinds {
		if kind.Contested && s.sawPropHit() {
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

func (s sentence) ray() string {
	why := s.Why()
	switch {
	case why == WhyPropHit || why == WhyPropMissed:
		return s.contested(why)
	case why == WhyHit:
		return s.hit()
	case why == WhyGone && s.Trace.HitAvatar():
		return "It reached " + s.body(s.Trace.Hit, "") + ", who was already gone"
	case s.SeenHit || s.Target != 0:
		return s.lost()
	case why == WhyWall || why == WhyBlocked:
		return s.stopped()
	}
	return s.wide()
}

func (s sentence) hit() string {
	result := "Hit " + s.body(s.Trace.Hit, "a player")
	asked := s.millis(s.Asked())
	given := s.millis(s.Rewind())
	switch {
	case s.sawPropHit():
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

func (s sentence) projectile() string { return s.body(s.Projectile, "a projectile") }

func (s sentence) impact() string {
	if s.Why() == WhySpent {
		return "Hit no one with " + s.projectile()
	}
	return "Hit " + s.body(s.Trace.Hit, "something") + " with " + s.projectile() + ", where the server had them both"
}

// contested words a ray that hit the contested prop, or passed close by it.
func (s sentence) contested(why Why) string {
	for _, pose := range s.Trace.Poses {
		kind := &s.game.Schema.Kinds[pose.Kind]
		if !kind.Contested {
			continue
		}
		if why == WhyPropHit {
			return "Hit the " + kind.Name
		}
		gap := length(s.Trace.Gap(pose.At))
		return fmt.Sprintf("Missed the %s: where the server had that, its middle was %s from the shot", kind.Name, gap)
	}
	return s.wide()
}

// limit says why the shot was not judged at the time that it claimed.
func (s sentence) limit() string {
	asked := s.millis(s.Asked())
	given := s.millis(s.Rewind())
	switch {
	case s.Clamp == ClampedFuture:
		return "the " + s.noun() + " claimed a time still to come"
	case given < 0.5:
		return "lag compensation was off"
	case s.Clamp == ClampedLag:
		return fmt.Sprintf("the %s asked for %.0f ms of rewind and its link accounts for %.0f ms", s.noun(), asked, given)
	default:
		return fmt.Sprintf("the %s asked for %.0f ms of rewind and the limit is %.0f ms", s.noun(), asked, given)
	}
}

// lost words a shot that hit in the shooter's view, and not in the server's.
func (s sentence) lost() string {
	start := "It hit on " + s.your + " screen, "
	target := s.target()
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
		if s.sawPropHit() {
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
	short := length(t.Gap(target.At) - t.radius())
	result := fmt.Sprintf("Stopped by %s, %s short of %s", s.body(t.Hit, "a wall"), short, s.name(target))
	if wide > 0 {
		result += ", whom it would have missed by " + length(wide)
	}
	return result
}

func (s sentence) wide() string {
	t := &s.Trace
	result := "It missed"
	if s.ViewKnown {
		result += " on " + s.your + " screen too"
	}
	nearest := t.Pose(t.Nearest)
	if nearest != nil && t.along(nearest.At) <= t.From.Dist(t.To) {
		return result + ", and went " + length(t.Miss) + " wide of " + s.name(nearest)
	}
	if prop := t.Pose(t.Hit); prop != nil {
		return result + ", and hit " + s.name(prop)
	}
	if nearest != nil {
		return result + ", and ended " + length(t.Miss) + " from " + s.name(nearest)
	}
	return result + ", with no one near its path"
}
