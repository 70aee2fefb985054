package lab

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/lab/internal/packets"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/widget"
)

// labScreen shows Ada's screen, the server's truth and Bo's screen, over a timeline of their messages.
type labScreen struct {
	*bench
	env      *screen.Env
	panes    [3]pane
	timeline packets.Timeline
	pointers [2]paint.Point // where the mouse last was on each player's screen
	last     time.Time
	layers   bool
	help     bool
	err      error // of running or starting a stage during this frame
}

// New returns the lab of the window's game, in free play. If it cannot start, it returns the menu with the reason.
func New(env *screen.Env, config Config) screen.Screen {
	b, err := newBench(env.Game.Server, config)
	if err == nil {
		b.free = over(env.Link)
		b.free.settings = env.Client.Settings
		err = b.playFreely()
	}
	if err != nil {
		return failed(env, "The lab could not start", err)
	}
	s := &labScreen{bench: b, env: env, last: time.Now(), layers: true}
	for i := range s.panes {
		p := &s.panes[i]
		p.renderer = env.Game.NewRenderer(&env.Keys)
		p.overlay = overlay.New(p.renderer.OverlayConfig())
		p.overlay.Layers = overlay.Layers{
			Predicted: true, Authoritative: true, Interpolated: true, Path: true, Corrections: true, Shots: true,
		}
		p.overlay.ByName = true
	}
	return s
}

// failed returns the menu with a reason. The stack of a panic in the game's code is too long for that, and goes to stderr.
func failed(env *screen.Env, what string, err error) screen.Screen {
	cause, stack, panicked := strings.Cut(err.Error(), "\ngoroutine ")
	if panicked {
		fmt.Fprintln(os.Stderr, "goroutine", stack)
		err = fmt.Errorf("the game's code has panicked: %s", cause)
	}
	return env.Go.Failed(screen.Failure{What: what, Err: err})
}

func (s *labScreen) Close() { s.close() }

func (s *labScreen) Update(env *screen.Env) screen.Screen {
	env.Dense = true
	ui := &env.UI
	area := ui.Bounds().Inset(10, 8)
	if !s.gameSteers() || s.help {
		env.SteerMenus()
	} else if s.padPressed(controls.PadStart) {
		ui.Input.Keys = append(ui.Input.Keys, ebiten.KeyEscape)
	}
	if s.help && (len(ui.Input.Keys) > 0 || ui.Input.Pressed) {
		// Any key or click closes the help, and does nothing else.
		s.help = false
		ui.Input.Keys = nil
		ui.Input.Buttons = nil
		ui.Input.Pressed = false
	}
	s.help = s.help || env.Pressed(controls.Help)
	if s.help {
		defer s.showHelp(ui)
		s.last = env.Now
	}
	if s.titleBar(ui, area.CutTop(26)) {
		return env.Go.Menu()
	}
	if len(s.config.Lessons) > 0 {
		s.lessonBar(ui, &area)
	}
	if s.guide == nil && !s.paused() && !s.help {
		s.steer()
	}
	s.try(s.update(env.Now.Sub(s.last)))
	s.last = env.Now
	s.body(ui, area)
	if s.err != nil {
		return failed(env, "The lab could not go on", s.err)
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
	s.glossary(ui, area.CutTop(24))
	s.transport(ui, area.CutBottom(26))
	area.CutBottom(gap)
	caption := captionHeight(area.W)
	spare := area.H - caption - 2*gap - under - paneHeight(area.Column(0, 3, paneGap).W)
	s.drawTimeline(ui, area.CutBottom(min(max(spare, leastTimeline), mostTimeline)))
	area.CutBottom(gap)
	s.captionBox(ui, area.CutBottom(caption))
	area.CutBottom(gap)
	row := area.CutBottom(26)
	if s.guide == nil {
		s.freeControls(ui, row)
	} else {
		s.lessonNote(ui, row)
	}
	s.legend(ui, area.CutBottom(22))
	for i, shown := range s.views() {
		s.drawPane(ui, &s.panes[i], area.Column(i, 3, paneGap), shown)
	}
}

func (s *labScreen) drawTimeline(ui *widget.UI, area paint.Rect) {
	s.timeline.Messages = s.messages()
	s.timeline.Moment = s.moment()
	s.timeline.Selected = s.selected
	s.timeline.Stopped = s.paused()
	s.timeline.Paired = s.paired()
	clicked := s.timeline.Draw(ui, area)
	if clicked != nil {
		s.selectMessage(clicked)
	}
}

// try takes the result of something that may fail the lab.
func (s *labScreen) try(err error) { s.err = errors.Join(s.err, err) }
