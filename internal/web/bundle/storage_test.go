package bundle

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// fakeBrowser stands in for one. Its load function gives the storage.js of a new page, in a tab whose storage is a Map.
const fakeBrowser = `
const storageOf = (stored) => ({
  getItem: (name) => stored.get(name) ?? null,
  setItem: (name, value) => stored.set(name, value),
  removeItem: (name) => stored.delete(name),
});
const listeners = {};
globalThis.document = { title: "Hindsight" };
globalThis.location = { pathname: "/" };
globalThis.addEventListener = (name, listener) => (listeners[name] = listener);
globalThis.matchMedia = () => ({ matches: process.argv[2] === "true" });
globalThis.localStorage = storageOf(new Map());
globalThis.BroadcastChannel = class {};
let pages = 0;
function load(tab) {
  globalThis.sessionStorage = storageOf(tab);
  return import("./storage.js?" + pages++);
}
`

// runInTab returns what a script prints, on a phone or a computer.
func runInTab(t *testing.T, phone bool, script string) string {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("the page's script needs node to run")
	}
	files := Page("Game")
	files["package.json"] = []byte(`{"type": "module"}`)
	files["test.js"] = []byte(fakeBrowser + script)
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	out, err := exec.CommandContext(t.Context(), "node", filepath.Join(dir, "test.js"), strconv.FormatBool(phone)).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return strings.TrimSpace(string(out))
}

func TestTabKeepsItsSeatAndDropsAPasswordThatWasLeftThere(t *testing.T) {
	got := runInTab(t, false, `
const left = { password: "barley", venue: '{"Password":"barley"}', "token 01 false": "ab" };
const tab = new Map([["hindsight / tab", JSON.stringify(left)]]);
const { keep } = await load(tab);
keep("playing", "/?room=attic");
keep("name", "Ada");
keep("game muted", "Bo");
listeners.pagehide();
console.log([...tab.values()].join());`)
	const want = `{"token 01 false":"ab","playing":"/?room=attic","name":"Ada","game muted":"Bo"}`
	if got != want {
		t.Errorf("the storage holds %s, want %s", got, want)
	}
}

func TestOnlyAPhoneKeepsItsSeatThroughADiscardedTabAndInANewOne(t *testing.T) {
	const script = `
const tab = new Map();
const first = await load(tab);
first.keep("token 01 false", "ab");
first.keep("playing", "/");
await load(tab); // with no event before it, as after a discard
for (const next of [tab, new Map()]) {
  const { kept } = await load(next);
  console.log(kept("token 01 false") + "," + kept("playing"));
}
first.keep("token 01 false", "");
console.log((await load(new Map())).kept("token 01 false") + ".");`
	for phone, want := range map[bool]string{true: "ab,/\nab,\n.", false: ",\n,\n."} {
		if got := runInTab(t, phone, script); got != want {
			t.Errorf("with a phone %t, the same tab, a new one and one after leaving have %q, want %q", phone, got, want)
		}
	}
}
