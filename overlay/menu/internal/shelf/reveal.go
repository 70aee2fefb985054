package shelf

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/pkg/browser"
)

// Reveal shows a folder in the system's file manager, and makes it first if need be. Some systems' openers return only
// when the file manager is closed.
func Reveal(dir string) error {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o755)
	}
	if err != nil {
		return fmt.Errorf("the folder for recordings cannot be made: %w", cause(err))
	}
	// Every opener takes a plain path. browser.OpenFile would make a URL of it without escaping spaces, # or %.
	if err := browser.OpenURL(dir); err != nil {
		if errors.Is(err, exec.ErrNotFound) {
			err = errors.New("xdg-open is not installed")
		}
		return fmt.Errorf("no file manager would open the folder (%w). It is %s", err, dir)
	}
	return nil
}
