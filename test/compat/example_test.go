package compat_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/internal/testlength"
)

const library = "github.com/hindsight/hindsight"

// testdata/release1/shove is the example as the first release had it. It stands for every game that followed that guide, so
// it is never edited.
func TestTheFirstReleasesExampleStillBuildsAndPlays(t *testing.T) {
	testlength.SkipUnlessLong(t)
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	module := t.TempDir()
	if err := os.CopyFS(module, os.DirFS("testdata/release1/shove")); err != nil {
		t.Fatal(err)
	}
	// With the library's own requirements and sums, the build needs no network.
	for _, name := range []string{"go.mod", "go.sum"} {
		content := readFile(t, filepath.Join(root, name))
		if err := os.WriteFile(filepath.Join(module, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	runIn(t, module, "go", "mod", "edit", "-module=example.com/shove", "-require="+library+"@v0.0.0", "-replace="+library+"="+root)

	for _, step := range upgradeSteps(readFile(t, filepath.Join(root, "CHANGELOG.md"))) {
		runIn(t, module, "sh", "-ec", step)
	}

	report := runIn(t, module, "go", "run", ".", "-sim", "5s", "-link", "lan")
	for _, want := range []string{`3 of 3 players live`, `desyncs +0\n`} {
		if !regexp.MustCompile(want).MatchString(report) {
			t.Errorf("want %q in the report, and got:\n%s", want, report)
		}
	}
}

// upgradeSteps returns the fenced sh blocks of a changelog, oldest first. They are run in a game's own module.
func upgradeSteps(changelog string) (steps []string) {
	block := regexp.MustCompile("(?ms)^ *```sh\r?\n(.*?)^ *```")
	releases := strings.Split(changelog, "\n## ")
	for _, release := range slices.Backward(releases) {
		for _, match := range block.FindAllStringSubmatch(release, -1) {
			steps = append(steps, match[1])
		}
	}
	return steps
}

func TestUpgradeStepsAreTakenOldestFirst(t *testing.T) {
	changelog := "# Changelog\n\n## 3\n\n```sh\nb\n```\n\n```go\nx\n```\n\n```sh\nc\n```\n\n## 2\n\n```sh\na\n```\n"
	want := []string{"a\n", "b\n", "c\n"}
	if got := upgradeSteps(changelog); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func runIn(t *testing.T, dir, program string, args ...string) (output string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
	return string(out)
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
