// Package textfile reads the text files that people write, however their editor saved them, and replaces a file so that
// a power cut leaves either the old one or the new one.
package textfile

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a file's bytes as UTF-8. A byte order mark, which is dropped, chooses between UTF-8 and UTF-16. Bytes
// that are not valid UTF-8 stay as they are, so that the caller can name the line that has them.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}

// Read returns the decoded text of a file. It is an error if the file has more than limit bytes.
func Read(path string, limit int64) ([]byte, error) {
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
		return nil, fmt.Errorf("%s is larger than the limit of %d bytes", path, limit)
	}
	return Decode(data)
}
