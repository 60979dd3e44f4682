// Package bullets stores bullets, shots and lasers in pools of columns, moves them, runs their steps and tests them for hits.
package bullets

import (
	"slices"

	"stagerun/collision"
	"stagerun/internal/agenda"
	"stagerun/sim/base"
	"stagerun/sim/formula"
	"stagerun/sim/scene"
)

// Vec is a point or a displacement.
type Vec = collision.Vec

// Store is all the bullets of one class. Nothing that it reports depends on where in memory they are.
type Store struct {
	// OnFire, if set, sees every volley.
	OnFire func(Firing)

	ctx *base.Context
	state
	scratch
}

// state is what a store carries from one step to the next.
type state struct {
	class     base.Class
	pools     []*pool
	poolByKey map[uint64]*pool
	// hadOwn is true once any bullet has had its own numbers.
	hadOwn bool
	// blocks is indexed by number; freeNumbers lists its holes.
	blocks      []*block
	freeNumbers []uint32
	directory   directory

	count, hostile int
	spawned        int64
	// rowNumbers counts the numbers that live bullets carry.
	rowNumbers int
	// grown is the bytes that blocks have gained since they were last trimmed, and trimmed what they had then.
	grown, trimmed int

	releases, expiries agenda.Agenda[base.Ref]
	easings            easings
	attachments        []attachment
	runners            runners
	// emitters is those that steps have fired.
	emitters map[base.Scope][]base.Ref
	// restyled is the changes of looks that a record cannot hold.
	restyled map[scene.ID]base.Ramps
	// wasHeld is true from a stop of time until the next move.
	wasHeld bool
	// idleUntil is a count of moves. Firing, or a stop of time, ends the idling.
	idleUntil int
	// lasers is in spawn order. It holds dead ones while hasDeadLasers.
	lasers        []*laser
	hasDeadLasers bool
	// endedBullets and endedLasers could hit in the last step and were gone by its end. They are kept to be drawn.
	endedBullets []scene.Bullet
	endedLasers  []scene.Laser

	// positions and changes are this step's order-free sums for the hash.
	positions uint32
	changes   uint64
	// longestMove bounds every move of this step.
	longestMove float32
}

// scratch is memory that a step reuses. Nothing in it matters to the next step.
type scratch struct {
	// The bullets beyond their limit are the marks of the marked blocks, or once one has been moved, leaving.
	near, leaving []scene.ID
	marked        []*block
	// turnedBack is the bullets whose last move bounced or wrapped, and stops those that a wall stops.
	turnedBack []scene.ID
	stops      []stop
	due        []base.Ref
	area       area
	around     Surroundings
	settings   []base.Setting
	noRamp     base.Ramp
	eased      eased
	// present and asked are the values of fields of motion before a change and after it.
	present [formula.Batch]float64
	asked   [motionFields][formula.Batch]float64
	// detours is the legs of the bullets that have bounced off a wall.
	detours           map[scene.ID][]leg
	machine           formula.Machine
	reader            reader
	batch             batch
	toX, toY          [formula.Batch]float64
	cohorts           *cohorts
	turnCos, turnSin  [formula.Batch]float32
	sums              courseSums
	moving            []*block
	nearPlaces        []uint16
	onlyLeg           [1]leg
	legBuffer         []leg
	found             []scene.ID
	values            [base.MaxValues]float64
	nextLaser, tested int
	spareLasers       []*laser
}

// Surroundings is what steering needs to know of the rest of the world.
type Surroundings interface {
	// Targets is where the enemies are that shots home in on.
	Targets() []Vec
	// Anchor is false for something dead.
	Anchor(thing base.Ref) (base.Anchor, bool)
}

// NewStore is empty.
func NewStore(ctx *base.Context, class base.Class) *Store {
	return &Store{ctx: ctx, state: state{class: class}}
}

// bullet is where a live bullet is now. Firing or removing any bullet may move it.
type bullet struct {
	*block
	i int
}

func (b bullet) record() *record { return &b.records[b.i] }

// IsIdle is true while a step may skip all of the store's passes but Hold.
func (s *Store) IsIdle() bool { return s.ctx.Moves < s.idleUntil }

// idleIfDone lets an empty store in which nothing is pending idle, until the step of its next cleanup.
func (s *Store) idleIfDone() {
	pending := len(s.endedBullets) + len(s.endedLasers) + s.easings.count() + len(s.attachments) + s.area.queries
	if pending+s.releases.Len()+s.expiries.Len()+s.runners.sleeping.Len() == 0 && !s.wasHeld {
		s.idleUntil = s.ctx.Moves | (ticksBetweenCleanups - 1)
	}
}

// BeginStep forgets what was kept of the last step, and advances the changes that are under way.
func (s *Store) BeginStep() {
	s.area.queries, s.area.candidates, s.endedBullets, s.endedLasers = 0, 0, s.endedBullets[:0], s.endedLasers[:0]
	s.ease()
}

func (s *Store) at(p location) bullet {
	return bullet{s.blocks[p>>blockBits], int(p % blockSize)}
}

func (s *Store) find(id scene.ID) (bullet, bool) {
	p := s.directory.find(id)
	if p == 0 {
		return bullet{}, false
	}
	return s.at(p), true
}

func (s *Store) allDead(ref base.Ref) bool {
	for id := ref.First; id < ref.End(); id++ {
		if s.directory.find(id) != 0 {
			return false
		}
	}
	return true
}

func (s *Store) ref(id scene.ID) base.Ref { return base.Ref{First: id, Count: 1, Class: s.class} }

func (s *Store) pool(rule *Rule, m mode) *pool {
	key := poolKey(rule, m)
	// Most patterns have so few pools that looking through them beats the map.
	for _, p := range s.pools[:min(len(s.pools), 4)] {
		if poolKey(p.rule, p.mode) == key {
			return p
		}
	}
	p := s.poolByKey[key]
	if p == nil {
		if s.poolByKey == nil {
			s.poolByKey, s.blocks = map[uint64]*pool{}, []*block{nil}
		}
		p, s.hadOwn = newPool(rule, m, s.ctx), s.hadOwn || rule.own
		s.poolByKey[key], s.pools = p, append(s.pools, p)
	}
	return p
}

// room is a block of the pool with space for at least one of the bullets wanted.
func (s *Store) room(p *pool, wanted int) *block {
	for p.open < len(p.blocks) && p.blocks[p.open].count == blockSize {
		p.open++
	}
	if p.open == len(p.blocks) {
		b := &block{pool: p, number: uint32(len(s.blocks))}
		if last := len(s.freeNumbers) - 1; last >= 0 {
			b.number, s.freeNumbers = s.freeNumbers[last], s.freeNumbers[:last]
		} else {
			s.blocks = append(s.blocks, nil)
		}
		s.blocks[b.number], p.blocks = b, append(p.blocks, b)
	}
	b := p.blocks[p.open]
	if need := b.count + wanted; need > len(b.x) && len(b.x) < blockSize {
		if p.open > 0 {
			need = blockSize
		}
		s.grown -= b.bytes()
		b.resize(min(max(need, 2*len(b.x)), blockSize))
		s.grown += b.bytes()
	}
	b.idle = false
	return b
}

func (s *Store) changeMode(b bullet, m mode) bullet { return s.changePool(b, b.pool.rule, m) }

func (s *Store) changePool(b bullet, rule *Rule, m mode) bullet {
	s.rowNumbers += rule.extraNumbers() - b.pool.rule.extraNumbers()
	s.hostile += int(base.Number(rule.hostile()) - base.Number(b.pool.rule.hostile()))
	to := s.room(s.pool(rule, m), 1)
	moved := bullet{to, to.count}
	to.count++
	to.copyBullet(moved.i, b.block, b.i)
	s.directory.set(moved.record().id, locationOf(to, moved.i))
	s.fillGap(b)
	return moved
}

// freeUnused frees the blocks and pools that have stood empty since the last sweep.
func (s *Store) freeUnused() {
	s.pools = slices.DeleteFunc(s.pools, func(p *pool) bool {
		p.open = 0
		p.blocks = slices.DeleteFunc(p.blocks, func(b *block) bool {
			unused := b.idle
			if unused {
				s.blocks[b.number], s.freeNumbers = nil, append(s.freeNumbers, b.number)
			}
			b.idle = b.count == 0
			return unused
		})
		if len(p.blocks) == 0 {
			delete(s.poolByKey, poolKey(p.rule, p.mode))
		}
		return len(p.blocks) == 0
	})
	s.runners.freeUnused()
}

// trim takes the spare room from blocks once their memory has doubled, as that of one kind is of no use to the next.
func (s *Store) trim() {
	const fewBytes = 64 << 20
	if s.grown < s.trimmed+fewBytes {
		return
	}
	s.grown, s.trimmed = 0, 0
	for _, b := range s.blocks {
		if b == nil {
			continue
		}
		if len(b.x) > 2*b.count+lanes {
			b.resize(b.count)
		}
		s.trimmed += b.bytes()
	}
}
