package art

import (
	"cmp"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/viewer"
	"github.com/hindsight/hindsight/physics"
)

// Mode is all that the client has of a mode. Point and Columns are required.
type Mode struct {
	// Help is what "How to play" says of the mode.
	Help string
	// Titles has what a weapon's trigger does in the mode, where that is not the weapon's own title.
	Titles map[*game.Weapon]string
	// Briefing returns a sentence for the countdown, or "".
	Briefing func(scene *game.Scene) string
	// Goal is what to do in a round, as an order of a few words.
	Goal string
	// Point is what wins a round, in the singular, such as "kill".
	Point string
	// Columns are the mode's figures on the scoreboard. The first counts a player's points.
	Columns []Column

	// Floor paints what a map has for the mode on a floor of some colour. It is called for each map, whichever mode is
	// played there, and the picture is kept. The pen has no scene and no frame.
	Floor func(p *Pen, l *level.Level, floor paint.Colour)
	// Ground draws what changes on the floor, under the players.
	Ground func(p *Pen)
	// Pieces draws the mode's own things, above the players and the effects.
	Pieces func(p *Pen)
	// Preview adds those things to the scene of a map on which nobody plays yet.
	Preview func(scene *game.Scene)
	// Subject returns the place that a spectator's camera should watch, if that is not a player.
	Subject func(scene *game.Scene) (at physics.Vec, found bool)
	// Star returns the player whom a spectator's camera should follow now, or zero for whoever is fighting.
	Star func(scene *game.Scene) schema.Seat
	// Landmarks returns the places that the small map shows. Fog must hide none of them.
	Landmarks func(scene *game.Scene) []Landmark
	// Notices returns what the HUD says for as long as it is true, the most pressing first.
	Notices func(scene *game.Scene, f *netcode.Frame) []Notice

	// Effects has the look and the sound of the mode's own events, by the names that the game declares them with.
	Effects map[string]Effect
	// NewListener is for sounds that have no event. The function that it returns is called for each frame of the mode.
	NewListener func() func(ear *Ear)
	// FieldNotes explains the mode's fields in the overlay, by name.
	FieldNotes map[string]string
	// Words are needed only by a mode that makes rulings.
	Words viewer.RulingWords
}

// Landmark is a place that matters in a mode.
type Landmark struct {
	At     physics.Vec
	Colour paint.Colour
	// Icon draws it, within about size canvas units of a point.
	Icon      func(c *paint.Canvas, at paint.Point, size float64)
	PointedTo bool // from the edge of a picture that leaves it out
	Urgent    bool // it pulses
}

// Landmarks returns those of a scene's mode.
func Landmarks(scene *game.Scene) []Landmark {
	landmarks := OfMode(scene.Round.Mode).Landmarks
	if landmarks == nil {
		return nil
	}
	return landmarks(scene)
}

// Notice is a short message for the HUD.
type Notice struct {
	Text   string
	Colour paint.Colour
}

// Column is one of the scoreboard.
type Column struct {
	Title string
	Value func(game.Score) int
}

var modes = map[string]*Mode{}

func addMode(m game.Mode, art Mode) {
	modes[m.String()] = &art
	addEffects(art.Effects)
	addFieldNotes(art.FieldNotes)
}

// OfMode returns a mode's art. A mode that has none yet looks like a free-for-all.
func OfMode(m game.Mode) *Mode { return cmp.Or(modes[m.String()], modes[game.FreeForAll.String()]) }

// Subject returns the place that a spectator's camera should watch in a scene, if that is not a player.
func Subject(scene *game.Scene) (at physics.Vec, found bool) {
	subject := OfMode(scene.Round.Mode).Subject
	if subject == nil {
		return physics.Vec{}, false
	}
	return subject(scene)
}
