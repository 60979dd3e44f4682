package analyze

// series is a number for each step, arranged so that thousands of long sections can each be summed up at once.
type series struct {
	// totals[i] is the sum of the first i values.
	totals []float64
	// minima is a binary tree with the values as its leaves, in which each node is the lesser of its children.
	minima []float32
}

func newSeries(values []float32) series {
	s := series{totals: make([]float64, len(values)+1), minima: append(make([]float32, len(values), 2*len(values)), values...)}
	for i, value := range values {
		s.totals[i+1] = s.totals[i] + float64(value)
	}
	for i := len(values) - 1; i > 0; i-- {
		s.minima[i] = min(s.minima[2*i], s.minima[2*i+1])
	}
	return s
}

// mean and least are of the values from one index up to a higher one.
func (s *series) mean(from, to int) float32 {
	return float32((s.totals[to] - s.totals[from]) / float64(to-from))
}

func (s *series) least(from, to int) float32 {
	count := len(s.minima) / 2
	least := s.minima[count+from]
	for low, high := count+from, count+to; low < high; low, high = (low+1)/2, high/2 {
		least = min(least, s.minima[low], s.minima[high-1])
	}
	return least
}
