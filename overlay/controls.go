package overlay

import (
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// A lag spike adds to the round trip for a moment.
const (
	spikeDelay = 400 * time.Millisecond
	spikeTime  = 300 * time.Millisecond
)

// linkControls holds the simulated link as the player has set it, without the delay of a spike.
type linkControls struct {
	link      link.Config
	spikeEnds time.Duration // zero without a spike
}

func (c *linkControls) apply(l *link.Link) {
	config := c.link
	if c.spikeEnds != 0 {
		config.RTT += spikeDelay
	}
	l.Configure(config)
}

func (c *linkControls) endSpike(l *link.Link, now time.Duration) {
	if c.spikeEnds != 0 && now >= c.spikeEnds {
		c.spikeEnds = 0
		c.apply(l)
	}
}

const controlHeight = 24

func (o *Overlay) controlsPanel(ui *widget.UI, r *paint.Rect, live *core.Frame) {
	if o.config.Link != nil {
		o.controls.show(ui, r, o.config.Link, live.At)
	}
	if o.config.Client != nil {
		wanted := settingsControls(ui, r, live, o.config.Game)
		if wanted != live.Settings {
			o.config.Client.Configure(wanted)
		}
	}
	r.CutTop(8)
	if o.config.Client == nil && o.config.Link == nil {
		ui.Paragraph("A recording cannot be changed. During play, this panel switches each technique on and off.", r, noteText)
	} else if o.Frozen() {
		ui.Paragraph("These act on the game that goes on behind the frozen picture.", r, noteText)
	}
}

func durationSlider(ui *widget.UI, r *paint.Rect, label string, d *time.Duration, most, step float64) bool {
	ms := millis(*d)
	changed := ui.Slider(r.CutTop(ui.RowHeight(controlHeight)), label, millisText(*d), &ms, most, step)
	if changed {
		*d = time.Duration(ms) * time.Millisecond
	}
	return changed
}

func (c *linkControls) show(ui *widget.UI, r *paint.Rect, l *link.Link, now time.Duration) {
	if c.spikeEnds == 0 {
		c.link = l.Config() // the game may have changed it
	}
	heading(ui, r, "Simulated link, on top of the real one")
	changed := presetChoice(ui, r.CutTop(ui.RowHeight(controlHeight)), &c.link)
	r.CutTop(6)
	if linkSliders(ui, r, &c.link) {
		changed = true
	}
	r.CutTop(6)

	row := r.CutTop(ui.RowHeight(controlHeight))
	label := "Unplug"
	if l.Unplugged() {
		label = "Replug"
	}
	if ui.Button(row.Column(0, 2, 4), label, l.Unplugged()) {
		l.SetUnplugged(!l.Unplugged())
	}
	spike := row.Column(1, 2, 4)
	ui.Tip(spike, fmt.Sprintf("Adds %v to the round trip for %v.", spikeDelay, spikeTime))
	if ui.Button(spike, "Lag spike", c.spikeEnds != 0) {
		c.spikeEnds = now + spikeTime
		changed = true
	}
	if changed {
		c.apply(l)
	}
}

// presetChoice is a row of the link's presets. It reports whether one was chosen.
func presetChoice(ui *widget.UI, row paint.Rect, config *link.Config) bool {
	presets := append([]link.Preset{{Name: "none"}}, link.Presets()...)
	var names []string
	for _, p := range presets {
		names = append(names, p.Name)
	}
	chosen := slices.IndexFunc(presets, func(p link.Preset) bool { return p.Config.String() == config.String() })
	if !ui.Choice(row, &chosen, names...) {
		return false
	}
	*config = presets[chosen].Config
	return true
}

// linkSliders reports whether any of the sliders has moved.
func linkSliders(ui *widget.UI, r *paint.Rect, config *link.Config) bool {
	loss := fmt.Sprintf("%.0f%%", 100*config.Loss)
	burst := fmt.Sprintf("%.0f in a row", max(config.Burst, 1))
	moved := []bool{
		durationSlider(ui, r, "Round trip", &config.RTT, 600, 10),
		durationSlider(ui, r, "Jitter", &config.Jitter, 100, 5),
		ui.Slider(r.CutTop(ui.RowHeight(controlHeight)), "Loss", loss, &config.Loss, 0.4, 0.01),
		ui.Slider(r.CutTop(ui.RowHeight(controlHeight)), "Burst", burst, &config.Burst, 8, 1),
	}
	return slices.Contains(moved, true)
}

// settingsControls returns the client's settings as the player wants them.
func settingsControls(ui *widget.UI, r *paint.Rect, live *core.Frame, game *core.Game) core.Settings {
	s := live.Settings
	toggle := func(label string, on bool, tip string) bool {
		row := r.CutTop(ui.RowHeight(controlHeight - 2))
		ui.Tip(row, tip)
		ui.Switch(row, label, &on)
		return on
	}
	heading(ui, r, "This client")
	s.NoPrediction = !toggle("Prediction", !s.NoPrediction,
		"Off: you move only when the server says so, a round trip after the key.")
	s.NoSmoothing = !toggle("Smoothing", !s.NoSmoothing,
		"Off: each correction jumps instead of easing.")
	s.NoInterpolation = !toggle("Interpolation", !s.NoInterpolation,
		"Off: others are drawn as the newest snapshot has them, and stutter with the link.")

	adaptive := toggle("Adapt its delay to the link", s.Delay == 0,
		"Off: the delay stays where the slider has it. Too short, and frames starve.")
	delay := s.Delay
	if delay == 0 {
		delay = max(live.Stats.Delay.Round(time.Millisecond), time.Millisecond)
	}
	moved := durationSlider(ui, r, "Delay", &delay, 250, 5)
	if moved || !adaptive {
		s.Delay = max(delay, time.Millisecond) // zero would mean adaptive
	} else {
		s.Delay = 0
	}

	s.NoRewind = !toggle("Lag compensation for my shots", !s.NoRewind,
		"Off: your shots are judged against the server's present, so you must lead your target.")
	s.NoLead = !toggle("Draw others within the rewind limit", !s.NoLead,
		"Off: on a link that is slower than the server's rewind limit, you aim at a moment that your shots cannot be judged on.")
	s.Reliable = toggle("Everything over KCP", s.Reliable,
		"On: inputs and snapshots are resent when lost, and all that follow must wait.")

	if len(game.WindUps) > 0 {
		s.NoWindUps = !toggle("Heed others' wind-ups", !s.NoWindUps,
			"Off: you learn of another player's action only once it has happened, and what it moved must jump.")
	}
	if game.Sight != nil {
		s.NoSight = !toggle("Judge a contested body as I saw it", !s.NoSight,
			"Off: your press is judged against where the server has that body, which may not be where you saw it.")
	}
	if game.InputDelay.Max > 0 {
		s.NoInputDelay = !toggle("Input delay, now "+millisText(live.Stats.InputDelay), !s.NoInputDelay,
			"Off: you move at once on a slow link too, but your screen has to guess further ahead, and is wrong more often.")
	}

	heading(ui, r, "Draw other bodies")
	row := r.CutTop(ui.RowHeight(controlHeight))
	ui.Tip(row, "By distance: predicted within reach, so that they touch when they collide, and interpolated far away.")
	timeline := int(s.Timeline)
	ui.Choice(row, &timeline, "by distance", "interpolated", "predicted")
	s.Timeline = core.Timeline(timeline)
	return s
}
