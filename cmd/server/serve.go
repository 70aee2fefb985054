package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/netip"
	"path/filepath"

	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/netcode"
)

const serveUsage = `Usage:
  server [flags]        host matches until interrupted
  server sim [flags]    play bots as real clients and report on the netcode (see server sim -h)
  server replay ...     describe, explain, clip or export a recording (see server replay -h)
`

func serve(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	f := cli.NewFlags("server", serveUsage)
	listen := f.String("listen", fmt.Sprintf(":%d", netcode.DefaultPort), "the UDP `address` to listen at; without a host, every interface")
	host := addHostFlags(f, 4)
	if _, err := f.Read(args, stdout); err != nil {
		return err
	}
	if _, _, err := netcode.SplitAddress(*listen); err != nil {
		return cli.UsageError{Err: err}
	}
	host.match.Seed = rand.Uint64()
	data, err := host.data()
	if err != nil {
		return err
	}
	if !f.Given("record") {
		host.match.Record = match.ReplayDir(data)
	}
	config, err := host.config()
	if err != nil {
		return err
	}
	if config.Key, err = netcode.LoadKey(filepath.Join(data, "server.key")); err != nil {
		return err
	}
	config.Log = host.logger(stderr)
	server, err := netcode.Listen(*listen, config)
	if err != nil {
		return err
	}
	config.Log.Info("listening", "addr", server.Addr(), "map", host.mapName, "record", cmp.Or(host.match.Record, "off"), "version", cli.Version())
	for _, addr := range joinAddresses(server.Addr()) {
		_, _ = fmt.Fprintf(stdout, "Join with: client -connect %v\n", addr)
	}
	<-ctx.Done()
	config.Log.Info("stopping")
	return server.Close()
}

// joinAddresses returns where players can reach a server that listens at addr.
func joinAddresses(addr netip.AddrPort) []netip.AddrPort {
	if !addr.Addr().IsUnspecified() {
		return []netip.AddrPort{addr}
	}
	var addrs []netip.AddrPort
	interfaces, _ := net.InterfaceAddrs() // loopback is still worth printing
	for _, a := range interfaces {
		if prefix, err := netip.ParsePrefix(a.String()); err == nil && prefix.Addr().Is4() && prefix.Addr().IsGlobalUnicast() {
			addrs = append(addrs, netip.AddrPortFrom(prefix.Addr(), addr.Port()))
		}
	}
	return append(addrs, netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), addr.Port()))
}
