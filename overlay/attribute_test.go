package overlay

import (
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
)

func TestAnothersSwingIsNeverCalledAShot(t *testing.T) {
	for sentence, want := range map[string]string{
		"The swing hit Bo":      "Ada's swing hit Bo",
		"Not fired: recovering": "Ada: Not fired: recovering",
	} {
		if got := attribute(sentence, "Ada", core.FormArc); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
