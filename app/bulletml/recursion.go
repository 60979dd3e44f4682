package bulletml

// checkRecursion refuses what leads back to itself within one tick, and cuts off what follows any other recursion.
func (d *document) checkRecursion() {
	instant := instantCycles{document: d, open: map[*element]bool{}, pauses: map[*element]bool{}}
	seen := map[*element]bool{}
	for _, e := range d.elements {
		instant.mayPause(e)
		cutAfterRecursion(e, seen)
	}
}

type instantCycles struct {
	*document
	open, pauses map[*element]bool
}

// mayPause follows an element as far as its first wait, and into the first tick of the bullets that it fires.
func (c *instantCycles) mayPause(from *element) (pauses bool) {
	e := from.target
	if pauses, known := c.pauses[e]; known {
		return pauses
	}
	if c.open[e] {
		c.fail(from, "endless recursion: <%s> %.40q leads back to itself with no wait", e.name, e.label)
		return true
	}
	c.open[e] = true
	switch e.name {
	case "wait":
		pauses = !e.formula.constant || e.formula.value >= 1
	case "fire":
		c.mayPause(e.bullet())
	}
	for _, command := range e.body {
		// A bullet's second action never starts in the tick of its first.
		if pauses = c.mayPause(command); pauses || e.name == "bullet" {
			break
		}
	}
	c.pauses[e] = pauses
	return pauses
}

// cutAfterRecursion makes each recursion a tail call, which needs no stack.
// BulletML has no conditions, so an action that calls itself never returns.
func cutAfterRecursion(e *element, seen map[*element]bool) (endless bool) {
	if seen[e] {
		return e.endless
	}
	// Meeting it again before this returns is the recursion.
	seen[e], e.endless = true, true
	for i, command := range e.body {
		if cutAfterRecursion(command.target, seen) {
			e.body = e.body[:i+1]
			return true
		}
	}
	e.endless = false
	return false
}
