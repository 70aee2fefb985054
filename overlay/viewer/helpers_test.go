package viewer_test

import (
	"io"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/shell/shelltest"
	"github.com/hindsight/hindsight/overlay/viewer"
	"github.com/hindsight/hindsight/overlay/widget"
)

// recordClimb plays five seconds in which Ada walks towards Bo and shoots at him. It returns the server's recording
// and Bo's clip, each in a folder of its own.
func recordClimb(t *testing.T) (round, clip string) {
	return recordStory(t, func(w *nettest.World, ada, bo *nettest.Player, film func(*nettest.Player)) {
		film(bo)
		for i := range 4 {
			ada.Input = climb.Pack(climbInput{Walk: 1, Fire: i > 0})
			w.Run(time.Second)
		}
	})
}

// climbStory is what Ada and Bo do. It calls film with the one whose clip is wanted.
type climbStory func(w *nettest.World, ada, bo *nettest.Player, film func(*nettest.Player))

// recordStory returns the server's recording of a story, and the clip.
func recordStory(t *testing.T, story climbStory) (round, clip string) {
	roundDir, clipDir := t.TempDir(), t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		game := climbGame(nil).Server.Game
		meta := replay.Meta{Game: game, Title: "the cliff"}
		archive := &replay.Archive{Dir: roundDir}
		newRules := func(room *server.Room) server.Rules {
			return struct {
				*climbRules
				server.Observer
			}{newClimbRules(room), archive.Follow(room, meta)}
		}
		w := nettest.New(t, 1, server.Config{Game: game, NewRules: newRules})
		over := link.Config{RTT: 100 * time.Millisecond}
		ada := w.Join(client.Config{Name: "Ada"}, over)
		w.Await("Ada to join", 5*time.Second, ada.Live)
		bo := w.Join(client.Config{Name: "Bo"}, over)
		w.Await("Bo to join", 5*time.Second, bo.Live)
		var frames []*core.Frame
		story(w, ada, bo, func(p *nettest.Player) {
			p.OnFrame = func(*core.View) { frames = append(frames, p.Client.Capture()) }
		})
		var err error
		clip, err = replay.Save(clipDir, "clip", func(w io.Writer) error { return replay.SaveFrames(w, meta, frames) })
		if err != nil {
			t.Fatal(err)
		}
	})
	files, err := filepath.Glob(filepath.Join(roundDir, "*"+replay.Extension))
	if err != nil || len(files) != 1 {
		t.Fatalf("the server recorded %v, %v; want one file", files, err)
	}
	return files[0], clip
}

// otherGame returns a game that is not climb, and whose own words and drawing must not reach a recording of climb.
func otherGame() shell.Game {
	other := climbGame(nil)
	renamed := *other.Server.Game
	renamed.Name = "other/1"
	renamed.YUp = false
	other.Server.Game = &renamed
	other.Look.Draw = func(p *overlay.Picture) { p.Text("grenade", p.Area.Centre(), paint.Plain(12, paint.Bright)) }
	other.Viewer = viewer.Config{
		HighlightName: "kill or goal", HighlightLegend: "kill", Rulings: "goal?", PropHit: "ball", PropMissed: "ball",
	}
	return other
}

// watch opens recordings in a game's window, and pauses them at their start.
func watch(t *testing.T, game shell.Game, paths ...string) (*shelltest.Window, *viewer.Inspector) {
	w := shelltest.Open(t, game, func(o *shell.Options) {
		var err error
		o.Replay, err = viewer.Open(game.Server.Game, game.Viewer, screen.Recordings{Paths: paths})
		if err != nil {
			t.Fatal(err)
		}
	})
	v := w.Screen().(*viewer.Viewer).Inspector
	w.Press(ebiten.KeySpace, ebiten.KeyHome)
	w.Until("the recordings to be read", func() bool { return v.State().Loaded })
	w.Step(widget.Input{})
	return w, v
}

// lacks fails the test if the screen has any of some texts.
func lacks(t *testing.T, w *shelltest.Window, texts ...string) {
	t.Helper()
	shown := w.Text()
	for _, text := range texts {
		if strings.Contains(shown, text) {
			t.Errorf("the screen says %q, want no %q", shown, text)
		}
	}
}

// drawnAt returns where the main picture has a seat's climber.
func drawnAt(v *viewer.Inspector, seat schema.Seat) paint.Point {
	p := v.State().Main
	return p.At(p.Frame().Avatar(v.State().Recording.Info().Game.Schema, seat).At())
}
