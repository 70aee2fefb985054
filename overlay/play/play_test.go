package play_test

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	shove "github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/play"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/shell/shelltest"
)

// drifting is the example with a player who always thrusts to the right, and no drawing of its own.
func drifting() shell.Game {
	definition := shove.Definition()
	definition.Bots = 0
	definition.Sharing.Delay = 0
	return shell.Game{
		Server: definition,
		Input:  func(*controls.Player) schema.Input { return shove.Def.Pack(shove.Input{GoX: 1}) },
	}
}

func serve(t *testing.T, o host.Options) *host.Server {
	t.Helper()
	o.Venue = host.Solo
	started, err := host.Start(drifting().Server, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = started.Close() })
	return started
}

func openAt(t *testing.T, venue screen.Venue) *shelltest.Window {
	w := shelltest.Open(t, drifting(), nil)
	w.Show(w.Env().Go.Join(venue))
	return w
}

func puckOf(match *play.Screen) shove.Puck {
	frame := match.History.Last()
	puck, _ := shove.Pucks.Read(frame.Item(shove.Pucks.ID(frame.Status.Seat)))
	return puck
}

// savedFiles returns the recordings in a window's folder whose names start with a stem.
func savedFiles(w *shelltest.Window, stem string) []string {
	paths, _ := filepath.Glob(filepath.Join(host.ReplayDir(w.Env().Data), stem+"*")) // the pattern is sound
	return paths
}

func TestTheGamesInputMovesThePlayerUntilTheMenuHasTheKeys(t *testing.T) {
	w := openAt(t, screen.Venue{Hosted: true})
	match := w.Match()
	w.Until("the thrust", func() bool { return puckOf(match).GoX == 1 })
	w.Press(ebiten.KeyEscape)
	w.See("The match goes on behind this menu")
	w.Until("the thrust to end", func() bool { return puckOf(match).GoX == 0 })
}

func TestAPrivateMatchStandsStillUnderTheMenu(t *testing.T) {
	w := openAt(t, screen.Venue{})
	match := w.Match()
	w.Press(ebiten.KeyEscape)
	w.See("Paused")
	before := match.History.Last().Predicted
	w.Wait(200 * time.Millisecond)
	if after := match.History.Last().Predicted; after != before {
		t.Errorf("the match went from tick %g to %g under the menu", before, after)
	}
	w.Click("Leave the match")
	w.See("Host a game")
}

func TestTheSeatIsResumedAfterTheCableWasPulled(t *testing.T) {
	address := serve(t, host.Options{Server: server.Config{Timeout: time.Second}}).Addr().String()
	w := openAt(t, screen.Venue{Address: address})
	match := w.Match()
	seat := match.History.Last().Status.Seat
	w.Press(ebiten.KeyF4)
	w.See("Reconnecting", "F4 plugs the network back in")
	w.Press(ebiten.KeyF4)
	w.Until("the resume", func() bool { return match.Session.Client.Stats().Resumes == 1 })
	if got := w.Match().History.Last().Status.Seat; got != seat {
		t.Errorf("resumed in seat %d, want %d", got, seat)
	}
}

func TestClipsAndRecordingsHoldTheGamesWallsAndOpenInTheViewer(t *testing.T) {
	w := openAt(t, screen.Venue{})
	w.Match()
	w.Press(ebiten.KeyF9)
	w.See("Recording 0:00")
	w.Wait(200 * time.Millisecond)
	w.Press(ebiten.KeyF9)
	w.See("Saved the recording")
	w.Press(ebiten.KeyF8)
	w.See("Saved the clip")

	paths := slices.Concat(savedFiles(w, "clip"), savedFiles(w, "recording"))
	if len(paths) != 2 {
		t.Fatalf("saved %v, want a clip and a recording", paths)
	}
	for _, path := range paths {
		info, err := replay.Stat(path)
		if err != nil || info.Title != "the ring" || info.Geometry == nil || len(info.Geometry.Walls) != 2 {
			t.Errorf("%s is of %q, with the geometry %+v (%v); want the ring and its pillar", path, info.Title, info.Geometry, err)
		}
	}
	watching, err := w.Env().Go.Watch(screen.Recordings{Paths: paths[:1]})
	if err != nil {
		t.Fatal(err)
	}
	w.Show(watching)
	w.See("What Player really saw")
}

func TestADownloadedRoundVerifies(t *testing.T) {
	testlength.SkipUnlessLong(t) // a server gives out no part of less than 10 s
	w := openAt(t, screen.Venue{Address: serve(t, host.Options{Record: t.TempDir(), Bots: 3}).Addr().String()})
	w.Match()
	w.Press(ebiten.KeyEscape)
	w.Click("Netcode and clips", "Download a recording")
	w.See("Saved the round")
	if ticks := nettest.Verify(t, drifting().Server.Game, savedFiles(w, "round")[0]); ticks < 500 {
		t.Errorf("verified %d ticks, want some 10 s of them", ticks)
	}
}

func TestAHostKicksAGuestAndIsAskedBeforeLeavingAnother(t *testing.T) {
	w := openAt(t, screen.Venue{Hosted: true})
	match := w.Match()
	guests := map[string]*client.Client{}
	for _, name := range []string{"Bo", "Cy"} {
		config := client.Config{Game: drifting().Server.Game, Name: name}
		guest, err := client.Dial(t.Context(), match.Session.Server.Addr().String(), config, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer guest.Close()
		guests[name] = guest
	}
	w.Until("the guests", func() bool { return len(match.History.Last().Players) == 3 })

	w.Press(ebiten.KeyEscape)
	w.Click("Players")
	w.Click("Bo", "Kick")
	w.Until("the kick", func() bool { return errors.Is(guests["Bo"].Status().Err, core.ErrRemoved) })
	w.Until("the roster", func() bool { return len(match.History.Last().Players) == 2 })
	w.Click("Back", "Leave the match")
	w.See("leaving ends the match for the other player")
}

func TestASpectatorFollowsAPlayerAndThenJoins(t *testing.T) {
	o := host.Options{Bots: 2, Server: server.Config{MaxSpectators: 1}}
	w := openAt(t, screen.Venue{Address: serve(t, o).Addr().String(), Spectate: true})
	w.See("The camera chooses")
	w.Until("the bots", func() bool { return len(w.Screen().(*play.Screen).History.Last().Players) == 2 })
	w.Tap(controls.PadRB)
	w.See("Following")
	w.Press(ebiten.KeyE)
	w.See("as they see it")
	w.Press(ebiten.KeyR)
	if status := w.Match().History.Last().Status; status.Spectator {
		t.Errorf("joined as %+v, want a player", status)
	}
}

func TestSpectatorsFreezeOutlastsTheFramesThatWereOnShow(t *testing.T) {
	o := host.Options{Server: server.Config{MaxSpectators: 1}}
	w := openAt(t, screen.Venue{Address: serve(t, o).Addr().String(), Spectate: true})
	w.See("The camera chooses")
	match := w.Screen().(*play.Screen)
	w.Wait(200 * time.Millisecond)

	w.Press(ebiten.KeyF5)
	w.See("The match goes on behind this picture")
	w.Press(ebiten.KeyF5)
	w.See("The camera chooses")

	match.FreezeAtOnce(w.Env())
	for _, frame := range match.History {
		frame.At -= overlay.Span
	}
	w.Wait(100 * time.Millisecond)
	w.See("The match goes on behind this picture")
}

func TestASecondWindowThatFindsItsPortTakenCanJoinTheMatchThere(t *testing.T) {
	address := serve(t, host.Options{}).Addr().String()
	w := openAt(t, screen.Venue{Hosted: true, Listen: address})
	w.See("Could not start the match")
	w.Click("Join the match at that address")
	if session := w.Match().Session; session.Server != nil || session.Venue.Address != address {
		t.Errorf("plays at %+v, want the match at %s", session.Venue, address)
	}
}
