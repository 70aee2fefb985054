package menu

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/recording"
	"github.com/hindsight/hindsight/cmd/client/internal/screen"
	"github.com/hindsight/hindsight/cmd/client/internal/tab"
	"github.com/hindsight/hindsight/cmd/client/internal/words"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/passwords"
)

// roundsPage is a page's Replays: the finished rounds of its server, and files of the player's own.
type roundsPage struct {
	page
	wanted   weblink.Link // the round to open, if any; else the list is
	rounds   []weblink.Round
	password string
	locked   bool // it is asking for that
	fault    string

	cancel  context.CancelFunc
	fetched chan fetched // nil unless it is waiting
}

type fetched struct {
	rounds    []weblink.Round
	recording *recording.Recording
	err       error
}

func newRoundsPage(env *screen.Env, wanted weblink.Link) *roundsPage {
	p := &roundsPage{password: env.Page.Password(), cancel: func() {}}
	p.fetch(env, wanted)
	return p
}

func (p *roundsPage) Close() { p.cancel() }

func (p *roundsPage) fetch(env *screen.Env, wanted weblink.Link) {
	p.cancel()
	p.wanted, p.locked, p.fetched = weblink.Link{Round: wanted.Round, At: wanted.At, Shot: wanted.Shot, Rounds: wanted.Round == ""}, false, nil
	home, password := env.Page, p.password
	if home.Show(p.wanted); wanted.Round == "" && (home.Server == nil || !home.Server.Rounds) {
		return
	}
	ctx, cancel := context.WithCancel(env.Context)
	result := make(chan fetched, 1)
	p.cancel, p.fetched = cancel, result
	go func() {
		var f fetched
		var data []byte
		if wanted.Round == "" {
			f.rounds, f.err = home.Rounds(ctx, password)
		} else if data, f.err = home.Round(ctx, wanted.Round, password); f.err == nil {
			f.recording, f.err = recording.Read(tab.File{Name: "round " + wanted.Round, Data: data})
		}
		result <- f
	}()
}

func (p *roundsPage) Update(env *screen.Env) screen.Screen {
	select {
	case f := <-p.fetched:
		switch p.fetched = nil; {
		case errors.Is(f.err, netcode.ErrWrongPassword):
			p.locked, p.fault, p.Focus, p.Selected = true, words.Either(p.password == "", "", "That password is wrong."), 0, true
		case f.err != nil:
			return Failed(env, screen.Failure{What: words.Either(p.wanted.Rounds, "Could not list the rounds", "Could not open the round"), Err: f.err})
		case f.recording != nil:
			f.recording.Start = p.wanted
			return env.Go.Watch(f.recording)
		default:
			p.rounds, p.Focus = f.rounds, 0
		}
	default:
	}
	back := false
	switch {
	case p.fetched != nil:
		p.card(env, words.Either(p.wanted.Rounds, "Asking for the rounds", "Fetching the round"), "", 520, 1, func() { back = p.Button("Cancel") })
	case p.locked:
		back = p.askPassword(env)
	default:
		back = p.list(env)
	}
	if back || env.Escaped() {
		return &menu{}
	}
	return p
}

func (p *roundsPage) askPassword(env *screen.Env) (back bool) {
	p.card(env, "This server's rounds need its password", "Ask its host.", 520, 4+min(len(p.fault), 1), func() {
		entered := p.Secret("Password", &p.password, "", passwords.MaxLength)
		if p.Fault(p.fault); p.Button("Continue") || entered {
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
	switch server := env.Page.Server; {
	case server != nil && !server.Rounds:
		note = "This server does not share its rounds. " + note
	case server != nil && len(p.rounds) == 0:
		note = "No round has finished here yet. " + note
	}
	p.card(env, "Replays", note, 720, len(p.rounds)+2, func() {
		for _, r := range p.rounds {
			label := fmt.Sprintf("%s  %.24s, %s", r.Date.Local().Format("Jan 2 15:04"), r.Map, words.Clock(time.Duration(r.Seconds*float64(time.Second))))
			if p.Command(label, fmt.Sprintf("%.50s", cmp.Or(strings.Join(r.People, ", "), "bots"))) {
				p.fetch(env, weblink.Link{Round: r.ID})
			}
		}
		p.offerFile(env)
		back = p.Button("Back")
	})
	return back
}
