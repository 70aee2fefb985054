package level_test

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
)

func TestAClientRefusesABadMapFromItsServerForTheSameReason(t *testing.T) {
	careless, world := game.New(), game.NewWorld(parse(t, with()))
	careless.NewModel = func([]byte) (netcode.Model, error) { return world, nil }
	for _, r := range refusals {
		if !stillRefused(r.want) {
			continue
		}
		synctest.Test(t, func(t *testing.T) {
			w := nettest.New(t, 1, netcode.ServerConfig{
				Game: careless, Setup: []byte(r.text), NewRules: func(*netcode.Room) netcode.Rules { return netcode.BaseRules{} },
			})
			p := w.Join(netcode.ClientConfig{Game: game.New()}, link.Config{})
			w.Await("a refusal with "+r.want, 5*time.Second, func() bool { return p.Client.Status().Phase == netcode.Closed })
			if err := p.Client.Status().Err; !errors.Is(err, core.ErrBadSetup) || !strings.Contains(err.Error(), r.want) {
				t.Errorf("got %v, want an error with %q", err, r.want)
			}
		})
	}
}
