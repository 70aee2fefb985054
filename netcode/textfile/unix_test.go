//go:build unix

package textfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/hindsight/hindsight/netcode/textfile"
)

func TestOnlyReadTakesAPipe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := textfile.ReadRegular(path, 100)
	wantError(t, err, "not an ordinary file")
	wantError(t, textfile.Replace(path, nil), "not an ordinary file")
	go func() { _ = os.WriteFile(path, []byte("\xef\xbb\xbfpiped"), 0o600) }()
	wantText(t, path, "piped")
}

func TestReplaceKeepsALinkAndPermissions(t *testing.T) {
	target := write(t, t.TempDir(), "target", "old")
	link := filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.Chmod(target, 0o640), os.Symlink(target, link), textfile.Replace(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	wantText(t, target, "new")
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o640 {
		t.Errorf("the file is %v (%v), want the mode 640", info, err)
	}
	if err := os.Remove(target); err != nil {
		t.Fatal(err)
	}
	wantError(t, textfile.Replace(link, nil), "a link to a file that does not exist")
}
