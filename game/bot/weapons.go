package bot

import (
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/physics"
)

// This file is how a bot finds weapons, and chooses among those that it has.

// choiceTicks is the time between thoughts of a usual weapon other than the main one.
const choiceTicks = 50

// chooseWeapon uses a weapon other than the main one, if its own advice is to. The foe may be nil.
func (b *Bot) chooseWeapon(s *game.Scene, me, foe *game.Player, in *game.Input) {
	if in.Fire {
		*in = me.Wield(*in)
		return
	}
	situation := game.Situation{Scene: s, Me: me, Foe: foe, Scatter: b.scatter, Rand: b.rand}
	for _, usual := range game.Weapons()[1:] {
		weapon := me.InHand(usual)
		if !b.thinksOf(weapon, foe) {
			continue
		}
		situation.Way = b.straightAhead(s, me)
		if target, use := weapon.Advise(situation); use {
			in.Use = weapon
			in.Target = target
			return
		}
	}
}

// thinksOf reports whether the bot considers a weapon on this tick. One that it has picked up may be for a moment that soon
// passes, so it thinks of that as often as its reflexes allow.
func (b *Bot) thinksOf(weapon *game.Weapon, foe *game.Player) bool {
	if weapon == weapon.Button() {
		return foe != nil && b.now%choiceTicks == 0
	}
	return b.now%(b.Skill.reflexes().reaction/3) == 0
}

// straightAhead returns the next stretch of the bot's way if that is long and straight, and otherwise zero.
func (b *Bot) straightAhead(s *game.Scene, me *game.Player) physics.Vec {
	const cells = 12
	if len(b.way) < cells || !b.grid.clear(me.At, b.way[len(b.way)-cells], s.Gates) {
		return physics.Vec{}
	}
	return b.way[len(b.way)-cells].Sub(me.At)
}

// outOfRange reports whether a foe is too far away for what the fire button uses.
func outOfRange(me, foe *game.Player) bool {
	reach := me.InHand(game.Rail).Range
	return reach > 0 && foe.At.Dist(me.At) > reach
}

// fightingRange returns the distance that a bot keeps from its foe, in metres.
func fightingRange(me *game.Player) float64 {
	if me.Held == nil || me.Held.Range == 0 {
		return duelRange
	}
	return me.Held.Range / 2
}

// racks returns where a bot could pick a weapon up. One that holds a weapon wants no other.
func racks(s *game.Scene, me *game.Player) (places []physics.Vec) {
	for _, r := range s.Racks {
		if me.Held == nil && r.Wait <= 1 {
			places = append(places, r.At)
		}
	}
	return places
}
