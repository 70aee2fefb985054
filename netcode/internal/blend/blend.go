// Package blend holds the one rule by which a field is drawn between two values, live and in a recording.
package blend

import (
	"math"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Difference returns how far a field blends from a to b: not at all if it steps, the short way if it is an angle.
func Difference(f *schema.Field, a, b float64) float64 {
	switch f.Blend {
	case schema.Linear:
		return b - a
	case schema.Angle:
		return math.Remainder(b-a, (float64(f.Max)-float64(f.Min)+1)*f.Unit())
	default:
		return 0
	}
}
