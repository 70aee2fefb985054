package bundle

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// reload stands in for a tab whose last page has left a password. It prints what the storage holds after the next one.
const reload = `
const listeners = {};
const stored = new Map([["hindsight / tab", JSON.stringify({ password: "barley", venue: '{"Password":"barley"}', "token 01 false": "ab" })]]);
globalThis.document = { title: "Hindsight" };
globalThis.location = { pathname: "/" };
globalThis.addEventListener = (name, listener) => (listeners[name] = listener);
globalThis.sessionStorage = {
  getItem: (name) => stored.get(name) ?? null,
  setItem: (name, value) => stored.set(name, value),
  removeItem: (name) => stored.delete(name),
};
globalThis.BroadcastChannel = class {};
const { keep } = await import("./storage.js");
keep("playing", "/?room=attic");
keep("name", "Ada");
keep("game muted", "Bo");
listeners.pagehide();
console.log([...stored.values()].join());
`

func TestTabKeepsItsSeatAndDropsAPasswordThatWasLeftThere(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("the page's script needs node to run")
	}
	script := Page("Game")["storage.js"]
	dir := t.TempDir()
	for name, text := range map[string]string{
		"package.json": `{"type": "module"}`,
		"storage.js":   string(script),
		"reload.js":    reload,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	out, err := exec.CommandContext(t.Context(), "node", filepath.Join(dir, "reload.js")).CombinedOutput()
	const want = `{"token 01 false":"ab","playing":"/?room=attic","name":"Ada","game muted":"Bo"}`
	if got := strings.TrimSpace(string(out)); got != want || err != nil {
		t.Errorf("the storage holds %s (%v), want %s", got, err, want)
	}
}
