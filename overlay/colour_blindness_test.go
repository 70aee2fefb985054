package overlay

import (
	"math"
	"testing"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

type matrix [3][3]float64

func (m matrix) times(v [3]float64) (product [3]float64) {
	for i, row := range m {
		product[i] = row[0]*v[0] + row[1]*v[1] + row[2]*v[2]
	}
	return product
}

// visions act on linear RGB. They are the severest cases in Machado, Oliveira and Fernandes (2009).
var visions = map[string]matrix{
	"full colour vision": {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":         {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deuteranopia":       {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritanopia":         {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

// seenAs returns how a colour looks, in Björn Ottosson's Oklab. A distance of 0.02 there can just be noticed.
func seenAs(vision matrix, c paint.Colour) [3]float64 {
	var rgb [3]float64
	for i, shift := range []int{24, 16, 8} {
		rgb[i] = math.Pow((float64(uint8(c>>shift))/255+0.055)/1.055, 2.4)
	}
	rgb = vision.times(rgb)
	for i := range rgb {
		rgb[i] = min(max(rgb[i], 0), 1)
	}
	cones := matrix{{0.412221, 0.536333, 0.051446}, {0.211903, 0.680700, 0.107397}, {0.088302, 0.281719, 0.629979}}.times(rgb)
	for i := range cones {
		cones[i] = math.Cbrt(cones[i])
	}
	return matrix{{0.210454, 0.793618, -0.004072}, {1.977998, -2.428592, 0.450594}, {0.025904, 0.782772, -0.808676}}.times(cones)
}

func seenDistance(vision matrix, a, b paint.Colour) float64 {
	p, q := seenAs(vision, a), seenAs(vision, b)
	return math.Hypot(p[0]-q[0], math.Hypot(p[1]-q[1], p[2]-q[2]))
}

func TestSeatColoursStayApartWithColourBlindness(t *testing.T) {
	for name, vision := range visions {
		for seat := schema.Seat(1); seat <= 16; seat++ {
			least := 0.06
			if seat <= 8 {
				least = 0.095
			}
			for earlier := schema.Seat(1); earlier < seat; earlier++ {
				if got := seenDistance(vision, SeatColour(earlier), SeatColour(seat)); got < least {
					t.Errorf("with %s, seats %d and %d are %.3f apart, want %g", name, earlier, seat, got, least)
				}
			}
			if got := seenDistance(vision, SeatColour(seat), paint.Bright); got < 0.06 {
				t.Errorf("with %s, seat %d is only %.3f from white", name, seat, got)
			}
		}
	}
}
