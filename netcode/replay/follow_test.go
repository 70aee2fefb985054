package replay_test

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

// keptRules follow a room, and can be checkpointed.
type keptRules struct {
	netcode.BaseRules
	netcode.Observer
}

func (keptRules) Checkpoint() ([]byte, error) { return nil, nil }

func (keptRules) Restore([]byte, schema.Tick) error { return nil }

// A server with checkpoints tries its rules in a room that never ticks, and whose log nobody reads.
func TestFailureToRecordIsLoggedOnAServerWithCheckpoints(t *testing.T) {
	d := typed.New[noInput]("followed/1")
	typed.Kind[hero](d, "hero", schema.Avatar)
	game := stillGame(d)
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	archive := &replay.Archive{Dir: filepath.Join(file, "replays")}
	var log bytes.Buffer
	synctest.Test(t, func(t *testing.T) {
		w := nettest.New(t, 1, netcode.ServerConfig{
			Game: game, Checkpoints: t.TempDir(), Log: slog.New(slog.NewTextHandler(&log, nil)),
			NewRules: func(room *netcode.Room) netcode.Rules {
				return keptRules{Observer: archive.Follow(room, replay.Meta{Game: game})}
			},
		})
		w.Join(netcode.ClientConfig{}, link.Config{})
		w.Run(time.Second)
		w.Server.Close(time.Now())
	})
	if strings.Count(log.String(), "recording failed") != 1 {
		t.Errorf("want one failure in the log, got:\n%s", &log)
	}
}
