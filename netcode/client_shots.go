package netcode

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// keptShots is how many shots a client remembers: more than can await a verdict.
const keptShots = 96

// Shot is a trigger pull by the player, or a shot that hit the player, as the client knows it.
type Shot struct {
	Tick schema.Tick // of the input
	Own  bool

	// For the player's own: the ray in the picture that they aimed at, if the model is a Tracer, and whether the
	// client expected it to fire.
	Seen     Trace
	Expected bool

	Verdict *Verdict // nil until it comes; it never changes
	// Lapsed says that the shooter, or the avatar that they saw hit, was dead by the time the shot was judged.
	Lapsed bool

	predicted bool
}

// SeenHit returns the pose of the avatar that the shooter saw the shot hit, or nil.
func (s *Shot) SeenHit() *Pose {
	if !s.Expected || !s.Seen.HitAvatar() {
		return nil
	}
	return s.Seen.Pose(s.Seen.Hit)
}

func (c *Client) pullTrigger(tick schema.Tick, input schema.Input) {
	shot := Shot{Tick: tick, Own: true}
	if tracer, ok := c.model.(Tracer); ok {
		shot.Seen = tracer.Trace(c.painter.view.Items, c.welcome.Seat, input)
	}
	c.shots = appendBounded(c.shots, keptShots, shot)
}

func (c *Client) ownShot(tick schema.Tick) *Shot {
	if i := slices.IndexFunc(c.shots, func(s Shot) bool { return s.Own && s.Tick == tick }); i >= 0 {
		return &c.shots[i]
	}
	return nil
}

// predictedShot notes what the first prediction of a trigger pull, which is what the player saw, made of it.
func (c *Client) predictedShot(tick schema.Tick, refusal string) {
	if s := c.ownShot(tick); s != nil && !s.predicted {
		s.predicted, s.Expected = true, refusal == ""
	}
}

func (c *Client) receiveVerdict(v *Verdict) {
	if hook := c.config.Hooks.Verdict; hook != nil {
		hook(c.welcome.Room, c.welcome.Seat, v)
	}
	var s *Shot
	if v.Shooter != c.welcome.Seat {
		c.shots = appendBounded(c.shots, keptShots, Shot{Tick: v.Tick})
		s = &c.shots[len(c.shots)-1]
	} else {
		s = c.ownShot(v.Tick)
		if s == nil || s.Verdict != nil {
			return // repeated after a resume, or fired before a relaunch
		}
	}
	s.Verdict, s.Lapsed = v, v.Refusal == RefusedDead || c.targetLapsed(s.SeenHit(), v)
	if s.Own && (v.Clamp != NotClamped || v.Refusal != "" && s.Expected) {
		c.log.Info("shot not judged as seen", "shot", v.ID, "input", v.Tick, "clamp", v.Clamp.String(), "refusal", v.Refusal)
	}
	if hook := c.config.Hooks.Judged; hook != nil {
		hook(*s)
	}
}

// targetLapsed goes by the verdict if that names the target, and else by the last snapshot before the shot.
func (c *Client) targetLapsed(target *Pose, v *Verdict) bool {
	if target == nil {
		return false
	}
	if p := v.Trace.Pose(target.ID); p != nil {
		return p.Gone || p.Life != target.Life
	}
	i, _ := c.snapshots.search(v.Tick)
	if i == 0 {
		return false
	}
	e := c.snapshots.snapshots[i-1].Find(target.ID)
	return e == nil || e.Life != target.Life
}
