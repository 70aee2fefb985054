package game

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// MaxWeapons is how many the table may have.
const MaxWeapons = 7

// Weapon is something that a player fires or throws. Its line in the table gives it a trigger in the input, a cooldown on
// each player, its keys, and a place in the bots' thoughts. One that replaces another is picked up from a rack, and has the
// keys and the cooldown field of that other.
type Weapon struct {
	Name   string   // such as "grenade"
	Action string   // what a settings file calls its trigger
	Title  string   // what its trigger does, for lists of keys and for whoever picks it up
	Keys   []string // its usual keys, as a settings file spells them
	Pad    []string // its gamepad buttons, such as "LT"
	// Shoves says that it pushes whatever is near its target, so that a bot can free a football with it.
	Shoves bool
	// Range is from how many metres a bot finds it worth using, so that the bot closes in. Zero is from anywhere.
	Range float64

	replaces *Weapon // the usual weapon whose button it takes over, if it is picked up
	uses     int32   // that a pickup gives

	cooldown  int32 // ticks
	needsAmmo bool
	awards    []award
	rules     weaponRules
	// What recordings call its trigger and its cooldown. The defaults are its name, and that with _wait.
	triggerName, waitName string

	index   int
	trigger *typed.AddedControl[bool]
	wait    *typed.AddedField[int32]
}

// weaponRules is what a weapon does. Embed plainWeapon, and write use and whichever others it needs.
type weaponRules interface {
	// declare adds the weapon's own kinds of entity, with declareProjectile, and its own events, with declareEvent.
	declare(def *definition)

	// use is a pull of the trigger in the shared step, once the cooldown is over. It returns why nothing was fired, if so.
	use(w *World, step *netcode.Step, player *schema.Entity, in command) (refusal string)
	// move runs in each shared step, after the players' inputs and before the bodies move.
	move(w *World, step *netcode.Step)
	// trace casts a shot through a picture. It is empty for a weapon that hits nothing at once.
	trace(w *World, items []netcode.Item, shooter schema.Seat, in command) netcode.Trace

	// judge sets the trace of the verdict on a pull. The server judges all of a tick's pulls before it applies any.
	judge(c *combat, v *netcode.Verdict)
	// apply carries out the verdict on a pull, or on an impact of one of the weapon's projectiles.
	apply(c *combat, v *netcode.Verdict)

	// show fills in what a scene says of one of the weapon's projectiles, beyond its place.
	show(p *Projectile)
	// advise is [Weapon.Advise].
	advise(s Situation) (target physics.Vec, use bool)
}

// plainWeapon has the defaults of weaponRules.
type plainWeapon struct{}

func (plainWeapon) declare(*definition) {}

func (plainWeapon) move(*World, *netcode.Step) {}

func (plainWeapon) trace(*World, []netcode.Item, schema.Seat, command) netcode.Trace {
	return netcode.Trace{}
}

// judge casts the weapon's trace through the rewind of what the shooter saw. A launch is judged where it lands.
func (plainWeapon) judge(c *combat, v *netcode.Verdict) {
	if v.Kind() == netcode.VerdictRay {
		v.Trace = c.world.Trace(c.room.Rewind(v), v.Shooter, v.Input)
	}
}

func (plainWeapon) apply(*combat, *netcode.Verdict) {}

func (plainWeapon) show(*Projectile) {}

// advise has a bot use the weapon now and then, straight at a foe who is in the open.
func (plainWeapon) advise(s Situation) (target physics.Vec, use bool) {
	if s.Foe == nil {
		return target, false
	}
	target = s.Foe.At.Add(s.Scatter)
	return target, s.canHit(target) && s.Rand.IntN(3) == 0
}

// Weapons returns the usual ones, which every player has and which each have a button, in the order of the table. The first
// is the main one, which [Input.Fire] fires.
func Weapons() []*Weapon { return slices.Clip(usualWeapons) }

// PickupWeapons returns those that are picked up, in the order of the table.
func PickupWeapons() []*Weapon { return slices.Clip(pickupWeapons) }

func mainWeapon() *Weapon { return weapons[0] }

// WeaponUsed returns the weapon whose trigger an input pulls, or nil. Of several, the last in the table counts.
func WeaponUsed(in schema.Input) *Weapon {
	for _, w := range slices.Backward(weapons) {
		if w.trigger.Get(in) {
			return w
		}
	}
	return nil
}

// WeaponJudged returns the weapon that a verdict is about, or nil if it is about none.
func WeaponJudged(v *netcode.Verdict) *Weapon {
	if !v.Impact {
		return WeaponUsed(v.Input)
	}
	if projectile := v.Trace.Pose(v.Projectile); projectile != nil {
		return weaponOfKind[projectile.Kind]
	}
	return nil
}

// Button returns the usual weapon whose button uses this one. That is the weapon itself, unless it is picked up.
func (w *Weapon) Button() *Weapon { return cmp.Or(w.replaces, w) }

// Uses returns how many a pickup gives, which is zero for a usual weapon.
func (w *Weapon) Uses() int { return int(w.uses) }

// String returns its name.
func (w *Weapon) String() string { return w.Name }

// Situation is what a bot knows when it thinks of using a weapon.
type Situation struct {
	Scene   *Scene
	Me      *Player
	Foe     *Player     // may be nil for a weapon that is picked up
	Way     physics.Vec // the long, straight stretch that the bot means to go next, or zero
	Scatter physics.Vec // by how many metres the bot's aim is off
	Rand    *rand.Rand  // the bot's own dice
}

// canHit reports whether the foe can be wounded, and no wall stands before a target.
func (s Situation) canHit(target physics.Vec) bool {
	return !s.Foe.Guarded && s.Scene.World.Reach(s.Me.At, target, s.Scene.Gates) == 1
}

// Advise says whether a bot should use the weapon now, and at what.
func (w *Weapon) Advise(s Situation) (target physics.Vec, use bool) {
	if !s.Me.Ready(w) {
		return target, false
	}
	return w.rules.advise(s)
}

func (w *Weapon) enlist() []award {
	if len(weapons) == MaxWeapons || w.Name == "" || w.cooldown < 1 || w.rules == nil {
		panic(fmt.Sprintf("game: weapon %q needs a name, a cooldown and rules, and at most %d fit the table", w.Name, MaxWeapons))
	}
	w.Action = cmp.Or(w.Action, w.Name)
	w.index = len(weapons)
	weapons = append(weapons, w)
	if w.replaces == nil {
		usualWeapons = append(usualWeapons, w)
		return w.awards
	}
	if !slices.Contains(usualWeapons, w.replaces) || w.uses < 1 || w.cooldown > w.replaces.cooldown {
		panic(fmt.Sprintf("game: weapon %q needs uses, and must replace an earlier one whose cooldown is no shorter", w.Name))
	}
	pickupWeapons = append(pickupWeapons, w)
	return w.awards
}

func (w *Weapon) declare(def *definition) {
	w.trigger = typed.Control[bool](def, cmp.Or(w.triggerName, w.Name), "trigger")
	if w.replaces == nil {
		w.wait = declareWait(cmp.Or(w.waitName, w.Name+"_wait"), w.cooldown)
	} else {
		w.wait = w.replaces.wait
	}
	w.rules.declare(def)
}

// weaponOfKind says whose projectiles the entities of each kind are.
var weaponOfKind [math.MaxUint8 + 1]*Weapon

// declareProjectile declares a kind of entity that a weapon launches. Each seat has one at a time, unless an option says more.
func declareProjectile[T any](def *definition, of *Weapon, name string, options ...typed.Option) *typed.Entities[T] {
	kind := typed.Kind[T](def, name, schema.Prop, append([]typed.Option{typed.PerSeat(1)}, options...)...)
	weaponOfKind[kind.Index()] = of
	return kind
}

// Why the arena refuses a trigger pull.
const (
	RefusedCooldown = "cooldown"
	RefusedEmpty    = "empty"
	RefusedWaiting  = "waiting"
	RefusedNotHeld  = "not in hand"
)

func declareRefusals(def *definition) {
	typed.Refusal(def, RefusedCooldown, "it was too soon after the last time")
	typed.Refusal(def, RefusedEmpty, "there was no ammunition left")
	typed.Refusal(def, RefusedWaiting, "play was stopped for a countdown or a pause")
	typed.Refusal(def, RefusedNotHeld, "that weapon was not in hand")
}

// revealTicks is for how long a shot, fired or taken, gives a player away.
const revealTicks = 45

// pull is a player's pull of a weapon's trigger, in the shared step. It returns why nothing was fired, if so.
func (w *World) pull(step *netcode.Step, player *schema.Entity, in command) (refusal string) {
	body, weapon := PlayerKind.Of(player), in.weapon
	holder := hand{player}
	switch {
	case !holder.mayUse(weapon):
		return RefusedNotHeld
	case weapon.needsAmmo && body.Ammo == 0:
		return RefusedEmpty
	case *weapon.wait.Of(player) > 0:
		return RefusedCooldown
	case mustWait(step, player):
		return RefusedKickOff
	}
	refusal = weapon.rules.use(w, step, player, in)
	if refusal != "" {
		return refusal
	}
	if weapon.needsAmmo && w.mode.traits().harm {
		body.Ammo--
	}
	holder.spend(weapon)
	w.pulled[player.Owner] = true
	body.Revealed = revealTicks
	body.Guarded = 0
	return ""
}

// Trace implements netcode.Tracer: it casts a shot through a picture. The client calls it with what was on the
// screen and the server with its rewind of that, so any difference between the two lies in the pictures.
func (w *World) Trace(items []netcode.Item, shooter schema.Seat, packed schema.Input) netcode.Trace {
	in := unpack(packed)
	trace := cmp.Or(in.weapon, mainWeapon()).rules.trace(w, items, shooter, in)
	// A team-mate counts only if struck, so that a miss is never taken to have been meant for one.
	if team := teamIn(items, shooter); team != NoTeam {
		whole := trace
		trace.Censor(func(p *netcode.Pose) bool {
			isMate := p.Owner != 0 && p.Owner != shooter && p.ID == PlayerKind.ID(p.Owner) && teamIn(items, p.Owner) == team
			return !isMate || whole.Strikes(p.ID)
		})
	}
	return trace
}
