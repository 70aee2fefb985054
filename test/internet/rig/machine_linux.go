package rig

import (
	"errors"
	"fmt"
	"net/netip"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// Machine is a network namespace with at most one cable, which is called wan.
type Machine struct {
	Addr  netip.Addr // of that cable
	Addr6 netip.Addr // zero without IPv6

	t         testing.TB
	namespace *os.File
}

// need skips a test that lacks something, or fails it in CI.
func need(t testing.TB, what string, err error) {
	t.Helper()
	if err == nil {
		return
	}
	if os.Getenv("CI") == "true" {
		t.Fatalf("this test needs %s: %v", what, err)
	}
	t.Skipf("this test needs %s: %v", what, err)
}

// onOwnThread runs f on a thread that ends with it, so that f may move to another namespace.
func onOwnThread(f func() error) error {
	result := make(chan error)
	go func() {
		runtime.LockOSThread()
		hurry(0)
		result <- f()
	}()
	return <-result
}

func newMachine(t testing.TB) *Machine {
	t.Helper()
	m := &Machine{t: t}
	err := onOwnThread(func() (err error) {
		if err := unix.Unshare(unix.CLONE_NEWNET); err != nil {
			return err
		}
		m.namespace, err = os.Open("/proc/thread-self/ns/net")
		return err
	})
	need(t, "root, to make network namespaces", err)
	t.Cleanup(func() { _ = m.namespace.Close() })
	m.set("ipv6/conf/default/accept_dad", "0") // addresses can be used at once
	m.IP("link set lo up")
	return m
}

// Path returns the namespace's file, for nsenter --net.
func (m *Machine) Path() string { return fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), m.namespace.Fd()) }

func (m *Machine) enter() error { return unix.Setns(int(m.namespace.Fd()), unix.CLONE_NEWNET) }

// Do runs f on the machine. That holds for the sockets that f opens and the programs that it starts, but not for its other
// goroutines, so whatever has goroutines of its own must be a program: see [Machine.Start].
func (m *Machine) Do(f func() error) {
	m.t.Helper()
	err := onOwnThread(func() error {
		if err := m.enter(); err != nil {
			return err
		}
		return f()
	})
	if err != nil {
		m.t.Fatal(err)
	}
}

// Run runs a program to its end with some input, and returns its output. The test fails if the program does.
func (m *Machine) Run(input, name string, args ...string) string {
	m.t.Helper()
	var out []byte
	m.Do(func() (err error) {
		cmd := exec.CommandContext(m.t.Context(), name, args...)
		cmd.Env = environment()
		cmd.Stdin = strings.NewReader(input)
		out, err = cmd.CombinedOutput()
		if err != nil {
			return fmt.Errorf("%s %q: %w\n%s\n%s", name, args, err, input, out)
		}
		return nil
	})
	return string(out)
}

// IP runs commands of ip, one to a line, and returns their output.
func (m *Machine) IP(format string, args ...any) string {
	m.t.Helper()
	return m.Run(fmt.Sprintf(format, args...)+"\n", "ip", "-batch", "-")
}

// Nft runs commands of nft, one to a line, and returns their output.
func (m *Machine) Nft(format string, args ...any) string {
	m.t.Helper()
	return m.Run(fmt.Sprintf(format, args...)+"\n", "nft", "-f", "-")
}

// set changes one of the namespace's own settings under /proc/sys/net. A kernel without IPv6 lacks some.
func (m *Machine) set(name, value string) {
	m.t.Helper()
	m.Do(func() error {
		err := os.WriteFile("/proc/sys/net/"+name, []byte(value), 0o600)
		if errors.Is(err, os.ErrNotExist) {
			return nil
		}
		return err
	})
}

// awaitCable waits until the kernel has noticed that a cable is plugged in at both ends.
func (m *Machine) awaitCable(name string) {
	m.t.Helper()
	Eventually(m.t, "the cable "+name, func() bool { return strings.Contains(m.IP("link show %s", name), "state UP") })
}
