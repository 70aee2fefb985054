// Package lab runs a real server and two real clients in one goroutine, over simulated links, on a clock of its own.
// A freeze stops that clock, so it can never cause a timeout, and slowing it gives slow motion. Only KCP keeps the wall
// clock's time, so it may resend a reliable message sooner than it would in play.
package lab

import (
	"cmp"
	_ "embed" // the map
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

//go:embed lab.tmj
var labMap []byte

// Player is one of the two.
type Player uint8

// The players.
const (
	Ada Player = iota
	Bo
)

// Players lists both.
var Players = [...]Player{Ada, Bo}

func (p Player) String() string { return [...]string{"Ada", "Bo"}[p] }

const (
	// frameEvery is the longest between two of a client's frames.
	frameEvery = 12 * time.Millisecond
	// timeout is short, so that unplugging for a moment is enough to see a new handshake.
	timeout = 2 * time.Second
)

// setup is all that may differ between two rigs.
type setup struct {
	links        [2]link.Config
	settings     netcode.Settings // of both clients
	snapshotRate int              // a second; zero is one for each tick
}

// over returns the usual setup, with the same link for both players.
func over(config link.Config) setup { return setup{links: [2]link.Config{config, config}} }

// rig is the server, the clients and the links between them. The same setup and inputs give the same run.
type rig struct {
	record
	sides [2]*side
	twin  *rig // if not nil, it has a technique turned off, and all that is done to this rig is done to it too

	game     *netcode.Game
	start    time.Time
	server   *netcode.Server
	rules    *game.Rules
	news     string        // of the last tick
	frameAt  time.Duration // of the clients' last frame
	owed     time.Duration // what the last advance left over, which is less than a millisecond
	circling bool          // Bo is steered round and round
}

// side is one player's client and link.
type side struct {
	client *netcode.Client
	link   *link.Link
	input  game.Input // a dash or a shot happens once

	addr     netip.AddrPort
	flying   map[uint16]*Message // by the number that the link carries with each packet
	waited   [2]time.Duration    // by the last packet to arrive in each direction, in the queue of a capped link
	sent     uint16              // the number of the last packet
	snapshot schema.Tick         // of the next packet from the server
	justSent []*Message          // since the last frame
	given    game.Input          // in the last frame
	news     string              // for the next packet of inputs
}

// newRig returns a rig whose players have joined, and have settled in their places.
func newRig(with setup, places [2]physics.Vec) (*rig, error) {
	r := &rig{start: time.Now(), game: game.New()}
	yard, err := rotation.ParseMap(labMap)
	if err != nil {
		return nil, err
	}
	options := match.Options{Rotation: []rotation.Stage{{Mode: game.FreeForAll, Map: yard}}, Round: game.MaxRound}
	config := netcode.ServerConfig{Timeout: timeout, Grace: 5 * time.Minute, SnapshotRate: with.snapshotRate}
	config, err = match.Host(config, options)
	if err != nil {
		return nil, err
	}
	newRules := config.NewRules
	config.NewRules = func(room *netcode.Room) netcode.Rules {
		rules := newRules(room)
		r.rules = match.RulesOf(rules)
		r.world = room.Model().(*game.World)
		return rules
	}
	config.Hooks.Sent = r.noteSnapshot
	config.Observers = append(config.Observers, func(room *netcode.Room) netcode.Observer { return truthObserver{r, room} })
	r.server, err = netcode.NewServer(config, r.start, r.sendDown)
	if err != nil {
		return nil, err
	}
	// The players join without loss. KCP keeps the wall clock's time, so it could not mend a loss in this hurry.
	for _, p := range Players {
		s := &side{link: link.New(link.Config{RTT: with.links[p].RTT}, uint64(p), r.start), flying: map[uint16]*Message{}}
		s.addr = netip.AddrPortFrom(netip.IPv6Loopback(), uint16(p+1))
		client := netcode.ClientConfig{Game: r.game, Name: p.String(), Seed: 1}
		send := func(_ netip.AddrPort, packet []byte) { r.send(p, link.Up, packet) }
		s.client, err = netcode.NewClient(client, []netip.AddrPort{s.addr}, r.start, send)
		if err != nil {
			return nil, err
		}
		r.sides[p] = s
	}
	r.advance(1500*time.Millisecond + 3*r.longestRTT())
	for _, p := range Players {
		status := r.sides[p].client.Status()
		if status.Phase != netcode.Live {
			return nil, fmt.Errorf("%v could not join the lab over a round trip of %v", p, with.links[p].RTT)
		}
		r.seats[p] = status.Seat
		r.sides[p].client.Configure(with.settings)
	}
	r.stage(places)
	for _, p := range Players {
		r.setLink(p, with.links[p])
	}
	return r, nil
}

func (r *rig) longestRTT() time.Duration {
	return max(r.sides[Ada].link.Config().RTT, r.sides[Bo].link.Config().RTT)
}

// advance moves the lab's clock on, a millisecond at a time, and has each client draw a frame at the end.
func (r *rig) advance(d time.Duration) {
	if r.twin != nil {
		for p, s := range r.sides {
			r.twin.sides[p].input = s.input
		}
		r.twin.circling = r.circling
		r.twin.advance(d)
	}
	r.owed += d
	for r.owed >= time.Millisecond {
		r.owed -= time.Millisecond
		r.now += time.Millisecond
		now := r.start.Add(r.now)
		for _, s := range r.sides {
			r.deliver(s, link.Up, func(packet []byte) { r.server.Receive(now, s.addr, packet) })
		}
		r.server.Advance(now)
		draw := r.owed < time.Millisecond || r.now-r.frameAt >= frameEvery
		for _, p := range Players {
			s := r.sides[p]
			r.deliver(s, link.Down, func(packet []byte) { s.client.Receive(now, packet) })
			s.client.Advance(now)
			if draw {
				r.frameAt = r.now
				r.frame(p, now)
			}
		}
	}
	r.retireMessages()
}

func (r *rig) frame(p Player, now time.Time) {
	s := r.sides[p]
	s.client.SetInput(now, s.input.Pack())
	s.client.Render(now)
	f := s.client.Capture()
	if len(s.justSent) > 0 && f.Input != r.screens[p].Last().Input {
		s.markInputs(f.Input)
	}
	if !r.circling { // to turn is no news in a circle
		s.news = cmp.Or(inputNews(s.given, s.input), s.news)
	}
	s.input.Dash = false
	s.input.Fire = false
	s.given = s.input
	s.justSent = s.justSent[:0]
	r.screens[p] = r.screens[p].Add(f)
}

// markInputs finds the packet that carries the input that the client has just finished. Packets are sealed, so it goes
// by their order: the last to leave carries the input, and an input with news is sent twice at once.
func (s *side) markInputs(tick schema.Tick) {
	last := s.justSent[len(s.justSent)-1]
	for _, m := range s.justSent {
		if m == last || m.Sent == last.Sent && s.news != "" {
			m.Kind = Inputs
			m.Tick = tick
		}
	}
	last.News = s.news
	s.news = ""
}

func (r *rig) ticked(room *netcode.Room, events []netcode.Event, verdicts []*netcode.Verdict) {
	state := room.State()
	f := &netcode.Frame{At: r.now, View: netcode.View{
		Status:       netcode.Status{Phase: netcode.Live},
		Players:      room.Players(),
		Events:       slices.Clone(events),
		Shots:        r.truth.Last().Shots,
		Items:        netcode.AppendItems(nil, r.game.Schema, state, state, 0),
		Predicted:    float64(state.Tick),
		Interpolated: float64(state.Tick),
	}}
	const keptShots = 8
	for _, v := range verdicts {
		kept := f.Shots[max(len(f.Shots)-keptShots, 0):]
		f.Shots = slices.Concat(kept, []netcode.Shot{{Tick: v.Tick, Verdict: new(*v)}})
	}
	before := r.read(r.truth)
	r.truth = r.truth.Add(f)
	r.news = stateNews(before, r.read(r.truth), func(seat schema.Seat) string {
		p, _ := f.Player(seat)
		return p.Name
	})
}

// truthObserver hands each tick of the server's room to the rig.
type truthObserver struct {
	rig  *rig
	room *netcode.Room
}

func (o truthObserver) Ticked() { o.rig.ticked(o.room, o.room.Events(), o.room.Verdicts()) }
func (truthObserver) Closed()   {}
