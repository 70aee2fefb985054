package menu_test

import (
	"net/netip"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/overlay/menu"
	"github.com/hindsight/hindsight/overlay/widget"
)

type knownServers struct {
	servers []discovery.Server
	closed  bool
}

func (k *knownServers) Servers() []discovery.Server { return k.servers }

func (k *knownServers) Close() { k.closed = true }

func TestFindGamesSuggestsCausesThenListsAndJoinsAndStopsAsking(t *testing.T) {
	w, found := open(t, nil), &knownServers{}
	w.Show(menu.NewFinder(w.Env(), found, w.Env().Now.Add(-3*time.Second)))
	w.See("firewall", "same network")
	attic := serve(t, server.Config{}).Addr()
	found.servers = []discovery.Server{
		{Addr: attic, Name: "Attic", Map: "Reeds", Players: 3, MaxPlayers: 16, Ping: 4 * time.Millisecond, Compatible: true},
		{Addr: netip.MustParseAddrPort("127.0.0.1:8"), Name: "Garage"},
		{Addr: netip.MustParseAddrPort("127.0.0.1:9"), Name: "Cellar", Password: true, Compatible: true},
	}
	w.See("open 4 ms 3 of 16 players Reeds Attic", "other game or version", "password")
	w.Press(ebiten.KeyEnter)
	if !found.closed {
		t.Errorf("the search is still open on the screen %T, want it closed", w.Screen())
	}
	w.Match()
}

func TestEnterAndEscInOneFrameLeaveNoPlayerBehind(t *testing.T) {
	w := open(t, nil)
	found := &knownServers{servers: []discovery.Server{{Addr: serve(t, server.Config{}).Addr(), Compatible: true}}}
	w.Show(menu.NewFinder(w.Env(), found, time.Time{}))
	w.Step(widget.Input{Keys: []ebiten.Key{ebiten.KeyEnter, ebiten.KeyEscape}})
	if _, inMenu := w.Screen().(*menu.Main); inMenu {
		t.Errorf("the screen says %q, want the join that was started and not the main menu", w.Text())
	}
}
