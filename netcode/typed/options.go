package typed

import (
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Option is part of the declaration of a kind.
type Option func(*kind)

// Count gives a kind so many ids, for the rules to spawn. The default is 32.
func Count(n int) Option { return func(k *kind) { k.count, k.perSeat = n, 0 } }

// PerSeat gives each seat so many ids of a kind, which is 63 times as many in all. Move may spawn these: a client then
// predicts them, under the id that the server will give them. An avatar is one for each seat.
func PerSeat(n int) Option { return func(k *kind) { k.count, k.perSeat = n*int(schema.MaxSeat), n } }

// FirstID fixes where a kind's ids start. By default they follow the highest of the kinds declared so far. Kinds that are
// given the same FirstID and Count share their ids.
func FirstID(id schema.ID) Option { return func(k *kind) { k.first = int(id) } }

// Max gives a field its max, in place of its tag: for a limit that is a constant of the game, or the length of a table.
// The field is named as the overlay shows it, such as dash_wait.
func Max(field string, most int32) Option {
	return func(k *kind) {
		if k.maxima == nil {
			k.maxima = map[string]int32{}
		}
		k.maxima[field] = most
	}
}

// Contested marks a fast prop through which the players compete: see [schema.Kind].
func Contested() Option { return func(k *kind) { k.Contested = true } }

// Solid makes a kind with a [Body] or a [Particle] one that collides, in the world of [Def.Physics] or [Def.World].
func Solid(def physics.Def) Option { return func(k *kind) { k.solid = &def } }

// Coasts tells the wire how a kind slows down while it touches nothing, so that snapshots are smaller. Give it the damping
// of a projectile's [physics.Flight]. A kind that is Solid goes by its def unless it has this option.
func Coasts(damping, spinDamping float64) Option {
	return func(k *kind) { k.coasting = &coasting{damping, spinDamping} }
}

// Steered tells the wire that a public field holds which way an entity is thrusting, so that snapshots need not say how
// that speeds it up. The field's value picks one of the accelerations, which are in metres a second, each second.
func Steered(field string, accelerations []physics.Vec) Option {
	return func(k *kind) { k.steering, k.accelerations = field, accelerations }
}
