module github.com/hindsight/hindsight

go 1.26.2

require (
	github.com/ByteArena/box2d v1.0.2
	github.com/flynn/noise v1.1.0
	github.com/gofrs/flock v0.13.2
	github.com/pion/transport/v5 v5.1.5
	github.com/rivo/uniseg v0.4.7
	github.com/xtaci/kcp-go/v5 v5.7.6
	golang.org/x/text v0.43.0
	golang.org/x/time v0.16.0
)

require (
	github.com/juju/ratelimit v1.0.2 // indirect
	github.com/klauspost/cpuid/v2 v2.4.1 // indirect
	github.com/klauspost/reedsolomon v1.14.2 // indirect
	github.com/pkg/errors v0.9.1 // indirect
	github.com/pmezard/go-difflib v1.0.0 // indirect
	github.com/tjfoc/gmsm v1.4.1 // indirect
	golang.org/x/crypto v0.58.0 // indirect
	golang.org/x/net v0.61.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
)
