package protocol_test

import (
	"bytes"
	"crypto/subtle"
	"errors"
	"math"
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/forge"
	"github.com/hindsight/hindsight/netcode/internal/message"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// impostor is a server that says whatever it is told to, to one real client with a frame loop.
type impostor struct {
	t        *testing.T
	client   *netcode.Client
	conn     *transport.Conn
	listener *transport.Listener
	inbox    [][]byte // the client's
	scene    game.Scene
	frames   int
}

func impose(t *testing.T, story func(t *testing.T, s *impostor)) { imposeOn(t, "", story) }

func imposeOn(t *testing.T, password string, story func(t *testing.T, s *impostor)) {
	synctest.Test(t, func(t *testing.T) {
		s, addr := &impostor{t: t}, netip.MustParseAddrPort("127.0.0.1:7420")
		s.listener = transport.NewListener(transport.Key{1}, protocol.MaxUp, func(_ netip.AddrPort, p []byte) { s.inbox = append(s.inbox, slices.Clone(p)) })
		var err error
		s.client, err = netcode.NewClient(netcode.ClientConfig{Game: game.New(), Seed: 1, Password: password}, []netip.AddrPort{addr}, time.Now(), func(_ netip.AddrPort, p []byte) {
			if conn := s.listener.Receive(time.Now(), addr, p); conn != nil {
				s.conn = conn
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		for s.conn == nil {
			s.run(16 * ms)
		}
		story(t, s)
	})
}

func (s *impostor) send(message []byte, reliable bool) {
	if reliable {
		s.conn.Write(time.Now(), message)
	} else {
		s.conn.Flush(time.Now(), message)
	}
}

// run plays frames, and fails if the client asks to spin or draws what is not a number.
func (s *impostor) run(d time.Duration) {
	for ; d > 0; d -= 16 * ms {
		time.Sleep(16 * ms)
		now := time.Now()
		if s.conn != nil {
			s.conn.Flush(now, nil)
		}
		for len(s.inbox) > 0 {
			packet := s.inbox[0]
			s.inbox = s.inbox[1:]
			s.client.Receive(now, packet)
		}
		if next := s.client.Advance(now); !next.After(now) {
			s.t.Fatalf("the client wants to run again in %v", next.Sub(now))
		}
		s.frames++
		s.client.SetInput(now, game.Input{Move: physics.Vec{X: 1}, Fire: s.frames%5 == 0, Target: s.scene.Eye}.Pack())
		_, _ = s.client.Request(game.Buy()) // for outcomes to refer to, when it can be made
		view := s.client.Render(now)
		if match.Read(&s.scene, view) {
			s.scene.CacheInReach()
			s.scene.Neighbour(game.GiveReach)
		}
		for i := range view.Items {
			if sum := view.Items[i].At().Dist(netcode.Point{}) + view.Predicted + view.Interpolated; math.IsNaN(sum) || math.IsInf(sum, 0) {
				s.t.Fatalf("drew %+v at ticks %g and %g", view.Items[i], view.Predicted, view.Interpolated)
			}
		}
	}
	s.client.Profile()
}

func welcome() protocol.Welcome {
	return protocol.Welcome{Instance: 1, Seat: 1, Tick: 10, SnapshotEvery: 1, Grace: 30 * time.Second, NextRequest: 1, HasSetup: true, Setup: protocol.PackSetup(room),
		Scene: protocol.Scene{Reader: 1, Hash: protocol.SetupHash(room)}}
}

func (s *impostor) welcome(w protocol.Welcome) {
	s.send(protocol.Forge(protocol.TypeWelcome, w.Code), true)
	s.run(48 * ms)
}

func snapshot(h protocol.Snapshot, base, state *schema.State) []byte {
	return protocol.Forge(protocol.TypeSnapshot, func(c *wire.Coder) {
		h.Code(c, 0)
		from, to := &schema.State{Tick: h.Baseline, Entities: base.Entities}, &schema.State{Tick: h.Tick, Entities: state.Entities}
		delta.Codec{Schema: game.New().Schema, Reader: 1}.Write(c, from, to)
	})
}

// opening returns a script of a full snapshot, a delta and an outcome.
func opening() []byte {
	var state schema.State
	dice := rand.New(rand.NewPCG(1, 1))
	scramble(dice, &state, 12)
	next := state
	next.Entities = slices.Clone(state.Entities)
	scramble(dice, &next, 3)
	outcome := protocol.Outcome{ID: 1, Refusal: "no"}
	header := protocol.Snapshot{Tick: 14, Baseline: 12, Input: 15, Missed: 13, Arrival: protocol.Arrival{Input: 16, Early: 9}, HasHealth: true}
	return script(
		append([]byte{4}, snapshot(protocol.Snapshot{Tick: 12}, &schema.State{}, &state)...),
		append([]byte{4}, snapshot(header, &state, &next)...),
		step(asReliable, protocol.TypeOutcome, outcome.Code),
	)
}

// scramble puts n entities into a state that fit the schema and nothing else: any id, kind, owner and values.
func scramble(dice *rand.Rand, state *schema.State, n int) {
	kinds := game.New().Schema.Kinds
	for range n {
		e := schema.Entity{ID: schema.ID(1 + dice.IntN(220)), Kind: uint8(dice.IntN(len(kinds))), Owner: schema.Seat(dice.IntN(3)), Life: uint8(dice.IntN(2))}
		for i, f := range kinds[e.Kind].Fields {
			e.Fields[i] = []int32{0, f.Min, f.Max, f.Min + int32(dice.Int64N(int64(f.Max)-int64(f.Min)+1)), min(2000, f.Max)}[dice.IntN(5)]
		}
		state.Put(e)
	}
}

// The fuzz targets below only forbid a crash, and would pass as well if the client ignored all that they send.
func TestSoundSeedsSeatTheClientAndAreTaken(t *testing.T) {
	impose(t, func(t *testing.T, s *impostor) {
		s.welcome(welcome())
		perform(opening(), s.send, s.run)
		s.run(100 * ms)
		if status, n := s.client.Status(), s.client.Stats().Snapshots; status.Phase != netcode.Live || n != 2 {
			t.Errorf("got %+v after %d snapshots, want a live client after 2", status, n)
		}
	})
}

// FuzzWelcome sends a client any first message, then a snapshot.
func FuzzWelcome(f *testing.F) {
	for _, change := range []func(*protocol.Welcome){
		func(*protocol.Welcome) {},
		func(w *protocol.Welcome) { w.Tick = 1<<54 + 10 },
		func(w *protocol.Welcome) {
			w.Tick = 1<<39 + 10
			w.Grace = 0
			w.NextRequest = 1 << 55
		},
		func(w *protocol.Welcome) {
			w.Setup, w.Scene.Hash = protocol.PackSetup([]byte("{")), protocol.SetupHash([]byte("{"))
		},
		func(w *protocol.Welcome) { w.HasSetup = false },
		func(w *protocol.Welcome) { w.Scene.Hash++ },
		func(w *protocol.Welcome) { w.Setup = protocol.PackSetup(make([]byte, 64<<20)) },
		func(w *protocol.Welcome) { w.Setup = room },
	} {
		w := welcome()
		change(&w)
		f.Add(protocol.Forge(protocol.TypeWelcome, w.Code))
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		impose(t, func(_ *testing.T, s *impostor) {
			s.send(message, true)
			s.run(48 * ms)
			perform(opening(), s.send, s.run)
			s.run(100 * ms)
		})
	})
}

// FuzzSeatingServer sends a seated client any messages, and one of a real server's with any bits flipped.
func FuzzSeatingServer(f *testing.F) {
	for i := range byte(8) {
		f.Add(opening(), i, []byte{0, 0, 0, i & 4})
	}
	roster := message.Roster{{Seat: 1, Name: "Ada", Ping: 80 * ms}}
	pings := step(asReliable, protocol.TypePings, roster.CodePings)
	f.Add(script(step(asReliable, protocol.TypeRoster, roster.Code), pings), byte(0), []byte{})
	f.Add(script(pings), byte(0), []byte{})
	partner := step(asReliable, protocol.TypePartner, new(protocol.Partner{Seat: 2, NextRequest: 1}).Code)
	paired := step(asReliable, protocol.TypeScene, new(protocol.Scene{Reader: 1, Partner: 2, Hash: protocol.SetupHash(room)}).Code)
	outcome := step(asReliable, protocol.TypePartnerOutcome, new(protocol.PartnerOutcome{Seat: 2}).Code)
	f.Add(script(partner, outcome, opening()), byte(0), []byte{})
	f.Add(script(partner, paired, opening()), byte(0), []byte{})
	var genuine [][]byte
	f.Fuzz(func(t *testing.T, messages []byte, which byte, flips []byte) {
		if genuine == nil {
			genuine = overheard(t)
		}
		message := slices.Clone(genuine[int(which)%len(genuine)])
		subtle.XORBytes(message, message, flips)
		impose(t, func(_ *testing.T, s *impostor) {
			s.welcome(welcome())
			perform(messages, s.send, s.run)
			s.send(message, true)
			s.run(100 * ms)
		})
	})
}

// FuzzPartialViews sends a seated client snapshots that are partial, with any bits after the current entities.
func FuzzPartialViews(f *testing.F) {
	var current, far schema.State
	dice := rand.New(rand.NewPCG(1, 1))
	scramble(dice, &current, 3)
	scramble(dice, &far, 20)
	codec, w := delta.Codec{Schema: game.New().Schema, Reader: 1}, wire.Writer(nil)
	far.Entities = slices.DeleteFunc(far.Entities, func(e schema.Entity) bool { return current.Find(e.ID) != nil })
	var deferred delta.Set
	for _, e := range far.Entities {
		deferred.Add(e.ID)
	}
	deferred.Code(w, &delta.Set{})
	for _, e := range far.Entities {
		w.Flag(true)
		codec.Update(w, &delta.Update{Entity: e, Slope: [3]int32{math.MaxInt32, -9, 1}})
	}
	w.Flag(false)
	sound, soundBits := w.Bytes(), uint16(w.Pos())
	f.Add(sound, soundBits)
	f.Fuzz(func(t *testing.T, rest []byte, bits uint16) {
		impose(t, func(t *testing.T, s *impostor) {
			s.welcome(welcome())
			for tick := schema.Tick(12); tick < 20; tick += 2 {
				s.send(protocol.Forge(protocol.TypeSnapshot, func(c *wire.Coder) {
					(&protocol.Snapshot{Tick: tick, Partial: true}).Code(c, 0)
					codec.Write(c, &schema.State{}, &current)
					c.Copy(wire.Reader(rest), 0, min(int(bits), 8*len(rest), 8000))
				}), false)
				s.run(32 * ms)
			}
			if stats := s.client.Stats(); bytes.Equal(rest, sound) && bits == soundBits && stats.Deferred != deferred.Len() {
				t.Errorf("of a sound snapshot the client made %+v", stats)
			}
		})
	})
}

// overheard returns the rosters, events and verdicts that a real server sends to a player who fires at another.
func overheard(t *testing.T) (messages [][]byte) {
	arenatest.Play(t, arenatest.Setup{Map: room, Bots: 2}, func(_ *testing.T, a *arenatest.Arena) {
		liar := forge.Lie(a.World, "Liar", link.Config{})
		a.Run(100 * ms)
		aim := game.Input{Fire: true, Target: a.Truth().Player(liar.Seat + 1).At}
		liar.Inputs(forge.Input{Tick: liar.Tick + 2, Input: aim.Pack(), Saw: liar.Tick})
		a.Run(100 * ms)
		messages = liar.Told[1:]
	})
	return messages
}

// FuzzWorlds sends a client snapshots that always decode, of worlds and at times that make no sense.
func FuzzWorlds(f *testing.F) {
	for seed := range uint64(8) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		impose(t, func(t *testing.T, s *impostor) {
			s.welcome(welcome())
			dice, tick := rand.New(rand.NewPCG(seed, 0)), schema.Tick(10)
			near := func() schema.Tick { return tick + []schema.Tick{1, 1, 1, 2, 5, -3, -29, 40, 200, 30000}[dice.IntN(10)] }
			var state schema.State
			for range 25 {
				if len(state.Entities) > 30 {
					state.Entities = state.Entities[:dice.IntN(30)]
				}
				scramble(dice, &state, dice.IntN(8))
				h := protocol.Snapshot{Tick: max(near(), 1), Input: near(), Missed: near(), Ruled: near()}
				h.Arrival = protocol.Arrival{Input: near(), Early: dice.IntN(16000) - 8000}
				h.Touches = []protocol.Touch{{ID: schema.ID(dice.IntN(220)), Tick: near()}}
				tick = max(tick, h.Tick)
				s.send(snapshot(h, &schema.State{}, &state), false)
				s.run(time.Duration(dice.IntN(60)) * ms)
			}
			if s.client.Stats().Snapshots == 0 {
				t.Errorf("no snapshot was taken: %+v", s.client.Status())
			}
		})
	})
}

func TestClientRefusesAWorldTooCrowdedToSimulate(t *testing.T) {
	impose(t, func(t *testing.T, s *impostor) {
		s.welcome(welcome())
		crate := uint8(slices.IndexFunc(game.New().Schema.Kinds, func(k schema.Kind) bool { return k.Name == "crate" }))
		// Each delta fits a packet, but they add up to a pile of bodies that all touch each other.
		var base, pile schema.State
		for tick := schema.Tick(12); tick < 16; tick++ {
			for range 60 {
				pile.Put(schema.Entity{ID: schema.ID(len(pile.Entities) + 1), Kind: crate, Fields: [schema.MaxFields]int32{2000, 2000}})
			}
			pile.Tick = tick
			s.send(snapshot(protocol.Snapshot{Tick: tick, Baseline: base.Tick}, &base, &pile), false)
			base.CopyFrom(&pile)
		}
		s.run(16 * ms)
		if err := s.client.Status().Err; !errors.Is(err, core.ErrMalformed) {
			t.Errorf("the client took %d bodies, and its error is %v", len(s.scene.Props), err)
		}
	})
}

func TestClientWithAPasswordTakesNoSeatFromAServerThatSkipsTheProof(t *testing.T) {
	imposeOn(t, "sesame", func(t *testing.T, s *impostor) {
		s.welcome(welcome())
		s.run(time.Second)
		if status := s.client.Status(); status.Seat != 0 || status.Phase != netcode.Closed {
			t.Errorf("the client has seat %d, in phase %v: %v", status.Seat, status.Phase, status.Err)
		}
	})
}
