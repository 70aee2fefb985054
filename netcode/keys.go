package netcode

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/hindsight/hindsight/netcode/internal/transport"
)

// Key is a server's private key. It prints as a placeholder, so that it cannot end up in a log.
type Key [32]byte

// NewKey returns a random key.
func NewKey() Key { return Key(transport.NewKey()) }

func (Key) String() string { return "[key]" }

// MarshalText gives the placeholder to a JSON log too.
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// LoadKey reads a key from a file of 64 hexadecimal digits, which it makes if there is none. It never overwrites one.
func LoadKey(path string) (key Key, err error) {
	if err = readSecret(path, key[:]); errors.Is(err, fs.ErrNotExist) {
		key = NewKey()
		if err = writeSecret(path, key[:], os.Link); errors.Is(err, fs.ErrExist) {
			err = readSecret(path, key[:]) // another server was quicker
		} else if err != nil {
			err = writeSecret(path, key[:], os.Rename) // the file system has no links
		}
	}
	if err != nil {
		return Key{}, fmt.Errorf("cannot use the server key: %w", err)
	}
	return key, nil
}

func readSecret(path string, secret []byte) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(f, 1024))
	if err != nil {
		return err
	}
	b, err := hex.DecodeString(strings.TrimSpace(strings.TrimPrefix(string(text), "\ufeff")))
	if err != nil || len(b) != len(secret) {
		return fmt.Errorf("%s should hold %d hexadecimal digits; move it aside to get a new one", path, 2*len(secret))
	}
	copy(secret, b)
	return nil
}

// writeSecret writes a whole file that only its owner can read, then has publish give it its name.
func writeSecret(path string, secret []byte, publish func(from, to string) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	f, err := os.CreateTemp(filepath.Dir(path), ".new-*")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	_, err = fmt.Fprintf(f, "%x\n", secret)
	if err = errors.Join(err, f.Close()); err != nil {
		return err
	}
	return publish(f.Name(), path)
}

// Token is the secret that a seat belongs to. It prints as a placeholder, so that it cannot end up in a log.
type Token [16]byte

// NewToken returns a random token.
func NewToken() (t Token) {
	_, _ = rand.Read(t[:]) // never fails
	return t
}

func (Token) String() string { return "[token]" }

// MarshalText gives the placeholder to a JSON log too.
func (t Token) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// TokenStore keeps resume tokens beyond the life of a client.
type TokenStore interface {
	// Token returns the token for a player's name at the server with that public key. It must have been saved by then,
	// and be in use by no other running client.
	Token(serverKey [32]byte, name string) (Token, error)
}

const (
	maxTokensPerName = 64
	tokenLifetime    = 30 * 24 * time.Hour
)

// TokenDir is a TokenStore for one client, in a folder that several may share. It holds a lock on its token that the
// operating system lets go when the process ends. So a relaunch finds its old token, and a second window does not.
type TokenDir struct {
	Path string

	mu   sync.Mutex
	lock *flock.Flock
}

// Token implements TokenStore.
func (d *TokenDir) Token(serverKey [32]byte, name string) (Token, error) {
	if err := errors.Join(d.Close(), os.MkdirAll(d.Path, 0o700)); err != nil {
		return Token{}, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	sum := sha256.Sum256(append(serverKey[:], name...)) // whatever the name holds, it cannot steer the path
	stem := func(n int) string { return filepath.Join(d.Path, fmt.Sprintf("%x-%d", sum[:12], n)) }
	// A token that is still there belongs to a client that did not quit, so it comes before a new one.
	for _, wantOld := range []bool{true, false} {
		for n := range maxTokensPerName {
			var token Token
			if (readSecret(stem(n)+".token", token[:]) == nil) != wantOld {
				continue
			}
			lock := flock.New(stem(n) + ".lock")
			if locked, err := lock.TryLock(); err != nil {
				return Token{}, err
			} else if !locked {
				continue
			}
			d.lock = lock
			if !wantOld {
				token = NewToken()
			}
			defer d.prune()
			return token, writeSecret(stem(n)+".token", token[:], os.Rename)
		}
	}
	return Token{}, fmt.Errorf("%d clients are already running under this name", maxTokensPerName)
}

// prune removes what is left of seats long gone, as far as it can.
func (d *TokenDir) prune() {
	entries, _ := os.ReadDir(d.Path)
	for _, e := range entries {
		stem, isLock := strings.CutSuffix(filepath.Join(d.Path, e.Name()), ".lock")
		info, err := os.Stat(stem + ".token")
		if err != nil {
			info, err = e.Info()
		}
		if !isLock || err != nil || time.Since(info.ModTime()) < tokenLifetime {
			continue
		}
		lock := flock.New(stem + ".lock")
		if locked, _ := lock.TryLock(); locked {
			_ = errors.Join(os.Remove(stem+".token"), lock.Close(), os.Remove(stem+".lock"))
		}
	}
}

// Forget deletes the token and lets go of it. Call it when the player has quit, or the seat is gone.
func (d *TokenDir) Forget() error {
	d.mu.Lock()
	var err error
	if d.lock != nil {
		err = os.Remove(strings.TrimSuffix(d.lock.Path(), ".lock") + ".token")
	}
	d.mu.Unlock()
	return errors.Join(err, d.Close())
}

// Close lets go of the token, and leaves it for the next client to find.
func (d *TokenDir) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.lock == nil {
		return nil
	}
	defer func() { d.lock = nil }()
	return d.lock.Close()
}
