// Package labview is the screen of the lab. The server, the clients and the lessons that it shows are in package lab.
package labview

import (
	"errors"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/lab"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/widget"
)

// labScreen shows Ada's screen, the server's truth and Bo's screen, over a timeline of their messages.
type labScreen struct {
	lab      *lab.Lab
	controls *controls.Controls
	panes    [3]pane
	last     time.Time
	layers   bool
	help     bool
	zoom     int   // index into timelineSpans
	err      error // of starting a rig during this frame
}

// defaultLabRTT is slow enough to see, and quick enough for shots to be rewound in full.
const defaultLabRTT = 200 * time.Millisecond

// New returns the lab in free play, or the menu if it cannot start.
func New(env *screen.Env) screen.Screen {
	over := env.Link
	if over.String() == "" {
		over.RTT = defaultLabRTT
	}
	l, err := lab.New(over, env.Client.Settings)
	if err != nil {
		return env.Go.Failed(screen.Failure{What: "The lab could not start", Err: err})
	}
	s := &labScreen{lab: l, controls: &env.Controls, last: time.Now(), layers: true}
	for i := range s.panes {
		s.panes[i].overlay = overlay.New(s.panes[i].arena.OverlayConfig())
	}
	return s
}

func (s *labScreen) Close() {}

func (s *labScreen) Update(env *screen.Env) screen.Screen {
	env.Dense = true
	ui := &env.UI
	area := ui.Bounds().Inset(10, 8)
	env.SteerMenus()
	if s.help && (len(ui.Input.Keys) > 0 || ui.Input.Pressed) {
		// Any key or click closes the help, and does nothing else.
		s.help = false
		ui.Input.Keys = nil
		ui.Input.Pressed = false
	}
	s.help = s.help || s.controls.Pressed(controls.Help)
	if s.help {
		defer s.showHelp(ui)
		s.last = env.Now
	}
	if s.titleBar(ui, area.CutTop(26)) {
		return env.Go.Menu()
	}
	area.CutTop(5)
	s.lessonBar(ui, area.CutTop(26))
	if s.free() && !s.lab.Paused() {
		s.steer()
	}
	s.lab.Update(env.Now.Sub(s.last))
	s.last = env.Now
	s.body(ui, area)
	if s.err != nil {
		return env.Go.Failed(screen.Failure{What: "The lab could not go on", Err: s.err})
	}
	return s
}

// body lays out all that lies under the bars. The panes take the height that they can use, and the timeline the rest.
func (s *labScreen) body(ui *widget.UI, area paint.Rect) {
	const (
		gap                         = 6
		leastTimeline, mostTimeline = 118, 220
		under                       = 22 + 26 // the legend and the row under the panes
	)
	glossary(ui, area.CutTop(24))
	s.transport(ui, area.CutBottom(26))
	area.CutBottom(gap)
	caption := captionHeight(area.W)
	spare := area.H - caption - 2*gap - under - paneHeight(area.Column(0, 3, paneGap).W)
	s.timeline(ui, area.CutBottom(min(max(spare, leastTimeline), mostTimeline)))
	area.CutBottom(gap)
	s.captionBox(ui, area.CutBottom(caption))
	area.CutBottom(gap)
	row := area.CutBottom(26)
	if s.free() {
		s.freeControls(ui, row)
	} else {
		s.lessonNote(ui, row)
	}
	s.legend(ui, area.CutBottom(22))
	for i, shown := range s.lab.Panes() {
		s.drawPane(ui, &s.panes[i], area.Column(i, 3, paneGap), shown)
	}
}

// free reports whether the user is steering, and not a lesson.
func (s *labScreen) free() bool { return s.lab.Progress().Lesson == nil }

// try takes the result of something that may start a rig.
func (s *labScreen) try(err error) { s.err = errors.Join(s.err, err) }
