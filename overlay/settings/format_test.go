package settings_test

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/settings"
)

// own is a game's part of the settings, with a section that has members of its own.
type own struct {
	Volume int   `json:"volume"`
	Shake  bool  `json:"shake"`
	Solo   match `json:"solo"`
	Host   match `json:"host"`
}

type match struct {
	Modes string `json:"modes"`
	Map   string `json:"map"`
	Bots  int    `json:"bots"`
}

func (o own) Validate() error { return settings.Within("the volume", o.Volume, 0, 100, "") }

var format = settings.Format{
	Actions: []*controls.Action{controls.Up, controls.Left, controls.Down, controls.Right, {Name: "dash", Keys: controls.Keyboard(ebiten.KeySpace)}},
	Own:     own{Volume: 70, Shake: true, Solo: match{Bots: 6}, Host: match{Bots: 4}},
}

func editOwn(s *settings.Settings, apply func(*own)) {
	changed := s.Own.(own)
	apply(&changed)
	s.Own = changed
}

func setVolume(s *settings.Settings, percent int) { editOwn(s, func(o *own) { o.Volume = percent }) }

func TestAGameWithoutSettingsOfItsOwnHasTheCommonOnes(t *testing.T) {
	got, err := settings.Format{}.Parse(`{"name": "Ada", "volume": 3, "keys": {"freeze": ["P"]}}`)
	if got.Name != "Ada" || len(got.Keys["freeze"]) != 1 {
		t.Errorf("got %+v, want the name and the key", got)
	}
	if err == nil || !strings.Contains(err.Error(), `there is no setting "volume"`) {
		t.Errorf("got the error %v, want it to name the volume", err)
	}
}
