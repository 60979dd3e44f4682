package bulletml

import (
	"cmp"
	"math"
)

// up is the engine's angle for BulletML's heading 0. It is 450 and not 90 so that headings from 90 to 360,
// such as those that aim down at the player, come out as the engine has them, with no turn added or lost.
const up = 450

// defaultAmount is the amount of a property that a fire leaves out.
func (p property) defaultAmount() *expr {
	if p == speed {
		return number(1)
	}
	return number(0)
}

var (
	speedKeys     = map[string]string{"relative": "boost", "sequence": "climb"}
	directionKeys = map[string]string{"absolute": "angle", "relative": "rotate", "sequence": "sweep"}
)

// setting is the key of a step for a speed or a direction.
func (d *definition) setting(p property, base string, amount *expr) table {
	switch {
	case p == speed:
		return keyed(cmp.Or(speedKeys[base], "speed"), amount)
	case base == "absolute":
		return keyed("angle", d.absolute(amount))
	}
	return keyed(cmp.Or(directionKeys[base], "aim"), sum{}.plus(-1, amount).expr())
}

func (d *definition) absolute(heading *expr) *expr {
	angle := sum{constant: up}.plus(-1, heading)
	if d.horizontal {
		angle.constant += 90
	}
	// Where turns wind, a heading of 0 must stay apart from one of 360.
	if !d.winding {
		angle.constant -= float64(360 * math.Floor(angle.constant/360))
	}
	return angle.expr()
}

// change translates a changeSpeed or a changeDirection.
func (d *definition) change(e *element, p property) []table {
	var held, starts []table
	to, term := e.child(p.name), e.child("term").formula
	base, amount := to.base, to.formula
	if base == "sequence" {
		term = d.evaluateOnce(&held, "term", term)
		base, amount = "relative", overTerm(amount, term)
	} else if e.remembered {
		amount = d.evaluateOnce(&held, "target", amount)
		starts = append(starts, d.setting(p, base, amount))
	}

	setting := d.setting(p, base, amount)
	if p == direction && to.base != "sequence" && (e.winds || d.clocked) {
		setting = keyed("rotate", d.windingTurn(base, amount))
	}
	key := map[property]string{speed: "speed", direction: "angle"}[p]
	return within(held, append(startSequence(starts...), d.eased(term, []table{setting}, key))...)
}

// windingTurn follows BulletML's rule for which way to turn.
func (d *definition) windingTurn(base string, amount *expr) *expr {
	switch base {
	case "absolute":
		return call("toward", theBullet, d.absolute(amount))
	case "relative":
		return call("veer", theBullet, sum{}.plus(-1, amount).expr())
	}
	return call("toward", theBullet, sum{}.plus(1, field("aim")).plus(-1, amount).expr())
}

// overTerm is what a sequence adds in all.
func overTerm(perTick, term *expr) *expr {
	total := apply(multiply, perTick, rounded("whole", term, -longestCount))
	if total.constant && isShort(total.value) {
		return number(total.value)
	}
	return total
}

func (d *definition) accel(e *element) []table {
	type axis struct {
		key, name string
		sign      float64
	}
	axes := []axis{{"drift_x", "horizontal", 1}, {"drift_y", "vertical", -1}}
	if d.horizontal {
		axes = []axis{{"drift_x", "vertical", 1}, {"drift_y", "horizontal", 1}}
	}
	var held, settings []table
	var keys []string
	term := d.evaluateOnce(&held, "term", e.child("term").formula)
	for _, axis := range axes {
		to := e.child(axis.name)
		if to == nil {
			continue
		}
		drift, amount := sum{}, to.formula
		if to.base == "sequence" {
			amount = overTerm(amount, term)
		}
		if to.base == "sequence" || to.base == "relative" {
			drift = drift.plus(1, field(axis.key))
		}
		settings, keys = append(settings, keyed(axis.key, drift.plus(axis.sign, amount).expr())), append(keys, axis.key)
	}
	if len(settings) == 0 {
		return nil
	}
	return within(held, d.eased(term, settings, keys...))
}

// eased is a step that changes the named things over a term. Even the shortest takes effect only in the next tick.
func (d *definition) eased(term *expr, settings []table, changed ...string) table {
	if !d.clocked {
		return step(append(settings, keyed("over", rounded("count", term, 1)))...)
	}
	for _, key := range changed {
		d.clockKeys[key] = true
	}
	return step(append(settings, keyed("over", rounded("count", term, 1)))...).after("clock.change ")
}
