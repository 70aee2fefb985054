package bundle

import (
	"errors"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const emptyMain = "package main\n\nfunc main() {}\n"

func write(t *testing.T, root, name, text string) {
	t.Helper()
	path := filepath.Join(root, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

// newModule returns the folder of a game that has a window, a server, and a library in a module beside it.
func newModule(t *testing.T, path string) string {
	root := filepath.Join(t.TempDir(), "game")
	write(t, root, "go.mod", "module "+path+"\n\ngo 1.26\n\nrequire example.com/lib v0.0.0\n\nreplace example.com/lib => ../lib\n")
	write(t, root, "main.go", "package main\n\nimport _ \"example.com/lib\"\n\nfunc main() {}\n")
	write(t, root, "server/main.go", emptyMain)
	write(t, root, "../lib/go.mod", "module example.com/lib\n\ngo 1.26\n")
	write(t, root, "../lib/lib.go", "package lib\n\nimport _ \"embed\"\n\n//go:embed art.txt\nvar art string\n")
	write(t, root, "../lib/art.txt", "one")
	return root
}

func TestSourceIsFoundFromTheFirstFolderThatHasIt(t *testing.T) {
	t.Parallel()
	root, other := newModule(t, "example.com/game"), newModule(t, "example.com/other")
	gone := filepath.Join(root, "gone")
	for name, c := range map[string]struct {
		folders     []string
		own, window string
		want        error
	}{
		"from the server's folder": {[]string{filepath.Join(root, "server")}, "example.com/game/server", "example.com/game", nil},
		"past other folders":       {[]string{gone, t.TempDir(), other, root}, "example.com/game/server", "example.com/game", nil},
		"by folder alone":          {[]string{filepath.Join(root, "server")}, ".", "..", nil},
		"in another game":          {[]string{other}, "example.com/game/server", "example.com/game", ErrNoSource},
		"without a window":         {[]string{root}, "example.com/game/server", "example.com/game/none", ErrNoWindow},
		"with a library for one":   {[]string{root}, "example.com/game/server", "example.com/lib", ErrNoWindow},
	} {
		got, err := search(t.Context(), c.folders, c.own, c.window)
		if !errors.Is(err, c.want) || err == nil && got.path != "example.com/game" {
			t.Errorf("%s: got %+v and %v, want the game's window or %v", name, got, err, c.want)
		}
	}
}

func TestFingerprintFollowsTheContentsOfWhatIsBuilt(t *testing.T) {
	t.Parallel()
	root := newModule(t, "example.com/game")
	seen := map[string]bool{}
	expect := func(what string, s source, wantNew bool) {
		t.Helper()
		sum, err := s.fingerprint(t.Context())
		if err != nil || seen[sum] == wantNew {
			t.Errorf("for %s the fingerprint is new: %v (%v), want %v", what, !seen[sum], err, wantNew)
		}
		seen[sum] = true
	}
	window := source{root: root, path: "example.com/game"}
	expect("the first build", window, true)
	write(t, root, "server/more.go", "package main\n")
	write(t, root, "main_test.go", "package main\n")
	expect("a change to the server and the tests", window, false)
	write(t, root, "../lib/art.txt", "two")
	expect("an embedded file of a replaced module", window, true)
	write(t, root, "page_js.go", "package main\n")
	expect("a file for browsers alone", window, true)
	expect("another game", source{root: newModule(t, "example.com/other"), path: "example.com/other"}, true)
}

func TestLibrariesThatCannotBeDownloadedAreToldInPlainWords(t *testing.T) {
	root := newModule(t, "example.com/game")
	write(t, root, "go.mod", "module example.com/game\n\ngo 1.26\n\nrequire example.com/lib v1.0.0\n")
	const sum = " h1:47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=\n"
	write(t, root, "go.sum", "example.com/lib v1.0.0"+sum+"example.com/lib v1.0.0/go.mod"+sum)
	gone := httptest.NewServer(nil)
	gone.Close()
	t.Setenv("GOMODCACHE", t.TempDir())
	for _, proxy := range []string{gone.URL, "off"} {
		t.Setenv("GOPROXY", proxy)
		src, err := search(t.Context(), []string{root}, "example.com/game/server", "example.com/game")
		if err == nil {
			_, err = src.fingerprint(t.Context())
		}
		if !errors.Is(err, ErrOffline) || strings.Contains(err.Error(), "example.com") {
			t.Errorf("with the proxy %s the error is %v, want only that %v", proxy, err, ErrOffline)
		}
	}
}
