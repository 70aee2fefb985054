package menu_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/relay"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
	"github.com/hindsight/hindsight/overlay/shell/shelltest"
	"github.com/hindsight/hindsight/overlay/widget"
)

func TestHostIsToldThatBlanksAreNoPassword(t *testing.T) {
	w := open(t, named)
	w.Click("Host a game", "Password")
	w.TypeText("   ")
	w.Press(ebiten.KeyEnter)
	w.See("Host a game", "nothing but blanks")
}

func TestTheHostsChoicesReachTheServerAndAllButThePasswordAreRemembered(t *testing.T) {
	game := newGame()
	started := make(chan host.Options, 1)
	game.Configure = func(_ screen.Venue, _ *host.Game, o *host.Options) error {
		started <- *o
		o.Page = nil // building a page takes a minute
		return nil
	}
	w := shelltest.Open(t, game, named)
	w.Click("Host a game")
	w.See("fill up to 3 players", "need the game")
	w.Press(ebiten.KeyArrowRight, ebiten.KeyArrowDown, ebiten.KeyArrowRight, ebiten.KeyArrowDown)
	w.TypeText("sesame")
	w.Press(ebiten.KeyEnter)
	seeRoom(w, 3)
	if o := <-started; o.Page == nil || o.Server.Password != "sesame" || o.Server.Name != "Ada's game" {
		t.Errorf("started with the page %v, the password %q and the name %q", o.Page, o.Server.Password, o.Server.Name)
	}
	if got, want := w.Saved().Hosting, (settings.Hosting{Bots: 4, Web: true}); got != want {
		t.Errorf("saved %+v, want %+v", got, want)
	}
	w.Show(w.Env().Go.Menu())
	w.Step(widget.Input{})
	w.Click("Host a game")
	w.See("fill up to 4 players", "may join in a browser", "Password none")
}

func TestBotsGoRoundFromTheGamesMostPlayersToNone(t *testing.T) {
	w := open(t, named)
	w.Click("Host a game")
	w.Press(ebiten.KeyArrowRight, ebiten.KeyArrowRight)
	w.See("fill up to 5 players")
	w.Press(ebiten.KeyArrowRight)
	w.See("Bots none")
	w.Click("Start")
	seeRoom(w, 0)
}

func TestAGameWithItsOwnBotsIsNotAskedForThem(t *testing.T) {
	game := newGame()
	game.Server.OwnBots = true
	w := shelltest.Open(t, game, named)
	w.Click("Host a game")
	if text := w.Text(); strings.Contains(text, "Bots") || !strings.Contains(text, "Guests") {
		t.Errorf("the form says %q, want a row for guests and none for bots", text)
	}
}

// A test's window hosts on loopback, so no router is asked.
func TestHostOnTheInternetIsWarnedAndToldWhyNobodyCanCome(t *testing.T) {
	w := open(t, named)
	w.Click("Host a game", "this network")
	w.See("Without a password, anyone", "Relay's password")
	w.Click("Start")
	w.See("Not reachable", "listens only at 127.0.0.1", "as soon as a way works")
	w.Click("Back to the game")
	w.See("Internet: not reachable")
	w.Press(ebiten.KeyEscape)
	w.See("Internet")
	if text := w.Text(); strings.Contains(text, "Copy invite") {
		t.Errorf("the menu says %q, want no invite", text)
	}
	w.Click("Leave the match")
	w.Step(widget.Input{})
	w.Click("Host a game")
	w.See("Open to this network")
}

func TestHostWithARelayGetsAnInviteAndItsPasswordIsNotSaved(t *testing.T) {
	const password = "open sesame"
	r, err := relay.Listen("127.0.0.1:0", relay.Config{Password: password})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	w := open(t, named)
	w.Click("Host a game", "this network", "the internet", "Start")
	w.See("Type the relay's address")
	w.Click("Relay")
	w.TypeText(r.Addr().String())
	w.Press(ebiten.KeyEnter)
	w.See("Type the relay's password")
	w.Click("Relay's password")
	w.TypeText(password)
	w.Press(ebiten.KeyEnter)
	w.See("Reachable through the relay", "hsinvite1", "Copy invite", "There is none, so anyone")
	if session := w.Match().Session; session.Venue.MapPort || len(session.Server.Reach().Ways) != 1 {
		t.Errorf("the ways are %+v, want the relay alone", session.Server.Reach().Ways)
	}
	saved, err := os.ReadFile(filepath.Join(w.Env().Data, "settings.json"))
	if err != nil || !strings.Contains(string(saved), r.Addr().String()) || strings.Contains(string(saved), "sesame") {
		t.Errorf("saved %s (%v), want the relay's address without its password", saved, err)
	}
}
