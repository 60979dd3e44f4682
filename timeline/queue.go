package timeline

// run is a Start that is waiting for its tick.
type run struct {
	place
	repeat, due int
}

func (r run) before(other run) bool {
	return r.due < other.due || r.due == other.due && r.event < other.event
}

// queue is a binary heap with the earliest run first. container/heap would allocate for each one.
type queue []run

func (q *queue) add(r run) {
	*q = append(*q, r)
	heap := *q
	for i := len(heap) - 1; i > 0 && heap[i].before(heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
}

func (q *queue) take() run {
	heap := *q
	first, last := heap[0], len(heap)-1
	heap[0] = heap[last]
	*q = heap[:last]
	for parent, child := 0, 1; child < last; parent, child = child, 2*child+1 {
		if child+1 < last && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(heap[parent]) {
			break
		}
		heap[parent], heap[child] = heap[child], heap[parent]
	}
	return first
}
