package studio

import (
	"slices"
	"sort"
	"sync"

	"stagerun/sim"
)

// budget is the most bytes kept of each kind. The garbage collector may take as much again.
type budget struct{ anchors, pages, trail int }

var defaultBudget = budget{anchors: 64 << 20, pages: 112 << 20, trail: 24 << 20}

// lookahead is how many ticks past the playhead are kept ready.
const lookahead = 10 * sim.TicksPerSecond

// page is a stretch of a replay.
type page struct {
	from, to int
	// key is the world at from, and journal what the scripts did from there on. Either may have been dropped.
	key     *sim.World
	journal *sim.Journal
	// An anchor's key is one of an evenly spaced set. Any other key goes when its journal does.
	anchor                 bool
	keyBytes, journalBytes int
}

// bytes is what the page holds besides an anchor.
func (p *page) bytes() (bytes int) {
	if p.journal != nil {
		bytes = p.journalBytes
	}
	if p.key != nil && !p.anchor {
		bytes += p.keyBytes
	}
	return bytes
}

// index reaches any tick of a replay with no Lua, within a budget. Two goroutines fill it, and one reads it.
type index struct {
	budget budget

	mutex sync.Mutex
	// moved wakes the goroutine that restores dropped pages.
	moved    sync.Cond
	pages    []*page
	playhead int
	closed   bool
	// spacing is the fewest ticks between anchors, and lastAnchor the tick of the latest.
	spacing, lastAnchor    int
	anchorBytes, pageBytes int
}

func newIndex(b budget) *index {
	x := &index{budget: b, spacing: sim.TicksPerSecond}
	x.moved.L = &x.mutex
	return x
}

func (x *index) lock() (unlock func()) {
	x.mutex.Lock()
	return x.mutex.Unlock
}

// find is the number of the page whose step leaves a tick, or the count of pages if there is none yet.
func (x *index) find(tick int) int {
	return sort.Search(len(x.pages), func(i int) bool { return x.pages[i].to > tick })
}

// around is find, but gives the last page for the last tick.
func (x *index) around(tick int) int {
	i := x.find(tick)
	if i > 0 && i == len(x.pages) && x.pages[i-1].to == tick {
		return i - 1
	}
	return i
}

// keyFor is the nearest world from which the journals lead to a tick, or nil. It must be cloned.
func (x *index) keyFor(tick int) *sim.World {
	defer x.lock()()
	return x.keyOf(x.around(tick))
}

func (x *index) keyOf(i int) *sim.World {
	for ; i >= 0 && i < len(x.pages) && x.pages[i].journal != nil; i-- {
		if key := x.pages[i].key; key != nil {
			return key
		}
	}
	return nil
}

// leads reports whether the journals lead from one tick to another.
func (x *index) leads(from, to int) bool {
	defer x.lock()()
	last := x.find(to - 1)
	return from == to || from < to && last < len(x.pages) &&
		!slices.ContainsFunc(x.pages[x.find(from):last+1], func(p *page) bool { return p.journal == nil })
}

// journalAt directs the step that leaves a tick, or is nil.
func (x *index) journalAt(tick int) *sim.Journal {
	defer x.lock()()
	if i := x.find(tick); i < len(x.pages) {
		return x.pages[i].journal
	}
	return nil
}

func (x *index) follow(playhead int) {
	defer x.lock()()
	x.playhead = playhead
	x.moved.Signal()
}

func (x *index) close() {
	defer x.lock()()
	x.closed = true
	x.moved.Signal()
}

func (x *index) wantsAnchor(tick int) bool {
	defer x.lock()()
	return tick == 0 || tick-x.lastAnchor >= x.spacing
}

// add appends a page, whose key, if it has one, becomes an anchor.
func (x *index) add(p *page) {
	defer x.lock()()
	p.anchor = p.key != nil
	x.pages, x.pageBytes = append(x.pages, p), x.pageBytes+p.bytes()
	if p.anchor && p.from > 0 {
		x.lastAnchor, x.anchorBytes = p.from, x.anchorBytes+p.keyBytes
	}
	for x.anchorBytes > x.budget.anchors {
		x.thin()
	}
	x.evict()
	x.moved.Signal()
}

// thin drops every other anchor.
func (x *index) thin() {
	x.spacing, x.lastAnchor = 2*x.spacing, 0
	for _, p := range x.pages[1:] {
		switch {
		case !p.anchor:
		case p.from-x.lastAnchor >= x.spacing:
			x.lastAnchor = p.from
		default:
			p.key, p.anchor, x.anchorBytes = nil, false, x.anchorBytes-p.keyBytes
		}
	}
}

// restore gives a page back its key and its journal.
func (x *index) restore(again *page) {
	defer x.lock()()
	p := x.pages[x.find(again.from)]
	x.pageBytes -= p.bytes()
	if p.journal = again.journal; !p.anchor {
		p.key = again.key
	}
	x.pageBytes += p.bytes()
	x.evict()
}

// near is the pages that are never dropped: the playhead's, and as many of the next as a part of the budget allows.
func (x *index) near() (first, end int) {
	first = x.around(x.playhead)
	room := x.budget.pages / 4
	for end = first; end < len(x.pages); end++ {
		p := x.pages[end]
		if room -= p.keyBytes + p.journalBytes; end > first && (room < 0 || p.from > x.playhead+lookahead) {
			break
		}
	}
	return first, end
}

// evict drops the pages that are farthest from the playhead.
func (x *index) evict() {
	first, end := x.near()
	for low, high := 0, len(x.pages)-1; x.pageBytes > x.budget.pages && (low < first || high >= end); {
		p := x.pages[high]
		if high < end || low < first && x.playhead-x.pages[low].to > p.from-x.playhead {
			p, low = x.pages[low], low+1
		} else {
			high--
		}
		if bytes := p.bytes(); bytes > 0 {
			if x.pageBytes, p.journal = x.pageBytes-bytes, nil; !p.anchor {
				p.key = nil
			}
		}
	}
}

// awaitGap waits until the playhead needs a page that was dropped. It gives the ticks of the page that a run at a tick
// should make next to get there, which is the first if the run is past it. It is false once the index is closed.
func (x *index) awaitGap(tick int) (from, to int, open bool) {
	defer x.lock()()
	for ; !x.closed; x.moved.Wait() {
		first, end := x.near()
		for i := first; i < end; i++ {
			if x.pages[i].journal == nil || i == first && x.keyOf(i) == nil {
				if tick > x.pages[i].from {
					tick = 0
				}
				next := x.pages[x.find(tick)]
				return next.from, next.to, true
			}
		}
	}
	return 0, 0, false
}
