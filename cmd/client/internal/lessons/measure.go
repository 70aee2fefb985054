package lessons

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/lab"
)

// record is a run of the lab, with what the lessons measure in one.
type record struct{ *lab.Record }

func sceneOf(f *netcode.Frame) *game.Scene {
	var s game.Scene
	s.Read(f.Model.(*game.World), f.Status.Seat, f.Items)
	return &s
}

// read returns the scene in the last frame of a history.
func read(h overlay.History) *game.Scene { return sceneOf(h.Last()) }

// duration returns how long some ticks last.
func duration(ticks float64) time.Duration {
	return time.Duration(ticks * float64(time.Second) / game.TickRate)
}

// trailSpan is how far back a trail reaches.
const trailSpan = time.Second

// since returns the milliseconds that have passed since a time.
func (r record) since(t time.Duration) int64 { return (r.Now - t).Milliseconds() }

func (r record) stats(p lab.Player) netcode.Stats { return r.Screens[p].Last().Stats }

// corrections returns the corrections that Ada has had since the players were put in their places.
func (r record) corrections() []overlay.CorrectionMark {
	return r.Screens[ada].Corrections(overlay.Span)
}

// lastCorrection returns Ada's latest, which is zero if there has been none.
func (r record) lastCorrection() overlay.CorrectionMark {
	if marks := r.corrections(); len(marks) > 0 {
		return marks[len(marks)-1]
	}
	return overlay.CorrectionMark{}
}

// motion is how evenly a player was drawn to move.
type motion struct {
	frames, still int     // still ones showed the player just where the frame before did
	longest       float64 // metres from one frame to the next
}

// motion measures a player on Ada's screen, over the time that a trail covers.
func (r record) motion(p lab.Player) (m motion) {
	h := r.Screens[ada].Recent(trailSpan)
	for i := 1; i < len(h); i++ {
		moved := r.InFrame(h[i], p).Dist(r.InFrame(h[i-1], p))
		m.frames++
		m.longest = max(m.longest, moved)
		if moved == 0 {
			m.still++
		}
	}
	return m
}

// gained returns how much one of a player's counts has grown in the last second.
func (r record) gained(p lab.Player, count func(netcode.Stats) int64) int64 {
	return count(r.stats(p)) - count(r.Screens[p].Recent(time.Second)[0].Stats)
}

// counted returns a number with its noun, such as "1 correction" or "no corrections".
func counted[N int | int64](n N, noun string) string {
	switch n {
	case 0:
		return "no " + noun + "s"
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
