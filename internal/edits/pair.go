package edits

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// pairing finds which statement of the old version each of the new one comes from, wherever it has moved to.
type pairing struct {
	old, now []statement
	texts    [2][]string
}

func pairStatements(old, now *code) {
	p := pairing{old: old.statements, now: now.statements}
	for side, statements := range [][]statement{p.old, p.now} {
		for i := range statements {
			statements[i].partner = none
			p.texts[side] = append(p.texts[side], strings.Join(statements[i].keys(), " "))
		}
	}
	p.pairUnique()
	// An "end" belongs to what is before it, and a table's header to what follows.
	steps := []int{-1, 1}
	if old.isLua {
		steps = []int{1, -1}
	}
	for _, step := range steps {
		p.pairNeighbors(step)
	}
	p.pairSimilar()
	for _, step := range steps {
		p.pairNeighbors(step)
	}
}

func (p *pairing) free(i, j int) bool {
	return i >= 0 && j >= 0 && i < len(p.old) && j < len(p.now) && p.old[i].partner == none && p.now[j].partner == none
}

func (p *pairing) join(i, j int) { p.old[i].partner, p.now[j].partner = j, i }

func (p *pairing) pairUnique() {
	places := [2]map[string][]int{{}, {}}
	for side, texts := range p.texts {
		for i, text := range texts {
			places[side][text] = append(places[side][text], i)
		}
	}
	for text, old := range places[0] {
		if now := places[1][text]; len(old) == 1 && len(now) == 1 {
			p.join(old[0], now[0])
		}
	}
}

// pairNeighbors extends each pair, and an end of the file, over the equal statements in one direction.
func (p *pairing) pairNeighbors(step int) {
	extend := func(i, j int) {
		for i, j = i+step, j+step; p.free(i, j) && p.texts[0][i] == p.texts[1][j]; i, j = i+step, j+step {
			p.join(i, j)
		}
	}
	for i := range p.old {
		if j := p.old[i].partner; j != none {
			extend(i, j)
		}
	}
	extend(-1, -1)
	extend(len(p.old), len(p.now))
}

// pairSimilar pairs the most alike first. It takes less likeness where the neighbors are paired too.
func (p *pairing) pairSimilar() {
	const (
		leastLikeness, leastScore, neighborWeight = 0.4, 0.75, 0.25
		near, nearWeight                          = 5, 0.1
		// mostCompared keeps the work linear in a file that was rewritten: each looks only this far among the unpaired.
		mostCompared = 100
	)
	type candidate struct {
		i, j, distance int
		score          float64
	}
	var candidates []candidate
	old, now := unpaired(p.old), unpaired(p.now)
	for n, a := range old {
		middle := n * len(now) / len(old)
		for _, b := range now[max(middle-mostCompared, 0):min(middle+mostCompared, len(now))] {
			c := candidate{a.index, b.index, max(a.index-a.previous, b.index-b.previous) - min(a.index-a.previous, b.index-b.previous), likeness(a.keys, b.keys)}
			if c.score < leastLikeness || p.old[c.i].opens != p.now[c.j].opens {
				continue
			}
			if a.previous < 0 && b.previous < 0 || a.previous >= 0 && p.old[a.previous].partner == b.previous {
				c.score += neighborWeight
			}
			if a.next == len(p.old) && b.next == len(p.now) || a.next < len(p.old) && p.old[a.next].partner == b.next {
				c.score += neighborWeight
			}
			if a.previous >= 0 && max(p.old[a.previous].partner-b.index, b.index-p.old[a.previous].partner) <= near {
				c.score += nearWeight
			}
			if c.score >= leastScore {
				candidates = append(candidates, c)
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), a.distance-b.distance) })
	for _, c := range candidates {
		if p.free(c.i, c.j) {
			p.join(c.i, c.j)
		}
	}
}

// single is a statement with no partner, between the nearest two that have one. Its keys are sorted.
type single struct {
	index, previous, next int
	keys                  []string
}

func unpaired(statements []statement) (singles []single) {
	previous, open := -1, 0
	for i := range statements {
		if statements[i].partner == none {
			singles = append(singles, single{i, previous, len(statements), slices.Sorted(slices.Values(statements[i].keys()))})
			continue
		}
		for previous = i; open < len(singles); open++ {
			singles[open].next = i
		}
	}
	return singles
}

// likeness is the share that two sorted lists have in common.
func likeness(a, b []string) float64 {
	common := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch order := strings.Compare(a[i], b[j]); {
		case order < 0:
			i++
		case order > 0:
			j++
		default:
			common, i, j = common+1, i+1, j+1
		}
	}
	return float64(2*common) / float64(max(len(a)+len(b), 1))
}

// inOrder marks the most statements of the new version whose partners are in the same order. The other pairs have moved.
func inOrder(now []statement) []bool {
	var ends []int
	previous := make([]int, len(now))
	for j, s := range now {
		if s.partner == none {
			continue
		}
		length := sort.Search(len(ends), func(n int) bool { return now[ends[n]].partner > s.partner })
		if previous[j] = none; length > 0 {
			previous[j] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, j)
		}
		ends[length] = j
	}
	stays := make([]bool, len(now))
	if len(ends) > 0 {
		for j := ends[len(ends)-1]; j != none; j = previous[j] {
			stays[j] = true
		}
	}
	return stays
}
