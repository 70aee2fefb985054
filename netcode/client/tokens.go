package client

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/secret"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/words"
)

// TokenStore keeps resume tokens beyond the life of a client.
type TokenStore interface {
	// Token returns the token for a player's name at the server with that public key. It must have been saved by then,
	// and be in use by no other running client.
	Token(serverKey [32]byte, name string) (core.Token, error)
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
func (d *TokenDir) Token(serverKey [32]byte, name string) (core.Token, error) {
	if err := errors.Join(d.Close(), secret.MakeFolder(d.Path)); err != nil {
		return core.Token{}, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	stem := func(n int) string { return d.stem(serverKey, name, n) }
	// A token that is still there belongs to a client that did not quit, so it comes before a new one.
	for _, wantOld := range []bool{true, false} {
		for n := range maxTokensPerName {
			path := stem(n) + ".token"
			if _, err := os.Stat(path); wantOld && err != nil {
				continue
			}
			lock := flock.New(stem(n) + ".lock")
			locked, err := lock.TryLock()
			if err != nil {
				return core.Token{}, err
			}
			if !locked {
				continue
			}
			// Only the holder of the lock opens the token, since Windows cannot replace or remove a file that is open.
			var token core.Token
			isOld := secret.Read(path, token[:]) == nil
			if wantOld && !isOld {
				_ = lock.Close()
				continue
			}
			d.lock = lock
			if !isOld {
				token = core.NewToken()
			}
			err = secret.Write(path, token[:]) // an old one too, which renews its lifetime
			d.prune()
			return token, err
		}
	}
	return core.Token{}, fmt.Errorf("%d clients are already running under this name", maxTokensPerName)
}

// stem returns the path of a token's files, without their endings. Whatever the name holds, it cannot steer the path.
func (d *TokenDir) stem(serverKey [32]byte, name string, n int) string {
	sum := sha256.Sum256(append(serverKey[:], name...))
	return filepath.Join(d.Path, fmt.Sprintf("%x-%d", sum[:12], n))
}

// Has reports whether a client of that name has left a token for that server, and so may still have a seat there. Such a
// player may use an invite that has expired.
func (d *TokenDir) Has(serverKey [32]byte, name string) bool {
	for n := range maxTokensPerName {
		if _, err := os.Stat(d.stem(serverKey, name, n) + ".token"); err == nil {
			return true
		}
	}
	return false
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

// tokenName returns the name under which a client's token is stored.
func tokenName(config *Config) string {
	name := words.CutName(config.Name, core.MaxNameLength)
	if config.Spectate {
		name += "\twatching" // no player's name has a tab, so the token of a seat is left alone
	}
	return name
}

// fetchToken returns the token for a server, from the config's store if it has one.
func fetchToken(config *Config, server transport.Key) core.Token {
	if config.Tokens != nil {
		token, err := config.Tokens.Token(server, tokenName(config))
		if err == nil {
			return token
		}
		config.Log.Warn("the seat will not survive a relaunch", "error", err.Error())
	}
	return core.NewToken()
}
