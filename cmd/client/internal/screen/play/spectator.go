package play

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

// camera is how a spectator looks on.
type camera uint8

const (
	directed camera = iota // it goes where the action is
	following
	roaming
)

// spectator is the camera and the controls of someone who watches without a seat.
type spectator struct {
	camera  camera
	focus   overlay.Focus
	seat    schema.Seat   // who is followed, by choice or by the director
	since   time.Duration // when the director chose them
	asSeen  bool          // the followed player's own view is wanted
	watched schema.Seat   // whose view the server was last asked for; zero is everything

	// What the buttons of a phone have asked for.
	nextTapped bool
	scores     bool
}

// update steers the camera, and reports whether the spectator asks for a seat.
func (s *spectator) update(env *screen.Env, p *Screen, attending bool) (join bool) {
	f, scene := p.History.Last(), &p.live
	if s.focus.Zoom == 0 {
		s.focus = overlay.Focus{Centre: scene.World.Level.Size.Scale(0.5), Zoom: 1.35}
	}
	if attending && !p.rerun.running() {
		s.steer(env, f, p.arena.Camera)
		join = env.Pressed(input.Ready) || env.Pad.Pressed(controls.PadY)
	}
	if _, seated := f.Player(s.seat); !seated && s.camera == following {
		s.camera = directed
	}
	if s.camera == directed {
		s.direct(p.History, scene)
	}
	target, known := p.arena.LastSeen(s.seat)
	if subject, found := art.Subject(scene); found && s.camera == directed {
		target, known = subject, true
	}
	if known && s.camera != roaming {
		s.focus.Centre = s.focus.Centre.Lerp(target, 1-math.Exp(-3*f.Took.Seconds()))
	}

	var wanted schema.Seat
	if s.camera == following && s.asSeen {
		wanted = s.seat
	}
	if wanted != s.watched && p.Session.Client.Watch(wanted) == nil {
		s.watched = wanted
	}
	return join
}

func (s *spectator) steer(env *screen.Env, f *netcode.Frame, shown paint.Camera) {
	const speed = 22 // metres a second
	covered := env.UI.Captured()
	step := 0
	if env.Clicked(input.Fire, covered) || env.Pad.Pressed(controls.PadRB) || s.nextTapped {
		step++
	}
	if env.Clicked(input.AltFire, covered) || env.Pad.Pressed(controls.PadLB) {
		step--
	}
	s.nextTapped = false
	way := env.Direction().Add(env.Pad.Move())
	switch {
	case way != physics.Vec{}:
		s.camera = roaming
		s.focus.Centre = physics.Vec(shown.Centre).Add(way.Unit().Scale(speed * f.Took.Seconds()))
	case step != 0 && len(f.Players) > 0:
		s.followNext(f.Players, step)
	case env.Pressed(input.Dash) || env.Pad.Pressed(controls.PadA):
		s.camera = directed
	case env.Pressed(input.Claim) || env.Pad.Pressed(controls.PadX):
		s.asSeen = !s.asSeen
	}
	if !covered {
		s.focus.Zoom = min(max(s.focus.Zoom*math.Pow(1.15, env.Input.Wheel), 1), 5)
	}
}

// followNext goes round the players by a step of 1 or -1. If nobody is followed, it starts at the first or the last.
func (s *spectator) followNext(players []netcode.Player, step int) {
	i := slices.IndexFunc(players, func(p netcode.Player) bool { return p.Seat == s.seat }) + step
	if i < 0 {
		i = len(players) - 1
	}
	s.seat = players[i%len(players)].Seat
	s.camera = following
}

// direct stays with a player for a while, and then goes to whoever has last hit someone.
func (s *spectator) direct(h overlay.History, scene *game.Scene) {
	const leastStay = 4 * time.Second
	if len(scene.Players) == 0 {
		return
	}
	if scene.Player(s.seat) == nil {
		s.seat = scene.Players[0].Seat
	} else if h.Last().At-s.since < leastStay {
		return
	}
	for e, frame := range h.Events(time.Second) {
		hit := (e.Kind == game.EventBeam || e.Kind == game.EventScorched) && game.VictimOf(e) != 0
		if hit && scene.Player(e.Seat) != nil {
			s.seat = e.Seat
			s.since = frame.At
		}
	}
}

// drawBar says what is on show, and names as many keys as fit. It reports whether a finger asks for the menu.
func (s *spectator) drawBar(env *screen.Env, bar paint.Rect, f *netcode.Frame) (menu bool) {
	c := &env.UI.Canvas
	bar = bar.Inset(14, 0)
	bar.CutLeft(c.TextIn(s.title(f), bar, paint.Strong(15, paint.Bright)) + 12)
	delay := "live"
	if f.Status.Delay > 0 {
		delay = fmt.Sprintf("%.0f s behind", f.Status.Delay.Seconds())
	}
	bar.CutLeft(c.TextIn(delay, bar, paint.Plain(13, paint.Amber)) + 12)
	if env.OnPhone() && !env.ByPad {
		return s.drawButtons(&env.UI, bar)
	}
	s.drawHints(env, bar, f)
	return false
}

// title says what the camera is doing.
func (s *spectator) title(f *netcode.Frame) (title string) {
	switch s.camera {
	case directed:
		title = "The camera chooses"
	case following:
		who, _ := f.Player(s.seat)
		title = "Following " + who.Name
	case roaming:
		title = "Roaming"
	}
	if f.Status.Watching != 0 {
		title += ", as they see it"
	}
	return title
}

// drawHints names the keys, or the gamepad's buttons, from the right of the bar.
func (s *spectator) drawHints(env *screen.Env, bar paint.Rect, f *netcode.Frame) {
	c := &env.UI.Canvas
	style := paint.Plain(13, paint.Muted).Aligned(paint.Right)
	hint := func(key, button, does string) {
		if env.ByPad {
			key = button
		}
		if style.Width(key+does)+30 < bar.W {
			bar.CutRight(c.TextIn(does, bar, style) + 6)
			bar.CutRight(form.KeyCap(c, key, bar.At(1, 0.5), paint.Right) + 16)
		}
	}
	people := slices.DeleteFunc(slices.Clone(f.Players), func(p netcode.Player) bool { return p.Bot })
	if len(people) < game.MaxPlayers {
		hint(env.Keys.Label(input.Ready), "Y", "join the match")
	}
	hint(env.Keys.Label(input.Fire), "RB", "next player")
	hint(env.Keys.MoveLabels(), "Left stick", "roam")
	if s.camera != directed {
		hint(env.Keys.Label(input.Dash), "A", "let the camera choose")
	}
	if s.camera == following && s.asSeen {
		hint(env.Keys.Label(input.Claim), "X", "see everything")
	} else if s.camera == following {
		hint(env.Keys.Label(input.Claim), "X", "their view")
	}
}

func (s *spectator) drawButtons(ui *widget.UI, bar paint.Rect) (menu bool) {
	button := func(label string, lit bool) bool { return ui.Button(bar.CutRight(116).Inset(4, 3), label, lit) }
	menu = button("Menu", false)
	if button("Scores", s.scores) {
		s.scores = !s.scores
	}
	if button("Next player", false) {
		s.nextTapped = true
	}
	if button("Auto camera", s.camera == directed) {
		s.camera = directed
	}
	return menu
}
