package core

import (
	"fmt"
	"slices"
	"strings"
)

// This file words the verdict on a swing, a blast, a thrust or a spread, which may have several targets.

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
			clauses = append(clauses, "was on target, but "+s.gone(s.name(p), p.Avatar))
		case p.Hits == 0 && p.SeenHit:
			clauses = append(clauses, s.lostTarget(p))
		case p.Hits == 0 && (p.Avatar || p.Spared != WhyUnknown) && (p.Miss < nearMiss || len(clauses) == 0):
			clauses = append(clauses, s.spared(p))
		}
	}
	if len(clauses) == 0 {
		return s.subject(s.noun()) + " hit nothing"
	}
	return s.subject(s.noun()) + " " + strings.Join(clauses, ". It ")
}

// victims lists those who were still there to be hit. It is empty if there are none.
func (s sentence) victims() string {
	var names []string
	for _, group := range s.victimGroups() {
		p := group.first
		name := s.name(p)
		if group.bodies > 1 {
			name = counted(group.bodies, nounOf(&s.game.Schema.Kinds[p.Kind]))
		}
		if s.Trace.Form == FormSpread {
			name += fmt.Sprintf(" with %d of its %d rays", group.hits, len(s.Trace.Rays))
		}
		if p.Avatar && s.ViewKnown && !p.SeenHit {
			name += " (a miss on " + s.screen() + ")"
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

// victimGroup is a player who was hit, or all the other bodies of one kind that were.
type victimGroup struct {
	first        *Pose
	bodies, hits int
}

func (s sentence) victimGroups() (groups []victimGroup) {
	for p := range s.Trace.Victims() {
		if p.Gone {
			continue
		}
		i := slices.IndexFunc(groups, func(g victimGroup) bool { return !p.Avatar && g.first.Kind == p.Kind })
		if i < 0 {
			i = len(groups)
			groups = append(groups, victimGroup{first: p})
		}
		groups[i].bodies++
		groups[i].hits += int(p.Hits)
	}
	return groups
}

// counted writes a number of at least two with the regular plural of a noun.
func counted(n int, noun string) string {
	for _, ending := range [...]string{"s", "x", "ch", "sh"} {
		if strings.HasSuffix(noun, ending) {
			return fmt.Sprintf("%d %ses", n, noun)
		}
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// spared says how a body escaped, as the server had it.
func (s sentence) spared(p *Pose) string {
	t := &s.Trace
	switch {
	case p.Spared == WhyWide && t.along(p.At) < 0:
		return "faced away from " + s.name(p) + ", and missed by " + Length(p.Miss)
	case p.Spared == WhyShort:
		return "fell " + Length(p.Miss) + " short of " + s.name(p)
	case p.Spared == WhyWide:
		return "missed " + s.name(p) + " by " + Length(p.Miss)
	case p.Spared == WhyWall:
		return "would have reached " + s.name(p) + ", but " + s.world.wallBetween(t.From, p.At) + " was in the way"
	case p.Spared == WhyBlocked:
		return "would have reached " + s.name(p) + ", but " + s.blocker(p)
	}
	return "missed " + s.name(p)
}

func (s sentence) blocker(p *Pose) string {
	if by := s.Trace.Pose(p.Blocker); by != nil && by.Avatar {
		return s.name(by) + " stood in the way"
	}
	return s.body(p.Blocker, "something") + " was in the way"
}

// lostTarget words a hit that the shooter saw, and that did not count.
func (s sentence) lostTarget(p *Pose) string {
	name := s.name(p)
	start := "hit " + name + " on " + s.screen() + ", but "
	fate := "missed on the server"
	switch {
	case p.Upset == WhyGone:
		return start + s.gone(name, p.Avatar)
	case p.Spared == WhyShort:
		fate = "fell " + Length(p.Miss) + " short on the server"
	case p.Spared == WhyWide:
		fate = "missed by " + Length(p.Miss) + " on the server"
	case p.Spared == WhyWall:
		fate = "on the server " + s.world.wallBetween(s.Trace.From, p.At) + " was in the way"
	case p.Spared == WhyBlocked:
		fate = "on the server " + s.blocker(p)
	}
	return start + fate + s.cause(p.Upset, name, p.Avatar)
}
