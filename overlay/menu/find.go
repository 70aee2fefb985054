package menu

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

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
	listed  int // servers, in the last frame
	watch   bool
}

func (m *Menus) finder() screen.Screen {
	env := m.env
	b, err := discovery.Browse(env.Game.Server.Game)
	if err != nil {
		return env.Go.Failed(screen.Failure{What: "Could not look for games", Err: err})
	}
	return &finder{page: m.page(), browser: b, opened: env.Now}
}

func (f *finder) Close() { f.browser.Close() }

const nothingFound = "No game has answered yet. Check that one is being hosted, and that you are on the same network: " +
	"guest Wi-Fi and VPNs often keep computers apart. The host's firewall must let in UDP ports 7420 to 7427, " +
	"and on macOS this game needs leave to use the local network. If you know the address, join by that."

func (f *finder) Update(env *screen.Env) screen.Screen {
	servers := f.browser.Servers()
	note := "Games on this network. The list keeps itself up to date."
	if len(servers) == 0 {
		note = "Looking for games on this network…"
		if env.Now.Sub(f.opened) > 2*time.Second {
			note = nothingFound
		}
	}
	if f.listed == 0 && len(servers) > 0 {
		f.Focus = 0
	}
	f.listed = len(servers)
	var next screen.Screen = f
	f.card(env, "Find games", note, 720, len(servers)+3, func() {
		for _, s := range servers {
			draw := func(area paint.Rect, ink, faint paint.Colour) { drawServer(&env.UI.Canvas, area, s, ink, faint) }
			if f.Row(draw) {
				next = f.join(env, s)
			}
		}
		role := "a player"
		if f.watch {
			role = "a spectator"
		}
		if f.Step("Join as", role) != 0 {
			f.watch = !f.watch
		}
		if f.Button("Join by invite or address") {
			next = f.menus.joinForm()
		}
		if f.Button("Back") {
			next = env.Go.Menu()
		}
	})
	if next == f && env.Escaped() { // a join that has been started must be returned, or nothing would close it
		return env.Go.Menu()
	}
	return next
}

func (f *finder) join(env *screen.Env, s discovery.Server) screen.Screen {
	venue := screen.Venue{Address: s.Addr.String(), Spectate: f.watch}
	if s.Password && s.Compatible {
		return f.menus.askPassword(venue)
	}
	return env.Go.Join(venue)
}

func drawServer(c *paint.Canvas, area paint.Rect, s discovery.Server, ink, faint paint.Colour) {
	plain := paint.Plain(14, ink)
	access := "open"
	if !s.Compatible {
		access = "other game or version"
	} else if s.Password {
		access = "password"
	}
	c.TextIn(access, area.CutRight(156), paint.Plain(14, faint).Aligned(paint.Right))
	c.TextIn(fmt.Sprintf("%d ms", s.Ping.Round(time.Millisecond).Milliseconds()), area.CutRight(70), plain.Aligned(paint.Right))
	c.TextIn(fmt.Sprintf("%d of %d players", s.Players, s.MaxPlayers), area.CutRight(130), plain.Aligned(paint.Right))
	c.TextIn(s.Map, area.CutRight(130), plain)
	c.TextIn(paint.Isolate(cmp.Or(s.Name, s.Addr.String())), area, paint.Strong(15, ink))
}
