package play

import (
	"fmt"

	"github.com/hindsight/hindsight/netcode/dispute"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
)

// consentSheet asks whether to send the player's screen. It opens only when the player chooses.
type consentSheet struct{ form.Form }

func (s *consentSheet) show(env *screen.Env, m *Match, _ paint.Rect) {
	const note = "A disputed moment shows both players' screens beside what the server knew. Yours is a few seconds of the game " +
		"as you saw it, without chat, and everyone in the room can watch it. If you keep it, the server's reconstruction " +
		"stands in. Your answer holds from now on, and you can change it in Settings."
	answer := settings.Unasked
	screen.Sheet(env, &s.Form, "Send your screen?", note, 480, 2, func() {
		if s.Button("Send my screen") {
			answer = settings.Yes
		}
		if s.Button("Keep it to myself") {
			answer = settings.No
		}
	})
	if answer == settings.Unasked {
		return
	}
	env.Change(func(all *settings.Settings) { all.SendScreen = answer })
	m.Resume(env)
	if len(m.disputes.unwatched()) > 0 {
		m.sheets.open(m.disputes.nextSheet(env))
	}
}

// disputesSheet lists the room's disputes.
type disputesSheet struct{ form.Form }

func (s *disputesSheet) show(env *screen.Env, m *Match, _ paint.Rect) {
	ready := m.disputes.ready()
	screen.Sheet(env, &s.Form, "Disputes", m.disputes.listNote(env), 560, len(ready)+1, func() {
		for _, e := range ready {
			if s.Command(titleOf(e), m.disputes.noteOn(e)) {
				m.sheets.open(m.disputes.startFetch(e))
			}
		}
		if s.Button("Back to the game") {
			m.Resume(env)
		}
	})
}

// listNote returns the words above the list.
func (d *disputes) listNote(env *screen.Env) string {
	all := len(d.Entries())
	waiting := all - len(d.ready())
	switch {
	case all == 0 && env.Keys.Has(controls.Dispute):
		return "Nobody has disputed anything lately. " + env.Keys.Label(controls.Dispute) + " marks a shot that looked wrong."
	case all == 0:
		return "Nobody has disputed anything lately."
	case waiting == 1:
		return "One dispute cannot be watched yet, since it could show what is still hidden."
	case waiting > 1:
		return fmt.Sprintf("%d disputes cannot be watched yet, since they could show what is still hidden.", waiting)
	}
	return "Each has the shooter's screen, the server's truth and the target's screen."
}

// noteOn returns the words at the right of a dispute's row.
func (d *disputes) noteOn(e dispute.Entry) string {
	note := "by " + paint.Isolate(e.By)
	if e.Round != 0 {
		note += fmt.Sprintf(", round %d", e.Round)
	}
	if d.seen[e.ID].watched {
		note += ", watched"
	}
	return note
}

// fetchSheet stays until a dispute has arrived.
type fetchSheet struct {
	form.Form
	entry dispute.Entry
	fetch *dispute.Fetch
}

func (s *fetchSheet) show(env *screen.Env, m *Match, _ paint.Rect) {
	f := s.fetch
	note := "Asking the server for it…"
	if f.Size > 0 {
		note = fmt.Sprintf("Downloading: %d%% of %d kB", 100*f.Received/f.Size, (f.Size+999)/1000)
	}
	cancelled := false
	screen.Sheet(env, &s.Form, titleOf(s.entry), note, 440, 1, func() { cancelled = s.Button("Cancel") })
	switch {
	case cancelled:
		m.Resume(env)
	case !f.Poll(m.History.Last()):
	case f.Err != nil:
		env.Toasts.Tell("", f.Err)
		m.Resume(env)
	default:
		m.sheets.close()
		m.disputes.watch(env, f.Moment)
	}
}
