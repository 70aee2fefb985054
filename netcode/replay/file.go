// Package replay writes and plays recordings, for any game. A server's recording holds every body, input, event and
// verdict of a room; a client's holds the frames that it drew. Both play as [core.Frame]s, and need nothing but
// the file. docs/replay-format.md specifies it.
package replay

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// A file is a preamble and a run of blocks: the header twice, the chunks, and a summary. An Archive adds labels.
// Little-endian:
//
//	preamble: magic (8) | version (2)
//	block:    "HSB" | type (1) | payload size (4) | rows (4) | start (8) | end (8) | payload CRC (4) | head CRC (4) | payload

// Version is the format version that this package writes, and the newest that it reads.
const Version = 4

// Extension ends the name of a recording's file.
const Extension = ".replay"

const (
	magic        = "\x89HSREPL\n"
	preambleSize = len(magic) + 2
	blockMarker  = "HSB"
	headSize     = 36

	blockHeader     = 'H'
	blockBareHeader = 'B'
	blockChunk      = 'C'
	blockSummary    = 'S'
	blockLabel      = 'L'

	maxPayload      = 8 << 20 // of a block, and of each of its parts when unpacked
	maxRows         = 512
	maxSetup        = 1 << 20
	maxPlayers      = 1024 // in a summary
	maxMessageKinds = 256  // of event, or of request
	maxLength       = 10_000 * time.Hour
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

// block is the head of a block, and where it lies.
type block struct {
	kind       byte
	size, rows uint32
	start, end time.Duration // of a chunk's first and last rows
	sum        uint32
	offset     int64 // of the payload
}

func (b block) append(out, payload []byte) []byte {
	le := binary.LittleEndian
	at := len(out)
	out = append(append(out, blockMarker...), b.kind)
	out = le.AppendUint32(le.AppendUint32(out, uint32(len(payload))), b.rows)
	out = le.AppendUint64(le.AppendUint64(out, uint64(b.start)), uint64(b.end))
	out = le.AppendUint32(out, checksum(payload))
	return append(le.AppendUint32(out, checksum(out[at:])), payload...)
}

// parseHead reads the head of a block that starts at an offset, and reports whether it is one.
func parseHead(head []byte, offset int64) (block, bool) {
	le := binary.LittleEndian
	if len(head) < headSize || string(head[:3]) != blockMarker || le.Uint32(head[32:]) != checksum(head[:32]) {
		return block{}, false
	}
	return block{
		kind: head[3], size: le.Uint32(head[4:]), rows: le.Uint32(head[8:]),
		start: time.Duration(le.Uint64(head[12:])), end: time.Duration(le.Uint64(head[20:])),
		sum: le.Uint32(head[28:]), offset: offset + headSize,
	}, true
}

// pack appends a part of a payload: its size, its size when packed, and a Zstandard frame.
func pack(out []byte, z *zstd.Encoder, c *coder) ([]byte, error) {
	if c.finish() != nil || len(c.buf) > maxPayload/2 {
		return nil, errUnfit
	}
	packed := z.EncodeAll(c.buf, nil)
	out = binary.AppendUvarint(binary.AppendUvarint(out, uint64(len(c.buf))), uint64(len(packed)))
	return append(out, packed...), nil
}

// unpack returns a reader of the first part of a payload, and the rest.
func unpack(payload []byte, z *zstd.Decoder, version int) (c *coder, rest []byte, err error) {
	size, n := binary.Uvarint(payload)
	packed, m := binary.Uvarint(payload[max(n, 0):])
	if n <= 0 || m <= 0 || packed > uint64(len(payload)-n-m) {
		return nil, nil, errMalformed
	}
	if size > maxPayload {
		return nil, nil, fmt.Errorf("it claims to unpack to %d bytes, and the limit is %d", size, maxPayload)
	}
	payload = payload[n+m:]
	const slack = 16 // lets the decoder copy in strides
	data, err := z.DecodeAll(payload[:packed], make([]byte, 0, size+slack))
	if err != nil || len(data) != int(size) {
		return nil, nil, errMalformed
	}
	return &coder{reading: true, behind: Version - version, buf: data}, payload[packed:], nil
}

// Meta is what a recording says about itself. Only Game is required.
type Meta struct {
	Game  *core.Game // once read from a file, it has no NewModel
	Setup []byte     // for Game.NewModel
	Title string     // the map's name, for instance
	Date  time.Time  // of its start; the default is when it is written, less the length of a saved history

	// Geometry is by default that of the model which Game.NewModel makes of Setup. Once read from a file, it is nil if the
	// model was not [core.Shaped], or the file is a killcam or older than format 4.
	Geometry *core.Geometry

	// A client's recording takes these two from its frames.
	Room      string
	MaxRewind time.Duration

	Round   int    // as the server's log counts them in a room
	RoundID string // as the server's log has it
	Page    string // the http or https address at which the server shared the round, or empty
	Locked  bool   // the server had a password when the round began
}

// Info describes a recording.
type Info struct {
	Meta
	Version  int
	Client   bool        // it is what one client drew, rather than what a server knew
	Seat     schema.Seat // that client's
	Duration time.Duration
	Ticks    int64         // that a server's recording holds, or a client's spans
	Players  []core.Player // everyone who took part, in order of appearance, each with their first seat
	Seats    []core.Player // likewise, but someone who left and came back is there with each seat that they had
	Label    *Label        // nil unless an Archive wrote it

	Truncated bool   // it ends before its writer had finished
	Notice    string // says in plain words what is damaged, missing or no longer in the game; empty if nothing is
}

// Owner returns the player whose screen a client's recording is of. It is zero for a server's, and for a spectator's.
func (i *Info) Owner() core.Player {
	for _, p := range i.Seats {
		if i.Client && p.Seat == i.Seat {
			return p
		}
	}
	return core.Player{}
}

// header is the first block.
type header struct {
	Meta
	client bool
	seat   schema.Seat
	origin schema.Tick // a server's first
	// brief marks a killcam, which is sent rather than kept. It is written quickly, in few chunks, and without the second
	// header or a geometry.
	brief      bool
	arithmetic string // of the program that ran the steps: see ownArithmetic
}

// bareHeader codes all that a header has before its game.
func (c *coder) bareHeader(h *header) {
	c.flag(&h.client)
	c.seat(&h.seat)
	ranged(c, &h.origin, 0, maxTick)
	set(c, &h.Date, time.UnixMilli(c.number(h.Date.UnixMilli())))
	c.text(&h.Title)
	c.text(&h.Room)
	whole(c, &h.Round)
	c.text(&h.RoundID)
	if c.since2() {
		c.text(&h.Page)
		c.flag(&h.Locked)
		c.require(h.Page == "" || strings.HasPrefix(h.Page, "http://") || strings.HasPrefix(h.Page, "https://"))
	}
	whole(c, &h.MaxRewind)
	c.bytes(&h.Setup, maxSetup)
}

func (c *coder) header(h *header) {
	c.bareHeader(h)
	set(c, &h.Game, &core.Game{Schema: &schema.Schema{}})
	g := h.Game
	c.text(&g.Name)
	set(c, &g.TickRate, c.count(g.Rate(), 120))
	for _, v := range [...]*float64{&g.Reach, &g.AvatarReach, &g.Speed, &g.SnapDistance} {
		c.exact(v)
	}
	c.schema(g.Schema)
	c.require(g.Rate() >= 10 && g.Schema.Validate() == nil)
	if c.since4() {
		c.flag(&h.brief)
		c.text(&h.arithmetic)
		c.flag(&g.YUp)
		c.geometry(g.Schema, &h.Geometry)
	}
}

func (c *coder) schema(s *schema.Schema) {
	list(c, &s.Kinds, schema.MaxKinds, c.kind)
	list(c, &s.Controls, c.maxControls(), c.control)
	if c.since3() {
		list(c, &s.Events, maxMessageKinds, c.eventKind)
		list(c, &s.Requests, maxMessageKinds, c.text)
	}
	if c.since4() {
		list(c, &s.WideControls, schema.MaxControls, c.wide)
	}
}

func (c *coder) kind(k *schema.Kind) {
	c.text(&k.Name)
	ranged(c, &k.Role, schema.Abstract, schema.Avatar)
	list(c, &k.Fields, c.maxFields(), c.field)
	if c.since2() {
		whole(c, &k.Carrier)
		c.flag(&k.Contested)
		c.forecast(&k.Forecast)
	}
	if c.since3() {
		c.id(&k.IDs.First)
		ranged(c, &k.IDs.Count, 0, int(schema.MaxID))
		ranged(c, &k.IDs.PerSeat, 0, int(schema.MaxID))
		list(c, &k.Wides, schema.MaxFields, c.wide)
	}
	if c.since4() {
		c.flag(&k.Joint)
		c.exact(&k.Width)
		c.exact(&k.Height)
	}
}

func (c *coder) wide(w *schema.Wide) {
	whole(c, &w.Low)
	c.flag(&w.Signed)
	whole(c, &w.Min)
	whole(c, &w.Max)
}

func (c *coder) field(f *schema.Field) {
	c.text(&f.Name)
	whole(c, &f.Min)
	whole(c, &f.Max)
	c.exact(&f.Scale)
	ranged(c, &f.Blend, schema.Step, schema.Angle)
	c.flag(&f.OwnerOnly)
	if c.since3() {
		c.flag(&f.Ref)
	}
}

func (c *coder) control(k *schema.Control) {
	c.text(&k.Name)
	whole(c, &k.Min)
	whole(c, &k.Max)
	ranged(c, &k.Mode, schema.Held, schema.Trigger)
	if c.since3() {
		c.exact(&k.Scale)
		c.flag(&k.Ref)
	}
}

func (c *coder) eventKind(e *schema.Event) {
	c.text(&e.Name)
	list(c, &e.Fields, core.MaxData, func(f *schema.EventField) {
		c.text(&f.Name)
		ranged(c, &f.Type, schema.NumberValue, schema.UnsignedValue)
		whole(c, &f.Min)
		whole(c, &f.Max)
		c.exact(&f.Scale)
	})
}

// timeOf returns the time of a tick in a server's recording.
func (h *header) timeOf(tick schema.Tick) time.Duration {
	ticks := time.Duration(tick - h.origin)
	rate := time.Duration(h.Game.Rate())
	return ticks/rate*time.Second + (ticks%rate*time.Second+rate-1)/rate
}

// tickOf returns the tick, with its fraction, at a time in a server's recording.
func (h *header) tickOf(at time.Duration) float64 {
	rate := time.Duration(h.Game.Rate())
	tick := h.origin + schema.Tick(at/time.Second*rate+at%time.Second*rate/time.Second)
	return float64(tick) + h.Game.Ticks(at-h.timeOf(tick))
}

// summary is the last block. It says that the writer finished, and lets a list of files be made without reading them.
type summary struct {
	chunks  int
	dropped int64 // rows that came faster than they could be written
	players []core.Player
	rows    int64
	length  time.Duration
}

func (c *coder) summary(s *summary) {
	whole(c, &s.chunks)
	whole(c, &s.rows)
	ranged(c, &s.length, 0, maxLength)
	whole(c, &s.dropped)
	list(c, &s.players, maxPlayers, c.player)
}

// meet adds those of a roster who are new.
func (s *summary) meet(roster []core.Player) {
next:
	for _, p := range roster {
		for _, known := range s.players {
			if known.Seat == p.Seat && known.Name == p.Name {
				continue next
			}
		}
		if len(s.players) < maxPlayers {
			s.players = append(s.players, core.Player{Seat: p.Seat, Name: p.Name, Bot: p.Bot})
		}
	}
}

// distinct returns each player of a summary once, however many seats they had.
func distinct(players []core.Player) (list []core.Player) {
	listed := map[core.Player]bool{}
	for _, p := range players {
		who := core.Player{Name: p.Name, Bot: p.Bot}
		if !listed[who] {
			listed[who] = true
			list = append(list, p)
		}
	}
	return list
}
