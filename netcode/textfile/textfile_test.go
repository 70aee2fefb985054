package textfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode/textfile"
)

func write(t *testing.T, folder, name, content string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantNames(t *testing.T, folder string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("the folder holds %q (%v), want %q", got, err, want)
	}
}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	got, err := textfile.Read(path, 100)
	if err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func TestTextIsTheSameInEachEncoding(t *testing.T) {
	for name, content := range map[string]string{
		"UTF-8":                 "é😀\n",
		"UTF-8 with a mark":     "\xef\xbb\xbfé😀\n",
		"UTF-16, little-endian": "\xff\xfe\xe9\x00\x3d\xd8\x00\xde\n\x00",
		"UTF-16, big-endian":    "\xfe\xff\x00\xe9\xd8\x3d\xde\x00\x00\n",
	} {
		wantText(t, write(t, t.TempDir(), name, content), "é😀\n")
	}
}

func TestEndOfFileMarkIsNoPartOfTheText(t *testing.T) {
	for content, want := range map[string]string{
		"secret\x1a":               "secret",
		"secret\r\n\x1a\x1a":       "secret\r\n",
		"\xff\xfea\x00\x1a\x00":    "a",
		"\xfe\xff\x00a\x4e\x1a":    "a业",
		"in the\x1amiddle of text": "in the\x1amiddle of text",
	} {
		wantText(t, write(t, t.TempDir(), "file", content), want)
	}
}

func TestShortFilesAndStrayBytesAreLeftAsTheyAre(t *testing.T) {
	for content, want := range map[string]string{"": "", "a": "a", "\xff": "\xff", "Zo\xeb": "Zo\xeb", "\xef\xbb\xbfZo\xeb": "Zo\xeb"} {
		wantText(t, write(t, t.TempDir(), "file", content), want)
	}
}

func TestFileThatCannotBeReadIsNamedWithTheCause(t *testing.T) {
	folder := t.TempDir()
	wantText(t, write(t, folder, "full", strings.Repeat("x", 100)), strings.Repeat("x", 100))
	path := write(t, folder, "large", strings.Repeat("x", 101))
	_, err := textfile.Read(path, 100)
	wantError(t, err, path+" is too large")
	_, err = textfile.Read(folder, 100)
	wantError(t, err, folder+" is a folder")
	_, err = textfile.ReadRegular(filepath.Join(folder, "missing"), 100)
	if !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v, want %v", err, os.ErrNotExist)
	}
}

func TestReplaceLeavesOnlyTheNewFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "file")
	for _, content := range []string{"a long first text", "short"} {
		if err := textfile.Replace(path, []byte(content)); err != nil {
			t.Fatal(err)
		}
		wantText(t, path, content)
		wantNames(t, folder, "file")
	}
}

func TestReplaceLeavesAReadOnlyFileAlone(t *testing.T) {
	folder := t.TempDir()
	path := write(t, folder, "file", "mine")
	if err := os.Chmod(path, 0o400); err != nil {
		t.Fatal(err)
	}
	wantError(t, textfile.Replace(path, nil), "is read-only")
	wantText(t, path, "mine")
	wantNames(t, folder, "file")
}

func TestReplaceRemovesOldDraftsAndNothingElse(t *testing.T) {
	folder := t.TempDir()
	old := time.Now().Add(-time.Hour)
	for _, name := range []string{".new-1", ".new-ideas", "notes"} {
		if err := os.Chtimes(write(t, folder, name, ""), old, old); err != nil {
			t.Fatal(err)
		}
	}
	write(t, folder, ".new-2", "another program is writing this")
	if err := textfile.Replace(filepath.Join(folder, "file"), nil); err != nil {
		t.Fatal(err)
	}
	wantNames(t, folder, ".new-2", ".new-ideas", "file", "notes")
}
