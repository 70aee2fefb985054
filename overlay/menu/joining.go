package menu

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// joining is the screen between asking for a match and its first picture.
type joining struct {
	page
	venue   screen.Venue
	cancel  context.CancelFunc
	dialed  chan dialed // nil once it has been read
	session *screen.Session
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
	go func() {
		s, err := screen.Dial(ctx, config, v, func(err error) { toasts.Tell("", err) })
		result <- dialed{s, err}
	}()
	return &joining{page: m.page(), venue: v, cancel: cancel, dialed: result}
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
	title, failure := "Connecting to "+j.venue.Address, "Could not join"
	if j.venue.Address == "" {
		title, failure = "Starting the match", "Could not start the match"
	}
	var status core.Status
	if j.session != nil {
		status = j.session.Client.Status()
	}
	if status.Phase == core.Syncing {
		title = "Syncing"
	}
	cancelled := false
	j.card(env, title, "", 520, 1, func() { cancelled = j.Button("Cancel") })
	const turnMillis = 1250
	angle := 2 * math.Pi * float64(env.Now.UnixMilli()%turnMillis) / turnMillis
	env.UI.Arc(env.UI.Bounds().Centre().Add(0, -104), 14, 3, angle, 4, paint.Cyan)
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
	case cancelled || env.Escaped():
		return env.Go.Menu()
	case status.Phase == core.Live:
		match := env.Go.Play(j.session)
		j.session = nil // the match will close it
		return match
	}
	return j
}
