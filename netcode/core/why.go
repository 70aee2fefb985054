package core

// Why is the reason for a verdict. One is named only if it has been checked.
type Why uint8

// The reasons. Their numbers are on the wire and in recordings.
const (
	WhyUnknown     Why = iota // too little is known: the recording is old, the model is no Tracer, or a seen hit could not be confirmed
	WhyHit                    // the server judged that it hit a player
	WhyWide                   // it missed in the shooter's own view too, and nothing stood in its way
	WhyWall                   // a wall stopped it short of the player whom it was aimed at
	WhyBlocked                // another body did
	WhyRewindLimit            // it hit in the shooter's view, and would have hit had it been rewound as far as it asked
	WhyDodged                 // it hit in the shooter's view, where the target was drawn predicted and was really elsewhere
	WhyKnocked                // it hit in the shooter's view, but the shooter had been moved by something not yet seen
	WhyGone                   // the target had died, respawned or left by then
	WhyRefused                // nothing was fired
	WhyLaunched               // it fired a projectile, whose end gets a verdict of its own
	WhySpent                  // a projectile ended without hitting anything
	WhyRuling                 // it is no shot, but a ruling
	WhyPropHit                // it hit the contested prop
	WhyPropMissed             // it passed close by the contested prop, and hit no player
	WhyShort                  // a hit that is no ray was aimed at a player, who was out of its reach
)

var whyWords = [...]string{
	WhyHit:         "hit",
	WhyWide:        "wide",
	WhyWall:        "wall",
	WhyBlocked:     "blocked",
	WhyRewindLimit: "rewind_limit",
	WhyDodged:      "dodged",
	WhyKnocked:     "knocked",
	WhyGone:        "gone",
	WhyRefused:     "refused",
	WhyLaunched:    "launched",
	WhySpent:       "spent",
	WhyRuling:      "ruling",
	WhyPropHit:     "kicked",
	WhyPropMissed:  "past",
	WhyShort:       "short",
}

// String returns the fixed word that JSON reports use, which is empty for WhyUnknown.
func (w Why) String() string {
	if int(w) >= len(whyWords) {
		return ""
	}
	return whyWords[w]
}

// Why returns the reason for the verdict. It goes by the poses that the verdict has, and so tells a reader nothing of a
// body that has been left out for them.
func (v *Verdict) Why() Why {
	t := &v.Trace
	kind := v.Kind()
	switch {
	case kind == VerdictRefusal:
		return WhyRefused
	case kind == VerdictRuling:
		return WhyRuling
	case kind == VerdictLaunch:
		return WhyLaunched
	case t.Form != FormRay:
		return v.whyOfForm()
	case t.HitAvatar() && t.Pose(t.Hit) != nil && t.Pose(t.Hit).Gone:
		return WhyGone
	case t.HitAvatar():
		return WhyHit
	case kind == VerdictImpact && t.Hit != 0:
		return WhyBlocked
	case kind == VerdictImpact:
		return WhySpent
	}
	return v.whyRayMissed()
}

// WhyFor returns the reason for what the shot did to one of the bodies in its trace. For a ray that is [Verdict.Why].
func (v *Verdict) WhyFor(p *Pose) Why {
	switch {
	case v.Trace.Form == FormRay:
		return v.Why()
	case p.Hits > 0 && p.Gone:
		return WhyGone
	case p.Hits > 0:
		return WhyHit
	case p.SeenHit:
		return p.Upset
	}
	return p.Spared
}

// whyOfForm returns the reason for a hit that is no ray. It is a hit if any player was hit, and else what became of the
// target that matters most.
func (v *Verdict) whyOfForm() Why {
	t := &v.Trace
	for p := range t.Victims() {
		if p.Avatar && !p.Gone {
			return WhyHit
		}
	}
	if v.Upset == WhyPropHit {
		return WhyPropHit
	}
	for i := range t.Poses {
		p := &t.Poses[i]
		if p.Avatar || p.Hits == 0 && (p.SeenHit || p.Spared != WhyUnknown) {
			return v.WhyFor(p)
		}
	}
	return WhyWide
}

// whyRayMissed returns the reason for a ray that hit no player.
func (v *Verdict) whyRayMissed() Why {
	cutOff, _ := v.Trace.cutOff()
	switch {
	case v.SeenHit || v.Target != 0 || v.Upset == WhyPropHit || v.Upset == WhyPropMissed:
		return v.Upset
	case cutOff != nil && v.Trace.Hit == 0:
		return WhyWall
	case cutOff != nil:
		return WhyBlocked
	case v.ViewKnown:
		return WhyWide
	}
	return WhyUnknown
}
