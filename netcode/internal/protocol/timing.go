package protocol

import (
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Times that both ends must count alike.
const (
	// AwayAfter is the silence, in either direction, after which a player counts as away, and a client starts to resume.
	AwayAfter = time.Second
	// HoldInput is how long held controls go on without a word from the player.
	HoldInput = 250 * time.Millisecond
	// MaxEarly is how far ahead of its tick an input may come.
	MaxEarly = 2 * time.Second
	// LossCover is the longest run of lost packets, in ticks, that a client is asked to make up for by running further
	// ahead or behind. Anything longer is an outage, and no margin would help.
	LossCover = 6
	// RequestRate is how many requests a second a server takes from one connection. A client keeps to half of it.
	RequestRate = 20
)

// FallbackInput returns what is left of an input on later ticks, which stands in for one that is missing.
func FallbackInput(s *schema.Schema, last schema.Input, holding bool) schema.Input {
	var in schema.Input
	for i := range s.Controls {
		if mode := s.Controls[i].Mode; mode == schema.Sticky || mode == schema.Held && holding {
			in[i] = last[i]
		}
	}
	return in
}

// HasPulse reports whether an input has a pulse or a trigger pull, which FallbackInput never repeats.
func HasPulse(s *schema.Schema, in *schema.Input) bool {
	for i := range s.Controls {
		if in[i] != 0 && isMomentary(&s.Controls[i]) {
			return true
		}
	}
	return false
}

// ClampInput brings each control into the range that the wire has for it.
func ClampInput(s *schema.Schema, input schema.Input) (clamped schema.Input) {
	for i := range s.Controls {
		c := &s.Controls[i]
		clamped[i] = min(max(input[i], c.Min), c.Max)
	}
	return clamped
}
