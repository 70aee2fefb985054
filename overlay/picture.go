package overlay

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
)

// Renderer draws one view of a game. Play, freezes, replays, GIFs and the lab each draw through one, and each pane has
// its own. What it draws must follow from the picture alone, so that seeking and scrubbing work.
//
// Most games give a [Look], which makes their renderers. A game with a camera and a HUD of its own writes one.
type Renderer interface {
	// Draw fills a picture's area, and sets the fields that say how it did.
	Draw(p *Picture)
	// DrawScores draws the scores over a picture's area, if its HUD asks for them. Call it last, so that they lie above
	// the overlay's layers.
	DrawScores(p *Picture)
	// Colour returns a seat's colour, in the picture that was last drawn.
	Colour(seat schema.Seat) paint.Colour
	// OverlayConfig describes the game to an overlay that is drawn over this renderer's pictures.
	OverlayConfig() Config
}

// Picture is one moment of a match, and where to draw it.
type Picture struct {
	*paint.Canvas
	Area paint.Rect
	// History ends with the frame to draw. The frames before it have the events that effects follow from.
	History History
	// Model is the world that the frames are in. It is nil until a client has been sent one.
	Model core.Model
	// Focus points the camera. Without one, the renderer chooses.
	Focus *Focus
	// HUD, unless it is nil, asks for what a player sees around the world too.
	HUD *HUD

	// A renderer sets these.
	Camera paint.Camera
	World  paint.Rect // all that there is to see, in the world's units
	Strip  paint.Rect // where messages can go without hiding the world, if there is a HUD

	// Keys are the player's, for hints in a [Look]'s Draw. They are nil unless somebody is playing in this picture, and
	// has keys to play with: a touch control is its own hint.
	Keys *controls.Keys

	// A Look's renderer sets these, for the methods that draw the world.
	game     *core.Game
	geometry *core.Geometry
	shapes   *shapePen
}

// HUD is what a picture has to say beside the world.
type HUD struct {
	Note string // for the top bar
	// Alert takes the place of the game's messages. That of a connection which is not well is the default.
	Alert    Alert
	Recorded bool // nobody is playing, so keys are not hinted at
	Quiet    bool // the game's own messages are left out
	Scores   bool // DrawScores is to draw them
	Results  bool // DrawScores may draw them while a round is over
	// Corners is how much of each bottom corner the player's thumbs cover, in canvas units. Keep what is to be read out of them.
	Corners float64
}

// Frame returns the frame to draw.
func (p *Picture) Frame() *core.Frame { return p.History.Last() }

// At returns where a place in the world is drawn.
func (p *Picture) At(place core.Point) paint.Point { return p.Camera.ToCanvas(place.X, place.Y) }
