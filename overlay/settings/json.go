package settings

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"strings"

	"github.com/tailscale/hujson"
)

// with returns the settings under the one member of a JSON object, which may be one of the game's own.
func (s Settings) with(object string) (Settings, error) {
	s.Keys = maps.Clone(s.Keys)
	err := decodeStrictly(object, &s)
	_, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	if err == nil || mistyped || s.Own == nil {
		return s, err
	}
	own := reflect.New(reflect.TypeOf(s.Own))
	own.Elem().Set(reflect.ValueOf(s.Own))
	err = decodeStrictly(object, own.Interface())
	s.Own = own.Elem().Interface().(Own)
	return s, err
}

func decodeStrictly(object string, into any) error {
	decoder := json.NewDecoder(strings.NewReader(object))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// treeOf returns the settings as one object, with the game's own last.
func treeOf(s Settings) hujson.Value {
	tree := objectOf(s)
	if s.Own != nil {
		common := tree.Value.(*hujson.Object)
		common.Members = append(common.Members, objectOf(s.Own).Value.(*hujson.Object).Members...)
	}
	return tree
}

func objectOf(value any) hujson.Value {
	data, _ := json.MarshalIndent(value, "", "  ") // settings hold nothing that can fail
	tree, _ := hujson.Parse(append(data, '\n'))
	return tree
}
