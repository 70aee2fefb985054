package protocol_test

import (
	"bytes"
	"slices"
	"testing"
	"time"

	shove "github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/pairtest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/internal/forge"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

const ms = time.Millisecond

// A script is a run of messages with separators between them. Each starts with a byte that says how to send it.
var separator = []byte{0xfe, 0xfe, 0xfe}

const (
	asDatagram = iota
	asReliable
	pauseShift = 1 // the other bits are a pause after it
)

func script(steps ...[]byte) []byte { return bytes.Join(steps, separator) }

func step(how byte, t protocol.Type, code func(*wire.Coder)) []byte {
	return append([]byte{how | 2<<pauseShift}, protocol.Forge(t, code)...)
}

// perform sends a script's messages, with their pauses.
func perform(script []byte, send func(message []byte, reliable bool), pause func(time.Duration)) {
	steps := bytes.Split(script, separator)
	for _, s := range steps[:min(len(steps), 12)] {
		if len(s) > 1 && len(s) < 1100 {
			send(s[1:], s[0]&asReliable != 0)
			pause(time.Duration(s[0]>>pauseShift) * 8 * ms)
		}
	}
}

var room = arenatest.Map(16, 12, arenatest.Object{Class: "crate", X: 8, Y: 6}, arenatest.Object{Class: "gate", X: 12, Y: 6, W: 1, H: 4},
	arenatest.Object{Class: "spawn", X: 4, Y: 9})

// FuzzSeatedClient sends a server any messages. The room must not fail, nor its audit, nor the other player's game.
func FuzzSeatedClient(f *testing.F) {
	fire := game.Input{Fire: true, Dash: true, Target: physics.Vec{X: 4, Y: 9}}.Pack()
	inputs := func(m protocol.Inputs) []byte {
		return step(asDatagram, protocol.TypeInputs, func(c *wire.Coder) { m.Code(c, game.New().Schema, 0) })
	}
	request := func(m protocol.Request) []byte { return step(asReliable, protocol.TypeRequest, m.Code) }
	f.Add(script(request(protocol.Request{ID: 1, Kind: game.RequestGive, Data: game.Give(1).Data}), request(protocol.Request{ID: 2, Data: game.Claim(35).Data})))
	f.Add(inputs(protocol.Inputs{Reliable: true, Snapshot: 9, Commands: []protocol.Command{{Tick: 3, Input: fire}, {Tick: 14, Input: schema.Input{3, 9}}}}))
	for _, view := range []protocol.ViewTime{{From: 8, Span: 2, Fraction: 99, Lead: 200}, {From: -20, Span: 12, Fraction: 2047}, {From: 1 << 50, NoRewind: true}} {
		f.Add(inputs(protocol.Inputs{Snapshot: 7, Commands: []protocol.Command{{Tick: 14, Input: fire, View: view}}}))
	}
	f.Fuzz(func(t *testing.T, messages []byte) {
		arenatest.Play(t, arenatest.Setup{Map: room, Fog: true}, func(t *testing.T, a *arenatest.Arena) {
			honest := a.Start(netcode.ClientConfig{}, "")
			a.Run(50 * ms)
			liar := forge.Lie(a.World, "Liar", link.Config{})
			a.Run(100 * ms)
			perform(messages, func(message []byte, reliable bool) {
				if reliable {
					liar.Write(message)
				} else {
					liar.Datagram(message)
				}
			}, a.Run)
			a.Run(200 * ms)
			if !honest.Live() {
				t.Errorf("the honest player is %+v", honest.View.Status)
			}
		})
	})
}

// FuzzUploads is FuzzSeatedClient for the stream of uploads.
func FuzzUploads(f *testing.F) {
	fragment := func(m protocol.Fragment) []byte { return step(asReliable, protocol.TypeUpload, m.Code) }
	f.Add(fragment(protocol.Fragment{Kind: 4, Size: 1, Data: []byte{0}}))
	f.Add(script(
		fragment(protocol.Fragment{Kind: 5, Tag: 7, Size: 3, Data: []byte{2}}),
		fragment(protocol.Fragment{Kind: 5, Tag: 7, Size: 3, Offset: 1, Data: []byte{1, 2}}),
	))
	f.Add(fragment(protocol.Fragment{Kind: 5}))
	f.Fuzz(func(t *testing.T, messages []byte) {
		arenatest.Play(t, arenatest.Setup{Map: room}, func(t *testing.T, a *arenatest.Arena) {
			honest := a.Start(netcode.ClientConfig{}, "")
			liar := forge.Lie(a.World, "Liar", link.Config{})
			a.Run(150 * ms)
			perform(messages, func(message []byte, _ bool) { liar.WriteBulk(message) }, a.Run)
			a.Run(200 * ms)
			if !honest.Live() {
				t.Errorf("the honest player is %+v", honest.View.Status)
			}
		})
	})
}

// FuzzPartner is FuzzSeatedClient for a game that allows partners, and a client that has one.
func FuzzPartner(f *testing.F) {
	const seat = 4 // of the liar's partner
	wish := func(m protocol.PartnerWish) []byte { return step(asReliable, protocol.TypePartnerWish, m.Code) }
	fire := shove.Def.Pack(shove.Input{Fire: true})
	inputs := protocol.PartnerInputs{Seat: seat, Commands: []protocol.Command{{Tick: 110, Input: fire}}}
	request := protocol.PartnerRequest{Seat: seat, Request: protocol.Request{ID: 1}}
	f.Add(script(wish(protocol.PartnerWish{Serial: 2}), wish(protocol.PartnerWish{Serial: 3, Wanted: true, Name: "Di\n"})))
	f.Add(step(asReliable, protocol.TypePartnerRequest, request.Code))
	f.Add(step(asDatagram, protocol.TypePartnerInputs, func(c *wire.Coder) {
		declared := shove.Definition().Game.Schema
		new(protocol.Inputs).Code(c, declared, 0)
		inputs.Code(c, declared, 0)
	}))
	f.Fuzz(func(t *testing.T, messages []byte) {
		pairtest.Play(t, pairtest.Setting{Link: "rtt=2ms"}, func(_ *testing.T, m *pairtest.Match) {
			liar := forge.Lie(m.World, "Liar", link.Config{})
			m.Run(100 * ms)
			liar.Write(protocol.Forge(protocol.TypePartnerWish, new(protocol.PartnerWish{Serial: 1, Wanted: true}).Code))
			m.Await("the liar's partner", time.Second, func() bool { return m.Puck(seat) != nil })
			perform(messages, func(message []byte, reliable bool) {
				if reliable {
					liar.Write(message)
				} else {
					liar.Datagram(message)
				}
			}, m.Run)
			m.Run(200 * ms)
			m.AwaitBoth()
		})
	})
}

// FuzzJoin sends a server any first message.
func FuzzJoin(f *testing.F) {
	join := protocol.Join{Game: game.New().Fingerprint(), Name: "Ada\n\u200d", Room: "部屋", Reliable: true}
	f.Add(protocol.Forge(protocol.TypeJoin, join.Code))
	join.Instance = 5
	f.Add(protocol.Forge(protocol.TypeJoin, join.Code))
	f.Fuzz(func(t *testing.T, message []byte) {
		arenatest.Play(t, arenatest.Setup{Map: room}, func(t *testing.T, a *arenatest.Arena) {
			liar := forge.Lie(a.World, "Liar", link.Config{})
			liar.Join = append([]byte{}, message...)
			a.Run(100 * ms)
			if err := liar.Closed(); len(message) <= protocol.MaxUp && (liar.Seat == 0) == (err == nil) {
				t.Errorf("seat %d, closed with %v: want one or the other", liar.Seat, err)
			}
			if a.Room != nil && slices.ContainsFunc(a.Room.Players(), unclean) {
				t.Errorf("the roster is %+v", a.Room.Players())
			}
		})
	})
}

func unclean(p netcode.Player) bool { return p.Name == "" || p.Name != netcode.CleanName(p.Name) }
