package settings

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// This file makes a change in what a player wrote, and leaves the rest of it alone.

func sameName(a, b hujson.Value) bool {
	return strings.EqualFold(a.Value.(hujson.Literal).String(), b.Value.(hujson.Literal).String())
}

// index returns the place of the last member with a name, which is the one that counts, or -1.
func index(object *hujson.Object, name hujson.Value) int {
	for i, m := range slices.Backward(object.Members) {
		if sameName(m.Name, name) {
			return i
		}
	}
	return -1
}

// valueOf returns that of the member with a name, or nil.
func valueOf(object *hujson.Object, name hujson.Value) hujson.ValueTrimmed {
	i := index(object, name)
	if i < 0 {
		return nil
	}
	return object.Members[i].Value.Value
}

// merge does to a player's object what turned before into after.
func merge(theirs, before, after *hujson.Object) {
	removeGone(theirs, before, after)
	putChanged(theirs, before, after)
}

// removeGone removes what only before has, however often the player has given it.
func removeGone(theirs, before, after *hujson.Object) {
	theirs.Members = slices.DeleteFunc(theirs.Members, func(m hujson.ObjectMember) bool {
		return index(before, m.Name) >= 0 && index(after, m.Name) < 0
	})
	for _, m := range theirs.Members {
		inner, isObject := m.Value.Value.(*hujson.Object)
		was, wasObject := valueOf(before, m.Name).(*hujson.Object)
		now, staysObject := valueOf(after, m.Name).(*hujson.Object)
		if isObject && wasObject && staysObject {
			removeGone(inner, was, now)
		}
	}
}

// putChanged writes what is new or different in after.
func putChanged(theirs, before, after *hujson.Object) {
	for _, m := range after.Members {
		was, now := valueOf(before, m.Name), m.Value.Value
		if was != nil && (hujson.Value{Value: was}).String() == (hujson.Value{Value: now}).String() {
			continue
		}
		i := index(theirs, m.Name)
		if i < 0 {
			add(theirs, m)
			continue
		}
		inner, isObject := theirs.Members[i].Value.Value.(*hujson.Object)
		nowObject, staysObject := now.(*hujson.Object)
		if !isObject || !staysObject {
			theirs.Members[i].Value.Value = now
			continue
		}
		wasObject, ok := was.(*hujson.Object)
		if !ok {
			wasObject = &hujson.Object{}
		}
		putChanged(inner, wasObject, nowObject)
	}
}

// add appends a member, on a line like that of the first.
func add(object *hujson.Object, m hujson.ObjectMember) {
	m.Value.AfterExtra = nil
	if len(object.Members) > 0 {
		lead := object.Members[0].Name.BeforeExtra
		indent := lead[len(bytes.TrimRight(lead, " \t\r\n")):]
		m.Name.BeforeExtra = slices.Clone(indent)
	}
	object.Members = append(object.Members, m)
}
