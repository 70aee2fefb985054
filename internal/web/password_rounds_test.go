package web_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/web"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
)

const somePage = "http://192.168.1.20:8080/"

func orFail(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// playUnder records one round into a folder, during which the server is restarted with each password after the first.
func playUnder(t *testing.T, dir string, key netcode.Key, passwords ...string) {
	options := match.Defaults()
	options.Bots, options.Round, options.Record = 0, game.MinRound, dir
	options.Publish = func(*replay.Archive) string { return somePage }
	checkpoints := t.TempDir()
	host := func(password string) netcode.ServerConfig {
		config, err := match.Host(netcode.ServerConfig{Key: key, Password: password, Checkpoints: checkpoints}, options)
		orFail(t, err)
		return config
	}
	synctest.Test(t, func(t *testing.T) {
		world := nettest.New(t, 1, host(passwords[0]))
		ada := world.Join(netcode.ClientConfig{Name: "Ada", Password: passwords[0]}, link.Config{})
		world.Await("Ada to join", 10*time.Second, ada.Live)
		for _, password := range passwords[1:] {
			world.Run(time.Second)
			world.Server.Suspend(time.Now())
			world.Run(100 * time.Millisecond)
			world.Restart(host(password))
		}
		world.Await("the round's file", time.Minute, func() bool {
			world.Run(time.Second)
			for range (&replay.Archive{Dir: dir}).Finished("") {
				return true
			}
			return false
		})
	})
}

func TestRoundOpensOnlyWithThePasswordUnderWhichItWasPlayed(t *testing.T) {
	for name, c := range map[string]struct{ played, opens []string }{
		"open":             {[]string{""}, []string{"", "apple", "pear"}},
		"locked":           {[]string{"apple"}, []string{"apple"}},
		"password kept":    {[]string{"apple", " apple\n"}, []string{"apple"}},
		"password added":   {[]string{"", "apple"}, []string{"apple"}},
		"password dropped": {[]string{"apple", ""}, []string{"apple"}},
		"password changed": {[]string{"apple", "pear"}, nil},
		"locked midway":    {[]string{"", "pear", ""}, []string{"pear"}},
	} {
		t.Run(name, func(t *testing.T) {
			dir, key := t.TempDir(), netcode.NewKey()
			playUnder(t, dir, key, c.played...)
			var opens []string
			for _, password := range []string{"", "apple", "pear"} {
				if web.Served(dir, netcode.ServerConfig{Key: key, Password: password}) == 1 {
					opens = append(opens, password)
				}
				if n := web.Served(dir, netcode.ServerConfig{Key: netcode.NewKey(), Password: password}); n != 0 {
					t.Errorf("a server with another key and the password %q serves %d rounds, want none", password, n)
				}
			}
			if !slices.Equal(opens, c.opens) {
				t.Errorf("the round opens under the passwords %q, want %q", opens, c.opens)
			}
		})
	}
}

// withoutLabel returns a new folder with the one round of another, as a release that wrote no labels would have left it.
func withoutLabel(t *testing.T, dir string) string {
	older := t.TempDir()
	for path := range (&replay.Archive{Dir: dir}).Finished("") {
		data, err := match.UsualGame().SharedCopy(path, somePage, 1<<30)
		orFail(t, errors.Join(err, os.WriteFile(filepath.Join(older, filepath.Base(path)), data, 0o600)))
	}
	return older
}

func TestOlderRoundIsServedOnlyIfItWasOpenThroughout(t *testing.T) {
	for played, want := range map[string]int{"": 1, "apple": 0, ",apple": 0} {
		dir, key := t.TempDir(), netcode.NewKey()
		playUnder(t, dir, key, strings.Split(played, ",")...)
		if got := web.Served(withoutLabel(t, dir), netcode.ServerConfig{Key: key, Password: "apple"}); got != want {
			t.Errorf("of an older round that was played under %q, %d are served, want %d", played, got, want)
		}
	}
}
