package menu

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/hindsight/hindsight/internal/tab"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/passwords"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// roundsPage is a page's Replays: the finished rounds of its server, and files of the player's own.
type roundsPage struct {
	page
	wanted   weblink.Link // a round to open, or else the list of rounds
	rounds   []weblink.Round
	password string
	locked   bool   // the password is being asked for
	fault    string // with the last password
	failure  string // why the last fetch has brought nothing

	cancel  context.CancelFunc
	fetched chan fetched // nil unless an answer is awaited
}

type fetched struct {
	rounds []weblink.Round
	files  []tab.File
	err    error
}

// roundsPage returns the screen that asks the server for a round, or for the list if the link names none.
func (m *Menus) roundsPage(link weblink.Link) *roundsPage {
	return m.fetchRounds(link, m.env.Page.Password())
}

func (m *Menus) fetchRounds(link weblink.Link, password string) *roundsPage {
	home := m.env.Page
	p := &roundsPage{page: m.page(), password: password, cancel: func() {}}
	p.wanted = weblink.Link{Round: link.Round, At: link.At, Shot: link.Shot, Rounds: link.Round == ""}
	home.Visit(tab.RoundsScreen, p.wanted)
	if p.wanted.Rounds && (home.Server == nil || !home.Server.Rounds) {
		return p
	}
	ctx, cancel := context.WithCancel(m.env.Context)
	result := make(chan fetched, 1)
	p.cancel = cancel
	p.fetched = result
	go func() { result <- download(ctx, home, link.Round, password) }()
	return p
}

func (p *roundsPage) Close() { p.cancel() }

// download gets a round's recording, or the list of rounds if the id is empty.
func download(ctx context.Context, home *tab.Page, id, password string) fetched {
	if id == "" {
		rounds, err := home.Rounds(ctx, password)
		return fetched{rounds: rounds, err: err}
	}
	data, err := home.Round(ctx, id, password)
	if err != nil {
		return fetched{err: err}
	}
	return fetched{files: []tab.File{{Name: "round " + id, Data: data}}}
}

func (p *roundsPage) Update(env *screen.Env) screen.Screen {
	select {
	case f := <-p.fetched:
		p.fetched = nil
		if next := p.take(env, f); next != p {
			return next
		}
	default:
	}
	var next screen.Screen = p
	switch {
	case p.fetched != nil && p.wanted.Rounds:
		if p.wait(env, "Asking for the rounds") {
			return env.Go.Menu()
		}
	case p.fetched != nil:
		if p.wait(env, "Fetching the round") {
			p.cancel()
			p.fetched = nil
			p.fail("The download was cancelled.")
		}
		return p
	case p.locked:
		next = p.askPassword(env)
	case p.failure != "":
		next = p.offerAgain(env)
	default:
		next = p.list(env)
	}
	if next == p && env.Escaped() {
		return env.Go.Menu()
	}
	return next
}

// fail keeps the screen, and so the link, for another try.
func (p *roundsPage) fail(reason string) {
	p.Form = form.Form{}
	p.failure = reason
}

// take acts on the server's answer, and returns the next screen.
func (p *roundsPage) take(env *screen.Env, f fetched) screen.Screen {
	p.Form = form.Form{}
	switch {
	case errors.Is(f.err, core.ErrWrongPassword):
		p.locked = true
		p.fault = wrongPassword(p.password)
		p.password = ""
	case f.err != nil:
		p.fail(env.Toasts.Report(f.err))
	case f.files != nil:
		round := screen.Recordings{Files: f.files, At: p.wanted.At, Shot: p.wanted.Shot, Round: p.wanted.Round}
		viewer, err := env.Go.Watch(round)
		if err == nil {
			return viewer
		}
		p.fail(env.Toasts.Report(err))
	default:
		p.rounds = f.rounds
	}
	return p
}

func (p *roundsPage) askPassword(env *screen.Env) (next screen.Screen) {
	next = p
	p.card(env, "This server's rounds need its password", "Ask its host.", 520, 4+faultRows(p.fault), func() {
		entered := p.Secret("Password", &p.password, "", passwords.MaxLength)
		p.Fault(p.fault)
		if p.Button("Continue") || entered {
			next = p.menus.fetchRounds(p.wanted, p.password)
		}
		p.offerFile(env)
		if p.Button("Back") {
			next = env.Go.Menu()
		}
	})
	return next
}

// offerAgain says why a fetch has failed.
func (p *roundsPage) offerAgain(env *screen.Env) (next screen.Screen) {
	next = p
	title, rows := "Could not open the round", 4
	if p.wanted.Rounds {
		title, rows = "Could not list the rounds", 3
	}
	p.card(env, title, p.failure, 520, rows, func() {
		if p.Button("Try again") {
			next = p.menus.fetchRounds(p.wanted, p.password)
		}
		if !p.wanted.Rounds && p.Button("Other rounds") {
			next = p.menus.fetchRounds(weblink.Link{}, p.password)
		}
		p.offerFile(env)
		if p.Button("Back") {
			next = env.Go.Menu()
		}
	})
	return next
}

func (p *roundsPage) offerFile(env *screen.Env) {
	if p.Button("Open a recording from this device") {
		env.Page.PickFiles()
	}
}

func (p *roundsPage) list(env *screen.Env) (next screen.Screen) {
	next = p
	note := "Drop a recording on this page to watch it, or several of one round to see them side by side."
	if env.UI.ByTouch {
		note = "Open several recordings of one round to see them side by side."
	}
	server := env.Page.Server
	switch {
	case env.Page.Invited():
		note = "The menu of a match downloads the last round that you played in. " + note
	case server != nil && !server.Rounds:
		note = "This server does not share its rounds. " + note
	case server != nil && len(p.rounds) == 0:
		note = "No round has finished here yet. " + note
	}
	p.card(env, "Replays", note, 860, len(p.rounds)+2, func() {
		for _, r := range p.rounds {
			if p.Row(func(area paint.Rect, ink, faint paint.Colour) {
				drawRound(&env.UI.Canvas, area, r, ink, faint, env.Now)
			}) {
				next = p.menus.fetchRounds(weblink.Link{Round: r.ID}, p.password)
			}
		}
		p.offerFile(env)
		if p.Button("Back") {
			next = env.Go.Menu()
		}
	})
	return next
}

// drawRound writes a round's row in two lines: what was played and how it ended, over when and by whom.
func drawRound(c *paint.Canvas, area paint.Rect, r weblink.Round, ink, faint paint.Colour, now time.Time) {
	top := area.CutTop(area.H * 0.56)
	top.CutRight(c.TextIn(fmt.Sprintf("%.48s", r.Result), top, paint.Strong(14, ink).Aligned(paint.Right)) + 8)
	c.TextIn(fmt.Sprintf("%.60s", playedText(r.Mode, r.Map)), top, paint.Strong(14, ink))

	length := paint.Clock(time.Duration(r.Seconds * float64(time.Second)))
	var names []string
	for _, name := range r.People {
		names = append(names, paint.Isolate(name))
	}
	people := cmp.Or(strings.Join(names, ", "), "bots")
	c.TextIn(fmt.Sprintf("%s, %s long, with %.200s", whenText(r.Date, now), length, people), area, paint.Plain(11, faint))
}
