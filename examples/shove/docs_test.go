package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheGuideQuotesThisCode(t *testing.T) {
	indents := regexp.MustCompile(`(?m)^\t+|\r`)
	read := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return indents.ReplaceAllString(string(data), "")
	}
	var code strings.Builder
	files, _ := filepath.Glob("*.go") // the pattern is sound
	for _, file := range files {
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
