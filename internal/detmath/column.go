package detmath

// lanes is the number of angles that the vector loops take at once. They stop
// at a short or out-of-range block, which the scalar function then takes.
const lanes = 4

// SinCosDegColumn sets sin[i], cos[i] = SinCosDeg(deg[i]). The outputs must be
// at least as long as deg, and either may be deg itself.
func SinCosDegColumn(deg, sin, cos []float64) {
	sin, cos = sin[:len(deg)], cos[:len(deg)]
	for i := 0; i < len(deg); {
		if vectorized && len(deg)-i >= lanes {
			i += sinCosBlocks(deg[i:], &sin[i], &cos[i])
		}
		for end := min(i+lanes, len(deg)); i < end; i++ {
			sin[i], cos[i] = SinCosDeg(deg[i])
		}
	}
}

// DirectionColumn sets (x[i], y[i]) to the unit vector at deg[i]: the cosine and
// sine of SinCosDeg, rounded to float32. The outputs must be at least as long as deg.
func DirectionColumn(deg []float64, x, y []float32) {
	x, y = x[:len(deg)], y[:len(deg)]
	for i := 0; i < len(deg); {
		if vectorized && len(deg)-i >= lanes {
			i += directionBlocks(deg[i:], &x[i], &y[i])
			// One more block, which overlaps the last, costs less than one scalar angle.
			if last := len(deg) - lanes; i > last && i < len(deg) && directionBlocks(deg[last:], &x[last], &y[last]) > 0 {
				return
			}
		}
		for end := min(i+lanes, len(deg)); i < end; i++ {
			sin, cos := SinCosDeg(deg[i])
			x[i], y[i] = float32(cos), float32(sin)
		}
	}
}

// TurnTowardColumn sets deg[i] = TurnToward(deg[i], y[i], x[i], limit), for a limit above 0.
func TurnTowardColumn(deg, y, x []float64, limit float64) {
	y, x = y[:len(deg)], x[:len(deg)]
	for i := 0; i < len(deg); {
		if vectorized && len(deg)-i >= lanes {
			i += turnBlocks(deg[i:], &y[i], &x[i], limit)
		}
		for end := min(i+lanes, len(deg)); i < end; i++ {
			deg[i] = TurnToward(deg[i], y[i], x[i], limit)
		}
	}
}

// MixColumn sets out[i] = Mix(states[i], values[i]), and gives their sum. Either input may be out itself.
func MixColumn(states, values, out []uint64) (sum uint64) {
	values, out = values[:len(states)], out[:len(states)]
	i := 0
	if vectorized && len(states) >= lanes {
		i = len(states) &^ (lanes - 1)
		sum = mixBlocks(states[:i], &values[0], &out[0])
	}
	for ; i < len(states); i++ {
		out[i] = Mix(states[i], values[i])
		sum += out[i]
	}
	return sum
}
