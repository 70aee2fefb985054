package game

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/sim"
	"github.com/hindsight/hindsight/physics"
)

// duel is two players on the ring, 150 ms from the server.
type duel struct {
	*nettest.World
	a, b       *nettest.Player
	state      *schema.State // the server's
	recordings string
}

func inDuel(t *testing.T, story func(t *testing.T, d *duel)) {
	synctest.Test(t, func(t *testing.T) {
		d := &duel{recordings: t.TempDir()}
		config, err := host.Config(Definition(), host.Options{Record: d.recordings})
		if err != nil {
			t.Fatal(err)
		}
		nettest.OnTick(&config, func(room *netcode.Room, _ []netcode.Event, _ []*netcode.Verdict) { d.state = room.State() })
		config.Strict = true
		d.World = nettest.New(t, 1, config)
		d.a = d.Join(netcode.ClientConfig{}, link.Config{RTT: 150 * time.Millisecond})
		d.b = d.Join(netcode.ClientConfig{}, link.Config{RTT: 150 * time.Millisecond})
		d.Run(3 * time.Second)
		d.puck(d.a).SetAt(physics.Vec{X: -4, Y: -3})
		d.puck(d.b).SetAt(physics.Vec{X: 4, Y: -5})
		d.Run(time.Second)
		story(t, d)
	})
}

func id(p *nettest.Player) schema.ID { return Pucks.ID(p.View.Status.Seat) }

func (d *duel) puck(p *nettest.Player) *Puck { return Pucks.Get(d.state, id(p)) }

func (d *duel) aim() float64 {
	from := physics.Vec(d.a.View.Item(id(d.a)).At())
	to := physics.Vec(d.a.View.Item(id(d.b)).At())
	return to.Sub(from).Angle()
}

// shoot has a fire at where they see b, and returns whether that earned a coin.
func (d *duel) shoot() bool {
	coins := d.puck(d.a).Coins
	d.a.Input = Def.Pack(Input{Fire: true, Aim: d.aim()})
	d.Run(300 * time.Millisecond)
	return d.puck(d.a).Coins > coins
}

func TestAKeyMovesThePuckBeforeTheServerKnows(t *testing.T) {
	inDuel(t, func(t *testing.T, d *duel) {
		d.a.Input = Def.Pack(Input{GoX: 1})
		d.Run(60 * time.Millisecond)
		shown := d.a.View.Item(id(d.a)).At().X
		truth := d.puck(d.a).At().X
		if shown <= -4 || truth != -4 {
			t.Errorf("the player is shown at %g, and the server has them at %g", shown, truth)
		}
	})
}

func TestAShotHitsWhereARunnerWasSeenAndIsRecorded(t *testing.T) {
	inDuel(t, func(t *testing.T, d *duel) {
		d.b.Input = Def.Pack(Input{GoY: 1})
		d.Run(900 * time.Millisecond)
		if !d.shoot() {
			t.Fatal("the shot missed")
		}
		if p := d.a.View.Shots[0].Verdict.Trace.Pose(id(d.b)); p.Now.Dist(p.At) < 1.5*Radius {
			t.Errorf("it would have hit without a rewind: %+v", p)
		}
		d.Server.Close(time.Now())
		files, _ := os.ReadDir(d.recordings)
		if len(files) != 1 {
			t.Fatalf("the recordings are %v", files)
		}
		r, err := replay.Open(filepath.Join(d.recordings, files[0].Name()))
		if err != nil {
			t.Fatal(err)
		}
		defer r.Close()
		if info := r.Info(); info.Truncated || len(info.Players) != 2 || len(r.Shots()) != 1 {
			t.Errorf("the recording has %d shots: %+v", len(r.Shots()), info)
		}
	})
}

func TestACloakHidesFromAfar(t *testing.T) {
	inDuel(t, func(t *testing.T, d *duel) {
		d.b.Input = Def.Pack(Input{Cloak: true})
		d.Run(500 * time.Millisecond)
		if d.a.Client.Capture().Truth.Find(id(d.b)) != nil {
			t.Error("the cloaked player was sent")
		}
		d.puck(d.a).SetAt(physics.Vec{X: 2, Y: -5})
		d.Await("the cloaked player to show nearby", time.Second, func() bool { return d.a.View.Item(id(d.b)) != nil })
	})
}

func TestAPlayerIsSafeDuringAnOutage(t *testing.T) {
	inDuel(t, func(t *testing.T, d *duel) {
		d.b.Link.SetUnplugged(true)
		d.Run(3 * time.Second)
		if d.shoot() {
			t.Error("an absent player was shoved")
		}
		d.b.Link.SetUnplugged(false)
		d.Await("the player to resume", 5*time.Second, d.b.Live)
		d.Run(500 * time.Millisecond) // to reload
		if !d.shoot() {
			t.Error("the player is still safe")
		}
	})
}

func TestBotsOnABadLinkMeetNothingUnexplained(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var tally sim.Tally
		var audit sim.Audit
		server, err := host.Config(Definition(), host.Options{})
		if err != nil {
			t.Fatal(err)
		}
		client := netcode.ClientConfig{Game: newGame()}
		server.Strict = true
		audit.WatchServer(&server)
		audit.WatchClient(&client)
		tally.Watch(&client)
		w := nettest.New(t, 1, server)
		defer w.Server.Close(time.Now())
		var clients []*netcode.Client
		for seed := range uint64(4) {
			p := w.Join(client, link.Config{RTT: 150 * time.Millisecond, Jitter: 15 * time.Millisecond, Loss: 0.05})
			p.Pilot = Definition().Pilot(seed)
			clients = append(clients, p.Client)
		}
		w.Run(15 * time.Second)
		r := tally.Report(clients, 15*time.Second)
		causes := r.Corrections.ByCause
		if causes.Contact == 0 || causes.Unexplained > 0 || r.Shots.Confirmed < 5 || len(audit.Violations()) > 0 {
			t.Errorf("want some contacts, five hits, and nothing unexplained or violated; got %v%q", r, audit.Violations())
		}
	})
}

func TestABoltFliesAndShoves(t *testing.T) {
	inDuel(t, func(t *testing.T, d *duel) {
		d.a.Input = Def.Pack(Input{Throw: true, Aim: d.aim()})
		d.Run(time.Second)
		shots := d.b.View.Shots
		if len(shots) != 1 || !shots[0].Verdict.Impact || d.puck(d.a).Coins != 1 || d.puck(d.b).At().X < 5 {
			t.Errorf("the target is at %v, and was told of %+v", d.puck(d.b).At(), shots)
		}
	})
}

func TestWordsReachEveryone(t *testing.T) {
	inDuel(t, func(t *testing.T, d *duel) {
		var heard []string
		d.b.OnFrame = func(v *netcode.View) {
			for _, line := range Said.All(v.Events) {
				heard = append(heard, line.Text)
			}
		}
		if _, err := Say.Send(d.a.Client, Words{"hello"}); err != nil {
			t.Fatal(err)
		}
		d.Run(time.Second)
		if !slices.Equal(heard, []string{"hello"}) {
			t.Errorf("heard %q, want hello", heard)
		}
	})
}
