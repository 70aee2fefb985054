package menu_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/overlay/shell"
)

func TestJoiningAsksForANameOnceAndEveryFailureComesBackWithItsReason(t *testing.T) {
	w := open(t, nil)
	locked := serve(t, server.Config{Password: "sesame"})
	w.Click("Join by invite or address")
	w.TypeText("Mira")
	w.Press(ebiten.KeyEnter)
	w.TypeText("10.0.300")
	w.Press(ebiten.KeyEnter)
	w.See("is not an address")
	w.Press(slices.Repeat([]ebiten.Key{ebiten.KeyBackspace}, 8)...)
	w.TypeText(locked.Addr().String())
	w.Press(ebiten.KeyEnter)
	w.See("This game needs a password")
	w.TypeText("barley")
	w.Press(ebiten.KeyEnter)
	w.See("That password is wrong.", "Password")
	w.TypeText("sesame")
	if text := w.Text(); strings.Contains(text, "sesame") {
		t.Errorf("the screen says %q, want the password hidden", text)
	}
	w.Press(ebiten.KeyEnter)
	seeRoom(w, 0)
	if got := w.Match().History.Last().Players[0].Name; got != "Mira" {
		t.Errorf("joined as %q, want Mira", got)
	}
	_ = locked.Close()
	w.See("Disconnected", "The server has shut down.")

	w.Click("Join by invite or address")
	w.See(locked.Addr().String())
	if got := w.Saved().Name; got != "Mira" {
		t.Errorf("saved the name %q, want Mira", got)
	}
}

// invited starts a server on loopback, and returns its invite.
func invited(t *testing.T) invite.Invite {
	s, err := host.Start(newGame().Server, host.Options{Listen: "127.0.0.1:0", InviteFile: filepath.Join(t.TempDir(), "invite")})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	in, err := invite.Parse(s.Invite())
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func TestPastedInviteReplacesTheLastOneJoinsAndIsRemembered(t *testing.T) {
	in, old := invited(t), invited(t)
	w := open(t, func(o *shell.Options) {
		named(o)
		o.Settings.Address = old.String()
	})
	w.Click("Join by invite or address")
	w.See("an invite to a game at " + old.Direct[0].String())
	w.TypeText("Ada: come and play! “" + in.String()[:40] + "\n" + in.String()[40:] + "”.")
	w.See("an invite to a game at " + in.Direct[0].String())
	w.Press(ebiten.KeyEnter)
	seeRoom(w, 0)
	if got := w.Saved().Address; got != in.String() {
		t.Errorf("saved %q, want only the invite", got)
	}
	w.Press(ebiten.KeyEscape)
	w.See("Copy invite")
	w.Click("Netcode and clips", "Show the netcode overlay")
	w.See("direct")
}

func TestJoinSaysWhatIsWrongWithAnInvite(t *testing.T) {
	in := invited(t)
	line := in.String()
	in.Expires = time.Now().Add(-time.Minute)
	for text, want := range map[string]string{
		line[:50]:                   "The invite is cut short",
		line[:50] + "u" + line[51:]: "The invite is damaged",
		in.String():                 "The invite has expired",
	} {
		t.Run(want, func(t *testing.T) {
			w := open(t, named)
			w.Click("Join by invite or address")
			w.TypeText(text)
			w.Press(ebiten.KeyEnter)
			w.See(want, "Invite or address")
		})
	}
}
