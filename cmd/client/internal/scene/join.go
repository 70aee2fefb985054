package scene

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/form"
	"github.com/hindsight/hindsight/cmd/client/internal/settings"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/overlay/paint"
)

const (
	defaultName = "Player"
	maxPassword = 128 // as many characters as a server takes bytes
)

// namePage asks for a name, the first time that the player is about to meet others.
type namePage struct {
	page
	name string
	then func() screen
}

// named returns the next screen, after asking for a name if there is none yet.
func named(a *app, then func() screen) screen {
	if a.Settings.Name != "" {
		return then()
	}
	return &namePage{then: then}
}

func (p *namePage) update(a *app) screen {
	var done, back bool
	p.card(a, "What should others call you?", "You can change it later, under Settings.", 480, 3, func() {
		done = p.Text("Name", &p.name, defaultName, netcode.MaxNameLength)
		done, back = p.Button("Continue") || done, p.Button("Back")
	})
	switch {
	case done:
		a.change(func(s *settings.Settings) { s.Name = cmp.Or(netcode.CleanName(p.name), defaultName) })
		return p.then()
	case back || a.escaped():
		return &menu{}
	}
	return p
}

// joinForm asks where to play.
type joinForm struct {
	page
	venue
	locked bool
}

// askPassword returns the form for a game that is known to want one.
func askPassword(v venue) *joinForm {
	const passwordRow = 1
	return &joinForm{venue: v, locked: true, page: page{Form: form.Form{Focus: passwordRow}}}
}

func (f *joinForm) update(a *app) screen {
	var join, back bool
	note := fmt.Sprintf("A host name or an IP address, with :port unless that is %d. The host's screen shows it.", netcode.DefaultPort)
	f.card(a, either(f.locked, "This game needs a password", "Join by address"), either(f.locked, "Ask its host.", note), 560, 5, func() {
		join = f.Text("Address", &f.address, "192.168.1.20", 260)
		join = f.Secret("Password", &f.password, either(f.locked, "", "if the server has one"), maxPassword) || join
		join = f.Text("Room", &f.room, "any with a free seat", netcode.MaxNameLength) || join
		join, back = f.Button("Join") || join, f.Button("Back")
	})
	if back || a.escaped() {
		return &menu{}
	}
	if !join {
		return f
	}
	f.address = strings.TrimSpace(f.address)
	if _, _, err := netcode.SplitAddress(f.address); err != nil || f.address == "" {
		a.tell("", cmp.Or(err, errors.New("type the address first")))
		return f
	}
	a.change(func(s *settings.Settings) { s.Address = f.address })
	return newJoining(a, f.venue)
}

// browser is what the finder needs of a discovery.Browser.
type browser interface {
	Servers() []discovery.Server
	Close()
}

// finder lists the games on the local network. It asks for them only while it is open.
type finder struct {
	page
	browser browser
	opened  time.Time
	listed  int
}

func newFinder(a *app) screen {
	b, err := discovery.Browse(game.New())
	if err != nil {
		return failed(a, "Could not look for games", err)
	}
	return &finder{browser: b, opened: a.now}
}

func (f *finder) close() { f.browser.Close() }

const nothingFound = "No game has answered yet. Check that one is being hosted, and that you are on the same network: guest Wi-Fi and VPNs often " +
	"keep computers apart. The host's firewall must let in UDP ports 7420 to 7427, and on macOS this game needs leave to use the " +
	"local network. If you know the address, join by that."

func (f *finder) update(a *app) screen {
	servers, note := f.browser.Servers(), "Games on this network. The list keeps itself up to date."
	if len(servers) == 0 {
		note = "Looking for games on this network…"
		if a.now.Sub(f.opened) > 2*time.Second {
			note = nothingFound
		}
	}
	if f.listed == 0 && len(servers) > 0 {
		f.Focus = 0
	}
	f.listed = len(servers)
	var next screen = f
	f.card(a, "Find games", note, 720, len(servers)+2, func() {
		for _, s := range servers {
			if !f.Row(func(area paint.Rect, ink, faint paint.Colour) { drawServer(&a.ui.Canvas, area, s, ink, faint) }) {
				continue
			}
			if v := (venue{address: s.Addr.String()}); s.Password && s.Compatible {
				next = askPassword(v)
			} else {
				next = newJoining(a, v)
			}
		}
		if f.Button("Join by address") {
			next = &joinForm{venue: venue{address: a.Settings.Address}}
		}
		if f.Button("Back") {
			next = &menu{}
		}
	})
	if next == f && a.escaped() { // a join that has been started must be returned, or nothing would close it
		return &menu{}
	}
	return next
}

func drawServer(c *paint.Canvas, area paint.Rect, s discovery.Server, ink, faint paint.Colour) {
	plain, access := paint.Plain(14, ink), "open"
	if !s.Compatible {
		access = "other version"
	} else if s.Password {
		access = "password"
	}
	c.TextIn(access, area.CutRight(110), paint.Plain(14, faint).Aligned(paint.Right))
	c.TextIn(fmt.Sprintf("%d ms", s.Ping.Round(time.Millisecond).Milliseconds()), area.CutRight(70), plain.Aligned(paint.Right))
	c.TextIn(fmt.Sprintf("%d of %d players", s.Players, s.MaxPlayers), area.CutRight(130), plain.Aligned(paint.Right))
	c.TextIn(s.Map, area.CutRight(130), plain)
	c.TextIn(cmp.Or(s.Name, s.Addr.String()), area, paint.Strong(15, ink))
}
