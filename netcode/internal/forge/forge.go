// Package forge has modified clients, with which the tests of the library try what a server must withstand.
package forge

import (
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/proof"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// Liar is a modified client. It joins like any other, then sends whatever a test tells it to, and checks nothing.
type Liar struct {
	*nettest.Port
	Token core.Token // change it before time passes to claim another's seat
	Join  []byte     // if set before time passes, it goes out in place of a proper join
	// Deaf makes it stop reading, while it goes on sending.
	Deaf bool
	// Away makes its inputs say that nobody is at the controls.
	Away bool

	Seat     schema.Seat       // zero until it is seated
	Tick     schema.Tick       // of the newest snapshot
	Outcomes map[uint64]string // the latest answer to each request id: the refusal, or "" for done
	Told     [][]byte          // every reliable message, as it came

	name   string
	config server.Config
	dialer *transport.Dialer
	conn   *transport.Conn
	flush  time.Time
	prover *proof.Prover
}

// Input is one tick's input, with what it claims to have had on the screen if it fires.
type Input struct {
	Tick  schema.Tick
	Input schema.Input // a value beyond its control's range goes out as far as the wire has bits for it

	// The interpolated timeline was Fraction 256ths of the way from the snapshot of tick Saw to one Span ticks later.
	Saw            schema.Tick
	Span, Fraction int
	// The predicted timeline was Lead 256ths of a tick into the input's, or before it if negative.
	Lead     int
	Timeline core.Timeline

	// Unless Target is zero, it says that its screen had itself at From and a hit on that entity at At.
	Target   schema.ID
	From, At core.Point
	Shaped   bool // it says so of a hit that is no ray
	Missed   bool // it says that its ray missed that entity
	Informed bool // it does not say that it lacked a snapshot of that time
}

// Lie starts a liar behind a link.
func Lie(w *nettest.World, name string, over link.Config) *Liar {
	l := &Liar{Port: w.Plug(over), Token: core.NewToken(), Outcomes: map[uint64]string{}, name: name, config: w.Config()}
	l.dialer = dial(l.Port)
	l.Install(l.step, l.receive)
	return l
}

// dial starts a handshake. Whatever a port sends goes to its world's server, so only the address's family matters.
func dial(p *nettest.Port) *transport.Dialer {
	addrs := []netip.AddrPort{netip.MustParseAddrPort("127.0.0.1:7420")}
	return transport.NewDialer(addrs, protocol.MaxDown, func(_ netip.AddrPort, packet []byte) { p.Send(packet) })
}

func (l *Liar) step(now time.Time) {
	if l.conn == nil {
		l.dialer.Advance(now)
	} else if now.Sub(l.flush) >= 10*time.Millisecond {
		l.flush = now
		l.conn.Flush(now, nil)
	}
}

func (l *Liar) receive(now time.Time, packet []byte) {
	if l.conn != nil {
		l.read(now, packet)
		return
	}
	l.conn, _ = l.dialer.Receive(now, packet)
	if l.conn != nil {
		l.greet()
	}
}

// greet sends the join, or first the opening of a proof if the server has a password.
func (l *Liar) greet() {
	if l.Join == nil {
		join := protocol.Join{Game: l.config.Game.Fingerprint(), Token: l.Token, Name: l.name}
		l.Join = protocol.Forge(protocol.TypeJoin, join.Code)
	}
	if l.config.Password == "" {
		l.Write(l.Join)
		return
	}
	var opening string
	l.prover, opening = proof.NewProver(proof.Player, l.config.Password, l.conn.Binding())
	l.prove(opening)
}

func (l *Liar) prove(text string) {
	m := protocol.Proof{Text: text}
	l.Write(protocol.Forge(protocol.TypeProof, m.Code))
}

func (l *Liar) read(now time.Time, packet []byte) {
	if l.Deaf || !l.conn.Receive(now, packet) {
		return
	}
	for m, ok := l.conn.Read(); ok; m, ok = l.conn.Read() {
		if m.Reliable {
			l.Told = append(l.Told, m.Data)
		}
		switch kind, c := protocol.Open(m.Data); {
		case kind == protocol.TypeProof:
			var m protocol.Proof
			m.Code(c)
			if reply, _ := l.prover.Step(m.Text); reply != "" {
				l.prove(reply)
			} else {
				l.Write(l.Join)
			}
		case kind == protocol.TypeWelcome:
			var w protocol.Welcome
			w.Code(c)
			l.Seat, l.Tick = w.Seat, w.Tick
		case kind == protocol.TypeSnapshot && l.Seat != 0:
			var s protocol.Snapshot
			s.Code(c, l.Tick)
			l.Tick = max(l.Tick, s.Tick)
		case kind == protocol.TypeOutcome:
			var o protocol.Outcome
			o.Code(c)
			l.Outcomes[o.ID] = o.Refusal
		}
	}
}

// Closed returns why the server closed the connection, or nil.
func (l *Liar) Closed() error {
	if l.conn != nil {
		if reason, closed := l.conn.Closed(); closed {
			return core.Reason(reason)
		}
	}
	return nil
}

// Inputs sends inputs, in order of tick, in one packet at once.
func (l *Liar) Inputs(inputs ...Input) {
	m := protocol.Inputs{Away: l.Away}
	for _, f := range inputs {
		view := protocol.ViewTime{From: f.Saw, Span: f.Span, Fraction: f.Fraction, Lead: f.Lead, Timeline: uint8(f.Timeline)}
		view.Guessed = f.Target != 0 && !f.Informed
		seen := protocol.Account{
			Given:  f.Target != 0,
			Hit:    !f.Missed,
			Target: f.Target,
			From:   [2]float64{f.From.X, f.From.Y},
			At:     [2]float64{f.At.X, f.At.Y},
		}
		if f.Shaped {
			seen.Shaped = true
			seen.Sightings[0] = protocol.Sighting{ID: f.Target, Hit: true, At: [2]float32{float32(f.At.X), float32(f.At.Y)}}
		}
		m.Commands = append(m.Commands, protocol.Command{Tick: f.Tick, Input: f.Input, View: view, Seen: seen})
	}
	l.Datagram(protocol.Forge(protocol.TypeInputs, func(c *wire.Coder) { m.Code(c, l.config.Game.Schema, 0) }))
}

// Request sends a request with any id.
func (l *Liar) Request(r core.Request) {
	m := protocol.Request(r)
	l.Write(protocol.Forge(protocol.TypeRequest, m.Code))
}

// Datagram sends any bytes as a properly sealed datagram.
func (l *Liar) Datagram(message []byte) { l.conn.Flush(time.Now(), message) }

// Write sends any bytes as a properly sealed reliable message.
func (l *Liar) Write(message []byte) { l.conn.Write(time.Now(), message) }

// WriteBulk sends any bytes as a message on the stream for transfers.
func (l *Liar) WriteBulk(message []byte) { l.conn.WriteBulk(message) }

// Flood adds a machine that starts so many handshakes a second, proves its address in each, and never joins.
func Flood(w *nettest.World, rate int) {
	p := w.Plug(link.Config{})
	var dialer *transport.Dialer
	var next time.Time
	step := func(now time.Time) {
		if !now.Before(next) {
			next = now.Add(time.Second / time.Duration(rate))
			dialer = dial(p)
			dialer.Advance(now)
		}
	}
	p.Install(step, func(now time.Time, packet []byte) {
		if !dialer.Answered() {
			_, _ = dialer.Receive(now, packet) // only the cookie matters
		}
	})
}
