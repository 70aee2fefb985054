// Package play is the screen of a match, for any game: the connection, the overlay, the freeze, clips and the menu.
//
// [New] returns the whole screen. A game that wants more than a picture and an input function, such as chat or killcams,
// writes a screen of its own around a [Match], in the order that the stock one has in screen.go.
package play

import (
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/viewer"
)

// Config is what a game adds to a [Match]. Only Overlay is required.
type Config struct {
	// Overlay describes the game. The match adds the client, the link and the path.
	Overlay overlay.Config
	// Entries returns the game's own rows for the menu.
	Entries func(env *screen.Env) []Entry
	// Paused, if set, reports whether the game's rules have stopped the match, so that nothing says that it goes on.
	Paused func() bool
	// DownloadLabel is the menu's row for [host.AskForRound]. The default is "Download a recording".
	DownloadLabel string
	// People is what the game adds to the sheet of players.
	People People
	// Viewer is for freezes, and SettingsRows for the sheet of settings. The shell fills both in.
	Viewer       viewer.Config
	SettingsRows []func(*screen.Env, *form.Form)
	// Help, if set, draws the sheet of keys over an area, in the place of the one that is made from the game's actions.
	Help func(env *screen.Env, area paint.Rect)
	// Follow is the camera that stays with the player on a phone.
	Follow overlay.Follower
	// Touch, if set, changes how a touch control looks on this frame: its label, its cooldown, or whether it is there at all.
	Touch func(*controls.TouchButton)
}

// Match is a connection to a running match, with the tools and the menu that every game has. It belongs to the frame loop.
type Match struct {
	Session *screen.Session
	Overlay *overlay.Overlay
	// History has the last 30 s of frames. Draw from what Overlay.Shown makes of it.
	History overlay.History

	config     Config
	sheets     sheets
	freeze     freeze
	disputes   disputes
	recorder   clientRecorder
	partner    partner
	invitation invitation
	carrier    carrier
	camera     playerCamera
	touch      touchTools
	// exit, unless it is nil, returns the screen to leave for.
	exit func() screen.Screen
}

// NewMatch returns the match of a live session, which it will close.
func NewMatch(env *screen.Env, s *screen.Session, config Config) *Match {
	m := &Match{Session: s, config: config}
	m.recorder = clientRecorder{game: &env.Game, client: s.Client, store: env.Store(), toasts: env.Toasts}
	m.disputes = disputes{Client: env.Game.Server.Disputes(s.Client), session: s, viewer: config.Viewer}
	m.partner.session = s
	m.invitation.session = s
	m.carrier.session = s
	m.camera.follower = config.Follow
	described := config.Overlay
	described.Client = s.Client
	described.Link = s.Link
	described.Zoomable = true
	if s.Server == nil {
		described.Path = m.carrier.path
	}
	m.Overlay = overlay.New(described)
	m.Overlay.Open = env.OpenOverlay
	m.freeze = freeze{overlay: m.Overlay, session: s, viewer: config.Viewer}
	if s.Venue.Hosted {
		m.sheets.open(m.invitation.welcomeHost(env))
	}
	return m
}

// Close ends any recording, and leaves the match.
func (m *Match) Close() {
	m.freeze.thaw()
	m.disputes.stopWatching()
	m.recorder.stop()
	m.Session.Close()
}

// HoldsSeat implements screen.Match.
func (*Match) HoldsSeat() {}

// Now returns the time for this frame's input and picture. A private match stands still under a sheet or a dispute, except
// while its server is sending one.
func (m *Match) Now() time.Time {
	_, fetching := m.sheets.top.(*fetchSheet)
	m.Session.Clock.SetPaused(m.Session.Venue.Solo() && (m.Covered() && !fetching || m.disputes.watching()))
	return m.Session.Clock.Now()
}

// paused reports whether the game's rules have stopped the match.
func (m *Match) paused() bool { return m.config.Paused != nil && m.config.Paused() }

// Covered reports whether a sheet, such as the menu, lies over the match.
func (m *Match) Covered() bool { return m.sheets.top != nil }

// Attending reports whether the keys are the game's: no sheet, freeze or dispute has them.
func (m *Match) Attending() bool {
	return !m.Covered() && !m.Overlay.Frozen() && !m.disputes.watching()
}

// Capture renders a frame, and adds it to the history and to any recording. It reports false, and adds nothing, if the
// match stands still.
func (m *Match) Capture(env *screen.Env, now time.Time) (f *core.Frame, isNew bool) {
	view := m.Session.Client.Render(now)
	f = m.Session.Client.Capture()
	m.carrier.logChange(env)
	m.invitation.warnOfChange(env)
	if len(m.History) > 0 && f.At == m.History.Last().At && len(f.Events) == 0 {
		return f, false
	}
	m.History = m.History.Add(f)
	m.recorder.update(f, view)
	m.partner.follow(env, f)
	m.disputes.follow(env, m.History)
	return f, true
}

// Request sends a request, or tells the player why it cannot.
func (m *Match) Request(env *screen.Env, r core.Request) {
	if _, err := m.Session.Client.Request(r); err != nil {
		env.Toasts.Tell("Not sent: "+err.Error()+".", nil)
	}
}

// Rejoin leaves at the end of this frame, and comes back to the same room: a player as a spectator, and a spectator as
// a player.
func (m *Match) Rejoin(env *screen.Env) {
	venue := m.Session.Venue
	live := m.History.Last()
	venue.Room = live.Status.Room
	me, seated := live.Player(live.Status.Seat)
	if seated {
		venue.Name = me.Name
	}
	venue.Spectate = !venue.Spectate
	m.Session.MayReturn = venue.Spectate
	m.exit = func() screen.Screen { return env.Go.Join(venue) }
}

// LeaveFor leaves the match at the end of this frame, for the screen that next then returns.
func (m *Match) LeaveFor(next func() screen.Screen) { m.exit = next }

// Finish ends a frame: it shows any sheet over an area, and returns the next screen. That is self, unless the player
// leaves or has lost the connection.
func (m *Match) Finish(env *screen.Env, self screen.Screen, area paint.Rect) screen.Screen {
	m.camera.aiming = env.Aiming
	status := m.History.Last().Status
	if status.Phase == core.Closed && !m.Overlay.Frozen() {
		return env.Go.Failed(screen.Failure{What: "Disconnected", Err: status.Err, Retry: &m.Session.Venue})
	}
	if m.Covered() {
		ui := &env.UI
		ui.Claim(ui.Bounds())
		ui.Layer()
		ui.Fill(ui.Bounds(), 0, paint.Night.Fade(0.5))
		m.sheets.show(env, m, area)
	} else if m.disputes.showCard(env, area, m.History.Last().At) {
		m.sheets.open(m.disputes.nextSheet(env))
	}
	if m.exit != nil {
		return m.exit()
	}
	return self
}

// ShowFreeze runs a frame of the inspector of a freeze or a dispute, and reports whether there is one, which then has the
// whole window. focus is the camera of the live picture, which the inspector starts with.
func (m *Match) ShowFreeze(env *screen.Env, focus *overlay.Focus) bool {
	if m.disputes.watching() {
		m.sheets.open(m.disputes.show(env, m.History.Last().Status, m.paused()))
		return true
	}
	return m.freeze.show(env, m.History, focus, m.paused())
}
