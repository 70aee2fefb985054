package sound

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The test runs itself again, since oto opens a device once for a process and ALSA prints past os.Stderr.
func TestWithoutADeviceThePlayerIsSilentAndSaysWhy(t *testing.T) {
	if os.Getenv("HINDSIGHT_NO_DEVICE") != "" {
		p := New()
		for p.output.Load() == nil {
			time.Sleep(time.Millisecond)
		}
		p.SetVolume(0.5)
		p.Close()
		fmt.Println(p.Err())
		return
	}
	t.Parallel()
	var complaints strings.Builder
	missing := filepath.Join(t.TempDir(), "missing")
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=1m")
	cmd.Env = append(os.Environ(), "HINDSIGHT_NO_DEVICE=1", "PULSE_SERVER=unix:"+missing, "ALSA_CONFIG_PATH="+missing)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil || !strings.HasPrefix(string(out), "no sound device: ") || complaints.Len() > 0 {
		t.Errorf("%v\nprinted: %s\ncomplained: %s", err, out, &complaints)
	}
}
