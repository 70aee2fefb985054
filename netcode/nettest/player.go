package nettest

import (
	"cmp"
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Player is a real client with a frame loop. Its fields may be changed between runs.
type Player struct {
	*Port
	Client *client.Client
	View   *core.View // of the last frame

	// Input is what the player holds down. Its pulses and triggers are let go after one frame.
	Input schema.Input
	// Pilot, if set, replaces Input before each frame, from the last frame's view.
	Pilot func(*client.Client, *core.View) schema.Input
	// PartnerInput and PartnerPilot are the same for a second player, while there is one: see [client.Client.AddPartner].
	// The pilot gets that player's client, and the view as theirs.
	PartnerInput schema.Input
	PartnerPilot func(*client.Client, *core.View) schema.Input
	// OnFrame, if set, sees each frame.
	OnFrame func(*core.View)

	FrameRate float64 // default 60
	Skew      float64 // how much faster than true the player's clock runs: 0.01 is 1%

	config      client.Config
	clock       time.Time
	due         time.Time // for Advance
	frameAt     time.Time
	frozenUntil time.Time
	backlog     [][]byte // the socket's buffer, while the process is frozen
	crashed     bool
}

// Join starts a client behind a link. The config's Game defaults to the server's.
func (w *World) Join(config client.Config, over link.Config) *Player {
	w.t.Helper()
	config.Game = cmp.Or(config.Game, w.config.Game)
	p := &Player{Port: w.Plug(over), FrameRate: 60, config: config}
	p.Install(p.onStep, p.onPacket)
	p.launch()
	return p
}

func (p *Player) launch() {
	w, config := p.world, p.config
	w.t.Helper()
	config.Seed = w.seed<<16 + uint64(w.made)
	p.clock = time.Now()
	p.crashed = false
	p.backlog = nil
	p.due, p.frameAt = p.clock, p.clock
	var err error
	p.Client, err = client.New(config, []netip.AddrPort{serverAddr}, p.clock, p.send)
	if err != nil {
		w.t.Fatal(err)
	}
	p.View = p.Client.Render(p.clock)
}

// Live reports whether the last frame was live and fresh.
func (p *Player) Live() bool { return !p.crashed && !p.View.Status.Stale }

// Stall stops the frame loop for a while, as dragging a window does. The network is still served.
func (p *Player) Stall(d time.Duration) { p.frameAt = p.clock.Add(d) }

// Freeze stops the whole process for a while, as a debugger does. Packets wait in the socket.
func (p *Player) Freeze(d time.Duration) { p.frozenUntil = time.Now().Add(d) }

// Quit leaves the game in good order.
func (p *Player) Quit() { _ = p.Client.Close() } // it has no socket that could fail

// Crash stops the client without a word.
func (p *Player) Crash() { p.crashed = true }

// Relaunch starts a new client with the same config, on a new socket.
func (p *Player) Relaunch() {
	p.ChangeAddress()
	p.launch()
}

func (p *Player) onPacket(_ time.Time, packet []byte) {
	const socketBuffer = 256
	if !p.crashed && len(p.backlog) < socketBuffer {
		p.backlog = append(p.backlog, packet)
	}
}

func (p *Player) onStep(now time.Time) {
	p.clock = p.clock.Add(time.Duration((1 + p.Skew) * float64(time.Millisecond)))
	if p.crashed || now.Before(p.frozenUntil) {
		return
	}
	// A frame falls between two milliseconds, and is drawn for its own exact time.
	period := time.Duration(float64(time.Second) / p.FrameRate)
	if !p.clock.Before(p.frameAt) {
		if p.clock.Sub(p.frameAt) > period {
			p.frameAt = p.clock
		}
		p.frame(p.frameAt)
		p.frameAt = p.frameAt.Add(period)
	}
	for _, packet := range p.backlog {
		p.Client.Receive(p.clock, packet)
	}
	p.backlog = p.backlog[:0]
	if !p.clock.Before(p.due) {
		p.due = p.Client.Advance(p.clock)
	}
}

// press gives a client an input, and lets go of its pulses and triggers.
func (p *Player) press(c *client.Client, at time.Time, input *schema.Input) {
	c.SetInput(at, *input)
	for i, control := range p.config.Game.Schema.Controls {
		if control.Mode == schema.Pulse || control.Mode == schema.Trigger {
			input[i] = 0
		}
	}
}

func (p *Player) frame(at time.Time) {
	if p.Pilot != nil {
		p.Input = p.Pilot(p.Client, p.View)
	}
	p.press(p.Client, at, &p.Input)
	if p.View.Status.Partner != 0 {
		partner := p.Client.Partner()
		if p.PartnerPilot != nil {
			p.PartnerInput = p.PartnerPilot(partner, p.View.AsPartner())
		}
		p.press(partner, at, &p.PartnerInput)
	}
	before := p.View.Stats.Desyncs
	p.View = p.Client.Render(at)
	// Virtual time stands still within a tick, so a Move that reads the clock shows only here.
	w, s := p.world, &p.View.Stats
	if w.config.Strict && before == 0 && s.Desyncs > 0 {
		w.t.Errorf("seed %d: the step is not pure: %s", w.seed, s.Desync.Describe(p.config.Game.Schema))
	}
	if p.OnFrame != nil {
		p.OnFrame(p.View)
	}
}

// Tokens is a netcode.TokenStore in memory, for one player who may be relaunched.
type Tokens map[[32]byte]core.Token

// Token implements netcode.TokenStore.
func (t Tokens) Token(serverKey [32]byte, _ string) (core.Token, error) {
	if _, ok := t[serverKey]; !ok {
		t[serverKey] = core.NewToken()
	}
	return t[serverKey], nil
}
