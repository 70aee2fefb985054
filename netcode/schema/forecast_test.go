package schema_test

import (
	"testing"

	"github.com/hindsight/hindsight/netcode/schema"
)

func forecasting(f schema.Forecast) *schema.Schema {
	fields := []schema.Field{{Max: 99}, {Max: 99}, {Max: 3}, {Max: 9, OwnerOnly: true}, {Max: 1 << 30}}
	return &schema.Schema{Kinds: []schema.Kind{{Fields: fields, Forecast: f}}}
}

func TestUnsoundForecastIsRefused(t *testing.T) {
	type axes = []schema.Axis
	for name, f := range map[string]schema.Forecast{
		"missing field":   {Timers: []int{5}},
		"field twice":     {Axes: axes{{Place: 1, Speed: 1}}},
		"secret speed":    {Axes: axes{{Speed: 3}}},
		"secret steering": {Axes: axes{{Speed: 1, Thrust: []schema.Fixed{1}}}, Steering: 3},
		"growing speed":   {Axes: axes{{Speed: 1, Keep: schema.FixedOne + 1}}},
		"huge speed":      {Axes: axes{{Speed: 4}}},
		"huge thrust":     {Axes: axes{{Speed: 1, Thrust: []schema.Fixed{1 << 50}}}, Steering: 2},
	} {
		if forecasting(f).Validate() == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

// Recordings hold no forecasts, and are matched to a game by this fingerprint.
func TestForecastLeavesTheFingerprintAlone(t *testing.T) {
	s := forecasting(schema.Forecast{Timers: []int{3}, Axes: []schema.Axis{{Speed: 1, Thrust: []schema.Fixed{1}}}, Steering: 2})
	err := s.Validate()
	if err != nil || s.Fingerprint() != forecasting(schema.Forecast{}).Fingerprint() {
		t.Errorf("a sound forecast was refused (%v) or changed the fingerprint", err)
	}
}
