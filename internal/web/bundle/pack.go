package bundle

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/andybalholm/brotli"
)

// brotliOptions take no longer than gzip does beside them. A higher quality saves a few percent, in several times as long.
var brotliOptions = brotli.WriterOptions{Quality: 6, LGWin: 24}

// writePacked writes the client into a folder, in each compression.
func writePacked(dir string, code []byte) error {
	write := func(name string, compress func(io.Writer) io.WriteCloser) error {
		var packed bytes.Buffer
		z := compress(&packed)
		_, err := z.Write(code)
		err = errors.Join(err, z.Close())
		return errors.Join(err, os.WriteFile(filepath.Join(dir, name), packed.Bytes(), 0o644))
	}
	other := make(chan error)
	go func() {
		other <- write(BrotliName, func(w io.Writer) io.WriteCloser { return brotli.NewWriterOptions(w, brotliOptions) })
	}()
	err := write(PackName, func(w io.Writer) io.WriteCloser {
		z, _ := gzip.NewWriterLevel(w, gzip.BestCompression) // the level is sound
		return z
	})
	return errors.Join(err, <-other)
}
