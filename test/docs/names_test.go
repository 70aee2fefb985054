package docs_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeSpan = regexp.MustCompile("`([^`\n]+)`")
	goBlock  = regexp.MustCompile("(?s)```go\n(.*?)```")
	// A Go name has a capital. It may be a pointer or a call, and may be reached through a package, a type or a variable.
	goName  = regexp.MustCompile(`^\*?([A-Za-z]\w*(?:\.[A-Za-z]\w*)*)(?:[({].*[)}])?$`)
	capital = regexp.MustCompile(`[A-Z]`)
	// shouted is a constant of some other kind, such as an environment variable, a key or a block's letter.
	shouted   = regexp.MustCompile(`^[A-Z0-9_]+$`)
	qualified = regexp.MustCompile(`(?:^|[^\w.])([a-z]\w*\.[A-Z]\w*)`)
	// firstCell is where the changelog names what is gone.
	firstCell = regexp.MustCompile(`(?m)^\|[^|]*\|`)
)

// otherWords look like Go names, and are players' names, a map's class, keys, headers, calls of Windows and Ebitengine, and the weapon and
// the mode that a reader is shown how to add.
var otherWords = []string{
	"Ada", "Amie", "Arnie", "Authorization", "B0b", "BiII", "Bill", "Bob", "Brick", "MouseRight", "None",
	"Noise_NX_25519_ChaChaPoly_SHA256", "ProcessPrng", "SubImage", "Zoe", "game.Dart", "game.Duel",
}

// namesIn returns the Go names in a page's text, and those that its Go code takes from the module's packages.
func namesIn(page string, source *index) (names []string) {
	for _, span := range codeSpan.FindAllStringSubmatch(code.ReplaceAllString(page, ""), -1) {
		name := goName.FindStringSubmatch(span[1])
		if name != nil && capital.MatchString(name[1]) && !shouted.MatchString(name[1]) {
			names = append(names, withoutVariable(name[1], page))
		}
	}
	for _, block := range goBlock.FindAllStringSubmatch(page, -1) {
		for _, name := range qualified.FindAllStringSubmatch(block[1], -1) {
			pkg, _, _ := strings.Cut(name[1], ".")
			if source.hasPackage(pkg) && !isVariable(pkg, block[1]) {
				names = append(names, name[1])
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(otherWords, name) })
}

// isVariable reports whether some code declares a variable or a parameter of a name.
func isVariable(name, code string) bool {
	return regexp.MustCompile(`\b` + name + `(, \w+)? +:?= |[(,] ?` + name + ` \*?\w+\.`).MatchString(code)
}

// withoutVariable returns a name without its first part, if that is a variable in a page's Go code.
func withoutVariable(name, page string) string {
	first, rest, found := strings.Cut(name, ".")
	if found && isVariable(first, strings.Join(goBlock.FindAllString(page, -1), "")) {
		return rest
	}
	return name
}

func TestEveryGoNameInTheDocsExists(t *testing.T) {
	source := loadIndex(t)
	checked := 0
	for _, page := range pages(t, root) {
		text := readFile(t, page)
		if strings.HasSuffix(page, "CHANGELOG.md") {
			text = firstCell.ReplaceAllString(text, "")
		}
		for _, name := range namesIn(text, source) {
			checked++
			if !source.has(name) {
				t.Errorf("%s names %s, which is not in the code; if it is no Go name, add it to otherWords", page, name)
			}
		}
	}
	if checked < 300 {
		t.Errorf("checked %d names, want the several hundred that the docs have", checked)
	}
}

func TestANameIsFoundOnlyWhereTheCodeHasIt(t *testing.T) {
	source := loadIndex(t)
	for name, want := range map[string]bool{
		"netcode.Dial":         true,
		"ServerConfig.Strict":  true, // through an alias
		"rigid.World.Step":     true,
		"Picture.Disc":         true, // through an embedded field
		"Pucks.Drawn":          true, // a variable of a generic type
		"synctest.Test":        true,
		"Rewind":               true,
		"netcode.Dialed":       false,
		"typed.Dial":           false,
		"ServerConfig.Rewind":  false,
		"rigid.World.Step.Now": false,
		"synctest.Dial":        false,
		"Fastforward":          false,
	} {
		if got := source.has(name); got != want {
			t.Errorf("%s is found: %t, want %t", name, got, want)
		}
	}
}
