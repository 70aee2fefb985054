package rig

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const daemonConfig = `ext_ifname=wan
listening_ip=lan
ipv6_disable=yes
enable_upnp=%s
enable_natpmp=%s
secure_mode=yes
lease_file=%s
uuid=7b1e3c52-64d0-4a8e-9f31-0c5d2e8a7f10
upnp_table_name=filter
upnp_nat_table_name=filter
upnp_forward_chain=miniupnpd
upnp_nat_chain=prerouting_miniupnpd
upnp_nat_postrouting_chain=postrouting_miniupnpd
allow 1024-65535 192.168.0.0/16 1024-65535
deny 0-65535 0.0.0.0/0 0-65535
`

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

func (r *Router) startDaemon() {
	r.t.Helper()
	cache, noCache := os.UserCacheDir()
	program := filepath.Join(cache, "hindsight", "miniupnpd", "usr", "sbin", "miniupnpd")
	_, missing := os.Stat(program)
	need(r.t, "the miniupnpd that .ci/run unpacks", errors.Join(noCache, missing))

	dir := r.t.TempDir()
	r.leases = filepath.Join(dir, "leases")
	config := filepath.Join(dir, "config")
	text := fmt.Sprintf(daemonConfig, yesOrNo(r.setup.UPnP), yesOrNo(r.setup.NATPMP), r.leases)
	if err := os.WriteFile(config, []byte(text), 0o600); err != nil {
		r.t.Fatal(err)
	}
	args := []string{"-d", "-f", config, "-P", filepath.Join(dir, "pid")}
	if r.setup.OldUPnP {
		args = append(args, "-1")
	}
	// Without a system log, miniupnpd copies each line to the console. A serial one is so slow that its answers would come too late.
	const withoutConsole = `mount --bind /dev/null /dev/console 2>/dev/null; exec "$0" "$@"`
	r.daemon = r.Start("unshare", append([]string{"--mount", "--propagation", "private", "sh", "-c", withoutConsole, program}, args...)...)
	if r.setup.NATPMP {
		r.daemon.Await("Listening for NAT-PMP")
	} else {
		r.daemon.Await("HTTP listening")
	}
}

// Forwards returns the rules by which the router's kernel forwards ports, as nft lists them.
func (r *Router) Forwards() (rules []string) {
	r.t.Helper()
	for line := range strings.Lines(r.Nft("list chain inet filter prerouting_miniupnpd")) {
		if strings.Contains(line, "dnat") {
			rules = append(rules, strings.TrimSpace(line))
		}
	}
	return rules
}

// LeaseEnd returns when miniupnpd will remove its newest mapping, or zero while it lists none.
func (r *Router) LeaseEnd() (end time.Time) {
	text, _ := os.ReadFile(r.leases) // there is no file before the first mapping
	for line := range strings.Lines(string(text)) {
		const endField = 4 // after the protocol, the outer port, the computer and its port
		fields := strings.Split(line, ":")
		if len(fields) > endField+1 {
			seconds, _ := strconv.ParseInt(fields[endField], 10, 64)
			end = time.Unix(seconds, 0)
		}
	}
	return end
}
