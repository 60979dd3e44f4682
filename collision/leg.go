package collision

// A Leg is a steady move from one point to another, between two times of a step. A step runs from 0 to 1.
type Leg struct {
	From, To   Vec
	Begin, End float64
}

// Move is a leg that takes the whole step.
func Move(from, to Vec) Leg { return Leg{from, to, 0, 1} }

// At is the point at a time within the leg.
func (l Leg) At(time float64) Vec {
	switch time {
	case l.End:
		return l.To
	case l.Begin:
		return l.From
	}
	return l.From.Toward(l.To, (time-l.Begin)/(l.End-l.Begin))
}

// Until is the part of the leg up to a time. Cut before it begins, it meets nothing.
func (l Leg) Until(time float64) Leg {
	if time < l.End {
		l.To, l.End = l.At(max(time, l.Begin)), time
	}
	return l
}

// A Race finds which of several things is met first. Of those met together, the first to enter wins.
type Race struct {
	// Before is a time just before the winner is met, at which it has not been yet. It is negative for one met at the start.
	Before float64
}

// NewRace has no winner yet.
func NewRace() Race { return Race{Before: 1} }

// tieDistance is how close two contacts are when they count as one. It is well above the rounding of positions in a field.
const tieDistance = 1.0 / 512

// Enter reports whether something is met sooner than all before it. met says whether it has been by a time,
// and distance is about how far it moves in the step. Halving the time makes one test serve every shape.
func (r *Race) Enter(distance float32, met func(until float64) bool) bool {
	if r.Before < 0 || !met(r.Before) {
		return false
	}
	if met(0) {
		r.Before = -1
		return true
	}
	early, late, tie := 0.0, r.Before, tieDistance/float64(max(distance, 1))
	for late-early > tie && late-early > 0x1p-32 {
		if middle := float64((early + late) * 0.5); met(middle) {
			late = middle
		} else {
			early = middle
		}
	}
	r.Before = early - tie
	return true
}
