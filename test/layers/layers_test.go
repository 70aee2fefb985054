// Package layers_test holds the rules on which packages may import which, and on which may do what.
package layers_test

import (
	"path/filepath"
	"testing"
)

func TestServerNeverReachesEbitengine(t *testing.T) {
	t.Parallel()
	for _, pattern := range []string{"./cmd/server", "./netcode/host/...", "./examples/shove/server", "./examples/ledge/server"} {
		forbid(t, pattern, "github.com/hajimehoshi/ebiten")
	}
}

// A page hosts solo matches, and every guest downloads whatever that links.
func TestHostInABrowserLeavesOutWhatOnlyAServerNeeds(t *testing.T) {
	t.Parallel()
	g, err := listImports("js", "./netcode/host")
	if err != nil || len(g.matching("./netcode/host")) == 0 {
		t.Fatalf("the package is not listed: %v", err)
	}
	for _, tree := range []string{"github.com/pion/webrtc", "github.com/prometheus", "net/http", "os/exec", module + "/netcode/sim",
		"github.com/huin/goupnp", "github.com/jackpal"} {
		for _, way := range g.waysInto(func(path string) bool { return within(path, tree) }, g.matching("./netcode/host")) {
			t.Errorf("in a browser, the host reaches %s", way)
		}
	}
}

// The browser shapes text with its own fonts.
func TestPageCarriesNoShaperAndNoFallbackFont(t *testing.T) {
	t.Parallel()
	g, err := listImports("js", "./cmd/client")
	if err != nil || len(g.matching("./cmd/client")) == 0 {
		t.Fatalf("the package is not listed: %v", err)
	}
	for _, tree := range []string{"github.com/go-text/typesetting/font", "github.com/hajimehoshi/bitmapfont"} {
		for _, way := range g.waysInto(func(path string) bool { return within(path, tree) }, g.matching("./cmd/client")) {
			t.Errorf("the page reaches %s", way)
		}
	}
}

// A page has the browser's own WebRTC.
func TestPageCarriesNothingOfTheRelay(t *testing.T) {
	t.Parallel()
	g, err := listImports("js", "./cmd/client")
	if err != nil || len(g.matching("./cmd/client")) == 0 {
		t.Fatalf("the package is not listed: %v", err)
	}
	for _, tree := range []string{"github.com/pion/ice", "github.com/pion/turn", "github.com/pion/stun", module + "/netcode/relay"} {
		for _, way := range g.waysInto(func(path string) bool { return within(path, tree) }, g.matching("./cmd/client")) {
			t.Errorf("the page reaches %s", way)
		}
	}
}

func TestRelayHasNoPartInAGame(t *testing.T) {
	t.Parallel()
	forbid(t, "./netcode/relay", module+"/netcode/client")
	forbid(t, "./netcode/internal/traverse", module+"/netcode/client", module+"/netcode/server", module+"/netcode/relay")
}

func TestReusablePackagesNeverReachTheGame(t *testing.T) {
	t.Parallel()
	for _, pattern := range []string{"./netcode/...", "./physics/...", "./overlay/..."} {
		forbid(t, pattern, module+"/game")
	}
}

func TestExamplesUseOnlyWhatAnotherModuleCould(t *testing.T) {
	t.Parallel()
	forbid(t, "./examples/...", module+"/game", module+"/assets", module+"/cmd")
	forbidImport(t, "./examples/...", module+"/internal")
}

// The arena is a game like any other.
func TestArenasRulesUseOnlyWhatAnotherModuleCould(t *testing.T) {
	t.Parallel()
	forbidImport(t, "./game/...", module+"/internal")
}

func TestClientAndServerNeverReachEachOther(t *testing.T) {
	t.Parallel()
	forbid(t, "./netcode/client", module+"/netcode/server")
	forbid(t, "./netcode/server", module+"/netcode/client")
}

func TestSharedVocabularyNeverReachesTheNetwork(t *testing.T) {
	t.Parallel()
	forbid(t, "./netcode/core",
		module+"/netcode/client", module+"/netcode/server", module+"/netcode/link",
		module+"/netcode/internal/transport", module+"/netcode/internal/socket",
		"github.com/xtaci/kcp-go", "golang.org/x/net")
	forbidPackage(t, "./netcode/core", "net")
}

// The front door only gives games one import for the names of core, client and server, so it lies above them all.
func TestNoLibraryPackageReachesTheFrontDoor(t *testing.T) {
	t.Parallel()
	for _, pattern := range []string{"./netcode/...", "./physics/...", "./overlay/..."} {
		forbidPackage(t, pattern, module+"/netcode")
	}
}

func TestFrontDoorStaysSmall(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(root, "netcode", "*.go")) // the pattern is sound
	if len(files) == 0 || len(files) > 12 {
		t.Errorf("package netcode has %d files, want a dozen at most: put the work in client, server or core", len(files))
	}
}
