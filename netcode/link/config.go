// Package link is a bad network on demand: delay, jitter, loss, duplicates, reordering, outages, a capped rate and a
// small MTU, in memory or around a real socket. The same seed gives the same fates.
package link

import (
	"errors"
	"fmt"
	"math"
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

	// Rate caps each direction, in bits a second with IP and UDP headers. Zero is no cap.
	Rate int64
	// Queue is the longest that a packet waits for its turn under Rate; one that would wait longer is dropped. Zero
	// means 100 ms.
	Queue time.Duration
	// MTU is the largest IP packet that passes, in bytes with IP and UDP headers. A larger one vanishes, with no
	// fragments and no ICMP message. Zero is no limit.
	MTU int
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

// Presets returns the named links: those without a cap, best first, and then the capped one.
func Presets() []Preset {
	const ms = time.Millisecond
	return []Preset{
		{"lan", Config{RTT: 2 * ms}},
		{"wifi", Config{RTT: 30 * ms, Jitter: 10 * ms, Loss: 0.01, Burst: 2}},
		{"mobile", Config{RTT: 150 * ms, Jitter: 15 * ms, Loss: 0.05}},
		{"awful", Config{RTT: 300 * ms, Jitter: 60 * ms, Loss: 0.15, Burst: 4}},
		{"narrow", Config{RTT: 40 * ms, Rate: 128_000, Queue: 2 * time.Second}},
	}
}

// The bounds of a parsed Config.
const (
	maxDelay         = 10 * time.Second // for RTT, Jitter and Queue
	minRate, maxRate = 1e3, 10e9
	minMTU, maxMTU   = 68, 65535 // what IPv4 allows
)

// rateUnits are decimal, as in tc, and largest first. "kbps" is left out because tc takes it for kilobytes.
var rateUnits = []struct {
	name string
	bits int64
}{{"gbit", 1e9}, {"mbit", 1e6}, {"kbit", 1e3}, {"bit", 1}}

// Parse reads a preset, a list of settings such as "rtt=100ms,jitter=10ms,loss=5%,burst=3,dup=1%,reorder=1%,
// outage=8s@5s,rate=128kbit,queue=2s,mtu=1200", or a preset followed by settings.
func Parse(s string) (Config, error) {
	var c Config
	first := true
	for part := range strings.SplitSeq(strings.ToLower(s), ",") {
		key, value, isSetting := strings.Cut(part, "=")
		key = strings.TrimSpace(key)
		value = strings.TrimSpace(value)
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
				const choices = "lan, wifi, mobile, awful, narrow, or settings such as rtt=100ms,loss=5%"
				return Config{}, fmt.Errorf("unknown link %q: want %s", key, choices)
			}
			if !first {
				return Config{}, fmt.Errorf("the link preset %q must come first", key)
			}
			c = Presets()[i].Config
		}
		first = false
	}
	if c.Queue > 0 && c.Rate == 0 {
		return Config{}, errors.New("a link's queue only fills under a rate: add one, such as rate=128kbit")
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
		c.Burst, err = strconv.ParseFloat(value, 64)
		if err != nil || !(c.Burst >= 1 && c.Burst <= 1000) {
			err = errors.New("want a number of packets from 1 to 1000")
		}
	case "outage":
		var o Outage
		o, err = ParseOutage(value)
		c.Outages = append(c.Outages, o)
	case "rate":
		c.Rate, err = parseRate(value)
		if c.Rate == 0 {
			c.Queue = 0 // lifting a preset's cap takes its queue away too
		}
	case "queue":
		c.Queue, err = parseDelay(value)
		if err == nil && c.Queue == 0 {
			err = errors.New("want more than zero, such as 100ms")
		}
	case "mtu":
		c.MTU, err = strconv.Atoi(value)
		if err != nil || c.MTU != 0 && (c.MTU < minMTU || c.MTU > maxMTU) {
			err = fmt.Errorf("want a number of bytes from %d to %d, such as 1200", minMTU, maxMTU)
		}
	default:
		err = errors.New("the settings are rtt, jitter, loss, burst, dup, reorder, outage, rate, queue and mtu")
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

func parseRate(s string) (int64, error) {
	if s == "0" {
		return 0, nil
	}
	for _, unit := range rateUnits {
		number, hasUnit := strings.CutSuffix(s, unit.name)
		x, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		bits := math.Round(x * float64(unit.bits))
		if hasUnit && err == nil && bits >= minRate && bits <= maxRate {
			return int64(bits), nil
		}
	}
	return 0, errors.New("want a rate with its unit, from 1kbit to 10gbit, such as 128kbit or 1.5mbit")
}

// formatRate uses the largest unit that leaves a whole number.
func formatRate(rate int64) string {
	i := 0
	for rate%rateUnits[i].bits != 0 {
		i++
	}
	return fmt.Sprint(rate/rateUnits[i].bits, rateUnits[i].name)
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
	add(c.Rate > 0, "rate="+formatRate(c.Rate))
	add(c.Rate > 0 && c.Queue > 0, "queue="+c.Queue.String())
	add(c.MTU > 0, "mtu="+strconv.Itoa(c.MTU))
	return strings.Join(parts, ",")
}
