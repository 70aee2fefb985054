// Package docs_test checks the documentation against the tree.
package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

var (
	markdownLink = regexp.MustCompile(`\]\(([^):]*)\)`)
	code         = regexp.MustCompile("(?s)```.*?```")
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	unwanted     = regexp.MustCompile(`[^a-z0-9 -]`)
)

func anchors(page string) (all []string) {
	for _, h := range heading.FindAllStringSubmatch(page, -1) {
		all = append(all, strings.ReplaceAll(unwanted.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
	}
	return all
}

// pages returns the paths of the README, the changelog and the docs in a checkout or an archive.
func pages(t *testing.T, top string) []string {
	t.Helper()
	docs, err := filepath.Glob(top + "/docs/*.md")
	if err != nil || len(docs) == 0 {
		t.Fatal("no pages:", err)
	}
	return append(docs, top+"/README.md", top+"/CHANGELOG.md")
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestEveryLinkAndPictureLeadsSomewhere(t *testing.T) {
	checkLinks(t, root)
}

func TestEveryLinkAndPictureInAReleaseArchiveLeadsSomewhere(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("releases are built by shell scripts")
	}
	archive := t.TempDir()
	runInRoot(t, "scripts/docs.sh", archive)
	checkLinks(t, archive)

	const want = "The arena's server (`cmd/server/main.go` in the source)"
	if !strings.Contains(readFile(t, archive+"/docs/your-server.md"), want) {
		t.Errorf("docs/your-server.md lacks %q, which a link to the source should have become", want)
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	readme := readFile(t, root+"/README.md")
	for _, page := range pages(t, root) {
		name := filepath.Base(page)
		if name != "README.md" && !strings.Contains(readme, "/"+name+")") && !strings.Contains(readme, "("+name+")") {
			t.Errorf("the README has no link to %s", name)
		}
	}
}

func checkLinks(t *testing.T, top string) {
	t.Helper()
	all := pages(t, top)
	links := 0
	for _, page := range all {
		text := readFile(t, page)
		for _, l := range markdownLink.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			links++
			file, anchor, _ := strings.Cut(l[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			content, _ := os.ReadFile(target)
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(anchors(string(content)), anchor) {
				t.Errorf("%s: the link to %s is broken", page, l[1])
			}
		}
	}
	if links < len(all) {
		t.Errorf("found %d links, want at least one to each of the %d pages", links, len(all))
	}
}
