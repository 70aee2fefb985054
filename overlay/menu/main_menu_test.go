package menu_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/shell/shelltest"
	"github.com/hindsight/hindsight/overlay/widget"
)

func TestAGameThatAddsNothingHasEveryPageUnderItsOwnName(t *testing.T) {
	w := open(t, named)
	w.See("Pond", "Play Host a game Find games Join by invite or address Replays Lab Settings Quit")
	all := w.Text()
	for _, page := range []string{"Host a game", "Join by invite or address", "Replays", "Settings"} {
		w.Click(page)
		all += strings.ReplaceAll(w.Text(), w.Env().Data, "")
		w.Click("Back")
	}
	for _, word := range []string{"hindsight", "arena", "kill", "volume", "mode"} {
		if strings.Contains(strings.ToLower(all), word) {
			t.Errorf("the menus say %q, want no %q", all, word)
		}
	}
}

func TestPlayStartsAMatchWithTheGamesBots(t *testing.T) {
	w := open(t, nil)
	w.Press(ebiten.KeyEnter)
	seeRoom(w, 2)
}

func TestALongTitleIsWrittenWhole(t *testing.T) {
	game := newGame()
	game.Server.Title = "Frogs of the Deeper Pond II"
	w := shelltest.Open(t, game, nil)
	if !strings.Contains(w.Text(), game.Server.Title) {
		t.Errorf("the menu says %q, want all of %q", w.Text(), game.Server.Title)
	}
}

func TestHowToPlayFollowsTheGamesActionsAndThePlayersKeys(t *testing.T) {
	w := open(t, func(o *shell.Options) { o.Settings.Keys = map[string][]string{"hop": {"Z"}} })
	w.Press(ebiten.KeyF1)
	w.See("How to play", "W A S D Move Z Hop", "F5 Freeze and inspect", "Sit on a lily.")
	w.Press(ebiten.KeyEscape)
	w.Tap(controls.PadY)
	w.See("Left stick Move A Hop", "Start Menu")
}

func TestAGameThatMovesTwoWaysListsThoseTwo(t *testing.T) {
	game := newGame()
	game.Actions = []*controls.Action{controls.Left, controls.Right}
	w := shelltest.Open(t, game, nil)
	w.Press(ebiten.KeyF1)
	w.See("A or ← Move left D or → Move right")
}

func TestTheBackdropIsTheGamesWorldUnlessThatCannotBeDrawnEmpty(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		needsFrog, drawn bool
	}{
		"a world that may be empty": {drawn: true},
		"a world that needs a frog": {needsFrog: true},
	} {
		t.Run(name, func(t *testing.T) {
			game := newGame()
			game.Look.Draw = func(p *overlay.Picture) {
				at := core.Point{X: 8, Y: 4}
				p.Text("reeds", p.At(at), paint.Plain(14, paint.Green))
				if c.needsFrog {
					p.Text("frog", p.At(p.Frame().Items[0].At()), paint.Plain(14, paint.Green))
				}
			}
			w := shelltest.Open(t, game, nil)
			w.Click("Settings", "Back")
			if got := strings.Contains(w.Text(), "reeds"); got != c.drawn {
				t.Errorf("the menu says %q; the world is drawn: got %v, want %v", w.Text(), got, c.drawn)
			}
		})
	}
}

func TestAFullServerOffersToWatch(t *testing.T) {
	w := open(t, nil)
	retry := &screen.Venue{Address: "127.0.0.1:9"}
	w.Show(w.Env().Go.Failed(screen.Failure{What: "Could not join", Err: core.ErrFull, Retry: retry}))
	w.See("Could not join", "Watch until a seat is free")
}

func TestTroubleWithTheSettingsIsShownAboveTheTitle(t *testing.T) {
	trouble := errors.New(strings.Repeat("the settings were damaged; ", 12))
	w := open(t, func(o *shell.Options) { o.Trouble = trouble })
	w.See("The settings were damaged", "Pond")
	var title paint.Rect
	for _, l := range w.Env().UI.Labels() {
		if l.Text == "Pond" {
			title = l.Box
		}
	}
	for _, l := range w.Env().UI.Labels() {
		if strings.Contains(l.Text, "damaged") && l.Box.Y+l.Box.H > title.Y {
			t.Errorf("%q is at %v, want it above the title at %v", l.Text, l.Box, title)
		}
	}
}

func TestALetterThatIsTypedDoesNotAlsoDoWhatItsKeyIsBoundTo(t *testing.T) {
	w := open(t, nil)
	w.Click("Settings")
	w.Step(widget.Input{Keys: []ebiten.Key{ebiten.KeyM}, Chars: []rune("m")})
	if s := w.Saved(); s.Name != "m" || s.FullScreen {
		t.Errorf("saved the name %q and full screen %v, want \"m\" and false", s.Name, s.FullScreen)
	}
}
