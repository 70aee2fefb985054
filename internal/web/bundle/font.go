package bundle

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// The module of the fallback font embeds six faces, of which package paint draws with one. The others would be a sixth of
// the page.
const fontModule, usedFace = "github.com/hajimehoshi/bitmapfont/v4", "face_ja_ea.bin"

// withOneFace returns the flags of a build whose go.mod is the source's, but for a copy of that module without them. It returns
// none for a source that does not use the module, or whose modules are not chosen by its go.mod alone.
func withOneFace(ctx context.Context, src source, scratch string) (flags []string, err error) {
	workspace, err := goCommand(ctx, src.root, "env", "GOWORK")
	if err != nil {
		return nil, err
	}
	_, err = os.Stat(filepath.Join(src.root, "vendor"))
	if err == nil || workspace != "" && workspace != "off" {
		return nil, nil
	}
	const folderOfFont = `{{if eq .ImportPath "` + fontModule + `"}}{{.Dir}}{{end}}`
	original, err := goCommand(ctx, src.root, "list", "-buildvcs=false", "-deps", "-f", folderOfFont, src.path)
	if err != nil || original == "" {
		return nil, err
	}
	font, modfile := filepath.Join(scratch, "font"), filepath.Join(scratch, "go.mod")
	err = os.CopyFS(font, os.DirFS(original))
	faces, _ := os.ReadDir(filepath.Join(font, "data")) // without them the build fails
	for _, face := range faces {
		if face.Name() != usedFace {
			err = errors.Join(err, os.Remove(filepath.Join(font, "data", face.Name())))
		}
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		data, unread := os.ReadFile(filepath.Join(src.root, name))
		err = errors.Join(err, unread, os.WriteFile(filepath.Join(scratch, name), data, 0o600))
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrCache, err)
	}
	_, err = goCommand(ctx, src.root, "mod", "edit", "-replace", fontModule+"="+font, modfile)
	return []string{"-modfile", modfile}, err
}
