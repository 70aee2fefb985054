package binaries_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const serverUnit = "hindsight.service"

func readUnit(t *testing.T, name string) string {
	t.Helper()
	unit, err := os.ReadFile("../../deploy/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(unit)
}

func unitSetting(t *testing.T, name string) string {
	t.Helper()
	found := regexp.MustCompile(`(?m)^` + name + `=(.*)$`).FindStringSubmatch(readUnit(t, serverUnit))
	if found == nil {
		t.Fatalf("the unit has no %s", name)
	}
	return found[1]
}

func TestSystemdAcceptsTheUnits(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("systemd-analyze"); err != nil {
		t.Skip("it needs systemd-analyze")
	}
	for _, name := range []string{serverUnit, "hindsight-relay.service"} {
		path := filepath.Join(t.TempDir(), name)
		unit := strings.Replace(readUnit(t, name), "/usr/local/bin/hindsight-server", filepath.Join(bin, "server"), 1)
		if err := os.WriteFile(path, []byte(unit), 0o600); err != nil {
			t.Fatal(err)
		}
		out, err := exec.CommandContext(t.Context(), "systemd-analyze", "verify", path).CombinedOutput()
		if err != nil || strings.Contains(string(out), name) {
			t.Errorf("systemd-analyze gives %v, want no complaint:\n%s", err, out)
		}
	}
}

func TestSystemdUnitInTheDocsRestartsAServerThatCrashed(t *testing.T) {
	t.Parallel()
	cmd := command(t, "server", "-listen", "127.0.0.1:0", "-data", t.TempDir())
	cmd.Env = append(cmd.Env, "GOTRACEBACK=")
	firstLine(t, cmd)
	send(t, cmd, syscall.SIGABRT) // the Go runtime ends the program as it does after a panic
	wantExit(t, cmd, 2)

	if restart := unitSetting(t, "Restart"); restart != "on-failure" {
		t.Errorf("the unit has Restart=%s, want on-failure", restart)
	}
	exempts := regexp.MustCompile(`(?m)^(RestartPrevent|Success)ExitStatus=.*\b(2|INVALIDARGUMENT)\b`)
	if line := exempts.FindString(readUnit(t, serverUnit)); line != "" {
		t.Errorf("%s stops the restart", line)
	}
}

func TestTheUnitRestartsTheServerUntilABadCheckpointIsSetAside(t *testing.T) {
	t.Parallel()
	isolate(t) // the unit's ports are fixed
	allowed, err := strconv.Atoi(unitSetting(t, "StartLimitBurst"))
	if err != nil {
		t.Fatal(err)
	}
	state := t.TempDir()
	args := strings.Fields(strings.ReplaceAll(unitSetting(t, "ExecStart"), "%S", state))[1:]
	has := func(pattern string) bool {
		files, _ := filepath.Glob(filepath.Join(state, "hindsight", "checkpoints", "*", pattern))
		return len(files) > 0
	}
	for starts := 1; starts <= allowed; starts++ {
		server := command(t, "server", args...)
		firstLine(t, server)
		if starts == 1 {
			playIn(t, "127.0.0.1", "")
			eventually(t, "a checkpoint", func() bool { return has("*.checkpoint") })
		}
		if has("*.set-aside") {
			t.Logf("it took %d starts", starts)
			return
		}
		_ = server.Process.Kill() // as if the checkpoint had crashed it
		_ = server.Wait()
	}
	t.Errorf("the checkpoint is still restored after the %d starts that the unit allows, want it set aside", allowed)
}
