package netcode

import (
	"cmp"
	"fmt"
	"math"
)

// Explain says in one sentence why a shot was judged as it was. name gives the words for a body, such as a player's
// name or "a crate".
func (v *Verdict) Explain(g *Game, name func(*Pose) string) string {
	switch v.Refusal {
	case "":
	case RefusedDead:
		return "Not fired: the shooter was already dead"
	case RefusedLate:
		return "Not fired: the input reached the server after its tick"
	case RefusedStalled:
		return "Not fired: the server had stalled, and skipped that tick"
	default:
		return "Not fired: " + v.Refusal
	}
	t, result := &v.Trace, "Hit no one"
	hit, nearest := t.Pose(t.Hit), t.Pose(t.Nearest)
	switch {
	case hit != nil && hit.Gone:
		result = "Hit " + name(hit) + ", who was already gone"
	case hit != nil:
		result = "Hit " + name(hit)
	case nearest != nil && t.Miss < 1:
		result = fmt.Sprintf("Missed %s by %.0f cm", name(nearest), math.Ceil(100*t.Miss))
	case nearest != nil:
		result = fmt.Sprintf("Missed %s by %.1f m", name(nearest), t.Miss)
	}
	ms := func(ticks float64) float64 { return 1000 * ticks / float64(g.Rate()) }
	// After a colon, a clamp reads as the reason for the result. With nobody near the ray it was not.
	link := ": "
	if hit == nil && nearest == nil {
		link = "; apart from that, "
	}
	switch asked, given := ms(v.Asked()), ms(v.Rewind()); {
	case v.Clamp == ClampedHistory:
		return fmt.Sprintf("%s%sthe shot asked for %.0f ms of rewind and the limit is %.0f ms", result, link, asked, given)
	case v.Clamp == ClampedLag:
		return fmt.Sprintf("%s%sthe shot asked for %.0f ms of rewind and its link accounts for %.0f ms", result, link, asked, given)
	case v.Clamp == ClampedFuture:
		return result + link + "the shot claimed a time still to come, and was judged in the present"
	case given < 0.5 && asked < 0.5:
		return result + ", judged in the present, as the shooter had no lag"
	case given < 0.5:
		return result + ", judged in the present, with lag compensation off"
	default:
		return fmt.Sprintf("%s, judged %.0f ms in the past", result, given)
	}
}

// Target returns the body that a shot is about, as the shooter saw it and as the server judged it. Either may be nil.
// That is what it hit or came closest to; but a player who was seen hit, and was not, comes first.
func (s *Shot) Target() (seen, judged *Pose) {
	t := &Trace{}
	if s.Verdict != nil {
		t = &s.Verdict.Trace
	}
	id := cmp.Or(t.Hit, t.Nearest, s.Seen.Hit, s.Seen.Nearest)
	if s.Seen.HitAvatar() && !t.HitAvatar() {
		id = s.Seen.Hit
	}
	return s.Seen.Pose(id), t.Pose(id)
}
