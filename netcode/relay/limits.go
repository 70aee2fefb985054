package relay

import (
	"time"
)

// What one address may ask for, in a second and in a burst. The bursts leave room for a party behind one router.
const (
	requestRate, requestBurst = 40, 200  // over HTTP
	callRate                  = 4        // guests that are put through to a host
	stunRate, stunBurst       = 100, 400 // requests over UDP, whose sender may be forged
)

const (
	// The bytes of signals that one guest, one address, and all the guests of one host may have sent to that host. Its line may be
	// narrow, and must not be so full that it seems dead.
	guestSignalRate, guestSignalBurst     = 2 << 10, 48 << 10
	addressSignalRate, addressSignalBurst = 8 << 10, 64 << 10
	hostSignalRate, hostSignalBurst       = 64 << 10, 256 << 10
	// signalCost is what a signal counts for beyond its data, so that those limits bound empty ones too.
	signalCost = 256

	// sharesPerHost is how many addresses it takes to fill the places of one host.
	sharesPerHost = 4

	// How many messages may wait to be sent to a guest and to a host.
	guestQueue, hostQueue = 64, 1024

	// addressLimits is how many addresses are told apart for those rates.
	addressLimits = 4096

	// strangerTime is how long a connection may last before it has registered a host or made an allocation.
	strangerTime = 10 * time.Second
)
