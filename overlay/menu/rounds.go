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
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// roundsPage is a page's Replays: the finished rounds of its server, and files of the player's own.
type roundsPage struct {
	page
	wanted   weblink.Link // a round to open, or else the list of rounds
	rounds   []weblink.Round
	password string
	locked   bool // the password is being asked for
	fault    string

	cancel  context.CancelFunc
	fetched chan fetched // nil unless an answer is awaited
}

type fetched struct {
	rounds []weblink.Round
	files  []tab.File
	err    error
}

func (m *Menus) roundsPage(wanted weblink.Link) *roundsPage {
	p := &roundsPage{page: m.page(), password: m.env.Page.Password(), cancel: func() {}}
	p.fetch(m.env, wanted)
	return p
}

func (p *roundsPage) Close() { p.cancel() }

// fetch starts to ask the server for a round, or for the list if the link names none.
func (p *roundsPage) fetch(env *screen.Env, link weblink.Link) {
	p.cancel()
	p.locked = false
	p.fetched = nil
	p.wanted = weblink.Link{Round: link.Round, At: link.At, Shot: link.Shot, Rounds: link.Round == ""}
	home := env.Page
	home.Show(p.wanted)
	if p.wanted.Rounds && (home.Server == nil || !home.Server.Rounds) {
		return
	}
	ctx, cancel := context.WithCancel(env.Context)
	result := make(chan fetched, 1)
	p.cancel = cancel
	p.fetched = result
	password := p.password
	go func() { result <- download(ctx, home, link.Round, password) }()
}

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
	back := false
	switch {
	case p.fetched != nil:
		title := "Fetching the round"
		if p.wanted.Rounds {
			title = "Asking for the rounds"
		}
		p.card(env, title, "", 520, 1, func() { back = p.Button("Cancel") })
	case p.locked:
		back = p.askPassword(env)
	default:
		back = p.list(env)
	}
	if back || env.Escaped() {
		return env.Go.Menu()
	}
	return p
}

// take acts on the server's answer, and returns the next screen.
func (p *roundsPage) take(env *screen.Env, f fetched) screen.Screen {
	p.Focus = 0
	switch {
	case errors.Is(f.err, core.ErrWrongPassword):
		p.locked = true
		p.fault = wrongPassword(p.password)
		p.Selected = true
	case f.err != nil && p.wanted.Rounds:
		return env.Go.Failed(screen.Failure{What: "Could not list the rounds", Err: f.err})
	case f.err != nil:
		return env.Go.Failed(screen.Failure{What: "Could not open the round", Err: f.err})
	case f.files != nil:
		round := screen.Recordings{Files: f.files, At: p.wanted.At, Shot: p.wanted.Shot, Round: p.wanted.Round}
		viewer, err := env.Go.Watch(round)
		if err != nil {
			return env.Go.Failed(screen.Failure{What: "Could not open the round", Err: err})
		}
		return viewer
	default:
		p.rounds = f.rounds
	}
	return p
}

func (p *roundsPage) askPassword(env *screen.Env) (back bool) {
	p.card(env, "This server's rounds need its password", "Ask its host.", 520, 4+faultRows(p.fault), func() {
		entered := p.Secret("Password", &p.password, "", passwords.MaxLength)
		p.Fault(p.fault)
		if p.Button("Continue") || entered {
			p.fetch(env, p.wanted)
		}
		p.offerFile(env)
		back = p.Button("Back")
	})
	return back
}

func (p *roundsPage) offerFile(env *screen.Env) {
	if p.Button("Open a recording from this device") {
		env.Page.PickFiles()
	}
}

func (p *roundsPage) list(env *screen.Env) (back bool) {
	note := "Drop a recording on this page to watch it, or several of one round to see them side by side."
	server := env.Page.Server
	switch {
	case server != nil && !server.Rounds:
		note = "This server does not share its rounds. " + note
	case server != nil && len(p.rounds) == 0:
		note = "No round has finished here yet. " + note
	}
	p.card(env, "Replays", note, 720, len(p.rounds)+2, func() {
		for _, r := range p.rounds {
			length := time.Duration(r.Seconds * float64(time.Second))
			what := paint.Clock(length)
			if r.Map != "" {
				what = fmt.Sprintf("%.24s, %s", r.Map, what)
			}
			label := r.Date.Local().Format("Jan 2 15:04") + "  " + what
			people := cmp.Or(strings.Join(r.People, ", "), "bots")
			if p.Command(label, fmt.Sprintf("%.50s", people)) {
				p.fetch(env, weblink.Link{Round: r.ID})
			}
		}
		p.offerFile(env)
		back = p.Button("Back")
	})
	return back
}
