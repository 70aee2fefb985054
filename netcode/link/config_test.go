package link_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode/link"
)

const ms = time.Millisecond

func TestParseReadsPresetsAndSettings(t *testing.T) {
	for text, want := range map[string]link.Config{
		"":                     {},
		"loss=0":               {},
		"mobile":               {RTT: 150 * ms, Jitter: 15 * ms, Loss: 0.05},
		"Mobile, LOSS = 10 %,": {RTT: 150 * ms, Jitter: 15 * ms, Loss: 0.1},
		"rtt=0.1s,jitter=10ms,loss=5%,burst=3,dup=1%,reorder=2%,outage=8s@5s,outage=1s@1m": {
			RTT: 100 * ms, Jitter: 10 * ms, Loss: 0.05, Burst: 3, Dup: 0.01, Reorder: 0.02,
			Outages: []link.Outage{{Start: 5 * time.Second, Length: 8 * time.Second}, {Start: time.Minute, Length: time.Second}},
		},
	} {
		var got, again link.Config
		if err := got.Set(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %#v, %v", text, got, err)
		}
		if err := again.Set(want.String()); err != nil || !reflect.DeepEqual(again, want) {
			t.Errorf("%q, written and read again, gave %#v, %v", text, again, err)
		}
	}
}

func TestParseSaysWhatItWanted(t *testing.T) {
	for text, want := range map[string]string{
		"dialup":         "lan, wifi, mobile, awful",
		"loss=1%,mobile": "must come first",
		"rtt=100":        "with its unit",
		"rtt=-1ms":       "with its unit",
		"jitter=1h":      "at most 10s",
		"loss=5":         "percentage",
		"loss=101%":      "percentage",
		"dup=NaN%":       "percentage",
		"burst=0":        "from 1 to 1000",
		"outage=8s":      "8s@5s",
		"outage=0s@1s":   "8s@5s",
		"ping=1ms":       "the settings are",
	} {
		if _, err := link.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want an error with %q", text, err, want)
		}
	}
}
