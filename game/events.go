package game

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Kinds of event. Each names what reads its details.
const (
	EventFired  uint8 = iota // the player's own gun went off, as predicted or else as the server found
	EventBeam                // Seat's shot was judged: BeamOf
	EventKill                // Seat killed: VictimOf, PlaceOf
	EventSpawn               // Seat appeared: PlaceOf
	EventPickup              // Seat collected health or ammunition: PlaceOf
	EventGift                // Seat gave the player a coin
	EventResult              // a round is over: ResultOf
)

const (
	argVictim = 4
	argDamage = 5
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

// Beam is a shot as the server judged it.
type Beam struct {
	From, To physics.Vec
	Victim   schema.Seat
	Damage   int // zero if the victim had only just spawned
}

// BeamOf reads an EventBeam.
func BeamOf(e *netcode.Event) Beam {
	return Beam{physics.Motion{X: e.Args[2], Y: e.Args[3]}.Pose().At, PlaceOf(e), VictimOf(e), int(e.Args[argDamage])}
}

// Result is how a round ended for one player.
type Result struct {
	Round         int
	Winner        string // empty for a draw
	WinnerKills   int
	Place, Of     int
	Kills, Deaths int
}

func (r Result) event(to schema.Seat) netcode.Event {
	return netcode.Event{Kind: EventResult, To: to, Text: r.Winner, Args: [6]int32{
		int32(r.Round), int32(r.WinnerKills), int32(r.Place), int32(r.Of), int32(r.Kills), int32(r.Deaths),
	}}
}

// ResultOf reads an EventResult.
func ResultOf(e *netcode.Event) Result {
	a := e.Args
	return Result{int(a[0]), e.Text, int(a[1]), int(a[2]), int(a[3]), int(a[4]), int(a[5])}
}
