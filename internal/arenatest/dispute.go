package arenatest

import (
	"io"
	"path/filepath"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/physics"
)

// Dispute is the files of one round, in a folder of their own.
type Dispute struct{ Server, Ada, Bo string }

// RecordDispute stages a round in which Ada fires three shots at Bo: one goes wide, one hits, and one is dodged. Then
// Bo is killed. The clips begin later than the server's recording. Rounds with different gaps are unrelated.
func RecordDispute(t *testing.T, gap float64) (d Dispute) {
	t.Helper()
	dir := t.TempDir()
	Play(t, Setup{Seed: 1, Map: Map(40, 22), Record: dir}, func(t *testing.T, a *Arena) {
		ada, bo := a.Enter("Ada", "rtt=200ms"), a.Enter("Bo", "rtt=60ms")
		frames := map[*Player][]*netcode.Frame{}
		for _, p := range []*Player{ada, bo} {
			p.Watch = func() { frames[p] = append(frames[p], p.Client.Capture()) }
		}
		stand := func(apart float64) {
			a.Rules.Place(ada.Seat(), physics.Vec{X: 10, Y: 10})
			a.Rules.Place(bo.Seat(), physics.Vec{X: 10 + apart, Y: 10})
			a.Run(time.Second)
		}
		fire := func(wide float64) {
			ada.Press(game.Input{Fire: true, Target: ada.Scene.Player(bo.Seat()).At.Add(physics.Vec{Y: wide})})
			a.Run(time.Second)
		}
		stand(gap)
		fire(1)
		fire(0)
		stand(1.3)
		bo.Press(game.Input{Move: physics.Vec{Y: 1}, Dash: true})
		a.Run(80 * time.Millisecond)
		fire(0)
		a.Rules.Kill(bo.Seat(), ada.Seat())
		a.Run(time.Second)
		a.Server.Close(time.Now())

		rounds, _ := filepath.Glob(filepath.Join(dir, "*"+replay.Extension)) // the pattern is sound
		if len(rounds) != 1 {
			t.Fatalf("the server recorded %v", rounds)
		}
		save := func(p *Player) string {
			meta, _ := Meta(p.View)
			path, err := replay.Save(dir, "clip", func(w io.Writer) error { return replay.SaveFrames(w, meta, frames[p]) })
			if err != nil {
				t.Fatal(err)
			}
			return path
		}
		d = Dispute{rounds[0], save(ada), save(bo)}
	})
	return d
}

// Meta describes a client's recording of frames like a view. It reports false until the map has come.
func Meta(view *netcode.View) (replay.Meta, bool) {
	world, ok := view.Model.(*game.World)
	if !ok {
		return replay.Meta{}, false
	}
	return replay.Meta{Game: game.New(), Setup: view.Setup, Title: world.Level.Name}, true
}
