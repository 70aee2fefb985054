package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/textfile"
	"github.com/hindsight/hindsight/overlay/controls"
)

const (
	fileName = "settings.json"
	maxBytes = 64 << 10
)

// errNewer keeps a file safe from a version that does not understand it.
var errNewer = errors.New("it was written by a newer version of the game, and is left alone")

// file is the settings file as it was read.
type file struct {
	format   Format
	damaged  []byte       // the text, if it is not a JSON object
	tree     hujson.Value // the object, or what could be saved of it; its Value is nil if there is no text
	settings Settings
	faults   []error
}

// Load reads the settings in a data folder, and never changes the file. It returns every setting that is sound, over the
// defaults, with an error that names the others.
func (format Format) Load(dir string) (Settings, error) {
	path := filepath.Join(dir, fileName)
	f, err := format.read(path)
	if err != nil {
		return format.Defaults(), fmt.Errorf("the settings cannot be read: %w", err)
	}
	return f.settings, f.trouble(path)
}

// Parse is Load, for settings that are kept as a text. An empty one has the defaults.
func (format Format) Parse(text string) (Settings, error) {
	f := format.parseText(text)
	return f.settings, f.trouble("the saved settings")
}

func (format Format) parseText(text string) *file {
	switch {
	case text == "":
		return format.noFile()
	case len(text) > maxBytes:
		return &file{format: format, settings: format.Defaults(), faults: []error{textfile.ErrTooLarge}}
	}
	return format.parse([]byte(text))
}

// noFile returns what stands for the file before there is one.
func (format Format) noFile() *file {
	f := &file{format: format, settings: format.Defaults()}
	if own, tells := format.Own.(FirstRunner); tells {
		f.settings.Own = own.FirstRun()
	}
	return f
}

// trouble names the faults, if there are any.
func (f *file) trouble(name string) error {
	const most = 10
	if len(f.faults) > most {
		f.faults = append(f.faults[:most], fmt.Errorf("and %d more", len(f.faults)-most))
	}
	if len(f.faults) > 0 {
		return fmt.Errorf("%s: %s", name, strings.ReplaceAll(errors.Join(f.faults...).Error(), "\n", "; "))
	}
	return nil
}

func (format Format) read(path string) (*file, error) {
	text, err := textfile.ReadRegular(path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return format.noFile(), nil
	}
	if err != nil {
		return nil, err
	}
	return format.parse(text), nil
}

// parseObject parses an object, and keeps any bytes in it that are not UTF-8.
func parseObject(text []byte) (hujson.Value, error) {
	text = slices.Clone(text)
	if !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n') // which ends a comment
	}
	// The parser refuses such bytes in a comment. Its tree points into its input, so they can be put back afterwards.
	masked := slices.Clone(text)
	for i, r := range string(text) {
		if r == utf8.RuneError && !bytes.HasPrefix(text[i:], []byte(string(utf8.RuneError))) {
			masked[i] = '?'
		}
	}
	tree, err := hujson.Parse(masked)
	copy(masked, text)
	if err != nil {
		return hujson.Value{}, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	if tree.Value.Kind() != '{' {
		return hujson.Value{}, errors.New("it does not start with a brace")
	}
	return tree, nil
}

func (format Format) parse(text []byte) *file {
	f := &file{format: format, settings: format.Defaults()}
	if len(bytes.TrimSpace(text)) == 0 {
		f.faults = []error{errors.New("it is empty, so the usual settings are in use")}
		return f
	}
	var err error
	f.tree, err = parseObject(text)
	if err != nil {
		mended, lost := salvage(string(text), format.Defaults())
		f.damaged = text
		f.faults = lost
		err = fmt.Errorf("it is not sound JSON (%.120s), but every setting that could be read is in use", err.Error())
		f.faults = append(f.faults, err)
		f.tree, _ = parseObject([]byte(mended)) // salvage writes only what is sound
	}
	f.apply(f.tree.Value.(*hujson.Object), "%s", map[string]bool{})
	if f.settings.Version > version {
		return &file{format: format, settings: format.Defaults(), faults: []error{errNewer}}
	}
	s := &f.settings
	if _, err := controls.ParseKeys(format.Actions, s.Keys); err != nil {
		f.faults = append(f.faults, err)
	}
	name := core.CleanName(s.Name)
	if name != strings.TrimSpace(s.Name) {
		f.faults = append(f.faults, fmt.Errorf("the name is cut to %q", name))
	}
	s.Version = version
	s.Name = name
	return f
}

// apply takes an object's members one by one, so that a fault costs only its own. place puts one where it belongs,
// and seen holds the places of those that have been taken.
func (f *file) apply(object *hujson.Object, place string, seen map[string]bool) {
	for _, m := range object.Members {
		value := m.Value.Clone()
		value.Minimize()
		name := string(m.Name.Value.(hujson.Literal))
		inner, nested := m.Value.Value.(*hujson.Object)
		if nested && place == "%s" {
			f.apply(inner, "{"+strings.ReplaceAll(name, "%", "%%")+":%s}", seen)
			continue
		}
		key := strings.ToLower(place + name)
		if seen[key] {
			f.faults = append(f.faults, fmt.Errorf("%.40s is given more than once, and the last that is sound counts", name))
		}
		seen[key] = true
		one := fmt.Sprintf(place, "{"+name+":"+value.String()+"}")
		next, err := f.settings.with(one)
		plain := plainValue(value)
		if err != nil && plain != "" {
			next, err = f.settings.with(fmt.Sprintf(place, "{"+name+":"+plain+"}"))
		}
		wrong, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
		switch {
		case !utf8.ValidString(one):
			name = strings.ToValidUTF8(name, "?")
			f.faults = append(f.faults, fmt.Errorf("%.40s is not UTF-8, and is left out until the file is saved as that", name))
		case mistyped && wrong.Type.Kind() == reflect.Slice:
			f.faults = append(f.faults, fmt.Errorf("%.40s must be a list, such as [\"Space\"]", name))
		case mistyped:
			f.faults = append(f.faults, fmt.Errorf("%.40s cannot be a JSON %s", name, wrong.Value))
		case err != nil:
			f.faults = append(f.faults, fmt.Errorf("there is no setting %.40s", strings.TrimPrefix(err.Error(), "json: unknown field ")))
		case next.Validate() != nil:
			f.faults = append(f.faults, next.Validate())
		default:
			f.settings = next
		}
	}
}

var numberOrTruth = regexp.MustCompile(`^(?:(0|[1-9]\d*)(?:\.0+)?|(true|false))$`)

// plainValue returns a whole number or a truth value without the quotes or the ".0" that some tools add, or else "".
func plainValue(value hujson.Value) string {
	literal, _ := value.Value.(hujson.Literal)
	parts := numberOrTruth.FindStringSubmatch(strings.ToLower(strings.TrimSpace(literal.String())))
	if parts == nil {
		return ""
	}
	return parts[1] + parts[2]
}

// Update changes the file as it is now, so that neither a flag nor another window's choice is written over. A link
// stays a link, and the file keeps its permissions. A file that is not sound JSON is copied aside, and then mended.
func (format Format) Update(dir string, change func(*Settings)) error {
	if err := format.update(filepath.Join(dir, fileName), change); err != nil {
		return fmt.Errorf("the settings could not be saved: %w", err)
	}
	return nil
}

func (format Format) update(path string, change func(*Settings)) error {
	f, err := format.read(path)
	if err != nil {
		return err
	}
	if slices.Contains(f.faults, errNewer) {
		return fmt.Errorf("%s: %w", path, errNewer)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if f.damaged != nil {
		if err := keepAside(path, f.damaged); err != nil {
			return err
		}
	}
	return textfile.Replace(path, f.changed(change))
}

// Edit is Update, for settings that are kept as a text. It gives write the new one.
func (format Format) Edit(text string, change func(*Settings), write func(string) error) error {
	f := format.parseText(text)
	err := errNewer
	if !slices.Contains(f.faults, errNewer) {
		err = write(string(f.changed(change)))
	}
	if err != nil {
		return fmt.Errorf("the settings could not be saved: %w", err)
	}
	return nil
}

// changed returns the file's content after a change.
func (f *file) changed(change func(*Settings)) []byte {
	// What names no key or no action is no part of either side, so that it stays as it was written.
	keys, _ := controls.ParseKeys(f.format.Actions, f.settings.Keys)
	f.settings.Keys = keys.Names()
	before := treeOf(f.settings)
	change(&f.settings)
	after := treeOf(f.settings)
	if f.tree.Value == nil {
		return after.Pack()
	}
	merge(f.tree.Value.(*hujson.Object), before.Value.(*hujson.Object), after.Value.(*hujson.Object))
	return f.tree.Pack()
}

// keepAside copies a damaged file that is about to be replaced, unless there is a copy already.
func keepAside(path string, text []byte) error {
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.damaged-%d", path, n)
		if _, err := os.Lstat(aside); err != nil {
			return textfile.Replace(aside, text)
		}
		kept, _ := textfile.ReadRegular(aside, maxBytes)
		if bytes.Equal(kept, text) {
			return nil
		}
	}
}
