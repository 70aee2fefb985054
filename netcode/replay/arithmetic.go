package replay

import "runtime"

// ownArithmetic names how this program rounds. It is empty if each product is rounded, and else the name of the processor
// that fuses products with sums. Programs of two arithmetics may differ by one unit of a blended field on a rare tick.
func ownArithmetic() string {
	const x = 1 + 0x1p-30 // whose square is 2^-60 more than a float64 holds
	if multiplyAdd(x, x, -(1+0x1p-29)) == 0 {
		return ""
	}
	return runtime.GOARCH
}

// multiplyAdd is kept apart, so that the processor does the sum and not the compiler.
//
//go:noinline
func multiplyAdd(x, y, z float64) float64 { return x*y + z }
