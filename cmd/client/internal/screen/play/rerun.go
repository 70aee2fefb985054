package play

import (
	"cmp"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/physics"
)

// A rerun waits for the moment itself to land, plays up to it, and then slowly past it.
const (
	rerunWait  = time.Second
	rerunLead  = 1700 * time.Millisecond
	rerunBrake = 150 * time.Millisecond
	rerunSlow  = 0.3
	rerunTime  = 3500 * time.Millisecond
)

// rerun shows a moment that scored again, such as a goal or the last kill of a round.
type rerun struct {
	clip    *match.Rerun // nil unless one is waiting or playing
	arrived time.Duration
	played  time.Duration // negative while it waits
	arena   render.Arena
	caption string      // empty until it is first drawn
	own     schema.Seat // the player's; zero for a spectator

	// For one of the evening's best moments, which may be of another map. The world is nil for any other clip.
	moment game.Moment
	world  *game.World

	justSkipped bool // on this frame
}

// playMoment starts a clip from the podium at once.
func (r *rerun) playMoment(m game.Moment, clip match.MomentClip, f *netcode.Frame) {
	r.clip = clip.Rerun
	r.moment = m
	r.world = clip.World
	r.arrived = f.At - rerunWait
	r.caption = ""
	r.own = ownSeatIn(clip.Frames(clip.At, 0, 0)[0], f)
}

// ownSeatIn returns the seat that the player of a live frame had in an earlier one, or zero. It goes by their name, since
// their seat may have been someone else's then.
func ownSeatIn(earlier, live *netcode.Frame) schema.Seat {
	me, seated := live.Player(live.Status.Seat)
	for _, who := range earlier.Players {
		if seated && who.Name == me.Name {
			return who.Seat
		}
	}
	return 0
}

func (r *rerun) running() bool { return r.clip != nil && r.played >= 0 }

func (r *rerun) stop() { r.clip = nil }

func (p *Screen) updateRerun(env *screen.Env, f *netcode.Frame, attending bool) {
	r := &p.rerun
	if clip := match.TakeRerun(p.Session.Client); clip != nil {
		r.clip = clip
		r.world = nil
		r.arrived = f.At
		r.caption = ""
		r.own = f.Status.Seat
	}
	r.played = f.At - r.arrived - rerunWait
	r.justSkipped = false
	if !r.running() {
		return
	}
	skipped := attending && r.played > killcamGuard && skips(env)
	r.justSkipped = skipped
	playResumed := !p.live.Round.Over && p.live.Round.Phase != game.Celebrating
	if skipped || r.played > rerunTime || playResumed || f.Status.Stale || p.Overlay.Frozen() {
		r.stop()
	}
}

// draw shows the rerun under a headline, which may be empty.
func (r *rerun) draw(env *screen.Env, world *game.World, area paint.Rect, headline string, colour paint.Colour) (strip paint.Rect) {
	c, clip := &env.UI.Canvas, r.clip
	start := max(clip.At-rerunLead, 0)
	brake := clip.At - rerunBrake
	at := slowedAfter(start+r.played, brake, rerunSlow)
	frames := overlay.History(clip.Frames(at, 2*time.Second, 0))
	r.arena.Show(world, frames)
	r.arena.MarkAsOwn(r.own)
	focus := overlay.Focus{Centre: game.PlaceOf(&clip.Event), Span: physics.Vec{X: 24, Y: 13}}
	what := "The last kill"
	if clip.Event.Kind != game.EventKill {
		what = art.Describe(frames.Last(), &clip.Event)
	}
	if r.world != nil {
		what = paint.Isolate(r.moment.Name) + ", " + r.moment.Detail
	}
	if subject, found := art.Subject(&r.arena.Scene); found {
		focus.Centre = subject.Lerp(focus.Centre, 0.4)
	} else if clip.Shot.Verdict != nil {
		focus = overlay.Framing(&clip.Shot.Shot, killcamMargin)
	}
	r.arena.Focus = &focus
	bottom := drawClip(env, &r.arena, area, cmp.Or(headline, "Replay"), what, colour)
	if at >= brake {
		if r.caption == "" {
			r.caption = rerunCaption(world, clip, r.own)
		}
		drawCaption(c, bottom, r.caption)
	}
	return bottom.Inset(0, 4)
}

// drawClip draws an arena in a frame under a title, and returns the bar below it.
func drawClip(env *screen.Env, arena *render.Arena, area paint.Rect, title, detail string, colour paint.Colour) (bottom paint.Rect) {
	const bar, narrow = 38, 440
	c := &env.UI.Canvas
	top := area.CutTop(bar).Inset(14, 0)
	forDetail := &top
	bottomHeight := float64(bar)
	if area.W < narrow { // on an upright phone the words need more lines
		forDetail = new(area.CutTop(26).Inset(14, 0))
		bottomHeight = 3 * bar
	}
	bottom = area.CutBottom(bottomHeight).Inset(14, 0)
	arena.Draw(c, area)
	c.Frame(area, 0, 2, colour)
	top.CutLeft(c.TextIn(title, top, paint.Strong(18, colour)) + 14)
	hint := env.Keys.Label(input.Dash) + " or a click skips it"
	if env.ByPad {
		hint = "A skips it"
	} else if env.UI.ByTouch {
		hint = "A tap skips it"
	}
	top.CutRight(c.TextIn(hint, top, paint.Plain(13, paint.Muted).Aligned(paint.Right)))
	style := paint.Plain(15, paint.Bright)
	if style.Width(detail) > forDetail.W {
		style.Size = 13
	}
	c.TextIn(detail, *forDetail, style)
	return bottom
}

// rerunCaption says who got whom, or gives the ruling on a goal.
func rerunCaption(world *game.World, clip *match.Rerun, reader schema.Seat) string {
	shot := &clip.Shot
	if clip.Event.Kind == game.EventKill {
		return killCaption(world, clip.Frames(clip.At, 0, 0)[0], &clip.Event, reader)
	}
	if shot.Verdict == nil {
		return ""
	}
	words := shot.Narrator(game.New(), 0)
	words.Name = func(seat schema.Seat) string { return paint.Isolate(shot.Name(seat)) }
	return words.Explain(&shot.Shot)
}

// drawCaption writes the whole of a sentence in the bar below a clip.
func drawCaption(c *paint.Canvas, bar paint.Rect, text string) {
	const smallest = 9
	style := paint.Strong(16, paint.Bright).Aligned(paint.Middle)
	height := func() float64 { return float64(len(style.Wrap(text, bar.W))) * style.LineHeight() }
	for style.Size > smallest && height() > bar.H {
		style.Size--
	}
	bar.CutTop((bar.H - height()) / 2)
	c.Paragraph(text, &bar, style)
}

func skips(env *screen.Env) bool {
	return env.Pressed(input.Dash) || env.Input.Pressed && !env.UI.Captured() || env.Pad.Pressed(controls.PadA)
}
