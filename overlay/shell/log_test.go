package shell

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEachWindowHasALogOfItsOwnThatIsWholeOnceClosed(t *testing.T) {
	data := t.TempDir()
	first, closeFirst := openLog("client", data, t.Output())
	second, closeSecond := openLog("client", data, t.Output())
	first.Info("one", "name", "a\nlevel=ERROR")
	second.Info("two")
	closeFirst()
	closeSecond()
	for file, want := range map[string]string{"client1.log": "msg=one", "client2.log": "msg=two"} {
		text, err := os.ReadFile(filepath.Join(data, "logs", file))
		if err != nil || !strings.Contains(string(text), want) || strings.Count(string(text), "\n") != 1 {
			t.Errorf("%s holds %q, %v", file, text, err)
		}
	}
}
