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
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/viewer/internal/recording"
	"github.com/hindsight/hindsight/overlay/widget"
)

const (
	listWidth     = 330
	shotRowHeight = 22
)

// shotList is the panel that lists trigger pulls, and explains the chosen one.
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
func (v *Inspector) openList(open bool) {
	v.list.open = open
	switch {
	case open:
		v.overlay().Open = false
	case v.dispute != nil:
		v.view.angle = v.dispute.angle
	case v.view.follow == 0:
		v.view.Focus = wholeMap
	}
}

func (v *Inspector) toggleOverlay() {
	o := v.overlay()
	o.Open = !o.Open
	if o.Open {
		v.list.open = false
	}
}

// choose stops on a shot, with the camera on it.
func (v *Inspector) choose(i int) {
	const margin = 3 // metres
	l, shot := &v.list, &v.list.shots[i]
	v.openList(true)
	l.chosen = i
	l.at = shot.At
	l.reveal = true
	v.transport.stopAt(l.at)
	v.view.angle = angle{Focus: overlay.Framing(&shot.Shot, margin)}

	shooter, victim := shooterOf(shot, l.own), victimOf(shot)
	all := v.view.all(v.recording)
	if slices.ContainsFunc(all, isServers) {
		v.view.seats = [2]schema.Seat{shooter, victim}
		return
	}
	// Without the server's recording, only a player who has a clip can be shown.
	ifRecorded := func(seat schema.Seat) schema.Seat {
		if slices.ContainsFunc(all, func(r *recording.Recording) bool { return r.Info().Seat == seat }) {
			return seat
		}
		return 0
	}
	v.view.seats = v.sideSeats(ifRecorded(shooter), ifRecorded(victim))
}

// chooseNext goes to the listed shot before or after the chosen one. If the picture has moved on from the chosen shot,
// it counts from the moment on show.
func (v *Inspector) chooseNext(by int) {
	l, at := &v.list, v.transport.at
	row, onRow := slices.BinarySearch(l.rows, l.chosen)
	if l.chosen < 0 || l.at != at {
		row = sort.Search(len(l.rows), func(i int) bool { return l.shots[l.rows[i]].At >= at })
		onRow = false
	}
	if onRow || by < 0 { // otherwise row is the next one already
		row += by
	}
	v.openList(true)
	if len(l.rows) > 0 {
		v.choose(l.rows[min(max(row, 0), len(l.rows)-1)])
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

func (v *Inspector) showList(ui *widget.UI, area paint.Rect) {
	l := &v.list
	ui.Panel(area, 0)
	area = area.Inset(12, 8)
	ui.TextIn("Shot inspector", area.CutTop(26), paint.Strong(16, paint.Bright))
	details := area.CutTop(detailsHeight)
	switch {
	case !l.filled:
		ui.Paragraph("Reading the recording…", &details, screen.NoteStyle)
	case len(l.shots) == 0:
		ui.Paragraph("Nobody took a shot in this recording.", &details, screen.NoteStyle)
	case l.chosen < 0:
		const invitation = "Choose a shot below to see where the shooter saw the target, " +
			"where the server judged it, and where it really was."
		ui.Paragraph(invitation, &details, screen.NoteStyle)
	default:
		v.shotDetails(ui, details, &l.shots[l.chosen])
	}
	if l.filter.show(ui, &area, v.info.Seats, v.config) {
		l.applyFilter()
	}
	ui.TextIn(l.count(), area.CutTop(24), paint.Strong(12, paint.Cyan))
	v.showRows(ui, area)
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

// showRows declares only the rows that are in sight, since a long recording has thousands.
func (v *Inspector) showRows(ui *widget.UI, area paint.Rect) {
	l, height := &v.list, ui.RowHeight(shotRowHeight)
	if l.reveal { // the chosen row comes into sight, with a neighbour on each side
		row, _ := slices.BinarySearch(l.rows, l.chosen)
		top := float64(row) * height
		l.scroll = max(l.scroll, top+2*height-area.H)
		l.scroll = min(l.scroll, max(top-height, 0))
		l.reveal = false
	}
	ui.Scroll(area.Inset(-6, 0), &l.scroll, func(list *paint.Rect) {
		first := min(int(max(l.scroll, 0)/height), len(l.rows))
		last := min(first+int(area.H/height)+2, len(l.rows))
		list.CutTop(float64(first) * height)
		for _, i := range l.rows[first:max(last, first)] {
			v.showRow(ui, list.CutTop(height), i)
		}
		list.CutTop(float64(len(l.rows)-last) * height)
	})
}

func (v *Inspector) showRow(ui *widget.UI, row paint.Rect, i int) {
	shot := &v.list.shots[i]
	row.W -= 6
	if i == v.list.chosen || ui.Hovered(row) {
		ui.Fill(row, 4, paint.Raised)
	}
	if ui.Clicked(row) {
		v.choose(i)
	}
	text, colour := v.config.outcome(shot)
	row = row.Inset(6, 0)
	tenths := shot.At.Milliseconds() % 1000 / 100
	ui.TextIn(fmt.Sprintf("%s.%d", paint.Clock(shot.At), tenths), row.CutLeft(48), paint.Plain(12, paint.Muted))
	if resultOf(shot) == ruling { // it is nobody's shot
		ui.TextIn(text, row, paint.Plain(12, colour))
		return
	}
	row.CutRight(ui.TextIn(text, row, paint.Plain(12, colour).Aligned(paint.Right)) + 6)
	who := paint.Isolate(shot.Name(shooterOf(shot, v.list.own)))
	if victims := victimNames(shot); victims != "" {
		who += " → " + victims
	}
	ui.TextIn(who, row, paint.Plain(12, paint.Bright))
}
