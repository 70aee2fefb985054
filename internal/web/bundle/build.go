package bundle

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Why there is no client. Each may be shown to a guest, without what is wrapped around it.
var (
	ErrNoGo = errors.New("this program must build its page, and finds no go command: " +
		"install Go from go.dev, or use a release archive, which has the page inside")
	ErrNoSource = errors.New("this program must build its page, and the source that it was built from is gone: " +
		"run it from the folder of its source, or use a release archive, which has the page inside")
	ErrNoWindow = errors.New("this program must build its page from the game's window, and finds no such program: " +
		"put the server's folder inside the window's, or name the window's package in host.Game.Window")
	ErrOffline = errors.New("this program must build its page, and cannot download the libraries for that: " +
		"connect its computer to the internet for a few minutes, or use a release archive, which has the page inside")
	ErrBuild = errors.New("the page could not be built")
	ErrCache = errors.New("the page could not be kept in the user's cache folder")
)

// keepBuilds is how long a build of other source stays in the cache.
const keepBuilds = 7 * 24 * time.Hour

// offline matches what the go command says when it cannot reach a module's source, or may not try.
var offline = regexp.MustCompile(`Get "https?://|module lookup disabled by GOPROXY=off`)

func goCommand(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	var complaint bytes.Buffer
	cmd.Dir = dir
	cmd.Stderr = &complaint
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	hideWindow(cmd)
	out, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", ErrNoGo
	case err != nil && offline.Match(complaint.Bytes()):
		return "", ErrOffline
	case err != nil:
		return "", fmt.Errorf("%w: go %s: %w: %.2000s", ErrBuild, args[0], err, bytes.TrimSpace(complaint.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}

// cached returns a folder with a build of the source as it is now.
func cached(ctx context.Context, window string) (string, error) {
	src, err := findSource(ctx, window)
	if err != nil {
		return "", err
	}
	name, err := src.fingerprint(ctx)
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
	if err := build(ctx, src, work); err != nil {
		return "", err
	}
	after, err := src.fingerprint(ctx)
	if err != nil {
		return "", err
	}
	if after != name { // the build may be of either source, or of a mixture
		return cached(ctx, window)
	}
	_ = os.Rename(work, dir) // another program may have been quicker, and reading will tell if not
	return dir, nil
}

// prune removes builds that are old, or are not among the few newest.
func prune(cache string) {
	const most = 6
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

func build(ctx context.Context, src source, dir string) error {
	wasm := filepath.Join(dir, "hindsight.wasm")
	defer os.Remove(wasm)
	usual := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", wasm}
	args := slices.Concat(usual, compactFlags, []string{src.path})
	if _, err := goCommand(ctx, src.root, args...); err != nil {
		return err
	}
	goroot, err := goCommand(ctx, src.root, "env", "GOROOT")
	if err != nil {
		return err
	}
	script, err := os.ReadFile(filepath.Join(goroot, "lib", "wasm", RuntimeName))
	if err != nil {
		return fmt.Errorf("%w: this installation of Go lacks its script for browsers: %w", ErrBuild, err)
	}
	code, err := os.ReadFile(wasm)
	err = errors.Join(err, writePacked(dir, code), os.WriteFile(filepath.Join(dir, RuntimeName), script, 0o644))
	if err != nil {
		return fmt.Errorf("%w: %w", ErrCache, err)
	}
	return nil
}

// compactFlags turn inlining off in code that does little in a frame: menus and panels, and what reads shaders at the
// start. That makes the page smaller. The step, the netcode and the canvas keep their inlining.
var compactFlags = []string{
	"-gcflags=github.com/hindsight/hindsight/overlay/...=-l",
	"-gcflags=github.com/hindsight/hindsight/overlay/paint/...=",
	"-gcflags=github.com/hajimehoshi/ebiten/v2/internal/shader...=-l",
	"-gcflags=go/...=-l",
}
