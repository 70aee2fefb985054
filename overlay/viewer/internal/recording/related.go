package recording

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/netcode/replay"
)

// Related opens the other recordings of the same round that are in this recording's folder or in dir. The caller
// closes them.
func (r *Recording) Related(ctx context.Context, dir string) (found []*Recording) {
	const mostTried = 200
	candidates := recordingsIn(dir)
	if r.Path != "" {
		candidates = append(candidates, recordingsIn(filepath.Dir(r.Path))...)
	}
	// In a large collection, try those that were written nearest in time.
	date := r.Info().Date
	slices.SortStableFunc(candidates, func(a, b file) int {
		return cmp.Compare(a.stat.ModTime().Sub(date).Abs(), b.stat.ModTime().Sub(date).Abs())
	})
	known := r.files()
	for _, f := range candidates[:min(len(candidates), mostTried)] {
		if ctx.Err() != nil || 1+len(r.With)+len(found) == mostTogether {
			break
		}
		if slices.ContainsFunc(known, func(k fs.FileInfo) bool { return os.SameFile(k, f.stat) }) {
			continue
		}
		known = append(known, f.stat)
		if other := r.openIfRelated(f.path); other != nil {
			found = append(found, other)
		}
	}
	return found
}

type file struct {
	path string
	stat fs.FileInfo
}

func recordingsIn(folder string) (files []file) {
	entries, _ := os.ReadDir(folder) // a folder that cannot be read has nothing to offer
	for _, e := range entries {
		stat, err := e.Info()
		if err == nil && strings.EqualFold(filepath.Ext(e.Name()), replay.Extension) {
			files = append(files, file{filepath.Join(folder, e.Name()), stat})
		}
	}
	return files
}

// openIfRelated returns the recording in a file if it is of the same round, and else nil.
func (r *Recording) openIfRelated(path string) *Recording {
	head, err := replay.Stat(path)
	if err != nil || head.Room != r.Info().Room || !bytes.Equal(head.Setup, r.Info().Setup) {
		return nil
	}
	other, err := Open(path)
	if err != nil {
		return nil
	}
	if r.opened != nil {
		other.KeepAsRecorded()
	}
	if replay.Related(r.Recording, other.Recording) != nil {
		other.Close()
		return nil
	}
	return other
}

// files returns the files that are open already.
func (r *Recording) files() (list []fs.FileInfo) {
	for _, open := range append([]*Recording{r}, r.With...) {
		if stat, err := os.Stat(open.Path); err == nil {
			list = append(list, stat)
		}
	}
	return list
}
