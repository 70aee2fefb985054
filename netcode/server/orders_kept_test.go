package server_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
)

// lastOrder is a game's memory of orders.
type lastOrder struct{ text []byte }

func (o *lastOrder) SaveOrders() ([]byte, error) { return o.text, nil }

func (o *lastOrder) RestoreOrders(saved []byte) error {
	o.text = saved
	return nil
}

func (o *lastOrder) config(checkpoints string) netcode.ServerConfig {
	obey := func(order []string, _ func(func(netcode.Rules))) (string, error) {
		o.text = []byte(order[0])
		return "Done.", nil
	}
	return netcode.ServerConfig{Checkpoints: checkpoints, Orders: o, Obey: obey}
}

func TestAnswerSaysSoIfThereIsNoFolderToKeepTheOrderIn(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	openLounge(t, new(lastOrder).config(file), func(l *lounge) {
		answer, err := l.Server.Obey("dance")
		if err != nil || !strings.Contains(answer, "a crash would undo") {
			l.t.Errorf("got %q and %v, want word that the order was not saved", answer, err)
		}
	})
}

func TestOrderThatComesAsTheServerStopsFailsAndIsNotKept(t *testing.T) {
	var memory lastOrder
	openLounge(t, memory.config(t.TempDir()), func(l *lounge) {
		l.Server.Close(time.Now())
		if answer, err := l.Server.Obey("dance"); err == nil {
			l.t.Errorf("got the answer %q, want an error", answer)
		}
		memory.text = nil
		l.Restart(l.Config())
		if memory.text != nil {
			l.t.Errorf("the next server has the order %q, want none", memory.text)
		}
	})
}
