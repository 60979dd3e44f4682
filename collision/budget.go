package collision

// A Budget is how much more work the tests may do, in units of a few nanoseconds.
// Once it is spent they give up at once, and their results mean nothing.
type Budget int

// Unlimited is a Budget that is never spent.
const Unlimited Budget = 1 << 62

// What the tests cost.
const (
	roughCost   = 2
	segmentCost = 10
	edgeCost    = 4
	arcCost     = 40
)

// Spend takes some work from the budget, and reports whether it had that much.
func (b *Budget) Spend(work int) bool {
	*b -= Budget(work)
	return *b >= 0
}

// cost is that of one exact test of the hull.
func (h *Hull) cost() int { return segmentCost + edgeCost*len(h.Points) }
