package typed

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// tag is the options of one field. Each is taken as it is used, so that those which are left are mistakes.
type tag struct {
	where   string // the struct and the field
	name    string
	options map[string]string
}

var valueOptions = []string{"min", "max", "step", "name", "extent", "speed", "turn"}

var flagOptions = []string{"owner", "smooth", "timer", "sticky", "pulse", "trigger", "unhurried"}

func readTag(of reflect.Type, f reflect.StructField) *tag {
	t := &tag{where: of.String() + "." + f.Name, name: snakeCase(f.Name), options: map[string]string{}}
	text, ok := f.Tag.Lookup("net")
	if !ok && strings.Contains(string(f.Tag), "net:") {
		t.fail(`its tag must look like net:"max=9,owner"`)
	}
	for i, part := range strings.Split(text, ",") {
		key, value, hasValue := strings.Cut(strings.TrimSpace(part), "=")
		switch {
		case key == "":
		case i == 0 && !hasValue && !slices.Contains(flagOptions, key):
			t.name = key
			t.checkName(f.Name)
		case t.has(key):
			t.fail("it has %s twice", key)
		case hasValue == slices.Contains(flagOptions, key):
			t.fail("%q is no option: %s stand alone, and the others need a value, as in max=9", part, strings.Join(flagOptions, ", "))
		case hasValue && !slices.Contains(valueOptions, key):
			t.fail("%s is no option: those with a value are %s", key, strings.Join(valueOptions, ", "))
		default:
			t.options[key] = value
		}
	}
	return t
}

// checkName keeps a misspelt option from passing for a name, which would leave a secret public or a trigger a plain key.
func (t *tag) checkName(field string) {
	letters := func(s string) string { return strings.ToLower(strings.ReplaceAll(s, "_", "")) }
	if letters(t.name) != letters(field) {
		t.fail("%q is neither the field's own name nor an option; to call it that, write name=%[1]s", t.name)
	}
}

func snakeCase(name string) string {
	var b strings.Builder
	last := 'A'
	for _, r := range name {
		if unicode.IsUpper(r) && !unicode.IsUpper(last) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(r))
		last = r
	}
	return b.String()
}

func (t *tag) fail(format string, args ...any) {
	panic("typed: " + t.where + ": " + fmt.Sprintf(format, args...))
}

func (t *tag) has(key string) bool {
	_, ok := t.options[key]
	return ok
}

// inherit gives a struct's member those options of the whole that the member does not have itself.
func (t *tag) inherit(whole *tag) {
	for key, value := range whole.options {
		if !t.has(key) {
			t.options[key] = value
		}
	}
}

// elements returns a tag for each element of an array, which may have at most so many.
func (t *tag) elements(array reflect.Type, most int) []*tag {
	if array.Len() < 1 || array.Len() > most {
		t.fail("an array has from 1 to %d elements here, not %d", most, array.Len())
	}
	tags := make([]*tag, array.Len())
	for i := range tags {
		tags[i] = &tag{
			where:   fmt.Sprintf("%s[%d]", t.where, i),
			name:    fmt.Sprintf("%s_%d", t.name, i),
			options: maps.Clone(t.options),
		}
	}
	return tags
}

// take returns an option's value, and whether it was there.
func (t *tag) take(key string) (string, bool) {
	value, ok := t.options[key]
	delete(t.options, key)
	return value, ok
}

func (t *tag) flag(key string) bool {
	_, ok := t.take(key)
	return ok
}

func (t *tag) number(key string, otherwise float64) float64 {
	text, ok := t.take(key)
	if !ok {
		return otherwise
	}
	v, err := strconv.ParseFloat(text, 64)
	if err != nil || v-v != 0 {
		t.fail("%s=%s is not a number", key, text)
	}
	return v
}

// span returns the range in units of a size. Without a min, a signed one reaches as far below zero as above.
func (t *tag) span(unit float64, signed bool, otherwise float64) (lo, hi int32) {
	most := t.number("max", otherwise)
	if math.IsNaN(most) {
		t.fail(`it needs a range, as in net:"max=100"`)
	}
	least := 0.0
	if signed {
		least = -most
	}
	least = t.number("min", least)
	if least > 0 || most < 0 || least == most {
		t.fail("its range, %g to %g, must hold zero and something else", least, most)
	}
	if least/unit < math.MinInt32 || most/unit > math.MaxInt32 {
		t.fail("its range, %g to %g, is too wide for steps of %g", least, most, unit)
	}
	if unit == 1 && (least != math.Trunc(least) || most != math.Trunc(most)) {
		t.fail("its range, %g to %g, must be in whole numbers", least, most)
	}
	return int32(math.Round(least / unit)), int32(math.Round(most / unit))
}

// rename applies the option name=.
func (t *tag) rename() {
	if name, ok := t.take("name"); ok {
		t.name = name
	}
}

// finish fails if an option has not been used.
func (t *tag) finish(of reflect.Type) {
	for _, key := range slices.Sorted(maps.Keys(t.options)) {
		t.fail("%s is no option for a %v here", key, of)
	}
}
