// Package play is the screen of a match in the arena. Its Update gives the order of a frame: send the input, capture a
// frame, draw it. The connection, the tools and most of the menu are the library's.
package play

import (
	"cmp"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/cmd/client/internal/sound"
	"github.com/hindsight/hindsight/cmd/client/internal/tutorial"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/play"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/physics"
)

// Screen is a match.
type Screen struct {
	*play.Match
	world     *game.World
	live      game.Scene
	arena     render.Arena
	reader    input.Reader
	aim       float64     // as of this frame
	thrust    physics.Vec // of the last input
	killcam   killcam
	rerun     rerun
	podium    podium
	chat      chat
	lesson    *tutorial.Lesson // nil in any other match
	primer    primer
	colour    colourWish
	spectator play.Spectator
	chosenAt  time.Duration // when the director chose whom a spectator follows
}

// New returns the match of a live session, which it will close.
func New(env *screen.Env, s *screen.Session, config play.Config) screen.Screen {
	p := &Screen{}
	p.arena.Keys = &env.Keys
	p.spectator = p.newSpectator()
	p.chat.recallMutes(env, s.Venue)
	env.Client.Log.Info("keyboard", "thrust", env.Keys.MoveLabels())
	config.Overlay = p.arena.OverlayConfig()
	config.Entries = p.menuEntries
	config.Paused = func() bool { return p.live.Evening.Paused }
	config.DownloadLabel = "Download the last finished round"
	config.People = p.people()
	config.Help = p.showHelp
	config.Touch = func(b *controls.TouchButton) { input.AmendButton(b, &p.live) }
	p.startLesson(env, s)
	p.Match = play.NewMatch(env, s, config)
	return p
}

// Live returns the match as the newest frame has it, whatever is on show.
func (p *Screen) Live() *game.Scene { return &p.live }

// Update runs a frame of the match.
func (p *Screen) Update(env *screen.Env) screen.Screen {
	p.readKeys(env)
	now := p.Now()
	attending := p.Attending() && !p.chat.open
	playing := attending && !p.killcam.running() && !p.rerun.running() && !p.Session.Venue.Spectate
	p.sendInput(env, now, playing)
	f := p.capture(env, now)
	p.followLesson(f)
	p.updateKillcam(env, f)
	p.updateRerun(env, f, attending)
	p.collectMoments()
	if attending && p.hosting() && env.Pressed(input.Pause) {
		p.togglePause(env)
	}
	if f.Status.Spectator {
		p.spectate(env, attending)
	}
	if p.ShowFreeze(env, p.arena.Focus) {
		return p
	}
	area := p.draw(env, f.Status, playing)
	return p.Finish(env, p, area)
}

// readKeys gives the keys to the chat, or else to the tools.
func (p *Screen) readKeys(env *screen.Env) {
	if env.Closing {
		p.chat.open = false
	}
	if p.chat.open || p.Attending() && p.lesson == nil && p.openChat(env) {
		return
	}
	p.ReadKeys(env)
}

// capture renders a frame, and gives it to all that follows the live match.
func (p *Screen) capture(env *screen.Env, now time.Time) *netcode.Frame {
	f, isNew := p.Capture(env, now)
	if !isNew {
		return f
	}
	if world, ok := f.Model.(*game.World); ok && world != p.world {
		p.world = world
		p.spectator.Focus.Zoom = 0 // so that it starts afresh, as suits the new map
		p.killcam.stop()
		p.rerun.stop()
	}
	p.live.Read(p.world, cmp.Or(f.Status.Seat, f.Status.Watching), f.Items)
	p.primer.follow(f, &p.live)
	p.chat.hear(f, &p.live, sound.Speaker)
	p.askForColour(env, f.Status, f.Players)
	if sound.Speaker != nil {
		sound.Speaker.SetVolume(float64(prefs.Of(env.Settings).Volume) / 100)
		sound.Speaker.SetMusicVolume(float64(prefs.Of(env.Settings).Music) / 100)
		sound.Speaker.Frame(f, &p.live)
	}
	return f
}
