package art

import (
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

const (
	// oldNews is the age at which something that an outage or a stall held up is no longer worth a sound.
	oldNews = time.Second
	// dashRest is less than the wait between two dashes, and more than a correction can move one.
	dashRest = time.Second

	halfLoudAt = 12.0 // metres
	widestAt   = 10.0 // metres to one side
	widestPan  = 0.8  // so that one earphone is enough to hear everything
)

var (
	dashSound    = newSound("dash", 0.3, Note{Hiss, 0, 0.3, 450, 3200, 1, 0.07})
	gateSound    = newSound("gate", 0.4, Note{Hiss, 0, 0.22, 250, 700, 0.7, 0.05}, Note{Bell, 0.12, 0.3, 130, 110, 1, 0})
	coinSound    = newSound("coin", 0.3, chime(0, 0.1, 1175), chime(0.07, 0.35, 1760))
	refusalSound = newSound("refusal", 0.25, horn(0, 0.07, 196), horn(0.08, 0.11, 147))
	countSound   = newSound("count", 0.3, horn(0, 0.2, 440))
	whistleSound = newSound("whistle", 0.35, horn(0, 0.5, 880))
)

// Cue is a sound to play, with its gain in each channel.
type Cue struct {
	Sound       *Sound
	Left, Right float32
}

// Ear finds the cues in a run of frames. The zero value is ready.
type Ear struct {
	frame *netcode.Frame
	scene *game.Scene
	me    schema.Seat // zero for a spectator
	// fresh says that the frame before was recent and up to date. Only then is a change of state, which has no tick, new.
	fresh bool
	cues  []Cue

	// Of the frame before.
	world *game.World
	round game.Round
	gates game.Gates

	again    []netcode.Event // to be heard with the next frame
	dashes   [schema.MaxSeat + 1]dashMemory
	lastPull schema.Tick
	listen   func(*Ear) // the mode's, or nil
}

type dashMemory struct {
	ready     bool // in the last frame the player was there, and not dashing
	restUntil time.Duration
}

// Hear returns the cues of the next frame, which scene must show. They are valid until the next call.
func (e *Ear) Hear(f *netcode.Frame, scene *game.Scene) []Cue {
	last := e.frame
	if f == last || scene.World == nil {
		return nil
	}
	if last == nil || f.At < last.At || scene.World != e.world { // another match
		*e = Ear{}
		last = f
	}
	e.frame = f
	e.scene = scene
	e.me = scene.Seat
	if f.Status.Spectator {
		e.me = 0
	}
	e.fresh = f.At-last.At < oldNews && !last.Status.Stale && e.round.Number == scene.Round.Number
	e.cues = e.cues[:0]

	again := e.again
	e.again = nil
	e.hearEvents(again)
	e.hearEvents(f.Events)
	e.hearRequests(last.Tickets)
	e.hearEmptyGun()
	e.hearDashes()
	e.hearCountdown()
	e.hearMode()
	e.hearGates()

	e.world = scene.World
	e.round = scene.Round
	e.gates = scene.Gates
	return e.cues
}

func old(now float64, then schema.Tick) bool {
	return now-float64(then) > oldNews.Seconds()*game.TickRate
}

func (e *Ear) hearEvents(events []netcode.Event) {
	for i := range events {
		event := &events[i]
		hear := OfEvent(event).Hear
		if hear != nil && !old(e.frame.Interpolated, event.Tick) {
			hear(e, event)
		}
	}
}

// hearAgain has an event heard with the next frame too.
func (e *Ear) hearAgain(event *netcode.Event) { e.again = append(e.again, *event) }

func (e *Ear) hearRequests(before []netcode.Ticket) {
	for _, t := range e.frame.Tickets {
		if !t.Settled || old(e.frame.Predicted, t.Tick) || slices.Contains(before, t) {
			continue
		}
		switch {
		case t.Refusal != "":
			e.play(refusalSound)
		case t.Kind == game.RequestClaim || t.Kind == game.RequestBuy || t.Kind == game.RequestGive:
			e.play(coinSound)
		}
	}
}

// hearEmptyGun answers a trigger pull as soon as it has been predicted. One during a reload is too common to remark on.
func (e *Ear) hearEmptyGun() {
	for i := range e.frame.Shots {
		s := &e.frame.Shots[i]
		if !s.Own || s.Tick <= e.lastPull || float64(s.Tick) > e.frame.Predicted {
			continue
		}
		e.lastPull = s.Tick
		me := e.scene.Me()
		if me != nil && !me.CanFire() && !s.Expected && !old(e.frame.Predicted, s.Tick) {
			e.play(refusalSound)
		}
	}
}

func (e *Ear) hearDashes() {
	for seat := range e.dashes {
		memory := &e.dashes[seat]
		p := e.scene.Player(schema.Seat(seat))
		if e.fresh && memory.ready && p != nil && p.Dashing && e.frame.At >= memory.restUntil {
			memory.restUntil = e.frame.At + dashRest
			e.playFor(dashSound, p.Seat, p.At)
		}
		memory.ready = p != nil && !p.Dashing
	}
}

func (e *Ear) hearCountdown() {
	round := e.scene.Round
	switch {
	case !e.fresh || round.Hold == e.round.Hold:
	case round.Hold == 0:
		e.play(whistleSound)
	case !round.Paused:
		e.play(countSound)
	}
}

func (e *Ear) hearMode() {
	mode := e.scene.Round.Mode
	if mode != e.round.Mode {
		e.listen = nil
	}
	newListener := OfMode(mode).NewListener
	if newListener == nil {
		return
	}
	if e.listen == nil {
		e.listen = newListener()
	}
	e.listen(e)
}

func (e *Ear) hearGates() {
	for i, g := range e.scene.World.Level.Gates {
		if e.fresh && e.gates.Shut(i) != e.scene.Gates.Shut(i) {
			e.playAt(gateSound, g.Pose.At)
		}
	}
}

// playFor plays what a player did, unless that would give them away.
func (e *Ear) playFor(s *Sound, seat schema.Seat, at physics.Vec) {
	if seat == e.scene.Seat {
		e.play(s)
		return
	}
	p := e.scene.Player(seat)
	if p != nil && !p.Shadowed {
		e.playAt(s, at)
	}
}

// play plays a sound at full strength in both ears.
func (e *Ear) play(s *Sound) { e.cues = append(e.cues, Cue{s, 1, 1}) }

// playAt pans at constant power, and fades with distance.
func (e *Ear) playAt(s *Sound, at physics.Vec) {
	way := at.Sub(e.scene.Eye)
	pan := widestPan * min(max(way.X/widestAt, -1), 1)
	right, left := math.Sincos(math.Pi / 4 * (1 + pan))
	gain := math.Sqrt2 / (1 + way.Len()/halfLoudAt)
	e.cues = append(e.cues, Cue{s, float32(gain * left), float32(gain * right)})
}
