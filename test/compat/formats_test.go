// Package compat_test opens files that earlier releases wrote. Nothing under testdata is ever written again, and the
// key and the token there have never guarded anything.
package compat_test

import (
	"bytes"
	"encoding/hex"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
)

// dataFolder returns a copy of the first release's data folder, since opening a file there may write to it.
func dataFolder(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/release1/data")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func loadKey(t *testing.T, data string) netcode.Key {
	t.Helper()
	key, err := netcode.LoadKey(filepath.Join(data, "server.key"))
	if err != nil {
		t.Fatal(err)
	}
	return key
}

func TestServerKeyOfTheFirstReleaseIsRead(t *testing.T) {
	const want = "54f1bf2edb2d1d52b20aefc11d9ac614c3d7ad4dded9d029caa10e286dadcb06"
	if key := loadKey(t, dataFolder(t)); hex.EncodeToString(key[:]) != want {
		t.Errorf("the key is %x, want %s", key[:], want)
	}
}

// spy notes the token that a store hands out.
type spy struct {
	store netcode.TokenStore
	token netcode.Token
}

func (s *spy) Token(serverKey [32]byte, name string) (_ netcode.Token, err error) {
	s.token, err = s.store.Token(serverKey, name)
	return s.token, err
}

// The file's name comes from the server's public key, so this also fails if the same private key gives another one.
func TestTokenOfTheFirstReleaseIsFoundForItsServerAndName(t *testing.T) {
	const want = "dc3f6de945f4caa7cfb9373adc6350d5"
	data := dataFolder(t)
	dir := &netcode.TokenDir{Path: filepath.Join(data, "tokens")}
	defer dir.Close()
	tokens := &spy{store: dir}
	arenatest.Play(t, arenatest.Setup{Server: netcode.ServerConfig{Key: loadKey(t, data)}}, func(_ *testing.T, a *arenatest.Arena) {
		a.Await("the player to join", 5*time.Second, a.Start(netcode.ClientConfig{Name: "Zoë", Tokens: tokens}, "lan").Live)
	})
	if got := hex.EncodeToString(tokens.token[:]); got != want {
		t.Errorf("the player joined with the token %s, want %s", got, want)
	}
}

func TestMapsOfTheFirstReleaseAreReadWithoutAWarning(t *testing.T) {
	for _, name := range []string{"foundry.tmj", "sluice.tmj"} {
		data, err := os.ReadFile("testdata/release1/" + name)
		if err != nil {
			t.Fatal(err)
		}
		m, err := rotation.OpenMap("testdata/release1/" + name)
		if err != nil {
			t.Fatal(err)
		}
		if want := bytes.Count(data, []byte(`"spawn"`)); len(m.Level.Spawns) != want || want == 0 || len(m.Report.Warnings) > 0 {
			t.Errorf("%s has %d spawns, want %d; warnings %q", name, len(m.Level.Spawns), want, m.Report.Warnings)
		}
	}
}
