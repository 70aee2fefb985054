package core

import (
	"cmp"
	"fmt"
)

// This file words a ray at the contested prop, which is called a kick unless the game has a word of its own.

func (s sentence) kickWord() string { return cmp.Or(s.game.KickWord, "kick") }

// contestedPose returns the pose of the contested prop in a trace, and the words for it. The pose is nil if there is none.
func (s sentence) contestedPose(t *Trace) (*Pose, string) {
	for i := range t.Poses {
		kind := &s.game.Schema.Kinds[t.Poses[i].Kind]
		if kind.Contested {
			return &t.Poses[i], "the " + kind.Name
		}
	}
	return nil, ""
}

// kick words a ray that hit the contested prop or was meant for it. It is empty for any other.
func (s sentence) kick(why Why) string {
	t := &s.Trace
	pose, prop := s.contestedPose(t)
	start := s.subject(s.kickWord())
	// The ray was cast at the prop alone, and so says by how much it missed.
	measured := t.Nearest == 0 && t.Miss > 0
	switch {
	case pose == nil:
		return ""
	case why == WhyPropHit:
		return fmt.Sprintf("%s hit %s from %s away", start, prop, Length(t.From.Dist(t.To)))
	case why == WhyPropMissed && measured:
		return start + " " + s.kickMissed(pose, prop)
	case why == WhyPropMissed:
		return fmt.Sprintf("%s missed %s, and passed %s from its middle", start, prop, Length(t.Gap(pose.At)))
	case s.sawPropHit() && measured:
		return fmt.Sprintf("%s hit %s on %s, but on the server it %s%s", start, prop, s.screen(), s.kickMissed(pose, "it"), s.kickCause(prop))
	}
	return ""
}

// kickMissed says how a ray that was cast at the prop alone failed to meet it.
func (s sentence) kickMissed(pose *Pose, prop string) string {
	t := &s.Trace
	length := t.From.Dist(t.To)
	radius := t.Gap(pose.At) - t.Miss
	beyondReach := t.From.Dist(pose.At) - radius - length
	stopped := t.Walled || t.Hit != 0
	switch {
	case stopped && t.along(pose.At) > length && t.aside(pose.At) < radius:
		return fmt.Sprintf("was stopped by %s, %s short of %s", s.obstacle(), Length(t.Miss), prop)
	case t.along(pose.At) < 0:
		return "went the other way from " + prop
	case stopped:
		return fmt.Sprintf("missed %s by %s, and hit %s", prop, Length(t.Miss), s.obstacle())
	case beyondReach > 0:
		return fmt.Sprintf("fell %s short of %s, since a %s reaches only %s", Length(beyondReach), prop, s.kickWord(), Length(length))
	}
	return fmt.Sprintf("went %s wide of %s", Length(t.Miss), prop)
}

// kickCause ends the sentence on a kick that met the prop on its player's screen, and did not count.
func (s sentence) kickCause(prop string) string {
	if s.Upset == WhyRewindLimit { // the input had no sighting
		return ": it was judged against " + prop + " as the server had it, and not as " + s.either("you", s.you) + " saw it"
	}
	return s.cause(s.Upset, prop, false)
}
