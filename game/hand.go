package game

import (
	"fmt"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

// This file is the weapon that a player has picked up. They hold one at a time, and it takes over the button of one of the
// usual weapons until it is used up.

// swapTicks is for how long after a pickup the weapons that it has replaced still work. The player's game goes on naming
// those until it has heard of the pickup, and a hit that it shows must count.
const swapTicks = 30

// A weapon is kept as its place in the table. The main weapon is never picked up, so zero is none.
var heldField, usesField, formerField, swapField *typed.AddedField[int32]

func declareHand() {
	mostUses := int32(1)
	for _, w := range pickupWeapons {
		mostUses = max(mostUses, w.uses)
	}
	heldField = typed.Field[int32](PlayerKind, "held", fmt.Sprintf("max=%d", len(weapons)-1))
	usesField = typed.Field[int32](PlayerKind, "uses", fmt.Sprintf("max=%d,owner", mostUses))
	formerField = typed.Field[int32](PlayerKind, "held_before", fmt.Sprintf("max=%d,owner", len(weapons)-1))
	swapField = declareWait("swapping", swapTicks)
}

// pickupNumbered returns the weapon at a place in the table, or nil if that is none which can be picked up.
func pickupNumbered(index int32) *Weapon {
	if index < 0 || int(index) >= len(weapons) || weapons[index].replaces == nil {
		return nil
	}
	return weapons[index]
}

// onButton returns what the button of a weapon uses, for a player who holds another or nil.
func onButton(w, held *Weapon) *Weapon {
	if held != nil && held.replaces == w.Button() {
		return held
	}
	return w.Button()
}

// hand is a living player's entity, as the holder of a weapon.
type hand struct{ player *schema.Entity }

// held returns nil if the player has picked nothing up.
func (h hand) held() *Weapon { return pickupNumbered(*heldField.Of(h.player)) }

func (h hand) mayUse(w *Weapon) bool {
	if w == onButton(w, h.held()) {
		return true
	}
	hadIt := w == onButton(w, pickupNumbered(*formerField.Of(h.player)))
	return hadIt && *swapField.Of(h.player) > 0
}

// spend starts the cooldown after a use of a weapon, and takes that use from it if it is the one that is held.
func (h hand) spend(w *Weapon) {
	*w.wait.Of(h.player) = w.cooldown
	held := h.held()
	if w != held {
		h.shortenWait()
		return
	}
	uses := usesField.Of(h.player)
	countDown(uses)
	if *uses == 0 {
		*heldField.Of(h.player) = 0
	}
}

// shortenWait keeps the weapon that is held from waiting out the longer cooldown of one that it has replaced.
func (h hand) shortenWait() {
	if held := h.held(); held != nil {
		wait := held.wait.Of(h.player)
		*wait = min(*wait, held.cooldown)
	}
}

// wants reports whether the player would gain by picking a weapon up.
func (h hand) wants(w *Weapon) bool { return h.held() != w || *usesField.Of(h.player) < w.uses }

// take gives the player a weapon with all its uses, in place of any that they hold.
func (h hand) take(w *Weapon) {
	if h.held() != w {
		*formerField.Of(h.player) = *heldField.Of(h.player)
		*swapField.Of(h.player) = swapTicks
	}
	*heldField.Of(h.player) = int32(w.index)
	*usesField.Of(h.player) = w.uses
	h.shortenWait()
}

// readHand fills in what a scene says of a player's weapons.
func (p *Player) readHand(e *schema.Entity) {
	p.Held = hand{e}.held()
	p.Uses = int(*usesField.Of(e))
	for i, w := range weapons {
		p.waits[i] = *w.wait.Of(e)
	}
	p.Reload = p.Wait(mainWeapon())
}

// InHand returns what the button of a weapon uses now: the weapon that the player has picked up, or else the usual one.
func (p *Player) InHand(w *Weapon) *Weapon { return onButton(w, p.Held) }

// Wait returns the share of the cooldown that is left on a weapon's button.
func (p *Player) Wait(w *Weapon) float64 {
	return min(float64(p.waits[w.index])/float64(p.InHand(w).cooldown), 1)
}

// Loaded reports whether the player has a weapon in hand, and ammunition if it needs that.
func (p *Player) Loaded(w *Weapon) bool { return p.InHand(w) == w && (p.Ammo > 0 || !w.needsAmmo) }

// CanFire reports whether what the fire button uses is loaded.
func (p *Player) CanFire() bool { return p.Loaded(p.InHand(mainWeapon())) }

// Ready reports whether the player can use a weapon now.
func (p *Player) Ready(w *Weapon) bool { return p.waits[w.index] == 0 && p.Loaded(w) }

// Wield returns an input that names the weapon which is in hand, in place of the usual one of the same button. The player
// may be nil, as while they are dead.
func (p *Player) Wield(in Input) Input {
	switch {
	case p == nil || p.Held == nil:
	case in.Use != nil:
		in.Use = p.InHand(in.Use)
	case in.Fire && p.Held.replaces == mainWeapon():
		in.Use = p.Held
	}
	return in
}
