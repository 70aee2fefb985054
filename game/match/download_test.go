package match_test

import (
	"bytes"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
)

func shortRounds(o *match.Options) { o.Round = game.MinRound }

func awaitRoundEnd(s *filmSet) {
	s.Await("the round to end", time.Minute, func() bool { return s.rules.Round().Over })
}

func wantRefusal(t *testing.T, s *filmSet, p *nettest.Player, want error) {
	t.Helper()
	d := match.AskForRound(p.Client)
	s.Await("an answer", 5*time.Second, func() bool { return d.Poll(p.View) })
	if !errors.Is(d.Err, want) || d.Data != nil {
		t.Errorf("got %d bytes and %v, want %q", len(d.Data), d.Err, want)
	}
}

func TestOnlyItsPlayersDownloadARoundAndOnlyOnceItIsOver(t *testing.T) {
	film(t, shortRounds, func(t *testing.T, s *filmSet) {
		ada := s.enter("Ada", "lan")
		wantRefusal(t, s, ada, match.RefusedRunning)
		awaitRoundEnd(s)
		first := s.files()[0]
		late := s.enter("Late", "lan")
		wantRefusal(t, s, late, match.RefusedNotPlayed)

		s.Await("the next round", time.Minute, func() bool { return s.rules.Round().Number == 2 })
		wantRefusal(t, s, late, match.RefusedNotPlayed)
		d := match.AskForRound(ada.Client)
		s.Await("the download", 2*time.Second, func() bool { return d.Poll(ada.View) })
		want, _ := os.ReadFile(first)
		if d.Err != nil || !bytes.Equal(d.Data, want) || d.Info.Round != 1 || d.Info.Truncated {
			t.Fatalf("during round 2, got %d bytes of round %d and %v, want the %d of round 1", len(d.Data), d.Info.Round, d.Err, len(want))
		}
		path, err := d.Save(t.TempDir())
		if saved, _ := os.ReadFile(path); err != nil || !bytes.Equal(saved, want) {
			t.Errorf("saved %d bytes: %v", len(saved), err)
		}
		wantRefusal(t, s, ada, match.RefusedTooSoon)
	})
}

func TestDownloadIsRefusedWithTheServersReason(t *testing.T) {
	for want, adjust := range map[match.Refusal]func(*match.Options){
		match.RefusedNotShared:   func(o *match.Options) { o.ShareReplays = false },
		match.RefusedNotRecorded: func(o *match.Options) { o.Record = "" },
		match.RefusedGone:        func(*match.Options) {},
	} {
		film(t, func(o *match.Options) { shortRounds(o); adjust(o) }, func(t *testing.T, s *filmSet) {
			ada := s.enter("Ada", "lan")
			awaitRoundEnd(s)
			s.Run(100 * time.Millisecond)
			if want == match.RefusedGone {
				_ = os.Remove(s.files()[0]) // if this fails, so does the test
			}
			wantRefusal(t, s, ada, want)
		})
	}
}

// bloat makes the finished round's file as large as that of a full room's three minutes. What follows a recording's
// last block does not keep it from playing.
func bloat(t *testing.T, s *filmSet) (size int) {
	t.Helper()
	awaitRoundEnd(s)
	s.Run(100 * time.Millisecond)
	size = 1 << 20
	if err := os.Truncate(s.files()[0], int64(size)); err != nil {
		t.Fatal(err)
	}
	return size
}

func TestDownloadShowsProgressAndLeavesPlayAlone(t *testing.T) {
	for over, reliable := range map[string]bool{"mobile": false, "rtt=20ms": true} {
		film(t, shortRounds, func(t *testing.T, s *filmSet) {
			p := s.enter("Ada", over)
			p.Client.Configure(netcode.Settings{Reliable: reliable})
			size := bloat(t, s)
			d, steps, before := match.AskForRound(p.Client), map[int]bool{}, p.View.Stats
			took := s.Await("the download", time.Minute, func() bool {
				steps[10*d.Received/size] = true
				if !p.Live() {
					t.Fatal("the picture went stale")
				}
				return d.Poll(p.View)
			})
			snapshots := float64(p.View.Stats.Snapshots-before.Snapshots) / took.Seconds()
			t.Logf("over %s: 1 MiB in %v, with %.0f snapshots a second", over, took.Round(100*time.Millisecond), snapshots)
			if len(d.Data) != size || d.Size != size || len(steps) < 10 || snapshots < 55 || took < 8*time.Second {
				t.Errorf("got %d bytes in %d steps and %v; want them all, paced, and no snapshot held back", len(d.Data), len(steps), d.Err)
			}
		})
	}
}

func TestDownloadEndsWhenTheConnectionIsLost(t *testing.T) {
	film(t, shortRounds, func(t *testing.T, s *filmSet) {
		p := s.enter("Ada", "lan")
		bloat(t, s)
		d := match.AskForRound(p.Client)
		s.Await("the first bytes", time.Second, func() bool { return d.Poll(p.View) || d.Received > 0 })
		p.ChangeAddress()
		s.Await("the end", 5*time.Second, func() bool { return d.Poll(p.View) })
		if !errors.Is(d.Err, match.ErrInterrupted) {
			t.Errorf("got %v", d.Err)
		}
	})
}
