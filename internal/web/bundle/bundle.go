// Package bundle has the files of the page: a few small ones that are always inside the program, and the client as
// WebAssembly. A release carries that too, and any other build makes it from the source.
package bundle

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// The names of what Build writes.
const (
	PackName    = "hindsight.pack" // the client, gzipped; a file host would unpack, or mislabel, a name in .gz
	RuntimeName = "wasm_exec.js"
)

//go:embed page
var page embed.FS

// Page returns the small files.
func Page() fs.FS {
	files, _ := fs.Sub(page, "page") // the name is sound
	return files
}

// carried holds a release's files, and is otherwise nil.
var carried fs.FS

// Client is the game, built for a browser.
type Client struct {
	Pack    []byte
	Runtime []byte // Go's own script, which must be of the version that built the rest
	Size    int    // of Pack, unpacked
	Version string // changes with the content
}

// Load returns the client, after building it into the user's cache if need be. That takes about a minute.
func Load(ctx context.Context) (*Client, error) {
	if carried != nil {
		return read(carried)
	}
	dir, err := cached(ctx)
	if err != nil {
		return nil, err
	}
	return read(os.DirFS(dir))
}

func read(files fs.FS) (*Client, error) {
	const trailer = 8 // of gzip: a checksum, and the size
	pack, err := fs.ReadFile(files, PackName)
	runtime, err2 := fs.ReadFile(files, RuntimeName)
	err = errors.Join(err, err2)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrCache, err)
	} else if len(pack) < trailer {
		return nil, fmt.Errorf("%w: %s is cut short", ErrCache, PackName)
	}
	sum := sha256.Sum256(pack)
	size := int(binary.LittleEndian.Uint32(pack[len(pack)-4:])) // gzip ends with the unpacked size
	return &Client{Pack: pack, Runtime: runtime, Size: size, Version: fmt.Sprintf("%x", sum[:8])}, nil
}
