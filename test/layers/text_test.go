package layers_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A reader of its own would sooner or later take a file that the others refuse, or the other way round.
func TestOnlyTextfileDecodesByteOrderMarks(t *testing.T) {
	const reader = "netcode/textfile"
	decodes := regexp.MustCompile(`(?i)x/text/encoding/unicode|\\ufeff|0xfeff|\\xef\\xbb|\\xff\\xfe|\\xfe\\xff|0xef, ?0xbb|0xff, ?0xfe|0xfe, ?0xff`)
	readerDecodes := false
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case path != "." && entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		source, err := os.ReadFile(filepath.Join(root, path))
		found := decodes.Find(source)
		if found != nil && within(path, reader) {
			readerDecodes = true
		} else if found != nil {
			t.Errorf("%s uses %s: read the file through %s instead", path, found, reader)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if !readerDecodes {
		t.Errorf("no file of %s matches %s, want the pattern to find the decoding there", reader, decodes)
	}
}
