package play

import (
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/dispute"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
	"github.com/hindsight/hindsight/overlay/viewer"
)

// This file follows a match's disputes: the keys, what the server says of them, and the one that is being watched.

// disputes is what a match keeps of them. Its times are those of the match's frames.
type disputes struct {
	*dispute.Client
	seen map[uint64]*seenDispute // for each that the server lists

	news     card // of the latest mark
	newsAt   time.Duration
	wantedAt time.Duration // when the server began to ask for a screen; zero while it does not

	inspector *viewer.Inspector // nil unless one is being watched
}

type seenDispute struct {
	readyAt time.Duration // zero until it can be watched
	watched bool
}

// ready returns those that can be watched, newest first.
func (d *disputes) ready() (entries []dispute.Entry) {
	for _, e := range slices.Backward(d.Entries()) {
		if e.Ready {
			entries = append(entries, e)
		}
	}
	return entries
}

// unwatched returns those of them that the player has not opened.
func (d *disputes) unwatched() []dispute.Entry {
	return slices.DeleteFunc(d.ready(), func(e dispute.Entry) bool { return d.seen[e.ID].watched })
}

// sendsScreen reports whether the player's screen may leave. In a private match it goes to nobody else, so they are not asked.
func (m *Match) sendsScreen(env *screen.Env) bool {
	answer := env.Settings.SendScreen
	return answer == settings.Yes || answer == settings.Unasked && m.Session.Venue.Solo()
}

// awaitsConsent reports whether the server wants a screen from a player who has never said whether to send theirs.
func (m *Match) awaitsConsent(env *screen.Env) bool {
	return m.disputes.Wanted() && env.Settings.SendScreen == settings.Unasked && !m.sendsScreen(env)
}

// followDisputes takes each new frame.
func (m *Match) followDisputes(env *screen.Env, f *core.Frame) {
	d := &m.disputes
	outcomes := d.Update(m.History, m.sendsScreen(env))
	me, _ := f.Player(f.Status.Seat)
	seen := map[uint64]*seenDispute{}
	for _, e := range d.Entries() {
		seen[e.ID] = d.seen[e.ID]
		if seen[e.ID] == nil {
			seen[e.ID] = &seenDispute{}
			d.announce(e, e.By == me.Name, f.At)
		}
		if e.Ready && seen[e.ID].readyAt == 0 {
			seen[e.ID].readyAt = f.At
		}
	}
	d.seen = seen
	for _, refusal := range outcomes {
		d.tellOutcome(refusal, f.At)
	}
	if !d.Wanted() {
		d.wantedAt = 0
	} else if d.wantedAt == 0 {
		d.wantedAt = f.At
	}
}

// readDisputeKeys handles the two keys, and their buttons on a gamepad unless the game has a use for those.
func (m *Match) readDisputeKeys(env *screen.Env) {
	pressed := func(a *controls.Action) bool { return env.Pressed(a) || env.Pad.Pressed(env.Keys.PadOf(a)...) }
	if !m.Attending() {
		return
	}
	if pressed(controls.Dispute) {
		m.markDispute()
	}
	if pressed(controls.WatchDisputes) {
		m.openDisputes(env)
	}
}

func (m *Match) markDispute() {
	f := m.History.Last()
	if err := m.disputes.Mark(f); err != nil {
		m.disputes.tellOutcome(err.Error(), f.At)
	}
}

// openDisputes does what is next: it puts the question, opens the one new dispute, or lists them all.
func (m *Match) openDisputes(env *screen.Env) {
	unwatched := m.disputes.unwatched()
	switch {
	case m.awaitsConsent(env):
		m.sheet = &consentSheet{}
	case len(unwatched) == 1:
		m.fetchDispute(unwatched[0])
	default:
		m.sheet = &disputesSheet{}
	}
}

func (m *Match) fetchDispute(e dispute.Entry) {
	m.sheet = &fetchSheet{entry: e, fetch: m.disputes.Fetch(e.ID)}
}

// watchDispute gives the window to a dispute that has arrived.
func (m *Match) watchDispute(env *screen.Env, moment *dispute.Moment) {
	if seen := m.disputes.seen[moment.ID]; seen != nil {
		seen.watched = true
	}
	m.sheet = nil
	m.disputes.inspector = viewer.Dispute(env, m.config.Viewer, moment)
}

func (m *Match) watchingDispute() bool { return m.disputes.inspector != nil }

// showDispute runs a frame of the dispute that is being watched. Leaving it leads to the others, if the break still lasts.
func (m *Match) showDispute(env *screen.Env) {
	d := &m.disputes
	d.inspector.Live = m.behindTheDispute()
	if leave := d.inspector.Update(env); !leave {
		return
	}
	m.closeDispute()
	env.SwallowPads()
	if d.InBreak() && len(d.unwatched()) > 0 {
		m.sheet = &disputesSheet{}
	}
}

func (m *Match) closeDispute() {
	if m.watchingDispute() {
		m.disputes.inspector.Close()
	}
	m.disputes.inspector = nil
}

// behindTheDispute says how the live match stands.
func (m *Match) behindTheDispute() overlay.Alert {
	switch {
	case m.History.Last().Status.Phase == core.Closed:
		return overlay.Alert{Detail: "You are no longer in the match.", Colour: paint.Red}
	case m.Session.Venue.Solo() || m.paused():
		return overlay.Alert{Detail: "The match is paused.", Colour: paint.Muted}
	case m.disputes.InBreak():
		return overlay.Alert{Detail: "The next round has not begun.", Colour: paint.Muted}
	}
	return overlay.Alert{Detail: "The match is going on behind this picture.", Colour: paint.Amber}
}

// disputeEntries returns the menu's rows for disputes. The list is on the front page while something in it awaits the player.
func (m *Match) disputeEntries(env *screen.Env) (entries []Entry) {
	if !m.Session.Venue.Spectate {
		entries = append(entries, Entry{Label: "Dispute that", Note: KeyNote(env, controls.Dispute), Do: m.markDispute, Page: ToolsPage})
	}
	count := len(m.disputes.Entries())
	if count == 0 {
		return entries
	}
	list := Entry{Label: fmt.Sprintf("Disputes (%d)", count), Note: KeyNote(env, controls.WatchDisputes), Page: ToolsPage}
	list.Do = func() { m.openDisputes(env) }
	if len(m.disputes.unwatched()) > 0 || m.awaitsConsent(env) {
		list.Page = FrontPage
	}
	return append(entries, list)
}

// titleOf says what a dispute that is ready is about.
func titleOf(e dispute.Entry) string {
	if e.Target == "" {
		return "A moment of " + paint.Isolate(e.Shooter) + "'s"
	}
	return paint.Isolate(e.Shooter) + " against " + paint.Isolate(e.Target)
}
