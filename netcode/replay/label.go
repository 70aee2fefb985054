package replay

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// maxPasswordTags is more than the two that a round can have and still open: one for a password, and one for none.
const maxPasswordTags = 4

// Label is what an [Archive] notes in each file that it writes. No other recording has one, and nor does a clip.
type Label struct {
	Name   string // that the Archive gave the file; empty if it only added to a file that had no label
	Folder string // a digest of the path of the folder in which it made the file
	Owner  string // a digest of the game's name, the Archive's series and the round's [Origin.Owner]
	// PasswordTags holds each different [Origin.PasswordTag] under which a part of the round was recorded.
	PasswordTags []string
}

func (c *coder) label(l *Label) {
	c.text(&l.Name)
	c.text(&l.Folder)
	c.text(&l.Owner)
	list(c, &l.PasswordTags, maxPasswordTags, c.text)
}

// Expendable reports whether a budget may remove the file at a path, which has this label. That holds only while the file
// has the name that it was given, in the folder in which it was made.
func (l *Label) Expendable(path string) bool {
	return l != nil && l.Name == filepath.Base(path) && l.Folder == folderDigest(filepath.Dir(path))
}

func (l *Label) addPasswordTag(tag string) {
	if !slices.Contains(l.PasswordTags, tag) && len(l.PasswordTags) < maxPasswordTags {
		l.PasswordTags = append(l.PasswordTags, tag)
	}
}

// folderDigest is the same for each way of naming a folder.
func folderDigest(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	return digest(dir)
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

// firstLabel returns the label that follows the headers of a file, or nil. It reads nothing beyond that.
func firstLabel(path string) *Label {
	r, err := open(path, func(r *Recording) error {
		offset := int64(preambleSize)
		for range 3 {
			b, ok := r.headAt(offset)
			if !ok {
				break
			}
			if b.kind == blockLabel {
				r.takeWhole(b)
			}
			offset = b.offset + int64(b.size)
		}
		return nil
	})
	if err != nil {
		return nil
	}
	defer r.Close()
	return r.label
}

// labelCache saves reading the first labels of some files again and again. It is safe for concurrent use.
type labelCache struct {
	mu    sync.Mutex
	known map[string]cachedLabel // by file name
}

// cachedLabel is the first label of a file, or nil, as of when the file was last changed.
type cachedLabel struct {
	label   *Label
	changed time.Time
}

// of returns the first label of each file, or nil for one that has none. It forgets all other files.
func (c *labelCache) of(entries []entry) []*Label {
	c.mu.Lock()
	defer c.mu.Unlock()
	labels := make([]*Label, len(entries))
	known := map[string]cachedLabel{}
	for i, e := range entries {
		cached, ok := c.known[e.Name()]
		if !ok || !cached.changed.Equal(e.ModTime()) {
			cached = cachedLabel{firstLabel(e.path), e.ModTime()}
		}
		known[e.Name()] = cached
		labels[i] = cached.label
	}
	c.known = known
	return labels
}
