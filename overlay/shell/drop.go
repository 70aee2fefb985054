package shell

import (
	"errors"
	"io/fs"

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

// takeGiven opens a recording that has been dropped on the page, or chosen in it.
func (w *Window) takeGiven() {
	if w.env.Page == nil || w.screen == nil {
		return
	}
	if files := w.env.Page.Files(); len(files) > 0 {
		w.watch(screen.Recordings{Files: files})
	}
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
