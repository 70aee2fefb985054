//go:build !js

package host

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/netcode/textfile"
)

// inviteFile keeps the newest invite in a file, unless its path is empty.
type inviteFile struct {
	path    string
	log     *slog.Logger
	written string
	failing bool
}

// check refuses a place that cannot be written, and a file that holds something else.
func (f *inviteFile) check() error {
	if f.path == "" {
		return nil
	}
	const limit = 4096
	text, err := textfile.ReadRegular(f.path, limit)
	switch {
	case err != nil && !os.IsNotExist(err):
		return fmt.Errorf("the invite cannot be written: %w", err)
	case len(text) > 0 && !invite.Is(string(text)):
		return fmt.Errorf("the invite cannot be written to %s, which holds something else", f.path)
	}
	trial, err := os.CreateTemp(filepath.Dir(f.path), ".new-*")
	if err != nil {
		return fmt.Errorf("the invite cannot be written to %s, since its folder is missing or read-only", f.path)
	}
	_ = trial.Close()
	return os.Remove(trial.Name())
}

// removeOld removes what an earlier server wrote, so that a script can wait for the file. Through a link it removes nothing.
func (f *inviteFile) removeOld() {
	info, err := os.Lstat(f.path)
	if err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		_ = os.Remove(f.path) // write reports a folder that cannot be changed
	}
}

// write does nothing unless the invite is new, or the last try failed.
func (f *inviteFile) write(line string) {
	if f.path == "" || line == "" || line == f.written {
		return
	}
	err := textfile.Replace(f.path, []byte(line+"\n"))
	switch {
	case err == nil:
		f.written = line
		f.log.Info("wrote the invite", "file", f.path)
	case !f.failing:
		f.log.Error("the invite cannot be written", "file", f.path, "error", err.Error())
	}
	f.failing = err != nil
}
