package tanks_test

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
)

// slowLogin takes 4 s over each ticket.
func slowLogin(asked *atomic.Int32) func(*netcode.ServerConfig) {
	return func(c *netcode.ServerConfig) {
		c.Admit = func(ctx context.Context, who netcode.Applicant) (string, error) {
			asked.Add(1)
			time.Sleep(4 * time.Second)
			switch account, known := strings.CutPrefix(who.Credential, "ticket of "); {
			case known:
				return account, nil
			case who.Credential == "down":
				return "", errors.New("the database at 10.0.0.5 is down")
			case who.Credential == "hang":
				<-ctx.Done()
				return "", ctx.Err()
			case who.Credential == "panic":
				panic("a bug")
			}
			return "", netcode.Refusal("buy a ticket first")
		}
	}
}

func (m *match) awaitEnd(p *player, reason netcode.Reason, text string) {
	m.t.Helper()
	m.Await("the end", 15*time.Second, func() bool { return p.View.Status.Err != nil })
	if err := p.View.Status.Err; !errors.Is(err, reason) || err.Error() != text {
		m.t.Errorf("got %q, want %q", err, text)
	}
}

func TestSlowLoginHoldsUpNobodyAndGivesTheRulesAnAccount(t *testing.T) {
	var asked atomic.Int32
	play(t, field{Half: 20}, slowLogin(&asked), func(t *testing.T, m *match) {
		ada := m.start(netcode.ClientConfig{Name: "Ada", Credential: "ticket of ada", Tokens: nettest.Tokens{}}, "mobile")
		within(t, "seconds to join", m.Await("Ada", 10*time.Second, ada.Live).Seconds(), 4, 5.5)
		ada.watch = func(v *netcode.View) { equal(t, "stale", v.Status.Stale, false) }
		stranger := m.start(netcode.ClientConfig{Name: "Ada", Credential: "ticket of " + strings.Repeat("x", 1000)}, "lan")
		m.Await("the stranger", 10*time.Second, stranger.Live)
		first, _ := m.rules.room.Member(ada.seat())
		second, _ := m.rules.room.Member(stranger.seat())
		equal(t, "Ada's account", first.Account, "ada")
		equal(t, "the length of the stranger's", len(second.Account), 1000)

		ada.watch = nil
		ada.Crash()
		ada.Relaunch()
		m.Await("Ada to resume", 2*time.Second, ada.Live)
		equal(t, "logins", asked.Load(), 2)
	})
}

func TestRefusalIsReadAndAFailureIsNot(t *testing.T) {
	const failed = "the server has turned you away: it could not check who you are, so try again later"
	play(t, field{Half: 20}, slowLogin(new(atomic.Int32)), func(_ *testing.T, m *match) {
		for credential, text := range map[string]string{
			"": "the server has turned you away: buy a ticket first", "down": failed, "hang": failed, "panic": failed,
		} {
			m.awaitEnd(m.start(netcode.ClientConfig{Credential: credential}, "mobile"), netcode.ErrRefused, text)
		}
	})
}

func TestRemovedPlayerReadsWhyEvenIfAway(t *testing.T) {
	play(t, field{Half: 20}, nil, func(t *testing.T, m *match) {
		ada, bo, stays := m.enter("mobile", 0, 0), m.enter("mobile", 5, 0), m.enter("lan", 0, 5)
		bo.Link.SetUnplugged(true)
		m.Run(7 * time.Second)
		for _, p := range []*player{ada, bo} {
			m.visit(func(r *rules) { equal(t, "kicking", r.room.Kick(p.seat(), "no\ncamping"), nil) })
		}
		m.Run(time.Second)
		bo.Link.SetUnplugged(false)
		for _, p := range []*player{ada, bo} {
			m.awaitEnd(p, netcode.ErrRemoved, "you have been removed from the game: no camping")
		}
		equal(t, "tanks left", count(tanks.Drawn(stays.View.Items)), 1)
		equal(t, "players left", len(stays.View.Players), 1)
	})
}
