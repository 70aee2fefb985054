package server_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/internal/walktest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
)

func TestNamesThatLookAlikeShareARoomAndAreNumberedInIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := walktest.Server()
		config.MaxRooms = 8
		w := nettest.New(t, 1, config)
		first := walktest.Knock(w, netcode.ClientConfig{Name: "Ada", Room: "Cave"})
		walktest.Knock(w, netcode.ClientConfig{Name: "Ad\u0430", Room: "C\u0430ve"})
		walktest.Knock(w, netcode.ClientConfig{Name: "Ａｄａ\u2800", Room: "\u2800ｃａｖｅ"})
		walktest.Knock(w, netcode.ClientConfig{Name: "\u2800\u0301", Room: "\u2800"})
		w.Run(100 * time.Millisecond)
		var names []string
		for _, p := range first.View.Players {
			names = append(names, p.Name)
		}
		if want := []string{"Ada", "Ad\u0430 2", "Ａｄａ 3", "Player"}; !slices.Equal(names, want) {
			t.Errorf("the players are %+q, want %+q", names, want)
		}
		if got := occupancy(w.Server.Status(time.Now())); got != "Cave:4" {
			t.Errorf("the rooms are %q, want Cave:4", got)
		}
	})
}
