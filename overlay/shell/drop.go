package shell

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/screen"
)

// takeDropped opens a recording that has been dropped on the window.
func (w *Window) takeDropped(files fs.FS) {
	if files == nil || w.screen == nil {
		return
	}
	entries, _ := fs.ReadDir(files, ".") // what cannot be listed was not dropped
	var paths []string
	for _, e := range entries {
		if file, ok := e.(ebiten.AbsPather); ok {
			paths = append(paths, file.AbsPath())
		}
	}
	if len(paths) > 0 {
		w.watch(screen.Recordings{Paths: paths})
	}
}

// takeGiven opens a recording that has been dropped on the page, or chosen in it. A page has no folder in which to find the
// others of its round, so it joins those that are open, if it belongs with them.
func (w *Window) takeGiven() {
	p := w.env.Page
	if p == nil || w.screen == nil {
		return
	}
	files := p.Files()
	if len(files) == 0 {
		return
	}
	isOpen := func(given screen.File) bool {
		return slices.ContainsFunc(p.Watched, func(open screen.File) bool { return bytes.Equal(open.Data, given.Data) })
	}
	if len(p.Watched) > 0 && !slices.ContainsFunc(files, isOpen) {
		together, err := w.env.Go.Watch(screen.Recordings{Files: slices.Concat(p.Watched, files)})
		if err == nil {
			w.Show(together)
			return
		}
	}
	w.watch(screen.Recordings{Files: files})
}

func (w *Window) watch(which screen.Recordings) {
	if _, playing := w.screen.(screen.Match); playing {
		w.env.Toasts.Tell("", errors.New("leave the match first, then drop the recording again"))
		return
	}
	viewer, err := w.env.Go.Watch(which)
	if err != nil {
		w.env.Toasts.Tell("", err)
		return
	}
	w.Show(viewer)
}
