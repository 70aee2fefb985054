package play

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/physics"
)

// SpectatorKeys are the actions that steer a spectator's camera. On a gamepad those are always RB, LB, A, X and Y.
type SpectatorKeys struct {
	Next, Previous *controls.Action // follow another player
	Auto           *controls.Action // let the camera choose
	AsSeen         *controls.Action // see only what the followed player sees
	Join           *controls.Action // take a seat
}

var usualSpectatorKeys = SpectatorKeys{
	Next:     &controls.Action{Keys: []controls.Button{controls.Mouse(ebiten.MouseButtonLeft)}},
	Previous: &controls.Action{Keys: []controls.Button{controls.Mouse(ebiten.MouseButtonRight)}},
	Auto:     &controls.Action{Keys: controls.Keyboard(ebiten.KeySpace)},
	AsSeen:   &controls.Action{Keys: controls.Keyboard(ebiten.KeyE)},
	Join:     &controls.Action{Keys: controls.Keyboard(ebiten.KeyR)},
}

// camera is how a spectator looks on.
type camera uint8

const (
	directed camera = iota // it goes where the action is
	following
	roaming
)

// Spectator is the camera and the controls of someone who watches without a seat.
type Spectator struct {
	Keys SpectatorKeys
	// Locate returns where a player is.
	Locate func(schema.Seat) (place physics.Vec, known bool)
	// Direct, if set, steers the camera while it is left to choose. It gets the player whom it was on, and returns the next
	// and where to look. Without it, the camera shows the whole world then.
	Direct func(on schema.Seat) (next schema.Seat, place physics.Vec, known bool)

	// Focus is the camera to draw with. Set it at first, as [Spectator.Start] does.
	Focus overlay.Focus

	camera  camera
	seat    schema.Seat // who is followed, by choice or by the director
	asSeen  bool        // the followed player's own view is wanted
	watched schema.Seat // whose view the server was last asked for; zero is everything
}

// Start points the camera at the middle of a world, with a zoom. In a large world it comes at least as close as a player's.
func (s *Spectator) Start(env *screen.Env, world paint.Rect, zoom float64) {
	if !env.Phone { // View goes by what can be read there
		area := env.UI.Bounds()
		whole := overlay.AimCamera(area, world, physics.Vec{}, &overlay.Focus{Zoom: 1})
		zoom = max(zoom, overlay.AimCamera(area, world, physics.Vec{}, nil).Zoom/whole.Zoom)
	}
	s.Focus = overlay.Focus{Centre: physics.Vec(world.Centre()), Zoom: zoom}
}

// Steer reads the spectator's keys. shown is the camera of the last picture.
func (s *Spectator) Steer(env *screen.Env, m *Match, shown paint.Camera) {
	const speed = 22 // metres a second
	f := m.History.Last()
	covered := env.UI.Captured()
	step := 0
	if env.Clicked(s.Keys.Next, covered) || env.Pad.Pressed(controls.PadRB) {
		step++
	}
	if env.Clicked(s.Keys.Previous, covered) || env.Pad.Pressed(controls.PadLB) {
		step--
	}
	steering := controls.Player{Controls: &env.Controls, Camera: shown}
	way := steering.Direction()
	shift, swiped := env.UI.Swipe("roam", shown.Area)
	switch {
	case swiped:
		s.camera = roaming
		s.Focus.Centre.X, s.Focus.Centre.Y = shown.ToWorld(shown.Area.Centre().Add(-shift.X, -shift.Y))
	case way != physics.Vec{}:
		s.camera = roaming
		s.Focus.Centre = physics.Vec(shown.Centre).Add(way.Unit().Scale(speed * f.Took.Seconds()))
	case step != 0 && len(f.Players) > 0:
		s.followNext(f.Players, step)
	case env.Pressed(s.Keys.Auto) || env.Pad.Pressed(controls.PadA):
		s.camera = directed
	case env.Pressed(s.Keys.AsSeen) || env.Pad.Pressed(controls.PadX):
		s.asSeen = !s.asSeen
	}
	if !covered {
		least := 1.0
		if env.Phone { // View comes closer there
			least = 0.4
		}
		s.Focus.Zoom = min(max(s.Focus.Zoom*math.Pow(1.15, env.Input.Wheel), least), 5)
	}
	if env.Pressed(s.Keys.Join) || env.Pad.Pressed(controls.PadY) {
		m.Rejoin(env)
	}
}

// followNext goes round the players by a step of 1, 0 or -1. If nobody is followed, it starts at the first or the last.
func (s *Spectator) followNext(players []core.Player, step int) {
	i := slices.IndexFunc(players, func(p core.Player) bool { return p.Seat == s.seat }) + step
	if i < 0 {
		i = len(players) - 1
	}
	s.seat = players[i%len(players)].Seat
	s.camera = following
}

// Follow moves the camera toward whom it follows, and asks the server for the view that is wanted. Call it on each frame.
func (s *Spectator) Follow(m *Match) {
	f := m.History.Last()
	if _, seated := f.Player(s.seat); !seated && s.camera == following {
		s.camera = directed
	}
	target, known := s.Locate(s.seat)
	if s.camera == directed && s.Direct != nil {
		s.seat, target, known = s.Direct(s.seat)
	}
	if known && s.camera != roaming {
		s.Focus.Centre = s.Focus.Centre.Lerp(target, 1-math.Exp(-3*f.Took.Seconds()))
	}

	var wanted schema.Seat
	if s.camera == following && s.asSeen {
		wanted = s.seat
	}
	if wanted != s.watched && m.Session.Client.Watch(wanted) == nil {
		s.watched = wanted
	}
}

// View returns the focus to draw with. On a phone its zoom goes by what can be read, and not by the size of the world.
func (s *Spectator) View(env *screen.Env) *overlay.Focus {
	const phoneScale = 15 // canvas units to a metre, at a Zoom of 1
	if s.camera == directed && s.Direct == nil {
		return &overlay.Focus{Zoom: 1}
	}
	if env.Phone {
		return &overlay.Focus{Centre: s.Focus.Centre, Scale: phoneScale * s.Focus.Zoom}
	}
	return &s.Focus
}

// Help draws the spectator's keys over an area, with a note under them.
func (s *Spectator) Help(env *screen.Env, area paint.Rect, note string) {
	keys := &env.Keys
	line := func(key, button, does string) form.KeyLine {
		if env.ByPad {
			return form.KeyLine{Keys: button, Does: does}
		}
		return form.KeyLine{Keys: key, Does: does}
	}
	columns := [2][]form.KeyLine{{
		line(keys.Label(s.Keys.Next), "RB", "Follow the next player"),
		line(keys.Label(s.Keys.Previous), "LB", "Follow the one before"),
		line(keys.Label(s.Keys.AsSeen), "X", "See only what they see"),
		line(keys.MoveLabels(), "Left stick", "Roam"),
		line(keys.Label(s.Keys.Auto), "A", "Let the camera choose"),
	}, {
		line(keys.Label(s.Keys.Join), "Y", "Join the match"),
		line(keys.Label(controls.Scores), "Back", "Scores"),
		line("Esc", "Start", "Menu"),
		{Keys: "Wheel", Does: "Zoom"},
		{Keys: keys.Label(controls.Overlay), Does: controls.Overlay.Title},
	}}
	if env.UI.ByTouch {
		columns = spectatorTouchHelp
	}
	form.KeySheet(&env.UI.Canvas, area, "Watching", columns, note)
}

var spectatorTouchHelp = [2][]form.KeyLine{{
	{Keys: "Drag", Does: "Roam"},
	{Keys: "Pinch", Does: "Zoom"},
	{Keys: "Auto", Does: "Let the camera choose"},
}, {
	{Keys: "Next", Does: "Follow the next player"},
	{Keys: "Their view", Does: "See only what they see"},
	{Keys: "Join", Does: "Join the match"},
}}
