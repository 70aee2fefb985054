package game

import (
	"strings"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Kinds of event. Each names what reads its details.
const (
	EventFired    uint8 = iota // the player's own gun went off, as predicted or else as the server found
	EventBeam                  // Seat's shot was judged: BeamOf
	EventKill                  // Seat killed: VictimOf, PlaceOf
	EventSpawn                 // Seat appeared: PlaceOf
	EventPickup                // Seat collected health or ammunition: PlaceOf
	EventGift                  // Seat gave the player a coin
	EventResult                // a round is over: ResultOf
	EventThrown                // Seat threw a grenade: PlaceOf
	EventBlast                 // Seat's grenade went off: PlaceOf
	EventScorched              // Seat's grenade reached a player: BeamOf
	EventGoal                  // Seat scored: GoalOf, PlaceOf
	EventChat                  // Seat, or the server if that is zero, said something: ChatOf
	EventJoined                // the person whose name is the Text has come
	EventLeft                  // or gone
	EventBallot                // what can be played next: BallotOf
)

const (
	argVictim    = 4
	argDamage    = 5
	argByGrenade = 5 // of a kill
)

func pointArgs(a, b physics.Vec) [6]int32 {
	p, q := physics.Place(physics.Pose{At: a}), physics.Place(physics.Pose{At: b})
	return [6]int32{p.X, p.Y, q.X, q.Y}
}

// PlaceOf returns where an event happened.
func PlaceOf(e *netcode.Event) physics.Vec {
	return physics.Motion{X: e.Args[0], Y: e.Args[1]}.Pose().At
}

// VictimOf returns who was hit or killed, or zero.
func VictimOf(e *netcode.Event) schema.Seat { return schema.Seat(e.Args[argVictim]) }

// ByGrenade reports whether an EventKill was one's work.
func ByGrenade(e *netcode.Event) bool { return e.Args[argByGrenade] != 0 }

// Beam is a shot as the server judged it.
type Beam struct {
	From, To physics.Vec
	Victim   schema.Seat
	Damage   int // zero if the victim had only just spawned, is a team-mate, or is playing football
}

// BeamOf reads an EventBeam.
func BeamOf(e *netcode.Event) Beam {
	return Beam{physics.Motion{X: e.Args[2], Y: e.Args[3]}.Pose().At, PlaceOf(e), VictimOf(e), int(e.Args[argDamage])}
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

func (r Result) event() netcode.Event {
	return netcode.Event{Kind: EventResult, Text: r.Winner, Data: r.Mode.String(), Args: [6]int32{
		int32(r.Round), int32(r.WinnerKills), int32(r.Place), int32(r.Of), int32(r.Kills), int32(r.Deaths),
	}}
}

// ResultOf reads an EventResult.
func ResultOf(e *netcode.Event) Result {
	a := e.Args
	mode, _ := ParseMode(e.Data) // the first release had only one
	return Result{int(a[0]), e.Text, int(a[1]), int(a[2]), int(a[3]), int(a[4]), int(a[5]), mode}
}

// Goal is one that has been scored.
type Goal struct {
	For            Team
	Scorer, Assist schema.Seat // either may be zero
	Own            bool        // the scorer is of the other team
}

func (g Goal) event(at physics.Vec) netcode.Event {
	e := netcode.Event{Kind: EventGoal, Seat: g.Scorer, Args: pointArgs(at, physics.Vec{})}
	e.Args[2], e.Args[3], e.Args[4] = int32(g.For), int32(g.Assist), bit(g.Own)
	return e
}

// GoalOf reads an EventGoal.
func GoalOf(e *netcode.Event) Goal {
	return Goal{Team(min(max(e.Args[2], int32(Orange)), int32(Blue))), e.Seat, schema.Seat(e.Args[3]), e.Args[4] != 0}
}

// BallotOf reads an EventBallot. A vote names one of these by its place, from 1.
func BallotOf(e *netcode.Event) (titles []string) {
	for title := range strings.SplitSeq(e.Data, "\n") {
		if len(titles) < MaxBallot {
			titles = append(titles, netcode.CleanText(title))
		}
	}
	return titles
}
