package overlay

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

func phaseOf(s core.Status) string {
	if s.Phase == core.Live && s.Stale {
		return "interrupted"
	}
	return s.Phase.String()
}

// Path is what carries a client's packets.
type Path struct {
	Route   core.Path // direct or relayed
	Name    string    // of the protocol
	Caution string    // why it is second best, if it is
}

// pathLabel cuts off the end of a line to name the path, in amber if that is second best.
func pathLabel(ui *widget.UI, line *paint.Rect, path Path) {
	text := path.Route.String()
	style := paint.Strong(12, paint.Amber).Aligned(paint.Right)
	if path.Caution == "" {
		style = paint.Plain(12, paint.Muted).Aligned(paint.Right)
	} else if path.Route == core.Direct {
		text = "direct, over " + path.Name
	}
	area := line.CutRight(style.Width(text) + 12)
	ui.TextIn(text, area, style)
	ui.Tip(area, cmp.Or(path.Caution, "The packets go straight to the server, with no relay in between."))
}

// statusPanel lists the state of the connection, its ticks and its requests, above the recent events.
type statusPanel struct{ config *Config }

func (p statusPanel) show(ui *widget.UI, r *paint.Rect, f *core.Frame, log []logEntry) {
	p.connectionRows(ui, r, f)
	p.tickRows(ui, r, f)
	p.requestRows(ui, r, f)
	heading(ui, r, "Recent events")
	for _, entry := range log {
		age := fmt.Sprintf("%.1f s", (f.At - entry.at).Seconds())
		ui.TextIn(age, paint.Rect{X: r.X, Y: r.Y, W: 34, H: 15}, tinyText.Aligned(paint.Right))
		if entry.tip != "" {
			ui.Tip(paint.Rect{X: r.X, Y: r.Y, W: r.W, H: 15}, entry.tip)
		}
		indented(ui, r, 42, entry.text, paint.Plain(11, entry.colour))
		r.CutTop(2)
	}
}

func (p statusPanel) connectionRows(ui *widget.UI, r *paint.Rect, f *core.Frame) {
	heading(ui, r, "Connection")
	status := phaseOf(f.Status)
	if f.Status.Phase == core.Reconnecting {
		status += fmt.Sprintf(", attempt %d, %.0f s left", f.Status.Attempt, f.Status.GraceLeft.Seconds())
	}
	pair(ui, r, "Status", status)
	pair(ui, r, "Seat", fmt.Sprintf("%d in room %s", f.Status.Seat, f.Status.Room))
	if p.config.Path != nil {
		path := p.config.Path()
		pair(ui, r, "Path", path.Route.String())
		pair(ui, r, "Carried by", path.Name)
	}
	pair(ui, r, "Times reconnected", fmt.Sprint(f.Stats.Resumes))
	pair(ui, r, "The server looks back at most", millisText(f.Status.MaxRewind))
	if f.Stats.Deferred > 0 {
		pair(ui, r, "Entities updated in turn", fmt.Sprint(f.Stats.Deferred))
	}
}

func (p statusPanel) tickRows(ui *widget.UI, r *paint.Rect, f *core.Frame) {
	heading(ui, r, "Ticks")
	pair(ui, r, "Predicted", fmt.Sprintf("%.1f", f.Predicted))
	if f.Truth != nil {
		pair(ui, r, "Newest snapshot", fmt.Sprint(f.Truth.Tick))
	}
	pair(ui, r, "Interpolated", fmt.Sprintf("%.1f", f.Interpolated))
	pair(ui, r, "Between the timelines", millisText(p.config.Game.Duration(f.Predicted-f.Interpolated)))
	if f.Stats.Lead > 0 {
		pair(ui, r, "Others guessed ahead, so hits count", millisText(f.Stats.Lead))
	}
	if f.Stats.StepsChecked > 0 {
		pair(ui, r, "Steps unlike the server's", fmt.Sprintf("%d of %d checked", f.Stats.Desyncs, f.Stats.StepsChecked))
	}
	pair(ui, r, "Input sent", fmt.Sprint(f.Input))
	pair(ui, r, "Input acknowledged", fmt.Sprint(f.InputAcked))
	pair(ui, r, "Inputs that came too late", fmt.Sprintf("%d of %d", f.Stats.InputsMissed, f.Stats.Inputs))
	pair(ui, r, "Frames with no fresh news", fmt.Sprintf("%d of %d", f.Stats.FramesStarved, f.Stats.Frames))
}

func (p statusPanel) requestRows(ui *widget.UI, r *paint.Rect, f *core.Frame) {
	heading(ui, r, "Pending requests")
	pending := 0
	for _, t := range f.Tickets {
		if !t.Settled {
			pending++
			waited := p.config.Game.Duration(float64(f.Input - t.Tick))
			pair(ui, r, p.requestName(t), "for "+millisText(waited))
		}
	}
	if pending == 0 {
		pair(ui, r, "None", "")
	}
}

// logEntry is a line of the list of recent events.
type logEntry struct {
	at     time.Duration
	colour paint.Colour
	text   string
	tip    string
}

// eventLog returns the latest things that happened to the client, newest first.
func (o *Overlay) eventLog(h History) (entries []logEntry) {
	const span, most = 10 * time.Second, 12
	for before, f := range h.pairs(span) {
		entries = statusPanel{&o.config}.logChanges(entries, before, f)
	}
	for _, m := range lastOf(finished(o.allCorrections(h, span)), most) {
		entries = append(entries, logEntry{at: m.At, colour: causeColour(m.Cause), text: o.explainCorrection(h.Last(), &m)})
	}
	for _, m := range o.visibleShots(h, span, most) {
		if m.Verdict != nil {
			entries = append(entries, logEntry{at: m.At, colour: judgedColour, text: o.narrator(h.Last()).Explain(m.Shot)})
		}
	}
	slices.SortStableFunc(entries, func(a, b logEntry) int { return cmp.Compare(b.at, a.at) })
	return entries[:min(len(entries), most)]
}

// logChanges appends what a frame brought: a new phase, the answers to requests, and the game's events.
func (p statusPanel) logChanges(entries []logEntry, before, f *core.Frame) []logEntry {
	if phaseOf(f.Status) != phaseOf(before.Status) {
		entries = append(entries, logEntry{at: f.At, colour: paint.Amber, text: "Connection " + phaseOf(f.Status)})
	}
	if !sameList(f.Tickets, before.Tickets) {
		for _, t := range f.Tickets {
			if t.Settled && !slices.Contains(before.Tickets, t) {
				text := "Request " + p.requestName(t) + ": " + cmp.Or(t.Refusal, "done")
				entries = append(entries, logEntry{at: f.At, colour: paint.Cyan, text: text})
			}
		}
	}
	for i := range f.Events {
		e := &f.Events[i]
		if e.Subject != 0 && e.Seat != f.Status.Seat {
			continue // other players' events would crowd out the player's own, and might give away someone hidden
		}
		text, fields := p.config.describe(f, e)
		if text != "" {
			entries = append(entries, logEntry{at: f.At, colour: paint.Muted, text: text, tip: fields})
		}
	}
	return entries
}

func (p statusPanel) requestName(t core.Ticket) string {
	if names := p.config.Game.Schema.Requests; int(t.Kind) < len(names) {
		return fmt.Sprintf("#%d %s", t.ID, names[t.Kind])
	}
	return fmt.Sprintf("#%d request of kind %d", t.ID, t.Kind)
}
