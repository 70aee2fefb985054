package viewer

import (
	"cmp"
	"fmt"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Config holds a game's own words and marks for the viewer. The zero value has plain words, and marks every event.
// None of it is used for a recording that the game cannot draw. Its functions may be called from any goroutine.
type Config struct {
	// Model builds the world in which to draw a recording of the game, or says why it cannot. The default gives the
	// recording's setup to the game's NewModel. Set it if older files have a setup that NewModel no longer reads.
	Model func(replay.Info) (core.Model, error)

	// Highlight picks the events that the timeline marks and that a key jumps to.
	Highlight func(*core.Event) (h Highlight, marked bool)
	// HighlightName is what the help calls such an event, and HighlightLegend is the same in at most five letters.
	// The default of each is "event".
	HighlightName, HighlightLegend string

	// Shot returns the words for a verdict on a hit that takes effect at once, or on a trigger pull that was refused.
	Shot func(*core.Verdict) ShotWords
	// Projectile returns the words for a verdict on the launch or the end of a projectile, or zero for plain ones.
	Projectile func(*core.Verdict) ProjectileWords
	// Ruling returns the words for the rulings that are made in a frame, or zero for plain ones.
	Ruling func(core.Model, *core.Frame) RulingWords
	// Rulings names them in the inspector's filter. The default is "rulings".
	Rulings string
	// PropHit and PropMissed sum up a shot that hit the contested prop, or passed close by it.
	PropHit, PropMissed string
}

// Highlight says whom an event is about.
type Highlight struct {
	// Subject, unless zero, is the player whom the camera follows after a jump to the event. If the event's own seat hit
	// that player on the same tick, the inspector shows the shot.
	Subject schema.Seat
	// At, unless zero, is where a camera that follows Subject looks while that player has no avatar.
	At core.Point
}

// ShotWords is what the inspector adds to the details of a shot. It leaves out what is empty.
type ShotWords struct {
	Weapon string // the name of what was used
	Note   string // goes under the details of one that was not refused, if there is room
}

// ProjectileWords is what the inspector calls the launch and the end of a projectile.
type ProjectileWords struct {
	Launched, Hit, Missed string // outcomes in the list of shots

	// The names of rows in the details of a shot.
	Shooter, Victim, Launch, Impact, Distance string

	Reach float64 // the metres that a victim's distance is compared with; zero leaves that row out
	Note  string  // goes under the details
}

// RulingWords is what the inspector says of a ruling.
type RulingWords struct {
	Player string // the name of the row for the player whom it concerns
	Note   string // goes under the details
}

var (
	plainProjectile = ProjectileWords{
		Launched: "launched", Hit: "hit", Missed: "missed",
		Shooter: "Shooter", Victim: "Target", Launch: "Launch", Impact: "Impact",
		Note: "The server never looks back for a projectile: it hits whoever is really there.",
	}
	plainRuling = RulingWords{Player: "Player", Note: "The server's rules decided this, from where the server had each body."}
)

// withDefaults returns the config with a word in each field that has none.
func (c Config) withDefaults() *Config {
	c.HighlightName = cmp.Or(c.HighlightName, "event")
	c.HighlightLegend = cmp.Or(c.HighlightLegend, "event")
	c.Rulings = cmp.Or(c.Rulings, "rulings")
	c.PropHit = cmp.Or(c.PropHit, "hit a prop")
	c.PropMissed = cmp.Or(c.PropMissed, "past a prop")
	return &c
}

// model builds the world of a recording that a game can draw, and otherwise says why it cannot.
func (c *Config) model(game *core.Game, info replay.Info) (model core.Model, err error) {
	defer func() {
		if p := recover(); p != nil { // the game's code may not have been written for whatever a file holds
			err = fmt.Errorf("building its map panicked: %v", p)
		}
	}()
	switch {
	case !info.IsOf(game):
		return nil, errOtherGame
	case info.Game.Schema.Fingerprint() != game.Schema.Fingerprint():
		return nil, fmt.Errorf("its states are not those of this version, %s", game.Name)
	case c.Model != nil:
		return c.Model(info)
	}
	model, err = game.NewModel(info.Setup)
	if err != nil {
		return nil, fmt.Errorf("this version refuses its map: %w", err)
	}
	return model, nil
}

func (c *Config) highlight(e *core.Event) (h Highlight, marked bool) {
	if c.Highlight == nil {
		return Highlight{Subject: e.Seat}, true
	}
	return c.Highlight(e)
}

// shot takes nil for a verdict that has not come.
func (c *Config) shot(v *core.Verdict) ShotWords {
	if c.Shot == nil || v == nil {
		return ShotWords{}
	}
	return c.Shot(v)
}

func (c *Config) projectile(v *core.Verdict) ProjectileWords {
	if c.Projectile == nil {
		return plainProjectile
	}
	return cmp.Or(c.Projectile(v), plainProjectile)
}

func (c *Config) ruling(model core.Model, f *core.Frame) RulingWords {
	if c.Ruling == nil {
		return plainRuling
	}
	return cmp.Or(c.Ruling(model, f), plainRuling)
}
