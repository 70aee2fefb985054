package recorder_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/recorder"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/nettest"
)

func shortRounds(o *match.Options) { o.Round = game.MinRound }

func awaitRoundEnd(s *recordedMatch) {
	s.Await("the round to end", time.Minute, func() bool { return s.rules.Round().Over })
}

func wantRefusal(t *testing.T, s *recordedMatch, p *nettest.Player, want error) {
	t.Helper()
	d := recorder.AskForRound(p.Client)
	s.Await("an answer", 5*time.Second, func() bool { return d.Poll(p.View) })
	if !errors.Is(d.Err, want) || d.Data != nil {
		t.Errorf("got %d bytes and %v, want %q", len(d.Data), d.Err, want)
	}
}

func TestOnlyItsPlayersDownloadARoundAndOnlyOnceItIsOver(t *testing.T) {
	recordMatch(t, shortRounds, func(t *testing.T, s *recordedMatch) {
		ada := s.enter("Ada", "lan")
		wantRefusal(t, s, ada, recorder.RefusedRunning)
		awaitRoundEnd(s)
		first := s.files()[0]
		late := s.enter("Late", "lan")
		wantRefusal(t, s, late, recorder.RefusedNotPlayed)

		s.Await("the next round", time.Minute, func() bool { return s.rules.Round().Number == 2 })
		wantRefusal(t, s, late, recorder.RefusedNotPlayed)
		d := recorder.AskForRound(ada.Client)
		s.Await("the download", 2*time.Second, func() bool { return d.Poll(ada.View) })
		want, _ := match.UsualGame().SharedCopy(first, "", core.MaxTransfer)
		if d.Err != nil || !bytes.Equal(d.Data, want) || d.Info.Round != 1 || d.Info.Truncated {
			t.Fatalf("during round 2, got %d bytes of round %d and %v, want the %d of round 1", len(d.Data), d.Info.Round, d.Err, len(want))
		}
		path, err := d.Save(t.TempDir())
		if saved, _ := os.ReadFile(path); err != nil || !bytes.Equal(saved, want) {
			t.Errorf("saved %d bytes: %v", len(saved), err)
		}
		wantRefusal(t, s, ada, recorder.RefusedTooSoon)
	})
}

func TestDownloadIsRefusedWithTheServersReason(t *testing.T) {
	for want, adjust := range map[recorder.Refusal]func(*match.Options){
		recorder.RefusedNotShared:   func(o *match.Options) { o.NoSharing = true },
		recorder.RefusedNotRecorded: func(o *match.Options) { o.Record = "" },
		recorder.RefusedGone:        func(*match.Options) {},
	} {
		recordMatch(t, func(o *match.Options) { shortRounds(o); adjust(o) }, func(t *testing.T, s *recordedMatch) {
			ada := s.enter("Ada", "lan")
			awaitRoundEnd(s)
			s.Run(100 * time.Millisecond)
			var file string
			if want == recorder.RefusedGone {
				file = s.files()[0]
				_ = os.Remove(file) // if this fails, so does the test
			}
			wantRefusal(t, s, ada, want)
			if logged := strings.Contains(s.log.String(), filepath.Base(file)+": "); logged != (want == recorder.RefusedGone) {
				t.Errorf("after %q the log names the file that failed: %t\n%s", want, logged, &s.log)
			}
		})
	}
}

// bloat makes the finished round's file as large as that of a full room's three minutes, and returns the size of its shared copy.
func bloat(t *testing.T, s *recordedMatch) (size int) {
	t.Helper()
	awaitRoundEnd(s)
	s.Run(100 * time.Millisecond)
	noise := rand.NewChaCha8([32]byte{})
	var large bytes.Buffer
	err := s.recording().Rewrite(&large, "", func(rec *core.Record) {
		for range 7 {
			data := make([]byte, 500)
			_, _ = noise.Read(data) // it never fails
			rec.Events = append(rec.Events, netcode.Event{Tick: rec.State.Tick, Kind: game.EventBallot, Data: string(data)})
		}
	})
	if err := errors.Join(err, os.WriteFile(s.files()[0], large.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	shared, err := match.UsualGame().SharedCopy(s.files()[0], "", core.MaxTransfer)
	if err != nil || len(shared) < 1e6 {
		t.Fatalf("the shared copy has %d bytes, want a million: %v", len(shared), err)
	}
	return len(shared)
}

func TestDownloadShowsProgressAndLeavesPlayAlone(t *testing.T) {
	for over, reliable := range map[string]bool{"mobile": false, "rtt=20ms": true} {
		recordMatch(t, shortRounds, func(t *testing.T, s *recordedMatch) {
			p := s.enter("Ada", over)
			p.Client.Configure(netcode.Settings{Reliable: reliable})
			size := bloat(t, s)
			d, steps, before := recorder.AskForRound(p.Client), map[int]bool{}, p.View.Stats
			took := s.Await("the download", time.Minute, func() bool {
				steps[10*d.Received/size] = true
				if !p.Live() {
					t.Fatal("the picture went stale")
				}
				return d.Poll(p.View)
			})
			snapshots := float64(p.View.Stats.Snapshots-before.Snapshots) / took.Seconds()
			t.Logf("over %s: 1 MiB in %v, with %.0f snapshots a second", over, took.Round(100*time.Millisecond), snapshots)
			if len(d.Data) != size || d.Size != size || len(steps) < 8 || snapshots < 55 || took > 6*time.Second {
				t.Errorf("got %d bytes in %d steps and %v; want them all within 6 s, and no snapshot held back", len(d.Data), len(steps), d.Err)
			}
		})
	}
}

func TestDownloadEndsWhenTheConnectionIsLost(t *testing.T) {
	recordMatch(t, shortRounds, func(t *testing.T, s *recordedMatch) {
		p := s.enter("Ada", "lan")
		bloat(t, s)
		d := recorder.AskForRound(p.Client)
		s.Await("the first bytes", time.Second, func() bool { return d.Poll(p.View) || d.Received > 0 })
		p.ChangeAddress()
		s.Await("the end", 5*time.Second, func() bool { return d.Poll(p.View) })
		if !errors.Is(d.Err, recorder.ErrInterrupted) {
			t.Errorf("got %v", d.Err)
		}
	})
}
