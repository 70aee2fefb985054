package art

import (
	"cmp"
	"strings"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
)

// Weapon is all that the client has of a weapon. Its keys and its row in the help follow from the game's table.
// Gauge and Icon are required.
type Weapon struct {
	// Gauge adds the weapon to the HUD's bottom bar. Wait is the share of the cooldown that is left.
	Gauge func(bar *Bar, me *game.Player, wait float64)
	// Icon draws the weapon between two names in the kill feed, at most 24 units wide and 16 high.
	Icon func(c *paint.Canvas, middle paint.Point, ink paint.Colour)
	// Projectile draws one in flight. It is nil for a weapon that has none.
	Projectile func(p *Pen, projectile *game.Projectile)
	// Effects has the look and the sound of the weapon's own events, by the names that the game declares them with.
	Effects map[string]Effect
	// FieldNotes explains the weapon's fields in the overlay, by name.
	FieldNotes map[string]string
	// Words are for a weapon that has a projectile. Without them the inspector uses plain ones.
	Words ProjectileWords
}

// ProjectileWords is what the inspector calls the launch and the end of a projectile.
type ProjectileWords struct {
	Launched, Hit, Missed string // outcomes in the list of shots

	// The names of rows in the details of a shot.
	Shooter, Victim, Launch, Impact, Distance string

	Reach float64 // the metres that a victim's distance is compared with; zero leaves that row out
	Note  string  // goes under the details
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
		Icon: func(c *paint.Canvas, middle paint.Point, ink paint.Colour) { c.Disc(middle, 3, ink) },
		Projectile: func(p *Pen, projectile *game.Projectile) {
			p.Disc(p.At(projectile.At), p.Metres(0.2), p.Colour(projectile.Seat))
		},
	}
}

var plainWords = ProjectileWords{
	Launched: "launched", Hit: "hit", Missed: "missed",
	Shooter: "Shooter", Victim: "Target", Launch: "Launch", Impact: "Impact",
	Note: "A projectile is never rewound. It flies in the server's present, and reaches whoever is really there.",
}

// WordsFor returns the words for a verdict on the launch or the end of a projectile.
func WordsFor(v *netcode.Verdict) ProjectileWords {
	w := game.WeaponJudged(v)
	if w == nil {
		return plainWords
	}
	return cmp.Or(OfWeapon(w).Words, plainWords)
}
