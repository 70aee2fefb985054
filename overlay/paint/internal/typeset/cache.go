package typeset

// cache keeps what was lately used, up to about twice a limit of cost. Peers choose the text, so every cache has a limit.
type cache[K comparable, V any] struct {
	limit   int
	discard func(V) // if not nil, it is called for each value that is dropped

	// When fresh is full it becomes stale, and whatever was stale and has not been used since is dropped.
	fresh, stale map[K]entry[V]
	cost         int // of fresh
}

type entry[V any] struct {
	value V
	cost  int
}

func (c *cache[K, V]) get(key K) (V, bool) {
	e, ok := c.fresh[key]
	if ok {
		return e.value, true
	}
	e, ok = c.stale[key]
	if ok {
		delete(c.stale, key)
		c.put(key, e.value, e.cost)
	}
	return e.value, ok
}

// put adds a value whose key the cache does not have.
func (c *cache[K, V]) put(key K, value V, cost int) {
	if c.fresh == nil || c.cost+cost > c.limit {
		c.age()
	}
	c.fresh[key] = entry[V]{value, cost}
	c.cost += cost
}

func (c *cache[K, V]) age() {
	if c.discard != nil {
		for _, e := range c.stale {
			c.discard(e.value)
		}
	}
	c.stale = c.fresh
	c.fresh = map[K]entry[V]{}
	c.cost = 0
}
