package game

import (
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// This file is the flags as both sides know them: their state, their events, and what the shared step does with them.
// A flag changes nothing about its carrier, so a take that was wrongly predicted never corrects a player.

const (
	// FlagReach is how near a player's middle must come to a flag to touch it, or to a base to capture there, in metres.
	FlagReach = 1.2
	// FlagReturnSeconds is for how long a dropped flag lies before it goes back to its base.
	FlagReturnSeconds = 20

	flagReturnTicks = FlagReturnSeconds * TickRate
)

// flagKind has Orange's flag at its first id, and Blue's at its second.
var flagKind *typed.Entities[flagState]

type flagState struct {
	fixed
	Absent    uint64 // a bit for each seat that is cut off, and so touches no flag
	Carrier   typed.Carrier
	ReturnsIn int32 `net:"timer"` // ticks; zero unless it has been dropped
}

func (f *flagState) atBase() bool { return f.Carrier == 0 && f.ReturnsIn == 0 }

func (f *flagState) dropped() bool { return f.ReturnsIn > 0 }

// touchableBy reports whether a player of a team does anything to its owners' flag by touching it.
func (f *flagState) touchableBy(team, owners Team) bool {
	return f.Carrier == 0 && team != NoTeam && (team != owners || f.dropped())
}

// putAtBase starts a new life for a team's flag, so that it is not drawn on the way.
func putAtBase(state *schema.State, l *level.Level, owners Team) {
	e := state.Find(flagID(owners))
	flag := flagKind.Of(e)
	*flag = flagState{fixed: fixedAt(baseOf(l, owners)), Absent: flag.Absent}
	e.Life++
}

func flagID(owners Team) schema.ID { return flagKind.IDAt(owners.index()) }

// baseOf returns where a team's flag stands. A map without one cannot host the mode, but a recording may claim that it did.
func baseOf(l *level.Level, owners Team) physics.Vec {
	at, _ := l.FlagOf(owners.index())
	return at
}

// The kinds of event about a flag: see FlagOf and PlaceOf. They have their numbers once the program has started.
var (
	EventFlagTaken    uint8 // by Seat, whose own client predicts it
	EventFlagDropped  uint8 // by Seat
	EventFlagReturned uint8 // by Seat, whose own client predicts it, or by time if that is zero
	EventFlagCaptured uint8 // by Seat
)

type flagNews struct {
	At     physics.Vec `net:"step=0.001953125"`
	Owners Team
}

var takenEvent, droppedEvent, returnedEvent, capturedEvent eventKind[flagNews]

func declareFlags(def *definition) {
	flagKind = typed.Kind[flagState](def, "flag", schema.Prop, typed.Count(2), typed.Max("returns_in", flagReturnTicks))
	declareNews := func(name string) eventKind[flagNews] {
		kind := declareEvent[flagNews](def, name)
		kind.locate(func(news flagNews) physics.Vec { return news.At })
		return kind
	}
	takenEvent = declareNews("flag_taken")
	droppedEvent = declareNews("flag_dropped")
	returnedEvent = declareNews("flag_returned")
	capturedEvent = declareNews("flag_captured")
	EventFlagTaken = takenEvent.number
	EventFlagDropped = droppedEvent.number
	EventFlagReturned = returnedEvent.number
	EventFlagCaptured = capturedEvent.number
}

// FlagOf returns whose flag an event is about.
func FlagOf(e *netcode.Event) Team {
	for _, kind := range [...]eventKind[flagNews]{takenEvent, droppedEvent, returnedEvent, capturedEvent} {
		news, ok := kind.Read(e)
		if ok && news.Owners == Blue {
			return Blue
		}
	}
	return Orange
}

// flagTouch is a player taking a flag, or returning their own. The fields are exported for checkpoints.
type flagTouch struct {
	Seat     schema.Seat // zero if there has been none
	Tick     schema.Tick // by the rules' clock, which they fill in
	From, At physics.Vec // the player and the flag
	Dropped  bool        // the flag was not at its base
	Returned bool
}

// moveFlags is the mode's part of the shared step.
func moveFlags(w *World, step *netcode.Step) {
	for _, owners := range [...]Team{Orange, Blue} {
		flag := flagKind.Get(step.State, flagID(owners))
		if flag == nil {
			continue
		}
		if flag.ReturnsIn > 1 { // the last tick is for the rules
			flag.ReturnsIn--
		}
		player, team := firstToTouch(step, flag, owners)
		if player == nil {
			continue
		}
		at := PlayerKind.Of(player).At()
		touch := flagTouch{Seat: player.Owner, From: at, At: flag.At(), Dropped: flag.dropped(), Returned: team == owners}
		w.flagTouches[owners.index()] = touch
		about := netcode.Event{Seat: player.Owner, Subject: flagID(owners)}
		if touch.Returned {
			returnedEvent.Emit(step, about, flagNews{touch.At, owners})
			putAtBase(step.State, w.Level, owners)
		} else {
			takenEvent.Emit(step, about, flagNews{touch.At, owners})
			*flag = flagState{fixed: fixedAt(at), Absent: flag.Absent, Carrier: typed.Carrier(player.ID)}
		}
	}
}

// firstToTouch returns the nearest player who can take or return a flag now, or nil. A client knows only its own input, and
// so predicts only its own touches: it would often be wrong about the others'.
func firstToTouch(step *netcode.Step, flag *flagState, owners Team) (first *schema.Entity, team Team) {
	within := FlagReach
	for player, body := range PlayerKind.All(step.State) {
		distance := body.At().Dist(flag.At())
		if distance >= within || flag.Absent>>player.Owner&1 != 0 {
			continue
		}
		_, known := step.Input(player.Owner)
		score := scoreKind.For(step.State, player.Owner)
		if known && score != nil && flag.touchableBy(score.Team, owners) {
			first, team, within = player, score.Team, distance
		}
	}
	return first, team
}

// Flag is a team's flag in a scene. Everyone knows where it is, whatever the fog hides.
type Flag struct {
	Team     Team
	At, Base physics.Vec
	Carrier  schema.Seat // zero unless it is being carried
	// ReturnsIn is the seconds until a dropped flag goes back to its base, and zero for any other.
	ReturnsIn float64
}

// AtBase reports whether the flag is neither carried nor dropped.
func (f *Flag) AtBase() bool { return f.Carrier == 0 && f.ReturnsIn == 0 }

// Flag returns a team's flag, or nil if the scene has none.
func (s *Scene) Flag(owners Team) *Flag {
	for i := range s.Flags {
		if s.Flags[i].Team == owners {
			return &s.Flags[i]
		}
	}
	return nil
}

// addFlag takes one in. The players have lower ids, and so are in the scene already.
func (s *Scene) addFlag(e *schema.Entity, at physics.Vec) {
	slot, ok := flagKind.Slot(e.ID)
	owners := Team(slot + 1)
	if !ok || s.Flag(owners) != nil {
		return
	}
	state := flagKind.Of(e)
	flag := Flag{
		Team: owners, At: at, Base: baseOf(s.World.Level, owners),
		ReturnsIn: float64(max(state.ReturnsIn, 0)) / TickRate,
	}
	if seat, carried := PlayerKind.Slot(state.Carrier.ID()); carried {
		flag.Carrier = schema.Seat(seat + 1)
	}
	if carrier := s.Player(flag.Carrier); carrier != nil {
		flag.At = carrier.At
		carrier.revealed = true
	}
	s.Flags = append(s.Flags, flag)
}
