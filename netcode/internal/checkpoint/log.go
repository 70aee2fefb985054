package checkpoint

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"time"
)

// RenewInterval is for how long checkpoints are appended to one file. It is also the most play that a power cut undoes.
const RenewInterval = 10 * time.Second

// errFull says that a file has no room for another checkpoint.
var errFull = errors.New("the file is full")

// Log writes the checkpoints of one room, one at a time. It appends most of them to the room's file, which costs a small part of
// what replacing that does. The zero value starts with a new file.
type Log struct {
	first *Room // of the file; nil if there is none that this log has written
	size  int
}

// Save stores a checkpoint in a folder, and keeps it. A power cut may undo that unless it is binding, in which case it waits for
// the disk. If it fails, the room's file goes too: that would undo whatever is confirmed from now on.
func (l *Log) Save(f *Folder, r *Room, binding bool) error {
	if err := f.disk(); err != nil {
		l.first = nil
		return err
	}
	err := errFull
	if l.first != nil && r.Time.Sub(l.first.Time).Abs() < RenewInterval {
		err = l.append(f, r, binding)
	}
	if errors.Is(err, errFull) || errors.Is(err, fs.ErrNotExist) {
		err = l.renew(f, r)
	}
	if err != nil {
		l.first = nil
		f.Remove(r.Name)
	}
	return err
}

func (l *Log) renew(f *Folder, r *Room) error {
	data, err := r.Encode()
	if err != nil {
		return err
	}
	l.first = r
	l.size = len(data)
	return f.replace(f.Path(r.Name), data)
}

func (l *Log) append(f *Folder, r *Room, binding bool) error {
	line, err := r.after(l.first).marshalWithoutLayout()
	if err != nil {
		return err
	}
	data := frame("checkpoint", Version, line)
	l.size += len(data)
	if l.size > maxBytes {
		return errFull
	}
	file, err := os.OpenFile(f.Path(r.Name), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err == nil && binding {
		err = file.Sync()
	}
	return cmp.Or(err, file.Close())
}

// after returns the checkpoint as it is appended to a file that starts with another: without what seldom changes, and can be
// many times larger than the rest.
func (r *Room) after(first *Room) *Room {
	brief := *r
	if bytes.Equal(r.Setup, first.Setup) {
		brief.Setup = nil
		brief.SameSetup = true
	}
	ours, theirs := r.Rules, first.Rules
	for len(ours) > 0 && len(theirs) > 0 && ours[len(ours)-1] == theirs[len(theirs)-1] {
		ours = ours[:len(ours)-1]
		theirs = theirs[:len(theirs)-1]
	}
	brief.Rules = ours
	brief.SameEnd = len(r.Rules) - len(ours)
	return &brief
}

// complete undoes after.
func (r *Room) complete(first *Room) {
	r.Layout = first.Layout
	if r.SameSetup {
		r.Setup = first.Setup
	}
	r.Rules = append(r.Rules, first.Rules[len(first.Rules)-r.SameEnd:]...)
	r.SameSetup = false
	r.SameEnd = 0
}
