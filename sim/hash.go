package sim

import (
	"math"

	"stagerun/internal/detmath"
)

// Part is a part of the state with a hash chain of its own, so that a desync can be placed.
type Part uint8

// The parts.
const (
	InputPart Part = iota
	PlayerPart
	BulletsPart
	LasersPart
	EnemiesPart
	ShotsPart
	ItemsPart
	RandomPart
	parts
)

// PartNames is the name of each Part.
var PartNames = []string{"input", "player", "bullets", "lasers", "enemies", "shots", "items", "random"}

type digest struct {
	chain uint64
	parts [parts]uint64
	// draws is the order-free sum of the random streams that moved in this step.
	draws uint64
}

func (d *digest) mix(part Part, value uint64) {
	d.parts[part] = detmath.Mix(d.parts[part], value)
}

// Hash is the chained hash of every tick so far.
func (w *World) Hash() uint64 { return w.digest.chain }

// PartHashes is the chain of each Part. The slice changes with the world.
func (w *World) PartHashes() []uint64 { return w.digest.parts[:] }

// NoteDraws is a command that hashes the state of a script's random stream that was drawn from.
func (w *World) NoteDraws(state uint64) {
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.NoteDraws(state) })
	}
	w.digest.draws += state
}

// stateDigest covers a bullet's identity, position, speed and heading.
func stateDigest(seed uint64, b *block, i int) uint64 {
	seed += uint64(b.records[i].id)<<32 | uint64(math.Float32bits(b.speed[i]))
	return detmath.Mix(detmath.Mix(seed, pack(b.x[i], b.y[i])), pack(b.dirX[i], b.dirY[i]))
}

func (s *swarm) noteChange(b bullet) { s.changes += stateDigest(0, b.block, b.i) }

// hashState ends a step. A part with nothing in it is left alone, and one never used stays out of the chain.
func (w *World) hashState() {
	d, p := &w.digest, &w.Player
	d.mix(InputPart, uint64(p.Keys))
	player := detmath.Mix(d.parts[PlayerPart], pack(p.Position.X, p.Position.Y))
	player = detmath.Mix(player, pair(p.Hits, p.Grazes))
	player = detmath.Mix(player, uint64(p.Score))
	player = detmath.Mix(player, pair(p.Lives, p.Bombs))
	d.parts[PlayerPart] = detmath.Mix(player, pair(p.Invulnerable, p.Dying<<8|p.Power))
	d.hashSwarm(BulletsPart, &w.bullets)
	d.hashSwarm(ShotsPart, &w.shots)
	for i := range w.lasers {
		l := &w.lasers[i]
		d.mix(LasersPart, detmath.Mix(pack(l.way.X, l.way.Y), pack(l.length, l.radius)))
	}
	for i := range w.Enemies {
		e := &w.Enemies[i]
		d.mix(EnemiesPart, detmath.Mix(pack(e.Position.X, e.Position.Y), math.Float64bits(e.Health))+uint64(e.ID))
	}
	for i := range w.Items {
		item := &w.Items[i]
		d.mix(ItemsPart, detmath.Mix(uint64(item.Kind), pack(item.Position.X, item.Position.Y)))
	}
	if d.draws != 0 {
		d.mix(RandomPart, d.draws)
		d.draws = 0
	}
	var sum uint64
	for part, hash := range &d.parts {
		if hash != 0 {
			sum += detmath.Mix(uint64(part), hash)
		}
	}
	d.chain = detmath.Mix(d.chain, sum)
}

func (d *digest) hashSwarm(part Part, s *swarm) {
	if s.count > 0 || s.positions != 0 || s.changes != 0 {
		d.mix(part, detmath.Mix(pair(int(s.positions), s.count), s.changes))
		s.positions, s.changes = 0, 0
	}
}

func pair(low, high int) uint64 { return uint64(uint32(low)) | uint64(high)<<32 }
