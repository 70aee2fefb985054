package game

import (
	"strings"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// Kinds of event. Each names what reads its details.
const (
	EventFired    uint8 = iota // the player's own gun went off, as predicted or else as the server found
	EventBeam                  // Seat's shot was judged: BeamOf
	EventKill                  // Seat killed: VictimOf, PlaceOf, WeaponOf
	EventSpawn                 // Seat appeared: PlaceOf
	EventPickup                // Seat collected health or ammunition: PlaceOf
	EventGift                  // Seat gave the player a coin
	EventResult                // a round is over: ResultOf
	EventThrown                // Seat threw a grenade: PlaceOf
	EventBlast                 // Seat's grenade went off: PlaceOf
	EventScorched              // Seat's grenade, or any weapon without a beam, reached a player: BeamOf
	EventGoal                  // Seat scored: GoalOf, PlaceOf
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
	goalScored struct {
		At     physics.Vec `net:"step=0.001953125"`
		For    Team
		Assist schema.Seat
		Own    bool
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
	firedEvent, giftEvent                            *typed.Events[struct{}]
	beamEvent, scorchedEvent                         *typed.Events[Beam]
	killEvent                                        *typed.Events[kill]
	spawnEvent, pickupEvent, thrownEvent, blastEvent *typed.Events[place]
	goalEvent                                        *typed.Events[goalScored]
	resultEvent                                      *typed.Events[roundResult]
	chatEvent                                        *typed.Events[chatLine]
	joinedEvent, leftEvent                           *typed.Events[person]
	ballotEvent                                      *typed.Events[ballotPaper]
)

// declareEvents declares the kinds above, in their order.
func declareEvents(def *definition) {
	firedEvent = typed.Event[struct{}](def).Named("fired")
	beamEvent = typed.Event[Beam](def).Named("beam")
	killEvent = typed.Event[kill](def).Named("kill")
	spawnEvent = typed.Event[place](def).Named("spawn")
	pickupEvent = typed.Event[place](def).Named("pickup")
	giftEvent = typed.Event[struct{}](def).Named("gift")
	resultEvent = typed.Event[roundResult](def).Named("result")
	thrownEvent = typed.Event[place](def).Named("thrown")
	blastEvent = typed.Event[place](def).Named("blast")
	scorchedEvent = typed.Event[Beam](def).Named("scorched")
	goalEvent = typed.Event[goalScored](def).Named("goal")
	chatEvent = typed.Event[chatLine](def).Named("chat")
	joinedEvent = typed.Event[person](def).Named("joined")
	leftEvent = typed.Event[person](def).Named("left")
	ballotEvent = typed.Event[ballotPaper](def).Named("ballot")
}

// tell sends an event whose values cannot be out of range.
func tell[T any](room *netcode.Room, kind *typed.Events[T], about netcode.Event, value T) {
	if err := kind.Tell(room, about, value); err != nil {
		room.Log().Error("an event was not sent", "error", err)
	}
}

// PlaceOf returns where an event happened. For a beam, that is where it ended.
func PlaceOf(e *netcode.Event) physics.Vec {
	for _, kind := range [...]*typed.Events[place]{spawnEvent, pickupEvent, thrownEvent, blastEvent} {
		if p, ok := kind.Read(e); ok {
			return p.At
		}
	}
	if k, ok := killEvent.Read(e); ok {
		return k.At
	}
	if g, ok := goalEvent.Read(e); ok {
		return g.At
	}
	return BeamOf(e).To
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

// ByGrenade reports whether an EventKill was one's work.
func ByGrenade(e *netcode.Event) bool { return WeaponOf(e) == Grenade }

// BeamOf reads an EventBeam or an EventScorched.
func BeamOf(e *netcode.Event) Beam {
	beam, ok := beamEvent.Read(e)
	if !ok {
		beam, _ = scorchedEvent.Read(e)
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

// Goal is one that has been scored.
type Goal struct {
	For            Team
	Scorer, Assist schema.Seat // either may be zero
	Own            bool        // the scorer is of the other team
}

// GoalOf reads an EventGoal.
func GoalOf(e *netcode.Event) Goal {
	g, _ := goalEvent.Read(e)
	if g.For != Blue {
		g.For = Orange
	}
	return Goal{For: g.For, Scorer: e.Seat, Assist: g.Assist, Own: g.Own}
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
