package layers_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

const clientInternal = "/cmd/client/internal"

// clientScreens returns the folder of each screen, from the module's root, so that a new screen comes under the rule.
func clientScreens(t *testing.T) (folders []string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Join(root, clientInternal, "screen"))
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range entries {
		if e.IsDir() && e.Name() != "testdata" {
			folders = append(folders, clientInternal+"/screen/"+e.Name())
		}
	}
	if len(folders) < 2 {
		t.Fatalf("found the screens %v, want at least two", folders)
	}
	return folders
}

func TestScreensNeverReachEachOther(t *testing.T) {
	t.Parallel()
	screens := clientScreens(t)
	for i, screen := range screens {
		var others []string
		for _, other := range slices.Concat(screens[:i], screens[i+1:]) {
			others = append(others, module+other)
		}
		forbid(t, "."+screen+"/...", others...)
	}
}
