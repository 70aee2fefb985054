package tiled

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/klauspost/compress/zstd"

	"github.com/hindsight/hindsight/physics"
)

// This file unpacks the tiles of a layer.

// readCells returns those that are painted.
func (r *reader) readCells(l *layer) (painted []Cell, err error) {
	chunks := l.Chunks
	for _, c := range l.Data.Chunks {
		c.Data.cells = c.cells
		chunks = append(chunks, c.chunk)
	}
	if len(chunks) == 0 && !r.file.Infinite {
		chunks = []chunk{l.chunk}
	}
	for _, c := range chunks {
		r.cells += max(c.Width, 1) * max(c.Height, 1)
		if !(r.cells <= maxCells) {
			return nil, fmt.Errorf("%w: its layers have more than %d tiles", ErrTooLarge, maxCells)
		}
		width := int(max(c.Width, 0))
		count := width * int(max(c.Height, 0))
		encoding := cmp.Or(c.Data.Encoding, l.Data.Encoding, l.Encoding)
		gids, err := c.Data.unpack(encoding, cmp.Or(l.Data.Compression, l.Compression), count)
		if err != nil {
			return nil, err
		}
		if len(gids) != count {
			return nil, fmt.Errorf("it has %d tiles, where its size calls for %d", len(gids), count)
		}
		for i, gid := range gids {
			if gid&gidMask != 0 {
				set := r.tilesetOf(gid)
				r.spend(set.tile(gid).weight())
				painted = append(painted, Cell{physics.Vec{X: c.X + float64(i%width), Y: c.Y + float64(i/width)}, gid, set, set.tile(gid)})
			}
		}
	}
	return painted, nil
}

func (c *cells) unpack(encoding, compression string, count int) (gids []uint32, err error) {
	switch encoding {
	case "":
		for _, t := range c.Tiles {
			gids = append(gids, t.GID)
		}
	case "csv":
		for field := range strings.FieldsFuncSeq(c.Text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			gid, err := strconv.ParseUint(field, 10, 32)
			if err != nil {
				return nil, fmt.Errorf("%.20q is not the number of a tile", field)
			}
			gids = append(gids, uint32(gid))
		}
	case "base64":
		packed, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(c.Text), ""))
		if err == nil {
			packed, err = inflate(packed, compression, 4*count)
		}
		if err != nil {
			return nil, fmt.Errorf("its tiles cannot be unpacked: %w", err)
		}
		for ; len(packed) >= 4; packed = packed[4:] {
			gids = append(gids, binary.LittleEndian.Uint32(packed))
		}
	default:
		return nil, fmt.Errorf("its encoding is %.20q, and must be csv or base64", encoding)
	}
	return gids, nil
}

var errBomb = fmt.Errorf("%w: they unpack to more than the layer holds", ErrTooLarge)

// zstdDecoder unpacks into a buffer that it is given, and so takes no memory that a file asks for.
var zstdDecoder = sync.OnceValue(func() *zstd.Decoder {
	z, _ := zstd.NewReader(nil, // each option is in range
		zstd.WithDecoderConcurrency(1),
		zstd.WithDecoderMaxMemory(MaxBytes),
		zstd.WithDecodeAllCapLimit(true))
	return z
})

func inflate(packed []byte, compression string, size int) (_ []byte, err error) {
	var from io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "zlib":
		from, err = zlib.NewReader(from)
	case "gzip":
		from, err = gzip.NewReader(from)
	case "zstd":
		packed, err = zstdDecoder().DecodeAll(packed, make([]byte, 0, size+1))
		if errors.Is(err, zstd.ErrDecoderSizeExceeded) || errors.Is(err, zstd.ErrWindowSizeExceeded) {
			return nil, errBomb
		}
		from = bytes.NewReader(packed)
	default:
		err = fmt.Errorf("the compression is %.20q, and must be zlib, gzip or zstd", compression)
	}
	if err != nil {
		return nil, err
	}
	unpacked, err := io.ReadAll(io.LimitReader(from, int64(size)+1))
	if len(unpacked) > size {
		return nil, errBomb
	}
	return unpacked, err
}
