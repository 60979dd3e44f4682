package reference

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	comparedTicks = 600
	sampleEvery   = 60
	tolerance     = 0.05
	// Bullets are removed beyond these.
	limitX, limitY = 256, 288
)

// Comparison is how two traces agree.
type Comparison struct {
	// Bullets counts the reference's rows, and Unpaired the rows of either side that have no partner and no excuse.
	Bullets, Unpaired int
	// FirstTick is the first with an unpaired bullet.
	FirstTick int
}

type point struct{ x, y float64 }

func compare(reference, ours []byte) (c Comparison, _ error) {
	a, errA := readTrace(reference)
	b, errB := readTrace(ours)
	if err := cmp.Or(errA, errB); err != nil {
		return c, err
	}
	for tick := sampleEvery; tick <= comparedTicks; tick += sampleEvery {
		c.Bullets += len(a[tick])
		// If all of one side that need a partner can have one, and so can all of the other, one pairing does for both.
		if c.Unpaired += unpaired(a[tick], b[tick]) + unpaired(b[tick], a[tick]); c.Unpaired > 0 && c.FirstTick == 0 {
			c.FirstTick = tick
		}
	}
	return c, nil
}

func readTrace(csv []byte) (map[int][]point, error) {
	header, rows, _ := strings.Cut(string(csv), "\n")
	if !strings.HasPrefix(header, "tick,x,y") {
		return nil, errors.New("a trace must start with tick,x,y")
	}
	ticks := map[int][]point{}
	for row := range strings.FieldsSeq(rows) {
		cells := strings.Split(row+",,", ",")
		tick, errTick := strconv.Atoi(cells[0])
		x, errX := strconv.ParseFloat(cells[1], 64)
		y, errY := strconv.ParseFloat(cells[2], 64)
		if cmp.Or(errTick, errX, errY) != nil || !(math.Abs(x)+math.Abs(y) <= math.MaxFloat64) {
			return nil, fmt.Errorf("bad row %q in a trace", row)
		}
		ticks[tick] = append(ticks[tick], point{x, y})
	}
	return ticks, nil
}

// atEdge is true of a bullet that the other side may have removed a tick earlier.
func (p point) atEdge() bool {
	return min(math.Abs(math.Abs(p.x)-limitX), math.Abs(math.Abs(p.y)-limitY)) <= tolerance
}

// pairing gives bullets partners one to one, moving earlier ones along where that makes room.
type pairing struct {
	// partners is sorted by x. taker holds who has each, and tried the last search that came by it.
	partners []point
	taker    []*point
	tried    []int
	search   int
}

// unpaired counts the bullets, away from the edge, that are left over when as many as possible have a partner.
func unpaired(bullets, partners []point) (count int) {
	p := pairing{
		partners: slices.SortedFunc(slices.Values(partners), func(a, b point) int { return cmp.Compare(a.x, b.x) }),
		taker:    make([]*point, len(partners)), tried: make([]int, len(partners)),
	}
	for i := range bullets {
		if p.search++; !bullets[i].atEdge() && !p.place(&bullets[i]) {
			count++
		}
	}
	return count
}

func (p *pairing) place(bullet *point) bool {
	first, _ := slices.BinarySearchFunc(p.partners, bullet.x-tolerance, func(a point, x float64) int { return cmp.Compare(a.x, x) })
	var taken []int
	for i := first; i < len(p.partners) && p.partners[i].x <= bullet.x+tolerance; i++ {
		if p.tried[i] == p.search || math.Hypot(p.partners[i].x-bullet.x, p.partners[i].y-bullet.y) > tolerance {
			continue
		}
		if p.taker[i] == nil {
			p.taker[i] = bullet
			return true
		}
		p.tried[i], taken = p.search, append(taken, i)
	}
	for _, i := range taken {
		if p.place(p.taker[i]) {
			p.taker[i] = bullet
			return true
		}
	}
	return false
}
