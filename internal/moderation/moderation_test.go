package moderation_test

import (
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
)

// expectBanned fails the test unless each player has been told of a ban, or with want false, unless each plays on.
func expectBanned(t *testing.T, want bool, players ...*player) {
	t.Helper()
	for i, p := range players {
		err := p.View.Status.Err
		banned := err != nil && strings.Contains(err.Error(), "banned")
		if banned != want || !want && !p.Live() {
			t.Errorf("player %d has the error %v; want banned: %v", i, err, want)
		}
	}
}

// withBans returns a match whose file of bans has a text.
func withBans(t *testing.T, text string) arenatest.Setup {
	t.Helper()
	setup := arenatest.Field()
	setup.Server.MaxSpectators = 4
	setup.BanFile = filepath.Join(t.TempDir(), "bans.txt")
	writeBans(t, setup.BanFile, text)
	return setup
}

func writeBans(t *testing.T, file, text string) {
	t.Helper()
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func expectBansFile(t *testing.T, file, want string) {
	t.Helper()
	got, err := os.ReadFile(file)
	if string(got) != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
}

func TestBanSomeoneWhoHasJustBeenKicked(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		ada := a.ComeFrom("198.51.100.1", "Ada")
		a.ComeFrom("198.51.100.2", "Pest")
		a.Order("kick Pest")
		a.Run(time.Second)
		a.Order("ban Pest")
		expectBanned(t, true, a.ComeFrom("198.51.100.2", "Angel"))
		expectBanned(t, false, ada)
	})
}

func TestBanSomeoneWhoHasLeftAServerThatIsNowEmpty(t *testing.T) {
	arenatest.PlayParallel(t, withBans(t, ""), func(t *testing.T, a *arena) {
		a.ComeFrom("198.51.100.1", "Twin").Quit()
		a.Run(4 * time.Second)
		a.ComeFrom("198.51.100.2", "Twin").Quit()
		spy := a.KnockFrom("198.51.100.3", netcode.ClientConfig{Name: "Spy", Spectate: true})
		a.Run(time.Second)
		spy.Quit()
		a.Run(10 * time.Second)

		a.ExpectRefusal("ban twin", "198.51.100.2/32, 198.51.100.1/32")
		a.ExpectRefusal("ban Nobody", "nobody who is or was lately here")
		a.Order("ban spy")
		a.Order("ban 198.51.100.2")
		if got, want := a.Order("bans"), "198.51.100.3/32 Spy\n198.51.100.2/32 Twin"; got != want {
			t.Errorf("the bans are %q, want %q", got, want)
		}
	})
}

func TestKickByTheNameAsItLooks(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		for _, c := range []struct{ name, typed string }{
			{"★ Kit", "★ Kit"},
			{"-kit", "-kit"},
			{"player", "player"},
			{"Zoe\u0308", "Zo\u00eb"},
			{"\u0410da", "Ada"},
			{"Kit\u00a0Kat", "Kit Kat"},
			{"Ki\u200bt", "Kit"},
			{"Kit\u3164", "Kit"},
			{"Ｋｉｔ", "Kit"},
			{"\u0410C/DC", "1/ac/dc"},
		} {
			p := a.ComeFrom("198.51.100.1", c.name)
			a.Order("kick " + c.typed)
			a.Run(200 * ms)
			if err := p.View.Status.Err; !errors.Is(err, netcode.ErrRemoved) {
				t.Errorf("after kick %+q, %+q has the error %v, want to be removed", c.typed, c.name, err)
			}
		}
	})
}

func TestBanByAddressRemovesEveryoneFromThereForGood(t *testing.T) {
	for _, address := range []string{"198.51.100.7", "198.51.100.7:50000", "[::ffff:198.51.100.7]:1", "198.51.100.0/28"} {
		t.Run(address, func(t *testing.T) {
			arenatest.PlayParallel(t, withBans(t, ""), func(t *testing.T, a *arena) {
				ada := a.ComeFrom("198.51.100.99", "Ada")
				pest := a.ComeFrom("198.51.100.7", "Pest")
				spy := a.KnockFrom("::ffff:198.51.100.7", netcode.ClientConfig{Name: "Spy", Spectate: true})
				away := a.ComeFrom("198.51.100.7", "Away")
				rover := a.ComeFrom("203.0.113.1", "Rover")
				away.Link.SetUnplugged(true)
				a.Run(6 * time.Second)

				if answer := a.Order("ban " + address); !strings.Contains(answer, "Pest, Away, Spy") {
					t.Errorf("the answer is %q, want it to name Pest, Away and Spy", answer)
				}
				a.Run(time.Second)
				away.Link.SetUnplugged(false)
				rover.MoveTo(netip.MustParseAddr("198.51.100.7"))
				a.Run(6 * time.Second)
				expectBanned(t, true, pest, spy, away, rover, a.ComeFrom("198.51.100.7", "New"))
				expectBanned(t, false, ada)
			})
		})
	}
}

func TestBanTakesInOneComputer(t *testing.T) {
	for _, c := range []struct{ pest, same, neighbour string }{
		{"fe80::1%eth0", "fe80::1%eth0", "fe80::2%eth0"},
		{"fd00:5eed::a", "fd00:5eed::a", "fd00:5eed::b"},
		{"2001:db8:0:1::1", "2001:db8:0:1::2", "2001:db8:0:2::1"},
	} {
		t.Run(c.pest, func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
				neighbour := a.ComeFrom(c.neighbour, "Ada")
				second := a.ComeFrom(c.same, "Second window")
				a.ComeFrom(c.pest, "Pest")
				a.Order("ban Pest")
				expectBanned(t, true, a.ComeFrom(c.same, "Pest"), second)
				expectBanned(t, false, a.ComeFrom(c.neighbour, "Bo"), neighbour)
				a.Order("unban " + c.same)
				expectBanned(t, false, a.ComeFrom(c.pest, "Pest"))
			})
		})
	}
}

func TestBanOfAGuestOnTheServersComputerLeavesTheHostPlaying(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		host := a.ComeFrom("127.0.0.1", "Host")
		guest := a.ComeFrom("127.0.0.1", "Guest")
		if answer := a.Order("ban Guest"); !strings.Contains(answer, "127.0.0.1/32. That is the server's own computer") {
			t.Errorf("the answer is %q, want it to say that the server's own computer is banned", answer)
		}
		a.Run(2 * time.Second)
		expectBanned(t, true, guest)
		expectBanned(t, false, host)
	})
}

func TestPlayerWhoIsNamedLikeANetworkBansOnlyThemselves(t *testing.T) {
	arenatest.PlayParallel(t, withBans(t, ""), func(t *testing.T, a *arena) {
		a.ComeFrom("198.51.100.1", "0.0.0.0/0")
		a.Order("ban 0.0.0.0/0")
		if got, want := a.Order("bans"), "198.51.100.1/32 # 0.0.0.0/0"; got != want {
			t.Errorf("the bans are %q, want %q", got, want)
		}
		expectBanned(t, false, a.ComeFrom("198.51.100.2", "Ada"))
	})
}

func TestUnbanTakesAnySpellingAndKeepsTheRestOfTheFile(t *testing.T) {
	const before, after = "#mine\r\n10.0.0.0/8 the office\r\ncaf\xe9\r\n", "  # the end"
	setup := withBans(t, "")
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		for _, c := range []struct{ line, typed string }{
			{"198.51.100.7/32 Pest", "198.51.100.7:50000"},
			{"198.51.100.7:50000", "::ffff:198.51.100.7"},
			{"2001:db8::/64 Pest", "[2001:DB8:0:0::7]:50000"},
			{"198.51.100.9/24", "198.51.100.0/24"},
			{"198.51.100.7#Zoe\u0308", "zo\u00eb"},
		} {
			writeBans(t, setup.BanFile, before+c.line+"\r\n"+after)
			a.Order("unban " + c.typed)
			expectBansFile(t, setup.BanFile, before+after)
		}
		a.ExpectRefusal("unban 10.1.2.3", "overlaps: 10.0.0.0/8 the office")
		a.ExpectRefusal("unban \u3164", "no ban is on")
		a.Order("ban 10.1.2.3")
		expectBansFile(t, setup.BanFile, before+after+"\r\n10.1.2.3/32\r\n")
		if answer := a.Order("unban 10.1.2.3"); !strings.Contains(answer, "Still banned: 10.0.0.0/8") {
			t.Errorf("the answer is %q, want it to name the ban that still holds", answer)
		}
		if files, _ := os.ReadDir(filepath.Dir(setup.BanFile)); len(files) != 1 {
			t.Errorf("the folder holds %v, want only the file of bans", files)
		}
	})
}

func TestEveryBanOfALongListHoldsAndIsListed(t *testing.T) {
	const count = 10_001
	var text strings.Builder
	for i := range count - 1 {
		fmt.Fprintf(&text, "10.0.%d.%d/32 Pest %d\n", i/256, i%256, i)
	}
	arenatest.PlayParallel(t, withBans(t, text.String()), func(t *testing.T, a *arena) {
		a.Order("ban 198.51.100.1")
		expectBanned(t, true, a.ComeFrom("10.0.0.0", "First"), a.ComeFrom("198.51.100.1", "Last"))
		listed := 0
		for page, more := 1, true; more; page++ {
			answer := a.Order(fmt.Sprint("bans ", page))
			if len(answer) > 16<<10 {
				t.Fatalf("page %d has %d bytes, want it to fit an answer", page, len(answer))
			}
			listed += strings.Count(answer, "/32")
			more = strings.Contains(answer, fmt.Sprintf(`"bans %d"`, page+1))
		}
		if listed != count {
			t.Errorf("the pages list %d bans, want %d", listed, count)
		}
		a.ExpectRefusal("bans 99", "from 1 to")
	})
}

func TestGoodLinesOfTheBansFileHoldAndBadOnesAreNamed(t *testing.T) {
	const text = "#mine\n198.51.100.1:7420 Pest\n198.51.100.300 a slip\n198.51.100.2#rude\n198.51.100.3, 198.51.100.4\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	for name, saved := range map[string]string{"UTF-8": text, "UTF-16": utf16, "CR": strings.ReplaceAll(text, "\n", "\r")} {
		t.Run(name, func(t *testing.T) {
			var log strings.Builder
			setup := withBans(t, saved)
			setup.Server.Log = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelWarn}))
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				expectBanned(t, true, a.ComeFrom("198.51.100.1", "a"), a.ComeFrom("198.51.100.2", "b"), a.ComeFrom("198.51.100.3", "c"))
				answer := a.Order("bans")
				for _, text := range []string{answer, log.String()} {
					if strings.Count(text, "line 3:") != 1 || strings.Count(text, "line 5:") != 1 || strings.Contains(text, "line 1:") {
						t.Errorf("got %q, want lines 3 and 5 named once each", text)
					}
				}
			})
		})
	}
}

func TestBansFileEditedWhileRunning(t *testing.T) {
	setup := withBans(t, "")
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada := a.ComeFrom("198.51.100.1", "Ada")
		a.ComeFrom("198.51.100.2", "Pest")
		a.Order("ban Pest")
		expectBansFile(t, setup.BanFile, "198.51.100.2/32 Pest\n")
		expectBanned(t, true, a.ComeFrom("198.51.100.2", "Pest"))

		writeBans(t, setup.BanFile, "# none\n")
		if got, want := a.Order("bans"), "Nobody is banned."; got != want {
			t.Errorf("with the line gone, the bans are %q, want %q", got, want)
		}
		expectBanned(t, false, a.ComeFrom("198.51.100.2", "Pest"))

		a.Order("ban Pest")
		if err := os.Remove(setup.BanFile); err != nil {
			t.Fatal(err)
		}
		a.Run(200 * ms)
		pest := a.ComeFrom("198.51.100.2", "Pest")
		expectBanned(t, false, pest)

		writeBans(t, setup.BanFile, "198.51.100.2\n")
		a.Run(3 * time.Second)
		expectBanned(t, true, pest)
		expectBanned(t, false, ada)
	})
}

func TestBansHoldWhileTheirFileIsOutOfOrder(t *testing.T) {
	setup := withBans(t, "198.51.100.1 Old\n")
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		aside := setup.BanFile + ".aside"
		if err := errors.Join(os.Rename(setup.BanFile, aside), os.Mkdir(setup.BanFile, 0o700)); err != nil {
			t.Fatal(err)
		}
		a.ExpectRefusal("ban 198.51.100.2", "holds only until the server stops")
		a.ExpectRefusal("unban Old", "still holds")
		expectBanned(t, true, a.ComeFrom("198.51.100.1", "Old"), a.ComeFrom("198.51.100.2", "New"))

		if err := errors.Join(os.Remove(setup.BanFile), os.Rename(aside, setup.BanFile)); err != nil {
			t.Fatal(err)
		}
		a.Order("ban 198.51.100.3")
		expectBansFile(t, setup.BanFile, "198.51.100.1 Old\n198.51.100.2/32\n198.51.100.3/32\n")
	})
}

func hostWithBans(t testing.TB, file string) netcode.ServerConfig {
	t.Helper()
	options := match.Defaults()
	options.BanFile = file
	config, err := match.Host(netcode.ServerConfig{}, options)
	if err != nil {
		t.Fatal(err)
	}
	return config
}

func TestBanHoldsForEveryGoroutineWhileOthersAreAdded(t *testing.T) {
	config := hostWithBans(t, withBans(t, "198.51.100.1\n").BanFile)
	pest := netcode.Applicant{Addr: netip.MustParseAddrPort("198.51.100.1:0")}
	var all sync.WaitGroup
	for i := range 8 {
		all.Go(func() {
			_, err := config.Obey([]string{"ban", fmt.Sprint("10.0.0.", i)}, func(func(netcode.Rules)) {})
			if err != nil {
				t.Error(err)
			}
		})
		all.Go(func() {
			for range 200 {
				if config.Bar(pest) == "" {
					t.Error("a banned address was let in")
				}
			}
		})
	}
	all.Wait()
	answer, _ := config.Obey([]string{"bans"}, nil)
	if got := strings.Count(answer, "/32"); got != 9 {
		t.Errorf("there are %d bans, want 9", got)
	}
}

func BenchmarkBarWithTenThousandBans(b *testing.B) {
	var text []byte
	for i := range 10_000 {
		text = fmt.Appendf(text, "10.0.%d.%d\n", i/256, i%256)
	}
	file := filepath.Join(b.TempDir(), "bans.txt")
	if err := os.WriteFile(file, text, 0o600); err != nil {
		b.Fatal(err)
	}
	bar := hostWithBans(b, file).Bar
	guest := netcode.Applicant{Addr: netip.MustParseAddrPort("198.51.100.1:0")}
	for b.Loop() {
		bar(guest)
	}
}

func TestBanTakesEachSpellingThatJoinsAServer(t *testing.T) {
	setup := withBans(t, "")
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		for _, typed := range []string{"198.051.100.007", "“198.51.100.7”", "udp://198.51.100.7:7420/", "１９８．５１．１００．７"} {
			a.Order("ban " + typed)
			expectBansFile(t, setup.BanFile, "198.51.100.7/32\n")
			a.Order("unban " + typed)
			expectBansFile(t, setup.BanFile, "")

			writeBans(t, setup.BanFile, typed+" Pest\n")
			if got, want := a.Order("bans"), "198.51.100.7/32 Pest"; got != want {
				t.Errorf("the line %q gives %q, want %q", typed, got, want)
			}
			a.Order("unban Pest")
		}
		a.ExpectRefusal("ban 198.51.100.300", "four numbers from 0 to 255")
		a.ExpectRefusal("unban 198.51.100.300", "four numbers from 0 to 255")
		a.ExpectRefusal("ban 198.51.100.0 /24", "no space beside its slash")
	})
}

func TestSpaceInANetworkIsNamedAsAFault(t *testing.T) {
	arenatest.PlayParallel(t, withBans(t, "198.51.100.0 /24\n198.51.100.0 / 24\n198.51.100.0/ 24\n203.0.113.1/32 /24\n"), func(t *testing.T, a *arena) {
		answer := a.Order("bans")
		if strings.Count(answer, "slash") != 3 || strings.Contains(answer, "line 4") {
			t.Errorf("got %q, want a fault about the slash for each of the first three lines", answer)
		}
	})
}

func TestLinesInAnotherEncodingAreNamedAndNeverLost(t *testing.T) {
	inUTF16 := func(text string, mark unicode.BOMPolicy) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, mark).NewEncoder().String(text)
		return encoded
	}
	const first, appended = "198.51.100.1\r\n", "198.51.100.2 Pest\r\n"
	for name, parts := range map[string][2]string{
		"UTF-8 after UTF-16": {inUTF16(first, unicode.UseBOM), appended},
		"UTF-16 after UTF-8": {first, inUTF16(appended, unicode.IgnoreBOM)},
	} {
		t.Run(name, func(t *testing.T) {
			setup := withBans(t, parts[0]+parts[1])
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				answer := a.Order("bans")
				if strings.Count(answer, "Fault") != 1 || !strings.Contains(answer, "line 2:") || !strings.Contains(answer, "UTF-16") {
					t.Errorf("got %q, want one fault, which names line 2 and the encodings", answer)
				}
				a.Order("ban 198.51.100.3")
				expectBanned(t, true, a.ComeFrom("198.51.100.1", "a"), a.ComeFrom("198.51.100.3", "b"))
				files, _ := filepath.Glob(setup.BanFile + "*")
				hasLine := func(file string) bool {
					data, _ := os.ReadFile(file)
					return strings.Contains(string(data), parts[1])
				}
				if !slices.ContainsFunc(files, hasLine) {
					t.Errorf("none of %q has the appended line, want one to", files)
				}
			})
		})
	}
}

func TestBanWrittenIntoTheFileRemovesSomeoneOnTheServersComputer(t *testing.T) {
	setup := withBans(t, "")
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		pest := a.ComeFrom("127.0.0.1", "Pest")
		a.Run(time.Second)
		writeBans(t, setup.BanFile, "127.0.0.1 a note\n")
		a.Run(3 * time.Second)
		expectBanned(t, true, pest)
	})
}

func TestHostWhoIsLetInDespiteABanOnTheirComputerStays(t *testing.T) {
	setup := withBans(t, "127.0.0.1\n")
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		config := a.Config()
		config.Bar = nil
		a.Restart(config)
		host := a.ComeFrom("127.0.0.1", "Host")
		a.Run(3 * time.Second)
		expectBanned(t, false, host)
	})
}
