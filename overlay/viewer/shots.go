package viewer

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/viewer/internal/recording"
)

// shotList is the trigger pulls of a recording, and the one that is chosen.
type shotList struct {
	open   bool
	filled bool
	shots  []replay.Shot
	own    schema.Seat // of the client whose recording leads, or zero
	filter filter
	rows   []int         // the indexes of the shots that pass the filter
	chosen int           // index into shots, or -1
	at     time.Duration // where the picture stopped for it
	scroll float64
	reveal bool // scroll the list to the chosen one
}

// fill replaces the shots. The chosen shot stays chosen.
func (l *shotList) fill(shots []replay.Shot, own schema.Seat) {
	if l.chosen >= 0 {
		old := &l.shots[l.chosen]
		l.chosen = slices.IndexFunc(shots, func(s replay.Shot) bool {
			sameVerdict := s.Verdict == nil || old.Verdict == nil || s.Verdict.ID == old.Verdict.ID
			return s.Tick == old.Tick && shooterOf(&s, own) == shooterOf(old, own) && sameVerdict
		})
	}
	l.shots = shots
	l.own = own
	l.filled = true
	l.applyFilter()
}

func (l *shotList) applyFilter() {
	l.rows = l.rows[:0]
	l.reveal = true
	for i := range l.shots {
		if l.filter.passes(&l.shots[i], l.own) {
			l.rows = append(l.rows, i)
		}
	}
}

// shot returns the shot to explain, or nil.
func (l *shotList) shot() *replay.Shot {
	if !l.open || l.chosen < 0 {
		return nil
	}
	return &l.shots[l.chosen]
}

// openList opens or closes the list of shots. The list takes the overlay's place. Closing it shows the whole map
// again, or the disputed shot.
func (p *playback) openList(open bool) {
	p.list.open = open
	switch {
	case open:
		p.overlay().Open = false
	case p.dispute != nil:
		p.view.angle = p.dispute.angle
	case p.view.follow == 0:
		p.view.Focus = wholeMap
	}
}

func (p *playback) toggleOverlay() {
	o := p.overlay()
	o.Open = !o.Open
	if o.Open {
		p.list.open = false
	}
}

// choose stops on a shot, with the camera on it.
func (p *playback) choose(i int) {
	const margin = 3 // metres
	l, shot := &p.list, &p.list.shots[i]
	p.openList(true)
	l.chosen = i
	l.at = shot.At
	l.reveal = true
	p.transport.stopAt(l.at)
	p.view.angle = angle{Focus: overlay.Framing(&shot.Shot, margin)}

	shooter, victim := shooterOf(shot, l.own), victimOf(shot)
	all := p.view.all(p.recording)
	if slices.ContainsFunc(all, isServers) {
		p.view.seats = [2]schema.Seat{shooter, victim}
		return
	}
	// Without the server's recording, only a player who has a clip can be shown.
	ifRecorded := func(seat schema.Seat) schema.Seat {
		if slices.ContainsFunc(all, func(r *recording.Recording) bool { return r.Info().Seat == seat }) {
			return seat
		}
		return 0
	}
	p.view.seats = p.sideSeats(ifRecorded(shooter), ifRecorded(victim))
}

// chooseNext goes to the listed shot before or after the chosen one. If the picture has moved on from the chosen shot,
// it counts from the moment on show.
func (p *playback) chooseNext(by int) {
	l, at := &p.list, p.transport.at
	row, onRow := slices.BinarySearch(l.rows, l.chosen)
	if l.chosen < 0 || l.at != at {
		row = sort.Search(len(l.rows), func(i int) bool { return l.shots[l.rows[i]].At >= at })
		onRow = false
	}
	if onRow || by < 0 { // otherwise row is the next one already
		row += by
	}
	p.openList(true)
	if len(l.rows) > 0 {
		p.choose(l.rows[min(max(row, 0), len(l.rows)-1)])
	}
}

func shooterOf(shot *replay.Shot, own schema.Seat) schema.Seat {
	if shot.Verdict == nil {
		return own
	}
	return shot.Verdict.Shooter
}

// victimOf returns the first player whom a shot hit or was meant for, or zero.
func victimOf(shot *replay.Shot) schema.Seat {
	if target := cmp.Or(shot.Target()); target != nil {
		return target.Owner
	}
	return 0
}

// victimsOf returns every player whom a shot hit or was meant for.
func victimsOf(shot *replay.Shot) (seats []schema.Seat) {
	for seen, judged := range shot.Targets() {
		owner := cmp.Or(seen, judged).Owner
		if owner != 0 && !slices.Contains(seats, owner) {
			seats = append(seats, owner)
		}
	}
	return seats
}

// victimNames lists them, and is empty if there are none.
func victimNames(shot *replay.Shot) string {
	var names []string
	for _, seat := range victimsOf(shot) {
		names = append(names, paint.Isolate(shot.Name(seat)))
	}
	return strings.Join(names, ", ")
}

// count says how many shots are listed.
func (l *shotList) count() string {
	count := fmt.Sprintf("%d verdicts", len(l.shots))
	if len(l.shots) == 1 {
		count = "1 verdict"
	}
	if len(l.rows) < len(l.shots) {
		count = fmt.Sprintf("%d of %s", len(l.rows), count)
	}
	return count
}
