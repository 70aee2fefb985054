package physics

import "math/bits"

// fewBodies is how many can be compared pair by pair in less time than it takes to fill an index.
const fewBodies = 24

// crowd finds which of the bodies of a step are near one another.
type crowd struct {
	boxes []bounds // one for each body
	index boxIndex // of the boxes, unless they are few
	found []int    // scratch
}

// resize makes room for the boxes of so many bodies, and returns them. Those that were there stay as they were.
func (c *crowd) resize(bodies int) []bounds {
	c.boxes = resized(c.boxes, bodies)
	return c.boxes
}

// survey must come between a change to the boxes and the next call of later.
func (c *crowd) survey() {
	if len(c.boxes) > fewBodies {
		c.index.fill(c.boxes)
	}
}

// later returns, in order, the index of each box after box i that overlaps it. The result is valid until the next call.
func (c *crowd) later(i int) []int {
	box, found := &c.boxes[i], c.found[:0]
	if len(c.boxes) <= fewBodies {
		for j := i + 1; j < len(c.boxes); j++ {
			if box.overlaps(&c.boxes[j]) {
				found = append(found, j)
			}
		}
	} else {
		s := c.index.span(box.lo, box.hi)
		for g := i / 64; g < len(c.index.groups); g++ {
			for near := c.index.groups[g].near(s); near != 0; near &= near - 1 {
				j := 64*g + bits.TrailingZeros64(near)
				if j > i && box.overlaps(&c.boxes[j]) {
					found = append(found, j)
				}
			}
		}
	}
	c.found = found
	return found
}
