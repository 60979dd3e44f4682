package bullets

import "stagerun/sim/scene"

// Pools grow a block at a time, so a million bullets are never copied at once.
const (
	blockBits = 12
	blockSize = 1 << blockBits
	// lanes is the width of the vector loop, which reads and writes whole vectors.
	lanes = 8
)

// block is some bullets of one pool, in no order. The columns are what the motion loop reads.
type block struct {
	pool   *pool
	number uint32
	count  int
	// idle is true if the block has been empty since the last sweep.
	idle bool
	// hasExtras is true if it has more than the first five columns and the records.
	hasExtras bool

	x, y, dirX, dirY, speed []float32
	driftX, driftY          []float32
	records                 []record
	// rows holds a row of slots for each bullet of a kind with steps or formulas.
	rows []float64
	// own is for a rule whose bullets have their own numbers, and moves for a pool that keeps their last moves.
	own   []own
	moves []Vec

	// What the motion loop found in this step.
	near, beyond marks
	// longestMoveSquared and largest bound the moves of its bullets, and how far they reach.
	longestMoveSquared, largest float32
}

// record is the part of a bullet that the motion loop does not need.
type record struct {
	// angle is the heading in degrees, less the kind's turn times the age.
	angle   float64
	id      scene.ID
	born    int32
	origin  scene.Origin
	easing  int32
	look    scene.PackedLook
	flags   flags
	bounces uint8
}

type flags uint8

const (
	grazed flags = 1 << iota
	hasHit
	// watched reports the bullet's end in World.Gone.
	watched
	reachedEdge
	// restyled has changes in the store's table of looks.
	restyled
	// detoured has bounced off a wall in this step.
	detoured
	// rejoinsCurve has its place formula go on from where it is.
	rejoinsCurve
)

// The slots of a row.
const (
	startXSlot = iota
	startYSlot
	startAngleSlot
	indexSlot
	streamSlot
	runnerSlot
	firstValueSlot
)

func (b *block) row(i int) []float64 {
	stride := b.pool.rule.stride
	return b.rows[i*stride:][:stride]
}

// resize gives the block new memory for at least capacity bullets.
func (b *block) resize(capacity int) {
	capacity = (capacity + lanes - 1) &^ (lanes - 1)
	columns := []*[]float32{&b.x, &b.y, &b.dirX, &b.dirY, &b.speed, &b.driftX, &b.driftY}
	if !b.pool.drifts() {
		columns = columns[:5]
	}
	// Columns a power of two apart would compete for the same cache sets.
	pitch := capacity + 2*lanes
	memory := make([]float32, pitch*len(columns))
	for i, column := range columns {
		*column = append(memory[i*pitch:i*pitch], (*column)[:b.count]...)[:capacity:capacity]
	}
	stride := b.pool.rule.stride
	b.records = append(make([]record, 0, capacity), b.records[:b.count]...)[:capacity]
	b.rows = append(make([]float64, 0, capacity*stride), b.rows[:b.count*stride]...)[:capacity*stride]
	if b.pool.rule.own {
		b.own = append(make([]own, 0, capacity), b.own[:b.count]...)[:capacity]
	}
	if b.pool.keepsMoves {
		b.moves = append(make([]Vec, 0, capacity), b.moves[:b.count]...)[:capacity]
	}
	b.hasExtras = b.pool.drifts() || stride > 0 || b.pool.rule.own || b.pool.keepsMoves
	// The vector loop writes one entry past those that it keeps.
	b.near, b.beyond = make(marks, 0, capacity/lanes+1), append(make(marks, 0, max(capacity/lanes+1, len(b.beyond))), b.beyond...)
}

// copyBullet overwrites bullet i with bullet j of a block of the same kind.
func (b *block) copyBullet(i int, from *block, j int) {
	if b.copyBasics(i, from, j); b.hasExtras {
		b.copyExtras(i, from, j)
	}
}

// copyBasics is apart so that it is small enough to inline.
func (b *block) copyBasics(i int, from *block, j int) {
	b.x[i] = from.x[j]
	b.y[i] = from.y[j]
	b.speed[i] = from.speed[j]
	b.dirX[i] = from.dirX[j]
	b.dirY[i] = from.dirY[j]
	b.records[i] = from.records[j]
}

func (b *block) copyExtras(i int, from *block, j int) {
	if b.driftX != nil {
		b.driftX[i], b.driftY[i] = 0, 0
		if from.driftX != nil {
			b.driftX[i], b.driftY[i] = from.driftX[j], from.driftY[j]
		}
	}
	if len(b.rows) > 0 {
		copy(b.row(i), from.row(j))
	}
	if from.own != nil {
		b.own[i] = from.own[j]
	}
	if b.moves != nil {
		b.moves[i] = from.moves[j]
	}
}

func (b *block) position(i int) Vec { return Vec{X: b.x[i], Y: b.y[i]} }

func (b *block) heading(i int) Vec { return Vec{X: b.dirX[i], Y: b.dirY[i]} }

// bytes is about how much memory the block has.
func (b *block) bytes() int { return len(b.x)*(64+8*b.pool.rule.stride) + 8*ownNumbers*len(b.own) }

// velocity is the last move, computed as the motion loop does.
func (b *block) velocity(i int) Vec {
	m := &b.pool.motion
	speed := m.speeds(b)[i]
	v := Vec{X: float32(b.dirX[i] * speed), Y: float32(b.dirY[i] * speed)}
	if m.drifts {
		v.X, v.Y = v.X+b.driftX[i], v.Y+b.driftY[i]
	}
	return v
}

// path is where the last move began and ended.
func (b *block) path(i int) (from, to Vec) {
	to = b.position(i)
	return to.Sub(b.velocity(i)), to
}
