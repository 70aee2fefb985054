package server_test

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	shove "github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/pairtest"
	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/forge"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

func wantCalls(t *testing.T, m *pairtest.Match, want string) {
	t.Helper()
	if got := strings.Join(m.Calls, ", "); got != want {
		t.Errorf("the rules were called with %q, want %q", got, want)
	}
	m.Calls = nil
}

func wantSeated(t *testing.T, m *pairtest.Match, want ...string) {
	t.Helper()
	if got := m.Names(); !slices.Equal(got, want) {
		t.Errorf("the roster is %q, want %q", got, want)
	}
}

func wantReason(t *testing.T, err error, reason core.Reason, words string) {
	t.Helper()
	if !errors.Is(err, reason) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want %s with %q", err, reason.Name(), words)
	}
}

// wantBothSteer has each player move their own way, and checks that the server's pucks do.
func wantBothSteer(t *testing.T, m *pairtest.Match) {
	t.Helper()
	m.Couch.Input = shove.Def.Pack(shove.Input{GoX: 1})
	m.Couch.PartnerInput = shove.Def.Pack(shove.Input{GoY: -1})
	m.Await("both to steer", 3*time.Second, func() bool {
		ann, bob := m.Puck(m.Ann), m.Puck(m.Bob)
		return ann.GoX == 1 && ann.GoY == 0 && bob.GoX == 0 && bob.GoY == -1
	})
	m.Couch.Input = schema.Input{}
	m.Couch.PartnerInput = schema.Input{}
	m.Await("both to let go", 3*time.Second, func() bool { return m.Puck(m.Ann).GoX == 0 && m.Puck(m.Bob).GoY == 0 })
}

func sayAsBob(t *testing.T, m *pairtest.Match, text string) {
	t.Helper()
	if _, err := shove.Say.Send(m.Couch.Client.Partner(), shove.Words{Text: text}); err != nil {
		t.Fatal(err)
	}
}

func TestAPartnerIsAnOrdinarySeatOnTheSameConnection(t *testing.T) {
	pairtest.Play(t, pairtest.Setting{}, func(t *testing.T, m *pairtest.Match) {
		if n := m.Server.Connections(); n != 1 {
			t.Errorf("the server has %d connections, want 1", n)
		}
		cy := m.Stranger("Cy")
		m.Run(time.Second)
		wantCalls(t, m, "join 1, join 2, join 3")
		bob, listed := cy.View.Player(m.Bob)
		if !listed || bob.Name != "Bob" || bob.Away || bob.Ping == 0 || cy.View.Item(shove.Pucks.ID(m.Bob)) == nil {
			t.Errorf("another player has Bob as %+v, want him present, with a ping and a puck", bob)
		}
		first, _ := m.Room.Member(m.Ann)
		second, _ := m.Room.Member(m.Bob)
		if first.Partner != m.Bob || second.Partner != m.Ann || first.Addr != second.Addr {
			t.Errorf("the members are %+v and %+v, want partners at one address", first, second)
		}
		wantBothSteer(t, m)
	})
}

func TestAGameMustAllowPartners(t *testing.T) {
	if game.New().AllowPartner {
		t.Error("the arena hides things, and allows partners")
	}
	forbid := func(c *server.Config) { c.Game.AllowPartner = false }
	pairtest.Play(t, pairtest.Setting{Alone: true, Server: forbid}, func(t *testing.T, m *pairtest.Match) {
		wantReason(t, m.AddBob(""), core.ErrRefused, "one player for each connection")
		wantSeated(t, m, "Ann")
		if !m.Couch.Live() {
			t.Errorf("the first player is %+v, want live", m.Couch.View.Status)
		}
	})
}

func TestAPartnerIsRefusedAsANewcomerWouldBe(t *testing.T) {
	refuse := func(_ context.Context, who server.Applicant) (string, error) {
		if who.Partner {
			return "", server.Refusal("members only")
		}
		return "", nil
	}
	hang := func(ctx context.Context, who server.Applicant) (string, error) {
		if who.Partner {
			<-ctx.Done()
		}
		return "", ctx.Err()
	}
	bar := func(who server.Applicant) string {
		if who.Name == "Bob" {
			return "you are banned"
		}
		return ""
	}
	for name, c := range map[string]struct {
		change func(*server.Config)
		reason core.Reason
		words  string
	}{
		"a full room":      {func(c *server.Config) { c.MaxPlayers, c.MaxRooms = 1, 2 }, core.ErrFull, ""},
		"a limit per host": {func(c *server.Config) { c.MaxPerHost = 1 }, core.ErrHostFull, ""},
		"Admit":            {func(c *server.Config) { c.Admit = refuse }, core.ErrRefused, "members only"},
		"a silent Admit":   {func(c *server.Config) { c.Admit = hang }, core.ErrRefused, "could not check"},
		"a ban":            {func(c *server.Config) { c.Bar = bar }, core.ErrRefused, "you are banned"},
	} {
		t.Run(name, func(t *testing.T) {
			pairtest.Play(t, pairtest.Setting{Alone: true, Server: c.change}, func(t *testing.T, m *pairtest.Match) {
				wantReason(t, m.AddBob(""), c.reason, c.words)
				wantCalls(t, m, "join 1")
			})
		})
	}
	t.Run("a server that drains", func(t *testing.T) {
		pairtest.Play(t, pairtest.Setting{Alone: true}, func(t *testing.T, m *pairtest.Match) {
			m.Server.Drain()
			wantReason(t, m.AddBob(""), core.ErrShutdown, "nobody new")
		})
	})
}

func TestAPartnerTakesUpASeatUntilTheyHaveLeft(t *testing.T) {
	two := func(c *server.Config) { c.MaxPlayers = 2 }
	pairtest.Play(t, pairtest.Setting{Server: two}, func(t *testing.T, m *pairtest.Match) {
		late := m.Join(client.Config{Name: "Cy"}, link.Config{})
		m.Run(time.Second)
		wantReason(t, late.View.Status.Err, core.ErrFull, "")
		_ = m.Couch.Client.Partner().Close()
		m.Run(4 * time.Second)
		m.Stranger("Di")
		wantSeated(t, m, "Ann", "Di")
	})
}

func TestAPartnerNeedsNoPasswordAndHasAnAccountOfTheirOwn(t *testing.T) {
	var asked server.Applicant
	setting := pairtest.Setting{
		Alone: true,
		Server: func(c *server.Config) {
			c.Password = "sesame"
			c.Admit = func(_ context.Context, who server.Applicant) (string, error) {
				asked = who
				return "account of " + who.Credential, nil
			}
		},
		Client: func(c *client.Config) { c.Password, c.Credential = "sesame", "ann" },
	}
	pairtest.Play(t, setting, func(t *testing.T, m *pairtest.Match) {
		err := m.AddBob("bob")
		bob, _ := m.Room.Member(m.Bob)
		if err != nil || bob.Account != "account of bob" || !asked.Partner || asked.Beside != "account of ann" {
			t.Errorf("got %+v and %v after Admit was shown %+v, want Bob's account beside Ann's", bob, err, asked)
		}
	})
}

func TestAPartnerWhoQuitsLingersAndCanTakeTheSeatBack(t *testing.T) {
	pairtest.Play(t, pairtest.Setting{}, func(t *testing.T, m *pairtest.Match) {
		sayAsBob(t, m, "one")
		_ = m.Couch.Client.Partner().Close()
		m.Run(time.Second)
		wantCalls(t, m, "join 1, join 2, request 2, away 2")
		if _, err := shove.Say.Send(m.Couch.Client.Partner(), shove.Words{}); !errors.Is(err, client.ErrNoPartner) {
			t.Errorf("a request without a partner gives %v, want ErrNoPartner", err)
		}
		m.MustAddBob()
		sayAsBob(t, m, "two")
		wantBothSteer(t, m)
		wantCalls(t, m, "resume 2, request 2")

		_ = m.Couch.Client.Partner().Close()
		m.Run(4 * time.Second)
		wantCalls(t, m, "away 2, leave 2")
		m.MustAddBob()
		wantBothSteer(t, m)
		wantCalls(t, m, "join 3")

		m.Stranger("Cy")
		m.Couch.Quit()
		m.Run(4 * time.Second)
		wantCalls(t, m, "join 4, away 1, away 3, leave 3, leave 1")
	})
}

func TestAKickedPartnerGoesAloneAndAKickedFirstPlayerTakesThem(t *testing.T) {
	pairtest.Play(t, pairtest.Setting{}, func(t *testing.T, m *pairtest.Match) {
		m.Stranger("Cy")
		m.Arrange(func() { _ = m.Room.Kick(m.Bob, "behave") })
		m.Run(time.Second)
		status := m.Couch.View.Status
		wantReason(t, status.PartnerErr, core.ErrRemoved, "behave")
		if !m.Couch.Live() || status.Partner != 0 {
			t.Errorf("the couch is %+v, want live without a partner", status)
		}
		wantSeated(t, m, "Ann", "Cy")

		m.MustAddBob()
		m.Calls = nil
		m.Arrange(func() { _ = m.Room.Kick(m.Ann, "both of you") })
		m.Run(time.Second)
		wantReason(t, m.Couch.View.Status.Err, core.ErrRemoved, "both of you")
		wantCalls(t, m, "leave 4, leave 1")
	})
}

func TestAPartnerWhoIsKickedDuringAnOutageLearnsWhy(t *testing.T) {
	pairtest.Play(t, pairtest.Setting{}, func(t *testing.T, m *pairtest.Match) {
		m.Couch.Link.SetUnplugged(true)
		m.Run(6 * time.Second)
		m.Arrange(func() { _ = m.Room.Kick(m.Bob, "behave") })
		m.Couch.Link.SetUnplugged(false)
		m.Await("a resume", 5*time.Second, m.Couch.Live)
		wantReason(t, m.Couch.View.Status.PartnerErr, core.ErrRemoved, "behave")
	})
}

func TestOnlyTheIdleOneOfAPairMakesWay(t *testing.T) {
	crowded := func(c *server.Config) { c.MaxPlayers, c.MaxIdle = 2, 2*time.Second }
	for _, bobPlays := range []bool{false, true} {
		pairtest.Play(t, pairtest.Setting{Server: crowded}, func(t *testing.T, m *pairtest.Match) {
			m.Couch.MoveTo(netip.MustParseAddr("192.0.2.1")) // nobody on the server's own computer is ever idle
			frames := 0
			restless := func(*client.Client, *core.View) schema.Input {
				frames++
				return shove.Def.Pack(shove.Input{GoX: int32(frames/10%2*2 - 1)})
			}
			if bobPlays {
				m.Couch.PartnerPilot = restless
			} else {
				m.Couch.Pilot = restless
			}
			m.Run(6 * time.Second)
			m.Join(client.Config{Name: "Cy"}, link.Config{})
			m.Run(time.Second)
			if bobPlays {
				wantSeated(t, m, "Ann", "Bob") // Ann would take him with her
				return
			}
			wantSeated(t, m, "Ann", "Cy")
			wantReason(t, m.Couch.View.Status.PartnerErr, core.ErrRemoved, "idle")
		})
	}
}

func TestBothSeatsOutlastWhatOneDoes(t *testing.T) {
	for name, mishap := range map[string]func(*pairtest.Match){
		"an outage": func(m *pairtest.Match) {
			m.Couch.Link.SetUnplugged(true)
			m.Run(6 * time.Second)
			m.Couch.Link.SetUnplugged(false)
		},
		"a new address": func(m *pairtest.Match) { m.Couch.ChangeAddress() },
		"a relaunch": func(m *pairtest.Match) {
			m.Run(2 * time.Second)
			m.Couch.Crash()
			m.Run(2 * time.Second)
			m.Couch.Relaunch()
		},
		"a new map": func(m *pairtest.Match) { m.Arrange(func() { _ = m.Room.ChangeSetup([]byte("another")) }) },
		"a crash of the server": func(m *pairtest.Match) {
			m.Crash()
			m.Run(time.Second)
			m.Restart(m.Config())
		},
	} {
		t.Run(name, func(t *testing.T) {
			saved := func(c *server.Config) { c.Checkpoints = t.TempDir() }
			pairtest.Play(t, pairtest.Setting{Link: "mobile", Server: saved}, func(t *testing.T, m *pairtest.Match) {
				m.Calls = nil
				sayAsBob(t, m, "before")
				mishap(m)
				m.Run(3 * time.Second)
				m.AwaitBoth()
				sayAsBob(t, m, "after")
				wantBothSteer(t, m)
				m.Run(2 * time.Second)

				wantSeated(t, m, "Ann", "Bob")
				count := func(call string) int { return strings.Count(strings.Join(m.Calls, ","), call) }
				if count("request 2") != 2 || count("join") != 0 || count("away 2") != count("resume 2") {
					t.Errorf("the rules were called with %q, want two requests, no join, and Bob back", m.Calls)
				}
				tickets := m.Couch.View.PartnerTickets
				if len(tickets) == 0 || slices.ContainsFunc(tickets, func(k core.Ticket) bool { return !k.Settled || k.Refusal != "" }) {
					t.Errorf("Bob's tickets are %+v, want all done", tickets)
				}
			})
		})
	}
}

func TestBothSeatsExpireTogether(t *testing.T) {
	brief := func(c *server.Config) { c.Grace = 3 * time.Second }
	pairtest.Play(t, pairtest.Setting{Server: brief}, func(t *testing.T, m *pairtest.Match) {
		m.Couch.Crash()
		m.Run(4 * time.Second)
		wantCalls(t, m, "join 1, join 2, away 1, away 2, leave 2, leave 1")
	})
}

func TestAWishThatAnOutageSwallowsIsMadeAgain(t *testing.T) {
	pairtest.Play(t, pairtest.Setting{Alone: true}, func(t *testing.T, m *pairtest.Match) {
		m.Couch.ChangeAddress()
		m.MustAddBob()
		m.Couch.ChangeAddress()
		_ = m.Couch.Client.Partner().Close()
		m.Run(6 * time.Second)
		wantSeated(t, m, "Ann")
	})
}

func TestAPairIsSentWhatEitherMaySeeAndNoMore(t *testing.T) {
	pairtest.Play(t, pairtest.Setting{}, func(t *testing.T, m *pairtest.Match) {
		cy := m.Stranger("Cy")
		cySeat := cy.View.Status.Seat
		sent := func(seat schema.Seat) *shove.Puck { return shove.Pucks.For(&m.Snapshot, seat) }
		m.Put(m.Ann, -6, 3)
		m.Put(m.Bob, -6, -3)
		m.Put(cySeat, 6, 3)
		m.Run(time.Second)

		fire := shove.Def.Pack(shove.Input{Fire: true, Aim: 1.57})
		m.Couch.Input, cy.Input = fire, fire
		m.Couch.PartnerInput = shove.Def.Pack(shove.Input{Fire: true, Aim: -1.57})
		m.Run(400 * time.Millisecond)
		if sent(m.Ann).Reload == 0 || sent(m.Bob).Reload == 0 || sent(cySeat).Reload != 0 || m.Puck(cySeat).Reload == 0 {
			t.Errorf("the couch has reloads of %d, %d and %d, want its own two alone",
				sent(m.Ann).Reload, sent(m.Bob).Reload, sent(cySeat).Reload)
		}

		cy.Input = shove.Def.Pack(shove.Input{Cloak: true})
		m.Run(time.Second)
		if sent(cySeat) != nil {
			t.Error("the couch is sent a cloaked puck that is far from both")
		}
		m.Put(m.Bob, 4, 3)
		m.Run(time.Second)
		if sent(cySeat) == nil {
			t.Error("the couch is not sent a cloaked puck that is beside Bob")
		}
		_ = m.Couch.Client.Partner().Close()
		m.Run(time.Second)
		if sent(cySeat) != nil {
			t.Error("the couch still sees through the eyes of a partner who has quit")
		}
	})
}

func TestAPairGetsEachEventOnce(t *testing.T) {
	pairtest.Play(t, pairtest.Setting{}, func(t *testing.T, m *pairtest.Match) {
		cy := m.Stranger("Cy").View.Status.Seat
		tell := func(text string, to ...schema.Seat) {
			_ = m.Room.Tell(core.Event{Among: schema.GroupOf(to...), Data: text})
		}
		m.Arrange(func() {
			_ = m.Room.Tell(core.Event{Data: "all"})
			tell("bob", m.Bob)
			tell("both", m.Ann, m.Bob)
			tell("cy", cy)
			_ = m.Room.Announce(m.Bob, core.Event{Data: "result"})
		})
		m.Run(time.Second)
		m.Couch.Crash()
		m.Couch.Relaunch() // it would get the announcement again, had it sent no receipt
		m.Run(2 * time.Second)
		var got []string
		for _, e := range m.Events {
			got = append(got, e.Data)
		}
		if want := []string{"all", "bob", "both", "result"}; !slices.Equal(got, want) {
			t.Errorf("the couch was sent %q, want %q", got, want)
		}
	})
}

// blasting has every shot strike all the other pucks, and lets nobody see another's.
type blasting struct {
	server.Rules
	room *server.Room
}

func (blasting) Sees(schema.Seat, *schema.Entity) bool { return false }

func (b blasting) Tick(fired []*core.Verdict) {
	for _, v := range fired {
		v.Trace = core.Trace{Form: core.FormCircle, To: core.Point{X: shove.Ring}}
		for e, puck := range shove.Pucks.All(b.room.State()) {
			at := core.Point(puck.At())
			if e.Owner != v.Shooter {
				pose := core.Pose{ID: e.ID, Kind: e.Kind, Owner: e.Owner, Life: e.Life, At: at, Now: at, Avatar: true, Hits: 1}
				v.Trace.Poses = append(v.Trace.Poses, pose)
			}
		}
		v.Trace.Rank()
	}
}

func TestOneHitOnBothPlayersTellsBothInOneVerdict(t *testing.T) {
	blast := func(c *server.Config) {
		newRules := c.NewRules
		c.NewRules = func(room *server.Room) server.Rules { return blasting{newRules(room), room} }
	}
	pairtest.Play(t, pairtest.Setting{Server: blast}, func(t *testing.T, m *pairtest.Match) {
		cy := m.Stranger("Cy")
		di := m.Stranger("Di").View.Status.Seat
		m.Run(time.Second)
		cy.Input = shove.Def.Pack(shove.Input{Fire: true})
		m.Run(time.Second)
		if len(m.Verdicts) != 1 {
			t.Fatalf("the couch was sent %d verdicts, want 1", len(m.Verdicts))
		}
		trace := &m.Verdicts[0].Trace
		if !trace.StrikesSeat(m.Ann) || !trace.StrikesSeat(m.Bob) || trace.StrikesSeat(di) {
			t.Errorf("the verdict has %+v, want the two at the couch and nobody hidden", trace.Poses)
		}
	})
}

func TestAPartnerWhomNoCheckpointHadIsToldOfTheRestart(t *testing.T) {
	saved := func(c *server.Config) { c.Checkpoints = t.TempDir() }
	pairtest.Play(t, pairtest.Setting{Alone: true, Server: saved}, func(t *testing.T, m *pairtest.Match) {
		m.SetDisk(900*time.Millisecond, nil)
		m.MustAddBob()
		m.Crash()
		m.SetDisk(0, nil)
		m.Restart(m.Config())
		m.Run(4 * time.Second)
		wantReason(t, m.Couch.View.Status.PartnerErr, core.ErrRestarted, "")
		m.MustAddBob()
		wantBothSteer(t, m)
	})
}

func TestAClientCannotPlayASeatThatIsNotItsPartner(t *testing.T) {
	pairtest.Play(t, pairtest.Setting{}, func(t *testing.T, m *pairtest.Match) {
		liar := forge.Lie(m.World, "Liar", link.Config{})
		m.Run(200 * time.Millisecond)
		m.Calls = nil
		request := protocol.PartnerRequest{Seat: m.Bob, Request: protocol.Request{ID: 1}}
		liar.Write(protocol.Forge(protocol.TypePartnerRequest, request.Code))
		m.Run(200 * time.Millisecond)
		wantCalls(t, m, "")

		for serial := range uint64(2 * protocol.WishBurst) {
			wish := protocol.PartnerWish{Serial: serial, Wanted: serial%2 == 0}
			liar.Write(protocol.Forge(protocol.TypePartnerWish, wish.Code))
		}
		m.Run(200 * time.Millisecond)
		wantReason(t, liar.Closed(), core.ErrFlood, "")
	})
}
