package bulletml

// sequenceUse finds the changes of a property whose target a later "sequence" builds on.
// It works backward through the commands, asking whether the last value is still needed.
type sequenceUse struct {
	property
	neededBefore map[visit]bool
}

type visit struct {
	element     *element
	neededAfter bool
}

func (d *document) markRemembered() {
	for _, p := range properties {
		m := sequenceUse{p, map[visit]bool{}}
		for _, e := range d.elements {
			if e.name == "bullet" || e.label != "" {
				m.needed(e.target, false)
			}
		}
	}
}

func (m sequenceUse) needed(e *element, after bool) bool {
	switch {
	case e.name == "fire":
		return m.baseOf(e) == "sequence"
	case e.name == m.change && e.child(m.name).base != "sequence":
		e.remembered = e.remembered || after
		return false
	}
	key := visit{e, after}
	if before, known := m.neededBefore[key]; known {
		return before
	}
	// A recursion gets the safe answer.
	m.neededBefore[key] = true
	before := m.neededBy(e.body, after)
	if e.name == "repeat" && before {
		m.neededBy(e.body, true)
	}
	m.neededBefore[key] = before
	return before
}

func (m sequenceUse) neededBy(commands []*element, needed bool) bool {
	for i := len(commands) - 1; i >= 0; i-- {
		needed = m.needed(commands[i].target, needed)
	}
	return needed
}
