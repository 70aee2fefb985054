package bundle

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

// Why there is no client. Each may be shown to a guest, without what is wrapped around it.
var (
	ErrNoGo = errors.New("this program must build its page, and finds no go command: " +
		"install Go from go.dev, or use a release archive, which has the page inside")
	ErrNoSource = errors.New("this program must build its page, and the source that it was built from is gone: " +
		"run it from a checkout, or use a release archive, which has the page inside")
	ErrBuild = errors.New("the page could not be built")
	ErrCache = errors.New("the page could not be kept in the user's cache folder")
)

// keepBuilds is how long a build of other source stays in the cache.
const keepBuilds = 7 * 24 * time.Hour

func goCommand(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	var complaint bytes.Buffer
	cmd.Dir = dir
	cmd.Stderr = &complaint
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOWORK=off")
	hideWindow(cmd)
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", ErrNoGo
	} else if err != nil {
		return "", fmt.Errorf("%w: go %s: %w: %.2000s", ErrBuild, args[0], err, bytes.TrimSpace(complaint.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}

// source returns the folder of the module that this program was built from.
func source(ctx context.Context) (string, error) {
	_, file, _, _ := runtime.Caller(0)
	root := strings.TrimSuffix(file, "/internal/web/bundle/build.go")
	info, ok := debug.ReadBuildInfo()
	if ok && !filepath.IsAbs(root) { // built with -trimpath
		// One from go install has a checksum, and lies in the module cache. Any other can only be run in its checkout.
		module := info.Main.Path
		if info.Main.Sum != "" {
			module += "@" + info.Main.Version
		}
		var err error
		root, err = goCommand(ctx, "", "list", "-m", "-f", "{{.Dir}}", module)
		if errors.Is(err, ErrNoGo) {
			return "", err
		}
	}
	_, err := os.Stat(filepath.Join(root, "cmd", "client"))
	if err != nil || root == "" {
		return "", ErrNoSource
	}
	return root, nil
}

// fingerprint changes when a file does that the client might be built from.
func fingerprint(root string) (string, error) {
	sum := sha256.New()
	_, _ = fmt.Fprintln(sum, runtime.Version(), root)
	for _, part := range []string{"go.mod", "assets", "cmd/client", "game", "internal", "netcode", "overlay", "physics"} {
		err := fs.WalkDir(os.DirFS(root), part, func(path string, e fs.DirEntry, err error) error {
			if err != nil || e.IsDir() || strings.HasSuffix(path, "_test.go") {
				return err
			}
			info, err := e.Info()
			if err == nil {
				_, _ = fmt.Fprintln(sum, path, info.Size(), info.ModTime().UnixNano())
			}
			return err
		})
		if err != nil {
			return "", fmt.Errorf("%w (%w)", ErrNoSource, err)
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:8]), nil
}

// cached returns a folder with a build of the source as it is now.
func cached(ctx context.Context) (string, error) {
	root, err := source(ctx)
	if err != nil {
		return "", err
	}
	name, err := fingerprint(root)
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	cache = filepath.Join(cache, "hindsight", "page")
	if err == nil {
		err = os.MkdirAll(cache, 0o700)
	}
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrCache, err)
	}
	dir := filepath.Join(cache, name)
	_, err = read(os.DirFS(dir))
	if err == nil {
		return dir, nil
	}
	prune(cache)
	_ = os.RemoveAll(dir) // a cleaner may have taken half of it
	work, err := os.MkdirTemp(cache, "building-")
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrCache, err)
	}
	defer os.RemoveAll(work)
	if err := build(ctx, root, work); err != nil {
		return "", err
	}
	_ = os.Rename(work, dir) // another program may have been quicker, and reading will tell if not
	return dir, nil
}

// prune removes builds that are old, or are not among the few newest.
func prune(cache string) {
	const most = 3
	entries, _ := os.ReadDir(cache) // then there is nothing to remove
	var builds []fs.FileInfo
	for _, e := range entries {
		info, err := e.Info()
		if err == nil {
			builds = append(builds, info)
		}
	}
	slices.SortFunc(builds, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, b := range builds {
		if time.Since(b.ModTime()) > keepBuilds || i >= most && !strings.HasPrefix(b.Name(), "building-") {
			_ = os.RemoveAll(filepath.Join(cache, b.Name()))
		}
	}
}

func build(ctx context.Context, root, dir string) error {
	wasm := filepath.Join(dir, "hindsight.wasm")
	defer os.Remove(wasm)
	scratch := filepath.Join(dir, "scratch")
	defer os.RemoveAll(scratch)
	modfile, err := withOneFace(ctx, root, scratch)
	if err != nil {
		return err
	}
	args := []string{"build", "-modfile", modfile, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", wasm, "./cmd/client"}
	if _, err := goCommand(ctx, root, args...); err != nil {
		return err
	}
	goroot, err := goCommand(ctx, root, "env", "GOROOT")
	if err != nil {
		return err
	}
	script, err := os.ReadFile(filepath.Join(goroot, "lib", "wasm", RuntimeName))
	if err != nil {
		return fmt.Errorf("%w: this installation of Go lacks its script for browsers: %w", ErrBuild, err)
	}
	code, err := os.ReadFile(wasm)
	// The build notes where the font came from, and this user's folders are nothing to a guest.
	code = bytes.ReplaceAll(code, []byte(scratch), bytes.Repeat([]byte("_"), len(scratch)))
	var pack bytes.Buffer
	z, _ := gzip.NewWriterLevel(&pack, gzip.BestCompression) // the level is sound
	_, _ = z.Write(code)                                     // to memory
	err = errors.Join(err, z.Close(),
		os.WriteFile(filepath.Join(dir, PackName), pack.Bytes(), 0o644),
		os.WriteFile(filepath.Join(dir, RuntimeName), script, 0o644))
	if err != nil {
		return fmt.Errorf("%w: %w", ErrCache, err)
	}
	return nil
}
