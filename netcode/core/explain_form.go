package core

import (
	"fmt"
	"strings"
)

// This file words the verdict on a swing, a blast, a thrust or a spread, which may have several targets.

// noun returns what the shot is called.
func (s sentence) noun() string { return s.Trace.Form.Noun() }

// form says whom the shot hit, and then why it spared each player who could have expected otherwise.
func (s sentence) form() string {
	var clauses []string
	if hit := s.victims(); hit != "" {
		clauses = append(clauses, hit)
	}
	for i := range s.Trace.Poses {
		p := &s.Trace.Poses[i]
		switch {
		case p.Hits > 0 && p.Gone:
			clauses = append(clauses, "reached "+s.name(p)+", who was already gone")
		case p.Hits == 0 && p.SeenHit:
			clauses = append(clauses, s.lostTarget(p))
		case p.Hits == 0 && (p.Avatar || p.Spared != WhyUnknown) && (p.Miss < nearMiss || len(clauses) == 0):
			clauses = append(clauses, s.spared(p))
		}
	}
	if len(clauses) == 0 {
		return "The " + s.noun() + " missed: no one was seen nearby"
	}
	return "The " + s.noun() + " " + strings.Join(clauses, "; it ")
}

// victims lists those who were still there to be hit. It is empty if there are none.
func (s sentence) victims() string {
	var names []string
	for p := range s.Trace.Victims() {
		if p.Gone {
			continue
		}
		name := s.name(p)
		if s.Trace.Form == FormSpread {
			name += fmt.Sprintf(" with %d of its %d rays", p.Hits, len(s.Trace.Rays))
		}
		if p.Avatar && s.ViewKnown && !p.SeenHit {
			name += " (a miss on " + s.your + " screen)"
		}
		names = append(names, name)
	}
	if len(names) == 0 {
		return ""
	}
	last := len(names) - 1
	if last == 0 {
		return "hit " + names[0]
	}
	return "hit " + strings.Join(names[:last], ", ") + " and " + names[last]
}

// spared says how a body escaped, as the server had it.
func (s sentence) spared(p *Pose) string {
	switch p.Spared {
	case WhyShort:
		return "fell " + length(p.Miss) + " short of " + s.name(p)
	case WhyWide:
		return "went " + length(p.Miss) + " wide of " + s.name(p)
	case WhyWall:
		return "was kept from " + s.name(p) + " by a wall"
	case WhyBlocked:
		return "was kept from " + s.name(p) + " by " + s.body(p.Blocker, "something")
	}
	return "missed " + s.name(p)
}

// lostTarget words a hit that the shooter saw, and that did not count.
func (s sentence) lostTarget(p *Pose) string {
	name := s.name(p)
	if p.Upset == WhyGone {
		return "hit " + name + " on " + s.your + " screen, but " + name + " was already gone"
	}
	start := s.spared(p) + ", though it hit on " + s.your + " screen"
	switch p.Upset {
	case WhyRewindLimit:
		return start + ": " + s.limit()
	case WhyDodged:
		return start + ": " + name + " was not where that screen had predicted"
	case WhyKnocked:
		return start + ": something not yet seen had moved " + s.you
	case WhyBlocked:
		return start + ", where nothing was in the way"
	}
	return start
}
