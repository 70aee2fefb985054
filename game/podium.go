package game

import (
	"cmp"
	"slices"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

// This file ends an evening.

const (
	podiumTicks = 30 * TickRate
	// PodiumPlaces is the last place that stands on the podium.
	PodiumPlaces = 3
	// maxFinishers is how many the final standings list.
	maxFinishers = 2 * MaxPlayers
)

// Finisher is a line of the evening's standings. Its fields are exported for checkpoints too.
type Finisher struct {
	Place        int    // equal points share one
	Name         string `net:"max=192"`
	Points, Wins int
	Seat         schema.Seat // zero for someone who has left, or is watching
}

// placeByPoints sorts finishers, best first, and gives them their places. Wins only order those who share one.
func placeByPoints(all []Finisher) {
	slices.SortStableFunc(all, func(a, b Finisher) int { return cmp.Or(b.Points-a.Points, b.Wins-a.Wins) })
	for i := range all {
		all[i].Place = i + 1
		if i > 0 && all[i].Points == all[i-1].Points {
			all[i].Place = all[i-1].Place
		}
	}
}

// Standings returns the evening's so far, without names. Someone who came after the whistle, and has no points, is not in them.
func (s *Scene) Standings() (all []Finisher) {
	for _, score := range s.Scores {
		if score.Place > 0 || score.Points > 0 {
			all = append(all, Finisher{Points: score.Points, Wins: score.Wins, Seat: score.Seat})
		}
	}
	placeByPoints(all)
	return all
}

// Podium is how an evening ended.
type Podium struct {
	Finishers []Finisher // best first
	Moments   []Moment   // likewise
}

// The events that tell of a podium, one for each line of it. All are repeated together, on one tick.
var (
	finisherEvent eventKind[Finisher]
	momentEvent   eventKind[toldMoment]
)

type toldMoment struct {
	ID, Round     int
	Title, Detail string `net:"max=64"`
	Name          string `net:"max=192"`
}

func declarePodium(def *definition) {
	finisherEvent = declareEvent[Finisher](def, "finisher")
	momentEvent = declareEvent[toldMoment](def, "moment")
}

// Hear adds an event to the podium, if it is a line of it that is still missing.
func (p *Podium) Hear(e *netcode.Event) {
	f, isFinisher := finisherEvent.Read(e)
	if isFinisher && len(p.Finishers) < maxFinishers && !slices.Contains(p.Finishers, f) {
		p.Finishers = append(p.Finishers, f)
		slices.SortStableFunc(p.Finishers, func(a, b Finisher) int { return cmp.Compare(a.Place, b.Place) })
	}
	told, isMoment := momentEvent.Read(e)
	m := Moment{ID: uint64(told.ID), Title: told.Title, Detail: told.Detail, Name: told.Name, Round: told.Round}
	if isMoment && len(p.Moments) < MaxMoments && !slices.Contains(p.Moments, m) {
		p.Moments = append(p.Moments, m)
	}
}

// openPodium follows the break after the evening's last round.
func (r *rounds) openPodium() {
	r.evening().Podium = typed.FlagOf(true)
	r.ends = r.now() + podiumTicks
	r.tellPodium()
	r.room.Commit()
}

func (r *rounds) tellPodium() {
	for _, f := range r.podium {
		tell(r.room, finisherEvent, netcode.Event{}, f)
	}
	for _, m := range r.moments.best {
		tell(r.room, momentEvent, netcode.Event{}, toldMoment{int(m.ID), m.Round, m.Title, m.Detail, m.Name})
	}
}
