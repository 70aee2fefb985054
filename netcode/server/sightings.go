package server

import (
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file has a hit judged on what its shooter saw of the bodies that their screen had to predict.
//
// A screen draws such a body as a blend of the predictions from its last few snapshots. The server cannot know which blend,
// so the shooter's account says. But the account only chooses: each body is put at the nearest point among the places that
// the server has itself found for it. A body that has kept still has only one.
//
// A hit that is no ray is mostly dealt at close range, where all is predicted, so it is granted those places in full. The
// target of a ray goes only a little way toward them: a turn that nobody could have seen undoes no hit, while a real dodge does.

// trialOffsets are the snapshots to predict from, likeliest first, by their time after the one that the shot is judged on.
// A client predicts from newer ones than it interpolates, and still shows what it had predicted from older ones.
var trialOffsets = [...]time.Duration{0, -100 * time.Millisecond, 50 * time.Millisecond, -50 * time.Millisecond, 100 * time.Millisecond}

// rayTrials is how many of trialOffsets are tried for a ray, whose target moves too little for more to matter.
const rayTrials = 2

// maxGuess is the most by which a screen's newest snapshot is taken to be older than the time that its shot is judged at.
const maxGuess = 200 * time.Millisecond

// settled is how many metres apart two places may be and count as one.
const settled = 0.005

// sighting is one body as a shooter says that they saw it.
type sighting struct {
	body    core.Pose // to name it, with its place in the picture without sightings
	claimed core.Point
	places  []core.Point // where it has been, or has been predicted to be
	leeway  float64      // how far it may be moved from that picture; zero is no limit
	granted core.Point   // the point among the places that is nearest to the claim, as far as the leeway goes
}

func (s *sighting) allow(place core.Point) {
	s.places = append(s.places, place)
	s.granted = s.withinLeeway(nearestAmong(s.places, s.claimed))
}

func (s *sighting) withinLeeway(place core.Point) core.Point {
	if s.leeway == 0 {
		return place
	}
	return moveToward(s.body.At, place, s.leeway)
}

// doubted reports whether more places could bring the body nearer to the claim.
func (s *sighting) doubted() bool { return s.granted.Dist(s.withinLeeway(s.claimed)) > settled }

func (s *sighting) find(items []core.Item) *core.Item {
	return picture.Seek(&items, &core.Item{ID: s.body.ID, Kind: s.body.Kind, Owner: s.body.Owner, Life: s.body.Life})
}

// grantSightings settles where a pull is judged to have met each body of its account. The items are its picture without
// that, less the targets that the shooter had not been sent.
func (l *lagCompensator) grantSightings(v *pull, items []core.Item, sim *simulation) {
	if v.Clamp == core.ClampedFuture || v.by.viewpoint == nil {
		return
	}
	if v.inquired {
		l.grantForm(v, items, sim)
	} else {
		l.grantRay(v, items, sim)
	}
}

// grantForm is grantSightings for a hit that is no ray.
func (l *lagCompensator) grantForm(v *pull, items []core.Item, sim *simulation) {
	declared := sim.game.Schema
	v.sightings = nil
	for i := range items {
		it := &items[i]
		claimed, named := v.account.Place(it.ID)
		if it.IsAvatarOf(declared, v.Shooter) {
			v.sight(it, v.account.From, 0, sim)
		} else if named && isTarget(declared, it.Kind) && v.Timeline != core.Interpolated {
			v.sight(it, claimed, 0, sim)
		}
	}
	present, _ := shootersPresent(&v.Verdict, v.view, sim)
	for _, offset := range trialOffsets {
		l.allowPredicted(v, v.sources.Past.To, offset, present, sim)
	}
}

// grantRay is grantSightings for a ray. Only the player whom it names can move, and only if the screen had to predict them:
// because they were close by, or because the link is slower than the rewind limit.
func (l *lagCompensator) grantRay(v *pull, items []core.Item, sim *simulation) {
	i := slices.IndexFunc(items, func(it core.Item) bool { return it.ID == v.account.Target })
	if i < 0 || sim.game.Schema.Kinds[items[i].Kind].Role != schema.Avatar {
		return
	}
	target := &items[i]
	isLocal := target.Owner == v.Shooter || target.Owner == v.by.partner.seat
	newest, guessed := v.newestSnapshot(sim)
	closeBy := target.Weight > 0 && v.Timeline == core.ByDistance // or a client could choose between two places for anyone
	pastGuessed := target.Weight < 1 && guessed
	if isLocal || leeway(sim.game) == 0 || !closeBy && !pastGuessed {
		return
	}
	v.sightings = nil
	v.sight(target, v.account.At, leeway(sim.game), sim)
	present, _ := shootersPresent(&v.Verdict, v.view, sim)
	for _, offset := range trialOffsets[:rayTrials] {
		if pastGuessed {
			l.allowPredicted(v, newest, offset, v.judgedMoment(sim), sim)
		}
		if closeBy {
			l.allowPredicted(v, newest, offset, present, sim)
		}
	}
}

// newestSnapshot returns the tick that the shooter's screen predicted from, and whether that screen had to predict even
// the judged time. The client's word on that counts only if its round trip bears it out.
func (v *pull) newestSnapshot(sim *simulation) (tick schema.Tick, guessed bool) {
	heard := v.heardUntil(sim.game)
	if !v.view.Guessed || heard >= v.Judged {
		return v.sources.Past.To, false
	}
	return schema.Tick(max(heard, v.Judged-sim.game.Ticks(maxGuess))), true
}

// judgedMoment returns what really happened at the judged time.
func (v *pull) judgedMoment(sim *simulation) picture.Moment {
	ticks := aroundJudged(&v.Verdict)
	return picture.Moment{From: sim.history.at(ticks.From), To: sim.history.at(ticks.To), Fraction: v.Judged - float64(ticks.From)}
}

// sight adds a sighting of a body of the picture, with the places that need no trial.
func (v *pull) sight(it *core.Item, claimed [2]float64, leeway float64, sim *simulation) {
	s := sighting{
		body:    core.Pose{ID: it.ID, Kind: it.Kind, Owner: it.Owner, Life: it.Life, At: it.At()},
		claimed: core.Point{X: claimed[0], Y: claimed[1]},
		leeway:  leeway,
	}
	// The shooter is never drawn in the past, and so cannot strike from there.
	own := it.IsAvatarOf(sim.game.Schema, v.Shooter)
	for t := schema.Tick(math.Ceil(v.Judged)); t < v.Tick && !own; t++ {
		e := picture.Body(sim.history.at(t), &s.body)
		if e != nil && v.by.viewpoint.at(t).ids.Has(it.ID) {
			s.places = append(s.places, picture.Place(sim.game.Schema, e))
		}
	}
	s.allow(it.At())
	v.sightings = append(v.sightings, s)
}

// allowPredicted adds to each sighting the place that the shooter's client predicts for a moment, from the snapshot at some
// time after a tick. It spares itself the trial if no sighting is in doubt.
func (l *lagCompensator) allowPredicted(v *pull, tick schema.Tick, offset time.Duration, at picture.Moment, sim *simulation) {
	if !slices.ContainsFunc(v.sightings, func(s sighting) bool { return s.doubted() }) {
		return
	}
	base := min(tick+schema.Tick(math.Round(sim.game.Ticks(offset))), at.From.Tick)
	predicted := v.prediction
	isKnown := predicted != nil && tick == v.sources.Past.To && offset == 0
	if !isKnown {
		predicted = l.predictFrom(v, max(base, sim.oldest()), at, sim)
	}
	for i := range v.sightings {
		s := &v.sightings[i]
		if it := s.find(predicted); it != nil {
			s.allow(it.At())
		}
	}
}

// placeSightings moves the bodies of a picture to where they have been granted.
func (v *pull) placeSightings(items []core.Item) {
	for i := range v.sightings {
		s := &v.sightings[i]
		if it := s.find(items); it != nil {
			it.Values[0] = s.granted.X
			it.Values[1] = s.granted.Y
		}
	}
}

// nearestAmong returns the point of the convex hull of some places that is nearest to a point.
func nearestAmong(places []core.Point, point core.Point) core.Point {
	nearest := places[0]
	least := nearest.Dist(point)
	for i, a := range places {
		for _, b := range places[:i] {
			p := nearestBetween(a, b, point)
			if distance := p.Dist(point); distance < least {
				nearest = p
				least = distance
			}
		}
	}
	if surround(places, point) {
		return point
	}
	return nearest
}

// moveToward returns the point on the way from one to another that is at most some metres from the first.
func moveToward(from, to core.Point, most float64) core.Point {
	distance := from.Dist(to)
	if distance <= most {
		return to
	}
	share := most / distance
	return core.Point{X: from.X + share*(to.X-from.X), Y: from.Y + share*(to.Y-from.Y)}
}

func nearestBetween(a, b, point core.Point) core.Point {
	dx, dy := b.X-a.X, b.Y-a.Y
	if dx == 0 && dy == 0 {
		return a
	}
	share := ((point.X-a.X)*dx + (point.Y-a.Y)*dy) / (dx*dx + dy*dy)
	share = min(max(share, 0), 1)
	return core.Point{X: a.X + share*dx, Y: a.Y + share*dy}
}

// surround reports whether places lie on all sides of a point: as seen from there, they leave no half turn empty.
func surround(places []core.Point, point core.Point) bool {
	bearings := make([]float64, len(places))
	for i, p := range places {
		bearings[i] = math.Atan2(p.Y-point.Y, p.X-point.X)
	}
	slices.Sort(bearings)
	previous := bearings[len(bearings)-1] - 2*math.Pi
	for _, bearing := range bearings {
		if bearing-previous >= math.Pi {
			return false
		}
		previous = bearing
	}
	return true
}
