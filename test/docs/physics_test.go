package docs_test

import (
	"regexp"
	"strings"
	"testing"
)

// physicsPreamble has what docs/physics.md leaves to its reader.
const physicsPreamble = `package guide

import (
	"math"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

func (model) Move(*netcode.Step) {}

func (model) Trace([]netcode.Item, schema.Seat, schema.Input) netcode.Trace { return netcode.Trace{} }

var (
	m    model
	room *netcode.Room
	step *netcode.Step
	e    *schema.Entity
	err  error
)
`

// declarations matches those at the start of a block: each runs from its keyword over the lines that are blank, indented or
// a closing bracket.
var declarations = regexp.MustCompile(`\A((const|func|type|var) .*\n([\t)}].*\n|\n)*)*`)

func TestTheSnippetsOfThePhysicsGuideCompile(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the compiler")
	}
	blocks := goBlock.FindAllStringSubmatch(strings.ReplaceAll(readFile(t, root+"/docs/physics.md"), "\r", ""), -1)
	if len(blocks) == 0 {
		t.Fatal("the page has no Go")
	}
	var source strings.Builder
	source.WriteString(physicsPreamble)
	for _, block := range blocks {
		declared := declarations.FindString(block[1])
		statements := strings.TrimPrefix(block[1], declared)
		source.WriteString(declared + "\nfunc _() {\n" + statements + "_ = err\n}\n")
	}
	overlay := writeOverlay(t, map[string]string{"test/docs/guide/guide.go": source.String()})
	runInRoot(t, "go", "build", "-overlay", overlay, "./test/docs/guide")
}
