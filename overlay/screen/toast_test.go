package screen_test

import (
	"errors"
	"io"
	"testing"
	"time"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

func TestAHintWaitsUntilAWarningHasBeenRead(t *testing.T) {
	toasts := screen.NewToasts("game", io.Discard)
	toasts.Tell("", errors.New("the file is damaged"))
	toasts.Hint("Press S.")
	now := time.Now()
	for _, want := range []string{"The file is damaged.", "Press S."} {
		var c paint.Canvas
		c.Reset(800, 600, 1)
		toasts.Draw(&c, now, paint.Rect{W: 800, H: 30})
		if got := c.Labels(); len(got) != 1 || got[0].Text != want {
			t.Errorf("got %v, want %q", got, want)
		}
		now = now.Add(time.Minute)
	}
}
