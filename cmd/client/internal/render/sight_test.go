package render

import (
	"math/rand/v2"
	"testing"

	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/physics"
)

// shade is what the shader makes of a point, before it smooths the edges.
func shade(s *sight, p physics.Vec) (shade float64) {
	for i, here := range s.sectors {
		next := s.sectors[(i+1)%len(s.sectors)]
		if here.ray.Cross(p) >= 0 && next.ray.Cross(p) < 0 {
			if max(here.casters.backs[0].beyond(p), here.casters.backs[1].beyond(p)) > 0 {
				return 1
			}
			for _, c := range here.casters.corners {
				inside, width := c.wedge(p)
				shade = max(shade, inside/max(width, 1e-4))
			}
		}
	}
	return shade
}

// plainShade asks every wall and corner.
func plainShade(s *sight, p physics.Vec) (shade float64) {
	for _, b := range s.backs {
		if b.from.Cross(p) >= 0 && b.to.Cross(p) <= 0 && b.beyond(p) > 0 {
			return 1
		}
	}
	for _, c := range s.corners {
		inside, width := c.wedge(p)
		if width > 0 && inside <= width {
			shade = max(shade, inside/width)
		}
	}
	return shade
}

// wallsToTest returns the maps that come with the game, and one with awkward walls.
func wallsToTest(t *testing.T) map[string]*level.Level {
	t.Helper()
	box := func(x, y, w, h float64) level.Wall {
		return level.Wall{Outline: []physics.Vec{{X: x, Y: y}, {X: x + w, Y: y}, {X: x + w, Y: y + h}, {X: x, Y: y + h}}}
	}
	walls := []level.Wall{box(4, 9, 12, 1), box(9, 4, 1, 12), box(16, 9, 1, 4)}
	levels := map[string]*level.Level{"walls that cross and touch": {Size: physics.Vec{X: 20, Y: 20}, Walls: walls}}
	for _, name := range assets.MapNames() {
		data, _ := assets.Map(name)
		l, err := level.Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		levels[name] = l
	}
	return levels
}

// lookFrom makes a sight from anywhere on a map.
func lookFrom(s *sight, l *level.Level, dice *rand.Rand) {
	eye := anywhereOn(l, dice)
	if dice.IntN(2) == 0 { // whole metres put many eyes in line with a side, or on a corner
		eye = physics.Vec{X: float64(int(eye.X)), Y: float64(int(eye.Y))}
	}
	s.reset(eye)
	for _, w := range l.Walls {
		s.add(w.Outline)
	}
	s.divide()
}

func anywhereOn(l *level.Level, dice *rand.Rand) physics.Vec {
	return physics.Vec{X: l.Size.X * dice.Float64(), Y: l.Size.Y * dice.Float64()}
}

func TestSectorsShadeWhatEachWallWouldByItself(t *testing.T) {
	for name, l := range wallsToTest(t) {
		dice := rand.New(rand.NewPCG(1, 1))
		var s sight
		hardEdges := 0
		for range 100 {
			lookFrom(&s, l, dice)
			eye := s.eye
			for range 200 {
				p := anywhereOn(l, dice).Sub(eye)
				got, want := shade(&s, p), plainShade(&s, p)
				switch {
				case got > want+0.001 || want == 1 && got < 1:
					t.Errorf("%s: from %v the point %v has a shade of %.2f, want %.2f", name, eye, eye.Add(p), got, want)
				case got < want-0.05:
					hardEdges++
				}
			}
		}
		if hardEdges > 5 { // a sector has room for four wedges
			t.Errorf("%s: %d of 20,000 points lack their soft edge, want 5 at most", name, hardEdges)
		}
	}
}
