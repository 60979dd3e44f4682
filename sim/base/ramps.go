package base

// MostRamps is how many ramps RampsAt takes at once.
const MostRamps = 64

// RampsAt is At for each of some ramps. It gives a bit for each that has arrived.
func RampsAt(ramps []Ramp, now int, values []float64) (arrived uint64) {
	values, done := values[:len(ramps)], 0
	if vectorized && len(ramps) >= 4 {
		done = len(ramps) &^ 3
		arrived = rampVectors(&ramps[0], done, int32(now), &values[0])
	}
	for i := done; i < len(ramps); i++ {
		if r := &ramps[i]; r.Arrives(now) {
			values[i], arrived = r.to, arrived|1<<(uint(i)%MostRamps)
		} else {
			values[i] = r.along(r.share(now))
		}
	}
	return arrived
}
