package overlay

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"time"
)

func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func millisText(d time.Duration) string { return fmt.Sprintf("%.0f ms", millis(d)) }

// figure writes a plot's value, with a decimal only if it is small.
func figure(v float64) string {
	if math.IsNaN(v) {
		return "–"
	}
	if math.Abs(v) < 9.95 && v != math.Round(v) {
		return strconv.FormatFloat(v, 'f', 1, 64)
	}
	return strconv.FormatFloat(v, 'f', 0, 64)
}

// roundUp returns the next of 1, 2, 5, 10, 20 and so on.
func roundUp(v float64) float64 {
	decade := math.Pow(10, math.Floor(math.Log10(v)))
	for _, m := range [...]float64{1, 2, 5} {
		if v <= m*decade {
			return m * decade
		}
	}
	return 10 * decade
}

func clamp[T cmp.Ordered](v, least, most T) T { return min(max(v, least), most) }

// lastOf returns the last n of a list, or all of a shorter one.
func lastOf[T any](list []T, n int) []T { return list[max(len(list)-n, 0):] }
