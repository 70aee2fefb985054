package replay

import (
	"cmp"
	"fmt"
	"io/fs"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
)

// DefaultBudget is how many bytes of its own recordings an Archive keeps, unless told otherwise.
const DefaultBudget = 500e6

// afterSeries matches what follows the series in a name that an Archive gives, and captures the round's id.
var afterSeries = regexp.MustCompile(`^-\d{8}-\d{6}-([0-9a-f]{8})(?:-\d+)?\` + Extension + `$`)

var roundID = regexp.MustCompile(`^[0-9a-f]{8}$`)

// Archive is a folder in which a server records its rounds. Whenever one starts or ends, the oldest of its own are removed
// until the rest fit the budget. A file that it did not write, or that has been renamed or copied, neither counts nor is
// ever removed. It is safe for concurrent use.
type Archive struct {
	Dir    string
	Budget int64 // bytes; the default is DefaultBudget
	// Series names the rounds of one program, whose budget leaves those of any other series or game alone. Its ASCII
	// letters, digits and hyphens start the name of each file. The default is "auto".
	Series string

	mu      sync.Mutex // held while files are made or removed
	labels  labelCache // of the files of the series
	open    sync.Map   // the ids of the rounds that are being written
	renamed labelCache // of the files whose names are not of the series
	health  health
}

// Origin says which server records a round.
type Origin struct {
	// Owner tells apart servers that share a folder and a series. The budget of each is for its own rounds.
	Owner string
	// PasswordTag, unless empty, stands for the server's password: see [Label].
	PasswordTag string
}

// NewRoundID returns a random id for [Meta.RoundID].
func NewRoundID() string { return fmt.Sprintf("%08x", rand.Uint32()) }

// Start starts a recording, and gives it an id. If its file cannot be made, it is done at once.
func (a *Archive) Start(meta Meta) *Round {
	meta.RoundID = NewRoundID()
	return a.Continue(meta, Origin{}, 0)
}

// Continue records the round that has the RoundID of meta, from [NewRoundID], from the tick that follows after. If the round
// has a file, that keeps its ticks up to after, and loses any later ones: a crash has undone those. If that file is of
// another game, map or format, or has been renamed, the rest of the round gets a file of its own.
func (a *Archive) Continue(meta Meta, origin Origin, after schema.Tick) *Round {
	if !roundID.MatchString(meta.RoundID) {
		meta.RoundID = NewRoundID()
	}
	meta.Date = time.Now()
	r := a.newRound(meta, origin)
	r.begin(meta, func(w *writer) (file *os.File, err error) {
		if path := a.pathOf(r.ID); path != "" {
			file, err = w.reopen(path, after)
		}
		if file == nil && err == nil {
			a.prune(r)
			file, err = a.create(w, r)
		}
		if err == nil && origin.PasswordTag != "" {
			w.label.addPasswordTag(origin.PasswordTag)
		}
		return file, err
	})
	return r
}

// Conclude is for a round that ended on a tick, under a server that may have crashed before it had finished the file. Call
// [Round.Finish] on the result. If the file lacks that tick, it ends with what [Round.Add] is given before then. A file that
// is finished, or gone, is left so.
func (a *Archive) Conclude(meta Meta, origin Origin, ended schema.Tick) *Round {
	r := a.newRound(meta, origin)
	r.begin(meta, func(w *writer) (*os.File, error) {
		r.path = a.pathOf(r.ID)
		_, finished := statFinished(r.path)
		if finished || r.path == "" {
			return nil, nil
		}
		return w.reopenEnded(r.path, ended)
	})
	return r
}

func (a *Archive) series() string { return cmp.Or(a.Series, "auto") }

// create makes a round's file, and gives its writer the label.
func (a *Archive) create(w *writer, r *Round) (*os.File, error) {
	file, err := create(a.Dir, fileStem(a.series())+"-"+w.Date.Format(dateInName)+"-"+r.ID)
	if err != nil {
		return nil, err
	}
	w.label = &Label{Name: filepath.Base(file.Name()), Folder: folderDigest(a.Dir), Owner: r.owner}
	return file, nil
}

// entry is a file of the folder.
type entry struct {
	fs.FileInfo
	path string
	id   string // of its round, or empty
}

// idIn returns the id of the round in a name of the form that the Archive gives, or "".
func (a *Archive) idIn(name string) string {
	rest, inSeries := strings.CutPrefix(name, fileStem(a.series()))
	if !inSeries {
		return ""
	}
	match := afterSeries.FindStringSubmatch(rest)
	if match == nil {
		return ""
	}
	return match[1]
}

// list returns the ordinary files whose names are wanted, oldest first.
func (a *Archive) list(wanted func(name string) bool) (entries []entry) {
	listed, _ := os.ReadDir(a.Dir) // if the folder is at fault, making a file in it will say so
	for _, e := range listed {
		if !e.Type().IsRegular() || !wanted(e.Name()) {
			continue
		}
		if info, err := e.Info(); err == nil {
			entries = append(entries, entry{info, filepath.Join(a.Dir, e.Name()), a.idIn(e.Name())})
		}
	}
	slices.SortStableFunc(entries, byAge)
	return entries
}

func byAge(a, b entry) int { return a.ModTime().Compare(b.ModTime()) }

// entries returns the files that are named as the Archive names the round with an id, or without an id any round.
func (a *Archive) entries(id string) []entry {
	return a.list(func(name string) bool {
		if id == "" {
			return a.idIn(name) != ""
		}
		return strings.Contains(name, id) && a.idIn(name) == id
	})
}

// renamedEntries is like entries, for the files that only their labels show to be such rounds.
func (a *Archive) renamedEntries(id string) (entries []entry) {
	others := a.list(func(name string) bool { return strings.HasSuffix(name, Extension) && a.idIn(name) == "" })
	for i, label := range a.renamed.of(others) {
		if label == nil {
			continue
		}
		e := others[i]
		e.id = a.idIn(label.Name)
		if e.id != "" && (id == "" || id == e.id) {
			entries = append(entries, e)
		}
	}
	return entries
}

// asNamed reports whether a file with a label, or with nil, still has the name that an Archive gave it.
func (e entry) asNamed(label *Label) bool {
	if label == nil || label.Name == "" {
		return strings.HasSuffix(e.Name(), e.id+Extension)
	}
	return label.Name == e.Name()
}

// pathOf returns that of the newest file of a round, or "".
func (a *Archive) pathOf(id string) string {
	if !roundID.MatchString(id) {
		return ""
	}
	for _, e := range slices.Backward(a.entries(id)) {
		if e.asNamed(firstLabel(e.path)) {
			return e.path
		}
	}
	return ""
}

// Finished yields the path and the description of each round that is over and written to its end, newest first. With an
// id, it yields that round alone. Other servers' rounds of the series are among them. So is a round that has been renamed
// within the folder, if it has a label.
func (a *Archive) Finished(id string) iter.Seq2[string, Info] {
	return func(yield func(string, Info) bool) {
		entries := slices.Concat(a.renamedEntries(id), a.entries(id))
		slices.SortStableFunc(entries, byAge)
		yielded := map[string]bool{} // a copy is not another round
		for _, e := range slices.Backward(entries) {
			_, open := a.open.Load(e.id)
			if open || yielded[e.id] {
				continue
			}
			info, finished := statFinished(e.path)
			if !finished || info.Client || info.RoundID != e.id {
				continue
			}
			if !e.asNamed(info.Label) && (info.Label == nil || a.idIn(info.Label.Name) != e.id) {
				continue
			}
			yielded[e.id] = true
			if !yield(e.path, info) {
				return
			}
		}
	}
}
