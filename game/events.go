package game

import (
	"math"
	"strings"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// Kinds of event, beside those that the weapons and modes declare. Each names what reads its details.
const (
	EventKill     uint8 = iota // Seat killed: VictimOf, PlaceOf, WeaponOf
	EventSpawn                 // Seat appeared: PlaceOf
	EventPickup                // Seat collected health or ammunition: PlaceOf
	EventGift                  // Seat gave the player a coin
	EventResult                // a round is over: ResultOf
	EventScorched              // Seat's weapon, if that has no beam, reached a player: BeamOf
	EventChat                  // Seat, or the server if that is zero, said something: ChatOf
	EventJoined                // a person has come: NameOf
	EventLeft                  // or gone: NameOf
	EventBallot                // what can be played next: BallotOf
)

// What the events carry.
type (
	place struct {
		At physics.Vec `net:"step=0.001953125"`
	}
	kill struct {
		At     physics.Vec `net:"step=0.001953125"`
		Victim schema.Seat
		Weapon int // its place in the table
	}
	roundResult struct {
		Round, WinnerKills int
		Place, Of          int
		Kills, Deaths      int
		Winner             string `net:"max=192"`
		Mode               string `net:"max=64"` // its name, which outlasts a change of the table
	}
	chatLine struct {
		Name string `net:"max=192"`
		Text []byte `net:"max=1920"` // a string would lose a joiner at its end, which some scripts need
	}
	person struct {
		Name string `net:"max=192"`
	}
	ballotPaper struct {
		Titles []byte `net:"max=1920"` // one on each line
	}
)

// Beam is a shot, or the reach of a blast, as the server judged it.
type Beam struct {
	To, From physics.Vec `net:"step=0.001953125"`
	Victim   schema.Seat
	Damage   int // zero if the victim had only just spawned, is a team-mate, or is playing football
}

var (
	giftEvent               eventKind[struct{}]
	scorchedEvent           eventKind[Beam]
	killEvent               eventKind[kill]
	spawnEvent, pickupEvent eventKind[place]
	resultEvent             eventKind[roundResult]
	chatEvent               eventKind[chatLine]
	joinedEvent, leftEvent  eventKind[person]
	ballotEvent             eventKind[ballotPaper]
)

// declareEvents declares the kinds above, in their order.
func declareEvents(def *definition) {
	killEvent = declareEvent[kill](def, "kill")
	killEvent.locate(func(k kill) physics.Vec { return k.At })
	spawnEvent = declareEvent[place](def, "spawn")
	pickupEvent = declareEvent[place](def, "pickup")
	giftEvent = declareEvent[struct{}](def, "gift")
	resultEvent = declareEvent[roundResult](def, "result")
	scorchedEvent = declareEvent[Beam](def, "scorched")
	chatEvent = declareEvent[chatLine](def, "chat")
	joinedEvent = declareEvent[person](def, "joined")
	leftEvent = declareEvent[person](def, "left")
	ballotEvent = declareEvent[ballotPaper](def, "ballot")
}

// eventKind is a kind of event that carries a T.
type eventKind[T any] struct {
	*typed.Events[T]
	number uint8
}

// How to read the place, and the beam, of each kind of event that has one.
var (
	placeReaders [math.MaxUint8 + 1]func(*netcode.Event) physics.Vec
	beamEvents   [math.MaxUint8 + 1]*typed.Events[Beam]
)

// declareEvent declares a kind of event. If T is a place or a Beam, PlaceOf reads it.
func declareEvent[T any](def *definition, name string) eventKind[T] {
	var nothing T
	events := typed.Event[T](def).Named(name)
	sample, _ := events.Make(netcode.Event{}, nothing) // every range holds zero
	kind := eventKind[T]{events, sample.Kind}
	switch known := any(kind).(type) {
	case eventKind[place]:
		known.locate(func(p place) physics.Vec { return p.At })
	case eventKind[Beam]:
		known.locate(func(b Beam) physics.Vec { return b.To })
		beamEvents[kind.number] = known.Events
	}
	return kind
}

// locate tells PlaceOf where an event of the kind happened.
func (k eventKind[T]) locate(where func(T) physics.Vec) {
	placeReaders[k.number] = func(e *netcode.Event) physics.Vec {
		value, _ := k.Read(e)
		return where(value)
	}
}

// tell sends an event whose values cannot be out of range.
func tell[T any](room *netcode.Room, kind eventKind[T], about netcode.Event, value T) {
	if err := kind.Tell(room, about, value); err != nil {
		room.Log().Error("an event was not sent", "error", err)
	}
}

// PlaceOf returns where an event happened. For a beam, that is where it ended.
func PlaceOf(e *netcode.Event) physics.Vec {
	if read := placeReaders[e.Kind]; read != nil {
		return read(e)
	}
	return physics.Vec{}
}

// VictimOf returns who was hit or killed, or zero.
func VictimOf(e *netcode.Event) schema.Seat {
	if k, ok := killEvent.Read(e); ok {
		return k.Victim
	}
	return BeamOf(e).Victim
}

// WeaponOf returns the weapon of an EventKill. One that this version of the game lacks reads as the main one.
func WeaponOf(e *netcode.Event) *Weapon {
	k, _ := killEvent.Read(e)
	if k.Weapon < 0 || k.Weapon >= len(weapons) {
		return mainWeapon()
	}
	return weapons[k.Weapon]
}

// BeamOf reads an event that carries one, such as an EventScorched.
func BeamOf(e *netcode.Event) (beam Beam) {
	if kind := beamEvents[e.Kind]; kind != nil {
		beam, _ = kind.Read(e)
	}
	return beam
}

// NameOf returns the name in an EventJoined or an EventLeft.
func NameOf(e *netcode.Event) string {
	who, ok := joinedEvent.Read(e)
	if !ok {
		who, _ = leftEvent.Read(e)
	}
	return who.Name
}

// Result is how a round ended for one player.
type Result struct {
	Round         int
	Winner        string // a player or a team; empty for a draw
	WinnerKills   int    // or goals
	Place, Of     int
	Kills, Deaths int
	Mode          Mode
}

// Event returns the EventResult that tells of it.
func (r Result) Event() netcode.Event {
	e, _ := resultEvent.Make(netcode.Event{}, roundResult{ // a name fits, and so does each count
		Round: r.Round, WinnerKills: r.WinnerKills, Place: r.Place, Of: r.Of, Kills: r.Kills, Deaths: r.Deaths,
		Winner: r.Winner, Mode: r.Mode.String(),
	})
	return e
}

// ResultOf reads an EventResult.
func ResultOf(e *netcode.Event) Result {
	r, _ := resultEvent.Read(e)
	mode, _ := ParseMode(r.Mode) // the first recordings name none, as there was only one
	return Result{
		Round: r.Round, WinnerKills: r.WinnerKills, Place: r.Place, Of: r.Of, Kills: r.Kills, Deaths: r.Deaths,
		Winner: r.Winner, Mode: mode,
	}
}

// BallotOf reads an EventBallot. A vote names one of these by its place, from 1.
func BallotOf(e *netcode.Event) (titles []string) {
	paper, _ := ballotEvent.Read(e)
	for title := range strings.SplitSeq(string(paper.Titles), "\n") {
		if len(titles) < MaxBallot {
			titles = append(titles, netcode.CleanText(title))
		}
	}
	return titles
}
