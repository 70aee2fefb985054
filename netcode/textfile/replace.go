package textfile

import (
	"errors"
	"os"
	"path/filepath"
)

// Replace gives a file new contents in one step, and returns once the disk has them. If it fails, the file is as it was.
// A file that exists keeps its permissions, and a symbolic link is followed. A new file is for its owner alone.
func Replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	folder := filepath.Dir(path)
	draft, err := os.CreateTemp(folder, ".new-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if old, err := os.Stat(path); err == nil {
		_ = draft.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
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

// SyncFolder makes the names in a folder outlast a power cut, on the systems that need and allow it. Windows does not.
func SyncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = errors.Join(folder.Sync(), folder.Close())
	}
}
