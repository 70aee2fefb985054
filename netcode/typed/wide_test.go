package typed_test

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

// This file plays a game that has all 24 fields and 16 controls, with a real server and real clients.

const mostGold = 5e12

type miner struct {
	typed.Point
	Digs   int32 `net:"max=100000"` // a gap follows
	Seed   uint64
	Gold   int64 `net:"min=-7,max=5e12"`
	Secret int64 `net:"owner"`
	Finds  [3]uint64
	Slots  [8]int32 `net:"max=999"`
}

type pick struct {
	Dig   bool `net:"pulse"`
	Slot  int8 `net:"max=7"`
	Seed  uint64
	Wages int64
	Noise [5]uint64
}

type spark struct{ typed.Point }

var (
	mine   = typed.New[pick]("mine")
	miners = typed.Kind[miner](mine, "miner", schema.Avatar)
	sparks = typed.Kind[spark](mine, "spark", schema.Prop, typed.PerSeat(3))
	fumes  = typed.Kind[spark](mine, "fume", schema.Prop, typed.PerSeat(2))
)

func (m *miner) dig(in pick) {
	m.Digs++
	m.Seed = in.Seed
	m.Gold += in.Wages
	m.Secret = ^int64(in.Seed)
	m.Finds = [3]uint64(in.Noise[2:])
	m.Slots[in.Slot] = m.Digs % 1000
}

func moveMine(step *netcode.Step) {
	for e := range sparks.All(step.State) {
		step.Remove(e.ID)
	}
	for e := range fumes.All(step.State) {
		step.Remove(e.ID)
	}
	for e, m := range miners.All(step.State) {
		in, _ := mine.Input(step, e.Owner)
		if in.Dig {
			m.dig(in)
			sparks.Spawn(step, e.Owner, spark{})
			fumes.Spawn(step, e.Owner, spark{})
		}
	}
}

type mineRules struct {
	netcode.Observer
	netcode.BaseRules
	room *netcode.Room
}

func (r *mineRules) Join(seat schema.Seat)             { miners.Spawn(r.room, seat, miner{}) }
func (r *mineRules) Checkpoint() ([]byte, error)       { return nil, nil }
func (r *mineRules) Restore([]byte, schema.Tick) error { return nil }

// shift is two miners, 150 ms from a server that records and keeps checkpoints.
type shift struct {
	*nettest.World
	digger, other *nettest.Player
	room          *netcode.Room
	recordings    string
}

func onShift(t *testing.T, strict bool, story func(t *testing.T, s *shift)) {
	synctest.Test(t, func(t *testing.T) {
		s := &shift{recordings: t.TempDir()}
		game := mine.Game(netcode.Game{NewModel: func([]byte) (netcode.Model, error) { return moveFunc(moveMine), nil }})
		archive := &replay.Archive{Dir: s.recordings}
		newRules := func(room *netcode.Room) netcode.Rules {
			s.room = room
			return &mineRules{Observer: archive.Follow(room, replay.Meta{Game: game}), room: room}
		}
		s.World = nettest.New(t, 1, netcode.ServerConfig{Game: game, NewRules: newRules, Strict: strict, Checkpoints: t.TempDir()})
		s.digger = s.Join(netcode.ClientConfig{}, link.Config{RTT: 150 * time.Millisecond})
		s.other = s.Join(netcode.ClientConfig{}, link.Config{RTT: 150 * time.Millisecond})
		s.Run(3 * time.Second)
		story(t, s)
	})
}

func (s *shift) id() schema.ID { return miners.ID(s.digger.View.Status.Seat) }

// truth returns the digger as the server has them.
func (s *shift) truth() miner { return *miners.Get(s.room.State(), s.id()) }

// shown returns the digger as a player sees them.
func (s *shift) shown(to *nettest.Player) miner {
	m, _ := miners.Read(to.View.Item(s.id()))
	return m
}

// dig starts a dig with awkward numbers, and returns what the digger should become.
func (s *shift) dig() (want miner) {
	in := pick{Dig: true, Slot: 7, Seed: 0xfedcba9880000001, Wages: mostGold - 1, Noise: [5]uint64{2: math.MaxUint64, 1 << 63, 1<<53 + 1}}
	s.digger.Input = mine.Pack(in)
	want.dig(in)
	return want
}

func wantMiner(t *testing.T, where string, got, want miner) {
	t.Helper()
	if got != want {
		t.Errorf("%s has %+v, want %+v", where, got, want)
	}
}

func TestWideValuesArePredictedAndArriveWhole(t *testing.T) {
	onShift(t, true, func(t *testing.T, s *shift) {
		want := s.dig()
		s.Run(60 * time.Millisecond)
		wantMiner(t, "at first the digger's screen", s.shown(s.digger), want)
		wantMiner(t, "at first the server", s.truth(), miner{})

		s.Run(time.Second)
		wantMiner(t, "the digger's screen", s.shown(s.digger), want)
		wantMiner(t, "the server", s.truth(), want)
		want.Secret = 0
		wantMiner(t, "the other screen", s.shown(s.other), want)
	})
}

func TestAWideValueIsClampedAsAWhole(t *testing.T) {
	onShift(t, false, func(t *testing.T, s *shift) {
		for _, c := range []struct{ wages, want int64 }{{mostGold + 1, mostGold}, {-1 << 62, -7}, {1 << 62, mostGold}} {
			s.digger.Input = mine.Pack(pick{Dig: true, Wages: c.wages})
			s.Run(time.Second)
			if got := s.shown(s.other).Gold; got != c.want {
				t.Errorf("after wages of %d the gold is %d, want %d", c.wages, got, c.want)
			}
		}
	})
}

func TestWideValuesAreRecorded(t *testing.T) {
	onShift(t, true, func(t *testing.T, s *shift) {
		want := s.dig()
		s.Run(time.Second)
		id := s.id()
		s.Server.Close(time.Now())

		files, _ := filepath.Glob(filepath.Join(s.recordings, "*"+replay.Extension)) // the pattern is sound
		if len(files) != 1 {
			t.Fatalf("the recordings are %v, want one", files)
		}
		recording, err := replay.Open(files[0])
		if err != nil {
			t.Fatal(err)
		}
		defer recording.Close()
		var last miner
		for state := range recording.States() {
			if m := miners.Get(state, id); m != nil {
				last = *m
			}
		}
		wantMiner(t, "the recording", last, want)
		info, err := replay.Stat(files[0])
		if err != nil {
			t.Fatal(err)
		}
		if got, want := info.Game.Schema.Kinds[0].Wides, s.Config().Game.Schema.Kinds[0].Wides; !slices.Equal(got, want) {
			t.Errorf("the file has the 64-bit numbers %v, want %v", got, want)
		}
	})
}

func TestWideValuesOutlastACrash(t *testing.T) {
	onShift(t, true, func(t *testing.T, s *shift) {
		want := s.dig()
		s.Run(5 * time.Second)
		crashed := s.room
		s.Restart(s.Config())
		s.Run(10 * time.Second)
		if s.room == crashed || !s.digger.Live() {
			t.Fatalf("the digger is %v, want them live in a restored room", s.digger.View.Status.Phase)
		}
		wantMiner(t, "the new server", s.truth(), want)
		wantMiner(t, "the digger's screen", s.shown(s.digger), want)
	})
}

// Inputs are repeated until they are acknowledged, and after an outage these would fill two packets.
func TestTheWidestInputsStillFitAPacketAfterAnOutage(t *testing.T) {
	onShift(t, true, func(t *testing.T, s *shift) {
		dice := rand.New(rand.NewPCG(1, 0))
		s.digger.Pilot = func(*netcode.Client, *netcode.View) schema.Input {
			in := pick{Dig: true, Slot: int8(dice.IntN(8)), Seed: dice.Uint64(), Wages: dice.Int64N(2)}
			for i := range in.Noise {
				in.Noise[i] = dice.Uint64()
			}
			return mine.Pack(in)
		}
		s.Run(time.Second)
		s.digger.Link.SetUnplugged(true)
		s.Run(600 * time.Millisecond)
		s.digger.Link.SetUnplugged(false)
		s.Run(2 * time.Second)

		before := s.truth().Digs
		s.Run(time.Second)
		if got := s.truth().Digs - before; got < 55 {
			t.Errorf("%d digs arrived in a second, want about 60", got)
		}
		if stats := s.digger.View.Stats; stats.Desyncs > 0 || stats.StepsChecked == 0 {
			t.Errorf("%d of %d checked steps differ, want none of some", stats.Desyncs, stats.StepsChecked)
		}
	})
}
