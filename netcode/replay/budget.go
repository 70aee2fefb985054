package replay

import (
	"cmp"
	"os"
	"time"
)

// abandonedAfter is how long after its last write an unfinished file may still be gone on with, by a server that has been
// restored or by a second window. It is twice the longest grace period.
const abandonedAfter = 10 * time.Minute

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
	entries := a.entries("")
	for i, l := range a.labels.of(entries) {
		e := entries[i]
		if l != nil && l.Name == e.Name() && l.Folder == folder && l.Owner == owner {
			own = append(own, e)
		}
	}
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
