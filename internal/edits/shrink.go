package edits

import "slices"

// Shrink gives a smallest part of some edits that is enough, given that all of them are and none is not.
// Once enough gives only false, as when its time is up, the result is the least that was found by then.
func Shrink(edits []int, enough func([]int) bool) []int {
	for size, shrunk := len(edits), true; len(edits) > 1 && (size > 1 || shrunk); {
		size, shrunk = (min(size, len(edits))+1)/2, false
		for at := 0; at < len(edits) && size < len(edits); {
			if rest := slices.Concat(edits[:at], edits[min(at+size, len(edits)):]); enough(rest) {
				edits, shrunk = rest, true
			} else {
				at += size
			}
		}
	}
	// Edits that need each other, as the two ends of a block do, cannot be dropped one at a time even if they do nothing.
	const mostParts = 300
	tried := 0
	for size := 1; size < len(edits)-1 && tried < mostParts; size++ {
		var found []int
		eachPart(nil, edits, size, func(part []int) bool {
			if enough(part) {
				found = part
			}
			tried++
			return found == nil && (size == 1 || tried < mostParts)
		})
		if found != nil {
			return found
		}
	}
	return edits
}

// eachPart visits each way to add some of the rest to what is chosen, until visit gives false.
func eachPart(chosen, rest []int, more int, visit func([]int) bool) bool {
	if more == 0 {
		return visit(chosen)
	}
	for i, edit := range rest {
		if !eachPart(append(slices.Clip(chosen), edit), rest[i+1:], more-1, visit) {
			return false
		}
	}
	return true
}
