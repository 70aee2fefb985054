package checkpoint

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// The file of a server's orders has the same frame as a checkpoint, around the game's own bytes.
const (
	ordersName    = "orders"
	ordersVersion = 1
)

// OrdersPath returns where the server keeps what orders have changed outside its rooms.
func (f *Folder) OrdersPath() string { return filepath.Join(f.path, ordersName) }

// WriteOrders replaces that file, and returns once the disk has it.
func (f *Folder) WriteOrders(saved []byte) error {
	if err := f.disk(); err != nil {
		return err
	}
	return f.replace(f.OrdersPath(), frame(ordersName, ordersVersion, saved))
}

// ReadOrders returns what was last written, or nil if nothing was.
func (f *Folder) ReadOrders() ([]byte, error) {
	data, err := readFile(f.OrdersPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return unframe(ordersName, ordersVersion, data)
}

// RemoveOrders removes the file, if it can.
func (f *Folder) RemoveOrders() {
	if f.disk() == nil {
		_ = os.Remove(f.OrdersPath())
	}
}
