// Package shelf is the folder of recordings as the list sees it: which files it has, what each of them holds, and how
// one is kept, renamed or deleted. It draws nothing.
package shelf

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/replay"
)

// Shelf is a folder of recordings. It belongs to the frame loop, and reads files on one other goroutine at a time.
type Shelf struct {
	// These must not change once it has been polled.
	Dir   string
	Game  *core.Game                           // the program's own
	Judge func(*replay.Recording) host.Outcome // for that game's recordings; it may be nil

	Files  []*File // newest first
	Listed bool    // Files and Err are known
	Err    error   // why the folder could not be read

	cancel context.CancelFunc
	done   chan func() // brings the function that stores the running job's result; nil without a job
}

// File is one recording.
type File struct {
	Name     string
	Saved    time.Time
	Contents *Contents // nil until it has been read
}

// Title returns the name without its extension.
func (f *File) Title() string { return strings.TrimSuffix(f.Name, filepath.Ext(f.Name)) }

// Played returns when the recording began or, until that is known, when its file was saved.
func (f *File) Played() time.Time {
	if f.Contents == nil || !f.Contents.Playable {
		return f.Saved
	}
	return f.Contents.Info.Date
}

// Path returns where a file is.
func (s *Shelf) Path(f *File) string { return filepath.Join(s.Dir, f.Name) }

// Poll takes in what has been read, and starts to read more: the folder, then the files from first up to end, which
// are on the screen, then the others. It never blocks, and nothing more is read once it is no longer called.
func (s *Shelf) Poll(first, end int) {
	if s.done != nil {
		select {
		case store := <-s.done:
			s.cancel()
			s.done = nil
			store()
		default:
		}
		return // which files are on the screen may have changed with that
	}
	if !s.Listed {
		dir := s.Dir
		s.start(func(ctx context.Context) func() {
			files, err := list(ctx, dir)
			return func() {
				s.Files = files
				s.Err = err
				s.Listed = true
			}
		})
	} else if files := s.next(first, end); len(files) > 0 {
		s.read(files)
	}
}

// next returns the unread files on the screen, or else one that lies below it, or else one above.
func (s *Shelf) next(first, end int) []*File {
	end = min(end, len(s.Files))
	first = min(first, end)
	unread := slices.DeleteFunc(slices.Clone(s.Files[first:end]), func(f *File) bool { return f.Contents != nil })
	if len(unread) > 0 {
		return unread
	}
	for i := range s.Files {
		if f := s.Files[(end+i)%len(s.Files)]; f.Contents == nil {
			return []*File{f}
		}
	}
	return nil
}

func (s *Shelf) read(files []*File) {
	var paths []string
	for _, f := range files {
		paths = append(paths, s.Path(f))
	}
	s.start(func(ctx context.Context) func() {
		contents := make([]*Contents, len(paths))
		for i := 0; i < len(paths) && ctx.Err() == nil; i++ {
			contents[i] = s.readContents(ctx, paths[i])
		}
		return func() {
			for i, f := range files {
				f.Contents = contents[i]
			}
		}
	})
}

func (s *Shelf) start(job func(context.Context) (store func())) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan func(), 1)
	s.cancel = cancel
	s.done = done
	go func() { done <- job(ctx) }()
}

// Stop abandons what is being read, without waiting. The next Poll would start it again.
func (s *Shelf) Stop() {
	if s.done != nil {
		s.cancel()
		s.done = nil
	}
}

// release stops reading and waits until no file is open, since Windows neither renames nor deletes one that is.
func (s *Shelf) release() {
	if done := s.done; done != nil {
		s.Stop()
		<-done
	}
}

func list(ctx context.Context, dir string) (files []*File, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // before the first match there is no folder
		return nil, cause(err)
	}
	for _, e := range entries {
		if ctx.Err() != nil || e.IsDir() || !strings.EqualFold(filepath.Ext(e.Name()), replay.Extension) {
			continue
		}
		if stat, err := e.Info(); err == nil {
			files = append(files, &File{Name: e.Name(), Saved: stat.ModTime()})
		}
	}
	slices.SortStableFunc(files, func(a, b *File) int { return b.Saved.Compare(a.Saved) })
	return files, nil
}
