package docs_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheGuideQuotesTheExample(t *testing.T) {
	indents := regexp.MustCompile(`(?m)^\t+|\r`)
	read := func(path string) string { return "\n" + indents.ReplaceAllString(readFile(t, path), "") }
	top, _ := filepath.Glob(root + "/examples/shove/*.go") // the patterns are sound
	below, _ := filepath.Glob(root + "/examples/shove/*/*.go")
	var example strings.Builder
	for _, file := range append(top, below...) {
		example.WriteString(read(file))
	}
	quotes := goBlock.FindAllStringSubmatch(read(root+"/docs/netcode.md"), -1)
	if len(quotes) == 0 {
		t.Error("the guide quotes nothing")
	}
	for _, quote := range quotes {
		if !strings.Contains(example.String(), "\n"+quote[1]) {
			t.Errorf("this is in the guide, and not in the example:\n%s", quote[1])
		}
	}
}
