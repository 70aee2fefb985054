// Package overlay shows a running client's netcode, for any game: layers over the world, plots, a bandwidth profile,
// switches, and a way to freeze and scrub. All that it shows comes from the frames of a [History].
//
// In each Update, add the client's captured frame to the history. Then draw the game from [Overlay.Shown] in the area
// that [Overlay.PlayArea] leaves, and call [Overlay.Update].
package overlay

import (
	"cmp"
	"sort"
	"strconv"
	"time"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// Config tells an overlay about a game. Only Game is required.
type Config struct {
	Game *core.Game
	// Geometry returns the walls and shapes of the world on show. The default gives those of the frame's model, which a
	// recording's frames lack. Where there is no geometry, each body is taken for a circle of radius 0.5.
	Geometry func() *core.Geometry
	// Hidden reports whether the game keeps a body out of the player's sight in a frame, although the client has been
	// sent it. The overlay shows nothing of it either.
	Hidden func(f *core.Frame, id schema.ID) bool
	// Describe puts an event into words for the list of recent ones, or returns "" to leave it out. The default
	// gives the event's name and fields.
	Describe func(f *core.Frame, e *core.Event) string
	// Seats, if set, returns each seat's input on the tick of a frame, as a server's recording has them.
	Seats func(f *core.Frame) []core.SeatRecord
	// FieldNotes explains fields, by name, when they are pointed at: their units, for instance.
	FieldNotes map[string]string

	// Zoomable says that the game heeds Overlay.Zoom. The player then gets a switch and the mouse wheel to set it.
	Zoomable bool

	// Path, if set, says which way the packets take to a server on another computer, and what carries them.
	Path func() Path

	// Client and Link are what the controls act on. If either is nil, its controls are left out.
	Client *client.Client
	Link   *link.Link
}

// Overlay is the state of the layers and panels.
type Overlay struct {
	Open   bool
	Layers Layers
	// Zoom, unless zero, asks the game to follow the player with a camera of so many canvas units to one of the world's.
	Zoom float64
	// Picking lets a click on a body show its fields, as in a freeze. Set it when the history is not live.
	Picking bool
	// ByName has sentences call the frame's own player by name and not "you", as in a recording that anyone may watch.
	ByName bool
	// Later holds the frames that follow the history on show, if they are known, as in a recording. A correction is then
	// labelled from its first frame on, and otherwise once it has stopped growing. A second's worth is enough.
	Later History

	config      Config
	frozen      History // nil during play
	cursor      int     // index into frozen
	tab         int
	scroll      [len(tabNames)]float64
	sideFolded  bool
	plotsFolded bool
	unmeasured  bool // there is nothing to plot, as before the first snapshot or in a server's recording
	cramped     bool // a phone has no room for the plots, and starts with the side panel folded
	byTouch     bool // as of the last Update
	geometry    geometryCache

	diagnosisRoom diagnosisRoom

	controls linkControls
	grouping int // of the traffic panel
	state    statePanel

	reserved []paint.Rect // where no label may go; reused on each frame
	labels   []paint.Rect // those of them that are labels
}

// New returns a closed overlay.
func New(config Config) *Overlay {
	o := &Overlay{config: config}
	o.state = statePanel{config: &o.config, scroll: &o.scroll[stateTab]}
	o.Layers = Layers{Corrections: true, Shots: true}
	if config.Link != nil {
		o.controls.link = config.Link.Config()
	}
	return o
}

// Sizes of the panels.
const (
	sideWidth      = 296
	foldedWidth    = 26
	diagnosisLine  = 26
	plotRowHeight  = 70
	timelineHeight = 36
	// leastPlotsWidth is what the plots need. In a narrower window they run under the side panel.
	leastPlotsWidth = 860
	// phoneSide is more than the short side of a phone, and less than either side of a window on a desktop.
	phoneSide = 460
)

// layout splits an area among the game and the panels. A closed overlay has only the timeline of a freeze.
func (o *Overlay) layout(area paint.Rect) (play, side, bottom paint.Rect) {
	height := 0.0
	if o.Frozen() {
		height = timelineHeight
	}
	if !o.Open {
		bottom = area.CutBottom(height)
		return area, side, bottom
	}
	height += o.diagnosisRoom.height()
	wasCramped := o.cramped
	o.cramped = o.byTouch && area.H < phoneSide || area.W < phoneSide
	o.sideFolded = o.sideFolded || o.cramped && !wasCramped
	if area.W < phoneSide { // it is upright, so the side panel goes below the picture
		tall := area.H * 0.42
		if o.sideFolded {
			tall = widget.FingerSize
		}
		side = area.CutBottom(tall)
		bottom = area.CutBottom(height)
		return area, side, bottom
	}
	if !o.plotsFolded && !o.unmeasured && !o.cramped {
		height += 2*plotRowHeight + 4
	}
	width := float64(sideWidth)
	if o.sideFolded {
		width = foldedWidth
	}
	if area.W-width < leastPlotsWidth {
		bottom = area.CutBottom(height)
		side = area.CutRight(width)
	} else {
		side = area.CutRight(width)
		bottom = area.CutBottom(height)
	}
	return area, side, bottom
}

// PlayArea returns the part of an area that the panels leave to the game. They cover none of it.
func (o *Overlay) PlayArea(area paint.Rect) paint.Rect {
	play, _, _ := o.layout(area)
	return play
}

// Crowds reports whether the panels leave too little of a phone's screen to play on.
func (o *Overlay) Crowds() bool { return o.Open && o.cramped && !o.sideFolded }

// Update declares the overlay in an area: its layers over a game that was drawn through camera, then its panels.
// Call it on every frame, open or not.
func (o *Overlay) Update(ui *widget.UI, area paint.Rect, camera paint.Camera, live History) {
	o.controls.endSpike(o.config.Link, live.Last().At)
	o.byTouch = ui.ByTouch
	_, side, bottom := o.layout(area)
	if !o.Open {
		if o.Frozen() {
			ui.Panel(bottom, 0)
			o.timeline(ui, bottom)
		}
		return
	}
	shown := o.Shown(live)
	o.DrawLayers(&ui.Canvas, camera, shown)
	o.steerZoom(ui, camera)
	if o.Frozen() || o.Picking {
		o.pickBody(ui, camera, shown.Last())
	}
	o.bottomPanel(ui, bottom, live)
	o.sidePanel(ui, side, shown, live)
}

var tabNames = [...]string{"Layers", "Controls", "Traffic", "Status", "State"}

// The side panel's tabs, as indexes into tabNames.
const (
	layersTab = iota
	controlsTab
	trafficTab
	statusTab
	stateTab
)

func (o *Overlay) sidePanel(ui *widget.UI, area paint.Rect, shown, live History) {
	ui.Panel(area, 0)
	if o.sideFolded && area.W > area.H {
		o.sideFolded = !ui.Button(area.Inset(4, 3), "Show the overlay's panel", false)
		return
	}
	if o.sideFolded && ui.ByTouch {
		o.sideFolded = !chevron(ui, area.Inset(3, 5), -1, 0, "Show the panel")
		return
	}
	if o.sideFolded {
		o.sideFolded = !chevron(ui, area.CutTop(32).Inset(3, 5), -1, 0, "Show the panel")
		return
	}
	tabs := area.CutTop(32).Inset(5, 5)
	if ui.ByTouch {
		tabs.H += area.CutTop(widget.FingerSize - 32).H
	}
	o.sideFolded = chevron(ui, tabs.CutRight(20), 1, 0, "Fold the panel away")
	tabs.CutRight(3)
	ui.Choice(tabs, &o.tab, tabNames[:]...)
	ui.Scroll(area, &o.scroll[o.tab], func(r *paint.Rect) {
		*r = r.Inset(12, 0)
		switch o.tab {
		case layersTab:
			o.layersPanel(ui, r)
		case controlsTab:
			o.controlsPanel(ui, r, live.Last())
		case trafficTab:
			o.trafficPanel(ui, r, shown, live)
		case statusTab:
			statusPanel{&o.config}.show(ui, r, shown.Last(), o.eventLog(shown))
		case stateTab:
			o.state.show(ui, r, shown.Last())
		}
		r.CutTop(8)
	})
}

func (o *Overlay) bottomPanel(ui *widget.UI, area paint.Rect, live History) {
	ui.Panel(area, 0)
	folded := o.plotsFolded || o.unmeasured // as it was when the area was laid out
	if o.Frozen() {
		o.timeline(ui, area.CutBottom(timelineHeight))
	}
	whole := area.CutTop(o.diagnosisRoom.height()).Inset(8, 3)
	line := whole
	line.H = diagnosisLine - 6
	switch {
	case o.cramped:
		folded = true
	case !folded:
		o.plotsFolded = chevron(ui, line.CutRight(20), 0, 1, "Fold the plots away")
	case chevron(ui, line.CutRight(20), 0, -1, "Show the plots"):
		o.plotsFolded = false
	}
	line.CutRight(6)
	if o.config.Path != nil {
		pathLabel(ui, &line, o.config.Path())
	}
	linkFigures(ui, &line, o.Shown(live).Last())
	line.H = whole.H
	diagnose(o.config.Game, o.Shown(live)).draw(ui, line, &o.diagnosisRoom)
	o.unmeasured = !measured(live.Last())
	if !folded && !o.unmeasured {
		o.plots(ui, area.Inset(8, 0), live)
	}
}

// chevron is a small button that points along dx, dy.
func chevron(ui *widget.UI, area paint.Rect, dx, dy float64, tip string) bool {
	ui.Tip(area, tip)
	clicked := ui.Button(area, "", false)
	point := area.Centre().Add(2*dx, 2*dy)
	ui.Line(point, point.Add(-4*dx+4*dy, -4*dy+4*dx), 1.6, paint.Bright)
	ui.Line(point, point.Add(-4*dx-4*dy, -4*dy-4*dx), 1.6, paint.Bright)
	return clicked
}

// visibleShots returns at most the last few shots within an age. It leaves out of their traces the bodies that were
// hidden when each was fired, unless a ray ended on them. An impact keeps its projectile, which gives it its name, and may
// have left the picture by then.
func (o *Overlay) visibleShots(h History, age time.Duration, most int) []shotMark {
	marks := lastOf(h.shots(age), most)
	for i, m := range marks {
		after := sort.Search(len(h), func(i int) bool { return h[i].Predicted >= float64(m.Tick) })
		firedIn := h[max(after-1, 0)]
		landed := func(id schema.ID) bool { return m.Verdict != nil && m.Verdict.Impact && id == m.Verdict.Projectile }
		censor := func(t *core.Trace) {
			hit := t.Hit
			isRay := t.Form == core.FormRay
			t.Censor(func(p *core.Pose) bool {
				return p.ID == hit && isRay || landed(p.ID) || !o.config.hidden(firedIn, p.ID)
			})
		}
		shot := *m.Shot
		censor(&shot.Seen)
		if shot.Verdict != nil {
			shot.Verdict = new(*shot.Verdict)
			censor(&shot.Verdict.Trace)
		}
		marks[i].Shot = &shot
	}
	return marks
}

var (
	smallText = paint.Plain(12, paint.Bright)
	noteText  = paint.Plain(12, paint.Muted)
	tinyText  = paint.Plain(11, paint.Muted)
)

func heading(ui *widget.UI, r *paint.Rect, text string) {
	r.CutTop(8)
	ui.TextIn(text, r.CutTop(20), paint.Strong(12, paint.Cyan))
}

// pair is a row with a name on the left and a value on the right.
func pair(ui *widget.UI, r *paint.Rect, name, value string) {
	row := r.CutTop(17)
	row.CutLeft(ui.TextIn(name, row, noteText) + 8)
	ui.TextIn(value, row, smallText.Aligned(paint.Right))
}

func seatName(f *core.Frame, seat schema.Seat) string {
	p, _ := f.Player(seat)
	return paint.Isolate(cmp.Or(p.Name, "seat "+strconv.Itoa(int(seat))))
}

func (c *Config) hidden(f *core.Frame, id schema.ID) bool {
	return c.Hidden != nil && c.Hidden(f, id)
}

// narrator has the words for what happens in a frame.
func (o *Overlay) narrator(f *core.Frame) core.Narrator {
	n := core.Narrator{Game: o.config.Game, World: o.geometryOf(f), Name: func(seat schema.Seat) string { return seatName(f, seat) }}
	if !o.ByName && f.Status.Partner == 0 {
		n.Reader = f.Status.Seat
	}
	return n
}
