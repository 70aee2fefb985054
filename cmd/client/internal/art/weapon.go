package art

import (
	"strings"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/viewer"
)

// Weapon is all that the client has of a weapon. Its keys and its row in the help follow from the game's table.
// A usual weapon needs a Gauge and an Icon. One that is picked up needs a Colour and an Emblem, and gets those two from addPickup.
type Weapon struct {
	// Gauge adds the weapon to the HUD's bottom bar. Wait is the share of the cooldown that is left.
	Gauge func(bar *Bar, me *game.Player, wait float64)
	// Icon draws the weapon between two names in the kill feed, at most 24 units wide and 16 high.
	Icon func(c *paint.Canvas, middle paint.Point, ink paint.Colour)
	// Emblem draws a weapon that is picked up: on its rack, beside its holder's ship, on the HUD and in the kill feed.
	Emblem func(s Sketch)
	// Colour is that of its emblem.
	Colour paint.Colour
	// Projectile draws one in flight. It is nil for a weapon that has none.
	Projectile func(p *Pen, projectile *game.Projectile)
	// Effects has the look and the sound of the weapon's own events, by the names that the game declares them with.
	Effects map[string]Effect
	// FieldNotes explains the weapon's fields in the overlay, by name.
	FieldNotes map[string]string
	// Words are for a weapon that has a projectile. Without them the inspector uses plain ones.
	Words viewer.ProjectileWords
	// Note is what the inspector says under a hit that takes effect at once.
	Note string
}

var weapons = map[string]*Weapon{}

// addWeapon gives art to the weapon that has a name in the game's table.
func addWeapon(name string, art Weapon) {
	weapons[name] = &art
	addEffects(art.Effects)
	addFieldNotes(art.FieldNotes)
}

// OfWeapon returns a weapon's art. A weapon that has none yet gets a plain gauge, icon and projectile, so that its
// rules can be tried first.
func OfWeapon(w *game.Weapon) *Weapon {
	art := weapons[w.Name]
	if art != nil {
		return art
	}
	return &Weapon{
		Gauge: func(bar *Bar, _ *game.Player, wait float64) {
			bar.Cooldown(strings.ToUpper(w.Name), wait, paint.Bright)
		},
		Emblem: func(s Sketch) { s.Disc(0, 0, 5) },
		Colour: paint.Bright,
		Icon:   func(c *paint.Canvas, middle paint.Point, ink paint.Colour) { c.Disc(middle, 3, ink) },
		Projectile: func(p *Pen, projectile *game.Projectile) {
			p.Disc(p.At(projectile.At), p.Metres(0.2), p.Colour(projectile.Seat))
		},
	}
}

// WordsFor returns the words for a verdict on the launch or the end of a projectile, or zero if it has none.
func WordsFor(v *netcode.Verdict) viewer.ProjectileWords {
	w := game.WeaponJudged(v)
	if w == nil {
		return viewer.ProjectileWords{}
	}
	return OfWeapon(w).Words
}

// ShotWordsFor returns what the inspector says of the weapon that a verdict is about. It names only one that is picked up,
// since the rail is also football's kick.
func ShotWordsFor(v *netcode.Verdict) viewer.ShotWords {
	w := game.WeaponJudged(v)
	if w == nil || w == w.Button() {
		return viewer.ShotWords{}
	}
	return viewer.ShotWords{Weapon: w.Name, Note: OfWeapon(w).Note}
}
