package scene

import (
	"errors"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/overlay/widget"
)

func serve(t *testing.T, config netcode.ServerConfig) *netcode.Listener {
	options := match.Defaults()
	options.Bots = 0
	config, err := match.Host(config, options)
	if err != nil {
		t.Fatal(err)
	}
	server, err := netcode.Listen("127.0.0.1:0", config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Close() })
	return server
}

func TestJoiningAsksForANameOnceAndEveryFailureComesBackWithItsReason(t *testing.T) {
	w := open(t, nil)
	server := serve(t, netcode.ServerConfig{Password: "sesame"})
	w.click("Join by address")
	w.typeText("Mira")
	w.press(ebiten.KeyEnter)
	w.typeText("http://x")
	w.press(ebiten.KeyEnter)
	w.see("is not an address")
	w.press(slices.Repeat([]ebiten.Key{ebiten.KeyBackspace}, 8)...)
	w.typeText(server.Addr().String())
	w.press(ebiten.KeyEnter)
	w.see("Could not join", "wants a different password")

	w.press(ebiten.KeyEnter)
	w.typeText("sesame")
	w.want(!strings.Contains(w.text(), "sesame"), "the password hidden")
	w.press(ebiten.KeyEnter)
	w.playing()
	w.see("Mira")
	_ = server.Close()
	w.see("Disconnected", "The server has shut down.")

	w.click("Join by address")
	w.see(server.Addr().String())
	w.want(w.saved().Name == "Mira", "the name saved")
}

func TestAGamepadAloneWorksTheMenusAndTypes(t *testing.T) {
	w := open(t, nil)
	w.lean(0, -1, 2)
	w.tap(input.PadA)
	w.see("Interpolation delay")
	w.tap(input.PadA)
	w.lean(0, 1, 1)
	w.tap(input.PadA)
	w.lean(1, 0, 3)
	w.tap(input.PadA, input.PadB)
	w.lean(0, 1, 1)
	w.lean(-1, 0, 2)
	w.lean(0, 1, 2)
	w.lean(1, 0, 3)
	w.tap(input.PadB)
	w.see("Host a LAN game")
	if s := w.saved(); s.Name != "ad" || s.Volume != 50 || s.Delay != 75 {
		t.Errorf("saved %+v", s)
	}
}

func TestAReboundKeyIsSavedAndShownAndAFlagIsNotSaved(t *testing.T) {
	w := open(t, func(o *Options) { o.Settings.Volume = 10 })
	w.click("Settings", "Keys", "Dash")
	w.see("press a key")
	w.press(ebiten.KeyEnter, ebiten.KeyArrowUp, ebiten.KeyEnter, ebiten.KeyL)
	w.want(w.screen.(*keysPage).Focus == int(input.Right), "the focus to stay, and not to go to the resting mouse")
	w.click("Scores")
	w.press(ebiten.KeyEscape)
	s := w.saved()
	w.want(slices.Equal(s.Keys["dash"], []string{"Enter"}) && slices.Equal(s.Keys["scores"], []string{"Tab"}), "only the chosen keys changed")
	w.want(s.Volume == 70, "the file's own volume")
	w.press(ebiten.KeyEscape, ebiten.KeyEscape, ebiten.KeyF1)
	w.see("Enter Dash")
}

func TestTroubleWithTheSettingsIsShown(t *testing.T) {
	open(t, func(o *Options) { o.Trouble = errors.New("the settings were damaged") }).see("The settings were damaged.")
}

type knownServers struct {
	servers []discovery.Server
	closed  bool
}

func (k *knownServers) Servers() []discovery.Server { return k.servers }

func (k *knownServers) Close() { k.closed = true }

func TestFindGamesSuggestsCausesThenListsAndJoinsAndStopsAsking(t *testing.T) {
	w, found := open(t, nil), &knownServers{}
	w.show(&finder{browser: found, opened: w.now.Add(-3 * time.Second)})
	w.see("firewall", "same network")
	found.servers = []discovery.Server{
		{Addr: serve(t, netcode.ServerConfig{}).Addr(), Name: "Attic", Map: "Foundry", Players: 3, MaxPlayers: 16, Ping: 4 * time.Millisecond, Compatible: true},
		{Addr: netip.MustParseAddrPort("127.0.0.1:9"), Name: "Cellar", Password: true, Compatible: true},
	}
	w.see("open 4 ms 3 of 16 players Foundry Attic", "password")
	w.press(ebiten.KeyEnter)
	w.want(found.closed, "no more queries once the screen has closed")
	w.playing()
}

func TestEnterAndEscInOneFrameLeaveNoPlayerBehind(t *testing.T) {
	w := open(t, nil)
	w.show(&finder{browser: &knownServers{servers: []discovery.Server{{Addr: serve(t, netcode.ServerConfig{}).Addr(), Compatible: true}}}})
	w.step(widget.Input{Keys: []ebiten.Key{ebiten.KeyEnter, ebiten.KeyEscape}})
	_, inMenu := w.screen.(*menu)
	w.want(!inMenu, "the join that was started to be on the screen")
}
