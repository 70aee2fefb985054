package rig

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// Patience is the limit of a wait. It only ends a test that has failed.
const Patience = time.Minute

// Eventually waits for something that real programs do in their own time.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !done(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// Process is a program on a machine. It is killed when the test ends, and a test that has failed prints its output.
type Process struct {
	t     testing.TB
	cmd   *exec.Cmd
	ended chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

// environment is the test's own, without the proxies that no namespace can reach.
func environment() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return strings.HasSuffix(strings.ToLower(name), "_proxy")
	})
}

// hurry gives a thread, or for 0 the caller's, a high priority, which the programs that it starts inherit. Other packages'
// tests then do not spoil their timing.
func hurry(thread int) {
	const priority = -10
	_ = unix.Setpriority(unix.PRIO_PROCESS, thread, priority) // a test without root is skipped anyway
}

// Hurry gives the whole test program the high priority that the rig's programs have.
func Hurry() {
	threads, _ := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		hurry(id)
	}
}

// Start starts a program.
func (m *Machine) Start(name string, args ...string) *Process {
	m.t.Helper()
	p := &Process{t: m.t, cmd: exec.CommandContext(m.t.Context(), name, args...), ended: make(chan struct{})}
	p.cmd.Env = environment()
	p.cmd.Stdout = p
	p.cmd.Stderr = p
	p.cmd.WaitDelay = time.Second
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	started := make(chan error)
	go func() {
		defer close(p.ended)
		runtime.LockOSThread() // the program is killed if this thread ends first
		hurry(0)
		err := m.enter()
		if err == nil {
			err = p.cmd.Start()
		}
		started <- err
		if err == nil {
			_ = p.cmd.Wait()
		}
	}()
	if err := <-started; err != nil {
		m.t.Fatal(err)
	}
	m.t.Cleanup(func() {
		p.Kill()
		if m.t.Failed() {
			const most = 3000
			output := p.Output()
			m.t.Logf("%s %q at %v wrote:\n%s", filepath.Base(name), args, m.Addr, output[max(len(output)-most, 0):])
		}
	})
	return p
}

// Write takes the program's output.
func (p *Process) Write(b []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(b)
}

// Output returns all that the program has written, to either stream.
func (p *Process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// Await waits until the program has written a text.
func (p *Process) Await(text string) {
	p.t.Helper()
	Eventually(p.t, filepath.Base(p.cmd.Path)+" to write "+text, func() bool {
		ended := p.Ended()
		found := strings.Contains(p.Output(), text)
		if ended && !found {
			p.t.Fatalf("%s ended without writing %q", filepath.Base(p.cmd.Path), text)
		}
		return found
	})
}

// Ended reports whether the program has ended.
func (p *Process) Ended() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// Wait waits until the program ends, and returns its status.
func (p *Process) Wait() int {
	p.t.Helper()
	Eventually(p.t, filepath.Base(p.cmd.Path)+" to end", p.Ended)
	return p.cmd.ProcessState.ExitCode()
}

// Stop asks the program to end, and returns its status.
func (p *Process) Stop() int {
	p.t.Helper()
	_ = p.cmd.Process.Signal(syscall.SIGTERM) // it may have ended already
	return p.Wait()
}

// Kill ends the program as a crash would.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // it may have ended already
	<-p.ended
}
