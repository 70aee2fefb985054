// Package docs_test checks the documentation against the tree.
package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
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

// pages returns the paths of the README and of the docs.
func pages(t *testing.T) []string {
	t.Helper()
	docs, err := filepath.Glob(root + "/docs/*.md")
	if err != nil || len(docs) == 0 {
		t.Fatal("no pages:", err)
	}
	return append(docs, root+"/README.md")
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
	links := 0
	for _, page := range pages(t) {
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
	if links < len(pages(t)) {
		t.Errorf("found %d links, want at least one to each of the %d pages", links, len(pages(t)))
	}
}
