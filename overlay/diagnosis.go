package overlay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// problem is a kind of lag, in the words with which a diagnosis lists it.
type problem string

const (
	offline    problem = "no connection"
	desync     problem = "a desync"
	slowServer problem = "a struggling server"
	fullLink   problem = "a full link"
	packetLoss problem = "packet loss"
	jitter     problem = "jitter"
	slowLink   problem = "a slow link"
	slowClient problem = "a struggling computer"
)

// What counts as a problem, over the last diagnosisSpan.
const (
	diagnosisSpan = 3 * time.Second
	slowRTT       = 100 * time.Millisecond
	highJitter    = 8 * time.Millisecond
	highLoss      = 0.02
	slowFrame     = 40 * time.Millisecond  // on average
	stalledFrame  = 200 * time.Millisecond // once
	lateTicks     = 3                      // how far behind a server may fall
)

// diagnosis is what is wrong with a connection.
type diagnosis struct {
	problems []problem // none if all is well
	text     string    // in plain words
	unknown  bool      // there is nothing to go by
}

// add notes a problem. Only the first gets a sentence.
func (d *diagnosis) add(p problem, format string, args ...any) {
	if len(d.problems) == 0 {
		d.text = fmt.Sprintf(format, args...)
	}
	d.problems = append(d.problems, p)
}

// summary sums up the figures of some frames.
type summary struct {
	meanFrame, worstFrame time.Duration
	worstServerTick       time.Duration // how long after it was due the server finished a tick
	lossUp, lossDown      float64       // means
	oftenFull             bool
}

func summarise(frames History) (s summary) {
	full := 0
	for _, f := range frames {
		s.meanFrame += f.Took
		s.worstFrame = max(s.worstFrame, f.Took)
		s.worstServerTick = max(s.worstServerTick, f.Stats.ServerWork+f.Stats.ServerLate)
		s.lossUp += f.Stats.LossUp
		s.lossDown += f.Stats.LossDown
		if f.Stats.LinkFull {
			full++
		}
	}
	n := max(len(frames), 1)
	s.meanFrame /= time.Duration(n)
	s.lossUp /= float64(n)
	s.lossDown /= float64(n)
	// A change of route passes for a queue for a moment, so the link must have been full for a third of the time.
	s.oftenFull = 3*full > n
	return s
}

// diagnose tells the kinds of lag apart, from the last few seconds of a history. The gravest comes first, and a full
// link before the loss that it can cause.
func diagnose(game *core.Game, h History) (d diagnosis) {
	now := h.Last()
	if len(h) == 0 {
		return diagnosis{text: "Nothing has been measured yet.", unknown: true}
	}
	if !measured(now) {
		return diagnoseUnmeasured(&now.Status)
	}
	s := summarise(h.Recent(diagnosisSpan))
	if now.Status.Phase == core.Closed {
		d.add(offline, "The connection has ended: %v.", cmp.Or(now.Status.Err, error(core.ErrQuit)))
		return d
	}
	if now.Status.Stale {
		d.add(offline, "Nothing is coming from the server: the link is down, or the server has stopped.")
		return d
	}
	if now.Stats.Desyncs > 0 {
		d.add(desync, "This client's step is not the server's, which is a bug in the game: %s.", now.Stats.Desync.Describe(game.Schema))
	}
	if s.worstServerTick > game.Duration(lateTicks) {
		d.add(slowServer, "The server is struggling: it finished a tick %s late. Everyone on it feels this.",
			millisText(s.worstServerTick))
	}
	if s.oftenFull {
		d.add(fullLink, "The link is full, so news of the others comes less often. A download may be using it.")
	}
	if max(s.lossUp, s.lossDown) >= highLoss {
		d.add(packetLoss, "Packets are being lost: %.0f%% from the server, and %.0f%% to it.", 100*s.lossDown, 100*s.lossUp)
	}
	if now.Stats.Jitter >= highJitter {
		d.add(jitter, "The link is jittery: the round trip varies by %s, so the game waits longer for news.", millisText(now.Stats.Jitter))
	}
	if now.Stats.RTT >= slowRTT {
		d.add(slowLink, "The link is slow but steady: news takes %s to the server and back.", millisText(now.Stats.RTT))
	}
	if s.meanFrame > slowFrame || s.worstFrame > stalledFrame {
		d.add(slowClient, "This computer is struggling: frames take %s, and up to %s.",
			millisText(s.meanFrame), millisText(s.worstFrame))
	}

	if len(d.problems) == 0 {
		d.text = fmt.Sprintf("All is well: a steady round trip of %s, and both ends keep up.", millisText(now.Stats.RTT))
	} else if len(d.problems) > 1 {
		var others []string
		for _, p := range d.problems[1:] {
			others = append(others, string(p))
		}
		d.text += " Also: " + strings.Join(others, ", ") + "."
	}
	return d
}

// diagnoseUnmeasured says why a frame has had no snapshot.
func diagnoseUnmeasured(status *core.Status) (d diagnosis) {
	switch status.Phase {
	case core.Live:
		d.unknown = true
		d.text = "This is the server's recording, which has no figures of any player's link. A player's clip does."
		if status.Spectator {
			d.text = "Nothing has been measured yet."
		}
	case core.Connecting:
		d.add(offline, "Still connecting: the server has not let you in yet. If that lasts, check the address and any firewall.")
	case core.Syncing, core.Reconnecting:
		d.add(offline, "The server has let you in, but has not sent a picture yet.")
	case core.Closed:
		d.add(offline, "You could not join: %v.", cmp.Or(status.Err, error(core.ErrQuit)))
	}
	return d
}

// colour is green only for a link that has been measured, and found well.
func (d diagnosis) colour() paint.Colour {
	switch {
	case d.unknown:
		return paint.Muted
	case slices.Contains(d.problems, offline):
		return paint.Red
	case len(d.problems) > 0:
		return paint.Amber
	}
	return paint.Green
}

const smallDiagnosisLine = 12

// diagnosisRoom is how many small lines the diagnosis has needed at a width. It does not shrink until the width changes,
// so that the picture above it keeps still.
type diagnosisRoom struct {
	width float64
	lines int
}

func (r *diagnosisRoom) height() float64 {
	return max(diagnosisLine, float64(r.lines)*smallDiagnosisLine+2)
}

// draw writes the whole diagnosis, and asks for the room that it takes.
func (d diagnosis) draw(ui *widget.UI, line paint.Rect, room *diagnosisRoom) {
	ui.Disc(line.CutLeft(16).At(0.3, 0.5), 4, d.colour())
	if room.width != ui.Bounds().W {
		*room = diagnosisRoom{width: ui.Bounds().W}
	}
	style := paint.Plain(13, paint.Bright)
	if style.Width(d.text) <= line.W {
		ui.TextIn(d.text, line, style)
		return
	}
	style.Size = 11
	lines := style.Wrap(d.text, line.W)
	room.lines = max(room.lines, len(lines))
	line = line.Inset(0, (line.H-float64(len(lines))*smallDiagnosisLine)/2)
	for _, text := range lines {
		ui.TextIn(text, line.CutTop(smallDiagnosisLine), style)
	}
}

// measured reports whether a frame comes from a client that has had a snapshot. One that is made from a server's recording does not.
func measured(f *core.Frame) bool { return f.Stats.Snapshots > 0 }
