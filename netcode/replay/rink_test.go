package replay_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// The rink is a small game whose Move spawns, removes, and spends a private field, and whose rules act at every other moment.

type skater struct {
	typed.Body
	Odometer int64
	GoX      int32 `net:"min=-1,max=1"`
	Reload   int32 `net:"max=30,timer"`
	Coins    int32 `net:"max=99,owner"`
	Hits     int32 `net:"max=999"`
}

type dart struct {
	typed.Body
	Fuse int32 `net:"max=60,timer"`
}

type rinkInput struct {
	GoX   int32   `net:"min=-1,max=1"`
	Aim   float64 `net:"max=3.15,sticky"`
	Throw bool    `net:"pulse"`
	Boost bool
	Mood  uint64 `net:"sticky"`
}

type cheer struct {
	Loudness float64 `net:"max=10,step=0.1"`
	Text     string  `net:"max=20"`
}

const (
	pillar        = 2.0
	defaultStride = 1<<53 + 1 // which no float64 holds
	wideMap       = "wide"
)

var (
	skaterBody = physics.Def{Shape: physics.Circle(0.5), Mass: 1, Damping: 2, Bounce: 0.5, Upright: true}

	rink    = typed.New[rinkInput]("rink/1")
	skaters = typed.Kind[skater](rink, "skater", schema.Avatar, typed.Solid(skaterBody))
	darts   = typed.Kind[dart](rink, "dart", schema.Prop, typed.PerSeat(2))
	cheers  = typed.Event[cheer](rink)
	beg     = typed.Request[struct{}](rink, "beg")
)

// tuning is a change to the rink's Move. The zero value is none.
type tuning struct {
	thrust                          float64
	reload, fuse                    int32
	stride                          int64
	dud, immortal, noPillar, panics bool
}

func (t tuning) walls(setup []byte) []*physics.Shape {
	switch {
	case t.noPillar:
		return nil
	case string(setup) == wideMap:
		return []*physics.Shape{physics.Box(40, pillar)}
	}
	return []*physics.Shape{physics.Box(pillar, pillar)}
}

func rinkGame(t tuning) *netcode.Game {
	return rink.Game(netcode.Game{Reach: 1.1, Speed: 7, YUp: true, NewModel: func(setup []byte) (netcode.Model, error) {
		return rinkModel{rink.Physics(t.walls(setup)...), t, rink, darts, skaters.Of, func(*schema.Entity) {}}, nil
	}})
}

// A later version of the rink has its kinds the other way round, and a field that counts. It is declared under a title of
// its own, so that Open does not prefer it.
var (
	laterDef     = typed.New[rinkInput]("later rink")
	laterDarts   = typed.Kind[dart](laterDef, "dart", schema.Prop, typed.PerSeat(2))
	laterSkaters = typed.Kind[skater](laterDef, "skater", schema.Avatar, typed.Solid(skaterBody))
	age          = typed.Field[int32](laterSkaters, "age", "max=1000000")
)

func laterRink(t tuning) *netcode.Game {
	game := laterDef.Game(netcode.Game{NewModel: func(setup []byte) (netcode.Model, error) {
		grow := func(e *schema.Entity) { *age.Of(e)++ }
		return rinkModel{laterDef.Physics(t.walls(setup)...), t, laterDef, laterDarts, laterSkaters.Of, grow}, nil
	}})
	game.Name = "rink/2"
	return game
}

type rinkModel struct {
	*rigid.World
	tuning
	def      *typed.Def[rinkInput]
	darts    *typed.Entities[dart]
	skaterOf func(*schema.Entity) *skater
	grow     func(*schema.Entity)
}

func (m rinkModel) Move(step *netcode.Step) {
	for e, d := range m.darts.All(step.State) {
		if m.panics {
			panic("a dart")
		}
		m.Fly(step, e, physics.Flight{Bounce: 1}, func(*schema.Entity) bool { return true })
		d.Fuse--
		if d.Fuse == 0 && !m.immortal {
			step.Remove(e.ID)
		}
	}
	m.Step(step, m.drive)
}

func (m rinkModel) drive(step *netcode.Step, e *schema.Entity) physics.Vec {
	s := m.skaterOf(e)
	m.grow(e)
	s.Odometer = s.Odometer%1000 + cmp.Or(m.stride, defaultStride)
	s.Reload = max(s.Reload-1, 0)
	in, known := m.def.Input(step, e.Owner)
	if known {
		s.GoX = in.GoX
	}
	if in.Throw && s.Reload == 0 {
		s.Reload = cmp.Or(m.reload, 20)
		m.throw(step, e.Owner, typed.Launch(s.At(), physics.Heading(in.Aim).Scale(9)))
	}
	force := physics.Vec{X: float64(s.GoX) * cmp.Or(m.thrust, 14)}
	if in.Boost && s.Coins > 0 {
		s.Coins--
		force.X *= 3
	}
	return force
}

func (m rinkModel) throw(step *netcode.Step, seat schema.Seat, body typed.Body) {
	id, _ := m.darts.Spawn(step, seat, dart{Body: body, Fuse: cmp.Or(m.fuse, 25)})
	if m.dud {
		step.Remove(id)
	}
}

type rinkRules struct {
	netcode.BaseRules
	netcode.Observer
	room *netcode.Room
	bot  schema.Seat
	each []func(*netcode.Room)
}

func (r *rinkRules) Join(seat schema.Seat) {
	skaters.Spawn(r.room, seat, skater{Body: typed.BodyAt(physics.Vec{X: -1 - 1.5*float64(seat%4), Y: 0.1}, 0)})
}

func (r *rinkRules) Leave(seat schema.Seat) {
	for e := range skaters.All(r.room.State()) {
		if e.Owner == seat {
			r.room.Remove(e.ID)
		}
	}
}

// Handle leaves a field out of its range until the next Move has run.
func (r *rinkRules) Handle(seat schema.Seat, _ netcode.Request) string {
	skaters.For(r.room.State(), seat).Coins = 120
	return ""
}

func (r *rinkRules) Tick([]*netcode.Verdict) {
	switch r.room.CurrentTick() % 100 {
	case 30:
		r.bot = r.room.AddBot("Bot")
	case 50:
		for e, s := range skaters.All(r.room.State()) {
			s.Hits++
			e.Life++
		}
		_ = cheers.Tell(r.room, netcode.Event{}, cheer{Loudness: 0.3, Text: "go on"}) // it is short enough
	case 70:
		for e := range darts.All(r.room.State()) {
			r.room.Remove(e.ID)
		}
	case 90:
		r.room.RemoveBot(r.bot)
	}
	r.room.Steer(r.bot, rink.Pack(rinkInput{GoX: 1}))
	for _, act := range r.each {
		act(r.room)
	}
}

func changeMapAt(tick schema.Tick) func(*netcode.Room) {
	return func(room *netcode.Room) {
		if room.CurrentTick() == tick {
			_ = room.ChangeSetup([]byte(wideMap)) // the rink takes any setup
		}
	}
}

// rinkMatch is what is left of a match.
type rinkMatch struct {
	paths   []string
	records []*core.Record
	frames  []*netcode.Frame // some of the first player's
}

// playRink plays about 7 s, with joins, requests, a leave, an outage and a stall. The rules call each function on every tick.
func playRink(t *testing.T, game *netcode.Game, seed uint64, each ...func(*netcode.Room)) (match rinkMatch) {
	t.Helper()
	archive := &replay.Archive{Dir: t.TempDir()}
	synctest.Test(t, func(t *testing.T) {
		config := netcode.ServerConfig{Game: game, NewRules: func(room *netcode.Room) netcode.Rules {
			return &rinkRules{Observer: archive.Follow(room, replay.Meta{Game: game, Title: "the rink"}), room: room, each: each}
		}}
		nettest.OnTick(&config, func(room *netcode.Room, _ []netcode.Event, _ []*netcode.Verdict) {
			match.records = append(match.records, room.Record().Unpack())
		})
		w := nettest.New(t, seed, config)
		dice := rand.New(rand.NewPCG(seed, 0))
		join := func(name string) *nettest.Player {
			p := w.Join(netcode.ClientConfig{Name: name}, link.Config{RTT: 80 * time.Millisecond, Loss: 0.05})
			p.Pilot = func(*netcode.Client, *netcode.View) schema.Input {
				return rink.Pack(rinkInput{
					GoX: min(dice.Int32N(5)-1, 1), Aim: 1.5, Throw: dice.IntN(30) == 0, Boost: dice.IntN(4) == 0, Mood: 1<<63 + 1,
				})
			}
			w.Await(name+" to join", 10*time.Second, p.Live)
			return p
		}
		ada := join("Ada")
		w.Run(time.Second)
		bo := join("Bo")
		if _, err := beg.Send(ada.Client, struct{}{}); err != nil {
			t.Fatal(err)
		}
		ada.OnFrame = func(*netcode.View) { match.frames = append(match.frames, ada.Client.Capture()) }
		w.Run(time.Second)
		ada.OnFrame = nil
		ada.Freeze(time.Second)
		w.Run(2 * time.Second)
		time.Sleep(500 * time.Millisecond) // the server stalls
		w.Run(time.Second)
		bo.Quit()
		w.Run(time.Second)
		w.Server.Close(time.Now())
	})
	match.paths, _ = filepath.Glob(filepath.Join(archive.Dir, "*")) // the pattern is sound
	return match
}

var fixtures = flag.String("fixtures", "", "write a recording of the rink to this `folder`, for a new format version's tests")

func TestWriteFixtures(t *testing.T) {
	if *fixtures == "" {
		t.Skip("only with -fixtures")
	}
	data, err := os.ReadFile(playRink(t, rinkGame(tuning{}), 1).paths[0])
	if err == nil {
		err = os.WriteFile(filepath.Join(*fixtures, fmt.Sprintf("rink-v%d.replay", replay.Version)), data, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}
