package bundle

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

// This file finds the source of the client, and tells when that has changed.

const windowModule = "github.com/hajimehoshi/ebiten/v2"

// source is the client's main package.
type source struct {
	root string // the folder of the module in which to build it
	path string // its import path
}

// listed is what go list says of a package.
type listed struct {
	ImportPath, Name, Dir       string
	Standard                    bool
	GoFiles, SFiles, EmbedFiles []string
	Module                      *struct{ Dir, GoMod, Sum string }
}

// list returns what go list says of some packages, as seen from a folder.
func list(ctx context.Context, dir string, args ...string) ([]listed, error) {
	const fields = "-json=ImportPath,Name,Dir,Standard,GoFiles,SFiles,EmbedFiles,Module"
	out, err := goCommand(ctx, dir, append([]string{"list", "-buildvcs=false", fields}, args...)...)
	if err != nil {
		return nil, err
	}
	var packages []listed
	for decoder := json.NewDecoder(strings.NewReader(out)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("%w: go list: %w", ErrBuild, err)
		}
		packages = append(packages, p)
	}
	return packages, nil
}

// findSource finds the package that [Load] describes.
func findSource(ctx context.Context, window string) (source, error) {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		info = &debug.BuildInfo{}
	}
	mainDir := mainFolder()
	own := info.Path
	if own == "command-line-arguments" { // as after go run main.go, which leaves only the folder to go by
		own = "."
	}
	hasWindow := slices.ContainsFunc(info.Deps, func(m *debug.Module) bool { return m.Path == windowModule })
	switch {
	case window != "":
	case hasWindow:
		window = own
	case own == ".":
		window = ".."
	default:
		window = path.Dir(own)
	}
	return search(ctx, folders(ctx, mainDir, info), own, window)
}

// search finds the package window from the first folder that has it, or that has the package own.
func search(ctx context.Context, folders []string, own, window string) (source, error) {
	for _, dir := range folders {
		packages, err := list(ctx, dir, "-e", window, own)
		if errors.Is(err, ErrNoGo) || errors.Is(err, ErrOffline) || ctx.Err() != nil {
			return source{}, err
		}
		found := func(p listed) bool { return p.Module != nil && p.Name != "" }
		if !slices.ContainsFunc(packages, found) {
			continue
		}
		p := packages[0]
		if !found(p) || p.Name != "main" {
			return source{}, fmt.Errorf("%w (%s is not a main package that builds for a browser)", ErrNoWindow, window)
		}
		return source{root: p.Module.Dir, path: p.ImportPath}, nil
	}
	return source{}, fmt.Errorf("%w (it looked for %s from %s)", ErrNoSource, window, strings.Join(folders, " and "))
}

// folders returns those that may lie within this program's module, the surest first.
func folders(ctx context.Context, mainDir string, info *debug.BuildInfo) (dirs []string) {
	if filepath.IsAbs(mainDir) { // it is not after a build with -trimpath
		dirs = append(dirs, mainDir)
	}
	if info.Main.Sum != "" { // the program comes from go install, and its source lies in the module cache
		dir, err := goCommand(ctx, "", "list", "-m", "-f", "{{.Dir}}", info.Main.Path+"@"+info.Main.Version)
		if err == nil && dir != "" {
			dirs = append(dirs, dir)
		}
	}
	program, err := os.Executable()
	if err == nil {
		dirs = append(dirs, filepath.Dir(program))
	}
	working, err := os.Getwd()
	if err == nil {
		dirs = append(dirs, working)
	}
	return slices.Compact(dirs)
}

// mainFolder returns the folder of the function main, as the compiler noted it, or "".
func mainFolder() string {
	const maxBytes = 1 << 20 // the main goroutine's stack is the first after the caller's
	stacks := make([]byte, maxBytes)
	stacks = stacks[:runtime.Stack(stacks, true)]
	_, rest, found := strings.Cut(string(stacks), "\nmain.main()\n\t")
	line, _, _ := strings.Cut(rest, "\n")
	end := strings.LastIndex(line, ".go:")
	if !found || end < 0 {
		return ""
	}
	return filepath.Dir(line[:end])
}

// fingerprint changes with the package, the toolchain, and the contents of any file that the client is built from.
func (s source) fingerprint(ctx context.Context) (string, error) {
	toolchain, err := goCommand(ctx, s.root, "env", "GOVERSION", "GOFLAGS", "GOEXPERIMENT", "GOWASM")
	if err != nil {
		return "", err
	}
	packages, err := list(ctx, s.root, "-deps", s.path)
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	_, _ = fmt.Fprintln(sum, toolchain, compactFlags, brotliOptions, s.path)
	for _, p := range packages {
		if err := p.hash(sum); err != nil {
			return "", fmt.Errorf("%w (%w)", ErrNoSource, err)
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:12]), nil
}

func (p *listed) hash(sum io.Writer) error {
	if p.Standard || p.Module == nil {
		return nil
	}
	if p.Module.Sum != "" { // it has been downloaded, and so never changes
		_, _ = fmt.Fprintln(sum, p.ImportPath, p.Module.Sum)
		return nil
	}
	var files []string
	if p.Module.GoMod != "" {
		files = append(files, p.Module.GoMod)
	}
	for _, name := range slices.Concat(p.GoFiles, p.SFiles, p.EmbedFiles) {
		files = append(files, filepath.Join(p.Dir, name))
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintln(sum, p.ImportPath, filepath.Base(file), len(data))
		_, _ = sum.Write(data)
	}
	return nil
}
