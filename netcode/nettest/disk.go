package nettest

import (
	"errors"
	"sync"
	"time"
)

// disk is the one that a World's servers keep their checkpoints on.
type disk struct {
	mu    sync.Mutex
	delay time.Duration
	fault error
}

// SetDisk has each change to the checkpoints from now on take so long, and then fail with fault unless that is nil. A disk
// that fails keeps what it has, as one that has turned read-only does. The setting outlasts a restart.
func (w *World) SetDisk(delay time.Duration, fault error) {
	w.disk.mu.Lock()
	defer w.disk.mu.Unlock()
	w.disk.delay, w.disk.fault = delay, fault
}

// change is the Disk hook of a server, which changes nothing more once dead is closed.
func (d *disk) change(dead <-chan struct{}) error {
	d.mu.Lock()
	delay, fault := d.delay, d.fault
	d.mu.Unlock()
	if delay > 0 {
		select {
		case <-time.After(delay):
		case <-dead:
		}
	}
	select {
	case <-dead:
		return errors.New("the test has ended the server")
	default:
		return fault
	}
}
