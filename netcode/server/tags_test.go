package server

import "testing"

func TestPasswordTagDependsOnKeyPasswordAndSubjectButNotOnSpelling(t *testing.T) {
	key := NewKey()
	want := Config{Key: key, Password: "café"}.PasswordTag("1")
	if got := (Config{Key: key, Password: " cafe\u0301\n"}).PasswordTag("1"); got != want {
		t.Errorf("another spelling gives the tag %s, want %s", got, want)
	}
	others := map[string]string{
		"key":      Config{Key: NewKey(), Password: "café"}.PasswordTag("1"),
		"password": Config{Key: key, Password: "Café"}.PasswordTag("1"),
		"subject":  Config{Key: key, Password: "café"}.PasswordTag("2"),
		"boundary": Config{Key: key, Password: "café1"}.PasswordTag(""),
	}
	for changed, got := range others {
		if got == want {
			t.Errorf("another %s gives the same tag %s, want a different one", changed, got)
		}
	}
}

// Stored rounds hold tags, so they must never change. The wanted value is from another implementation of HKDF.
func TestPasswordTagIsTheSameInEveryRelease(t *testing.T) {
	const want = "e6efb3fee26fe1b953c00c992172eefa"
	if got := (Config{Key: Key{1}, Password: "sesame"}).PasswordTag("0badf00d"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
