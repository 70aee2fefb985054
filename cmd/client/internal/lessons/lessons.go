package lessons

import (
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay/lab"
	"github.com/hindsight/hindsight/physics"
)

// all lists the lessons in the order in which they teach.
var all = []*lab.Lesson{{
	Name: "Prediction", Steps: directed(predictionSteps), Technique: lab.Prediction, Link: delayed(300),
}, {
	Name: "Authority", Steps: directed(authoritySteps), Link: delayed(300),
	Fixed: "Authority cannot be turned off: a client sends only its keys, and has no way to tell the server where it is.",
}, {
	Name: "Correction", Steps: directed(correctionSteps), Technique: lab.Smoothing, Link: delayed(300),
}, {
	Name: "Recovery", Steps: directed(recoverySteps), Link: delayed(200),
	Fixed: "Recovery cannot be turned off: a client always tries to resume, and every server keeps its seat for a while.",
}, {
	Name: "Lag compensation", Steps: directed(compensationSteps), Technique: lab.LagCompensation, Link: delayed(200),
}, {
	Name: "Interpolation", Steps: directed(interpolationSteps), Technique: lab.Interpolation, Link: delayed(100),
	Settings: watching, Focus: closeUp, Trails: true, SnapshotRate: fewSnapshots,
}, {
	Name: "Loss and jitter", Steps: directed(lossSteps), Technique: lab.JitterBuffer, Link: delayed(150),
	Settings: watching, Focus: closeUp, Trails: true,
}, {
	Name: "Full link", Steps: directed(fullLinkSteps), Link: delayed(100),
	Settings: watching, Focus: closeUp, Trails: true,
	Fixed: "The budget cannot be turned off: every connection keeps to one. The second caption shows the queue that " +
		"grows before it acts.",
}, {
	Name: "A contested ball", Steps: directed(contestSteps), Technique: lab.AllThree, Link: delayed(150),
}}

func directed(steps func(*director) []lab.Step) func(*lab.Stage) []lab.Step {
	return func(s *lab.Stage) []lab.Step { return steps(direct(s)) }
}

// delayed returns a link with a round trip in milliseconds.
func delayed(rtt time.Duration) link.Config { return link.Config{RTT: rtt * time.Millisecond} }

// watching has each player draw the other from snapshots alone, however near.
var watching = netcode.Settings{Timeline: core.Interpolated, NoLead: true}

// fewSnapshots is the least rate that a server may have, at which each snapshot can be told from the next.
const fewSnapshots = 10

// Speeds of a lesson's steps.
const (
	slow   = 0.15
	medium = 0.4
)

var (
	right = physics.Vec{X: 1}
	up    = physics.Vec{Y: -1}
)
