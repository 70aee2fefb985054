// Package internet tests play across the kernel's NAT, with the real server, relay and client, in the namespaces of package rig.
// They are long runs, for Linux.
package internet
