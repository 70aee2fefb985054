package level

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/physics"
)

// skyline returns columns of random depth and height on a grid, so that many corners lie on each other's diagonals.
// It is nowhere under a metre thick.
func skyline(dice *rand.Rand) []physics.Vec {
	var top, bottom []physics.Vec
	for x := range 2 + dice.IntN(64/4-1) {
		x, up, down := float64(x), float64(dice.IntN(4)), float64(1+dice.IntN(4))
		top = append(top, physics.Vec{X: x, Y: -up}, physics.Vec{X: x + 1, Y: -up})
		bottom = append(bottom, physics.Vec{X: x, Y: down}, physics.Vec{X: x + 1, Y: down})
	}
	slices.Reverse(bottom)
	return append(top, bottom...)
}

// star returns corners at random distances around a solid middle.
func star(dice *rand.Rand) (outline []physics.Vec) {
	n := 5 + dice.IntN(64-4)
	for i := range n {
		outline = append(outline, physics.Heading(2*math.Pi*float64(i)/float64(n)).Scale(15+10*dice.Float64()))
	}
	return outline
}

// scribble returns random corners, joined so that no sides cross. It winds anywhere, and may well be too thin.
func scribble(dice *rand.Rand) (outline []physics.Vec) {
	for range 4 + dice.IntN(28) {
		outline = append(outline, physics.Vec{X: 60 * dice.Float64(), Y: 60 * dice.Float64()})
	}
	straddles := func(a, b, c, d physics.Vec) bool { return b.Sub(a).Cross(c.Sub(a))*b.Sub(a).Cross(d.Sub(a)) < 0 }
	for tangled := true; tangled; {
		tangled = false
		for i := range outline {
			for j := i + 2; j < len(outline); j++ {
				if a, b, c, d := outline[i], outline[i+1], outline[j], corner(outline, j+1); straddles(a, b, c, d) && straddles(c, d, a, b) {
					slices.Reverse(outline[i+1 : j+1])
					tangled = true
				}
			}
		}
	}
	return outline
}

// locate reports whether a point is inside an outline, by counting crossings, and how far it is from the nearest side.
func locate(outline []physics.Vec, p physics.Vec) (inside bool, distance float64) {
	distance = math.Inf(1)
	for i, a := range outline {
		b := corner(outline, i+1)
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
			inside = !inside
		}
		distance = min(distance, p.DistToSegment(a, b))
	}
	return inside, distance
}

func TestAnySoundPolygonIsSplitIntoPiecesThatCoverItOnce(t *testing.T) {
	runs := testlength.Choose[uint64](20, 200)
	for name, draw := range map[string]func(*rand.Rand) []physics.Vec{"skyline": skyline, "star": star, "scribble": scribble} {
		var thin uint64
		for seed := range runs {
			dice := rand.New(rand.NewPCG(seed, 0))
			outline, angle := draw(dice), float64(seed%2)*dice.Float64()*2*math.Pi
			for i := range outline {
				outline[i] = outline[i].Rotate(angle)
			}
			if dice.IntN(2) == 0 {
				slices.Reverse(outline)
			}
			switch wall, err := newWallVersion1(outline); {
			case err == nil:
				checkCover(t, dice, outline, wall)
			case name == "scribble" && strings.Contains(err.Error(), "thick"):
				thin++
			default:
				t.Errorf("%v", err)
			}
			if t.Failed() {
				t.Fatalf("%s %d: %v", name, seed, outline)
			}
		}
		if thin > runs/2 {
			t.Errorf("%d of %d were too thin to test anything", thin, runs)
		}
	}
}

func area(outline []physics.Vec) (sum float64) {
	for i, p := range outline {
		sum += p.Cross(corner(outline, i+1)) / 2
	}
	return sum
}

func checkCover(t *testing.T, dice *rand.Rand, outline []physics.Vec, wall Wall) {
	t.Helper()
	missing := area(wall.Outline)
	for _, piece := range wall.Pieces {
		missing -= area(piece.Corners())
	}
	if math.Abs(missing) > 1e-3 {
		t.Errorf("the pieces lack %g m²", missing)
	}
	pick := func() physics.Vec { return outline[dice.IntN(len(outline))] }
	for range testlength.Choose(20, 100) {
		p, covers := pick().Lerp(pick(), dice.Float64()).Add(physics.Heading(7*dice.Float64()).Scale(0.2)), 0
		for _, piece := range wall.Pieces {
			if piece.Distance(physics.Pose{}, p) == 0 {
				covers++
			}
		}
		if inside, distance := locate(outline, p); distance > slack && (inside && covers != 1 || !inside && covers != 0) {
			t.Errorf("%v is in %d pieces, and inside is %t", p, covers, inside)
		}
	}
}
