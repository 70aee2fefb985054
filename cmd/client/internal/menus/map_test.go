package menus_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/overlay/shell"
)

func TestHostSeesTheWarningsOfTheirMap(t *testing.T) {
	const buriedPickups = `<map width="10" height="10" tilewidth="1" tileheight="1"><objectgroup name="walls">
<object x="4" y="4" width="2" height="2"/>
<object id="1" type="ammo" x="5" y="5"/><object id="2" type="ammo" x="5" y="5"/><object id="3" type="ammo" x="5" y="5"/>
<object type="spawn" x="1" y="1"/></objectgroup></map>`
	path := filepath.Join(t.TempDir(), "mine.tmx")
	if err := os.WriteFile(path, []byte(buriedPickups), 0o600); err != nil {
		t.Fatal(err)
	}
	w := windowtest.Open(t, func(o *shell.Options) {
		o.Settings.Name = "Ada"
		prefs.Edit(&o.Settings, func(p *prefs.Prefs) { p.Host.Map = path })
	})
	w.Click("Host a game")
	w.See("3 things to look at", "it is inside a wall", "(at tile 5, 5)")
}
