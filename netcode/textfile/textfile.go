// Package textfile reads the text files that people write, however their editor saved them, and replaces a file so that
// a power cut leaves either the old one or the new one.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrTooLarge is what [errors.Is] finds in the error for a file that is over its limit.
var ErrTooLarge = errors.New("too large")

// endOfFile is the Ctrl-Z with which cmd.exe's copy, and some old editors, end a text.
const endOfFile = "\x1a"

// Decode returns a file's bytes as UTF-8. A byte order mark, which is dropped, chooses between UTF-8 and UTF-16. Bytes
// that are not valid UTF-8 stay as they are, so that the caller can name the line that has them. A Ctrl-Z at the end is dropped.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return bytes.TrimRight(text, endOfFile), err
}

// Read returns the decoded text of a file. It is an error if the file has more than limit bytes. The file may be a pipe,
// and Read then waits until the writer closes it.
func Read(path string, limit int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder, not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s is %w: the limit is %d bytes", path, ErrTooLarge, limit)
	}
	return Decode(data)
}

// ReadRegular is [Read] for a caller that must not wait: it refuses a pipe or a device.
func ReadRegular(path string, limit int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not an ordinary file", path)
	}
	return Read(path, limit)
}
