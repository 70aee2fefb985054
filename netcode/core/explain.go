package core

import (
	"cmp"
	"fmt"
	"math"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Explain is [Narrator.Explain] with a game's own words for each body. shooter is the shooter's name, or empty if the
// shooter is the reader.
func (v *Verdict) Explain(g *Game, shooter string, name func(*Pose) string) string {
	return newSentence(v, g, shooter, shooter == "", name).String()
}

// sentence words a verdict. A name may be "you", so the verbs that follow one are those that do not change with it.
type sentence struct {
	*Verdict
	game      *Game
	world     *Geometry // may be nil
	seen      *Trace    // the shot on its shooter's screen; may be empty
	name      func(*Pose) string
	own       bool   // the shooter is the reader
	you, your string // the shooter
}

func newSentence(v *Verdict, g *Game, shooter string, own bool, name func(*Pose) string) sentence {
	s := sentence{Verdict: v, game: g, seen: &Trace{}, name: name, own: own, you: "you", your: "your"}
	if !own {
		s.you = shooter
		s.your = shooter + "'s"
	}
	return s
}

func (s sentence) String() string {
	switch s.Kind() {
	case VerdictRefusal:
		return s.refusal()
	case VerdictRuling:
		return s.Ruling
	case VerdictLaunch:
		return s.either("You", s.you) + " launched " + s.body(s.Projectile, "a projectile")
	case VerdictImpact:
		return s.impact()
	}
	if s.Trace.Form != FormRay {
		return s.form() + s.unconfirmed()
	}
	return s.ray() + s.unconfirmed()
}

// unconfirmed is the last sentence on a shot that seemed to hit a player, if the verdict neither counts that hit nor explains it.
func (s sentence) unconfirmed() string {
	if s.ViewKnown || !s.seen.HitAvatar() {
		return ""
	}
	for p := range s.seen.Victims() {
		judged := s.Trace.Pose(p.ID)
		explained := judged != nil && judged.SeenHit
		if s.game.Schema.Kinds[p.Kind].Role == schema.Avatar && !s.Trace.Strikes(p.ID) && !explained {
			return ". The server could not confirm what " + s.screen() + " showed"
		}
	}
	return ""
}

// either picks the words for a shooter who is the reader, or those for another.
func (s sentence) either(own, other string) string {
	if s.own {
		return own
	}
	return other
}

// subject starts a sentence, as "Your shot" or "Ada's swing" does.
func (s sentence) subject(noun string) string { return s.either("Your", s.your) + " " + noun }

// noun returns what the shot is called.
func (s sentence) noun() string { return s.Trace.Form.Noun() }

func (s sentence) screen() string { return s.your + " screen" }

func (s sentence) body(id schema.ID, otherwise string) string {
	if p := s.Trace.Pose(id); p != nil {
		return s.name(p)
	}
	return otherwise
}

func (s sentence) millis(ticks float64) float64 { return 1000 * ticks / float64(s.game.Rate()) }

// lagged reports whether the shooter saw the past. A bot does not.
func (s sentence) lagged() bool { return math.Abs(s.millis(s.Asked())) >= 0.5 }

// refusal words a trigger pull that fired nothing. It quotes a reason for which the game has no words.
func (s sentence) refusal() string {
	verb := "attack"
	prop, _ := s.contestedPose(s.seen)
	switch {
	case s.seen.From == s.seen.To:
	case prop != nil:
		verb = s.kickWord()
	case s.seen.Form == FormRay || s.seen.Form == FormSpread:
		verb = "shoot"
	case s.seen.Form == FormArc:
		verb = "swing"
	}
	because := cmp.Or(s.game.Schema.Refusals[s.Refusal], "the game refused: "+s.Refusal)
	switch s.Refusal {
	case RefusedDead:
		because = s.either("were", "was") + " already dead"
	case RefusedLate:
		because = "the press reached the server too late"
	case RefusedStalled:
		because = "the server had stalled at that moment"
	}
	return s.either("You", s.you) + " tried to " + verb + ", but " + because
}

func (s sentence) impact() string {
	noun := "projectile"
	if p := s.Trace.Pose(s.Projectile); p != nil {
		noun = nounOf(&s.game.Schema.Kinds[p.Kind])
	}
	if s.Why() == WhySpent && s.Trace.Walled {
		return s.subject(noun) + " hit " + s.obstacle()
	}
	if s.Why() == WhySpent {
		return s.subject(noun) + " hit no one"
	}
	return s.subject(noun) + " hit " + s.body(s.Trace.Hit, "something")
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
	if p := s.seen.Pose(s.seen.Hit); p != nil && s.Target == 0 {
		return s.name(p)
	}
	return s.body(s.Target, "its target")
}

const alreadyGone = " had already died, respawned or left"

func (s sentence) ray() string {
	why := s.Why()
	start := s.subject(s.noun())
	kick := s.kick(why)
	switch {
	case kick != "":
		return kick
	case why == WhyHit:
		return start + s.hit()
	case why == WhyGone && s.Trace.HitAvatar():
		victim := s.body(s.Trace.Hit, "its target")
		return start + " was on target, but " + victim + alreadyGone
	case s.SeenHit || s.Target != 0:
		return start + s.lost()
	case why == WhyWall || why == WhyBlocked:
		return start + s.stopped()
	}
	return start + s.wide()
}

// DecidedByLag reports whether the delay between a shooter and the server decided a ray: its result is not the one on
// the shooter's screen, its shooter was already dead, or it hit a player who had left its path by then. It takes that
// player to be round.
func (v *Verdict) DecidedByLag() bool {
	t := &v.Trace
	if v.Kind() != VerdictRay || t.Form != FormRay {
		return false
	}
	if v.Upset == WhyRefused || v.ViewKnown && v.SeenHit != t.HitAvatar() {
		return true
	}
	victim := t.Pose(t.Hit)
	if !t.HitAvatar() || victim == nil || victim.Gone || victim.Now == (Point{}) || v.Rewind() <= 0 {
		return false
	}
	return t.aside(victim.Now) > t.To.Dist(victim.At) && victim.Now != victim.At
}

func (s sentence) hit() string {
	victim := s.body(s.Trace.Hit, "a player")
	switch {
	case s.Upset == WhyRefused:
		return fmt.Sprintf(" hit %s in a trade: %s had just been killed, and fired before the news could arrive", victim, s.you)
	case s.sawPropHit():
		return fmt.Sprintf(" hit %s, though on %s it hit %s", victim, s.screen(), s.target())
	case s.Upset == WhyRewindLimit:
		return fmt.Sprintf(" hit %s, though it missed on %s: %s", victim, s.screen(), s.limit())
	case s.ViewKnown && !s.SeenHit:
		return fmt.Sprintf(" hit %s, though it missed on %s: what counts is the server's picture", victim, s.screen())
	case !s.DecidedByLag():
		return fmt.Sprintf(" hit %s from %s away", victim, Length(s.Trace.From.Dist(s.Trace.To)))
	}
	pose := s.Trace.Pose(s.Trace.Hit)
	how := fmt.Sprintf("judged %.0f ms in the past", s.millis(s.Rewind()))
	if s.ViewKnown && s.Target == s.Trace.Hit && s.Clamp == NotClamped {
		how = fmt.Sprintf("as it did on %s, which was %.0f ms behind", s.screen(), s.millis(s.Rewind()))
	}
	return fmt.Sprintf(" hit %s, %s. By then %s had moved %s, out of its path", victim, how, victim, Length(pose.Now.Dist(pose.At)))
}

// limit says why the shot was not judged at the time that it claimed.
func (s sentence) limit() string {
	behind := fmt.Sprintf("%s was %.0f ms behind", s.either("your screen", "that screen"), s.millis(s.Asked()))
	given := s.millis(s.Rewind())
	switch {
	case s.Clamp == ClampedFuture:
		return s.your + " game named a moment that was still to come"
	case given < 0.5:
		return "lag compensation was off"
	case s.Clamp == ClampedLag:
		return fmt.Sprintf("%s, and %s connection accounts for only %.0f ms", behind, s.your, given)
	}
	return fmt.Sprintf("%s, and the server looks back %.0f ms at most", behind, given)
}

// lost words a ray that hit in the shooter's view, and not in the server's.
func (s sentence) lost() string {
	target := s.target()
	start := " hit " + target + " on " + s.screen() + ", but "
	if s.Upset == WhyGone {
		return start + s.gone(target, !s.sawPropHit())
	}
	return start + s.fate() + s.cause(s.Upset, target, !s.sawPropHit())
}

func (s sentence) gone(target string, isPlayer bool) string {
	if isPlayer {
		return target + alreadyGone
	}
	return target + " had already left that place"
}

// fate says what became of a lost ray on the server.
func (s sentence) fate() string {
	t := &s.Trace
	target := t.Pose(s.Target)
	stopped := t.Hit != 0 || t.Walled
	switch {
	case s.Upset == WhyBlocked || target != nil && stopped && t.along(target.At) > t.From.Dist(t.To):
		return "on the server " + s.obstacle() + " stopped it"
	case target != nil && target.ID == t.Nearest:
		return "missed by " + Length(t.Miss) + " on the server"
	}
	return "missed on the server"
}

// cause ends the sentence on a hit that the shooter saw, and that did not count. Only for the rewind limit has it been
// checked that this alone stood in the way.
func (s sentence) cause(why Why, target string, isPlayer bool) string {
	screen := s.either("your screen", "that screen")
	switch {
	case why == WhyRewindLimit:
		return ": " + s.limit() + ". Otherwise it would have hit"
	case why == WhyDodged && isPlayer:
		return ": " + target + " had changed course, and " + screen + " did not show it yet"
	case why == WhyDodged:
		return ": " + target + " was not where " + screen + " showed it"
	case why == WhyKnocked:
		return ": " + screen + " had " + s.you + " in the wrong place"
	case why == WhyBlocked:
		return ": " + screen + " did not show that in the way"
	}
	return ". Too little was recorded to tell why"
}

// obstacle names what stopped a ray.
func (s sentence) obstacle() string {
	if s.Trace.Hit != 0 {
		return s.body(s.Trace.Hit, "something")
	}
	return s.world.wallBetween(s.Trace.To, s.Trace.To)
}

// stopped words a ray that was aimed at a player, and did not get so far.
func (s sentence) stopped() string {
	t := &s.Trace
	target, wide := t.cutOff()
	short := Length(max(t.Gap(target.At)-t.radius(), 0)) + " short of " + s.name(target)
	if wide > 0 {
		return " hit " + s.obstacle() + " " + short + ", and was aimed " + Length(wide) + " wide anyway"
	}
	return " was on target, but " + s.obstacle() + " stopped it " + short
}

// wide words any other miss. It names a player only if [Shot.Target] does.
func (s sentence) wide() string {
	t := &s.Trace
	nearest := t.missed()
	result := " hit nothing"
	if t.Hit != 0 || t.Walled {
		result = " hit " + s.obstacle()
	}
	switch {
	case nearest == nil:
		return result
	case t.along(nearest.At) < 0:
		return " went the other way from " + s.name(nearest)
	case t.along(nearest.At) > t.From.Dist(t.To):
		result += ", and ended " + Length(t.Miss) + " from " + s.name(nearest)
	default:
		result = " missed " + s.name(nearest) + " by " + Length(t.Miss)
	}
	if s.ViewKnown && s.lagged() {
		result += ". It missed on " + s.screen() + " too"
	}
	return result
}
