package client_test

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/internal/walktest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
)

// soloMatch is a server and a client on one clock, with a frame loop that changes direction all the time.
type soloMatch struct {
	clock   netcode.Clock
	server  *netcode.Listener
	client  *netcode.Client
	view    *netcode.View
	link    *link.Link
	handled atomic.Int32 // requests
}

func newSoloMatch(t *testing.T, over link.Config) *soloMatch {
	m, config := &soloMatch{link: link.New(over, 1, time.Now())}, walktest.Server()
	config.Clock = &m.clock
	config.Hooks.Handled = func(*netcode.Room, schema.Seat, netcode.Request) { m.handled.Add(1) }
	m.server, m.client = walktest.ListenAndDial(t, config, netcode.ClientConfig{Game: config.Game, Clock: &m.clock}, m.link)
	m.play(4 * time.Second)
	return m
}

func (m *soloMatch) play(d time.Duration) {
	for end := time.Now().Add(d); time.Now().Before(end); time.Sleep(7 * time.Millisecond) {
		synctest.Wait()
		now := m.clock.Now()
		m.client.SetInput(now, schema.Input{int32(now.UnixMilli() / 20 % 2)})
		m.view = m.client.Render(now)
	}
}

func TestPausedMatchStandsStillAndGoesOnUnharmed(t *testing.T) {
	for name, over := range map[string]link.Config{"loopback": {}, "slow link": {RTT: 150 * time.Millisecond}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				m := newSoloMatch(t, over)
				before := m.view.Stats
				for _, pause := range []time.Duration{3 * time.Millisecond, 400 * time.Millisecond, time.Hour} {
					m.clock.SetPaused(true)
					m.play(min(pause, 200*time.Millisecond)) // what was on the link arrives
					stood, drawn := m.server.Status(), m.view.Predicted
					time.Sleep(pause)
					m.play(min(pause, time.Second))
					s := m.server.Status()
					if s.Rooms[0].Tick != stood.Rooms[0].Tick || s.BytesOut != stood.BytesOut ||
						m.view.Predicted != drawn || m.view.Status.Stale {
						t.Fatalf("in a pause of %v the server went from %+v to %+v, and the client from %v to %v, %+v",
							pause, stood, s, drawn, m.view.Predicted, m.view.Status)
					}
					m.clock.SetPaused(false)
					m.play(2 * time.Second)
					if ticks := m.server.Status().Rooms[0].Tick - stood.Rooms[0].Tick; ticks < 119 || ticks > 121 {
						t.Errorf("%d ticks in the 2 s after a pause of %v", ticks, pause)
					}
				}
				if s := m.view.Stats; s.Inputs < before.Inputs+300 || s.Corrections != before.Corrections ||
					s.FramesStarved != before.FramesStarved ||
					s.InputsMissed != before.InputsMissed || s.Resumes != 0 {
					t.Errorf("the pauses left a mark:\nbefore %+v\nafter  %+v", before, s)
				}
			})
		})
	}
}

func TestPauseDoesNotSlowTheRepeatOfALostRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newSoloMatch(t, link.Config{RTT: 150 * time.Millisecond})
		request := func() {
			if _, err := m.client.Request(netcode.Request{Kind: 0}); err != nil {
				t.Fatal(err)
			}
			m.play(50 * time.Millisecond)
		}
		request() // its ack waits out the pause
		m.clock.SetPaused(true)
		time.Sleep(time.Minute)
		m.clock.SetPaused(false)
		m.play(2 * time.Second)
		m.link.SetUnplugged(true)
		request()
		m.link.SetUnplugged(false)
		m.play(time.Second)
		if m.handled.Load() != 2 {
			t.Errorf("the server has handled %d requests of 2", m.handled.Load())
		}
	})
}

// Anything that woke during the pause would keep a year of virtual time from ever passing.
func TestPausedMatchSleepsAndCanBeClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newSoloMatch(t, link.Config{})
		m.clock.SetPaused(true)
		time.Sleep(365 * 24 * time.Hour)
		if err := m.server.Close(); err != nil {
			t.Fatal(err)
		}
		synctest.Wait()
		if !errors.Is(m.client.Status().Err, netcode.ErrShutdown) {
			t.Errorf("the client is %+v", m.client.Status())
		}
	})
}
