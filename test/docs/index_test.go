package docs_test

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

const (
	root   = "../.."
	module = "github.com/hindsight/hindsight"
)

// standard lists the packages of the standard library whose names the docs may use.
var standard = []string{"encoding/binary", "math", "net", "testing/synctest"}

// index has the declarations of the module's packages, their tests included, and of those in standard.
type index struct {
	goRoot   string
	files    *token.FileSet
	packages map[string]*types.Package // by import path
	declared map[string]bool           // every name of a type, function, constant, variable, field or method
}

var sharedIndex = sync.OnceValues(func() (*index, error) {
	goRoot, err := exec.Command("go", "env", "GOROOT").Output() // a test that was built with -trimpath does not know it
	if err != nil {
		return nil, fmt.Errorf("cannot find the standard library: %w", err)
	}
	x := &index{files: token.NewFileSet(), packages: map[string]*types.Package{}, declared: map[string]bool{}}
	x.goRoot = strings.TrimSpace(string(goRoot))
	paths := slices.Clone(standard)
	err = filepath.WalkDir(root, func(dir string, e fs.DirEntry, err error) error {
		if err != nil || !e.IsDir() || dir == root {
			return err
		}
		if e.Name() == "testdata" || strings.HasPrefix(e.Name(), ".") {
			return fs.SkipDir
		}
		paths = append(paths, module+filepath.ToSlash(strings.TrimPrefix(dir, filepath.FromSlash(root))))
		return nil
	})
	for _, importPath := range paths {
		_, _ = x.Import(importPath) // it never fails
	}
	return x, err
})

func loadIndex(t *testing.T) *index {
	t.Helper()
	x, err := sharedIndex()
	if err != nil {
		t.Fatal(err)
	}
	return x
}

// Import implements types.Importer. It reads declarations only, and gives any package outside the index as an empty one,
// so that nothing has to be compiled.
func (x *index) Import(importPath string) (*types.Package, error) {
	if known := x.packages[importPath]; known != nil {
		return known, nil
	}
	var dir *build.Package
	if folder, own := strings.CutPrefix(importPath, module); own {
		dir, _ = build.ImportDir(root+folder, 0) // a folder without Go files has no names
	} else if slices.Contains(standard, importPath) {
		dir, _ = build.ImportDir(filepath.Join(x.goRoot, "src", importPath), 0)
	} else {
		empty := types.NewPackage(importPath, path.Base(importPath))
		empty.MarkComplete()
		return empty, nil
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: x, IgnoreFuncBodies: true, Error: func(error) {}}
	pkg, _ := config.Check(importPath, x.files, x.parse(dir.Dir, dir.GoFiles), info) // the empty packages cause errors
	x.packages[importPath] = pkg
	if strings.HasPrefix(importPath, module) {
		x.declare(info, x.parse(dir.Dir, slices.Concat(dir.TestGoFiles, dir.XTestGoFiles)))
	}
	return pkg, nil
}

func (x *index) parse(dir string, names []string) (files []*ast.File) {
	for _, name := range names {
		file, _ := parser.ParseFile(x.files, filepath.Join(dir, name), nil, parser.SkipObjectResolution) // the build checks it
		files = append(files, file)
	}
	return files
}

// declare notes a package's names, and the functions of its tests.
func (x *index) declare(info *types.Info, tests []*ast.File) {
	for name := range info.Defs {
		x.declared[name.Name] = true
	}
	for _, file := range tests {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok {
				x.declared[function.Name.Name] = true
			}
		}
	}
}

func (x *index) hasPackage(name string) bool {
	for importPath, pkg := range x.packages {
		if pkg.Name() == name && strings.HasPrefix(importPath, module) {
			return true
		}
	}
	return false
}

// has reports whether a name is declared. One with dots starts at a package, or at a type or variable of any package.
func (x *index) has(name string) bool {
	parts := strings.Split(name, ".")
	if len(parts) == 1 {
		return x.declared[name]
	}
	for _, pkg := range x.packages {
		if leadsTo(pkg, parts) || pkg.Name() == parts[0] && leadsTo(pkg, parts[1:]) {
			return true
		}
	}
	return false
}

// leadsTo reports whether a package declares the first name, and each name after it is a member of the one before.
func leadsTo(pkg *types.Package, names []string) bool {
	object := pkg.Scope().Lookup(names[0])
	for _, member := range names[1:] {
		if object == nil {
			return false
		}
		object, _, _ = types.LookupFieldOrMethod(object.Type(), true, pkg, member)
	}
	return object != nil
}
