package screen_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	shove "github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/screen"
)

func TestAHostWhoNamesAnAddressIsNotLockedOutByABan(t *testing.T) {
	config := screen.Config{
		Game:   screen.Game{Server: shove.Definition()},
		Client: client.Config{Name: "Ada", Log: slog.New(slog.DiscardHandler)},
		Data:   t.TempDir(),
	}
	if err := os.WriteFile(filepath.Join(config.Data, "bans.txt"), []byte("127.0.0.1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := screen.Dial(t.Context(), config, screen.Venue{Hosted: true, Listen: "127.0.0.1:0"}, func(error) {})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	for deadline := time.Now().Add(time.Minute); s.Client.Status().Phase != core.Live; time.Sleep(5 * time.Millisecond) {
		if s.Client.Status().Phase == core.Closed || time.Now().After(deadline) {
			t.Fatalf("the host's status is %+v, want a seat", s.Client.Status())
		}
	}
}
