package recorder_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/recorder"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

var fixtures = flag.String("fixtures", "", "write a server's and a client's recording to this `folder`, for a new format version's tests")

func TestRecordingOfSixteenPlayers(t *testing.T) {
	recordMatch(t, crowded, func(t *testing.T, s *recordedMatch) {
		players := s.pilots("mobile", "wifi", "rtt=400ms")
		players[2].Client.Configure(netcode.Settings{NoLead: true}) // so that its shots are clamped
		drawn := capture(players[0])
		s.Run(testlength.Choose(10*time.Second, time.Minute))
		s.stop()
		r := s.recording()
		wantTheServersAccount(t, s, r)
		wantOnlyWhatWasSent(t, s, r, players[0].View.Status.Seat)
		wantTheShootersPicture(t, r)
		wantOthersAsDrawn(t, s, r, *drawn)
		wantClampedShotsAsSeen(t, r, players[2].View)

		info := r.Info()
		stat, _ := os.Stat(s.files()[0])
		perMinute := float64(stat.Size()) / 1000 / info.Duration.Minutes()
		t.Logf("%.0f kB a minute", perMinute)
		if limit := testlength.Choose(300.0, 220); perMinute > limit { // the header weighs more in a short one
			t.Errorf("the recording takes %.0f kB a minute, and may take %.0f", perMinute, limit)
		}
		if info.Truncated || info.Notice != "" || info.Title != "Foundry" || len(info.Players) < game.MaxPlayers || info.Round != 1 {
			t.Errorf("after a shutdown, the recording is %+v", info)
		}
		if line := "round=1 round_id=" + info.RoundID + " file=" + s.files()[0]; !strings.Contains(s.log.String(), line) {
			t.Errorf("the log lacks %q", line)
		}
		if _, err := match.WorldOf(info); err != nil {
			t.Error(err)
		}
	})
}

func wantTheServersAccount(t *testing.T, s *recordedMatch, r *replay.Recording) {
	t.Helper()
	if played := slices.Collect(r.States()); !slices.EqualFunc(played, s.states, (*schema.State).Equal) {
		t.Fatalf("the %d states that play back are not the server's %d", len(played), len(s.states))
	}
	if len(s.states) == 0 || len(s.events) == 0 || len(s.verdicts) == 0 {
		t.Errorf("the server had %d states, %d events and %d verdicts, want some of each", len(s.states), len(s.events), len(s.verdicts))
	}
	g := game.New()
	var events []string
	for i, state := range s.states {
		f := frameAt(r, time.Duration((int64(i)*1e9+game.TickRate-1)/game.TickRate), 0)
		if !slices.Equal(f.Items, netcode.AppendItems(nil, g.Schema, state, state, 0)) {
			t.Fatalf("the picture of tick %d is not the server's", state.Tick)
		}
		for _, e := range f.Events {
			events = append(events, eventText(e))
		}
	}
	if !slices.EqualFunc(events, s.events, func(text string, e netcode.Event) bool { return text == eventText(e) }) {
		t.Errorf("the %d events that play back are not the server's %d", len(events), len(s.events))
	}
	key := func(v *netcode.Verdict) string { return fmt.Sprint(v.ID, v.Shooter, v.Tick) } // a refusal has no number
	shots := map[string]*netcode.Verdict{}
	for _, shot := range r.Shots() {
		shots[key(shot.Verdict)] = shot.Verdict
	}
	lengths := regexp.MustCompile(`[\d.]+ [cm]?m\b`) // a recording rounds places, which can tip one of these over
	wording := func(v *netcode.Verdict) string {
		return lengths.ReplaceAllString(v.Explain(g, "", func(p *netcode.Pose) string { return fmt.Sprint(p.ID) }), "")
	}
	for _, want := range s.verdicts {
		got := shots[key(&want)]
		if got == nil || got.Input != want.Input || got.Tick != want.Tick || wording(got) != wording(&want) ||
			got.Trace.To.Dist(want.Trace.To) > 1e-3 || len(got.Trace.Poses) != len(want.Trace.Poses) {
			t.Fatalf("a verdict plays back as %+v, and was %+v", got, want)
		}
	}
}

func eventText(e netcode.Event) string {
	return fmt.Sprint(e.ID, e.Tick, e.Kind, e.Seat, e.Subject, e.Among.Only(), strconv.Quote(e.Data))
}

func wantOnlyWhatWasSent(t *testing.T, s *recordedMatch, r *replay.Recording, seat schema.Seat) {
	t.Helper()
	g, foggy := game.New(), 0
	for i, state := range s.states {
		sent := s.sent[seatTick{seat, state.Tick}]
		if sent == nil {
			continue
		}
		f := frameAt(r, g.Duration(float64(i))+time.Microsecond, seat)
		if !f.Truth.Equal(sent) {
			t.Fatalf("on tick %d, seat %d's view plays back as %v, and was %v", state.Tick, seat, f.Truth, sent)
		}
		past := s.sent[seatTick{seat, schema.Tick(f.Interpolated)}]
		for _, it := range f.Items {
			if past != nil && sent.Find(it.ID) == nil && past.Find(it.ID) == nil {
				t.Fatalf("on tick %d, seat %d is shown entity %d, which it was not sent", state.Tick, seat, it.ID)
			}
			for k, field := range g.Schema.Kinds[it.Kind].Fields {
				if field.OwnerOnly && it.Owner != seat && it.Values[k] != 0 {
					t.Fatalf("seat %d is shown seat %d's %s", seat, it.Owner, field.Name)
				}
			}
		}
		foggy += min(len(state.Entities)-len(sent.Entities), 1)
	}
	own := 0
	for _, f := range r.Frames(10*time.Second, 10*time.Second, seat) {
		for _, e := range f.Events {
			if e.Among.Only() != 0 && e.Among.Only() != seat {
				t.Fatalf("seat %d is shown an event for seat %d", seat, e.Among.Only())
			}
			own += min(int(e.Among.Only()), 1)
		}
	}
	if foggy == 0 || own == 0 {
		t.Errorf("something was hidden on %d ticks, and %d events were for the seat alone: want some of each", foggy, own)
	}
}

// At the time of a shot, the shooter's reconstructed screen has each body where the verdict does.
func wantTheShootersPicture(t *testing.T, r *replay.Recording) {
	t.Helper()
	rewound, worst := 0, 0.0
	for _, shot := range r.Shots() {
		v := shot.Verdict
		if v.Refusal != "" || v.Clamp != core.NotClamped || v.Rewind() == 0 || v.SeenHit && !v.Trace.HitAvatar() {
			continue
		}
		f := frameAt(r, shot.At, v.Shooter)
		for _, p := range v.Trace.Poses {
			if it := itemOf(f, p.ID); it != nil && !p.Gone {
				rewound, worst = rewound+1, max(worst, it.At().Dist(p.At))
			}
		}
	}
	arenatest.Within(t, "the furthest that a body is from where a shot was judged against it", worst, 0, 0.03)
	if rewound < 3 {
		t.Errorf("only %d poses were rewound", rewound)
	}
}

// Between shots too, the reconstruction is close to what the client really drew.
func wantOthersAsDrawn(t *testing.T, s *recordedMatch, r *replay.Recording, drawn []*netcode.Frame) {
	t.Helper()
	var rebuilt, naive, n float64
	for i := 180; i < len(drawn)-30; i += 7 {
		actual := drawn[i]
		at := game.New().Duration(actual.Predicted - float64(s.states[0].Tick))
		f := frameAt(r, at, actual.Status.Seat)
		for _, b := range f.Bodies {
			if seen := itemOf(actual, b.ID); seen != nil && seen.Owner != 0 && seen.Weight == 0 && seen.Life == itemOf(f, b.ID).Life && b.Authoritative.Known {
				rebuilt += itemOf(f, b.ID).At().Dist(seen.At())
				naive += b.Authoritative.At.Dist(seen.At())
				n++
			}
		}
	}
	t.Logf("other players are rebuilt %.3f m from where they were drawn, on average; the server's present is %.3f m away", rebuilt/n, naive/n)
	if !(rebuilt/n < 0.15 && naive/n > 0.5) {
		t.Error("want the first under 0.15 m, and the second over 0.5 m")
	}
}

func wantClampedShotsAsSeen(t *testing.T, r *replay.Recording, shooter *netcode.View) {
	t.Helper()
	moved, worst := 0, 0.0
	for _, shot := range r.Shots() {
		v := shot.Verdict
		i := slices.IndexFunc(shooter.Shots, func(s netcode.Shot) bool { return s.Own && s.Tick == v.Tick })
		if v.Shooter != shooter.Status.Seat || v.Clamp == core.NotClamped || i < 0 {
			continue
		}
		for _, judged := range v.Trace.Poses {
			actual, seen := shooter.Shots[i].Seen.Pose(judged.ID), shot.Seen.Pose(judged.ID)
			if actual != nil && seen != nil && actual.Weight == 0 && seen.Weight == 0 {
				worst = max(worst, seen.At.Dist(actual.At))
				moved += int(min(seen.At.Dist(judged.At)/0.2, 1))
			}
		}
	}
	arenatest.Within(t, "the furthest that a clamped shot's target is from where it was really seen", worst, 0, 0.01)
	if moved == 0 && testlength.Long() {
		t.Error("no clamp moved a target")
	}
}

func TestRefusedPullIsRecordedWithItsRay(t *testing.T) {
	recordMatch(t, func(*match.Options) {}, func(t *testing.T, s *recordedMatch) {
		p := s.enter("Ada", "lan")
		s.Run(time.Second)
		for range 2 {
			p.Input = game.Input{Fire: true, Target: vec(20, 10)}.Pack()
			s.Run(100 * time.Millisecond)
		}
		s.stop()
		shots := s.recording().Shots()
		if len(shots) != 2 || shots[0].Verdict.Refusal != "" || shots[1].Verdict.Refusal == "" || shots[1].Name(shots[1].Verdict.Shooter) != "Ada" {
			t.Fatalf("got %+v, want a shot by Ada and a refusal", shots)
		}
		if fired, refused := shots[0].Verdict.Trace, shots[1].Seen; refused.From.Dist(fired.From) > 0.5 || refused.From.Dist(refused.To) < 0.5 {
			t.Errorf("the refused pull was aimed along %+v, and the shot along %+v", refused, fired)
		}
	})
}

func TestClientsRecordingReproducesWhatItDrew(t *testing.T) {
	recordMatch(t, func(o *match.Options) { o.Bots, o.Record = 8, "" }, func(t *testing.T, s *recordedMatch) {
		p := s.pilots("mobile")[0]
		s.Await("a seat", 5*time.Second, p.Live)
		p.FrameRate = 240
		drawn := capture(p)
		s.Run(time.Second)
		s.rules.Shove(p.View.Status.Seat, vec(0, 0), vec(3, 0))
		s.Run(testlength.Choose(3*time.Second, 7*time.Second))
		p.Link.SetUnplugged(true)
		s.Run(1500 * time.Millisecond)
		meta, _ := arenatest.Meta(p.View)
		var file bytes.Buffer
		if err := replay.SaveFrames(&file, meta, *drawn); err != nil {
			t.Fatal(err)
		}
		r, zero := readRecording(t, file.Bytes()), (*drawn)[0].At
		t.Logf("%.0f kB a minute", float64(file.Len())/1000/r.Info().Duration.Minutes())
		for _, want := range *drawn {
			if diff := frameDifference(frameAt(r, want.At-zero, 0), want); diff != "" {
				t.Fatalf("at %v, the frame differs in its %s", want.At-zero, diff)
			}
		}
		marks := map[replay.MarkKind]int{}
		for _, m := range r.Marks() {
			marks[m.Kind]++
		}
		last := (*drawn)[len(*drawn)-1]
		if marks[replay.MarkDisconnect] != 1 || marks[replay.MarkShot] != len(last.Shots) || marks[replay.MarkCorrection] != len(last.Corrections) ||
			len(last.Shots) == 0 || len(last.Corrections) == 0 {
			t.Errorf("the marks by kind are %v, for one outage, %d shots and %d corrections", marks, len(last.Shots), len(last.Corrections))
		}
		if info := r.Info(); !info.Client || info.Seat != last.Status.Seat || !bytes.Equal(info.Setup, last.Setup) || len(info.Setup) == 0 {
			t.Errorf("the recording is of seat %d, with a map of %d bytes", info.Seat, len(info.Setup))
		}
	})
}

// frameDifference names the first part of a frame that did not play back as it was.
func frameDifference(got, want *netcode.Frame) string {
	near := func(a, b netcode.Point) bool { return a.Dist(b) < 2e-4 }
	stats := got.Stats
	if math.Abs(stats.LossUp-want.Stats.LossUp)+math.Abs(stats.LossDown-want.Stats.LossDown) < 1e-3 {
		stats.LossUp, stats.LossDown = want.Stats.LossUp, want.Stats.LossDown
	}
	for name, same := range map[string]bool{
		"items": slices.EqualFunc(got.Items, want.Items, func(a, b netcode.Item) bool {
			return a.ID == b.ID && a.Life == b.Life && a.At().Dist(b.At()) < 25e-6 &&
				slices.EqualFunc(a.Values[:], b.Values[:], func(a, b float64) bool { return math.Abs(a-b) < 1e-4 })
		}),
		"bodies": slices.EqualFunc(got.Bodies, want.Bodies, func(a, b core.Body) bool {
			return a.ID == b.ID && near(a.Predicted.At, b.Predicted.At) && near(a.Interpolated.At, b.Interpolated.At) && a.Authoritative.At == b.Authoritative.At
		}),
		"shots": slices.EqualFunc(got.Shots, want.Shots, func(a, b netcode.Shot) bool {
			return a.Tick == b.Tick && a.Expected == b.Expected && near(a.Seen.To, b.Seen.To) && (a.Verdict == nil) == (b.Verdict == nil) &&
				(a.Verdict == nil || a.Verdict.ID == b.Verdict.ID && a.Verdict.Trace.Hit == b.Verdict.Trace.Hit)
		}),
		"events":      slices.EqualFunc(got.Events, want.Events, func(a, b netcode.Event) bool { return eventText(a) == eventText(b) }),
		"states":      reflect.DeepEqual([]any{got.Truth, got.Guess, got.Head}, []any{want.Truth, want.Guess, want.Head}),
		"path":        slices.Equal(got.Path, want.Path),
		"corrections": slices.Equal(got.Corrections, want.Corrections),
		"tickets":     slices.Equal(got.Tickets, want.Tickets),
		"players":     slices.Equal(got.Players, want.Players),
		"profile":     slices.Equal(got.Profile.Down, want.Profile.Down) && got.Profile.UpBytes == want.Profile.UpBytes,
		"figures":     stats == want.Stats && got.Status == want.Status && got.Settings == want.Settings && got.Took == want.Took && got.Input == want.Input,
	} {
		if !same {
			return name
		}
	}
	return ""
}

func TestKilledServerLosesAtMostTwoSeconds(t *testing.T) {
	recordMatch(t, func(*match.Options) {}, func(t *testing.T, s *recordedMatch) {
		s.enter("Ada", "lan")
		s.Run(2 * time.Second)
		for range 40 {
			s.Run(100 * time.Millisecond)
			info := s.recording().Info() // the file as a kill would leave it
			if lost := int64(len(s.states)) - info.Ticks; lost > 2*game.TickRate || !info.Truncated || len(info.Players) != 1 {
				t.Fatalf("%d ticks are not on disk, of a recording that is %+v", lost, info)
			}
		}
	})
}

func TestMatchGoesOnWhenTheFolderCannotBeMade(t *testing.T) {
	var failures []error
	recordMatch(t, func(o *match.Options) {
		o.Record, o.Round = filepath.Join(o.Record, "file", "replays"), game.MinRound
		o.Trouble = func(err error) { failures = append(failures, err) }
		if err := os.WriteFile(filepath.Dir(o.Record), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}, func(t *testing.T, s *recordedMatch) {
		p := s.enter("Ada", "lan")
		s.Run(6 * time.Second)
		if len(failures) != 1 || !p.Live() || !strings.Contains(s.log.String(), "cannot make the folder for recordings") {
			t.Fatalf("live: %t; failures: %v; log:\n%s", p.Live(), failures, &s.log)
		}
		wantRefusal(t, s, p, recorder.RefusedFailed)

		// The next round tries again.
		if err := os.Remove(filepath.Dir(s.options.Record)); err != nil {
			t.Fatal(err)
		}
		s.Run(8 * time.Second)
		s.stop()
		if round := s.recording().Info().Round; round != 2 {
			t.Errorf("round %d was recorded, want 2", round)
		}
	})
}

func TestWriteFixtures(t *testing.T) {
	if *fixtures == "" {
		t.Skip("only with -fixtures")
	}
	recordMatch(t, crowded, func(t *testing.T, s *recordedMatch) {
		players := s.pilots("mobile", "rtt=400ms", "lan")
		s.Run(4 * time.Second)
		drawn := capture(players[0])
		s.Run(time.Second)
		s.rules.Shove(players[0].View.Status.Seat, vec(0, 0), vec(3, 0))
		s.Run(2 * time.Second)
		players[2].Quit()
		s.Run(time.Second)
		s.stop()
		var client bytes.Buffer
		meta, _ := arenatest.Meta(players[0].View)
		server, err := os.ReadFile(s.files()[0])
		err = errors.Join(err, replay.SaveFrames(&client, meta, *drawn))
		if err != nil {
			t.Fatal(err)
		}
		for name, data := range map[string][]byte{"server": server, "client": client.Bytes()} {
			if err := os.WriteFile(filepath.Join(*fixtures, fmt.Sprintf("%s-v%d.replay", name, replay.Version)), data, 0o644); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// Virtual time deadlocks if the old server's recorder, or the last one's, is left waiting for ticks.
func TestRestartedServerLeavesARecordingAndStartsAnother(t *testing.T) {
	recordMatch(t, crowded, func(t *testing.T, s *recordedMatch) {
		ada := s.enter("Ada", "lan")
		s.Run(time.Second)
		s.Restart(s.Config())
		s.Await("word of the restart", 5*time.Second, func() bool { return ada.View.Status.Err != nil })
		if err := ada.View.Status.Err; !errors.Is(err, netcode.ErrRestarted) || s.recording().Info().Duration < time.Second {
			t.Errorf("the player is told %q, and the recording lasts %v", err, s.recording().Info().Duration)
		}
		s.enter("Bob", "lan")
		s.Await("a second recording", time.Second, func() bool { return len(s.files()) == 2 })
	})
}
