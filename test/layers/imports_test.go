package layers_test

import (
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
)

const module = "github.com/hindsight/hindsight"

func within(path, tree string) bool { return path == tree || strings.HasPrefix(path, tree+"/") }

// graph gives the imports of each package of the module, and of each package that those reach.
type graph map[string][]string

// graphs has the graph of each system that the game is built for.
var graphs = sync.OnceValues(func() (map[string]graph, error) {
	all := map[string]graph{}
	for _, system := range []string{"linux", "windows", "darwin"} {
		g, err := listImports(system, "./...")
		if err != nil {
			return nil, err
		}
		all[system] = g
	}
	return all, nil
})

func listImports(system, pattern string) (graph, error) {
	// The test cache does not see what go list reads, and would repeat an old pass after an import has changed.
	if _, err := sources(); err != nil {
		return nil, err
	}
	var complaint strings.Builder
	list := exec.Command("go", "list", "-buildvcs=false", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, pattern)
	list.Dir = root
	list.Env = append(list.Environ(), "GOOS="+system, "CGO_ENABLED=0")
	if system == "js" {
		list.Env = append(list.Env, "GOARCH=wasm")
	}
	list.Stderr = &complaint
	out, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list for %s: %w\n%s", system, err, &complaint)
	}
	g := graph{}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		g[paths[0]] = paths[1:]
	}
	return g, nil
}

// matching returns the packages that a pattern such as ./game or ./game/... names.
func (g graph) matching(pattern string) (paths []string) {
	top, below := strings.CutSuffix(module+strings.TrimPrefix(pattern, "."), "/...")
	for _, path := range slices.Sorted(maps.Keys(g)) {
		if path == top || below && within(path, top) {
			paths = append(paths, path)
		}
	}
	return paths
}

// waysInto returns each import by which some packages come to depend on a forbidden one.
func (g graph) waysInto(forbidden func(path string) bool, from []string) (ways []string) {
	queue := slices.DeleteFunc(slices.Clone(from), forbidden)
	for i := 0; i < len(queue); i++ {
		for _, imported := range g[queue[i]] {
			if forbidden(imported) {
				ways = append(ways, imported+" through "+queue[i])
			} else if !slices.Contains(queue, imported) {
				queue = append(queue, imported)
			}
		}
	}
	return ways
}

// forbid fails if a package that matches pattern reaches one in trees.
func forbid(t *testing.T, pattern string, trees ...string) {
	t.Helper()
	for _, tree := range trees {
		checkImports(t, pattern, tree, func(path string) bool { return within(path, tree) })
	}
}

// forbidPackage is forbid for one package, without those in the folders below it.
func forbidPackage(t *testing.T, pattern, forbidden string) {
	t.Helper()
	checkImports(t, pattern, forbidden, func(path string) bool { return path == forbidden })
}

// checkImports also fails if either side of the rule names no package, since the rule would then guard nothing.
func checkImports(t *testing.T, pattern, name string, forbidden func(path string) bool) {
	t.Helper()
	all, err := graphs()
	if err != nil {
		t.Fatal(err)
	}
	for system, g := range all {
		from := g.matching(pattern)
		if len(from) == 0 {
			t.Errorf("on %s, no package matches %s", system, pattern)
		}
		if !slices.ContainsFunc(slices.Collect(maps.Keys(g)), forbidden) {
			t.Errorf("on %s, the module neither has nor uses %s", system, name)
		}
		for _, way := range g.waysInto(forbidden, from) {
			t.Errorf("on %s, %s reaches %s", system, pattern, way)
		}
	}
}

// forbidImport fails if a package that matches pattern itself imports one in a tree.
func forbidImport(t *testing.T, pattern, tree string) {
	t.Helper()
	all, err := graphs()
	if err != nil {
		t.Fatal(err)
	}
	for system, g := range all {
		from := g.matching(pattern)
		if len(from) == 0 {
			t.Errorf("on %s, no package matches %s", system, pattern)
		}
		for _, path := range from {
			for _, imported := range g[path] {
				if within(imported, tree) {
					t.Errorf("on %s, %s imports %s", system, path, imported)
				}
			}
		}
	}
}
