// Package rig builds a small internet out of Linux network namespaces: computers with public addresses, and homes behind the
// kernel's NAT. No namespace has a cable to the machine's own network, so no packet can leave. They have no names, and end
// with the test.
//
// It takes root, iproute2 and nftables, and for port mapping the miniupnpd that .ci/run unpacks. A test that lacks one of
// them is skipped, unless CI is true.
package rig
