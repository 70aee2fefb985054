package host_test

import (
	"bytes"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

// The game of these tests has walkers who each hold a card that only they may read, and who can hide and shoot.

type walker struct {
	typed.Body
	Card   int32 `net:"max=99,owner"`
	Steps  int32 `net:"max=1000000"`
	Hiding typed.Flag
}

type controls struct {
	Walk, Hide bool
	Fire       bool `net:"trigger"`
}

type (
	line struct {
		Text string `net:"max=40"`
	}
	bell struct{ Rings int32 }
)

var (
	def     = typed.New[controls]("Card Walk/1")
	walkers = typed.Kind[walker](def, "walker", schema.Avatar)
	say     = typed.Request[line](def, "say")
	said    = typed.Event[line](def)
	rang    = typed.Event[bell](def)
	shared  = def.Game(netcode.Game{AllowPartner: true, NewModel: func([]byte) (netcode.Model, error) { return model{}, nil }})
)

type model struct{}

func (model) Move(step *netcode.Step) {
	for e, w := range walkers.All(step.State) {
		in, known := def.Input(step, e.Owner)
		if known && in.Walk {
			w.Steps++
		}
		if known {
			w.Hiding = typed.FlagOf(in.Hide)
		}
	}
}

type rules struct {
	netcode.BaseRules
	room *netcode.Room
}

func cardOf(seat schema.Seat) int32 { return 40 + int32(seat) }

func (r *rules) Join(seat schema.Seat)  { walkers.Spawn(r.room, seat, walker{Card: cardOf(seat)}) }
func (r *rules) Leave(seat schema.Seat) { r.room.Remove(walkers.ID(seat)) }

func (r *rules) Tick(fired []*netcode.Verdict) {
	for _, v := range fired {
		v.Trace.To.X = 1
	}
}

func (r *rules) Sees(_ schema.Seat, e *schema.Entity) bool { return !walkers.Of(e).Hiding.On() }

// Handle repeats a line, and rings once for everyone and twice for the speaker alone.
func (r *rules) Handle(seat schema.Seat, request netcode.Request) string {
	words, ok := say.Read(request)
	if !ok {
		return "unknown request"
	}
	_ = said.Tell(r.room, netcode.Event{Seat: seat}, words)
	_ = rang.Tell(r.room, netcode.Event{}, bell{1})
	_ = rang.Tell(r.room, netcode.Event{Among: schema.GroupOf(seat)}, bell{2})
	return ""
}

// plainGame has only what is required.
func plainGame() host.Game {
	return host.Game{Game: shared, NewRules: func(room *netcode.Room) netcode.Rules { return &rules{room: room} }}
}

// roundRules play whichever round the test says.
type roundRules struct {
	rules
	round *host.Round
}

func (r *roundRules) CurrentRound() host.Round { return *r.round }

func gameOfRounds(round *host.Round) host.Game {
	game := plainGame()
	game.NewRules = func(room *netcode.Room) netcode.Rules { return &roundRules{rules{room: room}, round} }
	return game
}

// match is a hosted game in virtual time, with a data folder.
type match struct {
	*nettest.World
	t       *testing.T
	game    host.Game
	options host.Options
}

func play(t *testing.T, game host.Game, options host.Options, story func(t *testing.T, m *match)) {
	t.Helper()
	options.Data = t.TempDir()
	if options.Server.Checkpoints != "" {
		options.Server.Checkpoints = filepath.Join(options.Data, "checkpoints")
	}
	synctest.Test(t, func(t *testing.T) {
		m := &match{t: t, game: game, options: options}
		m.World = nettest.New(t, 1, m.config())
		story(t, m)
	})
}

var withCheckpoints = host.Options{Server: netcode.ServerConfig{Checkpoints: "in the data folder"}}

func (m *match) config() netcode.ServerConfig {
	m.t.Helper()
	config, err := host.Config(m.game, m.options)
	check(m.t, err)
	return config
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (m *match) enter(name string) *nettest.Player {
	p := m.Join(netcode.ClientConfig{Name: name}, link.Config{})
	m.Await(name+" to play", 5*time.Second, p.Live)
	return p
}

// crashAndRestart returns once some players have resumed.
func (m *match) crashAndRestart(players ...*nettest.Player) {
	m.Crash()
	m.Run(time.Second)
	m.Restart(m.config())
	for _, p := range players {
		resumes := p.View.Stats.Resumes
		m.Await("a player to resume", 20*time.Second, func() bool { return p.View.Stats.Resumes > resumes && p.Live() })
	}
}

// ask returns a download that is done.
func (m *match) ask(p *nettest.Player) *host.Download {
	d := host.AskForRound(p.Client)
	m.Await("the download", time.Minute, func() bool { return d.Poll(p.View) })
	return d
}

func (m *match) download(p *nettest.Player) *replay.Recording {
	m.t.Helper()
	d := m.ask(p)
	check(m.t, d.Err)
	return read(m.t, d.Data)
}

func read(t *testing.T, data []byte) *replay.Recording {
	t.Helper()
	r, err := replay.Read(bytes.NewReader(data), int64(len(data)))
	check(t, err)
	return r
}

// finished returns the server's own recordings that are complete, the newest first.
func (m *match) finished() (paths []string, infos []replay.Info) {
	synctest.Wait()
	for path, info := range (&replay.Archive{Dir: host.ReplayDir(m.options.Data)}).Finished("") {
		paths = append(paths, path)
		infos = append(infos, info)
	}
	return paths, infos
}

func (m *match) isOpen() bool { return len(m.Server.Status(time.Now()).Rooms) > 0 }
