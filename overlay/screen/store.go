package screen

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/hindsight/hindsight/netcode/replay"
)

// maxDownload bounds what a page holds in memory for one file.
const maxDownload = 200e6

// Store is where new files go: into a folder or, in a page, to the browser's downloads. Its methods return what to tell
// the player.
type Store struct {
	Dir      string
	Download func(name string, data []byte) // nil unless it is a page's

	holdUnsaved func(change int) // the page's, or nil
}

// memoryFile is a download in the making.
type memoryFile struct{ data bytes.Buffer }

func (f *memoryFile) Write(b []byte) (int, error) {
	if f.data.Len()+len(b) > maxDownload {
		return 0, fmt.Errorf("a page can hold %.0f MB for a file", maxDownload/1e6)
	}
	return f.data.Write(b)
}

func (*memoryFile) Close() error { return nil }

func dated(stem string) string { return stem + "-" + time.Now().Format("20060102-150405") }

func (s Store) download(what, name string, write func(io.Writer) error) (string, error) {
	var file memoryFile
	if err := write(&file); err != nil {
		return saved(what, "", err)
	}
	s.Download(name, file.data.Bytes())
	return downloaded(what, name), nil
}

func downloaded(what, name string) string {
	return fmt.Sprintf("The %s is among your downloads, as %s. If the browser holds it back, choose Keep.", what, name)
}

func saved(what, path string, err error) (string, error) {
	if err != nil {
		return "", fmt.Errorf("the %s could not be saved: %w", what, err)
	}
	return fmt.Sprintf("Saved the %s as %s. It is under Replays in the menu.", what, filepath.Base(path)), nil
}

// Save writes a whole recording.
func (s Store) Save(what, stem string, write func(io.Writer) error) (string, error) {
	if s.Download != nil {
		return s.download(what, dated(stem)+replay.Extension, write)
	}
	path, err := replay.Save(s.Dir, stem, write)
	return saved(what, path, err)
}

// SaveGIF writes a GIF. It never overwrites a file, and leaves none behind if it fails.
func (s Store) SaveGIF(write func(io.Writer) error) (string, error) {
	if s.Download != nil {
		return s.download("GIF", dated("clip")+".gif", write)
	}
	file, err := s.createGIF()
	if err != nil {
		return saved("GIF", "", err)
	}
	if err := errors.Join(write(file), file.Close()); err != nil {
		return saved("GIF", "", errors.Join(err, os.Remove(file.Name())))
	}
	return "Saved the GIF as " + file.Name(), nil
}

// createGIF makes an empty file under the first name that is free.
func (s Store) createGIF() (*os.File, error) {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return nil, err
	}
	for n := 1; ; n++ {
		path := filepath.Join(s.Dir, fmt.Sprintf("%s-%d.gif", dated("clip"), n))
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
}

// Running is a recording under way.
type Running struct {
	*replay.Recorder
	// Stop ends it, and may take a while.
	Stop func() (string, error)
}

// Record starts a recording, whose file's name begins with a stem.
func (s Store) Record(stem string, meta replay.Meta) (*Running, error) {
	if s.Download != nil {
		return s.recordInMemory(stem, meta), nil
	}
	file, err := replay.Create(s.Dir, stem)
	if err != nil {
		return nil, fmt.Errorf("cannot record: %w", err)
	}
	path := file.Name()
	recorder := replay.NewRecorder(file, meta)
	stop := func() (string, error) {
		err := recorder.Close()
		if err == nil {
			return saved("recording", path, nil)
		}
		if stat, _ := os.Stat(path); stat != nil && stat.Size() == 0 {
			return saved("recording", path, errors.Join(err, os.Remove(path)))
		}
		return "", stoppedEarly(filepath.Base(path), err)
	}
	return &Running{recorder, stop}, nil
}

// recordInMemory starts a recording that is downloaded when it stops.
func (s Store) recordInMemory(stem string, meta replay.Meta) *Running {
	name := dated(stem) + replay.Extension
	file := &memoryFile{}
	recorder := replay.NewRecorder(file, meta)
	s.countUnsaved(1)
	stop := func() (string, error) {
		err := recorder.Close()
		s.Download(name, file.data.Bytes())
		s.countUnsaved(-1)
		if err != nil {
			return "", stoppedEarly(name, err)
		}
		return downloaded("recording", name), nil
	}
	return &Running{recorder, stop}
}

func (s Store) countUnsaved(change int) {
	if s.holdUnsaved != nil {
		s.holdUnsaved(change)
	}
}

func stoppedEarly(name string, err error) error {
	return fmt.Errorf("the recording has stopped early, and %s plays up to there: %w", name, err)
}
