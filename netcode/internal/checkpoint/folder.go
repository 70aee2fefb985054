package checkpoint

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/hindsight/hindsight/netcode/textfile"
)

const (
	extension = ".checkpoint"
	maxBytes  = 16 << 20
	maxAside  = 16
	// abandoned is the age at which the folder of another address is removed.
	abandoned = 7 * 24 * time.Hour
)

// Folder holds the checkpoints of the server at one address. Its methods are safe for concurrent use on different rooms.
type Folder struct {
	path string
	lock *flock.Flock
	// Layout is that of the checkpoints which its server makes: see [Describe].
	Layout []byte
	// Disk, if set, is called before each change. Its error is the disk's, and nothing changes.
	Disk func() error
}

func (f *Folder) disk() error {
	if f.Disk == nil {
		return nil
	}
	return f.Disk()
}

// Claim takes the folder of that name within another, unless a running server has it.
func Claim(parent, name string) (*Folder, error) {
	f := &Folder{path: filepath.Join(parent, name), lock: flock.New(filepath.Join(parent, name, "lock"))}
	if err := os.MkdirAll(f.path, 0o700); err != nil {
		return nil, err
	}
	if locked, err := f.lock.TryLock(); !locked {
		return nil, cmp.Or(err, fmt.Errorf("another server is using %s", f.path))
	}
	locks, _ := fs.Glob(os.DirFS(parent), "*/lock")
	for _, path := range locks {
		other := flock.New(filepath.Join(parent, path))
		stat, err := os.Stat(filepath.Dir(other.Path()))
		if err == nil && time.Since(stat.ModTime()) > abandoned {
			if free, _ := other.TryLock(); free {
				_ = errors.Join(other.Close(), os.RemoveAll(filepath.Dir(other.Path())))
			}
		}
	}
	return f, nil
}

// Close lets another server claim it.
func (f *Folder) Close() error { return f.lock.Close() }

// Path returns where a room's checkpoint is kept. Whatever its name holds, that cannot steer the path.
func (f *Folder) Path(room string) string {
	return filepath.Join(f.path, fmt.Sprintf("%.8x%s", sha256.Sum256([]byte(room)), extension))
}

// List returns the paths of the checkpoints, and removes what a crash has left half written.
func (f *Folder) List() (paths []string) {
	entries, _ := os.ReadDir(f.path) // if the folder is at fault, the first write will say so
	for _, e := range entries {
		path := filepath.Join(f.path, e.Name())
		if strings.HasSuffix(path, extension) {
			paths = append(paths, path)
		} else if strings.HasSuffix(path, ".new") {
			_ = os.Remove(path)
		}
	}
	return paths
}

// Read reads a checkpoint.
func Read(path string) (*Room, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return Decode(data)
}

func readFile(path string) ([]byte, error) {
	stat, err := os.Stat(path)
	if err == nil && (!stat.Mode().IsRegular() || stat.Size() > maxBytes) {
		return nil, fmt.Errorf("it is not an ordinary file of at most %d MiB", maxBytes>>20)
	}
	return os.ReadFile(path)
}

// Write is [Log.Save] for a checkpoint that starts a new file.
func (f *Folder) Write(r *Room) error { return new(Log).Save(f, r, true) }

// Remove removes a room's checkpoint, if it can.
func (f *Folder) Remove(room string) {
	if f.disk() == nil {
		_ = os.Remove(f.Path(room))
	}
}

func (f *Folder) replace(path string, data []byte) error {
	if len(data) > maxBytes {
		return fmt.Errorf("it takes %d bytes, and the limit is %d", len(data), maxBytes)
	}
	draft, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	err = cmp.Or(err, draft.Sync(), draft.Close())
	if err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
		return err
	}
	textfile.SyncFolder(f.path)
	return nil
}

// SetAside renames a checkpoint that is not to be restored, and returns its new path. The latest few are kept.
func (f *Folder) SetAside(path string) string {
	aside := filepath.Join(f.path, time.Now().UTC().Format("20060102-150405-")+filepath.Base(path)+".set-aside")
	if f.disk() != nil || os.Rename(path, aside) != nil {
		return path
	}
	all, _ := fs.Glob(os.DirFS(f.path), "*.set-aside")
	slices.Sort(all)
	for _, old := range all[:max(len(all)-maxAside, 0)] {
		_ = os.Remove(filepath.Join(f.path, old))
	}
	return aside
}
