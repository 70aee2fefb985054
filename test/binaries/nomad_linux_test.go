package binaries_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// nomadConfig keeps an agent from probing metadata addresses, looking for updates or Consul, and making cgroups.
const nomadConfig = `
name                 = "node%[1]d"
data_dir             = %[2]q
bind_addr            = "198.18.0.%[1]d"
disable_update_check = true
log_level            = "error"
server {
  enabled          = %[3]t
  bootstrap_expect = %[4]d
  min_heartbeat_ttl = "2m"
}
client {
  enabled           = true
  alloc_dir         = "%[5]s/alloc%[1]d"
  servers           = ["198.18.0.1"]
  network_interface = "cable"
  cpu_total_compute = 8000
  max_kill_timeout  = "10m"
  host_network "private" { cidr = "10.0.0.0/24" }
  meta { public_address = "198.18.0.%[1]d" }
  options = {
    "fingerprint.denylist" = "env_aws,env_gce,env_azure,env_digitalocean,consul,vault,bridge,cni,cgroup"
    "driver.allowlist"     = "raw_exec"
  }
}
consul {
  auto_advertise   = false
  server_auto_join = false
  client_auto_join = false
}
plugin "raw_exec" {
  config {
    enabled    = true
    no_cgroups = true
  }
}`

// cluster is three Nomad nodes on a switch. Each has a private address, which Nomad would choose, and a public one.
// The test's goroutine is on the switch's own machine.
type cluster struct {
	t   *testing.T
	dir string
}

// sharedDir returns a folder in which the job's user can reach the program and make its data folder.
func sharedDir(t *testing.T) string {
	dir := t.TempDir()
	if err := errors.Join(os.Chmod(filepath.Dir(dir), 0o711), os.Chmod(dir, 0o777|os.ModeSticky)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func newCluster(t *testing.T) *cluster {
	if _, err := exec.LookPath("nomad"); err != nil && os.Getenv("NOMAD_REQUIRED") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("it needs nomad")
	}
	c, hub := &cluster{t: t, dir: sharedDir(t)}, newMachine(t)
	ip(t, "link add switch up type bridge")
	ip(t, "address add 198.18.0.9/24 dev switch")
	ip(t, "address add 10.0.0.9/24 dev switch")
	for n := 1; n <= 3; n++ {
		node := newMachine(t)
		ip(t, fmt.Sprintf("link add cable index %d type veth peer name port%d index %d netns /proc/%d/fd/%d", 50+n, n, 60+n, os.Getpid(), hub.namespace.Fd()))
		node.plugIn(t, fmt.Sprintf("10.0.0.%d/24", n), fmt.Sprintf("198.18.0.%d/24", n))
		hub.enter(t)
		ip(t, fmt.Sprintf("link set port%d master switch up", n))
		node.enter(t)
		config := filepath.Join(c.dir, fmt.Sprint("node", n, ".hcl"))
		if err := os.WriteFile(config, fmt.Appendf(nil, nomadConfig, n, filepath.Join(c.dir, fmt.Sprint("node", n)), n == 1, 1/n, c.dir), 0o600); err != nil {
			t.Fatal(err)
		}
		// Its mounts, and all that it starts, end with it. It sees no cgroups, nor any socket in /run, where it would look for Docker's.
		agent := exec.CommandContext(t.Context(), "sh", "-ec", `mount --make-rprivate /; mount -t proc proc /proc; mount -t tmpfs none /sys/fs/cgroup; mount -t tmpfs none /run; exec nomad agent -config "$0"`, config)
		agent.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNS | syscall.CLONE_NEWPID, Pdeathsig: syscall.SIGKILL}
		agent.Env = []string{"PATH=" + os.Getenv("PATH")}
		agent.Stdout, agent.Stderr = t.Output(), t.Output()
		start(t, agent)
	}
	hub.enter(t)
	eventually(t, "three nodes", func() bool {
		out, _ := c.nomad("node", "status")
		return strings.Count(out, "ready") == 3
	})
	return c
}

func (c *cluster) nomad(args ...string) (string, error) {
	cmd := exec.CommandContext(c.t.Context(), "nomad", args...)
	cmd.Env = []string{"NOMAD_ADDR=http://198.18.0.1:4646"}
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// deploy runs the job on a copy of the server, and returns that copy's path.
func (c *cluster) deploy(version string) string {
	path := filepath.Join(c.dir, version)
	program, err := os.ReadFile(filepath.Join(bin, "server"))
	if err := errors.Join(err, os.WriteFile(path, program, 0o755)); err != nil {
		c.t.Fatal(err)
	}
	if out, err := c.nomad("job", "run", "-detach", "-var", "server="+path, "-var", "data="+filepath.Join(c.dir, "data"), "-var", "user=nobody",
		"-var", `flags=["-rooms", "1", "-max-players", "2", "-round", "20s"]`, "../../deploy/hindsight.nomad.hcl"); err != nil {
		c.t.Fatal(err, out)
	}
	return path
}

// deployed reports whether a version of the job has been rolled out.
func (c *cluster) deployed(version int) bool {
	out, _ := c.nomad("job", "deployments", "-latest", "-t", "{{.JobVersion}} {{.Status}}", "hindsight")
	time.Sleep(500 * time.Millisecond)
	return strings.TrimSpace(out) == fmt.Sprint(version, " successful")
}

// instance is an entry in Nomad's catalogue of services.
type instance struct {
	Address string
	Port    int
}

func (c *cluster) service(name string) (found []instance) {
	out, _ := c.nomad("service", "info", "-json", name)
	if json.Unmarshal([]byte(out), &found) != nil || len(found) == 0 {
		c.t.Fatal(out)
	}
	return found
}

func (c *cluster) front() string { return c.service("hindsight")[0].Address }

// members returns the ids of the servers that run from a program, which only this test has.
func members(program string) []int { return processes(program + "\x00-listen") }

// processes returns the ids of those whose command lines have a prefix.
func processes(prefix string) (pids []int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if line, _ := os.ReadFile(path); strings.HasPrefix(string(line), prefix) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			pids = append(pids, pid)
		}
	}
	return pids
}

// wantNothingExposed checks that no process of the job is root's, and that only the private network reaches /status.
func (c *cluster) wantNothingExposed(program string) {
	fronts := processes(program + "\x00front")
	for _, pid := range append(members(program), fronts...) {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		if err != nil || strings.Contains(string(status), "\nUid:\t0\t") {
			c.t.Errorf("process %d is root's (%v), want it unprivileged", pid, err)
		}
	}
	monitors := c.service("hindsight-member")
	if len(fronts) != 1 || len(monitors) != 3 {
		c.t.Fatalf("the fronts are %v and the members %v, want one and three", fronts, monitors)
	}
	for _, m := range monitors {
		public := strings.Replace(m.Address, "10.0.0.", "198.18.0.", 1)
		conn, err := net.Dial("tcp", net.JoinHostPort(public, strconv.Itoa(m.Port)))
		if err == nil {
			_ = conn.Close()
		}
		if !errors.Is(err, syscall.ECONNREFUSED) {
			c.t.Errorf("connecting to the monitor at %s gives %v, want a refusal", public, err)
		}
	}
	if front := c.front(); !strings.HasPrefix(front, "198.18.0.") {
		c.t.Errorf("the front is listed at %s, want its public address", front)
	}
}

// guest is a bot that has come through the front.
type guest struct {
	*netcode.Client
	think   func(*netcode.Client, *netcode.View) schema.Input
	scene   game.Scene
	results int
}

func (g *guest) play() {
	view := g.Render(time.Now())
	match.Read(&g.scene, view)
	g.SetInput(time.Now(), g.think(g.Client, view))
	for _, e := range view.Events {
		if e.Kind == game.EventResult {
			g.results++
		}
	}
}

func TestFleetOnNomadSurvivesAKillAndUpgradesBetweenRounds(t *testing.T) {
	testlength.SkipUnlessLong(t)
	t.Parallel()
	c := newCluster(t)
	old := c.deploy("old")
	eventually(t, "the first deployment", func() bool { return c.deployed(0) })
	c.wantNothingExposed(old)

	var guests []*guest
	join := func() *guest {
		client, err := netcode.Dial(t.Context(), c.front(), netcode.ClientConfig{
			Game: game.New(), Name: fmt.Sprint("bot ", len(guests)),
		}, nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = client.Close() })
		guests = append(guests, &guest{Client: client, think: match.Pilot(uint64(len(guests)))})
		return guests[len(guests)-1]
	}
	all := func(what string, holds func(*guest) bool) {
		t.Helper()
		eventually(t, what, func() bool {
			for _, g := range guests {
				g.play()
			}
			return !slices.ContainsFunc(guests, func(g *guest) bool { return !holds(g) })
		})
	}
	for range 6 {
		join()
	}
	all("every seat of the fleet to be taken", func(g *guest) bool { return g.scene.Round.Number == 1 && g.scene.Round.Seconds < 16 })
	seventh := join()
	guests = guests[:6]
	eventually(t, "a seventh to be told", func() bool { return errors.Is(seventh.Status().Err, netcode.ErrFull) })

	pids, before := members(old), map[*guest]game.Round{}
	if len(pids) != 3 {
		t.Fatalf("the members are %v", pids)
	}
	all("a picture", func(g *guest) bool {
		before[g] = g.scene.Round
		return true
	})
	for _, pid := range pids {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
	all("every match to come back", func(g *guest) bool {
		round, was := g.scene.Round, before[g]
		if round.Paused && !carriesOn(was, round) {
			t.Fatalf("the round was %+v, and is %+v", was, round)
		}
		if round.Paused {
			before[g] = game.Round{Paused: true, Number: was.Number, Seconds: was.Seconds}
		}
		return before[g].Paused
	})

	upgraded := c.deploy("new")
	for left := 4; left >= 0; left -= 2 {
		all("a member to be upgraded", func(*guest) bool {
			return len(slices.DeleteFunc(slices.Clone(guests), func(g *guest) bool {
				return g.Status().Phase == netcode.Closed
			})) <= left
		})
	}
	for _, g := range guests {
		if round := g.scene.Round; !errors.Is(g.Status().Err, netcode.ErrShutdown) || !round.Over || g.results != round.Number {
			t.Errorf("a match has ended with %v in %+v, after %d results", g.Status().Err, round, g.results)
		}
	}
	eventually(t, "the upgrade", func() bool { return c.deployed(1) })
	guests = nil
	join()
	all("a seat on the new version", func(g *guest) bool { return g.scene.Me() != nil })
	if len(members(upgraded)) != 3 || len(members(old)) != 0 {
		t.Errorf("%v are new, and %v old", members(upgraded), members(old))
	}
}
