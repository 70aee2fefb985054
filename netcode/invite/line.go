package invite

import (
	"encoding/base32"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"strings"
)

// This file wraps bytes in a line, which every version must do alike so that an old game can tell a newer invite from a
// damaged one. After the prefix come the version's digit, two characters for the number of bytes, one that checks those
// two, and the bytes with a CRC-32 of the version and themselves.

const (
	prefix = "hsinvite"
	// alphabet is Crockford's, which has no characters that look alike, and too few vowels for a chat's filter to find words.
	alphabet   = "0123456789abcdefghjkmnpqrstvwxyz"
	headerSize = 4
	// maxText is how much of a text is searched, in bytes.
	maxText = 1 << 16
)

var (
	encoding   = base32.NewEncoding(alphabet).WithPadding(base32.NoPadding)
	lookalikes = strings.NewReplacer("o", "0", "i", "1", "l", "1")

	errNone     = fmt.Errorf("%w: one starts with %s", ErrNone, prefix)
	errCutShort = fmt.Errorf("%w: copy all of it, or ask the host to send it again", ErrCutShort)
	errDamaged  = fmt.Errorf("%w: copy it afresh, or ask the host to send it again", ErrDamaged)
	errNewer    = fmt.Errorf("%w: update yours to join", ErrNewer)
)

func seal(version byte, body []byte) string {
	data := binary.BigEndian.AppendUint32(body, checksum(version, body))
	return prefix + string('0'+version) + sizeText(len(data)) + encoding.EncodeToString(data)
}

func checksum(version byte, body []byte) uint32 {
	return crc32.ChecksumIEEE(append([]byte{version}, body...))
}

// sizeText writes a size under 1,024 with its check character.
func sizeText(size int) string {
	high, low := size/32, size%32
	return string([]byte{alphabet[high], alphabet[low], alphabet[(3*high+low+1)%32]})
}

// find returns the bytes of the first sound line in a text, or else what is wrong with the first that is there.
func find(text string) ([]byte, error) {
	rest := lettersAndDigits(text[:min(len(text), maxText)])
	firstErr := errNone
	for {
		var found bool
		_, rest, found = strings.Cut(rest, prefix)
		if !found {
			return nil, firstErr
		}
		if rest != "" && (rest[0] < '0' || rest[0] > '9') {
			continue // words such as "this month's invite is"
		}
		body, err := open(rest)
		if err == nil {
			return body, nil
		}
		if firstErr == errNone { //nolint:errorlint // it is that very value, or another
			firstErr = err
		}
	}
}

// lettersAndDigits returns those of a text that are ASCII or its full-width forms, in lower case.
func lettersAndDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= '０' && r <= 'ｚ' {
			r -= '０' - '0'
		}
		switch {
		case r >= 'A' && r <= 'Z':
			return r + 'a' - 'A'
		case r >= 'a' && r <= 'z', r >= '0' && r <= '9':
			return r
		}
		return -1
	}, text)
}

// open reads what follows a prefix.
func open(line string) ([]byte, error) {
	if len(line) < headerSize {
		return nil, errCutShort
	}
	lineVersion := line[0] - '0'
	sizeField := lookalikes.Replace(line[1:headerSize])
	high, low := strings.IndexByte(alphabet, sizeField[0]), strings.IndexByte(alphabet, sizeField[1])
	size := 32*high + low
	if high < 0 || low < 0 || size < crc32.Size || sizeField != sizeText(size) {
		return nil, errDamaged
	}
	end := headerSize + encoding.EncodedLen(size)
	if len(line) < end {
		return nil, errCutShort
	}
	data, err := encoding.DecodeString(lookalikes.Replace(line[headerSize:end]))
	if err != nil {
		return nil, errDamaged
	}
	body, sum := data[:size-crc32.Size], data[size-crc32.Size:]
	switch {
	case binary.BigEndian.Uint32(sum) != checksum(lineVersion, body), lineVersion < version:
		return nil, errDamaged
	case lineVersion > version:
		return nil, errNewer
	}
	return body, nil
}
