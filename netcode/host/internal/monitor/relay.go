package monitor

import (
	"fmt"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/netcode/relay"
)

var (
	relayHosts         = describe("hindsight_relay_hosts", "Hosts that are registered.")
	relayGuests        = describe("hindsight_relay_guests", "Guests who are finding a path, or whose packets are carried.")
	relayAllocations   = describe("hindsight_relay_allocations", "TURN allocations.")
	relayRegistrations = describe("hindsight_relay_registrations_total", "Times that a host has registered.")
	relayCalls         = describe("hindsight_relay_calls_total", "Times that a guest has been introduced to a host.")
	relayRefusals      = describe("hindsight_relay_refusals_total", "Hosts and guests that were turned away or cut off.", "code")
	relayPackets       = describe("hindsight_relay_packets_total", "Packets that were carried.")
	relayBytes         = describe("hindsight_relay_bytes_total", "Payload of the packets that were carried.")
	relayDropped       = describe("hindsight_relay_dropped_packets_total", "Packets that were not carried.", "reason")
)

// RelayHandler returns the routes that show a relay, which call read for each request. The names are any that its computer has
// beside its own.
func RelayHandler(read func() relay.Stats, names ...string) http.Handler {
	registry := newRegistry()
	registry.MustRegister(relayReadings(read))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		read() // which would never return if the relay were stuck
		_, _ = fmt.Fprintln(w, "ok")
	})
	return guard(mux, httpd.NewNames(names...))
}

// relayReadings are the metrics that one reading of a relay gives.
type relayReadings func() relay.Stats

func (read relayReadings) Describe(to chan<- *prometheus.Desc) {
	prometheus.DescribeByCollect(read, to)
}

func (read relayReadings) Collect(to chan<- prometheus.Metric) {
	s := read()
	gauges := map[*prometheus.Desc]int{relayHosts: s.Hosts, relayGuests: s.Guests, relayAllocations: s.Allocations}
	for desc, value := range gauges {
		to <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, float64(value))
	}
	count := func(desc *prometheus.Desc, value int64, labels ...string) {
		to <- prometheus.MustNewConstMetric(desc, prometheus.CounterValue, float64(value), labels...)
	}
	count(relayRegistrations, s.Registrations)
	count(relayCalls, s.Calls)
	count(relayPackets, s.Packets)
	count(relayBytes, s.Bytes)
	count(relayDropped, s.DroppedForRate, "rate")
	count(relayDropped, s.DroppedForQueue, "queue")
	count(relayDropped, s.DroppedForPeer, "peer")
	for code, value := range s.Refusals {
		count(relayRefusals, value, code)
	}
}
