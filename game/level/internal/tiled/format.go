package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hindsight/hindsight/netcode/textfile"
	"github.com/hindsight/hindsight/physics"
)

// This file is Tiled's two formats, read into the same structs. Lengths are in pixels unless they count tiles.

type mapFile struct {
	Orientation string     `xml:"orientation,attr"`
	Width       float64    `xml:"width,attr"`
	Height      float64    `xml:"height,attr"`
	TileWidth   float64    `xml:"tilewidth,attr"`
	TileHeight  float64    `xml:"tileheight,attr"`
	Infinite    bool       `xml:"infinite,attr"`
	Tilesets    []tileset  `xml:"tileset"`
	Properties  Properties `xml:"properties"`
	Layers      []layer    `xml:",any"`
}

type layer struct {
	XMLName    xml.Name   `json:"-"`
	Type       string     `xml:"-"`
	Name       string     `xml:"name,attr"`
	Class      string     `xml:"class,attr"`
	OffsetX    float64    `xml:"offsetx,attr"`
	OffsetY    float64    `xml:"offsety,attr"`
	ParallaxX  *float64   `xml:"parallaxx,attr"`
	ParallaxY  *float64   `xml:"parallaxy,attr"`
	Properties Properties `xml:"properties"`
	Objects    []object   `xml:"object"`
	Layers     []layer    `xml:",any"` // of a group
	chunk
	// JSON has these on the layer, and XML on its data.
	Encoding    string  `xml:"-"`
	Compression string  `xml:"-"`
	Chunks      []chunk `xml:"-"`
}

// chunk is a rectangle of tiles.
type chunk struct {
	X      float64 `xml:"x,attr"`
	Y      float64 `xml:"y,attr"`
	Width  float64 `xml:"width,attr"`
	Height float64 `xml:"height,attr"`
	Data   data    `xml:"data"`
}

type data struct {
	Encoding    string `xml:"encoding,attr"`
	Compression string `xml:"compression,attr"`
	cells
	Chunks []struct {
		chunk
		cells
	} `xml:"chunk"`
}

type cells struct {
	Text  string `xml:",chardata"`
	Tiles []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile"`
}

// UnmarshalJSON keeps an array as the CSV that it is.
func (d *data) UnmarshalJSON(text []byte) error {
	if bytes.HasPrefix(text, []byte("[")) {
		d.Encoding, d.Text = "csv", string(text[1:len(text)-1])
		return nil
	}
	return json.Unmarshal(text, &d.Text)
}

// object has pointers for what it may leave to its template.
type object struct {
	ID         int        `xml:"id,attr"`
	Name       *string    `xml:"name,attr"`
	Type       string     `xml:"type,attr"`
	Class      string     `xml:"class,attr"` // Tiled 1.9 alone writes this
	X          float64    `xml:"x,attr"`
	Y          float64    `xml:"y,attr"`
	Width      *float64   `xml:"width,attr"`
	Height     *float64   `xml:"height,attr"`
	Rotation   *float64   `xml:"rotation,attr"` // degrees clockwise, about X, Y
	GID        uint32     `xml:"gid,attr"`
	Template   string     `xml:"template,attr"`
	Properties Properties `xml:"properties"`
	Point      mark       `xml:"point"`
	Ellipse    mark       `xml:"ellipse"`
	Capsule    mark       `xml:"capsule"`
	Text       mark       `xml:"text"`
	Polygon    points     `xml:"polygon"`
	Polyline   points     `xml:"polyline"`
}

// mark says that an element or a key is there.
type mark bool

func (m *mark) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*m = true
	return d.Skip()
}

func (m *mark) UnmarshalJSON(text []byte) error {
	*m = string(text) != "false" && string(text) != "null"
	return nil
}

type points []physics.Vec

func (ps *points) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element struct {
		Points string `xml:"points,attr"`
	}
	err := d.DecodeElement(&element, &start)
	*ps = points{}
	for pair := range strings.FieldsSeq(element.Points) {
		left, right, _ := strings.Cut(pair, ",")
		x, errX := strconv.ParseFloat(left, 64)
		y, errY := strconv.ParseFloat(right, 64)
		*ps, err = append(*ps, physics.Vec{X: x, Y: y}), cmp.Or(err, errX, errY)
	}
	return err
}

type tileset struct {
	FirstGID        uint32  `xml:"firstgid,attr"`
	Source          string  `xml:"source,attr"`
	TileWidth       float64 `xml:"tilewidth,attr"`
	TileHeight      float64 `xml:"tileheight,attr"`
	ObjectAlignment string  `xml:"objectalignment,attr"`
	TileRenderSize  string  `xml:"tilerendersize,attr"`
	FillMode        string  `xml:"fillmode,attr"`
	TileOffset      struct {
		X float64 `xml:"x,attr"`
		Y float64 `xml:"y,attr"`
	} `xml:"tileoffset"`
	Tiles          tiles                 `xml:"tile"`
	TileProperties map[uint32]Properties `xml:"-"` // JSON before Tiled 1.2

	byID map[uint32]*tile
}

type tile struct {
	ID          uint32     `xml:"id,attr"`
	Type        string     `xml:"type,attr"`
	Class       string     `xml:"class,attr"`
	Properties  Properties `xml:"properties"`
	ObjectGroup layer      `xml:"objectgroup"`
	// In a collection of images: the part of its image that it shows, or else the size of that.
	Width       float64 `xml:"width,attr"`
	Height      float64 `xml:"height,attr"`
	ImageWidth  float64 `xml:"-"`
	ImageHeight float64 `xml:"-"`
	Image       struct {
		Width  float64 `xml:"width,attr"`
		Height float64 `xml:"height,attr"`
	} `xml:"image" json:"-"`
}

type tiles []tile

// UnmarshalJSON also reads the object, by id, that Tiled wrote before 1.2.
func (ts *tiles) UnmarshalJSON(text []byte) error {
	if !bytes.HasPrefix(text, []byte("{")) {
		return json.Unmarshal(text, (*[]tile)(ts))
	}
	var byID map[uint32]tile
	err := json.Unmarshal(text, &byID)
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		t := byID[id]
		t.ID = id
		*ts = append(*ts, t)
	}
	return err
}

type templateFile struct {
	Tileset *tileset `xml:"tileset"`
	Object  *object  `xml:"object"`
}

// Properties are custom ones, as text, by their names in lower case.
type Properties map[string]string

func (ps *Properties) set(name, value string) {
	if *ps == nil {
		*ps = Properties{}
	}
	(*ps)[strings.ToLower(strings.TrimSpace(name))] = strings.TrimSpace(value)
}

// UnmarshalXML implements xml.Unmarshaler.
func (ps *Properties) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element struct {
		List []struct {
			Name  string `xml:"name,attr"`
			Value string `xml:"value,attr"`
			Text  string `xml:",chardata"` // if it has several lines
		} `xml:"property"`
	}
	err := d.DecodeElement(&element, &start)
	for _, p := range element.List {
		ps.set(p.Name, cmp.Or(p.Value, p.Text))
	}
	return err
}

// UnmarshalJSON also reads the object, by name, that Tiled wrote before 1.2.
func (ps *Properties) UnmarshalJSON(text []byte) (err error) {
	set := func(name string, value json.RawMessage) {
		s := string(value)
		_ = json.Unmarshal(value, &s) // a number or a truth value stays as written
		ps.set(name, s)
	}
	var byName map[string]json.RawMessage
	var list []struct {
		Name  string
		Value json.RawMessage
	}
	if bytes.HasPrefix(text, []byte("{")) {
		err = json.Unmarshal(text, &byName)
	} else {
		err = json.Unmarshal(text, &list)
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		set(name, byName[name])
	}
	for _, p := range list {
		set(p.Name, p.Value)
	}
	return err
}

// over returns the properties, with those of another where they have none.
func (ps Properties) over(under Properties) Properties {
	if len(under) == 0 {
		return ps
	}
	both := maps.Clone(under)
	maps.Copy(both, ps)
	return both
}

// decode reads a file of either format.
func decode[T mapFile | tileset | templateFile](text []byte) (*T, error) {
	text, err := textfile.Decode(text)
	text, into := bytes.TrimRight(text, " \t\r\n\x1a"), new(T)
	switch {
	case err != nil:
		return nil, fmt.Errorf("it is not text: %w", err)
	case len(text) == 0:
		return nil, errors.New("it is empty")
	case bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("<")) > maxElements:
		return nil, fmt.Errorf("%w: it has over %d elements", ErrTooLarge, maxElements)
	case bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")):
		d := xml.NewDecoder(bytes.NewReader(text))
		d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is UTF-8 by now, or an error
		if err := d.Decode(into); err != nil {
			line, _ := d.InputPos()
			return nil, fmt.Errorf("it is not Tiled's XML, at line %d: %w", line, err)
		}
		return into, nil
	}
	err = json.Unmarshal(text, into)
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if ok {
		return nil, fmt.Errorf("it is not JSON, at line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	}
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if ok {
		return nil, fmt.Errorf("it is not Tiled's: %s cannot be %s", cmp.Or(wrong.Field, "the whole"), wrong.Value)
	}
	return into, err
}
