package server_test

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/internal/walktest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
)

func TestEachEndMustProveThePassword(t *testing.T) {
	for _, c := range []struct {
		server, client string
		want           error
	}{
		{"sésame, ouvre-toi=", "sésame, ouvre-toi=", nil},
		{"sesame", "Sesame", netcode.ErrWrongPassword},
		{"sesame", "", netcode.ErrWrongPassword},
		{"sesame", "root and branch", netcode.ErrWrongPassword}, // the admin's
		{"", "sesame", netcode.ErrUnproven},
	} {
		synctest.Test(t, func(t *testing.T) {
			config := walktest.Server()
			config.Password, config.AdminPassword = c.server, "root and branch"
			config.Obey = func([]string, func(func(netcode.Rules))) (string, error) { return "", nil }
			status := walktest.Knock(nettest.New(t, 1, config), netcode.ClientConfig{Password: c.client}).Client.Status()
			if !errors.Is(status.Err, c.want) || (status.Phase == netcode.Live) != (c.want == nil) {
				t.Errorf("%q at a server with %q: phase %v, error %v, want %v", c.client, c.server, status.Phase, status.Err, c.want)
			}
		})
	}
}

func TestOrdersNeedTheAdminsPasswordAndGuessingIsSlowed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config, obeyed := walktest.Server(), 0
		config.Password, config.AdminPassword = "sesame", "root and branch"
		config.Obey = func(order []string, _ func(func(netcode.Rules))) (string, error) {
			obeyed++
			return strings.Join(order, "+"), nil
		}
		w := nettest.New(t, 1, config)
		router := w.Plug(link.Config{})
		ask := func(config netcode.ClientConfig) netcode.Status {
			p := w.Join(config, link.Config{})
			p.ShareAddress(router)
			w.Await("an answer", 2*time.Second, func() bool { return p.Live() || p.View.Status.Phase == netcode.Closed })
			return p.Client.Status()
		}
		order := func(password string) (string, error) {
			admin := w.Plug(link.Config{})
			admin.ShareAddress(router)
			return admin.Order(password, "say", "hello")
		}
		if _, err := order("sesame"); !errors.Is(err, netcode.ErrWrongPassword) || obeyed != 0 {
			t.Errorf("the players' password gives %v, and %d orders were obeyed", err, obeyed)
		}
		if answer, err := order("root and branch"); answer != "say+hello" || err != nil || obeyed != 1 {
			t.Errorf("the answer is %q, %v, and %d orders were obeyed", answer, err, obeyed)
		}
		for range 6 {
			_, _ = order("guess")
		}
		if answer, err := order("root and branch"); !errors.Is(err, netcode.ErrGuessing) {
			t.Errorf("after seven guesses the right password gives %q, %v", answer, err)
		}
		if s := ask(netcode.ClientConfig{Password: "sesame"}); s.Phase != netcode.Live {
			t.Errorf("guesses at the admin's password keep a player out: %v", s.Err)
		}
		w.Run(6 * time.Second)
		if _, err := order("root and branch"); err != nil {
			t.Errorf("after 6 s the admin is still told %v, want an answer", err)
		}
	})
}

func TestBlanksAndSpellingMakeNoDifferenceAtEitherEnd(t *testing.T) {
	spellings := []string{"Sésame 1", " Se\u0301same 1\r\n", "\u3000Ｓéｓａｍｅ\u00a0１\u200b"}
	for _, servers := range spellings {
		synctest.Test(t, func(t *testing.T) {
			config := walktest.Server()
			config.Password = servers
			w := nettest.New(t, 1, config)
			for _, clients := range spellings {
				if p := walktest.Knock(w, netcode.ClientConfig{Password: clients}); !p.Live() {
					t.Errorf("%+q at a server with %+q gives %v, want a seat", clients, servers, p.View.Status.Err)
				}
			}
		})
	}
}

func TestServerRefusesPasswordsThatWouldNotGuardIt(t *testing.T) {
	for _, c := range []struct{ players, admins, want string }{
		{" \t", "", "nothing but blanks"},
		{strings.Repeat("x", 129), "", "longer than 128 characters"},
		{"", "1234567", "at least 8 characters"},
		{"", "  1234567  ", "at least 8 characters"},
		{"", "пароль", "at least 8 characters"},
		{"", "        ", "at least 8 characters"},
		{strings.Repeat("я", 128), "12345678", ""},
	} {
		config := walktest.Server()
		config.Password, config.AdminPassword = c.players, c.admins
		err := config.Validate()
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q and %q give %v, want %q", c.players, c.admins, err, c.want)
		}
	}
}

func TestTokenTakesItsSeatBackWithoutThePasswordAndGetsNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config, tokens := walktest.Server(), nettest.Tokens{}
		config.Password = "sesame"
		w := nettest.New(t, 1, config)
		first := walktest.Knock(w, netcode.ClientConfig{Password: "sesame", Tokens: tokens})
		first.Crash()
		second := walktest.Knock(w, netcode.ClientConfig{Tokens: tokens})
		if got, want := second.View.Status, first.View.Status.Seat; !second.Live() || got.Seat != want {
			t.Fatalf("the token gets seat %d, %v, want seat %d", got.Seat, got.Err, want)
		}
		second.Quit()
		w.Run(5 * time.Second)
		if err := walktest.Knock(w, netcode.ClientConfig{Tokens: tokens}).View.Status.Err; !errors.Is(err, netcode.ErrWrongPassword) {
			t.Errorf("once the seat is gone the token gives %v, want %v", err, netcode.ErrWrongPassword)
		}
	})
}

func TestCrowdFromOneHostWaitsItsTurnAndHoldsUpNobodyElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := walktest.Server()
		config.Password, config.MaxRooms = "sesame", 5
		w := nettest.New(t, 1, config)
		router := w.Plug(link.Config{})
		var crowd []*nettest.Player
		for range 64 {
			p := w.Join(netcode.ClientConfig{Password: "sesame", Thin: true}, link.Config{})
			p.ShareAddress(router)
			crowd = append(crowd, p)
		}
		waiting := func() (n int) {
			for _, p := range crowd {
				if !p.Live() {
					n++
				}
			}
			return n
		}
		w.Run(100 * time.Millisecond)
		w.Await("someone else to join", 400*time.Millisecond, w.Join(netcode.ClientConfig{Password: "sesame"}, link.Config{}).Live)
		if n := waiting(); n < 32 {
			t.Errorf("%d of the crowd are still waiting, want at least 32", n)
		}
		w.Await("the whole crowd", 4*time.Second, func() bool { return waiting() == 0 })
	})
}

func TestPasswordIsProvedOverEveryLinkInATimeThatTheSeedDecides(t *testing.T) {
	for name, limit := range map[string]time.Duration{
		"lan": 500 * time.Millisecond, "mobile": 5 * time.Second, "narrow": 5 * time.Second, "awful": 15 * time.Second,
	} {
		var over link.Config
		if err := over.Set(name); err != nil {
			t.Fatal(err)
		}
		for seed := range uint64(3) {
			var took [2]time.Duration
			for run := range took {
				synctest.Test(t, func(t *testing.T) {
					config := walktest.Server()
					config.Password = "sesame"
					w := nettest.New(t, seed, config)
					took[run] = w.Await("a seat over "+name, limit, w.Join(netcode.ClientConfig{Password: "sesame"}, over).Live)
				})
			}
			if took[0] != took[1] {
				t.Errorf("seed %d over %s: joining took %v, want the same time twice", seed, name, took)
			}
		}
	}
}

// A client does not try again once its proof has gone, so the server must wait for each step afresh.
func TestProofOutlastsTwoOutagesAtAnyOfItsSteps(t *testing.T) {
	for between := 20 * time.Millisecond; between < 500*time.Millisecond; between += 30 * time.Millisecond {
		synctest.Test(t, func(t *testing.T) {
			config := walktest.Server()
			config.Password = "sesame"
			w := nettest.New(t, 1, config)
			p := w.Join(netcode.ClientConfig{Password: "sesame"}, link.Config{RTT: 60 * time.Millisecond})
			unplug := func(after, length time.Duration) {
				w.Run(after)
				p.Link.SetUnplugged(true)
				w.Run(length)
				p.Link.SetUnplugged(false)
			}
			unplug(130*time.Millisecond, 2*time.Second) // the handshake is just done
			unplug(between, 3500*time.Millisecond)
			if !w.Until(8*time.Second, p.Live) {
				t.Errorf("with %v between the outages the join gives %v, want a seat", between, p.View.Status.Err)
			}
		})
	}
}
