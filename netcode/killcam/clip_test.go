package killcam

import (
	"strings"
	"testing"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
)

func TestKillcamThatPanicsSaysWhy(t *testing.T) {
	c := &clip{victim: 1, killer: 2}
	c.start(replay.Excerpt, replay.Meta{Game: game.New()}, []*core.PackedRecord{nil})
	data, err := c.encoded.Wait()
	if err == nil || !strings.Contains(err.Error(), "replay.Excerpt") {
		t.Errorf("got %d bytes and the error %v, want one with its stack", len(data), err)
	}
}
