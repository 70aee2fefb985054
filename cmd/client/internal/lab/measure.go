package lab

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/physics"
)

// drawn returns where a history's last frame has a player, or zero if the frame lacks them.
func (r *record) drawn(h overlay.History, p Player) physics.Vec {
	if body := r.read(h).Player(r.seats[p]); body != nil {
		return body.At
	}
	return physics.Vec{}
}

func (r *record) onServer(p Player) physics.Vec { return r.drawn(r.truth, p) }

func (r *record) onScreen(of, p Player) physics.Vec { return r.drawn(r.screens[of], p) }

// since returns the milliseconds that have passed since a time.
func (r *record) since(t time.Duration) int64 { return (r.now - t).Milliseconds() }

func (r *record) stats(p Player) netcode.Stats { return r.screens[p].Last().Stats }

// corrections returns the corrections that Ada has had since the players were put in their places.
func (r *record) corrections() []overlay.CorrectionMark {
	return r.screens[Ada].Corrections(overlay.Span)
}

// lastCorrection returns Ada's latest, which is zero if there has been none.
func (r *record) lastCorrection() overlay.CorrectionMark {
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
func (r *record) motion(p Player) (m motion) {
	h := r.screens[Ada].Recent(trailSpan)
	for i := 1; i < len(h); i++ {
		moved := r.drawn(h[:i+1], p).Dist(r.drawn(h[:i], p))
		m.frames++
		m.longest = max(m.longest, moved)
		if moved == 0 {
			m.still++
		}
	}
	return m
}

// gained returns how much one of a player's counts has grown in the last second.
func (r *record) gained(p Player, count func(netcode.Stats) int64) int64 {
	return count(r.stats(p)) - count(r.screens[p].Recent(time.Second)[0].Stats)
}

// traffic is what became of some packets.
type traffic struct {
	arrived, lost     int
	quickest, slowest time.Duration
	last              time.Duration // the journey of the one that was sent last
}

// traffic measures the packets of a kind on a player's link whose journeys ended in the last second.
func (r *record) traffic(p Player, kind Kind) (t traffic) {
	for _, m := range r.messages {
		if m.Player != p || m.Kind != kind || m.Ends <= r.now-time.Second {
			continue
		}
		switch m.Fate {
		case Lost:
			t.lost++
		case Arrived:
			took := m.Ends - m.Sent
			if t.arrived == 0 || took < t.quickest {
				t.quickest = took
			}
			t.arrived++
			t.slowest = max(t.slowest, took)
			t.last = took
		}
	}
	return t
}

// sentDown returns the bits that the server has sent to a player in the last second, as the link counts them.
func (r *record) sentDown(p Player) (bits int64) {
	const headers = 40 + 8 // bytes of IPv6 and UDP
	for _, m := range r.messages {
		if m.Player == p && m.Way == link.Down && m.Sent > r.now-time.Second {
			bits += 8 * int64(m.Bytes+headers)
		}
	}
	return bits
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
