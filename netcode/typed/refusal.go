package typed

import "fmt"

// Refusal declares a reason for which Move refuses a trigger pull, and returns it for [core.Step.Refuse]. Reports show the
// reason, which is a word or two. Players read the words, which end both "You tried to shoot, but" and "Ada tried to shoot,
// but": "the gun was still reloading", for instance.
func Refusal[I any](d *Def[I], reason, words string) string {
	_, declared := d.refusals[reason]
	switch {
	case d.game != nil:
		panic(fmt.Sprintf("typed: the refusal %q is declared after Game was called", reason))
	case reason == "" || words == "":
		panic(fmt.Sprintf("typed: the refusal %q needs both a reason and words", reason))
	case declared:
		panic(fmt.Sprintf("typed: the refusal %q is declared twice", reason))
	}
	if d.refusals == nil {
		d.refusals = map[string]string{}
	}
	d.refusals[reason] = words
	return reason
}
