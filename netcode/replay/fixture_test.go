package replay

import (
	"fmt"
	"hash/crc32"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
)

func wantText(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}

func describe(r *Recording) string {
	info, marks := r.Info(), [4]int{}
	for _, m := range r.Marks() {
		marks[m.Kind]++
	}
	return fmt.Sprintf("version %d, seat %d, %s on %s, %v, %d ticks, %d players, marks %v, notice %q", info.Version, info.Seat,
		info.Game.Name, info.Title, info.Duration.Round(time.Millisecond), info.Ticks, len(info.Players), marks, r.Info().Notice)
}

func pictureOf(f *core.Frame) string {
	const avatar = 79 // of Pilot 3
	at := findItem(f.Items, avatar).At()
	return fmt.Sprintf("%d items, ticks %.2f and %.2f, Pilot 3 at %.4f, %.4f", len(f.Items), f.Predicted, f.Interpolated, at.X, at.Y)
}

func explained(r *Recording, id uint64) string {
	shots := r.Shots()
	s := &shots[slices.IndexFunc(shots, func(s Shot) bool { return s.Verdict != nil && s.Verdict.ID == id })]
	v := s.Verdict
	seen := s.Seen.Pose(v.Trace.Nearest)
	judged := v.Trace.Pose(v.Trace.Nearest)
	return fmt.Sprintf("%s: %s; seen %.2f, judged %.2f, really %.2f", s.Name(v.Shooter),
		v.Explain(r.Game, "", func(p *core.Pose) string { return s.Name(p.Owner) }), seen.At, judged.At, judged.Now)
}

func TestServersRecordingOfVersion1Plays(t *testing.T) {
	r := fixture(t, serverFixture)
	wantText(t, "info", describe(r), `version 1, seat 0, hindsight-arena/1 on Foundry, 7.967s, 479 ticks, 18 players, marks [176 72 0 1], notice ""`)
	wantText(t, "everything", pictureOf(r.Frames(1900*time.Millisecond, 0, 0)[0]), `62 items, ticks 116.00 and 116.00, Pilot 3 at 29.3398, 17.9102`)
	wantText(t, "as Pilot 1", pictureOf(r.Frames(1900*time.Millisecond, 0, 17)[0]), `60 items, ticks 116.00 and 101.64, Pilot 3 at 29.3724, 17.9285`)
	wantText(t, "a clamped shot", explained(r, 9),
		`Pilot 2: Your shot was on target, but a wall stopped it 3.7 m short of Echo; `+
			`seen {35.55 6.83}, judged {35.12 6.35}, really {34.76 6.85}`)
	seat := recordsOf(r)[200].Seat(17)
	wantText(t, "an input", fmt.Sprint(seat.Input[:8], seat.Lag), `[15 431 0 0 0 0 0 0] 214`)
}

func TestClientsRecordingOfVersion1Plays(t *testing.T) {
	r := fixture(t, clientFixture)
	wantText(t, "info", describe(r), `version 1, seat 17, hindsight-arena/1 on Foundry, 3.983s, 239 ticks, 16 players, marks [51 7 3 1], notice ""`)
	wantText(t, "a shot", explained(r, 48), `Pilot 1: Your shot hit Drift, as it did on your screen, which was 240 ms behind. `+
		`By then Drift had moved 78 cm, out of its path; seen {35.23 10.04}, judged {35.23 10.04}, really {34.87 10.74}`)
	f := r.Frames(2*time.Second, 0, 0)[0]
	k := f.Corrections[len(f.Corrections)-1]
	me := findItem(f.Items, 95).At()
	wantText(t, "a frame", fmt.Sprintf("at %.4f, snapshot %d, RTT %v, corrected by %.3f m for %v", me, f.Truth.Tick, f.Stats.RTT.Round(time.Millisecond), k.Size(), k.Cause),
		`at {32.0492 6.7855}, snapshot 357, RTT 151ms, corrected by 0.492 m for server`)
}

func TestServersRecordingOfVersion2Plays(t *testing.T) {
	r := fixture(t, "testdata/server-v2.replay")
	wantText(t, "info", describe(r), `version 2, seat 0, hindsight-arena/2 on Foundry, 7.967s, 479 ticks, 18 players, marks [189 79 0 1], notice ""`)
	wantText(t, "everything", pictureOf(r.Frames(1900*time.Millisecond, 0, 0)[0]), `62 items, ticks 116.00 and 116.00, Pilot 3 at 28.6348, 16.3340`)
	wantText(t, "as Pilot 1", pictureOf(r.Frames(1900*time.Millisecond, 0, 17)[0]), `59 items, ticks 116.00 and 100.75, Pilot 3 at 29.8002, 17.3574`)
	wantText(t, "a shot", explained(r, 26), `Pilot 2: Your shot hit Parity, as it did on your screen, which was 278 ms behind. `+
		`By then Parity had moved 27 cm, out of its path; seen {36.54 6.31}, judged {36.18 6.97}, really {36.04 7.20}`)
	seat := recordsOf(r)[200].Seat(17)
	wantText(t, "an input", fmt.Sprint(seat.Input[:8], seat.Lag), `[11 605 0 0 0 0 0 0] 239`)
}

func TestClientsRecordingOfVersion2Plays(t *testing.T) {
	r := fixture(t, "testdata/client-v2.replay")
	wantText(t, "info", describe(r), `version 2, seat 17, hindsight-arena/2 on Foundry, 3.983s, 239 ticks, 16 players, marks [55 1 0 1], notice ""`)
	wantText(t, "a shot", explained(r, 74), `Pilot 1: Your shot missed Echo by 16 cm. It missed on your screen too; `+
		`seen {26.41 8.48}, judged {26.41 8.48}, really {26.28 8.05}`)
	f := r.Frames(3900*time.Millisecond, 0, 0)[0]
	k := f.Corrections[len(f.Corrections)-1]
	me := findItem(f.Items, 95).At()
	wantText(t, "a frame", fmt.Sprintf("at %.4f, snapshot %d, budget %v, %d steps checked, corrected by %.3f m for %v", me, f.Truth.Tick, f.Stats.Budget, f.Stats.StepsChecked, k.Size(), k.Cause),
		`at {31.4405 18.0950}, snapshot 470, budget 384000, 24 steps checked, corrected by 0.522 m for server`)
}

func firstEvent(r *Recording, name string) string {
	kinds := r.Info().Game.Schema.Events
	for _, m := range r.Marks() {
		if m.Event != nil && kinds[m.Event.Kind].Name == name {
			return fmt.Sprintf("tick %d, seat %d, %x", m.Event.Tick, m.Event.Seat, m.Event.Data)
		}
	}
	return "none"
}

func TestServersRecordingOfVersion3Plays(t *testing.T) {
	r := fixture(t, "testdata/server-v3.replay")
	wantText(t, "info", describe(r),
		`version 3, seat 0, hindsight-arena/2 on Foundry, 7.967s, 479 ticks, 18 players, marks [189 79 0 1], notice ""`)
	asPilot := r.Frames(1900*time.Millisecond, 0, 17)[0]
	wantText(t, "as Pilot 1", pictureOf(asPilot), `59 items, ticks 116.00 and 100.75, Pilot 3 at 29.8002, 17.3574`)
	wantText(t, "a kill", firstEvent(r, "kill"), `tick 146, seat 5, 882df2381c00`)
	s := r.Info().Game.Schema
	wantText(t, "the players' ids", fmt.Sprint(s.Kinds[2].IDs), `{79 63 1}`)
	wantText(t, "an event's field", fmt.Sprint(s.Events[2].Fields[0]), `{at_x 0 -2147483136 2147483136 0.001953125}`)
	wantText(t, "a control's scale", fmt.Sprint(s.Controls[4].Scale), `0.0078125`)
	wantText(t, "the requests", fmt.Sprint(s.Requests), `[claim buy give chat side ready vote]`)
}

func TestClientsRecordingOfVersion3Plays(t *testing.T) {
	r := fixture(t, "testdata/client-v3.replay")
	wantText(t, "info", describe(r),
		`version 3, seat 17, hindsight-arena/2 on Foundry, 3.983s, 239 ticks, 16 players, marks [55 1 0 1], notice ""`)
	frame := r.Frames(1900*time.Millisecond, 0, 0)[0]
	wantText(t, "a frame", pictureOf(frame), `59 items, ticks 362.30 and 348.49, Pilot 3 at 24.3634, 20.4064`)
	wantText(t, "a kill", firstEvent(r, "kill"), `tick 247, seat 10, c8fd018c3d0c00`)
}

// describeSteps counts the ticks whose steps differ from their rows, and sums up every number in the steps.
func describeSteps(r *Recording) string {
	var before, inputs, after int
	var last *core.Record
	sum := crc32.NewIEEE()
	for rec := range r.Records() {
		step := rec.Step
		if last != nil && !sameEntities(step.Before, last.State.Entities) {
			before++
		}
		if !sameInputs(step.Inputs, rec.Seats) {
			inputs++
		}
		if !sameEntities(step.After, rec.State.Entities) {
			after++
		}
		for _, e := range slices.Concat(step.Before, step.After) {
			_, _ = fmt.Fprint(sum, e.ID, e.Kind, e.Owner, e.Life, e.Fields[:16]) // a hash never fails to write
		}
		for _, in := range step.Inputs {
			_, _ = fmt.Fprint(sum, in.Seat, in.Input[:8])
		}
		last = rec
	}
	return fmt.Sprintf("%d before, %d inputs, %d after, sum %08x", before, inputs, after, sum.Sum32())
}

func describeGeometry(r *Recording) string {
	g := r.Info().Geometry
	least, most, _ := g.Bounds()
	return fmt.Sprintf("%d walls from %v to %v, %d kinds, %d entities, Y up %t",
		len(g.Walls), least, most, len(g.Kinds), len(g.Entities), r.Game.YUp)
}

func TestServersRecordingOfVersion4Plays(t *testing.T) {
	r := fixture(t, steppedFixture)
	wantText(t, "info", describe(r),
		`version 4, seat 0, hindsight-arena/2 on Foundry, 7.967s, 479 ticks, 18 players, marks [189 79 0 1], notice ""`)
	asPilot := r.Frames(1900*time.Millisecond, 0, 17)[0]
	wantText(t, "as Pilot 1", pictureOf(asPilot), `59 items, ticks 116.00 and 100.75, Pilot 3 at 29.8002, 17.3574`)
	wantText(t, "the steps", describeSteps(r), `3 before, 1 inputs, 90 after, sum 89be7d47`)
	wantText(t, "the geometry", describeGeometry(r), `30 walls from {-4 -4} to {44 25}, 11 kinds, 2 entities, Y up false`)
	wantText(t, "a player's shape", fmt.Sprint(r.Geometry.Shape(79, 2).Radius), `0.5`)
	gate := r.Geometry.Entities[0]
	wantText(t, "a gate", fmt.Sprint(gate.ID, gate.Corners, gate.Fixed.At, " ", gate.Open), `2 [{-0.3 -1.5} {0.3 -1.5} {0.3 1.5} {-0.3 1.5}] {15.4 10.5} open`)
}

func TestClientsRecordingOfVersion4Plays(t *testing.T) {
	r := fixture(t, "testdata/client-v4.replay")
	wantText(t, "info", describe(r),
		`version 4, seat 17, hindsight-arena/2 on Foundry, 3.983s, 239 ticks, 16 players, marks [55 1 0 1], notice ""`)
	frame := r.Frames(1900*time.Millisecond, 0, 0)[0]
	wantText(t, "a frame", pictureOf(frame), `59 items, ticks 362.30 and 348.49, Pilot 3 at 24.3634, 20.4064`)
	wantText(t, "the geometry", describeGeometry(r), `30 walls from {-4 -4} to {44 25}, 11 kinds, 2 entities, Y up false`)
}

func TestTypedGamesRecordingOfVersion4Plays(t *testing.T) {
	r := fixture(t, "testdata/rink-v4.replay").AsRecorded()
	info := r.Info()
	wantText(t, "info", fmt.Sprint(info.Version, " ", info.Game.Name, " ", info.Ticks, " ", len(r.Marks()), info.Notice), `4 rink/1 390 7`)
	wantText(t, "the steps", describeSteps(r), `2 before, 8 inputs, 16 after, sum a4fddcc0`)
	wantText(t, "the geometry", describeGeometry(r), `1 walls from {-1 -1} to {1 1}, 2 kinds, 0 entities, Y up true`)
	s := r.Game.Schema
	wantText(t, "its wide controls and requests", fmt.Sprint(s.WideControls, s.Requests), `[{4 false 0 18446744073709551615}] [beg]`)
}
