package lab_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/lab"
	"github.com/hindsight/hindsight/overlay/lab/internal/hoptest"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/shell/shelltest"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

// labWindow is the real window of the game of frogs, on its lab.
type labWindow struct {
	*shelltest.Window
	t     *testing.T
	stage *lab.Stage // the latest
}

func hop(yUp bool) shell.Game {
	return shell.Game{
		Server:  hoptest.Game(yUp),
		Actions: hoptest.Actions,
		Input:   hoptest.ReadInput,
		Look:    overlay.Look{World: paint.Rect{X: -10, Y: -8, W: 20, H: 16}},
	}
}

func open(t *testing.T, game shell.Game) *labWindow {
	w := &labWindow{t: t}
	game.Lab.Prepare = func(s *lab.Stage, _ *lab.Record) {
		w.stage = s
		s.Arrange(nil)
	}
	w.Window = shelltest.Open(t, game, func(o *shell.Options) { o.Lab = true })
	return w
}

// lacks checks that the screen says nothing that matches a pattern.
func (w *labWindow) lacks(pattern string) {
	w.t.Helper()
	if found := regexp.MustCompile(pattern).FindString(w.Text()); found != "" {
		w.t.Errorf("the screen says %q, want no %q", w.Text(), found)
	}
}

// point runs one frame with the mouse near the top of the pane under a title, and above the frogs.
func (w *labWindow) point(title string, in widget.Input) {
	w.t.Helper()
	labels := w.Env().UI.Labels()
	i := slices.IndexFunc(labels, func(l paint.Label) bool { return l.Text == title })
	if i < 0 {
		w.t.Fatalf("%q is not on the screen: %s", title, w.Text())
	}
	in.Mouse = labels[i].Box.Centre().Add(60, 50)
	w.Frame(w.Env().Now, in, w.Pad) // no time passes, as in the slowest motion
}

// settle lets the lab run until the server has had all that was pressed. Requests go by KCP, which needs real time too.
func (w *labWindow) settle() {
	for range 5 {
		w.Wait(15 * time.Millisecond)
		w.Pass(200 * time.Millisecond)
	}
}

// counts returns each player's hops, spits and croaks on a run's server.
func counts(run *lab.Record) string {
	ada, bo := lab.FrogOn(run, lab.Ada), lab.FrogOn(run, lab.Bo)
	return fmt.Sprintf("Ada %d %d %d, Bo %d %d %d", ada.Hops, ada.Spits, ada.Croaks, bo.Hops, bo.Spits, bo.Croaks)
}

func key(k ebiten.Key) widget.Input { return widget.Input{Keys: []ebiten.Key{k}} }

var click = widget.Input{Pressed: true, Down: true}

const arenasWords = `(?i)gate|dash|grenade|coin|kill|fire|lesson`

func TestAnyGameGetsFreePlayInItsOwnWordsAndLeavesNoFile(t *testing.T) {
	w := shelltest.Open(t, hop(false), nil)
	files := func() string {
		entries, err := os.ReadDir(w.Env().Data)
		return fmt.Sprint(entries, err)
	}
	before := files()
	w.Click("Lab")
	l := &labWindow{Window: w, t: t}
	w.See("Ada's screen", "The server's truth", "Bo's screen", "there are 25 a second")
	w.See("W A S D moves Ada, and ↑ ← ↓ → moves Bo")
	l.lacks(arenasWords)
	w.Press(ebiten.KeyF1)
	w.See("Space Ada: Hop", "Enter Bo: Hop", "Left click Spit", "C Croak")
	l.lacks(arenasWords + `|C, or pad Y`)
	w.Press(ebiten.KeyEscape)
	for _, name := range []string{"Prediction", "Smoothing", "Lag compensation", "Interpolation", "Jitter buffer"} {
		w.Press(ebiten.KeyV)
		w.See(name+" OFF", name+" ON")
		l.lacks(arenasWords)
	}
	w.Press(ebiten.KeyEscape)
	w.See("Host a game")
	expect.Equal(t, "the data folder", files(), before)
}

func TestEachKeyAndClickServesItsOwnPlayerOnce(t *testing.T) {
	w := open(t, hop(false))
	expect.Equal(t, "players on the server", len(w.stage.Truth.Last().Players), 2)
	for _, c := range []struct {
		pane string
		in   widget.Input
		want string
	}{
		{"Bo's screen", key(ebiten.KeySpace), "Ada 1 0 0, Bo 0 0 0"},
		{"Ada's screen", key(ebiten.KeyEnter), "Ada 1 0 0, Bo 1 0 0"},
		{"Ada's screen", click, "Ada 1 1 0, Bo 1 0 0"},
		{"Bo's screen", click, "Ada 1 1 0, Bo 1 1 0"},
		{"The server's truth", click, "Ada 1 1 0, Bo 1 1 0"},
		{"The server's truth", key(ebiten.KeyC), "Ada 1 1 1, Bo 1 1 0"},
		{"Bo's screen", key(ebiten.KeyC), "Ada 1 1 1, Bo 1 1 1"},
	} {
		w.point(c.pane, c.in)
		w.settle()
		expect.Equal(t, fmt.Sprintf("after %v on %s", c.in.Keys, c.pane), counts(w.stage.Record), c.want)
	}
	w.lacks(`OFF|\(C\)`) // C is the game's
}

func TestAComparisonGivesBothRunsEachPressAndRequestOnce(t *testing.T) {
	w := open(t, hop(false))
	w.Click("Compare: off beside on", "0.25×")
	w.See("Prediction OFF")
	for _, in := range []widget.Input{key(ebiten.KeySpace), key(ebiten.KeyEnter), key(ebiten.KeyC), click} {
		w.point("Ada's screen", in)
	}
	for range 3 {
		w.settle()
	}
	expect.Equal(t, "with prediction", counts(w.stage.Record), "Ada 1 1 1, Bo 1 0 0")
	expect.Equal(t, "without it", counts(w.stage.Off), "Ada 1 1 1, Bo 1 0 0")
}

func TestUpOnTheScreenIsUpInTheWorld(t *testing.T) {
	for yUp, up := range map[bool]float64{true: 1, false: -1} {
		t.Run(fmt.Sprint("YUp ", yUp), func(t *testing.T) {
			w := open(t, hop(yUp))
			w.point("Bo's screen", click)
			w.Pad.Left = physics.Vec{Y: -1}
			w.settle()
			expect.Above(t, "Bo's aim upward", up*float64(lab.FrogOn(w.stage.Record, lab.Bo).Aim), 10)
			expect.Above(t, "metres that the stick has taken Ada upward", up*w.stage.OnServer(lab.Ada).Y, 1)
			expect.Equal(t, "Bo's y", w.stage.OnServer(lab.Bo).Y, 0)
		})
	}
}

func TestAGamesLessonAndButtonAreOnTheScreen(t *testing.T) {
	game := hop(true)
	game.Lab.Lessons = []*lab.Lesson{lab.Walk("A walk")}
	game.Lab.Buttons = []lab.Button{{
		Key:   ebiten.KeyB,
		Help:  "Have Bo croak",
		Label: func(r *lab.Record) (string, bool) { return fmt.Sprint("Croaks: ", lab.FrogOn(r, lab.Bo).Croaks), false },
		Press: func(s *lab.Stage) {
			if err := s.Request(lab.Bo, core.Request{Data: "\x00"}); err != nil {
				t.Error(err)
			}
		},
	}}
	w := open(t, game)
	w.Press(ebiten.KeyV, ebiten.KeyB)
	w.settle()
	w.See("Croaks: 1 (B)")
	expect.Equal(t, "the run without prediction", counts(w.stage.Off), "Ada 0 0 0, Bo 0 0 1")
	w.Click("Compare: off beside on", "1  A walk")
	w.Pass(2 * time.Second)
	lead := w.stage.OnScreen(lab.Ada, lab.Ada).X - w.stage.OnServer(lab.Ada).X
	expect.Above(t, "Ada's lead", lead, 0.2)
	w.See(fmt.Sprintf("Ada leads by %.1f m.", lead), "Next (1 of 3)")
	w.Press(ebiten.KeyEnter)
	w.Pass(3 * time.Second)
	w.See("Without prediction she leads by -", "Prediction OFF")
}

func TestRulesThatFailLeadToTheMenuWithTheCause(t *testing.T) {
	w := open(t, hop(false))
	w.stage.Visit(func(_ *server.Room, rules server.Rules) { rules.(*hoptest.Rules).Broken = true })
	w.Pass(time.Second)
	w.See("The lab could not go on", "the pond is dry")
	w.lacks("goroutine")
}

func TestALessonWithoutStepsKeepsTheLabFromStarting(t *testing.T) {
	game := hop(false)
	game.Lab.Lessons = []*lab.Lesson{{Name: "Empty"}}
	w := open(t, game)
	if text := strings.ToLower(w.Text()); !strings.Contains(text, "lesson 1 needs a name and steps") {
		t.Errorf("the screen says %q, want what the lesson lacks", text)
	}
}
