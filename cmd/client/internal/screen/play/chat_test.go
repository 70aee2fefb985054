package play_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/shell"
)

func joinToChat(t *testing.T) *windowtest.Window {
	w := windowtest.Open(t, func(o *shell.Options) { o.Settings.Name = "Ada" })
	server := windowtest.Serve(t, netcode.ServerConfig{})
	w.Show(w.Env().Go.Join(screen.Venue{Address: server.Addr().String()}))
	w.Playing()
	return w
}

func typeLine(w *windowtest.Window, text string) {
	w.Press(ebiten.KeyEnter)
	w.TypeText(text)
	w.Press(ebiten.KeyEnter)
}

func TestLineThatComesTooFastReturnsToTheBoxWithTheReason(t *testing.T) {
	w := joinToChat(t)
	var line string
	for n := 0; !strings.Contains(w.Text(), "Not sent: you are typing too fast."); n++ {
		line = fmt.Sprintf("line %d.", n)
		typeLine(w, line)
		w.Until("an answer", func() bool { return strings.Contains(w.Text(), line) })
	}
	w.See("to edit: " + line)
	w.Press(ebiten.KeyEnter)
	w.See("To all: " + line)
	w.Until("the line to be let through", func() bool {
		if strings.Contains(w.Text(), "Not sent") {
			w.Press(ebiten.KeyEnter)
		}
		return strings.Contains(w.Text(), line+" Ada:")
	})
}

func TestLineThatIsTooLongStaysInTheBoxWithTheReason(t *testing.T) {
	w := joinToChat(t)
	line := strings.Repeat("👩\u200d👩\u200d👧\u200d👦", game.MaxChat)
	typeLine(w, line)
	w.See("To all: "+line, "Not sent: the line has too many emoji")
}

func TestLineWithoutAConnectionStaysInTheBoxWithTheReason(t *testing.T) {
	w := joinToChat(t)
	p := w.Playing()
	w.Press(ebiten.KeyF4)
	w.Until("the connection to be lost", func() bool { return p.Last().Status.Phase == netcode.Reconnecting })
	typeLine(w, "anyone there?")
	w.See("To all: anyone there?", "Not sent: not connected.")
}
