package play

import (
	"strconv"

	"github.com/hindsight/hindsight/cmd/client/internal/chooser"
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/screen"
)

// hosting reports whether the player can give orders. The lesson's server takes none.
func (p *Screen) hosting() bool { return p.Session.Server != nil && p.lesson == nil }

// order has the server in this process do something, and reports whether it did.
func (p *Screen) order(env *screen.Env, order ...string) bool {
	_, err := p.Session.Server.Obey(order...)
	env.Toasts.Tell("", err)
	return err == nil
}

// togglePause pauses the match in this process, or resumes it.
func (p *Screen) togglePause(env *screen.Env) {
	if p.live.Evening.Paused {
		p.order(env, "resume")
	} else {
		p.order(env, "pause")
	}
}

// matchSheet returns the sheet on which the host changes what is played.
func (p *Screen) matchSheet(env *screen.Env) func(*screen.Env) {
	c := chooser.New(env, p.Session.Venue.Match.(prefs.Match))
	f := &form.Form{}
	return func(env *screen.Env) { p.showMatch(env, f, c) }
}

func (p *Screen) showMatch(env *screen.Env, f *form.Form, c *chooser.Chooser) {
	note := "Another mode or map starts at once, with everyone still here."
	if p.live.Evening.Finished() {
		note = "Another mode or map starts after the podium."
	}
	note += " The rounds, their length and the score limit hold from the next round on."
	c.Sheet(env, f, "Mode, map and bots", note, 10, func() {
		c.Rows(f)
		c.HostRows(f, p.Session.Venue.Hosted)
		if f.Button("Apply") && p.apply(env, c) {
			p.Resume(env)
		}
		if f.Button("Back") {
			p.OpenMenu()
		}
	})
}

// apply gives the orders for what has been chosen, and saves that for the next match.
func (p *Screen) apply(env *screen.Env, c *chooser.Chooser) bool {
	c.Load()
	if c.Err != nil {
		return false
	}
	venue := &p.Session.Venue
	round := "usual"
	if c.Minutes > 0 {
		round = c.Round().String()
	}
	orders := [][]string{{"bots", strconv.Itoa(c.Bots)}, {"skill", c.Skill}, {"round", round}}
	orders = append(orders, []string{"rounds", strconv.Itoa(c.Rounds)}, []string{"score-limit", strconv.Itoa(c.ScoreLimit)})
	if venue.Hosted {
		delay := "usual"
		if c.Live {
			delay = "0"
		}
		orders = append(orders, []string{"delay", delay})
	}
	playing := venue.Match.(prefs.Match)
	if c.Modes != playing.Modes || c.Map != playing.Map {
		orders = append(orders, []string{"rotate", c.Modes, c.Map})
	}
	for _, order := range orders {
		if !p.order(env, order...) {
			return false
		}
	}
	venue.Match = c.Match
	prefs.Change(env, func(s *prefs.Prefs) {
		if venue.Hosted {
			s.Host = c.Match
		} else {
			s.Solo = c.Match
		}
	})
	return true
}
