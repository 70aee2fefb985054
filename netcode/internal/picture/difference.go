package picture

import (
	"cmp"
	"iter"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Differences yields, in order of id and field, where a client's result of a step is not the server's.
func Differences(client, server *schema.State) iter.Seq[core.Desync] {
	return func(yield func(core.Desync) bool) {
		for c, s := client.Entities, server.Entities; len(c)+len(s) > 0; {
			var ours, theirs *schema.Entity
			if len(c) > 0 && (len(s) == 0 || c[0].ID <= s[0].ID) {
				ours, c = &c[0], c[1:]
			}
			if len(s) > 0 && (ours == nil || s[0].ID == ours.ID) {
				theirs, s = &s[0], s[1:]
			}
			e := cmp.Or(theirs, ours)
			d := core.Desync{Tick: server.Tick, ID: e.ID, Kind: e.Kind, Field: -1}
			if !ours.Same(theirs) {
				if !yield(d) {
					return
				}
				continue
			}
			if ours.Fields == theirs.Fields {
				continue
			}
			for i := range e.Fields {
				d.Field = i
				d.Client, d.Server = ours.Fields[i], theirs.Fields[i]
				if d.Client != d.Server && !yield(d) {
					return
				}
			}
		}
	}
}
