// Package link is a bad network on demand: delay, jitter, loss, duplicates, reordering and outages, in memory or
// around a real socket. The same seed gives the same fates.
package link

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Config describes a link. The zero value is a perfect one. A *Config is a flag.Value.
type Config struct {
	RTT     time.Duration // added round trip, half in each direction
	Jitter  time.Duration // each packet is early or late by up to this much
	Loss    float64       // share of packets lost in each direction, 0 to 1
	Burst   float64       // mean run of losses; at 1 or less they are independent
	Dup     float64       // share of packets that arrive twice
	Reorder float64       // share of packets held back behind later ones
	Outages []Outage
}

// Outage is a time during which the link drops everything.
type Outage struct {
	Start  time.Duration // since the link was made
	Length time.Duration
}

// ParseOutage reads a length and a start, as in "8s@5s".
func ParseOutage(s string) (Outage, error) {
	length, start, _ := strings.Cut(s, "@")
	var o Outage
	var err1, err2 error
	o.Length, err1 = time.ParseDuration(strings.TrimSpace(length))
	o.Start, err2 = time.ParseDuration(strings.TrimSpace(start))
	if err1 != nil || err2 != nil || o.Length <= 0 || o.Start < 0 {
		return Outage{}, errors.New("want a length and a start, such as 8s@5s")
	}
	return o, nil
}

// Preset is a link with a name.
type Preset struct {
	Name   string
	Config Config
}

// Presets returns the named links, best first.
func Presets() []Preset {
	const ms = time.Millisecond
	return []Preset{
		{"lan", Config{RTT: 2 * ms}},
		{"wifi", Config{RTT: 30 * ms, Jitter: 10 * ms, Loss: 0.01, Burst: 2}},
		{"mobile", Config{RTT: 150 * ms, Jitter: 15 * ms, Loss: 0.05}},
		{"awful", Config{RTT: 300 * ms, Jitter: 60 * ms, Loss: 0.15, Burst: 4}},
	}
}

// maxDelay bounds RTT and Jitter in a parsed Config.
const maxDelay = 10 * time.Second

// Parse reads a preset, a list of settings such as "rtt=100ms,jitter=10ms,loss=5%,burst=3,dup=1%,reorder=1%,
// outage=8s@5s", or a preset followed by settings.
func Parse(s string) (Config, error) {
	var c Config
	first := true
	for part := range strings.SplitSeq(strings.ToLower(s), ",") {
		key, value, isSetting := strings.Cut(part, "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		switch {
		case isSetting:
			if err := c.setOne(key, value); err != nil {
				return Config{}, fmt.Errorf("link setting %s=%s: %w", key, value, err)
			}
		case key == "":
			continue
		default:
			i := slices.IndexFunc(Presets(), func(p Preset) bool { return p.Name == key })
			if i < 0 {
				return Config{}, fmt.Errorf("unknown link %q: want lan, wifi, mobile, awful, or settings such as rtt=100ms,loss=5%%", key)
			}
			if !first {
				return Config{}, fmt.Errorf("the link preset %q must come first", key)
			}
			c = Presets()[i].Config
		}
		first = false
	}
	return c, nil
}

func (c *Config) setOne(key, value string) (err error) {
	switch key {
	case "rtt":
		c.RTT, err = parseDelay(value)
	case "jitter":
		c.Jitter, err = parseDelay(value)
	case "loss":
		c.Loss, err = parseShare(value)
	case "dup":
		c.Dup, err = parseShare(value)
	case "reorder":
		c.Reorder, err = parseShare(value)
	case "burst":
		if c.Burst, err = strconv.ParseFloat(value, 64); err != nil || !(c.Burst >= 1 && c.Burst <= 1000) {
			err = errors.New("want a number of packets from 1 to 1000")
		}
	case "outage":
		var o Outage
		o, err = ParseOutage(value)
		c.Outages = append(c.Outages, o)
	default:
		err = errors.New("the settings are rtt, jitter, loss, burst, dup, reorder and outage")
	}
	return err
}

func parseDelay(s string) (time.Duration, error) {
	d, err := time.ParseDuration(s)
	if err != nil || d < 0 || d > maxDelay {
		return 0, fmt.Errorf("want a time with its unit, such as 100ms, of at most %v", maxDelay)
	}
	return d, nil
}

// parseShare insists on the percent sign, since "loss=1" could mean one packet in a hundred or all of them.
func parseShare(s string) (float64, error) {
	number, hasSign := strings.CutSuffix(s, "%")
	x, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil || !(x >= 0 && x <= 100) || !hasSign && x != 0 {
		return 0, errors.New("want a percentage from 0% to 100%, such as 5%")
	}
	return x / 100, nil
}

// Set replaces c with what Parse makes of s.
func (c *Config) Set(s string) (err error) {
	*c, err = Parse(s)
	return err
}

// String returns c in the form that Parse reads; a perfect link is "".
func (c Config) String() string {
	var parts []string
	add := func(set bool, part string) {
		if set {
			parts = append(parts, part)
		}
	}
	add(c.RTT > 0, "rtt="+c.RTT.String())
	add(c.Jitter > 0, "jitter="+c.Jitter.String())
	add(c.Loss > 0, fmt.Sprintf("loss=%.4g%%", 100*c.Loss))
	add(c.Burst > 1, fmt.Sprintf("burst=%.4g", c.Burst))
	add(c.Dup > 0, fmt.Sprintf("dup=%.4g%%", 100*c.Dup))
	add(c.Reorder > 0, fmt.Sprintf("reorder=%.4g%%", 100*c.Reorder))
	for _, o := range c.Outages {
		add(true, fmt.Sprintf("outage=%v@%v", o.Length, o.Start))
	}
	return strings.Join(parts, ",")
}
