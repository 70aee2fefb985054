package game

import (
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// What a player can hold.
const (
	MaxHealth = 100
	MaxAmmo   = 12
)

// tradeWindow is for how long after a player's death a shot counts that they fired before they could know of it.
const tradeWindow = 100 * time.Millisecond

// combat is the part of the rules that carries out verdicts: it wounds and kills.
type combat struct {
	*arena
	economy *economy
}

// shoot judges every shot of a tick before it applies any, so that two players can kill each other.
func (c *combat) shoot(fired []*netcode.Verdict) {
	for _, v := range fired {
		if weapon := WeaponJudged(v); weapon != nil && !v.Impact {
			weapon.rules.judge(c, v)
		}
	}
	for _, v := range fired {
		if weapon := WeaponJudged(v); weapon != nil && c.player(v.Shooter) != nil {
			weapon.rules.apply(c, v)
		}
	}
}

// wound returns the damage done to a player, which a shield takes first. A team-mate takes none.
func (c *combat) wound(victim *schema.Entity, by schema.Seat, damage int) int {
	if c.allied(victim.Owner, by) {
		return 0
	}
	body := PlayerKind.Of(victim)
	body.Revealed = revealTicks
	if body.Guarded > 0 || !c.mode.traits().harm {
		return 0
	}
	absorbed := min(body.Shield, int32(damage))
	body.Shield -= absorbed
	body.Health = max(body.Health-(int32(damage)-absorbed), 0)
	return damage
}

// scorch is hurt for the one body that a projectile has struck, if there is one.
func (c *combat) scorch(v *netcode.Verdict, damage int, with *Weapon) bool {
	return c.hurt(v, rigid.Struck(c.state, &v.Trace), physics.Vec(v.Trace.To), damage, with)
}

// hurt is all that follows when a verdict has struck a player at a point with anything but a beam: the wound, its event, and
// perhaps a kill. It does nothing for any other target, and reports whether it did damage.
func (c *combat) hurt(v *netcode.Verdict, target *schema.Entity, at physics.Vec, damage int, with *Weapon) bool {
	victim := PlayerKind.Of(target)
	if victim == nil {
		return false
	}
	hit := Beam{From: physics.Vec(v.Trace.From), To: at, Victim: target.Owner}
	hit.Damage = c.wound(target, v.Shooter, damage)
	tell(c.room, scorchedEvent, netcode.Event{Seat: v.Shooter, Subject: target.ID}, hit)
	if victim.Health == 0 {
		// The killcam shows the victim where the killer is, so everyone is shown that, as after a shot.
		if killer := c.body(v.Shooter); killer != nil {
			killer.Revealed = revealTicks
		}
		c.kill(target.Owner, v.Shooter, with)
	}
	return hit.Damage > 0
}

// kill ends a living player's life.
func (c *combat) kill(victim, killer schema.Seat, with *Weapon) {
	at := c.body(victim).At()
	c.play.losesBody(c.arena, c.player(victim), c.player(killer))
	c.state.Remove(PlayerKind.ID(victim))
	c.player(victim).spawnAt = c.now() + respawnTicks
	c.player(victim).feats[streak] = 0
	if c.round().Phase != WarmUp {
		c.score(victim).Deaths++
		c.score(killer).Kills++
		done := c.player(killer).feats
		done[streak]++
		done[bestStreak] = max(done[bestStreak], done[streak])
		c.moments.noteKill(c.player(killer), at)
		c.play.killed(c.arena, c.player(killer))
		c.economy.dropCache(at, killer)
	}
	// The cache shows everyone where it happened, so the event need not hide that.
	tell(c.room, killEvent, netcode.Event{Seat: killer}, kill{At: at, Victim: victim, Weapon: with.index})
}
