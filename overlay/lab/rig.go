package lab

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/overlay/lab/internal/packets"
)

const (
	// frameEvery is the longest between two of a client's frames.
	frameEvery = 12 * time.Millisecond
	// timeout is short, so that unplugging for a moment is enough to see a new handshake.
	timeout = 2 * time.Second
)

// setup is all that may differ between two rigs.
type setup struct {
	links        [2]link.Config
	settings     core.Settings // of both clients
	snapshotRate int           // a second; zero is one for each tick
}

// over returns the usual setup, with the same link for both players.
func over(config link.Config) setup {
	if config.String() == "" {
		config.RTT = usualRTT
	}
	return setup{links: [2]link.Config{config, config}}
}

// rig is the server, the clients and the links between them. The same setup and inputs give the same run.
type rig struct {
	Record
	sides [2]*side

	config  *Config
	start   time.Time
	server  *server.Server
	room    *server.Room
	rules   server.Rules
	news    string        // of the last tick
	frameAt time.Duration // of the clients' last frame
	owed    time.Duration // what the last advance left over, which is less than a millisecond
}

// side is one player's client and link.
type side struct {
	client  *client.Client
	link    *link.Link
	input   schema.Input // a pulse stays here until a frame takes it
	piloted bool         // the input changes all the time, which is no news

	addr     netip.AddrPort
	flying   map[uint16]flight  // by the number that the link carries with each packet
	waited   [2]time.Duration   // by the last packet to arrive in each direction, in the queue of a capped link
	sent     uint16             // the number of the last packet
	snapshot schema.Tick        // of the next packet from the server
	justSent []*packets.Message // since the last frame
	given    schema.Input       // in the last frame, without its pulses
	news     string             // for the next packet of inputs
}

// newRig returns a rig whose players have joined. Its links have only their round trips so far: KCP keeps the wall clock's
// time, so it could not mend a loss in this hurry.
func (b *bench) newRig(with setup, ground Ground) (*rig, error) {
	r := &rig{Record: Record{game: b.game.Game}, config: &b.config, start: time.Now()}
	config := server.Config{
		Game:         b.game.Game,
		Setup:        ground.Setup,
		Timeout:      timeout,
		Grace:        5 * time.Minute,
		SnapshotRate: with.snapshotRate,
		Hooks:        server.Hooks{Sent: r.noteSnapshot},
	}
	config.NewRules = func(room *server.Room) server.Rules {
		r.room = room
		r.rules = ground.NewRules(room)
		return r.rules
	}
	config.Observers = append(config.Observers, func(*server.Room) server.Observer { return truthObserver{r} })
	var err error
	r.server, err = server.New(config, r.start, r.sendDown)
	if err != nil {
		return nil, err
	}
	if err := r.join(with); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *rig) join(with setup) (err error) {
	for _, p := range players {
		r.Links[p] = link.Config{RTT: with.links[p].RTT}
		s := &side{link: link.New(r.Links[p], uint64(p), r.start), flying: map[uint16]flight{}}
		s.addr = netip.AddrPortFrom(netip.IPv6Loopback(), uint16(p+1)) // only a name: there is no socket
		r.sides[p] = s
		config := client.Config{Game: r.game, Name: p.String(), Seed: 1}
		send := func(_ netip.AddrPort, packet []byte) { r.send(p, link.Up, packet) }
		s.client, err = client.New(config, []netip.AddrPort{s.addr}, r.start, send)
		if err != nil {
			return err
		}
	}
	r.advance(1500*time.Millisecond + 3*r.longestRTT())
	const longestSync = time.Minute // a large map takes many round trips
	for _, p := range players {
		c := r.sides[p].client
		for isJoining(c.Status().Phase) && r.Now < longestSync {
			time.Sleep(time.Millisecond) // KCP sends nothing more until the process's clock has moved
			r.advance(frameEvery)
		}
		status := c.Status()
		if status.Phase != core.Live {
			late := fmt.Errorf("no answer in time over a round trip of %v", with.links[p].RTT)
			return fmt.Errorf("%v could not join the lab: %w", p, cmp.Or(r.fault(), status.Err, late))
		}
		r.Seats[p] = status.Seat
		c.Configure(with.settings)
	}
	return nil
}

func isJoining(p core.Phase) bool { return p != core.Live && p != core.Closed }

// fault returns what has ended the room, such as a panic in its rules.
func (r *rig) fault() error {
	if r.room == nil {
		return nil
	}
	return r.room.Fault()
}

// close ends the room, so that its rules can let go of what they hold.
func (r *rig) close() { r.server.Close(r.clock()) }

func (r *rig) clock() time.Time { return r.start.Add(r.Now) }

func (r *rig) longestRTT() time.Duration { return max(r.Links[Ada].RTT, r.Links[Bo].RTT) }

// advance moves the lab's clock on, a millisecond at a time, and has each client draw a frame at the end.
func (r *rig) advance(d time.Duration) {
	r.owed += d
	for r.owed >= time.Millisecond {
		r.owed -= time.Millisecond
		r.Now += time.Millisecond
		now := r.clock()
		for _, s := range r.sides {
			r.deliver(s, link.Up, func(packet []byte) { r.server.Receive(now, s.addr, packet) })
		}
		r.server.Advance(now)
		draw := r.owed < time.Millisecond || r.Now-r.frameAt >= frameEvery
		for _, p := range players {
			s := r.sides[p]
			r.deliver(s, link.Down, func(packet []byte) { s.client.Receive(now, packet) })
			s.client.Advance(now)
			if draw {
				r.frameAt = r.Now
				r.frame(p, now)
			}
		}
	}
	r.retireMessages()
}

func isPulse(c schema.Control) bool { return c.Mode == schema.Pulse || c.Mode == schema.Trigger }

// setInput changes a player's controls. In slow motion many calls may come before a frame, so it keeps pulses as a client
// does between ticks: a pulse that came with a trigger pull may be its aim, and must stay with it.
func (r *rig) setInput(p Player, input schema.Input) {
	pending := &r.sides[p].input
	pulled := r.game.Schema.Fires(*pending)
	for i, control := range r.game.Schema.Controls {
		if !isPulse(control) || input[i] != 0 && (!pulled || pending[i] == 0) {
			pending[i] = input[i]
		}
	}
}

func (r *rig) frame(p Player, now time.Time) {
	s := r.sides[p]
	s.client.SetInput(now, s.input)
	s.client.Render(now)
	f := s.client.Capture()
	if len(s.justSent) > 0 && f.Input != r.Screens[p].Last().Input {
		s.markInputs(f.Input)
	}
	if !s.piloted {
		s.news = cmp.Or(r.config.InputNews(s.given, s.input), s.news)
	}
	for i, control := range r.game.Schema.Controls {
		if isPulse(control) {
			s.input[i] = 0
		}
	}
	s.given = s.input
	s.justSent = s.justSent[:0]
	r.Screens[p] = r.Screens[p].Add(f)
}

// ticked adds the tick that has just ended to the truth.
func (r *rig) ticked() {
	state := r.room.State()
	before := r.Truth.Last()
	f := &core.Frame{At: r.Now, View: core.View{
		Status:       core.Status{Phase: core.Live},
		Setup:        r.room.Setup(),
		Model:        r.room.Model(),
		Players:      r.room.Players(),
		Events:       slices.Clone(r.room.Events()),
		Shots:        before.Shots,
		Items:        r.room.AppendItems(nil),
		Predicted:    float64(state.Tick),
		Interpolated: float64(state.Tick),
	}}
	const keptShots = 8
	for _, v := range r.room.Verdicts() {
		kept := f.Shots[max(len(f.Shots)-keptShots, 0):]
		f.Shots = slices.Concat(kept, []core.Shot{{Tick: v.Tick, Verdict: new(*v)}})
	}
	if len(r.Truth) > 0 {
		r.news = r.config.TickNews(before, f)
	}
	r.Truth = r.Truth.Add(f)
}

// truthObserver hands each tick of the server's room to the rig.
type truthObserver struct{ rig *rig }

func (o truthObserver) Ticked() { o.rig.ticked() }
func (truthObserver) Closed()   {}
