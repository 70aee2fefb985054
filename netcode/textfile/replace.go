package textfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// A draft is the file that Replace writes before it gives it its name.
const (
	draftPattern  = ".new-*"
	draftLifetime = time.Minute // after which nobody can still be writing one
)

var draftName = regexp.MustCompile(`^\.new-[0-9]+$`)

// Replace gives a file new contents in one step, and returns once the disk has them. If it fails, the file is as it was.
// A file that exists keeps its permissions, and a symbolic link is followed. A new file is for its owner alone. A file
// that is read-only, or is no ordinary file, is refused.
func Replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode, err := modeFor(path)
	if err != nil {
		return err
	}
	folder := filepath.Dir(path)
	RemoveDrafts(path)
	draft, err := os.CreateTemp(folder, draftPattern)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_ = draft.Chmod(mode) // some file systems have no permissions
	_, err = draft.Write(data)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return err
	}
	SyncFolder(folder)
	return nil
}

// modeFor returns the permissions for a file's replacement, or why it must have none.
func modeFor(path string) (os.FileMode, error) {
	old, err := os.Lstat(path)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return 0o600, nil
	case err != nil:
		return 0, err
	case old.Mode()&os.ModeSymlink != 0:
		return 0, fmt.Errorf("%s is a link to a file that does not exist", path)
	case !old.Mode().IsRegular():
		return 0, fmt.Errorf("%s is not an ordinary file", path)
	case old.Mode().Perm()&0o222 == 0:
		return 0, fmt.Errorf("%s is read-only", path)
	}
	return old.Mode().Perm(), nil
}

// RemoveDrafts removes, as far as it can, the drafts that crashes have left beside a file, and any that is a second name
// of that file. It spares a fresh draft, which another program may be about to rename.
func RemoveDrafts(path string) {
	folder := filepath.Dir(path)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !draftName.MatchString(entry.Name()) {
			continue
		}
		draft := filepath.Join(folder, entry.Name())
		if isLeftOver(draft, path) {
			_ = os.Remove(draft)
		}
	}
}

func isLeftOver(draftPath, path string) bool {
	draft, err := os.Stat(draftPath)
	if err != nil {
		return false
	}
	if time.Since(draft.ModTime()).Abs() > draftLifetime {
		return true
	}
	file, err := os.Stat(path)
	// Under Windows, SameFile opens the draft, which would keep its writer from renaming it. So the times are compared first.
	return err == nil && file.ModTime().Equal(draft.ModTime()) && os.SameFile(file, draft)
}

// SyncFolder makes the names in a folder outlast a power cut, on the systems that need and allow it. Windows does not.
func SyncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = errors.Join(folder.Sync(), folder.Close())
	}
}
