//go:build !js

package typeset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/fontscan"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// readFont reads one of the system's fonts. It takes from a millisecond to a second.
func readFont(at fontscan.Location) (face, error) {
	data, err := os.ReadFile(at.File)
	if err != nil {
		return nil, err
	}
	keepOneFont(data, int(at.Index))
	sources, err := text.NewGoTextFaceSourcesFromCollection(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	parsed, ok := sources[0].UnsafeInternal().(*font.Face)
	if ok && parsed.COLR != nil {
		parsed.COLR, err = flatColours(data)
	}
	if err != nil {
		return nil, err
	}
	return systemFont{sources[0]}, nil
}

// keepOneFont changes the header of a collection to list only one of its fonts. Ebitengine reads all that are listed, and
// each of the ten in Noto's collection for Chinese takes 16 MB.
func keepOneFont(data []byte, index int) {
	const count, offsets, size = 8, 12, 4 // places in the header, and the size of each number
	if bytes.HasPrefix(data, []byte("ttcf")) && len(data) >= offsets+size*(index+1) {
		binary.BigEndian.PutUint32(data[count:], 1)
		copy(data[offsets:offsets+size], data[offsets+size*index:])
	}
}

// flatColours returns the glyphs that a font makes of layers in flat colours, which are version 0 of its COLR table. Ebitengine
// cannot draw the gradients of version 1. Windows 11 has its emoji in both, and a font with only those would be drawn blank.
func flatColours(data []byte) (*tables.COLR1, error) {
	const header = 4 // the version, and the number of glyphs in flat colours
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	raw, err := loaders[0].RawTable(opentype.MustNewTag("COLR"))
	if err != nil || len(raw) < header || binary.BigEndian.Uint16(raw[2:]) == 0 {
		return nil, errors.New("the font has no glyphs in flat colours")
	}
	binary.BigEndian.PutUint16(raw, 0)
	table, err := tables.ParseCOLR(raw)
	return &table, err
}
