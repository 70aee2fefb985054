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

// disputes follows a match's disputes: the keys, what the server says of them, and the one that is being watched.
// Its times are those of the match's frames.
type disputes struct {
	*dispute.Client
	session *screen.Session
	viewer  viewer.Config
	seen    map[uint64]*seenDispute // for each that the server lists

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
func (d *disputes) sendsScreen(env *screen.Env) bool {
	answer := env.Settings.SendScreen
	return answer == settings.Yes || answer == settings.Unasked && d.session.Venue.Solo()
}

// awaitsConsent reports whether the server wants a screen from a player who has never said whether to send theirs.
func (d *disputes) awaitsConsent(env *screen.Env) bool {
	return d.Wanted() && env.Settings.SendScreen == settings.Unasked && !d.sendsScreen(env)
}

// follow takes in the newest frame of a history.
func (d *disputes) follow(env *screen.Env, history overlay.History) {
	f := history.Last()
	outcomes := d.Update(history, d.sendsScreen(env))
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

// readKeys handles the two keys, and their buttons on a gamepad unless the game has a use for those. It returns the sheet that
// they ask for, or nil.
func (d *disputes) readKeys(env *screen.Env, live *core.Frame) sheet {
	pressed := func(a *controls.Action) bool { return env.Pressed(a) || env.Pad.Pressed(env.Keys.PadOf(a)...) }
	if pressed(controls.Dispute) {
		d.mark(live)
	}
	if pressed(controls.WatchDisputes) {
		return d.nextSheet(env)
	}
	return nil
}

func (d *disputes) mark(f *core.Frame) {
	if err := d.Mark(f); err != nil {
		d.tellOutcome(err.Error(), f.At)
	}
}

// nextSheet returns what the player is to see next: the question, the one new dispute, or the list of them all.
func (d *disputes) nextSheet(env *screen.Env) sheet {
	unwatched := d.unwatched()
	switch {
	case d.awaitsConsent(env):
		return &consentSheet{}
	case len(unwatched) == 1:
		return d.startFetch(unwatched[0])
	}
	return &disputesSheet{}
}

// startFetch asks the server for a dispute, and returns the sheet that waits for it.
func (d *disputes) startFetch(e dispute.Entry) sheet {
	return &fetchSheet{entry: e, fetch: d.Fetch(e.ID)}
}

// watch gives the window to a dispute that has arrived.
func (d *disputes) watch(env *screen.Env, moment *dispute.Moment) {
	if seen := d.seen[moment.ID]; seen != nil {
		seen.watched = true
	}
	d.inspector = viewer.Dispute(env, d.viewer, moment)
}

func (d *disputes) watching() bool { return d.inspector != nil }

// show runs a frame of the dispute that is being watched. When the player leaves it in a break, show returns the list of the
// others, and otherwise nil. paused says that the rules have stopped the match.
func (d *disputes) show(env *screen.Env, live core.Status, paused bool) sheet {
	d.inspector.Live = d.alert(live, paused)
	if leave := d.inspector.Update(env); !leave {
		return nil
	}
	d.stopWatching()
	env.SwallowPads()
	if d.InBreak() && len(d.unwatched()) > 0 {
		return &disputesSheet{}
	}
	return nil
}

func (d *disputes) stopWatching() {
	if d.watching() {
		d.inspector.Close()
	}
	d.inspector = nil
}

// alert says how the live match stands.
func (d *disputes) alert(live core.Status, paused bool) overlay.Alert {
	switch {
	case live.Phase == core.Closed:
		return overlay.Alert{Detail: "You are no longer in the match.", Colour: paint.Red}
	case d.session.Venue.Solo() || paused:
		return overlay.Alert{Detail: "The match is paused.", Colour: paint.Muted}
	case d.InBreak():
		return overlay.Alert{Detail: "The next round has not begun.", Colour: paint.Muted}
	}
	return overlay.Alert{Detail: "The match is going on behind this picture.", Colour: paint.Amber}
}

// menuEntries returns the menu's rows for disputes. The list is on the front page while something in it awaits the player.
func (d *disputes) menuEntries(env *screen.Env, live *core.Frame, over *sheets) (entries []Entry) {
	if !d.session.Venue.Spectate {
		mark := func() { d.mark(live) }
		entries = append(entries, Entry{Label: "Dispute that", Note: KeyNote(env, controls.Dispute), Do: mark, Page: ToolsPage})
	}
	count := len(d.Entries())
	if count == 0 {
		return entries
	}
	list := Entry{Label: fmt.Sprintf("Disputes (%d)", count), Note: KeyNote(env, controls.WatchDisputes), Page: ToolsPage}
	list.Do = func() { over.open(d.nextSheet(env)) }
	if len(d.unwatched()) > 0 || d.awaitsConsent(env) {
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
