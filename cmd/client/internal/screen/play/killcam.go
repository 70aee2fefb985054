package play

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// A killcam plays at full speed until just before the shot, and slowly from there to its end.
const (
	killcamLead   = 1400 * time.Millisecond
	killcamBrake  = 100 * time.Millisecond
	killcamSlow   = 0.25
	killcamMargin = 6 // metres around the shot
	// killcamGuard keeps the clicks of the fight that was just lost from skipping it.
	killcamGuard = 400 * time.Millisecond
)

// killcam shows the player their death from the killer's side, while they wait to respawn.
type killcam struct {
	clip    *match.Killcam // nil unless one is playing
	started time.Duration  // by the client's frames
	played  time.Duration
	caption string // empty until the clip is first drawn
	arena   render.Arena
	own     game.Scene // the same picture, from the victim's eye
}

func (k *killcam) running() bool { return k.clip != nil }

// advance moves on to a frame's time. If a clip has just arrived, it starts that clip.
func (k *killcam) advance(arrived *match.Killcam, at time.Duration) {
	if arrived != nil {
		k.clip = arrived
		k.started = at
		k.caption = ""
	}
	k.played = at - k.started
}

func (k *killcam) stop() { k.clip = nil }

// moment returns the time of the clip that is on show.
func (k *killcam) moment() time.Duration {
	start := max(k.clip.Shot.At-killcamLead, 0)
	return slowedAfter(start+k.played, k.clip.Shot.At-killcamBrake, killcamSlow)
}

// slowedAfter returns the time that a clip reaches instead of at, if it plays at a lower speed from brake on.
func slowedAfter(at, brake time.Duration, speed float64) time.Duration {
	if at <= brake {
		return at
	}
	return brake + time.Duration(speed*float64(at-brake))
}

func (k *killcam) draw(env *screen.Env, world *game.World, victim schema.Seat, area paint.Rect) (strip paint.Rect) {
	c, shot := &env.UI.Canvas, &k.clip.Shot
	at := k.moment()
	frames := overlay.History(k.clip.Frames(at, time.Second, k.clip.Killer))
	k.arena.Show(world, frames)
	k.arena.MarkAsOwn(victim)
	k.arena.Focus = new(overlay.Framing(&shot.Shot, killcamMargin))
	// Others who were sent early, and never left the victim's shadows, stay in them.
	k.own.Read(world, victim, frames.Last().Items)
	for i := range k.own.Players {
		p := &k.arena.Scene.Players[i]
		if k.own.Players[i].Shadowed && p.Seat != k.clip.Killer {
			p.Shadowed = true
		}
	}
	killer := art.NameIn(frames.Last(), k.clip.Killer)
	bottom := drawClip(env, &k.arena, area, "Killcam", "Through "+killer+"'s eyes", paint.Red)
	if k.caption == "" {
		k.caption = killCaption(world, k.clip.Frames(shot.At, 0, k.clip.Killer)[0], &k.clip.Kill, victim)
	}
	drawCaption(c, bottom, k.caption)
	return bottom.Inset(0, 4)
}

// killCaption says who got whom and how, from the frame of a kill. The reader is called "you".
func killCaption(world *game.World, f *netcode.Frame, kill *netcode.Event, reader schema.Seat) string {
	const pointBlank = 2.5 // metres
	killer, victim := art.NameIn(f, kill.Seat), art.NameIn(f, game.VictimOf(kill))
	switch reader {
	case game.VictimOf(kill):
		victim = "you"
	case kill.Seat:
		killer = "You"
	}
	text := fmt.Sprintf("%s got %s with the %s", killer, victim, game.WeaponOf(kill).Name)
	var scene game.Scene
	scene.Read(world, 0, f.Items)
	alive := scene.Player(kill.Seat)
	if alive == nil {
		return text
	}
	distance := alive.At.Dist(game.PlaceOf(kill))
	if distance < pointBlank {
		text += " at point-blank range"
	} else {
		text += fmt.Sprintf(" from %.0f m", distance)
	}
	if alive.Health < game.MaxHealth {
		text += fmt.Sprintf(", and had %d health left", alive.Health)
	}
	return text
}

// updateKillcam starts a killcam that has arrived, and ends one that is skipped or no longer fits.
func (p *Screen) updateKillcam(env *screen.Env, f *netcode.Frame) {
	k := &p.killcam
	k.advance(match.TakeKillcam(p.Session.Client), f.At)
	if !k.running() {
		return
	}
	skipped := !p.Covered() && !p.chat.open && k.played > killcamGuard && skips(env)
	respawned := p.live.Me() != nil
	inLobby := p.live.Round.Phase == game.WarmUp // which a killcam would hide
	if skipped || respawned || inLobby || p.live.Round.Over || p.live.Evening.Paused || f.Status.Stale || p.Overlay.Frozen() {
		k.stop()
	}
}
