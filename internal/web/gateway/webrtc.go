package gateway

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"

	"github.com/hindsight/hindsight/netcode/hosts"
)

const (
	openTimeout = 8 * time.Second
	// SCTP queues what it cannot send, and would deliver it stale. Beyond this many bytes, packets are dropped instead.
	maxBuffered = 32 << 10
)

func (g *Gateway) startRTC() {
	silent := &logging.DefaultLoggerFactory{Writer: io.Discard} // what it has to say, any stranger can cause
	g.port = newSharedPort(g.udp, g.local)
	g.mux = ice.NewUDPMuxDefault(ice.UDPMuxParams{UDPConn: g.port, Logger: silent.NewLogger("")})
	e := webrtc.SettingEngine{LoggerFactory: silent}
	e.SetLite(true) // it only answers, so it needs no STUN server
	e.SetICEUDPMux(g.mux)
	e.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	e.SetIncludeLoopbackCandidate(true)
	e.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	e.DetachDataChannels()
	e.SetSCTPMaxMessageSize(maxPacket)
	e.SetSCTPMaxReceiveBufferSize(128 << 10)
	// The netcode has its own budget, so SCTP is not to take a loss for congestion and hold snapshots back.
	e.SetSCTPMinCwnd(maxBuffered)
	e.SetSCTPRTOMax(time.Second)
	g.engine = e
}

func (g *Gateway) newPeer() (*webrtc.PeerConnection, error) {
	const maxAddresses = 32 // of one page; Pion would keep each that it hears from
	var addresses atomic.Int64
	e := g.engine
	e.SetRemoteIPFilter(func(net.IP) bool { return addresses.Add(1) <= maxAddresses })
	api := webrtc.NewAPI(
		webrtc.WithSettingEngine(e),
		webrtc.WithMediaEngine(&webrtc.MediaEngine{}),
		webrtc.WithInterceptorRegistry(&interceptor.Registry{}))
	return api.NewPeerConnection(webrtc.Configuration{})
}

// pin hangs up if the page moves the channel to another IP address. The handshake has proved the present one, but ICE-lite
// would follow a forged packet, and send a stranger the snapshots. An honest page dials again.
func pin(peer *webrtc.PeerConnection, hangUp func()) {
	transport := peer.SCTP().Transport().ICETransport()
	proved, _ := transport.GetSelectedCandidatePair() // nil if it has closed
	transport.OnSelectedCandidatePairChange(func(next *webrtc.ICECandidatePair) {
		if proved == nil || next.Remote.Address != proved.Remote.Address {
			go hangUp()
		}
	})
}

// Answer takes a page's offer of one data channel, negotiated with the id 0, and carries its packets once that opens.
func (g *Gateway) Answer(ctx context.Context, who Guest, offer string) (answer string, err error) {
	// The page's addresses are learnt from its packets. One that it names could be anyone's.
	lines := slices.Collect(strings.Lines(offer))
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, "candidate") })
	offer = strings.Join(lines, "")
	if strings.Count(offer, "\nm=") != 1 || !strings.Contains(offer, "\nm=application ") {
		return "", errors.New("the offer must be of one data channel")
	}
	guest, err := g.guests.enter(who)
	if err != nil {
		return "", err
	}
	peer, err := g.newPeer()
	if err != nil {
		g.guests.leave(guest)
		return "", err
	}
	hangUp := func() { _ = peer.Close() } // nothing is owed to the page
	opened := make(chan struct{})
	channel, err := peer.CreateDataChannel("", &webrtc.DataChannelInit{
		Ordered: new(false), MaxRetransmits: new(uint16(0)), Negotiated: new(true), ID: new(uint16(0)),
	})
	if err == nil {
		channel.OnOpen(func() { close(opened) })
		peer.OnDataChannel(func(*webrtc.DataChannel) { go hangUp() })
		answer, err = negotiate(ctx, peer, offer)
	}
	go func() {
		defer g.guests.leave(guest)
		defer hangUp()
		if err != nil {
			return
		}
		select {
		case <-opened:
			pin(peer, hangUp)
			g.carryChannel(guest, channel, hangUp)
		case <-time.After(openTimeout):
		case <-g.ctx.Done():
		}
	}()
	return answer, err
}

// WithoutPrivateAddresses returns an answer that names only the server's public addresses, which may be none.
func WithoutPrivateAddresses(answer string) string { return keepCandidates(answer, hosts.IsPublic) }

func keepCandidates(answer string, keep func(netip.Addr) bool) string {
	var kept strings.Builder
	for line := range strings.Lines(answer) {
		candidate, isCandidate := strings.CutPrefix(line, "a=candidate:")
		addr, hasAddress := candidateAddress(candidate)
		if !isCandidate || hasAddress && keep(addr.Addr()) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

func negotiate(ctx context.Context, peer *webrtc.PeerConnection, offer string) (string, error) {
	if err := peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: offer}); err != nil {
		return "", fmt.Errorf("the offer cannot be read: %w", err)
	}
	gathered := webrtc.GatheringCompletePromise(peer)
	answer, err := peer.CreateAnswer(nil)
	if err == nil {
		err = peer.SetLocalDescription(answer)
	}
	if err != nil {
		return "", fmt.Errorf("the offer cannot be answered: %w", err)
	}
	select {
	case <-gathered:
		return peer.LocalDescription().SDP, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (g *Gateway) carryChannel(guest *guest, channel *webrtc.DataChannel, hangUp func()) {
	stream, err := channel.Detach()
	if err != nil {
		return
	}
	g.carry(guest, carrier{
		read: func() ([]byte, error) {
			buf := make([]byte, maxPacket)
			n, err := stream.Read(buf)
			return buf[:n], err
		},
		write: func(packet []byte) (err error) {
			if channel.BufferedAmount() < maxBuffered {
				_, err = stream.Write(packet)
			}
			return err
		},
		close: hangUp,
	})
}
