package menu

import (
	"cmp"
	"context"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/overlay/screen"
)

// joining is the screen between asking for a match and its first picture.
type joining struct {
	page
	venue   screen.Venue
	cancel  context.CancelFunc
	dialed  chan dialed // nil once it has been read
	session *screen.Session
	frames  int
	drawn   chan struct{} // closed once a frame has been drawn
}

type dialed struct {
	session *screen.Session
	err     error
}

// Join returns the screen that connects to a venue, and goes on to the match.
func (m *Menus) Join(v screen.Venue) screen.Screen {
	env := m.env
	ctx, cancel := context.WithCancel(env.Context)
	result := make(chan dialed, 1)
	config, toasts := env.Config, env.Toasts
	config.Client.Name = cmp.Or(env.Settings.Name, screen.DefaultName)
	config.Client.Settings.Delay = time.Duration(env.Settings.Delay) * time.Millisecond
	drawn := make(chan struct{})
	go func() {
		if config.Page != nil { // its first frames hold up the only thread, for seconds on a phone
			select {
			case <-drawn:
			case <-ctx.Done():
				result <- dialed{err: ctx.Err()}
				return
			}
		}
		s, err := screen.Dial(ctx, config, v, func(err error) { toasts.Tell("", err) })
		result <- dialed{s, err}
	}()
	return &joining{page: m.page(), venue: v, cancel: cancel, dialed: result, drawn: drawn}
}

func (j *joining) Close() {
	j.cancel()
	if j.dialed != nil {
		j.session = (<-j.dialed).session
	}
	if j.session != nil {
		j.session.Close()
	}
}

func (j *joining) Update(env *screen.Env) screen.Screen {
	j.frames++
	if j.frames == 2 {
		close(j.drawn)
	}
	title, failure := "Connecting to "+j.venue.Address, "Could not join"
	if j.venue.Address == "" {
		title, failure = "Starting the match", "Could not start the match"
	} else if invite.Is(j.venue.Address) {
		title = "Connecting to the host"
	}
	var status core.Status
	if j.session != nil {
		status = j.session.Client.Status()
	}
	if status.Phase == core.Syncing {
		title = "Syncing"
	}
	cancelled := j.wait(env, title)
	select {
	case d := <-j.dialed:
		j.dialed = nil
		j.session = d.session
		status.Err = d.err
	default:
	}
	switch {
	case status.Err != nil:
		return env.Go.Failed(screen.Failure{What: failure, Err: status.Err, Retry: &j.venue})
	case cancelled:
		return env.Go.Menu()
	case status.Phase == core.Live:
		if env.Page != nil && j.venue.Password != "" {
			env.Page.RememberPassword(j.venue.Password)
		}
		match := env.Go.Play(j.session)
		j.session = nil // the match will close it
		return match
	}
	return j
}
