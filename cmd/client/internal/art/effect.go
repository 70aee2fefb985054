package art

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

// How long after an event each part of its Effect is asked for.
const (
	DrawTime   = 1500 * time.Millisecond
	MarkTime   = 10 * time.Second
	ShakeTime  = 400 * time.Millisecond
	BannerTime = 3 * time.Second
)

// Effect is how one kind of event looks and sounds. Any part may be nil. An effect keeps no state, so that a moment
// looks the same however it is reached.
type Effect struct {
	// Draw draws the event as it looks at an age, in seconds.
	Draw func(p *Pen, e Event, age float64)
	// Mark draws what the event has left on the floor.
	Mark func(p *Pen, e Event, opacity float64)
	// MarkIf limits Mark to some events. Only the latest marks are drawn, so an empty one should not take a place.
	MarkIf func(e *netcode.Event) bool
	// Shake returns how hard the event jolts a scene's picture, in metres.
	Shake func(scene *game.Scene, e *netcode.Event) float64
	// Banner returns a headline to show over the arena. Describe gives the line under it.
	Banner func(e *netcode.Event) (title string, colour paint.Colour)
	// BannerIf takes the banner down once it reports false, as when a prediction has turned out wrong.
	BannerIf func(scene *game.Scene, e *netcode.Event) bool
	// Minor makes the banner a small one, for news that comes often.
	Minor bool
	// Hear plays the event's sounds.
	Hear func(ear *Ear, e *netcode.Event)
	// Describe puts the event into words. Shots have none, since the overlay lists them with their verdicts.
	Describe func(f *netcode.Frame, e *netcode.Event) string
	// Scores says that the event wins a point, so that the inspector can jump to it.
	Scores bool
}

// Event is an event, with the frame that brought it.
type Event struct {
	*netcode.Event
	Came *netcode.Frame
}

// Late reports whether the event was held up by an outage, and was history by the time that it came.
func (e Event) Late() bool { return e.Came.Interpolated-float64(e.Tick) > game.TickRate }

var (
	eventKinds = game.New().Schema.Events
	effects    [math.MaxUint8 + 1]*Effect // by kind
	noEffect   Effect
)

func addEffects(byName map[string]Effect) {
	for name, effect := range byName {
		kind := slices.IndexFunc(eventKinds, func(e schema.Event) bool { return e.Name == name })
		switch {
		case kind < 0:
			panic(fmt.Sprintf("art: the game declares no event named %q", name))
		case effects[kind] != nil:
			panic(fmt.Sprintf("art: two files give an effect to the event %q", name))
		}
		effects[kind] = &effect
	}
}

// OfEvent returns an event's effect, which is empty if it has none.
func OfEvent(e *netcode.Event) *Effect { return cmp.Or(effects[e.Kind], &noEffect) }

// Describe puts an event into words, or returns "" if it has none.
func Describe(f *netcode.Frame, e *netcode.Event) string {
	describe := OfEvent(e).Describe
	if describe == nil {
		return ""
	}
	return describe(f, e)
}

// NameIn returns the name that a seat has in a frame, isolated for drawing.
func NameIn(f *netcode.Frame, seat schema.Seat) string {
	who, _ := f.Player(seat)
	return paint.Isolate(cmp.Or(who.Name, "someone"))
}

// says returns a Describe that puts the name of the event's seat before some words.
func says(words string) func(*netcode.Frame, *netcode.Event) string {
	return func(f *netcode.Frame, e *netcode.Event) string { return NameIn(f, e.Seat) + words }
}
