// Package core is the vocabulary that a game's server and its clients share: the [Game] and its [Step], what they tell
// each other ([Event], [Verdict], [Request], [Transfer]), and what a client shows ([View], [Frame]). It does no networking.
//
// Programs import package netcode, which has each of these under the same name.
package core

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Game is what the server and its clients must agree on.
//
// What one player sees is sent whole while it fits one packet, of [MaxSnapshotSize] bytes: some 60 moving bodies. Beyond
// that, only what could touch them is kept exact, going by Reach and Speed, and the rest is updated in turn.
type Game struct {
	// Name tells games, and versions of one game's shared step, apart. A server refuses a client with another.
	Name   string
	Schema *schema.Schema
	// TickRate is the number of ticks a second, from 10 to 120. The default is 60.
	TickRate int
	// NewModel builds the world from the setup that the server sends on joining: a map, for instance. A client's
	// setup comes from the network, so check it.
	NewModel func(setup []byte) (Model, error)

	// Reach is the distance from a player within which other bodies are drawn predicted, so that they touch when
	// they collide. Make it a little more than the distance between the centres of any two that touch.
	Reach float64
	// AvatarReach, unless zero, is the Reach for other avatars. They turn without warning, so a shot at one that is
	// drawn predicted may miss where it really was: keep this as short as touching allows.
	AvatarReach float64
	// Speed is how fast bodies usually move, at most. It sets the width of the band beyond Reach in which they pass
	// over to the interpolated timeline.
	Speed float64
	// SnapDistance is the largest error that is eased away rather than snapped. The default is 4.
	SnapDistance float64
	// Unhurried lists sticky controls, by index, of which a change may wait one tick: an aim that only shots act on, for
	// instance. On a link without loss, a client sends nothing on every other tick unless some other control has changed.
	Unhurried []int

	// Public lists kinds of entity, by index, that every seat sees. Rules.Sees is not asked about those, which saves a call for
	// each seat and entity on every tick.
	Public []uint8

	// These three suit a game whose players compete through a contested prop. Package typed fills in the first two.
	WindUps    []WindUp
	Sight      *Sight // nil unless Move judges trigger pulls against that prop as it was seen
	InputDelay InputDelay
	// KickWord is what sentences call a ray at that prop, as a noun and as a verb, such as "swat". The default is "kick".
	KickWord string

	// AllowPartner lets a connection hold a second seat, for two players at one screen: see the client's AddPartner.
	// That connection is sent what either seat may see. So in a game that hides things, one person could take both
	// seats to see more.
	AllowPartner bool

	// YUp says that Y grows upward, as in a side view. It tells only how to draw the game, and recordings hold it.
	YUp bool
}

// Validate reports the first thing that is missing or out of range.
func (g *Game) Validate() error {
	if g == nil || g.Schema == nil || g.NewModel == nil {
		return errors.New("a game needs a Schema and a NewModel")
	}
	if g.Rate() < 10 || g.Rate() > 120 {
		return fmt.Errorf("the tick rate must be from 10 to 120, not %d", g.TickRate)
	}
	for _, i := range g.Unhurried {
		if i < 0 || i >= len(g.Schema.Controls) || g.Schema.Controls[i].Mode != schema.Sticky {
			return fmt.Errorf("control %d cannot be unhurried, since it is not a sticky one", i)
		}
	}
	for _, kind := range g.Public {
		if int(kind) >= len(g.Schema.Kinds) || g.Schema.Kinds[kind].Joint {
			return fmt.Errorf("kind %d cannot be public, since there is none or it is a joint", kind)
		}
	}
	if g.InputDelay.Max < 0 || g.InputDelay.Max > MaxInputDelay {
		return fmt.Errorf("the input delay must be from 0 to %v, not %v", MaxInputDelay, g.InputDelay.Max)
	}
	for _, w := range g.WindUps {
		if err := w.validate(g.Schema); err != nil {
			return err
		}
	}
	if g.Sight != nil {
		if err := g.Sight.validate(g.Schema); err != nil {
			return err
		}
	}
	return g.Schema.Validate()
}

// Rate returns the number of ticks a second.
func (g *Game) Rate() int { return cmp.Or(g.TickRate, 60) }

// Ticks converts a duration to ticks.
func (g *Game) Ticks(d time.Duration) float64 { return d.Seconds() * float64(g.Rate()) }

// Duration converts ticks to a duration, rounding up.
func (g *Game) Duration(ticks float64) time.Duration {
	return time.Duration(math.Ceil(ticks / float64(g.Rate()) * float64(time.Second)))
}

// Fingerprint sums up what a server and a client must have in common.
func (g *Game) Fingerprint() uint64 {
	// Each value is named, and written as a number, so that neither a new field nor a String method changes the sum.
	text := fmt.Appendf(nil, "%s %d %d %g %g %g\n", g.Name, g.Rate(), g.Schema.Fingerprint(), g.Reach, g.AvatarReach, g.Speed)
	for _, k := range g.Schema.Kinds {
		axes := make([]string, len(k.Forecast.Axes))
		for i, a := range k.Forecast.Axes {
			axes[i] = fmt.Sprintf("{%d %d %d %d %d}", a.Place, a.Speed, a.Keep, a.Travel, a.Thrust)
		}
		text = fmt.Appendf(text, "{%d %s %d}\n", k.Forecast.Timers, axes, k.Forecast.Steering)
	}
	h := fnv.New64a()
	_, _ = h.Write(text) // a hash never fails to write
	return h.Sum64()
}

func (g *Game) role(kind uint8) schema.Role { return g.Schema.Kinds[kind].Role }

// Model is the half of a tick that the server and its clients share.
type Model interface {
	// Move advances step.State by one tick. It must be pure: the same state and inputs give the same result,
	// whatever ran before. A client runs it many times for one tick, and without the entities that it cannot see.
	// It may make and remove entities, with [Step.Spawn] and [Step.Remove].
	Move(step *Step)
}

// Walled is a Model that can keep what is drawn out of its walls. A picture blends two timelines and eases errors away, so
// it may put a body where no step did, as through the corner of a ledge. A model that embeds a *rigid.World is one.
type Walled interface {
	// KeepOutOfWalls moves each item that is inside a wall to the outside. A client calls it for each frame, and the server
	// for each picture that it judges a shot on.
	KeepOutOfWalls(items []Item)
}

// Tracer is a Model that can tell where a shot goes. A client calls it with the picture that the player aimed at, so
// that the result can be shown beside the server's. The rules should call it too, with what the server's Room.Rewind gives.
type Tracer interface {
	Trace(items []Item, shooter schema.Seat, input schema.Input) Trace
}
