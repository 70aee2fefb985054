//go:build unix

package binaries_test

import (
	"syscall"
	"testing"
)

func TestASignalEndsAnExportThatNobodyReads(t *testing.T) {
	t.Parallel()
	cmd := command(t, "server", "replay", "export", "../../netcode/replay/testdata/server-v1.replay")
	firstLine(t, cmd)
	if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		_, _ = cmd.Process.Wait()
		close(ended)
	}()
	eventually(t, "the export to end", func() bool {
		select {
		case <-ended:
			return true
		default:
			return false
		}
	})
}
