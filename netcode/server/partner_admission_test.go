package server_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/pairtest"
	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/server"
)

// admitPartnersBy returns a setting in which Admit lets first players in at once, and calls a function for each partner.
func admitPartnersBy(wait func(context.Context)) pairtest.Setting {
	return pairtest.Setting{Alone: true, Server: func(c *server.Config) {
		c.Admit = func(ctx context.Context, who server.Applicant) (string, error) {
			if who.Partner {
				wait(ctx)
			}
			return "", nil
		}
	}}
}

func TestPartnersOfOneHostShareItsPlacesInTheLobbyHoweverOftenItJoins(t *testing.T) {
	var hanging atomic.Int32
	var release chan struct{}
	setting := admitPartnersBy(func(context.Context) {
		hanging.Add(1)
		<-release
	})
	pairtest.Play(t, setting, func(t *testing.T, m *pairtest.Match) {
		release = make(chan struct{})
		defer close(release)
		for range 6 {
			p := m.Stranger("Cy")
			p.ShareAddress(m.Couch.Port)
			m.Run(2 * time.Second)
			for range 4 {
				err := p.Client.AddPartner("Bob", "")
				if err != nil {
					t.Fatal(err)
				}
				m.Run(300 * time.Millisecond)
				_ = p.Client.Partner().Close()
				m.Run(300 * time.Millisecond)
			}
			p.Quit()
		}
		wantReason(t, m.AddBob(""), core.ErrRefused, "busy")
		if n := hanging.Load(); n != 16 {
			t.Errorf("%d calls of Admit hang, want a host's share of 16", n)
		}
	})
}

func TestAdmitIsCancelledOnceNobodyWaitsForThePartner(t *testing.T) {
	for name, end := range map[string]func(*pairtest.Match){
		"the server stops":      func(m *pairtest.Match) { m.Server.Close(time.Now()) },
		"the wish is withdrawn": func(m *pairtest.Match) { _ = m.Couch.Client.Partner().Close() },
		"the player quits":      func(m *pairtest.Match) { m.Couch.Quit() },
	} {
		t.Run(name, func(t *testing.T) {
			var waiting atomic.Bool
			setting := admitPartnersBy(func(ctx context.Context) {
				waiting.Store(true)
				<-ctx.Done()
				waiting.Store(false)
			})
			pairtest.Play(t, setting, func(t *testing.T, m *pairtest.Match) {
				err := m.Couch.Client.AddPartner("Bob", "")
				if err != nil {
					t.Fatal(err)
				}
				m.Await("Admit to be asked", time.Second, waiting.Load)
				end(m)
				m.Await("Admit to be cancelled", time.Second, func() bool { return !waiting.Load() })
			})
		})
	}
}

func TestBarThatPanicsRefusesOnlyThatApplicant(t *testing.T) {
	faulty := func(c *server.Config) {
		c.Bar = func(who server.Applicant) string {
			if who.Name == "Bob" {
				panic("a mistake in the list of bans")
			}
			return ""
		}
	}
	pairtest.Play(t, pairtest.Setting{Alone: true, Server: faulty}, func(t *testing.T, m *pairtest.Match) {
		wantReason(t, m.AddBob(""), core.ErrRefused, "could not check")
		newcomer := m.Join(client.Config{Name: "Bob"}, link.Config{})
		m.Run(time.Second)
		wantReason(t, newcomer.View.Status.Err, core.ErrRefused, "could not check")
		wantSeated(t, m, "Ann")
	})
}
