// Package secret keeps a key or a token in a file, as hexadecimal digits.
package secret

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/hindsight/hindsight/netcode/textfile"
)

const maxBytes = 1024

// Read fills secret from a file. Blanks and line breaks among the digits do not matter.
func Read(path string, secret []byte) error {
	text, err := textfile.Read(path, maxBytes)
	if err != nil {
		return err
	}
	b, err := hex.DecodeString(strings.Join(strings.Fields(string(text)), ""))
	if err != nil || len(b) != len(secret) {
		return fmt.Errorf("%s should hold %d hexadecimal digits; move it aside to get a new one", path, 2*len(secret))
	}
	copy(secret, b)
	return nil
}

// Write writes a whole file that only its owner can read, and returns once the disk has it.
func Write(path string, secret []byte) error {
	return textfile.Replace(path, fmt.Appendf(nil, "%x\n", secret))
}

// Create is Write, unless the file exists. Of several programs that call it at once, one writes, and the others wait for it.
//
// They take turns by a lock. A hard link would do without one, but Windows cannot remove the draft's name while another
// program reads the file under its new name.
func Create(path string, secret []byte) error {
	if err := MakeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	_, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = Write(path, secret)
	}
	_ = lock.Close()
	if err == nil {
		_ = os.Remove(lock.Path()) // the file exists, so nobody will write under a new lock
	}
	return err
}

// MakeFolder makes a folder for its owner alone, and any that are missing above it, so that they outlast a power cut.
func MakeFolder(path string) error {
	var parents []string
	for folder := path; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(folder); err == nil {
			break
		}
		parents = append(parents, filepath.Dir(folder))
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	for _, parent := range parents {
		textfile.SyncFolder(parent)
	}
	return nil
}
