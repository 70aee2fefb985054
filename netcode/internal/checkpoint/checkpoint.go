// Package checkpoint is the file in which a room outlasts its server, and the folder that holds such files.
// docs/checkpoint-format.md specifies both.
package checkpoint

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"net/netip"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Version is the format that this package writes, and the newest that it reads.
const Version = 2

// Room is all that is kept of one.
type Room struct {
	Layout json.RawMessage `json:"layout,omitempty"`     // from Describe; format 1 has none
	Game   uint64          `json:"game,string,omitzero"` // the fingerprint, which only format 1 has

	Instance  uint64      `json:"instance,string"` // by which clients know the run of the server
	Time      time.Time   `json:"time"`            // when Tick was due
	Restores  int         `json:"restores"`        // since the room last ran for a while
	Name      string      `json:"name"`
	Tick      schema.Tick `json:"tick"`
	Setup     []byte      `json:"setup"`
	Entities  [][]int32   `json:"entities"`
	People    []Person    `json:"people"`
	LastSeat  schema.Seat `json:"last_seat"`
	LastEvent uint64      `json:"last_event"`
	LastShot  uint64      `json:"last_shot"`
	Rules     []byte      `json:"rules"`
	Lost      []Span      `json:"lost,omitempty"` // the ticks that the latest restores have passed over

	// Only an appended checkpoint has these, in its file.
	SameSetup bool `json:"same_setup,omitzero"` // as the first checkpoint's, so Setup is left out
	SameEnd   int  `json:"same_end,omitzero"`   // how many last bytes of the first's Rules follow this one's

	Torn bool `json:"-"` // its file went on with something that is not whole
}

// Span is the ticks after one, up to and including another.
type Span struct {
	After schema.Tick `json:"after"`
	Until schema.Tick `json:"until"`
}

// Announcement is an event that a player's client has not confirmed yet.
type Announcement struct {
	Key       uint64      `json:"key,string"`
	Tick      schema.Tick `json:"tick"`
	Kind      uint8       `json:"kind"`
	Seat      schema.Seat `json:"seat,omitzero"`
	OffRecord bool        `json:"off_record,omitzero"`
	Data      []byte      `json:"data,omitempty"`

	// Only format 1 has these.
	Args [6]int32 `json:"args,omitzero"`
	Text string   `json:"text,omitzero"`
}

// Person is a player, a bot or a spectator.
type Person struct {
	Seat        schema.Seat    `json:"seat"` // zero for a spectator
	Name        string         `json:"name"`
	Bot         bool           `json:"bot,omitzero"`
	Away        bool           `json:"away,omitzero"`
	Quit        bool           `json:"quit,omitzero"`
	TokenHash   []byte         `json:"token_hash,omitzero"`
	Credential  []byte         `json:"credential_hash,omitzero"`
	Account     []byte         `json:"account,omitempty"`
	Addr        netip.AddrPort `json:"addr,omitzero"`
	NextRequest uint64         `json:"next_request,omitzero"`
	Refusals    []string       `json:"refusals,omitempty"` // of the requests just before that; empty for one that was done

	PartnerOf     schema.Seat    `json:"partner_of,omitzero"` // the earlier seat whose connection they share
	Kicked        *string        `json:"kicked,omitempty"`    // why, if they are about to be removed
	Announcements []Announcement `json:"announcements,omitempty"`
}

// head is how many numbers come before an entity's fields.
const head = 4

// SetEntities stores a state's.
func (r *Room) SetEntities(entities []schema.Entity) {
	r.Entities = make([][]int32, len(entities))
	for i, e := range entities {
		n := len(e.Fields)
		for n > 0 && e.Fields[n-1] == 0 {
			n--
		}
		row := make([]int32, 0, head+n)
		row = append(row, int32(e.ID), int32(e.Kind), int32(e.Owner), int32(e.Life))
		r.Entities[i] = append(row, e.Fields[:n]...)
	}
}

// state returns the one that is stored, which has yet to be checked against a schema.
func (r *Room) state() schema.State {
	state := schema.State{Tick: r.Tick}
	for _, row := range r.Entities {
		var whole [head + schema.MaxFields]int32
		copy(whole[:], row)
		e := schema.Entity{ID: schema.ID(whole[0]), Kind: uint8(whole[1]), Owner: schema.Seat(whole[2]), Life: uint8(whole[3])}
		copy(e.Fields[:], whole[head:])
		state.Entities = append(state.Entities, e)
	}
	return state
}

// Encode returns a file with just this checkpoint. One that was read in format 1 stays in that.
func (r *Room) Encode() ([]byte, error) {
	line, err := r.marshalWithoutLayout()
	if err != nil {
		return nil, err
	}
	if r.Layout == nil {
		return frame("checkpoint", 1, line), nil
	}
	// Marshal would parse the layout again, which takes longer than all the rest.
	line = slices.Concat([]byte(`{"layout":`), r.Layout, []byte(","), line[1:])
	return frame("checkpoint", Version, line), nil
}

func (r *Room) marshalWithoutLayout() (line []byte, err error) {
	rest := *r
	rest.Layout = nil
	line, err = json.Marshal(&rest)
	return append(line, '\n'), err
}

// frame returns a file whose first line names its kind and version, and has the checksum of the body that follows.
func frame(kind string, version int, body []byte) []byte {
	return append(fmt.Appendf(nil, "hindsight %s %d %08x\n", kind, version, crc32.ChecksumIEEE(body)), body...)
}

// unframe returns the body of a file of a kind, in any version up to the newest.
func unframe(kind string, newest int, data []byte) ([]byte, error) {
	var version int
	var sum uint32
	line, body, _ := bytes.Cut(data, []byte("\n"))
	_, err := fmt.Sscanf(string(line), "hindsight "+kind+" %d %08x", &version, &sum)
	switch {
	case err != nil || version < 1:
		return nil, fmt.Errorf("it is not a %s file", kind)
	case version > newest:
		return nil, fmt.Errorf("it is in format %d, and this server reads up to %d", version, newest)
	case sum != crc32.ChecksumIEEE(body):
		return nil, errors.New("it is damaged: its checksum is wrong")
	}
	return body, nil
}

// cutFrame returns the first two lines of a file, and the rest.
func cutFrame(data []byte) (first, rest []byte) {
	end := 0
	for range 2 {
		line, _, _ := bytes.Cut(data[end:], []byte("\n"))
		end = min(end+len(line)+1, len(data))
	}
	return data[:end], data[end:]
}

// Decode reads the last whole checkpoint of a file, and checks all that does not depend on the game. The first must be whole, since it
// was synced. A crash may have cut short any that was appended.
func Decode(data []byte) (*Room, error) {
	next, rest := cutFrame(data)
	first, err := decodeFrame(next)
	if err != nil {
		return nil, err
	}
	r := first
	// Only the last whole one is completed, or a file of small ones could make work without end.
	for len(rest) > 0 {
		next, rest = cutFrame(rest)
		later, err := decodeFrame(next)
		if err == nil && later.SameEnd >= 0 && later.SameEnd <= len(first.Rules) {
			r = later
		} else {
			r.Torn = true
		}
	}
	if r != first {
		r.complete(first)
	}
	return r, r.check()
}

func decodeFrame(data []byte) (*Room, error) {
	body, err := unframe("checkpoint", Version, data)
	if err != nil {
		return nil, err
	}
	r := &Room{}
	if err := json.Unmarshal(body, r); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return r, nil
}

// The sizes of a Person's hashes.
const (
	TokenSize      = 16
	CredentialSize = 32
)

func (r *Room) check() error {
	const latest = 1 << 39 // half of what the protocol can count
	errRange := errors.New("it is damaged: it has a value out of range")
	if r.Instance == 0 || r.Tick <= 0 || r.Tick >= latest || r.Name == "" || r.LastSeat > schema.MaxSeat {
		return errRange
	}
	seats := schema.GroupOf()
	tokens := map[string]bool{}
	single := map[schema.Seat]bool{} // the players who could have a partner
	for _, p := range r.People {
		isPlayer := p.Seat != 0 && !p.Bot
		if p.PartnerOf != 0 && (!isPlayer || !single[p.PartnerOf]) {
			return errRange
		}
		single[p.PartnerOf] = false
		single[p.Seat] = isPlayer && p.PartnerOf == 0
		if !p.sound() || seats.Has(p.Seat) || !p.Bot && tokens[string(p.TokenHash)] {
			return errRange
		}
		seats = seats.With(p.Seat)
		tokens[string(p.TokenHash)] = true
	}
	return nil
}

func (p *Person) sound() bool {
	if !p.Bot && (len(p.TokenHash) != TokenSize || len(p.Credential) != CredentialSize) {
		return false
	}
	if p.Seat == 0 {
		return !p.Bot
	}
	return p.Seat <= schema.MaxSeat && p.NextRequest > uint64(len(p.Refusals))
}
