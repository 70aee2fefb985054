package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheGuideQuotesThisCode(t *testing.T) {
	indents := regexp.MustCompile(`(?m)^\t+|\r`)
	read := func(path string) string { return indents.ReplaceAllString(readFile(t, path), "") }
	var code strings.Builder
	files, _ := filepath.Glob("*.go") // the pattern is sound
	more, _ := filepath.Glob("*/*.go")
	for _, file := range append(files, more...) {
		code.WriteString(read(file))
	}
	quotes := regexp.MustCompile("(?s)```go(\n.*?)```").FindAllStringSubmatch(read("../../docs/netcode.md"), -1)
	if len(quotes) == 0 {
		t.Error("the guide quotes nothing")
	}
	for _, quote := range quotes {
		if !strings.Contains(code.String(), quote[1]) {
			t.Errorf("this is in the guide, and not in the code:%s", quote[1])
		}
	}
}
