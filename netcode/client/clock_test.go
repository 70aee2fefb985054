package client

import (
	"math"
	"testing"
	"time"
)

func TestClockEasesTowardItsTargetAndNeverRunsBackward(t *testing.T) {
	for _, target := range []float64{-300, -3, 3} {
		c, last := clock{agility: 1, target: target}, 0.0
		for local := 1.0; local <= 3000; local++ {
			now := c.read(local)
			if speed := now - last; speed < 0.5 || math.Abs(target) < 12 && math.Abs(speed-1) > 0.05+1e-9 {
				t.Fatalf("toward %v it ran at %v times local time", target, speed)
			}
			last = now
		}
		if math.Abs(c.offset-target) > 0.01 {
			t.Errorf("toward %v it got to %v", target, c.offset)
		}
	}
}

func TestEstimatorCoversJitterIgnoresAFreakAndForgets(t *testing.T) {
	var e offsetEstimator
	for i := range estimatorWindow {
		e.add(10 + float64(i%3))
	}
	e.add(500)
	if got := e.enough(); math.Abs(got-13.1) > 1e-9 {
		t.Errorf("for needs from 10 to 12 it gives %v, want the highest, the cushion and half the spread", got)
	}
	for range estimatorWindow {
		e.add(2)
	}
	if got := e.enough(); got < 2 || got > 3 {
		t.Errorf("once the needs are all 2 it gives %v", got)
	}
}

func TestInputClockLeapsForwardForARunOfLateInputsButNotForOne(t *testing.T) {
	c := newInputClock(testGame, 0, 100, 100*time.Millisecond)
	if got := c.advance(0, 100, 0); got != 109 {
		t.Fatalf("it starts at tick %d, want the round trip and 3 ticks past the snapshot", got)
	}
	for range 8 {
		c.need(105)
	}
	for late := 1; late <= 8; late++ {
		c.need(130)
		if leapt := c.advance(0, 100, 0) >= 130; leapt != (late == 8) {
			t.Errorf("after %d late inputs it reads %v", late, c.time())
		}
	}
}

func TestInputClockCatchesUpWithAServerThatIsAhead(t *testing.T) {
	c := newInputClock(testGame, 0, 100, 0)
	if got := c.advance(1, 5000, 100*time.Millisecond); got != 5008 {
		t.Errorf("it reads %d, want the round trip and 2 ticks past the snapshot", got)
	}
}

func TestInputClockHasStrayedOnlyIfOldSnapshotsKeepComing(t *testing.T) {
	for gap, want := range map[time.Duration]bool{16 * time.Millisecond: true, 200 * time.Millisecond: false} {
		c, now, strayed := newInputClock(testGame, 0, 100, 0), time.Now(), false
		for i := range 30 {
			now = now.Add(gap)
			strayed = c.strayed(now, 200, now.Add(-gap), 0)
			if strayed && i < 18 {
				t.Fatalf("it gave up after %d snapshots", i)
			}
		}
		if strayed != want || c.strayed(now, 10, now, 0) {
			t.Errorf("with snapshots %v apart it has strayed: %t", gap, strayed)
		}
	}
}
