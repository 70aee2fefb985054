package server

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/hindsight/hindsight/netcode/internal/secret"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/textfile"
)

// Key is a server's private key. It prints as a placeholder, so that it cannot end up in a log.
type Key [32]byte

// NewKey returns a random key.
func NewKey() Key { return Key(transport.NewKey()) }

func (Key) String() string { return "[key]" }

// MarshalText gives the placeholder to a JSON log too.
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// LoadKey reads a key from a file of 64 hexadecimal digits, which it makes if there is none. It never overwrites one.
func LoadKey(path string) (Key, error) {
	var key Key
	err := secret.Read(path, key[:])
	if err != nil {
		// Whichever server makes the file, each reads the key from there.
		fresh := NewKey()
		createErr := secret.Create(path, fresh[:])
		err = secret.Read(path, key[:])
		if errors.Is(err, fs.ErrNotExist) && createErr != nil {
			err = createErr
		}
	}
	if err != nil {
		return Key{}, fmt.Errorf("cannot use the server key: %w", err)
	}
	textfile.RemoveDrafts(path)
	return key, nil
}
