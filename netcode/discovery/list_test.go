package discovery

import (
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/internal/beacon"
	"github.com/hindsight/hindsight/netcode/schema"
)

// No packet of these tests reaches a socket.

var (
	epoch   = time.Unix(1e9, 0)
	browser = netip.MustParseAddrPort("127.0.0.1:50000")
)

type still struct{}

func (still) Move(*netcode.Step) {}

func testGame(name string) *netcode.Game {
	fields := []schema.Field{{Name: "x", Max: 1}, {Name: "y", Max: 1}}
	return &netcode.Game{
		Name: name, NewModel: func([]byte) (netcode.Model, error) { return still{}, nil },
		Schema: &schema.Schema{
			Kinds:    []schema.Kind{{Name: "dot", Role: schema.Avatar, Fields: fields}},
			Controls: []schema.Control{{Name: "go", Max: 1}},
		},
	}
}

func complete(config netcode.ServerConfig) netcode.ServerConfig {
	if config.Game == nil {
		config.Game = testGame("dots")
	}
	config.NewRules = func(*netcode.Room) netcode.Rules { return netcode.BaseRules{} }
	return config
}

// fake is a real server, whose answers are returned rather than sent.
type fake struct {
	server *netcode.Server
	answer []byte
}

func newFake(t testing.TB, config netcode.ServerConfig) *fake {
	t.Helper()
	f := &fake{}
	var err error
	f.server, err = netcode.NewServer(complete(config), epoch, func(_ netip.AddrPort, p []byte) { f.answer = append(f.answer, p...) })
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *fake) ask(now time.Time, from netip.AddrPort, packet []byte) []byte {
	f.answer = nil
	f.server.Receive(now, from, packet)
	return f.answer
}

func host(n int) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 1, byte(n >> 8), byte(n)}), firstPort)
}

// search is a list, and the time.
type search struct {
	list
	now time.Time
}

func newSearch() *search { return &search{list{game: testGame("dots").Fingerprint()}, epoch} }

type reply struct {
	from *fake
	host int
}

// round sends a query, which the servers answer in turn, 5 ms apart. It returns the list just before the next one.
func (s *search) round(replies ...reply) []Server {
	query := s.query(s.now)
	for i, r := range replies {
		s.receive(s.now.Add(time.Duration(i+1)*5*time.Millisecond), host(r.host), r.from.ask(s.now, browser, query))
	}
	s.now = s.now.Add(queryInterval)
	return s.servers(s.now)
}

func wantListed(t *testing.T, got []Server, hosts ...int) {
	t.Helper()
	if !slices.EqualFunc(got, hosts, func(s Server, n int) bool { return s.Addr == host(n) }) {
		t.Fatalf("the list is %+v, want the hosts %v", got, hosts)
	}
}

func TestServersDescribeThemselves(t *testing.T) {
	ours := newFake(t, netcode.ServerConfig{
		Name: "Ada's\n\x1b\u202e名", Title: strings.Repeat("図", 40), MaxPlayers: 4, MaxRooms: 3, Password: "word",
	})
	theirs := newFake(t, netcode.ServerConfig{Game: testGame("lines")})
	want := []Server{
		{
			Addr:       host(1),
			Name:       "Ada's 名",
			Map:        strings.Repeat("図", 32),
			MaxPlayers: 12,
			Ping:       5 * time.Millisecond,
			Password:   true,
			Compatible: true,
		},
		{Addr: host(2), MaxPlayers: 16, Ping: 10 * time.Millisecond},
	}
	if got := newSearch().round(reply{ours, 1}, reply{theirs, 2}); !slices.Equal(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestServerOfALaterVersionIsListedAsIncompatible(t *testing.T) {
	s := newSearch()
	a, _ := beacon.ReadAnswer(newFake(t, netcode.ServerConfig{Name: "new"}).ask(epoch, browser, s.query(epoch)))
	a.Version++
	s.receive(epoch, host(1), append(a.Packet(), "more fields"...))
	if got := s.servers(epoch); len(got) != 1 || got[0].Compatible || got[0].Name != "new" {
		t.Errorf("the list is %+v", got)
	}
}

func TestListKeepsItsOrderOutlastsLossAndForgetsTheSilent(t *testing.T) {
	s, a, b := newSearch(), reply{newFake(t, netcode.ServerConfig{}), 9}, reply{newFake(t, netcode.ServerConfig{}), 1}
	wantListed(t, s.round(a, b), 9, 1)
	wantListed(t, s.round(b, a), 9, 1)
	for range 3 {
		wantListed(t, s.round(b), 9, 1)
	}
	wantListed(t, s.round(b), 1)
	wantListed(t, s.servers(s.now.Add(forgetAfter)))
}

func TestServerWithTwoAddressesIsListedOnceAndMovesOnlyWhenOneFails(t *testing.T) {
	s, server := newSearch(), newFake(t, netcode.ServerConfig{})
	cable, wifi := reply{server, 1}, reply{server, 2}
	wantListed(t, s.round(cable, wifi), 1)
	for range 5 {
		wantListed(t, s.round(wifi, cable), 1)
	}
	wantListed(t, s.round(wifi), 1)
	wantListed(t, s.round(wifi), 1)
	wantListed(t, s.round(wifi), 2)
}

func TestRestartedServerTakesThePlaceOfTheOld(t *testing.T) {
	s := newSearch()
	s.round(reply{newFake(t, netcode.ServerConfig{Name: "old"}), 1}, reply{newFake(t, netcode.ServerConfig{}), 2})
	got := s.round(reply{newFake(t, netcode.ServerConfig{Name: "new"}), 1})
	wantListed(t, got, 1, 2)
	if got[0].Name != "new" {
		t.Errorf("the list is %+v", got)
	}
}

func TestAnswersThatWereNotAskedForAreIgnored(t *testing.T) {
	s, server := newSearch(), newFake(t, netcode.ServerConfig{})
	answer := server.ask(epoch, browser, s.query(epoch))
	s.receive(epoch, host(1), server.ask(epoch, browser, newSearch().query(epoch)))
	s.receive(epoch, netip.AddrPortFrom(host(1).Addr(), LastPort+1), answer)
	for cut := range len(answer) {
		s.receive(epoch, host(1), answer[:cut])
	}
	wantListed(t, s.servers(epoch))
	s.receive(epoch, host(1), answer)
	wantListed(t, s.servers(epoch), 1)
}

func TestListIsBounded(t *testing.T) {
	s := newSearch()
	nonce, _ := beacon.ReadQuery(s.query(epoch))
	for n := range 1000 {
		s.receive(epoch, host(n), beacon.Answer{Nonce: nonce, Server: uint64(n)}.Packet())
	}
	if got := s.servers(epoch); len(got) != maxServers || got[0].Addr != host(0) {
		t.Errorf("%d servers are listed", len(got))
	}
}

func TestServerLimitsItsAnswers(t *testing.T) {
	server, query := newFake(t, netcode.ServerConfig{}), newSearch().query(epoch)
	answers := func(now time.Time, from func(int) netip.AddrPort) (count int) {
		for i := range 1000 {
			if server.ask(now, from(i), query) != nil {
				count++
			}
		}
		return count
	}
	oneHost := func(i int) netip.AddrPort { return netip.AddrPortFrom(browser.Addr(), uint16(1+i)) }
	got := []int{answers(epoch, oneHost), answers(epoch, host), answers(epoch.Add(time.Second), oneHost)}
	if want := []int{10, 240, 10}; !slices.Equal(got, want) {
		t.Errorf("answers: %v, want %v", got, want)
	}
	server.server.Close(epoch)
	if answers(epoch.Add(time.Minute), host) != 0 {
		t.Error("a closed server answers")
	}
}

func TestQueriesGoToLoopbackAndEachSubnetOnce(t *testing.T) {
	on := func(prefix string, broadcasts bool) network {
		return network{netip.MustParsePrefix(prefix), broadcasts}
	}
	got := targets([]network{
		on("192.0.2.5/24", true), on("192.0.2.6/24", true), on("198.18.3.4/15", true), on("203.0.113.1/24", false),
	})
	if want := []netip.Addr{loopback, netip.MustParseAddr("192.0.2.255"), netip.MustParseAddr("198.19.255.255")}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// FuzzPacket gives any bytes to a server with the longest texts, and to a browser that has asked for them.
func FuzzPacket(f *testing.F) {
	longest := netcode.ServerConfig{Name: strings.Repeat("n", beacon.MaxName), Title: strings.Repeat("t", 1000)}
	nonce := beacon.Nonce{1}
	answer := beacon.Answer{Nonce: nonce, Name: "xxxxxxxx", Title: "map"}.Packet()
	f.Add(beacon.Query(nonce))
	f.Add(beacon.Query(nonce)[:64])
	f.Add(answer)
	f.Add([]byte(strings.Replace(string(answer), "xxxxxxxx", "a\n\x1b\u202e\xffb", 1)))
	server, now := newFake(f, longest), epoch
	f.Fuzz(func(t *testing.T, packet []byte) {
		now = now.Add(time.Second)
		if answer := server.ask(now, browser, packet); len(answer) > len(packet) {
			t.Errorf("%d bytes were answered with %d", len(packet), len(answer))
		} else if _, ok := beacon.ReadAnswer(answer); ok && server.ask(now, browser, answer) != nil {
			t.Error("an answer was answered, so two servers could keep each other busy")
		}
		l := list{queries: []query{{nonce, now}}}
		l.receive(now, host(1), packet)
		for _, s := range l.servers(now) {
			text := s.Name + s.Map
			if !utf8.ValidString(text) || len(s.Name) > beacon.MaxName || len(s.Map) > beacon.MaxTitle ||
				strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) && r != '\u200d' }) {
				t.Errorf("%+q is listed", text)
			}
		}
	})
}
