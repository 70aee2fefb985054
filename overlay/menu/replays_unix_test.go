//go:build unix

package menu_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/controls"
)

// fakeOpener notes beside a folder that it was opened. Like some real ones, it then stays until its window is closed,
// which here is when the test removes its files.
const fakeOpener = `#!/bin/sh
[ -e "$1/../refuse" ] && exit 3
: > "$1/../opened"
while [ -e "$1/../opened" ]; do /bin/sleep 0.05; done
`

// TestMain leaves nothing but fake openers on the PATH, so that no test can start a file manager.
func TestMain(m *testing.M) {
	bin := must(os.MkdirTemp("", "openers"))
	defer os.RemoveAll(bin)
	for _, err := range []error{
		os.WriteFile(filepath.Join(bin, "xdg-open"), []byte(fakeOpener), 0o700),
		os.WriteFile(filepath.Join(bin, "open"), []byte(fakeOpener), 0o700),
		os.Setenv("PATH", bin),
	} {
		must(0, err)
	}
	m.Run()
}

func TestTheFolderIsMadeAndOpenedWhileTheWindowGoesOn(t *testing.T) {
	t.Parallel()
	for name, choose := range map[string]func(folder){
		"mouse":    func(f folder) { f.Click("Open the folder") },
		"keyboard": func(f folder) { f.Press(ebiten.KeyO) },
		"gamepad":  func(f folder) { f.Tap(controls.PadBack) },
	} {
		t.Run(name, func(t *testing.T) {
			f := openList(t)
			choose(f)
			f.Until("the opener", func() bool {
				_, err := os.Stat(filepath.Join(f.Env().Data, "opened"))
				return err == nil
			})
			f.Press(ebiten.KeyEscape)
			f.See("Host a game")
		})
	}
}

func TestAnOpenerThatFailsIsReportedWithTheFoldersPath(t *testing.T) {
	f := openList(t)
	must(0, os.WriteFile(filepath.Join(f.Env().Data, "refuse"), nil, 0o600))
	f.Click("Open the folder")
	f.See("No file manager would open the folder")
	if !strings.Contains(strings.ReplaceAll(f.Text(), " ", ""), "Itis"+f.dir) {
		t.Errorf("the screen says %q, want the path %s, on however many lines", f.Text(), f.dir)
	}
}

func TestAReadOnlyFolderIsNamedAsTheCause(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may change any folder")
	}
	file := stored{"kept.replay", nil}
	f := openList(t, file)
	must(0, os.Chmod(f.dir, 0o500))
	defer func() { must(0, os.Chmod(f.dir, 0o700)) }()
	f.Press(ebiten.KeyF2)
	f.TypeText("new")
	f.Press(ebiten.KeyEnter)
	f.See("cannot be renamed, because its folder is read-only")
	f.Click("Cancel", "Delete", "Delete it")
	f.See("cannot be deleted, because its folder is read-only")
	f.holds(file)
}
