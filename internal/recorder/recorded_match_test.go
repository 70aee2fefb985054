package recorder_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// recordedMatch is a recorded match, with the server's own account of it to hold recordings against.
type recordedMatch struct {
	*nettest.World
	t       *testing.T
	options match.Options
	rules   *game.Rules
	log     bytes.Buffer

	states   []*schema.State
	events   []netcode.Event
	verdicts []netcode.Verdict
	sent     map[seatTick]*schema.State
}

type seatTick struct {
	seat schema.Seat
	tick schema.Tick
}

func copyOf(s *schema.State) *schema.State {
	return &schema.State{Tick: s.Tick, Entities: slices.Clone(s.Entities)}
}

// recordMatch runs a story on the default map with fog, in virtual time.
func recordMatch(t *testing.T, adjust func(*match.Options), story func(*testing.T, *recordedMatch)) {
	t.Helper()
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		s := &recordedMatch{t: t, options: match.Defaults(), sent: map[seatTick]*schema.State{}}
		s.options.Seed, s.options.Bots, s.options.Record = 1, 0, dir
		adjust(&s.options)
		config, err := match.Host(netcode.ServerConfig{Log: slog.New(slog.NewTextHandler(&s.log, nil))}, s.options)
		if err != nil {
			t.Fatal(err)
		}
		newRules := config.NewRules
		config.NewRules = func(room *netcode.Room) netcode.Rules {
			rules := newRules(room)
			s.rules = match.RulesOf(rules)
			return rules
		}
		nettest.OnTick(&config, func(room *netcode.Room, events []netcode.Event, verdicts []*netcode.Verdict) {
			s.states, s.events = append(s.states, copyOf(room.State())), append(s.events, events...)
			for _, v := range verdicts {
				s.verdicts = append(s.verdicts, *v)
			}
		})
		config.Hooks.Sent = func(_ *netcode.Room, seat schema.Seat, view *schema.State) {
			s.sent[seatTick{seat, view.Tick}] = copyOf(view)
		}
		s.World = nettest.New(t, 1, config)
		story(t, s)
	})
}

func crowded(o *match.Options) { o.Bots = game.MaxPlayers }

func (s *recordedMatch) stop() { s.Server.Close(time.Now()) }

// enter starts a client, and waits until it is live.
func (s *recordedMatch) enter(name, over string) *nettest.Player {
	s.t.Helper()
	p := s.Join(netcode.ClientConfig{Name: name}, arenatest.Link(s.t, over))
	s.Await(name+" to join", 10*time.Second, p.Live)
	return p
}

// pilots starts clients that bots play, one behind each link.
func (s *recordedMatch) pilots(links ...string) (players []*nettest.Player) {
	for i, over := range links {
		p := s.Join(netcode.ClientConfig{Name: fmt.Sprint("Pilot ", i+1)}, arenatest.Link(s.t, over))
		p.Pilot, players = match.Pilot(uint64(i+1)), append(players, p)
	}
	return players
}

func (s *recordedMatch) files() []string {
	files, _ := filepath.Glob(filepath.Join(s.options.Record, "*"+replay.Extension)) // the pattern is sound
	return files
}

// recording opens the only one.
func (s *recordedMatch) recording() *replay.Recording {
	s.t.Helper()
	files := s.files()
	if len(files) != 1 {
		s.t.Fatalf("the folder holds %v, want one recording", files)
	}
	r, err := replay.Open(files[0])
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { r.Close() })
	return r
}

func readRecording(t *testing.T, data []byte) *replay.Recording {
	t.Helper()
	r, err := replay.Read(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// capture keeps every frame that a player draws.
func capture(p *nettest.Player) *[]*netcode.Frame {
	frames := new([]*netcode.Frame)
	p.OnFrame = func(*netcode.View) { *frames = append(*frames, p.Client.Capture()) }
	return frames
}

func frameAt(r *replay.Recording, at time.Duration, as schema.Seat) *netcode.Frame {
	return r.Frames(at, 0, as)[0]
}

func itemOf(f *netcode.Frame, id schema.ID) *netcode.Item {
	if i := slices.IndexFunc(f.Items, func(it netcode.Item) bool { return it.ID == id }); i >= 0 {
		return &f.Items[i]
	}
	return nil
}
