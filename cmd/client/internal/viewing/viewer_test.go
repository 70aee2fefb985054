package viewing_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/viewing"
	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/viewer"
	"github.com/hindsight/hindsight/overlay/widget"
)

// watch opens one of the recordings that every version must play, and pauses it at its start. It is a copy in a folder of
// its own, since the news of a related one would come at any moment.
func watch(t *testing.T, name string) (*windowtest.Window, *viewer.Inspector) {
	alone := filepath.Join(t.TempDir(), name)
	data, err := os.ReadFile(filepath.Join("../../../../netcode/replay/testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(alone, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return open(t, alone)
}

func open(t *testing.T, paths ...string) (*windowtest.Window, *viewer.Inspector) {
	w := windowtest.Open(t, func(o *shell.Options) {
		var err error
		o.Replay, err = viewer.Open(game.New(), viewing.Config(), screen.Recordings{Paths: paths})
		if err != nil {
			t.Fatal(err)
		}
	})
	v := w.Screen().(*viewer.Viewer).Inspector
	w.Until("the marks", func() bool { return v.State().Loaded })
	w.Press(ebiten.KeySpace, ebiten.KeyHome)
	return w, v
}

func TestKeysPlayAtEverySpeedBothWaysAndStepByOneTick(t *testing.T) {
	w, v := watch(t, "server-v1.replay")
	plays := func(how string, d time.Duration, want float64) {
		t.Helper()
		from, start := v.State().At, w.Env().Now
		w.Pass(d)
		got := float64(v.State().At-from) / float64(w.Env().Now.Sub(start))
		if about := got/want > 0.9 && got/want < 1.01; !about {
			t.Errorf("the speed %s is %g, want about %g", how, got, want)
		}
	}
	w.Press(ebiten.KeyK, ebiten.KeyArrowDown, ebiten.KeyArrowDown, ebiten.KeyArrowDown, ebiten.KeyArrowDown)
	plays("at the slowest", time.Second, 0.1)
	w.Press(slices.Repeat([]ebiten.Key{ebiten.KeyArrowUp}, 7)...)
	plays("at the fastest", 300*time.Millisecond, 8)
	w.Press(ebiten.KeyR)
	plays("backwards", 100*time.Millisecond, -8)

	tick := func() float64 { return v.State().Recording.Frames(v.State().At, 0, 0)[0].Predicted }
	w.Press(ebiten.KeyPeriod)
	from := tick()
	w.Press(ebiten.KeyPeriod, ebiten.KeyPeriod, ebiten.KeyComma)
	moved := tick() - from
	if oneTick := moved > 0.99 && moved < 1.01; v.State().Playing || !oneTick {
		t.Errorf("moved by %g ticks, and playing is %t; want one tick and a pause", moved, v.State().Playing)
	}
}

func TestSeekingGivesThePictureOfStraightPlaybackEffectsIncluded(t *testing.T) {
	for _, name := range []string{"server-v1.replay", "client-v1.replay"} {
		t.Run(name, func(t *testing.T) {
			w, v := watch(t, name)
			type picture struct {
				labels    []paint.Label
				triangles int
			}
			at := func(moment time.Duration) picture {
				v.Seek(moment)
				w.Step(widget.Input{})
				return picture{slices.Clone(w.Env().UI.Labels()), w.Env().UI.Triangles()}
			}
			w.Press(ebiten.KeyF3, ebiten.KeyV)
			const stride = 70 * time.Millisecond
			var straight []picture
			for moment := time.Duration(0); moment < v.State().Recording.Info().Duration; moment += stride {
				straight = append(straight, at(moment))
			}
			if len(straight) < 2 {
				t.Fatalf("the recording gives %d pictures, want several", len(straight))
			}
			if first := straight[0].triangles; !slices.ContainsFunc(straight, func(p picture) bool { return p.triangles != first }) {
				t.Errorf("every picture has %d triangles, want them to change", first)
			}
			for i := range straight {
				n := i * 7919 % len(straight)
				if got := at(time.Duration(n) * stride); !reflect.DeepEqual(got, straight[n]) {
					t.Fatalf("at %v a seek gives\n%v\nand straight playback\n%v", time.Duration(n)*stride, got, straight[n])
				}
			}
		})
	}
}

func TestTheInspectorGoesThroughEveryTriggerPull(t *testing.T) {
	w, v := watch(t, "server-v1.replay")
	if n := len(v.State().Shots); n <= 3 {
		t.Errorf("got %d shots, want more than 3", n)
	}
	for i := range v.State().Shots {
		w.Press(ebiten.KeyN)
		shot := &v.State().Shots[i]
		if v.State().Chosen != i || v.State().At != shot.At {
			t.Errorf("got shot %d at %v, want shot %d at %v", v.State().Chosen, v.State().At, i, shot.At)
		}
		w.See(shot.Explain(v.State().Recording.Info().Game), "screen was behind by")
		if _, judged := shot.Target(); judged != nil {
			w.See("By then the target had")
		}
	}
}

func TestFollowingAsSeenIsCalledAReconstructionAndADragMovesOnlyTheCamera(t *testing.T) {
	w, v := watch(t, "server-v1.replay")
	w.Press(ebiten.KeyDigit2)
	w.See("All that the server knew")
	w.Click("As they saw it")
	first := v.State().Recording.Info().Players[0]
	w.See("A reconstruction of what " + first.Name + " saw")
	if got := sceneOf(v.State().Main).Seat; got != first.Seat {
		t.Fatalf("the picture is seat %d's, want seat %d's", got, first.Seat)
	}
	if got, want := v.State().Focus.Centre, sceneOf(v.State().Main).Me().At; got != want {
		t.Errorf("the camera is at %v, want it on the player at %v", got, want)
	}
	from := v.State().Main.Camera.Centre
	for i, x := range []float64{600, 630, 660} {
		w.Frame(w.Env().Now, widget.Input{Mouse: paint.Pt(x, 90), Down: true, Pressed: i == 0}, w.Pad)
	}
	w.See("A reconstruction")
	if x := v.State().Focus.Centre.X; !(x < from.X) {
		t.Errorf("the camera's x is %g after a drag, want less than %g", x, from.X)
	}
}

func TestAMarkedClipIsSavedAndADamagedFileSaysWhy(t *testing.T) {
	w, v := watch(t, "server-v1.replay")
	w.Press(ebiten.KeyDigit2, ebiten.KeyBracketLeft, ebiten.KeyDigit7, ebiten.KeyBracketRight, ebiten.KeyF8)
	w.See("Saved the clip")
	dir := host.ReplayDir(w.Env().Data)
	files, err := filepath.Glob(filepath.Join(dir, "*"+replay.Extension))
	if err != nil || len(files) != 1 {
		t.Fatalf("saved %v, %v; want one clip", files, err)
	}
	saved, err := replay.Stat(files[0])
	if want := v.State().Recording.Info().Duration / 2; err != nil || (saved.Duration-want).Abs() >= 40*time.Millisecond {
		t.Errorf("the clip lasts %v, with the error %v; want half of the recording, %v", saved.Duration, err, want)
	}
	if err := os.WriteFile(filepath.Join(dir, "empty.replay"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	w.Press(ebiten.KeyEscape)
	w.See("empty.replay cannot be played")
	w.See(strings.TrimSuffix(filepath.Base(files[0]), ".replay"))
	w.Click("empty.replay cannot be played: choose it to see why")
	w.See("That recording cannot be played", "is empty")
}

// sceneOf reads a picture as the arena draws it.
func sceneOf(p overlay.Picture) *game.Scene {
	var scene game.Scene
	scene.Read(p.Model.(*game.World), p.Frame().Status.Seat, p.Frame().Items)
	return &scene
}
