package lab_test

import (
	"os"
	"strings"
	"testing"
)

func TestTheDocsShowTheLessonThatTheExampleRuns(t *testing.T) {
	read := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	_, section, _ := strings.Cut(read("../../docs/your-window.md"), "### Lessons for your own game")
	_, code, _ := strings.Cut(section, "```go\n")
	code, _, _ = strings.Cut(code, "```")
	if code == "" || !strings.Contains(read("example_test.go"), code) {
		t.Errorf("docs/your-window.md shows this, want the lesson of example_test.go:\n%s", code)
	}
}
