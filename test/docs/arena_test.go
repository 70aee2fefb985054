package docs_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/internal/testlength"
)

// dartDeclaration matches the variable that the page gives in two forms.
var dartDeclaration = regexp.MustCompile(`(?ms)^var Dart = .*?^}\n`)

// arenaOverlays follows docs/arena.md without touching the source. It returns a file for the go command's -overlay for
// each form of the dart.
func arenaOverlays(t *testing.T) map[string]string {
	t.Helper()
	blocks := goBlock.FindAllStringSubmatch(strings.ReplaceAll(readFile(t, root+"/docs/arena.md"), "\r", ""), -1)
	if len(blocks) != 6 {
		t.Fatalf("the page has %d blocks of Go, want the 6 that this test knows", len(blocks))
	}
	dart, dartArt := blocks[0][1], blocks[1][1]
	pickedUp, pickedUpArt := blocks[2][1], blocks[3][1]
	duel, duelArt := blocks[4][1], blocks[5][1]

	table := readFile(t, root+"/game/table.go")
	end := strings.LastIndex(table, "\t)")
	if end < 0 {
		t.Fatal("game/table.go has no table to add to")
	}
	files := map[string]string{
		"game/table.go":                   table[:end] + "Dart,\nduelMode,\n" + table[end:],
		"game/dart.go":                    dart,
		"game/duel.go":                    duel,
		"cmd/client/internal/art/dart.go": dartArt,
		"cmd/client/internal/art/duel.go": duelArt,
	}
	overlays := map[string]string{"on a key": writeOverlay(t, files)}

	files["game/dart.go"] = dartDeclaration.ReplaceAllLiteralString(dart, pickedUp)
	if files["game/dart.go"] == dart {
		t.Fatal("the dart's file has no declaration to replace")
	}
	files["cmd/client/internal/art/dart.go"] = pickedUpArt
	overlays["picked up"] = writeOverlay(t, files)
	return overlays
}

// writeOverlay takes the contents of some files by their paths in the module, and returns the path of an overlay that has them.
func writeOverlay(t *testing.T, files map[string]string) string {
	t.Helper()
	module, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	write := func(name, content string) string {
		path := filepath.Join(dir, strings.ReplaceAll(name, "/", "-"))
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	replace := map[string]string{}
	for name, content := range files {
		replace[filepath.Join(module, name)] = write(name, content)
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		t.Fatal(err)
	}
	return write("overlay.json", string(overlay))
}

func runInRoot(t *testing.T, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = root
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
	return string(out)
}

func TestTheWeaponAndTheModeOfTheArenasGuideCompile(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the arena twice")
	}
	for form, overlay := range arenaOverlays(t) {
		t.Run(form, func(t *testing.T) {
			runInRoot(t, "go", "build", "-overlay", overlay, "./cmd/client/internal/art")
		})
	}
}

func TestTheWeaponAndTheModeOfTheArenasGuidePassTheTablesTests(t *testing.T) {
	testlength.SkipUnlessLong(t)
	tests := []string{
		"TestEachWeaponHasATriggerAndACooldownOfItsOwn", "TestBotsUseEveryWeapon", "TestModeIsKnownByItsNameAndByItsTitle",
		"TestEveryWeaponHasArt", "TestEveryModeHasArt",
	}
	for form, overlay := range arenaOverlays(t) {
		t.Run(form, func(t *testing.T) {
			out := runInRoot(t, "go", "test", "-overlay", overlay, "-vet=off", "-v", "-run", strings.Join(tests, "|"),
				"./game", "./cmd/client/internal/art")
			for _, test := range tests {
				if !strings.Contains(out, "--- PASS: "+test) {
					t.Errorf("%s did not run:\n%s", test, out)
				}
			}
		})
	}
}
