package scene

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// watch opens one of the recordings that every version must play, and pauses it at its start.
func watch(t *testing.T, name string) (*window, *viewer) {
	w := open(t, func(o *Options) {
		var err error
		if o.Replay, err = OpenRecording(filepath.Join("../../../../netcode/replay/testdata", name)); err != nil {
			t.Fatal(err)
		}
	})
	v := w.screen.(*viewer)
	w.until("the marks", func() bool { return v.notes == nil })
	w.press(ebiten.KeySpace, ebiten.KeyHome)
	return w, v
}

func TestKeysPlayAtEverySpeedBothWaysAndStepByOneTick(t *testing.T) {
	w, v := watch(t, "server-v1.replay")
	played := func(d time.Duration) float64 {
		from, start := v.transport.at, w.now
		w.pass(d)
		return float64(v.transport.at-from) / float64(w.now.Sub(start))
	}
	about := func(got, want float64) bool { return got/want > 0.9 && got/want < 1.01 }
	w.press(ebiten.KeyK, ebiten.KeyArrowDown, ebiten.KeyArrowDown, ebiten.KeyArrowDown, ebiten.KeyArrowDown)
	w.want(about(played(time.Second), 0.1), "a tenth of the speed at the slowest")
	w.press(slices.Repeat([]ebiten.Key{ebiten.KeyArrowUp}, 7)...)
	w.want(about(played(300*time.Millisecond), 8), "eight times the speed at the fastest")
	w.press(ebiten.KeyR)
	w.want(about(played(100*time.Millisecond), -8), "that speed backwards")

	tick := func() float64 { return v.Frames(v.transport.at, 0, 0)[0].Predicted }
	w.press(ebiten.KeyPeriod)
	from := tick()
	w.press(ebiten.KeyPeriod, ebiten.KeyPeriod, ebiten.KeyComma)
	w.want(!v.transport.playing && tick()-from > 0.99 && tick()-from < 1.01, "a pause, one tick on")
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
				v.transport.seek(moment)
				w.step(widget.Input{})
				return picture{slices.Clone(w.ui.Labels()), w.ui.Triangles()}
			}
			w.press(ebiten.KeyF3, ebiten.KeyV)
			const stride = 70 * time.Millisecond
			var straight []picture
			for moment := time.Duration(0); moment < v.transport.length; moment += stride {
				straight = append(straight, at(moment))
			}
			for i := range straight {
				n := i * 7919 % len(straight)
				if got := at(time.Duration(n) * stride); !reflect.DeepEqual(got, straight[n]) {
					t.Errorf("at %v a seek gives\n%v\nand straight playback\n%v", time.Duration(n)*stride, got, straight[n])
				}
			}
		})
	}
}

func TestTheInspectorGoesThroughEveryTriggerPull(t *testing.T) {
	w, v := watch(t, "server-v1.replay")
	w.want(len(v.inspector.shots) > 3, "some shots")
	for i := range v.inspector.shots {
		w.press(ebiten.KeyN)
		shot := &v.inspector.shots[i]
		w.want(v.inspector.chosen == i && v.transport.at == shot.At, "the next shot, at its moment")
		w.see(shot.Explain(v.info.Game), "Rewind asked for")
		if _, judged := shot.Target(); judged != nil {
			w.see("judged", "Really, by then")
		}
	}
}

func TestFollowingAsSeenIsCalledAReconstructionAndADragMovesOnlyTheCamera(t *testing.T) {
	w, v := watch(t, "server-v1.replay")
	w.press(ebiten.KeyDigit2)
	w.see("All that the server knew")
	w.click("As they saw it")
	first := v.info.Players[0]
	w.see("A reconstruction of what " + first.Name + " saw")
	w.want(v.arena.Scene.Seat == first.Seat && v.angle.Centre == v.arena.Scene.Me().At, "their eye and their camera")
	from := v.arena.Camera.Centre
	for i, x := range []float64{600, 630, 660} {
		w.frame(w.now, widget.Input{Mouse: paint.Pt(x, 50), Down: true, Pressed: i == 0}, w.pad)
	}
	w.see("A reconstruction")
	w.want(v.angle.Centre.X < from.X, "the camera dragged")
}

func TestAMarkedClipIsSavedAndADamagedFileSaysWhy(t *testing.T) {
	w, v := watch(t, "server-v1.replay")
	w.press(ebiten.KeyDigit2, ebiten.KeyBracketLeft, ebiten.KeyDigit7, ebiten.KeyBracketRight, ebiten.KeyF8)
	w.see("Saved the clip")
	dir := match.ReplayDir(w.Data)
	files := listReplays(dir)
	w.want(len(files) == 1 && (files[0].info.Duration-v.info.Duration/2).Abs() < 40*time.Millisecond, "half of the recording")
	if err := os.WriteFile(filepath.Join(dir, "empty.replay"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	w.press(ebiten.KeyEscape)
	w.see("empty.replay cannot be played")
	w.see(strings.TrimSuffix(files[0].name, ".replay"))
	w.click("empty.replay cannot be played: choose it to see why")
	w.see("That recording cannot be played", "is empty")
}
