package moderation

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
)

func FuzzBansFile(f *testing.F) {
	f.Add("# mine\r\n192.0.2.1:7420 Pest\r\n[fe80::1%eth0]#rude\r192.0.2.300", "Bo Peep")
	f.Add("\ufeff\"192.0.2.1\",192.0.2.2\n; old\n", "10.0.0.0/8")
	f.Fuzz(func(t *testing.T, text, name string) {
		if joined := strings.Join(splitLines(text), ""); joined != text {
			t.Fatalf("the lines of %q make %q", text, joined)
		}
		before, faults := parseBans(text)
		added := Ban{netip.MustParsePrefix("198.51.100.77/32"), strings.Join(strings.Fields(name), " ")}
		after, faultsAfter := parseBans(withBan(text, added))
		if len(after) != len(before)+1 || !slices.Equal(after[:len(before)], before) || after[len(before)].From != added.From {
			t.Errorf("adding %v to %v gives %v", added, before, after)
		}
		if !slices.Equal(faultsAfter, faults) {
			t.Errorf("adding %v turns the faults %q into %q", added, faults, faultsAfter)
		}
		rest, removed := withoutBans(text, func(Ban) bool { return true })
		left, _ := parseBans(rest)
		if !slices.Equal(removed, before) || len(left) > 0 {
			t.Errorf("lifting all of %v lifts %v and leaves %v", before, removed, left)
		}
	})
}

func TestMemoryOfVisitorsIsBoundedAndKeepsTheLatest(t *testing.T) {
	var v visitors
	var last Person
	for i := range 2 * maxVisitors {
		last.Name = fmt.Sprint(i)
		v.note(last)
		v.note(last)
	}
	if got := v.list(); len(got) != maxVisitors || got[0] != last || got[1] == last {
		t.Errorf("%d are remembered, starting with %v; want %d, with %v first and once", len(got), got[:2], maxVisitors, last)
	}
}
