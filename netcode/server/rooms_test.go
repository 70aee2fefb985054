package server_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/hindsight/hindsight/internal/walktest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/nettest"
)

// occupancy lists the rooms with their numbers of players.
func occupancy(status netcode.ServerStatus) string {
	var rooms []string
	for _, r := range status.Rooms {
		rooms = append(rooms, fmt.Sprintf("%s:%d", r.Name, len(r.Players)))
	}
	return strings.Join(rooms, " ")
}

func TestRoomsOpenByNameOrAsOthersFill(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := walktest.Server()
		config.MaxPlayers, config.MaxRooms = 2, 3
		w := nettest.New(t, 1, config)
		var last *nettest.Player
		for _, step := range []struct {
			room string
			err  error
			want string
		}{
			{"", nil, "1:1"},
			{"Den", nil, "1:1 Den:1"},
			{" dEN", nil, "1:1 Den:2"},
			{"Den", netcode.ErrFull, "1:1 Den:2"},
			{"", nil, "1:2 Den:2"},
			{"", nil, "1:2 Den:2 2:1"},
			{"Attic", netcode.ErrFull, "1:2 Den:2 2:1"},
		} {
			p := walktest.Knock(w, netcode.ClientConfig{Room: step.room})
			if got := occupancy(w.Server.Status(time.Now())); got != step.want || !errors.Is(p.View.Status.Err, step.err) {
				t.Fatalf("asking for room %q gave %q and %v, want %q and %v", step.room, got, p.View.Status.Err, step.want, step.err)
			}
			if p.Live() {
				last = p
			}
		}
		last.Quit()
		w.Run(4 * time.Second)
		walktest.Knock(w, netcode.ClientConfig{Room: "Attic"})
		if got := occupancy(w.Server.Status(time.Now())); got != "1:2 Den:2 Attic:1" {
			t.Errorf("after a room emptied, the rooms are %q", got)
		}
	})
}

func TestNewRoomTakesNoNumberThatLooksLikeAnOpenOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := walktest.Server()
		config.MaxPlayers, config.MaxRooms = 1, 2
		w := nettest.New(t, 1, config)
		walktest.Knock(w, netcode.ClientConfig{Room: "l"})
		walktest.Knock(w, netcode.ClientConfig{})
		if got := occupancy(w.Server.Status(time.Now())); got != "l:1 2:1" {
			t.Errorf("the rooms are %q", got)
		}
	})
}

// goroutines counts those that run in virtual time.
func goroutines() int {
	synctest.Wait()
	stacks := make([]byte, 1<<20)
	return strings.Count(string(stacks[:runtime.Stack(stacks, true)]), "synctest bubble")
}

func TestEmptyRoomKeepsNoGoroutineAndDoesNoWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config, ticks := walktest.Server(), make(chan struct{}, 1000)
		config.MaxRooms = 1024
		idle := goroutines() + 3 // a server reads, answers its door and sweeps
		config.Hooks.Worked = func(*netcode.Room, time.Duration) { ticks <- struct{}{} }
		server, client := walktest.ListenAndDial(t, config, netcode.ClientConfig{Game: config.Game}, nil)
		time.Sleep(time.Second)
		if got := goroutines() - idle; got != 3 || len(ticks) == 0 {
			t.Fatalf("a client and its room make for %d goroutines and %d ticks", got, len(ticks))
		}
		_ = client.Close()
		time.Sleep(4 * time.Second)
		before, worked := server.Status(), len(ticks)
		time.Sleep(time.Minute)
		after := server.Status()
		if goroutines() != idle || len(after.Rooms) != 0 || len(ticks) != worked || after.BytesOut != before.BytesOut {
			t.Errorf("an empty server has %d goroutines too many, made %d ticks, and went from %+v to %+v",
				goroutines()-idle, len(ticks)-worked, before, after)
		}
	})
}

func TestPanicEndsOnlyItsOwnRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config, faults := walktest.Server(), ""
		config.MaxRooms = 2
		nettest.OnClose(&config, func(room *netcode.Room, fault error) {
			faults += fmt.Sprintf("%s: %v", room.Name(), fault)
			panic("and so did the hook")
		})
		w := nettest.New(t, 1, config)
		w.ExpectFaults = true
		culprit, witness := walktest.Knock(w, netcode.ClientConfig{Room: "a"}), walktest.Knock(w, netcode.ClientConfig{Room: "a"})
		neighbour := walktest.Knock(w, netcode.ClientConfig{Room: "b"})
		if _, err := culprit.Client.Request(netcode.Request{Kind: 1}); err != nil {
			t.Fatal(err)
		}
		w.Run(2 * time.Second)
		if err := witness.View.Status.Err; !errors.Is(err, core.ErrRoomFailed) || !strings.HasPrefix(faults, "a: the rules broke") {
			t.Errorf("the room's players are told %v, and the server %q", err, faults)
		}
		if s := neighbour.View.Stats; !neighbour.Live() || s.Resumes != 0 || s.Inputs < 100 {
			t.Errorf("the other room's player is %+v, %+v", neighbour.View.Status, s)
		}
		if p := walktest.Knock(w, netcode.ClientConfig{Room: "a"}); !p.Live() || occupancy(w.Server.Status(time.Now())) != "b:1 a:1" {
			t.Errorf("the room did not open afresh: %+v", p.View.Status)
		}
	})
}

func TestOnlyTheExactPasswordOpensARoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := walktest.Server()
		config.Password = "Sésame"
		w := nettest.New(t, 1, config)
		for _, wrong := range []string{"", "sésame", "Sésam", "Sés ame"} {
			err := walktest.Knock(w, netcode.ClientConfig{Password: wrong}).View.Status.Err
			if rooms := occupancy(w.Server.Status(time.Now())); !errors.Is(err, netcode.ErrWrongPassword) || rooms != "" {
				t.Errorf("%q gave %v, and the rooms %q", wrong, err, rooms)
			}
		}
		if p := walktest.Knock(w, netcode.ClientConfig{Password: "Sésame"}); !p.Live() {
			t.Errorf("the right password gave %v", p.View.Status.Err)
		}
	})
}

func TestPlayersWithTheSameLongestNameAreToldApartWithNoBrokenCharacter(t *testing.T) {
	for _, character := range []string{"名", "𠮷", "😀", "🇯🇵", "👩\u200d👩\u200d👧"} {
		synctest.Test(t, func(t *testing.T) {
			w := nettest.New(t, 1, walktest.Server())
			longest := netcode.CleanName(strings.Repeat(character, 99))
			var p *nettest.Player
			const players = 11 // so that a suffix has two digits
			for range players {
				p = walktest.Knock(w, netcode.ClientConfig{Name: longest})
			}
			w.Run(100 * time.Millisecond)
			var names []string
			for _, line := range p.View.Players {
				stem, _, _ := strings.Cut(line.Name, " ")
				if !utf8.ValidString(line.Name) || stem == "" || strings.ReplaceAll(stem, character, "") != "" ||
					uniseg.GraphemeClusterCount(line.Name) > netcode.MaxNameLength || slices.Contains(names, line.Name) {
					t.Errorf("%q follows %q", line.Name, names)
				}
				names = append(names, line.Name)
			}
			if len(names) != players || names[0] != longest {
				t.Errorf("the players are %q", names)
			}
		})
	}
}
