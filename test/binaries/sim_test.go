package binaries_test

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestSimPrintsEveryPromisedKey(t *testing.T) {
	t.Parallel()
	stdout, stderr, status := finish(t, "server", "sim", "-players", "3", "-duration", "5s", "-link", "wifi", "-json", "-data", t.TempDir())
	if status != 0 || !strings.Contains(stderr, "of 3 live") {
		t.Fatalf("status %d, progress %q", status, stderr)
	}
	for path := range strings.FieldsSeq(`players_live corrections.count corrections.p50_m corrections.p99_m corrections.snaps
		corrections.by_cause.input corrections.by_cause.contact corrections.by_cause.server corrections.by_cause.unexplained
		inputs_missed_pct interp_starved_pct shots.fired shots.seen_hits shots.confirmed shots.clamped shots.refused
		shots.rewind_ms_p50 down_kbps up_kbps snapshot_bytes_mean resumes violations
		shots.unanswered shots.lapsed budget_kbps snapshot_rate queue_ms`) {
		value := json.RawMessage(stdout)
		for key := range strings.SplitSeq(path, ".") {
			var object map[string]json.RawMessage
			if err := json.Unmarshal(value, &object); err != nil {
				t.Fatalf("%s: %v in %s", path, err, stdout)
			}
			value = object[key]
		}
		want := map[string]string{"players_live": "3", "violations": "[]"}[path]
		if value == nil || string(value) == "null" || want != "" && string(value) != want {
			t.Errorf("%s is %q", path, value)
		}
	}
}

func TestSimFailsWhenAServerTurnsPlayersAway(t *testing.T) {
	t.Parallel()
	_, address := serve(t, "-max-players", "1")
	stdout, stderr, status := finish(t, "server", "sim", "-players", "2", "-duration", "3s", "-connect", address)
	if status != 1 || !strings.Contains(stdout, "1 of 2 players live") || !strings.Contains(stderr, "the server is full") {
		t.Errorf("status %d, output %q, error %q", status, stdout, stderr)
	}
}

func TestSimFailsWhenNobodyIsLiveAtTheEndButNotForPullsThatAnOutageSwallowed(t *testing.T) {
	t.Parallel()
	stdout, stderr, status := finish(t, "server", "sim", "-players", "2", "-duration", "5s", "-link", "outage=9s@2s")
	if status != 1 || !strings.Contains(stderr, "no player was live at the end") || strings.Contains(stdout, "had no verdict") {
		t.Errorf("status %d, output %q, error %q", status, stdout, stderr)
	}
}

func TestOneAddressGetsNoMoreSeatsThanTheFlagAllows(t *testing.T) {
	t.Parallel()
	stdout, stderr, status := finish(t, "server", "sim", "-players", "3", "-duration", "3s", "-max-per-host", "2")
	if status != 1 || !strings.Contains(stdout, "2 of 3 players live") ||
		!strings.Contains(stderr, "no more players from your address") {
		t.Errorf("status %d, output %q, error %q", status, stdout, stderr)
	}
}
