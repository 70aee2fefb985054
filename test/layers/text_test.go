package layers_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

var root = filepath.Join("..", "..")

// sources has the text of each Go file of the module, by its path from the root.
var sources = sync.OnceValues(func() (map[string]string, error) {
	texts := map[string]string{}
	tree := os.DirFS(root)
	err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir() && entry.Name() == "testdata":
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go"):
			return nil
		}
		text, err := fs.ReadFile(tree, path)
		texts[path] = string(text)
		return err
	})
	return texts, err
})

// confine fails for each file in a tree that has a match of a pattern, unless the file is a test, or in home, or among
// the exceptions. It also fails if no file in home has a match, since the pattern then no longer finds what it is meant to.
func confine(t *testing.T, pattern, tree, home, advice string, exceptions ...string) {
	t.Helper()
	texts, err := sources()
	if err != nil {
		t.Fatal(err)
	}
	expression := regexp.MustCompile(pattern)
	foundAtHome := false
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		excepted := slices.ContainsFunc(exceptions, func(exception string) bool { return within(path, exception) })
		switch {
		case excepted || strings.HasSuffix(path, "_test.go"):
		case within(path, home):
			foundAtHome = foundAtHome || expression.MatchString(texts[path])
		case tree == "." || within(path, tree):
			found := expression.FindString(texts[path])
			if found != "" {
				t.Errorf("%s uses %s: %s", path, found, advice)
			}
		}
	}
	if !foundAtHome {
		t.Errorf("no file of %s matches %s, want the pattern to find its uses there", home, pattern)
	}
}

// A reader of its own would sooner or later take a file that the others refuse, or the other way round.
func TestOnlyTextfileDecodesByteOrderMarks(t *testing.T) {
	t.Parallel()
	const decodes = `(?i)x/text/encoding/unicode|\\ufeff|0xfeff|\\xef\\xbb|\\xff\\xfe|\\xfe\\xff|0xef, ?0xbb|0xff, ?0xfe|0xfe, ?0xff`
	confine(t, decodes, ".", "netcode/textfile", "read the file through netcode/textfile instead")
}

// Whatever hides a field or a pose by itself would sooner or later disagree with the wire.
func TestOnlyVisibilityDecidesWhoMaySeeWhat(t *testing.T) {
	t.Parallel()
	const decides = `\.OwnerOnly\b|\.Censor\(|\.Sees\(|\.Hidden\.Has\(`
	confine(t, decides, "netcode", "netcode/internal/visibility", "ask package visibility instead",
		"netcode/internal/delta/mask.go", // leaves out private fields, for visibility and for the wire alike
		"netcode/schema",                 // declares the fields
		"netcode/typed/layout.go",        // likewise
		"netcode/core/wind_up.go",        // checks a declaration
		"netcode/replay/file.go",         // stores the declaration
		"netcode/sim",                    // audits the decision, and so must not share its code
	)
}

// Our games are the examples that others copy, so they use the layer that the guide teaches.
func TestGamesNeverIndexAnEntitysFields(t *testing.T) {
	t.Parallel()
	for _, tree := range []string{"game", "cmd", "examples"} {
		confine(t, `\bFields\[`, tree, "netcode/typed", "declare the state with netcode/typed instead")
	}
}
