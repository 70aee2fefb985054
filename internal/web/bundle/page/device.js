// This file says what kind of device the page is on.

// isPhone is true where the main pointer is a finger, as on a tablet too. A stylus or a paired mouse makes no difference.
export const isPhone = matchMedia("(pointer: coarse)").matches;
