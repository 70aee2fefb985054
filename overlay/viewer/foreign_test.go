package viewer_test

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

func TestARecordingOfAnotherGameIsDrawnFromTheFileAlone(t *testing.T) {
	round, _ := recordClimb(t)
	w, v := watch(t, otherGame(), round)
	w.Press(ebiten.KeyDigit5)
	w.See("A recording of climb/1, on the cliff", "Drawn from the recording alone", "Ada", "Bo", "bell", "bell_rang (times 2)")
	lacks(t, w, "no walls", "erif")
	main := v.State().Main
	if walls := core.GeometryOf(main.Model).Walls; len(walls) != 3 {
		t.Errorf("the picture has %d walls, want 3", len(walls))
	}
	floor, ada := main.At(core.Point{}), drawnAt(v, 1)
	if !(ada.Y < floor.Y) || !main.Camera.Area.Holds(ada) || !main.Camera.Area.Holds(floor) {
		t.Errorf("Ada is drawn at %v and the floor at %v, want her above it, and both within %v", ada, floor, main.Camera.Area)
	}
	w.Press(ebiten.KeyX)
	w.See("bell_rang (times 3)")
	w.Press(ebiten.KeyHome, ebiten.KeyN)
	w.See("Ada's shot hit Bo", "Ada → Bo", "judged")
}

func TestNoWordOfTheProgramsGameReachesAnothersRecording(t *testing.T) {
	round, _ := recordClimb(t)
	w, _ := watch(t, otherGame(), round)
	ownWords := []string{"kill", "goal", "ball", "grenade"}
	w.Press(ebiten.KeyI)
	w.Click("any result", "hits", "misses", "misses that looked like hits", "not fired")
	w.Click("any reason", "hit", "off target", "in cover", "blocked", "too much lag", "dodged", "shooter moved", "already gone")
	w.Click("not allowed", "launched", "hit no one", "ruling")
	w.See("rulings", "hit a prop")
	w.Click("hit a prop")
	w.Press(ebiten.KeyEnd, ebiten.KeyX, ebiten.KeyF1)
	w.See("past a prop", "There is no later event.", "Next event")
	lacks(t, w, ownWords...)
}

func TestEveryFieldAndInputOfAServersRecordingCanBeRead(t *testing.T) {
	round, _ := recordClimb(t)
	w, _ := watch(t, otherGame(), round)
	w.Press(ebiten.KeyDigit5, ebiten.KeyF3)
	w.Click("State")
	w.See("purse", "701", "Inputs on this tick", "walk 1, fire 0", "walk 0, fire 0")
	w.Click(fmt.Sprint("tally ", tallies.IDAt(0)))
	w.See("seed", strconv.FormatUint(tallySeed, 10))
}

func TestAClipOfAnotherGameHasItsCorrectionsAndBothSides(t *testing.T) {
	round, clip := recordClimb(t)
	w, v := watch(t, otherGame(), clip, round)
	w.Press(ebiten.KeyN)
	w.See("Shooter: Ada", "a reconstruction", "The server's truth", "Target: Bo", "really seen", "Drawn from the recording alone")
	w.Press(ebiten.KeyHome, ebiten.KeyC)
	w.See("cm out of place")
	bodies := v.State().Sides[0].History.Last().Bodies
	if !slices.ContainsFunc(bodies, func(b core.Body) bool { return b.Predicted.Known }) {
		t.Errorf("Bo's screen has the bodies %v, want a predicted one", bodies)
	}
}

func TestAClipCutFromAnotherGamesRecordingKeepsItsWalls(t *testing.T) {
	round, _ := recordClimb(t)
	w, _ := watch(t, otherGame(), round)
	w.Press(ebiten.KeyDigit2, ebiten.KeyBracketLeft, ebiten.KeyF8)
	w.See("Saved the clip")
	files, _ := filepath.Glob(filepath.Join(w.Env().Store().Dir, "*"+replay.Extension))
	if len(files) != 1 {
		t.Fatalf("saved %v, want one clip", files)
	}
	info, err := replay.Stat(files[0])
	if err != nil || info.Game.Name != "climb/1" || !info.Game.YUp || info.Geometry == nil {
		t.Errorf("got %+v, %v; want a clip of climb/1 with Y upward and its geometry", info.Meta, err)
	}
}

func TestAVersionThatRefusesTheMapStillShowsTheRecording(t *testing.T) {
	round, _ := recordClimb(t)
	game := climbGame(nil)
	game.Viewer.Model = func(replay.Info) (core.Model, error) { panic("no cliffs") }
	w, _ := watch(t, game, round)
	w.Press(ebiten.KeyDigit5)
	w.See("Drawn from the recording alone", "no cliffs", "Ada")
}

func TestOlderRecordingsShowTheirBodiesUnderASteadyCamera(t *testing.T) {
	for _, name := range []string{"server-v1", "client-v1", "server-v2", "client-v2", "quest-v2", "server-v3", "client-v3"} {
		t.Run(name, func(t *testing.T) {
			w, v := watch(t, climbGame(nil), filepath.Join("../../netcode/replay/testdata", name+replay.Extension))
			w.See("holds no walls or shapes")
			info := v.State().Recording.Info()
			camera := v.State().Main.Camera
			seen := 0
			for at := time.Duration(0); at < info.Duration; at += info.Duration/10 + 1 {
				v.Seek(at)
				w.Step(widget.Input{})
				main := v.State().Main
				if main.Camera != camera {
					t.Fatalf("at %v the camera is %+v, want it still at %+v", at, main.Camera, camera)
				}
				for _, it := range main.Frame().Items {
					if info.Game.Schema.Kinds[it.Kind].Role != schema.Avatar {
						continue
					}
					seen++
					if !camera.Area.Holds(main.At(it.At())) {
						t.Errorf("at %v a player is at %v, want them within the view of %v", at, it.At(), main.World)
					}
				}
			}
			if seen == 0 {
				t.Error("no picture has a player, want some")
			}
			lacks(t, w, "erif")
		})
	}
}

func TestADragMovesAFlippedPictureWithTheMouse(t *testing.T) {
	round, _ := recordClimb(t)
	w, v := watch(t, climbGame(nil), round)
	w.Press(ebiten.KeyDigit5)
	start := paint.Pt(640, 200)
	w.Frame(w.Env().Now, widget.Input{Mouse: start, Wheel: 8}, w.Pad)
	drag := func(by float64) {
		w.Frame(w.Env().Now, widget.Input{Mouse: start, Down: true, Pressed: true}, w.Pad)
		for range 2 {
			w.Frame(w.Env().Now, widget.Input{Mouse: start.Add(by, by), Down: true}, w.Pad)
		}
		w.Step(widget.Input{})
	}
	drag(10)
	before := drawnAt(v, 1)
	drag(30)
	if after := drawnAt(v, 1); math.Abs(after.X-before.X-30) > 0.5 || math.Abs(after.Y-before.Y-30) > 0.5 {
		t.Errorf("a drag of 30 right and down moved Ada from %v to %v, want her to go with it", before, after)
	}
}
