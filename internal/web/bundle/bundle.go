// Package bundle has the files of the page: a few small ones that are always inside the program, and the client as
// WebAssembly. A release carries that too, and any other build makes it from the source.
package bundle

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/binary"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"os"
)

// The names of what Build writes.
const (
	PackName    = "hindsight.pack"   // the client, gzipped; a file host would unpack, or mislabel, a name in .gz
	BrotliName  = "hindsight.brotli" // the same in Brotli, which is smaller
	RuntimeName = "wasm_exec.js"
)

//go:embed page
var page embed.FS

// Page returns the small files by name, for a game with a title.
func Page(title string) map[string][]byte {
	files := map[string][]byte{}
	entries, _ := page.ReadDir("page") // they are inside the program
	for _, e := range entries {
		files[e.Name()], _ = page.ReadFile("page/" + e.Name())
	}
	files["index.html"] = bytes.ReplaceAll(files["index.html"], []byte("{{title}}"), []byte(html.EscapeString(title)))
	return files
}

// carried holds a release's files, and is otherwise nil.
var carried fs.FS

// Carried reports whether this program has the client inside, so that [Load] builds nothing.
func Carried() bool { return carried != nil }

// Client is the game, built for a browser.
type Client struct {
	Pack    []byte
	Brotli  []byte
	Runtime []byte // Go's own script, which must be of the version that built the rest
	Size    int    // of Pack, unpacked
	Version string // changes with the content
}

// Load returns the client, after building it into the user's cache if need be. That takes about a minute. window is the
// import path of the client's main package. If it is empty, that is this program if it has a window, and else the package in
// the folder above this program's.
func Load(ctx context.Context, window string) (*Client, error) {
	if carried != nil {
		return read(carried)
	}
	dir, err := cached(ctx, window)
	if err != nil {
		return nil, err
	}
	return read(os.DirFS(dir))
}

func read(files fs.FS) (*Client, error) {
	const trailer = 8 // of gzip: a checksum, and the size
	pack, err := fs.ReadFile(files, PackName)
	runtime, err2 := fs.ReadFile(files, RuntimeName)
	brotli, err3 := fs.ReadFile(files, BrotliName)
	err = errors.Join(err, err2, err3)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrCache, err)
	} else if len(pack) < trailer {
		return nil, fmt.Errorf("%w: %s is cut short", ErrCache, PackName)
	}
	sum := sha256.Sum256(pack)
	size := int(binary.LittleEndian.Uint32(pack[len(pack)-4:])) // gzip ends with the unpacked size
	return &Client{Pack: pack, Brotli: brotli, Runtime: runtime, Size: size, Version: fmt.Sprintf("%x", sum[:8])}, nil
}
