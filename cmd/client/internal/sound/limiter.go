package sound

const (
	// ceiling is the level that loud passages are held to. A peak can pass it by 3%, and a resampler adds a little.
	ceiling = 0.85

	lookahead = 128 // samples
	// Each sample, the gain goes this share of the way down before a peak, and back up after it.
	attack   = 8.0 / lookahead
	recovery = 1 / (0.1 * sampleRate)
)

// limiter turns a crowd of sounds down as a whole. It delays the signal, so that the gain has fallen smoothly by the
// time a peak comes out.
type limiter struct {
	delayed [lookahead][2]float32
	next    int
	// The highest recent sample, and that smoothed. Neither is under the ceiling once a sample has passed.
	peak, level float32
}

func (l *limiter) pass(left, right float32) (float32, float32) {
	l.peak = max(l.peak*(1-recovery), left, -left, right, -right, ceiling)
	l.level = max(l.level+attack*(l.peak-l.level), ceiling)
	out := l.delayed[l.next]
	gain := ceiling / l.level
	l.delayed[l.next] = [2]float32{left, right}
	l.next = (l.next + 1) % lookahead
	return out[0] * gain, out[1] * gain
}
