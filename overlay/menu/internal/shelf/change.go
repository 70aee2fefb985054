package shelf

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// ErrGone says that a file had left the folder. It is then taken off the shelf as well.
var ErrGone = errors.New("that recording is no longer in the folder")

var errTaken = errors.New("another file has that name already, so choose a different one")

// Rename gives a file the title that was typed. It keeps the extension and the folder, and overwrites nothing.
func (s *Shelf) Rename(f *File, typed string) error {
	title := titleOf(typed)
	if err := checkTitle(title); err != nil {
		return err
	}
	name := title + filepath.Ext(f.Name)
	if name == s.contentsOf(f).temporaryName {
		return errors.New("under that name the round would be removed in time, so choose another to keep it")
	}
	if name == f.Name {
		return nil
	}
	if slices.ContainsFunc(s.Files, func(other *File) bool { return other != f && sameName(other.Name, name) }) {
		return errTaken
	}
	s.release()
	if err := move(s.Path(f), filepath.Join(s.Dir, name)); err != nil {
		return s.failed(f, "renamed", err)
	}
	f.Name = name
	return nil
}

// Keep renames a temporary round, so that no budget removes it. It reports false for a file that needs no keeping.
func (s *Shelf) Keep(f *File) (renamed bool, err error) {
	if s.contentsOf(f).temporaryName != f.Name {
		return false, nil
	}
	title := "kept-" + f.Title()
	err = s.Rename(f, title)
	for n := 2; errors.Is(err, errTaken); n++ {
		err = s.Rename(f, fmt.Sprint(title, "-", n))
	}
	return err == nil, err
}

// contentsOf reads a file now, if its turn has not come yet.
func (s *Shelf) contentsOf(f *File) *Contents {
	if f.Contents == nil {
		s.release()
		f.Contents = s.readContents(context.Background(), s.Path(f))
	}
	return f.Contents
}

// move renames a file. os.Rename replaces whatever has the new name, so that name is first claimed with an empty file.
func move(from, to string) error {
	source, err := os.Lstat(from)
	if err != nil {
		return err
	}
	if target, err := os.Lstat(to); err == nil && sameName(from, to) && os.SameFile(source, target) {
		return os.Rename(from, to) // only its case changes, on a system that ignores case
	}
	claim, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_ = claim.Close() // nothing was written
	err = os.Rename(from, to)
	if err != nil {
		_ = os.Remove(to) // the failure to rename is what matters
	}
	return err
}

// Delete removes a file for good.
func (s *Shelf) Delete(f *File) error {
	s.release()
	if err := os.Remove(s.Path(f)); err != nil {
		return s.failed(f, "deleted", err)
	}
	s.forget(f)
	return nil
}

func (s *Shelf) forget(f *File) {
	s.Files = slices.DeleteFunc(s.Files, func(other *File) bool { return other == f })
}

// failed words why a file could not be renamed or deleted.
func (s *Shelf) failed(f *File, done string, err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		s.forget(f)
		return ErrGone
	case errors.Is(err, fs.ErrExist):
		return errTaken
	case errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS):
		return fmt.Errorf("the recording cannot be %s, because its folder is read-only or not yours to change", done)
	}
	return fmt.Errorf("the recording cannot be %s: %w", done, cause(err))
}

// cause returns an error without the paths, which are too long for a card.
func cause(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return err
}
