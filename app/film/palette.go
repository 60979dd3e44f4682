package film

import "slices"

const (
	transparent = 0
	mostColors  = 256
	// Shades below exactShades have a level each, as the eye sees small steps in the dark; the rest share one in four.
	exactShades = 64
	levelCount  = exactShades + (256-exactShades)/4
	// A color that fills this share of the changed pixels is kept as it is, so that the backdrop shows no trails.
	pinnedShare = 1.0 / 400
	mostPinned  = 64
	// tolerance is the mean squared error, in levels, below which more colors would only make the file larger.
	tolerance = 20
	// outlierWeight counts the extremes of a box as this many pixels, so that a rare color, such as one digit's, is not lost.
	outlierWeight = 20
)

// palette chooses the colors of one frame, by cutting the box of colors that has the most error in two, again and again.
// It does not dither: dither shimmers, and does not compress.
type palette struct {
	// binOf finds a bin by its levels. Bin 0 is no color.
	binOf []uint32
	bins  []bin
	order []uint32
}

// bin is the pixels whose colors have the same levels.
type bin struct {
	sum    [3]uint64
	pixels uint32
	levels [3]uint8
	index  uint8
}

func levelOf(shade uint8) uint8 { return min(shade, exactShades-exactShades/4+shade/4) }

// distance is the squared difference between two colors, in levels.
func distance(a, b [3]uint8) (sum int) {
	for i := range a {
		gap := int(levelOf(a[i])) - int(levelOf(b[i]))
		sum += gap * gap
	}
	return sum
}

func keyOf(levels [3]uint8) int {
	return (int(levels[0])*levelCount+int(levels[1]))*levelCount + int(levels[2])
}

func (p *palette) reset() {
	if p.binOf == nil {
		p.binOf = make([]uint32, levelCount*levelCount*levelCount)
	}
	for i := range p.bins {
		p.binOf[keyOf(p.bins[i].levels)] = 0
	}
	p.bins = append(p.bins[:0], bin{index: transparent})
}

// count adds a pixel, and returns its bin.
func (p *palette) count(color [3]uint8) uint32 {
	red, green, blue := color[0], color[1], color[2]
	levels := [3]uint8{levelOf(red), levelOf(green), levelOf(blue)}
	found := &p.binOf[keyOf(levels)]
	if *found == 0 {
		*found, p.bins = uint32(len(p.bins)), append(p.bins, bin{levels: levels})
	}
	b := &p.bins[*found]
	b.pixels++
	b.sum[0] += uint64(red)
	b.sum[1] += uint64(green)
	b.sum[2] += uint64(blue)
	return *found
}

// box is the bins that share a color.
type box struct {
	members []uint32
	// spread is their squared error, of which most is along the axis. middle is their mean level on it, rounded down.
	spread float64
	axis   int
	middle uint8
}

func (p *palette) boxOf(members []uint32) box {
	var pixels uint64
	var sums, squares [3]uint64
	low, high := p.bins[members[0]].levels, [3]uint8{}
	for _, member := range members {
		b := &p.bins[member]
		pixels += uint64(b.pixels)
		for axis, level := range b.levels {
			weighted := uint64(b.pixels) * uint64(level)
			low[axis], high[axis] = min(low[axis], level), max(high[axis], level)
			sums[axis] += weighted
			squares[axis] += weighted * uint64(level)
		}
	}
	result, widest := box{members: members}, 0.0
	if len(members) < 2 {
		return result
	}
	for axis, sum := range sums {
		extent := float64(high[axis] - low[axis])
		spread := float64(squares[axis]) - float64(sum)*float64(sum)/float64(pixels) + outlierWeight*extent*extent
		if result.spread += spread; spread > widest {
			widest, result.axis, result.middle = spread, axis, uint8(sum/pixels)
		}
	}
	return result
}

// partition moves the members that pass a test to the front, and returns both parts.
func (p *palette) partition(members []uint32, test func(*bin) bool) (passed, rest []uint32) {
	count := 0
	for i, member := range members {
		if test(&p.bins[member]) {
			members[count], members[i] = member, members[count]
			count++
		}
	}
	return members[:count], members[count:]
}

// choose gives each bin its index, and returns the colors.
func (p *palette) choose() [][3]uint8 {
	p.order = p.order[:0]
	pixels := 0.0
	for i := 1; i < len(p.bins); i++ {
		p.order, pixels = append(p.order, uint32(i)), pixels+float64(p.bins[i].pixels)
	}
	common, _ := p.partition(p.order, func(b *bin) bool { return float64(b.pixels) >= pinnedShare*pixels })
	slices.SortStableFunc(common, func(a, b uint32) int { return int(p.bins[b].pixels) - int(p.bins[a].pixels) })
	var boxes []box
	for pinned := range slices.Chunk(common[:min(len(common), mostPinned)], 1) {
		boxes, pixels = append(boxes, p.boxOf(pinned)), pixels-float64(p.bins[pinned[0]].pixels)
	}
	if rest := p.order[len(boxes):]; len(rest) > 0 {
		boxes = append(boxes, p.boxOf(rest))
	}
	for len(boxes) < mostColors-1 {
		worst, spread := 0, 0.0
		for i := range boxes {
			if spread += boxes[i].spread; boxes[i].spread > boxes[worst].spread {
				worst = i
			}
		}
		if spread <= tolerance*pixels {
			break
		}
		cut := boxes[worst]
		low, high := p.partition(cut.members, func(b *bin) bool { return b.levels[cut.axis] <= cut.middle })
		boxes[worst] = p.boxOf(low)
		boxes = append(boxes, p.boxOf(high))
	}

	colors := make([][3]uint8, 1, mostColors)
	for _, b := range boxes {
		colors = append(colors, p.assign(b.members, uint8(len(colors))))
	}
	return colors
}

// assign gives some bins an index, and returns their mean color.
func (p *palette) assign(members []uint32, index uint8) (mean [3]uint8) {
	var total bin
	for _, member := range members {
		b := &p.bins[member]
		b.index = index
		total.pixels += b.pixels
		for axis, sum := range b.sum {
			total.sum[axis] += sum
		}
	}
	for axis, sum := range total.sum {
		mean[axis] = uint8((sum + uint64(total.pixels/2)) / uint64(total.pixels))
	}
	return mean
}
