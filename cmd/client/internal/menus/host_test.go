package menus_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/overlay/shell"
)

func TestHostIsToldThatBlanksAreNoPassword(t *testing.T) {
	w := windowtest.Open(t, func(o *shell.Options) { o.Settings.Name = "Ada" })
	w.Click("Host a LAN game", "Password")
	w.TypeText("   ")
	w.Press(ebiten.KeyEnter)
	w.See("Host a LAN game", "nothing but blanks")
}
