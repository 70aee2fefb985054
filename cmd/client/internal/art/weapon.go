package art

import (
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/paint"
)

// Weapon is all that the client has of a weapon. Its keys and its row in the help follow from the game's table.
type Weapon struct {
	// Gauge adds the weapon to the HUD's bottom bar. Wait is the share of the cooldown that is left.
	Gauge func(bar *Bar, me *game.Player, wait float64)
	// Icon draws the weapon between two names in the kill feed, at most 24 units wide and 16 high.
	Icon func(c *paint.Canvas, middle paint.Point, ink paint.Colour)
	// Projectile draws one in flight. It is nil for a weapon that has none.
	Projectile func(p *Pen, projectile *game.Grenade)
	// Effects has the look and the sound of the weapon's own events, by kind.
	Effects map[uint8]Effect
	// FieldNotes explains the weapon's fields in the overlay, by name.
	FieldNotes map[string]string
	// Words are needed only by a weapon that has a projectile.
	Words ProjectileWords
}

// ProjectileWords is what the inspector calls the launch and the end of a projectile.
type ProjectileWords struct {
	Launched, Hit, Missed string // outcomes in the list of shots

	// The names of rows in the details of a shot.
	Shooter, Victim, Launch, Impact, Distance string

	Reach float64 // the metres that the distance is compared with
	Note  string  // goes under the details
}

var weapons = map[string]*Weapon{}

func addWeapon(name string, art Weapon) {
	weapons[name] = &art
	addEffects(art.Effects)
	addFieldNotes(art.FieldNotes)
}

// OfWeapon returns a weapon's art.
func OfWeapon(name string) *Weapon { return weapons[name] }
