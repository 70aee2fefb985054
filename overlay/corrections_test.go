package overlay_test

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

var shownSize = regexp.MustCompile(`shown (\S+ [cm]?m) out`)

func TestAGrowingCorrectionHasOneSizeInEveryFrameAndPanel(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		shooter := d.Enter("Bo", "")
		d.Rules.Place(shooter.Seat(), home.Add(physics.Vec{X: 8}))
		d.Run(3 * time.Second)
		d.click("Status")
		sizes, stages := map[string]int{}, map[float64]bool{}
		read := func() {
			for _, match := range shownSize.FindAllStringSubmatch(strings.Join(d.texts(), " "), -1) {
				sizes[match[1]]++
			}
		}
		shooter.Press(game.Input{Fire: true, Target: home})
		for range 50 {
			d.Run(time.Second / 60)
			d.frame(widget.Input{})
			read()
			for _, c := range d.history.Last().Corrections {
				stages[c.Size()] = true
			}
		}
		expect.Above(d.t, "sizes that the correction grew through", len(stages), 5)
		if got := strings.Join(d.texts(), " "); strings.Count(got, "out of place: Bo had just hit you") != 2 {
			d.t.Errorf("the screen says %q, want the label and the list to name the hit", got)
		}
		d.overlay.Freeze(d.history)
		for range 50 {
			d.press(ebiten.KeyArrowLeft)
			read()
		}
		want := []string{core.Length(d.history.Last().Corrections[0].Size())}
		if got := slices.Sorted(maps.Keys(sizes)); !slices.Equal(got, want) {
			d.t.Errorf("got the sizes %q, want %q", got, want)
		}
	})
}

func TestARespawnIsNoCorrectionEvenWhereARecordingListsOne(t *testing.T) {
	atDesk(t, arenatest.Setup{}, slowLink, func(d *desk) {
		far := home.Add(physics.Vec{X: 30})
		d.Rules.Place(d.me.Seat(), far)
		d.Run(time.Second)
		expect.Equal(d.t, "corrections", len(d.history.Last().Corrections), 0)

		// A release once listed the way from one life to the next.
		listed := []core.Correction{{ID: 1, Predicted: core.Point(home), Authoritative: core.Point(far), Cause: core.CauseServer, Snapped: true}}
		for _, f := range d.history {
			if f.Bodies[0].Authoritative.At == core.Point(far) {
				f.Corrections = listed
			}
		}
		expect.Equal(d.t, "frames that list it", len(d.history.Last().Corrections), 1)
		expect.Equal(d.t, "marks", len(d.history.Corrections(overlay.Span)), 0)
		d.shows("surprise 0")

		var file bytes.Buffer
		if err := replay.SaveFrames(&file, replay.Meta{Game: game.New(), Setup: d.history.Last().Setup}, d.history); err != nil {
			d.t.Fatal(err)
		}
		r, err := replay.Read(bytes.NewReader(file.Bytes()), int64(file.Len()))
		if err != nil {
			d.t.Fatal(err)
		}
		marked := slices.ContainsFunc(r.Marks(), func(m replay.Mark) bool { return m.Kind == replay.MarkCorrection })
		expect.Equal(d.t, "a correction is on the recording's timeline", marked, false)
		expect.Equal(d.t, "marks in its frames", len(overlay.History(r.Frames(time.Hour, time.Hour, 0)).Corrections(overlay.Span)), 0)
	})
}

func TestBallsCorrectionNamesWhoseWindUpWasMissed(t *testing.T) {
	for over, settings := range map[string]netcode.Settings{"rtt=150ms": {NoWindUps: true}, "rtt=280ms": {}} {
		story := func(d *desk) {
			d.me.Client.Configure(settings)
			ball := physics.Vec{X: 20, Y: 10.5}
			bo := d.Enter("Bo", "")
			d.Rules.Roll(ball, physics.Vec{})
			d.Rules.Place(bo.Seat(), physics.Vec{X: 17, Y: 10.5})
			d.Rules.Place(d.me.Seat(), physics.Vec{X: 20, Y: 14})
			d.Run(3 * time.Second)
			bo.Press(game.Input{Fire: true, Target: ball})
			for range 55 {
				d.Run(time.Second / 60)
				d.frame(widget.Input{})
			}
			const want = "Bo had just acted, and this screen had missed the wind-up"
			if got := strings.Join(d.texts(), " "); !strings.Contains(got, want) {
				d.t.Errorf("at %s the screen says %q, want %q in it", over, got, want)
			}
		}
		t.Run(over, func(t *testing.T) {
			atDesk(t, arenatest.Setup{Rotation: arenatest.Stages(t, game.Football)[:1]}, over, story)
		})
	}
}
