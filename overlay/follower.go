package overlay

import (
	"cmp"
	"math"
	"time"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// Follower is a camera that stays close to a player, and looks ahead the way that they face. It is for a screen that is too
// small for the world, or a world that is too large for the screen. The zero value is ready, and belongs to the frame loop.
type Follower struct {
	// Scale is the least number of canvas units to a metre. The default of 22 makes a body of one metre about 4 mm wide on a
	// phone. A larger screen comes closer, so that it never shows more than 46 by 26 metres.
	Scale float64
	// Always has a match use it on every screen, and not only on a phone, under thumbs or in a world that [IsLarge].
	Always bool

	ahead physics.Vec // as a share of the way to the picture's edge
}

// Follow returns the focus for a picture in an area, some time after the last. eye is where the player is, and facing is the
// way in the world to look ahead, at most 1 long. The player stays exactly in step with the camera: only the look ahead is eased.
func (f *Follower) Follow(area paint.Rect, eye, facing physics.Vec, elapsed time.Duration) *Focus {
	const usualScale, mostAhead, ease = 22, 0.3, 2.5
	scale := max(cmp.Or(f.Scale, usualScale), max(area.W, area.H)/widest, min(area.W, area.H)/tallest)
	f.ahead = f.ahead.Lerp(facing.Scale(mostAhead), 1-math.Exp(-ease*elapsed.Seconds()))
	ahead := physics.Vec{X: f.ahead.X * area.W / 2 / scale, Y: f.ahead.Y * area.H / 2 / scale}
	return &Focus{Centre: eye.Add(ahead), Scale: scale}
}
