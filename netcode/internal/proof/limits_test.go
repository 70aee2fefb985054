package proof

import (
	"testing"
	"time"
)

// flood has so many hosts ask for an exchange every 10 ms, each of which is done at once. It returns how many they got.
func flood(l *limits, hosts int, length time.Duration, each func(now time.Time)) (granted int) {
	for now := start; now.Sub(start) < length; now = now.Add(10 * time.Millisecond) {
		for n := range hosts {
			if l.enqueue(now, host(n), Player) == nil {
				l.dequeue(host(n))
				granted++
			}
		}
		each(now)
	}
	return granted
}

func TestWorkIsBoundedForEachHostAndInAll(t *testing.T) {
	for hosts, limit := range map[int]int{1: hostBurst + 5*hostRate, 300: totalBurst + 5*totalRate} {
		granted := flood(newLimits(), hosts, 5*time.Second, func(time.Time) {})
		if granted > limit || granted < limit*9/10 {
			t.Errorf("%d hosts get %d exchanges in 5 s, want nearly %d", hosts, granted, limit)
		}
	}
}

func TestFloodFromManyHostsLeavesRoomForANewcomer(t *testing.T) {
	l, newcomer := newLimits(), 1000
	flood(l, 20, 10*time.Second, func(now time.Time) {
		if now.Sub(start)%(250*time.Millisecond) != 0 {
			return
		}
		newcomer++
		if err := l.enqueue(now, host(newcomer), Player); err != nil {
			t.Fatalf("after %v a newcomer gets %v, want an exchange", now.Sub(start), err)
		}
		l.dequeue(host(newcomer))
	})
}

func TestQueueIsBoundedThoughNoWorkFinishes(t *testing.T) {
	for hosts, want := range map[int]int{1: hostBurst, 1000: totalBurst} {
		l := newLimits()
		for i := range 1000 {
			_ = l.enqueue(start.Add(time.Duration(i)*time.Second), host(i%hosts), Player) // those that get in are counted below
		}
		if l.queued != want {
			t.Errorf("%d hosts have queued %d exchanges, want %d", hosts, l.queued, want)
		}
	}
}

func TestHostsAreForgotten(t *testing.T) {
	l := newLimits()
	flood(l, 50, time.Second, func(time.Time) {})
	err := l.enqueue(start.Add(2*hostMemory), host(0), Player)
	if err != nil || len(l.hosts) != 1 {
		t.Errorf("got %v and %d records, want only that of the latest host", err, len(l.hosts))
	}
}
