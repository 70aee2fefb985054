package relay

import (
	"errors"
	"net"
	"net/netip"

	"github.com/pion/stun/v4"
	"github.com/pion/turn/v5"

	"github.com/hindsight/hindsight/internal/packets"
	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/internal/socket"
	"github.com/hindsight/hindsight/netcode/link"
)

// This file puts Pion's TURN server in front of the calls.

const realm = "hindsight"

var errOnlyDatagrams = errors.New("the relay carries only datagrams")

func (r *Relay) startTURN(udp link.Socket) (*turn.Server, error) {
	port := &udpPort{relay: r, socket: udp, requests: packets.NewRates(addressLimits, stunRate, stunBurst)}
	return turn.NewServer(turn.ServerConfig{
		Realm:               realm,
		AuthHandler:         r.authenticate,
		StrictAddressFamily: true, // an allocation is of IPv4, however its client has come
		LoggerFactory:       packets.Silent,
		EventHandler:        turn.EventHandler{OnAllocationCreated: r.keepStream},
		PacketConnConfigs: []turn.PacketConnConfig{
			{PacketConn: port, RelayAddressGenerator: allocator{r}, PermissionHandler: r.permit},
		},
		ListenerConfigs: []turn.ListenerConfig{
			{Listener: r.streams, RelayAddressGenerator: allocator{r}, PermissionHandler: r.permit},
		},
	})
}

// authenticate returns the key of a ticket. Over UDP a ticket is good only from its holder's own address, or whoever can forge
// a sender could have a call's packets sent to a stranger.
func (r *Relay) authenticate(request *turn.RequestAttributes) (user string, key []byte, ok bool) {
	e := r.board.endOf(request.Username)
	if e == nil {
		return "", nil, false
	}
	from, overUDP := request.SrcAddr.(*net.UDPAddr)
	switch {
	case overUDP && hosts.Of(from.AddrPort().Addr()) != hosts.Of(e.addr):
		return "", nil, false
	case !e.requests.Allow(), request.Method == stun.MethodChannelBind && !e.channels.Allow():
		return "", nil, false
	}
	return e.user, turn.GenerateAuthKey(e.user, realm, e.password), true
}

// permit refuses what could lead nowhere in any case, so that a client knows at once.
func (r *Relay) permit(_ net.Addr, peer net.IP) bool {
	addr, _ := netip.AddrFromSlice(peer) // one that is unsound stays zero
	return addr.Unmap() == signalling.RelayedIP
}

// keepStream lets a TCP connection that has made an allocation last as long as its call.
func (r *Relay) keepStream(from, _ net.Addr, _, user, _ string, _ net.Addr, _ int) {
	e := r.board.endOf(user)
	tcp, overTCP := from.(*net.TCPAddr)
	if e != nil && overTCP {
		r.streams.keep(e.call.ctx, tcp)
	}
}

// allocator is a turn.RelayAddressGenerator that opens no socket.
type allocator struct{ relay *Relay }

func (allocator) Validate() error { return nil }

func (a allocator) AllocatePacketConn(request turn.AllocateListenerConfig) (net.PacketConn, net.Addr, error) {
	e := a.relay.board.endOf(request.UserID)
	if e == nil || request.Network != "udp4" {
		return nil, nil, errNoAllocation
	}
	made, err := e.allocate(&a.relay.counters, a.relay.config.MaxAllocations)
	if err != nil {
		return nil, nil, err
	}
	return made, made.addr, nil
}

func (allocator) AllocateListener(turn.AllocateListenerConfig) (net.Listener, net.Addr, error) {
	return nil, nil, errOnlyDatagrams
}

func (allocator) AllocateConn(turn.AllocateConnConfig) (net.Conn, error) {
	return nil, errOnlyDatagrams
}

// udpPort is the relay's UDP socket, as a net.PacketConn.
type udpPort struct {
	packets.NoDeadlines
	relay    *Relay
	socket   link.Socket
	requests *packets.Rates
}

// ReadFrom passes over the requests of an address that has sent too many. They would be answered, perhaps to someone else.
func (p *udpPort) ReadFrom(buf []byte) (int, net.Addr, error) {
	for {
		n, from, err := socket.Next(p.socket, p.relay.ctx.Done(), buf)
		if err != nil {
			p.relay.stop(err)
			return 0, nil, err
		}
		if !isRequest(buf[:n]) || p.requests.Allow(from.Addr()) {
			return n, net.UDPAddrFromAddrPort(from), nil
		}
	}
}

// isRequest reports whether a packet would be taken for a request of STUN, whose class is in two bits of its type.
func isRequest(packet []byte) bool {
	return stun.IsMessage(packet) && packet[0]&0x01 == 0 && packet[1]&0x10 == 0
}

func (p *udpPort) WriteTo(packet []byte, to net.Addr) (int, error) {
	return p.socket.WriteToUDPAddrPort(packet, packets.AddrPort(to))
}

func (p *udpPort) LocalAddr() net.Addr { return net.UDPAddrFromAddrPort(p.relay.addr) }

func (p *udpPort) Close() error { return p.socket.Close() }
