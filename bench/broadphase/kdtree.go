package main

import "stagerun/collision"

// binaryLeaf is the leaf size of the k-d tree and the bounding-box tree.
const binaryLeaf = 32

// kdTree is implicit: the median of each range divides it, on x and y in turn.
type kdTree struct{ entries []entry }

func along(point collision.Vec, vertical bool) float32 {
	if vertical {
		return point.Y
	}
	return point.X
}

// partition moves the entries below pivot to the front, with no branch on
// their values, and returns how many there are.
func partition(entries []entry, vertical bool, pivot float32) int {
	below := 0
	for i, e := range entries {
		entries[i], entries[below] = entries[below], e
		below += count(along(e.Vec, vertical) < pivot)
	}
	return below
}

// selectRank is quickselect: it puts the entry of that rank in its sorted place.
func selectRank(entries []entry, rank int, vertical bool) {
	for len(entries) > 1 {
		last := len(entries) - 1
		entries[last/2], entries[last] = entries[last], entries[last/2]
		below := partition(entries[:last], vertical, along(entries[last].Vec, vertical))
		entries[below], entries[last] = entries[last], entries[below]
		switch {
		case rank < below:
			entries = entries[:below]
		case rank > below:
			entries, rank = entries[below+1:], rank-below-1
		default:
			return
		}
	}
}

func (t *kdTree) build(x, y []float32, _ int) {
	t.entries = entriesOf(x, y, t.entries)
	divideAtMedians(t.entries, false)
}

func divideAtMedians(entries []entry, vertical bool) {
	if len(entries) > binaryLeaf {
		middle := len(entries) / 2
		selectRank(entries, middle, vertical)
		divideAtMedians(entries[:middle], !vertical)
		divideAtMedians(entries[middle+1:], !vertical)
	}
}

func (t *kdTree) inCircle(center collision.Vec, radius float32, out []int32) []int32 {
	c := newCircle(center, radius)
	return searchMedians(t.entries, false, &c, out)
}

func searchMedians(entries []entry, vertical bool, c *circle, out []int32) []int32 {
	if len(entries) <= binaryLeaf {
		return c.collect(entries, out)
	}
	middle := len(entries) / 2
	median := entries[middle]
	if c.holds(median.Vec) {
		out = append(out, median.item)
	}
	if along(c.box.Min, vertical) <= along(median.Vec, vertical) {
		out = searchMedians(entries[:middle], !vertical, c, out)
	}
	if along(c.box.Max, vertical) >= along(median.Vec, vertical) {
		out = searchMedians(entries[middle+1:], !vertical, c, out)
	}
	return out
}
