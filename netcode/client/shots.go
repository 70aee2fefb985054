package client

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/ring"
	"github.com/hindsight/hindsight/netcode/schema"
)

// keptShots is how many shots a client remembers: more than can await a verdict.
const keptShots = 96

// shotList follows the player's trigger pulls, and the shots that hit them or nearly did, up to their verdicts.
type shotList struct {
	shots    []trackedShot
	cutOffAt time.Time  // when no packets were last getting through
	dropped  unanswered // among the pulls that are no longer remembered
}

// unanswered counts the pulls that are overdue a verdict, and those of them that an outage accounts for.
type unanswered struct{ all, inOutage int64 }

type trackedShot struct {
	core.Shot
	pulledAt  time.Time
	predicted bool
}

// pull notes a trigger pull, with the ray in the picture that was aimed at.
func (l *shotList) pull(now time.Time, tick schema.Tick, partner bool, seen core.Trace) {
	l.add(core.Shot{Tick: tick, Own: true, Partner: partner, Seen: seen}).pulledAt = now
}

func (l *shotList) add(s core.Shot) *trackedShot {
	if len(l.shots) == keptShots {
		l.count(&l.dropped, &l.shots[0])
	}
	l.shots = ring.Append(l.shots, keptShots, trackedShot{Shot: s})
	return &l.shots[len(l.shots)-1]
}

func (l *shotList) own(tick schema.Tick, partner bool) *trackedShot {
	for i := range l.shots {
		s := &l.shots[i]
		if s.Own && s.Tick == tick && s.Partner == partner && !s.pulledAt.IsZero() {
			return s
		}
	}
	return nil
}

// expect notes what the first prediction of a trigger pull, which is what the player saw, made of it.
func (l *shotList) expect(tick schema.Tick, partner, fired bool) {
	s := l.own(tick, partner)
	if s != nil && !s.predicted {
		s.predicted = true
		s.Expected = fired
	}
}

// judge gives a shot its verdict, and returns it. before is the last snapshot before the shot, or nil. It returns nil for
// a verdict that is repeated after a resume, or of a pull from before a relaunch.
func (l *shotList) judge(v *core.Verdict, status *core.Status, before *schema.State) *core.Shot {
	own := status.IsLocal(v.Shooter)
	partner := own && v.Shooter == status.Partner
	s := l.own(v.Tick, partner)
	if !own || !v.AnswersPull() {
		if slices.ContainsFunc(l.shots, func(s trackedShot) bool { return s.Verdict != nil && s.Verdict.ID == v.ID }) {
			return nil
		}
		s = l.add(core.Shot{Tick: v.Tick, Own: own, Partner: partner})
	}
	if s == nil || s.Verdict != nil {
		return nil
	}
	s.Verdict = v
	if s.Seen.Form == core.FormRay {
		s.Lapsed = v.Refusal == core.RefusedDead || targetLapsed(s.SeenHit(), v, before)
	} else {
		s.noteLapses(before)
	}
	return &s.Shot
}

// noteLapses finds what had lapsed of a judged shot that is no ray, target by target.
func (s *trackedShot) noteLapses(before *schema.State) {
	s.Seen.Poses = slices.Clone(s.Seen.Poses) // earlier frames share them
	allGone := s.SeenHit() != nil
	for target := range s.SeenHits() {
		target.Gone = targetLapsed(target, s.Verdict, before)
		allGone = allGone && target.Gone
	}
	s.Lapsed = s.Verdict.Refusal == core.RefusedDead || allGone
}

// targetLapsed goes by the verdict if that names the target, and else by the snapshot.
func targetLapsed(target *core.Pose, v *core.Verdict, before *schema.State) bool {
	if target == nil {
		return false
	}
	if p := v.Trace.Pose(target.ID); p != nil {
		return p.Gone || p.Life != target.Life
	}
	if before == nil {
		return false
	}
	e := before.Find(target.ID)
	return e == nil || e.Life != target.Life
}

func (l *shotList) dropAfter(tick schema.Tick) {
	l.shots = slices.DeleteFunc(l.shots, func(s trackedShot) bool { return s.Tick > tick })
}

// dropPartners forgets the shots of a partner who has gone, since no verdict on them will come.
func (l *shotList) dropPartners() {
	l.shots = slices.DeleteFunc(l.shots, func(s trackedShot) bool { return s.Partner })
}

func (l *shotList) appendTo(shots []core.Shot) []core.Shot {
	for i := range l.shots {
		shots = append(shots, l.shots[i].Shot)
	}
	return shots
}

// overdue counts the pulls that have had no verdict for too long.
func (l *shotList) overdue(now time.Time) unanswered {
	const patience = 2 * time.Second
	n := l.dropped
	for i := range l.shots {
		s := &l.shots[i]
		if s.Verdict == nil && now.Sub(s.pulledAt) > patience {
			l.count(&n, s)
		}
	}
	return n
}

func (l *shotList) count(n *unanswered, s *trackedShot) {
	if s.Verdict != nil {
		return
	}
	n.all++
	if !l.cutOffAt.Before(s.pulledAt) {
		n.inOutage++
	}
}
