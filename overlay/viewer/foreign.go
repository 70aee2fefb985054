package viewer

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

// This file is for a foreign recording: one of another game, or of a version or a map that this one cannot draw.

var errOtherGame = errors.New("this program does not have that game")

// outlineWorld stands in for the model of a foreign recording. It is core.Shaped and overlay.Bounded.
type outlineWorld struct {
	geometry    *core.Geometry // nil if the recording holds none
	least, most core.Point
}

func (*outlineWorld) Move(*core.Step) {} // a recording is never stepped

func (w *outlineWorld) Geometry() *core.Geometry { return w.geometry }

func (w *outlineWorld) Extent() (least, most core.Point) { return w.least, w.most }

// glanceAt returns a world that holds a recording's walls, and its bodies as they are at its start.
func glanceAt(r *replay.Recording) *outlineWorld {
	info := r.Info()
	var seen places
	for _, f := range r.Frames(time.Second, time.Second, 0) {
		for i := range f.Items {
			it := &f.Items[i]
			seen.add(&info.Game.Schema.Kinds[it.Kind], it.Owner, it.At())
		}
	}
	return seen.world(info.Geometry)
}

// survey returns a world that holds a recording's walls and wherever its bodies go, so that one camera suits all of it.
func survey(ctx context.Context, r *replay.Recording) *outlineWorld {
	info := r.Info()
	var seen places
	for state := range r.States() {
		if ctx.Err() != nil {
			break
		}
		for i := range state.Entities {
			e := &state.Entities[i]
			kind := &info.Game.Schema.Kinds[e.Kind]
			if len(kind.Fields) >= 2 {
				at := core.Point{X: float64(e.Fields[0]) * kind.Fields[0].Unit(), Y: float64(e.Fields[1]) * kind.Fields[1].Unit()}
				seen.add(kind, e.Owner, at)
			}
		}
	}
	return seen.world(info.Geometry)
}

// places gathers where bodies have been, in bounded memory.
type places struct{ bodies, projectiles [2]sample }

func (p *places) add(kind *schema.Kind, owner schema.Seat, at core.Point) {
	if kind.Role == schema.Abstract || math.IsNaN(at.X+at.Y) || math.IsInf(at.X+at.Y, 0) {
		return
	}
	axes := &p.bodies
	if kind.Role == schema.Prop && owner != 0 {
		axes = &p.projectiles
	}
	axes[0].add(at.X)
	axes[1].add(at.Y)
}

// world returns one that shows the walls and the bodies. Projectiles fly far, so they count only if nothing else does.
func (p *places) world(geometry *core.Geometry) *outlineWorld {
	const margin, leastSide = 1.5, 8 // metres
	least, most, walled := geometry.Bounds()
	axes := &p.bodies
	if len(axes[0].kept) == 0 {
		axes = &p.projectiles
	}
	if len(axes[0].kept) > 0 {
		var from, to core.Point
		from.X, to.X = axes[0].span()
		from.Y, to.Y = axes[1].span()
		if !walled {
			least, most = from, to
		}
		least.X, most.X = cover(least.X, most.X, from.X, to.X, margin)
		least.Y, most.Y = cover(least.Y, most.Y, from.Y, to.Y, margin)
	}
	padX := max(leastSide-(most.X-least.X), 0) / 2
	padY := max(leastSide-(most.Y-least.Y), 0) / 2
	return &outlineWorld{
		geometry: geometry,
		least:    core.Point{X: least.X - padX, Y: least.Y - padY},
		most:     core.Point{X: most.X + padX, Y: most.Y + padY},
	}
}

// cover widens a range, by a margin too, on each side where another reaches its end.
func cover(least, most, from, to, margin float64) (low, high float64) {
	if from <= least {
		least = from - margin
	}
	if to >= most {
		most = to + margin
	}
	return least, most
}

// sample is an even choice among any number of values, with the least and the most of them all.
type sample struct {
	kept        []float64
	seen        int
	least, most float64
	dice        rand.PCG // unseeded, so that a recording always gives the same camera
}

func (s *sample) add(v float64) {
	const size = 1 << 14
	if s.seen == 0 {
		s.least, s.most = v, v
	}
	s.least = min(s.least, v)
	s.most = max(s.most, v)
	s.seen++
	if len(s.kept) < size {
		s.kept = append(s.kept, v)
	} else if i := s.dice.Uint64() % uint64(s.seen); i < size {
		s.kept[i] = v
	}
}

// span returns the range of the values, without a few that lie far off, as a body does that falls out of the world.
func (s *sample) span() (least, most float64) {
	slices.Sort(s.kept)
	few := len(s.kept) / 200
	low, high := s.kept[few], s.kept[len(s.kept)-1-few]
	slack := high - low + 8
	return max(s.least, low-slack), min(s.most, high+slack)
}

// drawForeignNote cuts a note off the bottom of an area, which says what a foreign recording is and how it is drawn.
func (p *picture) drawForeignNote(c *paint.Canvas, area *paint.Rect) {
	const mostLines = 3
	name := fmt.Sprintf("A recording of %s", p.info.Game.Name)
	if p.info.Title != "" {
		name += ", on " + p.info.Title
	}
	note := fmt.Sprintf("Drawn from the recording alone, since %v.", p.foreign)
	switch {
	case p.info.Geometry != nil:
	case p.info.Version < 4:
		note += " It is in an older format, which holds no walls or shapes."
	default:
		note += " It holds no walls or shapes."
	}
	strong, plain := paint.Strong(12, paint.Cyan), paint.Plain(12, paint.Muted)
	nameWidth := min(strong.Width(name), area.W/3) + 12
	lines := plain.Wrap(note, area.W-nameWidth-28)
	lines = lines[:min(len(lines), mostLines)]
	box := area.CutBottom(float64(len(lines))*plain.LineHeight()+8).Inset(14, 4)
	title := box.CutLeft(nameWidth)
	title.CutRight(10)
	c.TextIn(name, title.CutTop(plain.LineHeight()), strong)
	for _, line := range lines {
		c.TextIn(line, box.CutTop(plain.LineHeight()), plain)
	}
}
