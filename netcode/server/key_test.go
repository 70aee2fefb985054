package server_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/hindsight/hindsight/netcode/server"
)

func wantFiles(t *testing.T, folder string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("the folder holds %q (%v), want %q", got, err, want)
	}
}

func TestServersThatStartAtOnceShareOneKeyAndLeaveNoCopy(t *testing.T) {
	for range 20 {
		folder := filepath.Join(t.TempDir(), "new", "data")
		keys := make([]server.Key, 8)
		var servers sync.WaitGroup
		for i := range keys {
			servers.Go(func() {
				var err error
				keys[i], err = server.LoadKey(filepath.Join(folder, "server.key"))
				if err != nil {
					t.Error(err)
				}
			})
		}
		servers.Wait()
		if n := len(slices.Compact(keys)); n != 1 {
			t.Errorf("the servers have %d keys, want 1", n)
		}
		wantFiles(t, folder, "server.key")
	}
}

func TestLoadKeyRemovesCopiesButNotTheDraftOfAnotherServer(t *testing.T) {
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	digits := []byte(strings.Repeat("ab", 32))
	old := time.Now().Add(-time.Hour)
	err := errors.Join(
		os.WriteFile(in("server.key"), digits, 0o600),
		os.Link(in("server.key"), in(".new-1")),
		os.WriteFile(in(".new-2"), digits, 0o600),
		os.Chtimes(in(".new-2"), old, old),
		os.WriteFile(in(".new-3"), nil, 0o600),
	)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := server.LoadKey(in("server.key")); err != nil {
		t.Fatal(err)
	}
	wantFiles(t, folder, ".new-3", "server.key")
}

func TestKeyIsReadAsAShellOrAnEditorSavedIt(t *testing.T) {
	digits := strings.Repeat("ab", 32)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(digits + "\r\n")
	for name, text := range map[string]string{"PowerShell": utf16, "xxd -p": digits[:60] + "\n" + digits[60:] + "\n"} {
		path := filepath.Join(t.TempDir(), "server.key")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		key, err := server.LoadKey(path)
		if err != nil || key[0] != 0xab || key[31] != 0xab {
			t.Errorf("%s: got %x (%v), want %s", name, key[:], err, digits)
		}
	}
}
