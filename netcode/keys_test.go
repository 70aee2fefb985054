package netcode_test

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
)

func TestLoadKeyMakesOnePrivateKeyHoweverManyAskAtOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "server.key")
	var keys [8]netcode.Key
	var loaders sync.WaitGroup
	for i := range keys {
		loaders.Go(func() {
			var err error
			keys[i], err = netcode.LoadKey(path)
			if err != nil {
				t.Error(err)
			}
		})
	}
	loaders.Wait()
	for _, key := range keys {
		if again, _ := netcode.LoadKey(path); key != again || key == (netcode.Key{}) {
			t.Fatal("the keys differ")
		}
	}
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file is %v, %v", info, err)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestLoadKeyReadsAnEditedFileAndNeverOverwritesABrokenOne(t *testing.T) {
	path, digits := filepath.Join(t.TempDir(), "server.key"), strings.Repeat("aB", 32)
	for text, sound := range map[string]bool{"\ufeff" + digits + "\r\n": true, "": false, digits[2:]: false, digits + "00": false, "zz" + digits[2:]: false} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		key, err := netcode.LoadKey(path)
		if sound && (err != nil || key[31] != 0xab) || !sound && (err == nil || !strings.Contains(err.Error(), path)) {
			t.Errorf("%q gave %v", text, err)
		}
		if after, _ := os.ReadFile(path); string(after) != text {
			t.Errorf("%q became %q", text, after)
		}
	}
}

func TestKeysAndTokensPrintAsPlaceholders(t *testing.T) {
	var out bytes.Buffer
	secrets := struct {
		Key   netcode.Key
		Token netcode.Token
	}{netcode.Key{0xab, 0xab}, netcode.Token{0xab, 0xab}}
	for _, handler := range []slog.Handler{slog.NewTextHandler(&out, nil), slog.NewJSONHandler(&out, nil)} {
		slog.New(handler).Info("", "key", secrets.Key, "token", secrets.Token, "both", secrets)
	}
	fmt.Fprintf(&out, "%v %+v %x", secrets, secrets, secrets)
	for _, form := range []string{"171 171", "171,171", "abab"} {
		if strings.Contains(out.String(), form) {
			t.Errorf("a secret shows in:\n%s", &out)
		}
	}
	for _, placeholder := range []string{"[key]", "[token]"} {
		// Twice in each log, and once each for %v and %+v.
		if n := strings.Count(out.String(), placeholder); n != 6 {
			t.Errorf("%s shows %d times, want 6, in:\n%s", placeholder, n, &out)
		}
	}
}

// takeToken opens a folder as a new process would.
func takeToken(t *testing.T, folder string, server byte, name string) (*netcode.TokenDir, netcode.Token) {
	t.Helper()
	dir := &netcode.TokenDir{Path: folder}
	t.Cleanup(func() { _ = dir.Close() })
	token, err := dir.Token([32]byte{server}, name)
	if err != nil {
		t.Fatal(err)
	}
	return dir, token
}

func TestTokenDirKeepsATokenForOneServerAndNameUntilItIsForgotten(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "tokens")
	dir, first := takeToken(t, folder, 1, "../Ada")
	dir.Close()
	_, elsewhere := takeToken(t, folder, 2, "../Ada")
	_, another := takeToken(t, folder, 1, "Bob")
	dir, again := takeToken(t, folder, 1, "../Ada")
	if first != again || first == elsewhere || first == another {
		t.Error("the token did not go to its own server and name alone")
	}
	if err := dir.Forget(); err != nil {
		t.Fatal(err)
	}
	if _, fresh := takeToken(t, folder, 1, "../Ada"); fresh == first {
		t.Error("a forgotten token came back")
	}
	if entries, _ := os.ReadDir(filepath.Dir(folder)); len(entries) != 1 {
		t.Errorf("the name steered the path: %v", entries)
	}
}

func TestRelaunchPrefersTheTokenOfACrashedWindowToAFreePlace(t *testing.T) {
	folder := t.TempDir()
	quitter, _ := takeToken(t, folder, 1, "Ada")
	crasher, left := takeToken(t, folder, 1, "Ada")
	quitter.Forget() //nolint:errcheck // a failure shows below
	crasher.Close()
	if _, found := takeToken(t, folder, 1, "Ada"); found != left {
		t.Error("the relaunch got another token")
	}
}

func TestWindowsThatStartAtOnceGetDifferentTokens(t *testing.T) {
	folder := t.TempDir()
	var tokens [8]netcode.Token
	var windows sync.WaitGroup
	for i := range tokens {
		dir := &netcode.TokenDir{Path: folder}
		defer dir.Close()
		windows.Go(func() {
			var err error
			tokens[i], err = dir.Token([32]byte{}, "Ada")
			if err != nil {
				t.Error(err)
			}
		})
	}
	windows.Wait()
	seen := map[netcode.Token]bool{}
	for _, token := range tokens {
		seen[token] = true
	}
	if len(seen) != len(tokens) {
		t.Errorf("%d windows share %d tokens", len(tokens), len(seen))
	}
}

func TestTokenDirReplacesABrokenTokenAndPrunesOldOnesThatNobodyHolds(t *testing.T) {
	folder := t.TempDir()
	for server := range byte(3) {
		if dir, _ := takeToken(t, folder, server, "Ada"); server > 0 {
			dir.Close()
		}
	}
	files, _ := filepath.Glob(filepath.Join(folder, "*.token"))
	for _, file := range files {
		old := time.Now().AddDate(0, -2, 0)
		if err := errors.Join(os.WriteFile(file, []byte("broken"), 0o600), os.Chtimes(file, old, old)); err != nil {
			t.Fatal(err)
		}
	}
	if _, token := takeToken(t, folder, 1, "Ada"); token == (netcode.Token{}) {
		t.Error("the token is zero")
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 4 {
		t.Errorf("the folder holds %v, want a token and a lock for each of two holders", entries)
	}
}
