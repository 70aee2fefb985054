// Package bot plays the arena. A bot is given the scene that a player would see, and returns an input as a player
// would, so it runs the same on the server and behind a real client.
package bot

import (
	"math"
	"math/rand/v2"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// How human a bot is, whatever its Skill. Times are in ticks.
const (
	sightRange = 19.0 // metres
	aimScatter = 0.30 // metres: the standard deviation against a target at rest
	aimPerRun  = 0.05 // more for each metre a second that it moves
	aimPerDist = 0.02 // and for each metre away
	keyTicks   = 7    // the shortest that it holds a direction
	askTicks   = 45   // between requests
	farToDash  = 12   // cells of its way that must be left for a bot in a hurry to dash
)

// Bot is one computer player.
type Bot struct {
	Skill Skill

	rand *rand.Rand
	grid *Grid
	now  int

	way      []physics.Vec // last point first
	planAt   int
	roam     physics.Vec
	roamEnds int
	move     physics.Vec
	moveAt   int
	jam      jam

	flags    [2]flagPlace // as last seen
	lane     float64      // by which it attacks: from -0.5 to 0.5, across the map
	hurrying bool         // it dashes whenever it can

	foe      schema.Seat
	aim      float64
	scatter  physics.Vec // of the next shot, in standard deviations
	fireAt   int
	health   int
	askAt    int
	stuck    int     // ticks for which the football has hardly moved
	goalless int     // ticks of play since the kick-off
	ballPace float64 // toward their goal, on the last tick
	lookAt   int
}

// New returns a bot whose choices follow from a seed.
func New(grid *Grid, seed uint64) *Bot {
	return &Bot{rand: rand.New(rand.NewPCG(seed, 1)), grid: grid}
}

// Think returns the input for a scene. Call it once a tick.
func (b *Bot) Think(s *game.Scene) game.Input {
	b.now++
	me := s.Me()
	if me == nil || s.Round.Hold > 0 {
		b.foe = 0
		b.planAt = 0
		b.roamEnds = 0
		if me != nil { // nobody fires on the whistle
			b.fireAt = b.now + b.Skill.reflexes().reaction + b.rand.IntN(game.TickRate/2)
		}
		return game.Input{Aim: b.aim}
	}
	if s.Football != nil {
		return b.playFootball(s, me)
	}
	foe := b.pickFoe(s)
	if b.flagsMoved(s) {
		b.planAt = min(b.planAt, b.now+b.Skill.reflexes().reaction/4)
	}
	if b.now >= b.planAt {
		b.plan(s, me, foe)
	}
	in := game.Input{Move: b.unjam(me.At, b.steer(s, me))}
	in.Dash = b.wantsDash(s, me, in.Move)
	b.health = me.Health
	b.takeAim(s, me, foe, &in)
	b.chooseWeapon(s, me, foe, &in)
	return in
}

// wantsDash dashes now and then, and often after a wound, if the way is clear.
func (b *Bot) wantsDash(s *game.Scene, me *game.Player, way physics.Vec) bool {
	if me.DashWait > 0 || way == (physics.Vec{}) {
		return false
	}
	hurt := me.Health < b.health
	urge := b.hurrying && len(b.way) > farToDash || hurt && b.rand.IntN(2) == 0 || b.rand.IntN(300) == 0
	return urge && b.grid.clear(me.At, me.At.Add(way.Scale(4)), s.Gates)
}

// pickFoe keeps to one target for as long as it is in view, unless another is much nearer.
func (b *Bot) pickFoe(s *game.Scene) *game.Player {
	foe, nearest := s.Player(b.foe), s.Foe(sightRange)
	stillFoe := foe != nil && !foe.Shadowed && (foe.Team == game.NoTeam || foe.Team != s.Me().Team)
	if stillFoe && nearest != nil && foe.At.Dist(s.Eye) < 1.6*nearest.At.Dist(s.Eye) {
		return foe
	}
	b.foe = 0
	if nearest != nil {
		b.foe = nearest.Seat
		b.planAt = min(b.planAt, b.now+b.Skill.reflexes().reaction/2)
		b.prepareShot()
	}
	return nearest
}

func (b *Bot) prepareShot() {
	r := b.Skill.reflexes()
	b.fireAt = b.now + r.reaction + b.rand.IntN(r.hesitation)
	b.scatter = physics.Vec{X: b.rand.NormFloat64(), Y: b.rand.NormFloat64()}.Scale(r.scatter)
}

// takeAim turns toward the foe, and fires the main weapon when it can.
func (b *Bot) takeAim(s *game.Scene, me, foe *game.Player, in *game.Input) {
	r, want := b.Skill.reflexes(), b.aim
	if foe != nil {
		in.Target = foe.At.Add(b.scatter.Scale(aimScatter + aimPerRun*foe.Velocity.Len() + aimPerDist*foe.At.Dist(me.At)))
		want = in.Target.Sub(me.At).Angle()
	} else if me.Velocity.Len() > 1 {
		want = me.Velocity.Angle()
	}
	off := math.Remainder(want-b.aim, 2*math.Pi)
	b.aim += min(max(off, -r.turnRate), r.turnRate)
	in.Aim = b.aim
	if foe == nil || !me.CanFire() || foe.Guarded || math.Abs(off) > r.turnRate || b.now < b.fireAt {
		return
	}
	if me.Reload > 0 || outOfRange(me, foe) || s.World.Reach(me.At, foe.At, s.Gates) < 1 {
		b.fireAt = b.now + b.rand.IntN(r.hesitation/2)
		return
	}
	in.Fire = true
	b.prepareShot()
}

// steer presses the keys that best turn the bot's velocity toward the farthest point of its way that it can reach.
func (b *Bot) steer(s *game.Scene, me *game.Player) physics.Vec {
	const lookAhead, cruise, brake, slack = 8, 8.0, 3.0, 1.0
	if b.now < b.moveAt {
		return b.move
	}
	for i := max(len(b.way)-lookAhead, 0); i < len(b.way); i++ {
		if b.grid.clear(me.At, b.way[i], s.Gates) {
			b.way = b.way[:i+1]
			break
		}
	}
	var want physics.Vec
	if n := len(b.way); n > 0 {
		to := b.way[n-1].Sub(me.At)
		want = to.Unit().Scale(min(cruise, brake*(to.Len()+float64(n-1)*cellSize)))
		if n > 1 && to.Len() < cellSize {
			b.way = b.way[:n-1]
		}
	}
	b.move = physics.Vec{}
	b.moveAt = b.now + keyTicks
	if change := want.Sub(me.Velocity.Scale(0.6)); change.Len() > slack {
		b.move = physics.Heading(math.Round(change.Angle()/(math.Pi/4)) * math.Pi / 4)
	}
	return b.move
}

// Ask returns a request that the bot would make now, if any. Call it after Think.
func (b *Bot) Ask(s *game.Scene) (request netcode.Request, ok bool) {
	me := s.Me()
	if me == nil || b.now < b.askAt {
		return request, false
	}
	coins := s.Score(s.Seat).Coins
	if s.Round.Phase == game.WarmUp && !s.Score(s.Seat).Ready {
		request = game.Ready(true)
	} else if !s.Round.Mode.Harms() {
		return request, false
	} else if c := s.CacheInReach(); c != nil && (c.Keeper == 0 || c.Keeper == s.Seat) {
		request = game.Claim(c.ID)
	} else if coins >= game.ShieldPrice && me.Shield == 0 {
		request = game.Buy()
	} else if p := s.Neighbour(game.GiveReach); p != nil && coins > 0 && b.rand.IntN(400) == 0 {
		request = game.Give(p.Seat)
	} else {
		return request, false
	}
	b.askAt = b.now + askTicks
	return request, true
}
