package invite

import (
	"encoding/binary"
	"math"
	"net/netip"
	"time"
)

// This file lays out an invite's fields as bytes: the key, the expiry, the number of addresses, and then each address,
// the relay, the host's id and the room after a byte for its length. A reader ignores what follows, so a later release may
// add a field that older ones can do without.

const (
	version    = 1
	lastSecond = math.MaxUint32
)

func (in Invite) marshal() []byte {
	body := append([]byte(nil), in.Key[:]...)
	body = binary.BigEndian.AppendUint32(body, uint32(in.Expires.Unix()))
	body = append(body, byte(len(in.Direct)))
	for _, addr := range in.Direct {
		field := binary.BigEndian.AppendUint16(addr.Addr().Unmap().AsSlice(), addr.Port())
		body = appendField(body, string(field))
	}
	body = appendField(body, in.Relay)
	body = appendField(body, in.HostID)
	return appendField(body, in.Room)
}

func appendField(body []byte, field string) []byte {
	return append(append(body, byte(len(field))), field...)
}

func unmarshal(body []byte) (in Invite, ok bool) {
	r := reader{rest: body}
	copy(in.Key[:], r.take(len(in.Key)))
	in.Expires = time.Unix(int64(binary.BigEndian.Uint32(r.take(4))), 0)
	for range r.take(1)[0] {
		field := r.field()
		portAt := max(len(field)-2, 0)
		ip, isAddress := netip.AddrFromSlice(field[:portAt])
		if !isAddress {
			return in, false
		}
		in.Direct = append(in.Direct, netip.AddrPortFrom(ip.Unmap(), binary.BigEndian.Uint16(field[portAt:])))
	}
	in.Relay = string(r.field())
	in.HostID = string(r.field())
	in.Room = string(r.field())
	return in, !r.short
}

// reader gives zeros once its bytes have run out.
type reader struct {
	rest  []byte
	short bool
}

func (r *reader) take(n int) []byte {
	if n > len(r.rest) {
		r.short = true
		return make([]byte, n)
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) field() []byte { return r.take(int(r.take(1)[0])) }
