package fleet

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/walktest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host/internal/monitor"
	"github.com/hindsight/hindsight/netcode/hosts"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// rig is real members on loopback, each with two rooms of two seats, and a password.
type rig struct {
	t       *testing.T
	file    string
	members []*netcode.Listener
	webs    []*httptest.Server
}

func newRig(t *testing.T, members int) *rig {
	t.Parallel()
	r, lines := &rig{t: t, file: filepath.Join(t.TempDir(), "fleet")}, "\ufeff# by the engine\r\n\r\nhalf a line too\r\n"
	for range members {
		config := walktest.Server()
		config.MaxRooms = 2
		config.MaxPlayers = 2
		config.Password = "barley"
		m := monitor.New(&config, "")
		server := must(netcode.Listen("127.0.0.1:0", config))
		web := httptest.NewServer(m.Handler(server.Status))
		t.Cleanup(func() { web.Close(); _ = server.Close() })
		r.members, r.webs, lines = append(r.members, server), append(r.webs, web), lines+fmt.Sprintf("%v %v\r\n", server.Addr(), web.Listener.Addr())
	}
	must(0, os.WriteFile(r.file, []byte(lines), 0o600))
	return r
}

func (r *rig) front() *netcode.Listener {
	members := must(Watch(r.t.Context(), r.file, slog.New(slog.DiscardHandler)))
	front := must(netcode.Listen("127.0.0.1:0", netcode.ServerConfig{Game: walktest.Server().Game, Route: members.Route}))
	r.t.Cleanup(func() { _ = front.Close() })
	return front
}

func (r *rig) dial(front *netcode.Listener, name, room string) *netcode.Client {
	client := must(netcode.Dial(r.t.Context(), front.Addr().String(), netcode.ClientConfig{Game: walktest.Server().Game, Name: name, Room: room, Password: "barley"}, nil))
	r.t.Cleanup(func() { _ = client.Close() })
	return client
}

// outcome waits until a client plays, or has been refused.
func (r *rig) outcome(c *netcode.Client) error {
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if status := c.Status(); status.Phase == netcode.Live || status.Phase == netcode.Closed {
			return status.Err
		}
	}
	return context.DeadlineExceeded
}

// where returns the member that has a player, or -1.
func (r *rig) where(name string) int {
	return slices.IndexFunc(r.members, func(m *netcode.Listener) bool {
		return slices.ContainsFunc(m.Status().Rooms, func(room netcode.RoomStatus) bool {
			return slices.ContainsFunc(room.Players, func(p netcode.PlayerStatus) bool { return p.Name == name })
		})
	})
}

func TestTwoWhoNameANewRoomAtOnceLandTogetherThroughAnyFront(t *testing.T) {
	r := newRig(t, 3)
	one, other := r.front(), r.front()
	var clients []*netcode.Client
	for _, room := range []string{"attic", "cellar"} {
		clients = append(clients, r.dial(one, room+" a", room), r.dial(other, room+" b", strings.ToUpper(room)))
	}
	for _, c := range clients {
		must(0, r.outcome(c))
	}
	_, _ = one.Close(), other.Close()
	time.Sleep(100 * time.Millisecond)
	if r.where("attic a") != r.where("attic b") || r.where("cellar a") != r.where("cellar b") || r.where("attic a") < 0 || r.outcome(clients[0]) != nil {
		t.Errorf("they are on %d, %d, %d and %d", r.where("attic a"), r.where("attic b"), r.where("cellar a"), r.where("cellar b"))
	}
	if err := r.outcome(r.dial(r.front(), "third", "attic")); !errors.Is(err, netcode.ErrFull) {
		t.Errorf("a third for the full room got %v", err)
	}
}

func TestACrowdFillsEverySeatOfTheMembersThatAreUpAndThenIsTold(t *testing.T) {
	r := newRig(t, 4)
	front := r.front()
	r.members[0].Drain() // the front has yet to hear of either
	r.webs[1].Close()
	_ = r.members[1].Close()
	var clients []*netcode.Client
	for range 8 {
		clients = append(clients, r.dial(front, "", ""))
	}
	for _, c := range clients {
		must(0, r.outcome(c))
	}
	if err := r.outcome(r.dial(front, "late", "")); !errors.Is(err, netcode.ErrFull) || len(r.members[0].Status().Rooms) > 0 {
		t.Errorf("the ninth got %v", err)
	}
	must(0, os.WriteFile(r.file, nil, 0o600))
	time.Sleep(2 * pollInterval)
	if err := r.outcome(r.dial(front, "later", "")); !strings.Contains(fmt.Sprint(err), "none of its servers takes players") {
		t.Errorf("with no members: %v", err)
	}
}

func TestSomeoneWhoseSeatIsKeptGoesBackToItEvenOnADrainingMember(t *testing.T) {
	kept, idle := netip.MustParseAddrPort("127.0.0.1:1"), netip.MustParseAddrPort("127.0.0.1:2")
	f := &Fleet{members: map[listing]*member{
		{game: "a"}: {addr: kept, status: &status{1, 2, true, []room{{"1", []player{{Name: "Ada", Away: true}}}}}},
		{game: "b"}: {addr: idle, status: &status{MaxRooms: 1, MaxPlayers: 2}},
	}}
	for name, want := range map[string]netip.AddrPort{"Ada": kept, "Bo": idle} {
		if got, err := f.Route(netcode.Applicant{Name: name}); got != want {
			t.Errorf("%s goes to %v (%v)", name, got, err)
		}
	}
}

func TestNamesakeOfSomeoneAwayIsSentElsewhereOnceRefused(t *testing.T) {
	kept, idle := netip.MustParseAddrPort("127.0.0.1:1"), netip.MustParseAddrPort("127.0.0.1:2")
	f := &Fleet{members: map[listing]*member{
		{game: "a"}: {addr: kept, status: &status{1, 2, true, []room{{"1", []player{{Name: "Player", Away: true}}}}}},
		{game: "b"}: {addr: idle, status: &status{MaxRooms: 1, MaxPlayers: 2}},
	}}
	for _, want := range []netip.AddrPort{kept, idle} {
		if got, err := f.Route(netcode.Applicant{}); got != want {
			t.Errorf("they go to %v (%v), want %v", got, err, want)
		}
	}
}

func TestOneHostCannotBookEveryRoom(t *testing.T) {
	f := &Fleet{members: map[listing]*member{
		{game: "a"}: {addr: netip.MustParseAddrPort("198.51.100.1:7421"), status: &status{MaxRooms: 8, MaxPlayers: 2}},
	}}
	for i := range 100 {
		_, _ = f.Route(netcode.Applicant{Addr: netip.MustParseAddrPort("192.0.2.1:9"), Room: fmt.Sprint("room ", i)})
	}
	if n := len(f.members[listing{game: "a"}].sent); n == 0 || n >= 8 {
		t.Errorf("one host has booked %d of 8 rooms, want some but not all", n)
	}
	if _, err := f.Route(netcode.Applicant{Addr: netip.MustParseAddrPort("192.0.2.2:9"), Room: "attic"}); err != nil {
		t.Errorf("another host gets %v", err)
	}
}

func TestTheInternetIsNeverSentToAPrivateAddress(t *testing.T) {
	private, public := netip.MustParseAddrPort("10.0.0.11:7421"), netip.MustParseAddrPort("198.51.100.1:7421")
	var log strings.Builder
	f := &Fleet{log: slog.New(slog.NewTextHandler(&log, nil)), members: map[listing]*member{
		{game: "a"}: {addr: private, status: &status{MaxRooms: 8, MaxPlayers: 2}},
	}}
	f.privateWarnings.First = 1
	stranger := netcode.Applicant{Addr: netip.MustParseAddrPort("203.0.113.7:50000")}
	neighbour := netcode.Applicant{Addr: netip.MustParseAddrPort("10.0.0.9:50000")}
	if got, err := f.Route(stranger); got.IsValid() || !strings.Contains(fmt.Sprint(err), "from the internet") {
		t.Errorf("a stranger is sent to %v (%v), want a refusal that says why", got, err)
	}
	if !strings.Contains(log.String(), "public game addresses") {
		t.Errorf("the log is %q, want the remedy in it", &log)
	}
	relayed := netcode.Applicant{Addr: netip.AddrPortFrom(neighbour.Addr.Addr(), hosts.FirstRelayedPort)}
	if got, _ := f.Route(relayed); got.IsValid() {
		t.Errorf("a neighbour of the relay is sent to %v, want a refusal", got)
	}
	if got, err := f.Route(neighbour); got != private {
		t.Errorf("a neighbour is sent to %v (%v), want %v", got, err, private)
	}
	f.members[listing{game: "b"}] = &member{addr: public, status: &status{MaxRooms: 1, MaxPlayers: 2}}
	if got, err := f.Route(stranger); got != public {
		t.Errorf("a stranger is sent to %v (%v), want %v", got, err, public)
	}
}

func TestAnIdlersSeatIsOfferedOnlyWhenNoOtherIsFree(t *testing.T) {
	addr := func(port uint16) netip.AddrPort { return netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), port) }
	busy, idle, empty := addr(1), addr(2), addr(3)
	f := &Fleet{members: map[listing]*member{
		{game: "a"}: {addr: busy, status: &status{1, 1, false, []room{{"cellar", []player{{Name: "Ada"}}}}}},
		{game: "b"}: {addr: idle, status: &status{1, 1, false, []room{{"attic", []player{{Name: "Bo", Idle: true}}}}}},
		{game: "c"}: {addr: empty, status: &status{MaxRooms: 1, MaxPlayers: 1}},
	}}
	for i, c := range []struct {
		room string
		want netip.AddrPort // zero for a refusal
	}{{room: "attic", want: idle}, {room: "cellar"}, {want: empty}, {want: idle}, {room: "porch"}} {
		if got, err := f.Route(netcode.Applicant{Room: c.room}); got != c.want {
			t.Errorf("player %d, for the room %q, goes to %v (%v), want %v", i, c.room, got, err, c.want)
		}
	}
}
