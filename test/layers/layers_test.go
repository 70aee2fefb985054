// Package layers_test holds the rules on which packages may import which.
package layers_test

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/hindsight/hindsight"

func within(path, tree string) bool { return path == tree || strings.HasPrefix(path, tree+"/") }

var root = filepath.Join("..", "..")

// watchSources reads each folder of the module. The test cache does not see what go list reads, and would otherwise
// repeat an old pass after an import has changed.
func watchSources(t *testing.T) {
	t.Helper()
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != root && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// forbid fails if a package that matches pattern reaches one in trees, on any system that the game is built for.
func forbid(t *testing.T, pattern string, trees ...string) {
	t.Helper()
	watchSources(t)
	forbidden := func(path string) bool {
		return slices.ContainsFunc(trees, func(tree string) bool { return within(path, tree) })
	}
	for _, system := range []string{"linux", "windows", "darwin"} {
		list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, pattern)
		var complaint strings.Builder
		list.Dir, list.Env, list.Stderr = root, append(list.Environ(), "GOOS="+system, "CGO_ENABLED=0"), &complaint
		out, err := list.Output()
		if err != nil || len(out) == 0 {
			t.Fatalf("go list %s: %v\n%s", pattern, err, &complaint)
		}
		for line := range strings.Lines(string(out)) {
			paths := strings.Fields(line)
			for _, imported := range paths[1:] {
				if forbidden(imported) && !forbidden(paths[0]) {
					t.Errorf("on %s, %s reaches %s through %s", system, pattern, imported, paths[0])
				}
			}
		}
	}
}

func TestServerNeverReachesEbitengine(t *testing.T) {
	t.Parallel()
	forbid(t, "./cmd/server", "github.com/hajimehoshi/ebiten")
}

func TestReusablePackagesNeverReachTheGame(t *testing.T) {
	t.Parallel()
	for _, pattern := range []string{"./netcode/...", "./physics/...", "./overlay/..."} {
		forbid(t, pattern, module+"/game")
	}
}

func TestExamplesUseOnlyWhatAnotherModuleCould(t *testing.T) {
	t.Parallel()
	forbid(t, "./examples/...", module+"/game", module+"/assets", module+"/cmd", module+"/internal")
}
