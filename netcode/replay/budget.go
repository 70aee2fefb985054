package replay

import (
	"cmp"
	"os"
	"time"
)

// abandonedAfter is how long after its last write an unfinished file may still be gone on with, by a server that has been
// restored or by a second window. It is twice the longest grace period.
const abandonedAfter = 10 * time.Minute

// known is the first label of a file, or nil, as of when the file was last changed.
type known struct {
	label   *Label
	changed time.Time
}

// prune removes the oldest files of a round's owner, until the rest fit the budget. Call it with a.mu held.
func (a *Archive) prune(r *Round) {
	own := a.ownedBy(r.owner)
	var total int64
	for _, e := range own {
		total += e.Size()
	}
	// The newest stays in any case: its players may be about to ask for it.
	for _, e := range own[:max(len(own)-1, 0)] {
		if total <= cmp.Or(a.Budget, DefaultBudget) {
			return
		}
		if !a.inUse(e) && os.Remove(e.path) == nil {
			total -= e.Size()
			r.noteRemoved(e)
		}
	}
}

// ownedBy returns the files that an owner wrote here and nobody has renamed, oldest first.
func (a *Archive) ownedBy(owner string) (own []entry) {
	folder := folderDigest(a.Dir)
	labels := map[string]known{}
	for _, e := range a.entries("") {
		k, ok := a.labels[e.Name()]
		if !ok || !k.changed.Equal(e.ModTime()) {
			k = known{firstLabel(e.path), e.ModTime()}
		}
		labels[e.Name()] = k
		if l := k.label; l != nil && l.Name == e.Name() && l.Folder == folder && l.Owner == owner {
			own = append(own, e)
		}
	}
	a.labels = labels
	return own
}

func (a *Archive) inUse(e entry) bool {
	if _, open := a.open.Load(e.id); open {
		return true
	}
	if time.Since(e.ModTime()).Abs() > abandonedAfter {
		return false
	}
	_, finished := statFinished(e.path)
	return !finished
}
