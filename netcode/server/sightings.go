package server

import (
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file has a hit that is no ray judged on what its shooter saw.
//
// Such a hit is mostly dealt at close range, where a screen draws a blend of the predictions from its last few snapshots.
// The server cannot know which blend, so the shooter's account says. But the account only chooses: each body is put at the
// nearest point among the places that the server has itself found for it. A body that has kept still has only one.

// trialOffsets are the snapshots to predict from, likeliest first, by their time after the one that the shot is judged on.
// A client predicts from newer ones than it interpolates, and still shows what it had predicted from older ones.
var trialOffsets = [...]time.Duration{0, -100 * time.Millisecond, 50 * time.Millisecond, -50 * time.Millisecond, 100 * time.Millisecond}

// settled is how many metres apart two places may be and count as one.
const settled = 0.005

// sighting is one body as a shooter says that they saw it.
type sighting struct {
	body    core.Pose // only to name it
	claimed core.Point
	places  []core.Point // where it has been, or has been predicted to be
	granted core.Point   // the point among those that is nearest to the claim
}

func (s *sighting) allow(place core.Point) {
	s.places = append(s.places, place)
	s.granted = nearestAmong(s.places, s.claimed)
}

func (s *sighting) doubted() bool { return s.granted.Dist(s.claimed) > settled }

func (s *sighting) find(items []core.Item) *core.Item {
	return picture.Seek(&items, &core.Item{ID: s.body.ID, Kind: s.body.Kind, Owner: s.body.Owner, Life: s.body.Life})
}

// grantSightings settles where a pull is judged to have met each body of its account. The items are its picture without
// that, less the targets that the shooter had not been sent.
func (l *lagCompensator) grantSightings(v *pull, items []core.Item, sim *simulation) {
	compensated := l.config.MaxRewind > 0 && !v.view.NoRewind
	if !compensated || v.Clamp == core.ClampedFuture || v.by.viewpoint == nil {
		return
	}
	v.sightings = v.claims(items, sim)
	at, _ := shootersPresent(&v.Verdict, v.view, sim)
	for _, offset := range trialOffsets {
		if !slices.ContainsFunc(v.sightings, func(s sighting) bool { return s.doubted() }) {
			return
		}
		base := min(v.sources.Past.To+schema.Tick(math.Round(sim.game.Ticks(offset))), at.From.Tick)
		predicted := v.prediction
		if offset != 0 || predicted == nil {
			predicted = l.predictFrom(v, max(base, sim.oldest()), at, sim)
		}
		for i := range v.sightings {
			s := &v.sightings[i]
			if it := s.find(predicted); it != nil {
				s.allow(it.At())
			}
		}
	}
}

// claims returns the bodies of a pull's account that its shooter's screen had to predict, with the places that need no trial.
func (v *pull) claims(items []core.Item, sim *simulation) (claims []sighting) {
	declared := sim.game.Schema
	for i := range items {
		it := &items[i]
		own := it.Owner == v.Shooter && declared.Kinds[it.Kind].Role == schema.Avatar
		claimed, named := v.account.Place(it.ID)
		if own {
			claimed = v.account.From
		} else if !named || !isTarget(declared, it.Kind) || v.Timeline == core.Interpolated {
			continue
		}
		s := sighting{
			body:    core.Pose{ID: it.ID, Kind: it.Kind, Owner: it.Owner, Life: it.Life},
			claimed: core.Point{X: claimed[0], Y: claimed[1]},
		}
		// The shooter is never drawn in the past, and so cannot strike from there.
		for t := schema.Tick(math.Ceil(v.Judged)); t < v.Tick && !own; t++ {
			e := picture.Body(sim.history.at(t), &s.body)
			if e != nil && v.by.viewpoint.at(t).ids.Has(it.ID) {
				s.places = append(s.places, picture.Place(declared, e))
			}
		}
		s.allow(it.At())
		claims = append(claims, s)
	}
	return claims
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
