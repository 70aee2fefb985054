package monitor

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/server"
)

// Every label has a fixed set of values. Players name themselves and their rooms, so neither is one.

// tickBuckets are in seconds. A tick has 0.0167 at 60 a second.
var tickBuckets = []float64{0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.1, 0.25, 1}

// countEvents registers the metrics that the rooms feed as things happen.
func countEvents(registry prometheus.Registerer, config *server.Config) {
	auto := promauto.With(registry)
	work := auto.NewHistogram(prometheus.HistogramOpts{
		Name: "hindsight_tick_seconds", Help: "Time that a room takes to receive, tick and send.", Buckets: tickBuckets,
	})
	shots := auto.NewCounter(prometheus.CounterOpts{Name: "hindsight_shots_total", Help: "Trigger pulls, those of bots included."})
	clamped := auto.NewCounterVec(prometheus.CounterOpts{
		Name: "hindsight_shots_clamped_total", Help: "Shots that were not judged at the time that they claimed.",
	}, []string{"clamp"})
	failures := auto.NewCounter(prometheus.CounterOpts{Name: "hindsight_room_failures_total", Help: "Rooms that a panic has ended."})
	for _, clamp := range []core.Clamp{core.ClampedHistory, core.ClampedLag, core.ClampedFuture} {
		clamped.WithLabelValues(clamp.String()) // a series that starts at 1 would hide that first shot from rate()
	}

	config.Hooks.Worked = func(_ *server.Room, took time.Duration) { work.Observe(took.Seconds()) }
	config.Observers = append(config.Observers, func(room *server.Room) server.Observer {
		return roomCounter{room: room, shots: shots, clamped: clamped, failures: failures}
	})
}

// roomCounter adds what happens in one room to the server's counters.
type roomCounter struct {
	room            *server.Room
	shots, failures prometheus.Counter
	clamped         *prometheus.CounterVec
}

func (c roomCounter) Ticked() {
	for _, v := range c.room.Verdicts() {
		c.shots.Inc()
		if v.Clamp != core.NotClamped {
			c.clamped.WithLabelValues(v.Clamp.String()).Inc()
		}
	}
}

func (c roomCounter) Closed() {
	if c.room.Fault() != nil {
		c.failures.Inc()
	}
}

// CountDroppedLines adds a metric for the lines that the log has lost, which count gives. Call it once.
func (m *Monitor) CountDroppedLines(count func() int64) {
	promauto.With(m.registry).NewCounterFunc(prometheus.CounterOpts{
		Name: "hindsight_log_lines_dropped_total", Help: "Log lines that were lost because the log was stuck or closed.",
	}, func() float64 { return float64(count()) })
}

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc(name, help, labels, nil)
}

var (
	roomsDesc   = describe("hindsight_rooms", "Open rooms.")
	failingDesc = describe("hindsight_checkpoints_failing", "Rooms whose checkpoints are failing.")
	playersDesc = describe("hindsight_players", "Seats that are taken.", "state")
	rttDesc     = describe("hindsight_rtt_seconds", "Round trip of the people who are present.", "stat")
	lossDesc    = describe("hindsight_loss_ratio", "Share of recent packets lost, of the people who are present.", "direction", "stat")
	inputsDesc  = describe("hindsight_inputs_total", "Ticks played by people.")
	missedDesc  = describe("hindsight_inputs_missed_total", "Ticks on which a person's input had not arrived.")
	resumesDesc = describe("hindsight_resumes_total", "Seats recovered over a new connection.")
	bytesDesc   = describe("hindsight_udp_bytes_total", "UDP payload on the game's port.", "direction")
)

// readings are the metrics that one reading of the server gives.
type readings func() server.Status

func (read readings) Describe(to chan<- *prometheus.Desc) { prometheus.DescribeByCollect(read, to) }

func (read readings) Collect(to chan<- prometheus.Metric) {
	gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
		to <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	counter := func(desc *prometheus.Desc, value int64, labels ...string) {
		to <- prometheus.MustNewConstMetric(desc, prometheus.CounterValue, float64(value), labels...)
	}
	status := read()
	var present, away, bots, failing float64
	var rtt, lossIn, lossOut spread
	for _, room := range status.Rooms {
		if room.CheckpointFailing {
			failing++
		}
		for _, p := range room.Players {
			switch {
			case p.Bot:
				bots++
			case p.Away:
				away++
			default:
				present++
				rtt.add(p.Ping.Seconds())
				lossIn.add(p.LossIn)
				lossOut.add(p.LossOut)
			}
		}
	}
	gauge(roomsDesc, float64(len(status.Rooms)))
	gauge(failingDesc, failing)
	gauge(playersDesc, present, "present")
	gauge(playersDesc, away, "away")
	gauge(playersDesc, bots, "bot")
	gauge(rttDesc, rtt.mean(), "mean")
	gauge(rttDesc, rtt.worst, "max")
	for direction, loss := range map[string]spread{"in": lossIn, "out": lossOut} {
		gauge(lossDesc, loss.mean(), direction, "mean")
		gauge(lossDesc, loss.worst, direction, "max")
	}
	counter(inputsDesc, status.Inputs)
	counter(missedDesc, status.MissedInputs)
	counter(resumesDesc, status.Resumes)
	counter(bytesDesc, status.BytesIn, "in")
	counter(bytesDesc, status.BytesOut, "out")
}

// spread sums up a figure over the players. With none it reads zero.
type spread struct{ count, sum, worst float64 }

func (s *spread) add(v float64) { s.count, s.sum, s.worst = s.count+1, s.sum+v, max(s.worst, v) }

func (s spread) mean() float64 { return s.sum / max(s.count, 1) }
