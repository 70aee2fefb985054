package netcode

import (
	"cmp"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Cause says why a prediction was wrong. Each but CauseUnexplained rests on evidence.
type Cause uint8

// The causes.
const (
	CauseInput       Cause = iota + 1 // the server lacked the player's input
	CauseContact                      // a player or prop that the avatar touched was not as predicted
	CauseServer                       // the rules acted: a hit, a gate, a respawn, or the server stalled
	CauseUnexplained                  // none of those, so the shared step is not the same on both sides

	noCause  Cause = 0
	rounding Cause = 255 // one unit, from a processor that fuses multiplications: mended, not counted
)

func (c Cause) String() string {
	if c < CauseInput || c > CauseUnexplained {
		return "none"
	}
	return [...]string{"input", "contact", "server", "unexplained"}[c-1]
}

// Correction is a mistake in the prediction of the player's own avatar: where the player was shown for a tick,
// against where the server had them on that same tick.
//
// One surprise spoils every prediction made before news of it arrives, about a round trip's worth. They count as
// one correction, which grows while their snapshots come in and keeps the tick on which the error was largest.
type Correction struct {
	ID                       uint64 // counts a client's corrections
	First                    schema.Tick
	Tick                     schema.Tick
	Predicted, Authoritative Point
	Cause                    Cause
	Snapped                  bool // the picture jumped rather than eased
}

// Size returns the distance between the predicted and the authoritative position.
func (c Correction) Size() float64 { return c.Predicted.Dist(c.Authoritative) }

// keptCorrections is how many corrections a View lists.
const keptCorrections = 32

// shown is the avatar as first predicted for a tick, which is what the player saw.
type shown struct {
	tick, base schema.Tick
	avatar     schema.Entity // its id is zero if there was none
	cause      Cause         // of the replay that has moved this tick furthest since
	furthest   float64
	snapped    bool
}

// blame turns replays into corrections. A replay knows the cause, but not yet the size: that shows as snapshots
// confirm the ticks that it changed.
type blame struct {
	game   *Game
	shown  []shown // by remainder of the tick
	closed func(Correction)

	cause    Cause // of the replay in progress
	diverged bool  // it has moved the avatar

	recent []Correction
	open   bool // the last of them may still grow
	count  uint64
}

func (b *blame) at(t schema.Tick) *shown { return &b.shown[int(t)%len(b.shown)] }

func (b *blame) show(t, base schema.Tick, avatar *schema.Entity) {
	*b.at(t) = shown{tick: t, base: base}
	if avatar != nil {
		b.at(t).avatar = *avatar
	}
}

// begin starts a replay, with the cause that its snapshot gave evidence of.
func (b *blame) begin(cause Cause) { b.cause, b.diverged = cause, false }

// settled reports whether later ticks of this replay can no longer change its cause.
func (b *blame) settled() bool { return b.diverged || b.cause != noCause && b.cause != rounding }

// suspect offers a cause for a divergence that may follow.
func (b *blame) suspect(cause Cause) { b.cause = cmp.Or(cause, b.cause) }

// moved notes how the replay changed the avatar on a tick.
func (b *blame) moved(t schema.Tick, was, is *schema.Entity) {
	if was == nil || is == nil {
		return
	}
	distance := b.game.place(was).Dist(b.game.place(is))
	if distance == 0 {
		return
	}
	b.cause, b.diverged = cmp.Or(b.cause, CauseUnexplained), true
	// An unexplained error is a bug, and must not hide behind a larger one that has a cause.
	if s := b.at(t); s.cause != CauseUnexplained && (distance > s.furthest || b.cause == CauseUnexplained) {
		s.cause, s.furthest = b.cause, distance
	}
}

// snap notes that the picture jumped over the errors of these ticks.
func (b *blame) snap(from, to schema.Tick) {
	for t := from; t <= to; t++ {
		b.at(t).snapped = true
	}
}

// confirm compares the server's avatar for a tick with what the player was shown for it.
func (b *blame) confirm(t schema.Tick, avatar *schema.Entity) {
	s := b.at(t)
	if avatar == nil || s.tick != t || s.avatar.ID == 0 || s.cause == noCause || s.cause == rounding {
		b.close()
		return
	}
	if dx, dy := s.avatar.Fields[0]-avatar.Fields[0], s.avatar.Fields[1]-avatar.Fields[1]; max(dx, -dx, dy, -dy) <= 1 {
		b.close()
		return
	}
	now := Correction{
		First: t, Tick: t, Predicted: b.game.place(&s.avatar), Authoritative: b.game.place(avatar),
		Cause: s.cause, Snapped: s.snapped || !s.avatar.Same(avatar),
	}
	if b.open {
		if c := &b.recent[len(b.recent)-1]; c.Cause == now.Cause && s.base < c.First {
			c.Snapped = c.Snapped || now.Snapped
			if now.Size() > c.Size() {
				c.Tick, c.Predicted, c.Authoritative = t, now.Predicted, now.Authoritative
			}
			return
		}
	}
	b.close()
	b.count++
	now.ID = b.count
	b.recent, b.open = appendBounded(b.recent, keptCorrections, now), true
}

// close ends the correction that was growing, if any.
func (b *blame) close() {
	if b.open {
		b.open = false
		b.closed(b.recent[len(b.recent)-1])
	}
}
