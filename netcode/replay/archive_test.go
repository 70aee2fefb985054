package replay

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/recordtest"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// studio records the ticks of a fixture into archives in one folder.
type studio struct {
	t       *testing.T
	dir     string
	meta    Meta
	records []*core.Record
	log     bytes.Buffer
	made    int
}

func newStudio(t *testing.T) *studio {
	source := fixture(t, "testdata/server-v2.replay")
	return &studio{t: t, dir: t.TempDir(), meta: source.Meta, records: recordsOf(source)}
}

func (s *studio) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *studio) tick(row int) schema.Tick { return s.records[row].State.Tick }

// play adds the rows from one up to another, ends the recording in some way, and returns its path.
func (s *studio) play(r *Round, from, to int, end func(*Round)) string {
	for _, rec := range recordtest.Pack(s.records[from:to]...) {
		r.Add(rec)
	}
	end(r)
	path, _ := r.Wait()
	r.Report(func() *slog.Logger { return slog.New(slog.NewTextHandler(&s.log, nil)) })
	return path
}

// round records a short round, which is older than any that is recorded later.
func (s *studio) round(a *Archive, owner string) string {
	s.t.Helper()
	meta := s.meta
	meta.RoundID = NewRoundID()
	path := s.play(a.Continue(meta, Origin{Owner: owner}, 0), 0, 10, (*Round).Finish)
	s.made++
	then := time.Now().Add(time.Duration(s.made-100) * time.Hour)
	s.must(os.Chtimes(path, then, then))
	return path
}

func (s *studio) copy(from, to string) string {
	s.t.Helper()
	s.must(os.WriteFile(to, contents(s.t, from), 0o600))
	s.must(os.Chtimes(to, time.Unix(1, 0), time.Unix(1, 0)))
	return to
}

func (s *studio) wantFiles(paths ...string) {
	s.t.Helper()
	var want []string
	for _, path := range paths {
		want = append(want, filepath.Base(path))
	}
	slices.Sort(want)
	if got := names(s.t, s.dir); !slices.Equal(got, want) {
		s.t.Errorf("the folder holds\n%q, want\n%q", got, want)
	}
}

// wantRows checks that a finished file holds just these rows of the fixture, each given as a first and an end.
func (s *studio) wantRows(path string, spans ...[2]int) {
	s.t.Helper()
	var want []*core.Record
	for _, span := range spans {
		want = append(want, s.records[span[0]:span[1]]...)
	}
	r := mustRead(s.t, contents(s.t, path))
	got := recordsOf(r)
	same := slices.EqualFunc(got, want, func(a, b *core.Record) bool { return a.State.Equal(&b.State) && len(a.Events) == len(b.Events) })
	if info := r.Info(); !same || info.Notice != "" || info.Ticks != int64(len(want)) {
		s.t.Errorf("the file has %d rows and the notice %q, want the %d of %v and none", len(got), info.Notice, len(want), spans)
	}
}

func TestBudgetRemovesOnlyTheOldestAutomaticRecordings(t *testing.T) {
	s := newStudio(t)
	roomy := &Archive{Dir: s.dir}
	paths := []string{s.round(roomy, ""), s.round(roomy, ""), s.round(roomy, ""), s.round(roomy, "")}
	size := int64(len(contents(t, paths[0])))
	newest := s.round(&Archive{Dir: s.dir, Budget: 3*size + size/2}, "")
	s.wantFiles(paths[2], paths[3], newest)
	for i, path := range paths {
		if got, want := strings.Count(s.log.String(), "removed="+path), 1-i/2; got != want {
			t.Errorf("the log names the removal of round %d %d times, want %d:\n%s", i, got, want, &s.log)
		}
	}
}

func TestBudgetLeavesWhatItDidNotWriteOrSomeoneHasRenamed(t *testing.T) {
	s := newStudio(t)
	roomy := &Archive{Dir: s.dir}
	suffixed := func(path, suffix string) string { return strings.TrimSuffix(path, Extension) + suffix + Extension }
	own := s.round(roomy, "mine")
	renamed := s.round(roomy, "mine")
	s.must(os.Rename(renamed, suffixed(renamed, "-2026")))
	elsewhere := s.round(&Archive{Dir: t.TempDir()}, "mine")
	kept := []string{
		suffixed(renamed, "-2026"),
		s.copy(own, suffixed(own, "-2")),
		s.copy(own, filepath.Join(s.dir, "auto-20200101-120000-0badf00d.replay")),
		s.copy(elsewhere, filepath.Join(s.dir, filepath.Base(elsewhere))),
		s.copy("testdata/server-v2.replay", filepath.Join(s.dir, "auto-20200101-120000-"+s.meta.RoundID+Extension)),
		s.round(roomy, "another server"),
		s.round(&Archive{Dir: s.dir, Series: "local"}, "mine"),
	}
	arena := s.meta.Game
	other := *s.meta.Game
	other.Name = "another-game/2"
	s.meta.Game = &other
	kept = append(kept, s.round(roomy, "mine"))
	s.meta.Game = arena

	newest := s.round(&Archive{Dir: s.dir, Budget: 1}, "mine")
	s.wantFiles(append(kept, newest)...)
}

func TestBudgetLeavesARoundThatMayGoOn(t *testing.T) {
	s := newStudio(t)
	suspended := s.play((&Archive{Dir: s.dir}).Start(s.meta), 0, 10, (*Round).Suspend)
	tight := &Archive{Dir: s.dir, Budget: 1}
	newest := s.play(tight.Start(s.meta), 0, 10, (*Round).Finish)
	s.wantFiles(suspended, newest)

	then := time.Now().Add(-time.Hour)
	s.must(os.Chtimes(suspended, then, then))
	s.wantFiles(s.round(tight, ""))
}

func TestBudgetWorksInEverySeries(t *testing.T) {
	for _, series := range []string{"arena2", "My Game", "eu-west-1", "../up", "[x]*", "名前"} {
		s := newStudio(t)
		a := &Archive{Dir: s.dir, Budget: 1, Series: series}
		s.round(a, "")
		newest := s.round(a, "")
		s.wantFiles(newest)
		var finished []string
		for path := range a.Finished("") {
			finished = append(finished, path)
		}
		if !slices.Equal(finished, []string{newest}) {
			t.Errorf("in the series %q the finished rounds are %q, want %q", series, finished, newest)
		}
	}
}

func TestFailingArchiveLogsOneLineAndOneWhenItRecovers(t *testing.T) {
	s := newStudio(t)
	a := &Archive{Dir: filepath.Join(s.dir, "replays")}
	earlier := a.Start(s.meta)
	for len(a.entries("")) == 0 {
		time.Sleep(time.Millisecond)
	}
	good := a.Dir
	a.mu.Lock()
	a.Dir = filepath.Join(s.copy(serverFixture, filepath.Join(s.dir, "file")), "replays")
	a.mu.Unlock()
	wantLines := func(failed, recovered int) {
		t.Helper()
		log := s.log.String()
		if strings.Count(log, "recording failed") != failed || strings.Count(log, "works again") != recovered {
			t.Errorf("want %d failures and %d recoveries in the log, got:\n%s", failed, recovered, log)
		}
	}

	s.play(a.Start(s.meta), 0, 10, (*Round).Finish)
	s.play(earlier, 0, 10, (*Round).Finish) // its file was open already, so its success says nothing
	s.play(a.Start(s.meta), 0, 10, (*Round).Finish)
	wantLines(1, 0)
	a.Dir = good
	s.round(a, "")
	s.round(a, "")
	wantLines(1, 1)
}

func TestRoundStaysOneFileWhereverItsCrashesCutIt(t *testing.T) {
	s := newStudio(t)
	size := len(contents(t, s.play((&Archive{Dir: t.TempDir()}).Start(s.meta), 0, 150, (*Round).Suspend)))
	for cut := 0; cut < size; cut += size / 23 {
		s.dir = t.TempDir()
		resume := func(after schema.Tick) *Round { return (&Archive{Dir: s.dir}).Continue(s.meta, Origin{}, after) }
		s.must(os.Truncate(s.play(resume(0), 0, 150, (*Round).Suspend), int64(cut)))
		s.play(resume(s.tick(149)), 200, 250, (*Round).Suspend)
		path := s.play(resume(s.tick(249)), 300, 350, (*Round).Finish)
		s.wantFiles(path)
		survived := len(recordsOf(mustRead(t, contents(t, path)))) - 100
		s.wantRows(path, [2]int{0, max(survived, 0)}, [2]int{200, 250}, [2]int{300, 350})
	}
}

func TestContinuedRoundLosesJustTheTicksThatTheCrashUndid(t *testing.T) {
	for _, last := range []int{0, 50, 107, 108, 109, 198, 199} {
		for _, end := range []func(*Round){(*Round).Suspend, (*Round).Finish} {
			s := newStudio(t)
			a := &Archive{Dir: s.dir}
			s.play(a.Continue(s.meta, Origin{}, 0), 0, 200, end)
			path := s.play(a.Continue(s.meta, Origin{}, s.tick(last)), 300, 350, (*Round).Finish)
			s.wantFiles(path)
			s.wantRows(path, [2]int{0, last + 1}, [2]int{300, 350})
		}
	}
}

func TestRenamedFileIsNotAddedTo(t *testing.T) {
	s := newStudio(t)
	a := &Archive{Dir: s.dir}
	first := s.play(a.Continue(s.meta, Origin{}, 0), 0, 200, (*Round).Suspend)
	kept := strings.TrimSuffix(first, Extension) + "-2026" + Extension
	want := contents(t, first)
	s.must(os.Rename(first, kept))
	s.wantFiles(kept, s.play(a.Continue(s.meta, Origin{}, s.tick(50)), 300, 350, (*Round).Finish))
	if got := contents(t, kept); !bytes.Equal(got, want) {
		t.Errorf("the renamed file has %d bytes, want the same %d as before", len(got), len(want))
	}
}

func TestConcludedRoundHasOneEnding(t *testing.T) {
	const ended = 199
	for name, c := range map[string]struct {
		written int
		end     func(*Round)
		want    [][2]int
	}{
		"finished":              {ended + 1, (*Round).Finish, [][2]int{{0, ended + 1}}},
		"without its summary":   {ended + 1, (*Round).Suspend, [][2]int{{0, ended + 1}}},
		"without its last tick": {150, (*Round).Suspend, [][2]int{{0, 150}, {300, 301}}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStudio(t)
			a := &Archive{Dir: s.dir}
			s.play(a.Continue(s.meta, Origin{PasswordTag: "then"}, 0), 0, c.written, c.end)
			path := s.play(a.Conclude(s.meta, Origin{PasswordTag: "now"}, s.tick(ended)), 300, 301, (*Round).Finish)
			s.wantFiles(path)
			s.wantRows(path, c.want...)
			if info, err := Stat(path); err != nil || !slices.Equal(info.Label.PasswordTags, []string{"then"}) {
				t.Errorf("got the label %+v and %v, want only the tag under which the round was played", info.Label, err)
			}
		})
	}
}

func TestLabelKeepsEachPasswordTagOfARound(t *testing.T) {
	s := newStudio(t)
	a := &Archive{Dir: s.dir}
	s.play(a.Continue(s.meta, Origin{PasswordTag: "a"}, 0), 0, 50, (*Round).Suspend)
	s.play(a.Continue(s.meta, Origin{PasswordTag: "b"}, s.tick(49)), 100, 150, (*Round).Suspend)
	path := s.play(a.Continue(s.meta, Origin{PasswordTag: "a"}, s.tick(120)), 200, 250, (*Round).Finish)
	info, err := Stat(path)
	s.must(err)
	if !slices.Equal(info.Label.PasswordTags, []string{"a", "b"}) || !info.Label.Expendable(path) {
		t.Errorf("got the label %+v, want the tags a and b, and the file's own name", info.Label)
	}
	var clip bytes.Buffer
	s.must(mustRead(t, contents(t, path)).Clip(&clip, 0, time.Second))
	if label := mustRead(t, clip.Bytes()).Info().Label; label != nil {
		t.Errorf("a clip has the label %+v, want none", label)
	}
}

func TestRoundIsNotFinishedWhileItCouldGoOn(t *testing.T) {
	s := newStudio(t)
	a := &Archive{Dir: s.dir}
	s.play(a.Continue(s.meta, Origin{}, 0), 0, 200, func(r *Round) {
		r.Flush()
		r.Suspend()
	})
	for path := range a.Finished("") {
		t.Errorf("%s counts as finished, want nothing to", path)
	}
	if _, err := a.Conclude(Meta{Game: s.meta.Game, RoundID: "00000000"}, Origin{}, 1).Wait(); err != nil {
		t.Errorf("concluding a round that is gone gives %v, want nothing to happen", err)
	}
}

func TestKeptRoundIsStillFoundByItsID(t *testing.T) {
	s := newStudio(t)
	a := &Archive{Dir: s.dir}
	first := s.round(a, "")
	id := a.idIn(filepath.Base(first))
	kept := filepath.Join(s.dir, "the final"+Extension)
	s.must(os.Rename(first, kept))
	s.copy(kept, filepath.Join(s.dir, "a copy"+Extension))
	s.copy(serverFixture, filepath.Join(s.dir, "a download"+Extension))
	s.must(os.Rename(s.round(&Archive{Dir: s.dir, Series: "local"}, ""), filepath.Join(s.dir, "solo"+Extension)))
	second := s.round(a, "")
	for id, want := range map[string][]string{id: {kept}, "": {second, kept}, "0badf00d": nil} {
		var got []string
		for path := range a.Finished(id) {
			got = append(got, path)
		}
		if !slices.Equal(got, want) {
			t.Errorf("the rounds with the id %q are %q, want %q", id, got, want)
		}
	}
}
