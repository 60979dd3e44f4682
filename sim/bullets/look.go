package bullets

import (
	"stagerun/sim/base"
	"stagerun/sim/formula"
	"stagerun/sim/scene"
)

// KindLooks is what a kind's look has besides the part that each bullet's record holds.
type KindLooks struct {
	scene.Style
	Spin float32
	// Formulas give fields of the look whenever a bullet is drawn.
	Formulas []Setting
	// KeepsSize is true if the size does not follow the radius.
	KeepsSize bool
}

// lookWork is what it costs to change a field of a look that the record cannot hold.
const lookWork = 200

// restyle changes a field of the look. Most changes need only the record.
func (s *Store) restyle(b bullet, to base.Setting, ease base.Ease) {
	r := b.record()
	inRecord := to.Field >= base.Red || to.Field == base.Size && b.own == nil
	if inRecord && (ease.Ticks == 0 || to.Field >= base.Shape) && r.flags&restyled == 0 && b.pool.rule.Looks == nil {
		looks := base.Looks{Look: r.look.Unpack()}
		looks.Set(to)
		r.look = looks.Pack()
		return
	}
	work := lookWork
	if to.Field == base.Hue {
		work *= 3
	}
	if kind := b.pool.rule.Looks; kind != nil {
		for _, setting := range kind.Formulas {
			work += setting.Formula.Work()
		}
	}
	if !s.ctx.Spend(work, r.origin, nil) {
		return
	}
	looks := s.looksOf(b, &s.machine)
	s.setLookChanges(b, looks.Change(s.restyled[r.id], to, s.ctx.Moves, ease))
}

func (s *Store) setLookChanges(b bullet, changes base.Ramps) {
	const numbersPerChange = 6
	r := b.record()
	s.rowNumbers += numbersPerChange * (len(changes) - len(s.restyled[r.id]))
	if changes == nil {
		delete(s.restyled, r.id)
		return
	}
	if s.restyled == nil {
		s.restyled = map[scene.ID]base.Ramps{}
	}
	s.restyled[r.id] = changes
	r.flags |= restyled
	s.holds(0, r.origin)
}

func (b bullet) hasPlainLooks() bool {
	return b.pool.rule.Looks == nil && b.own == nil && b.record().flags&restyled == 0
}

// looksOf is how a bullet is drawn now. It changes nothing but the machine.
func (s *Store) looksOf(b bullet, machine *formula.Machine) base.Looks {
	r, kind := b.record(), b.pool.rule.Looks
	looks := base.Looks{Look: r.look.Unpack()}
	if b.own != nil && (kind == nil || !kind.KeepsSize) {
		looks.FollowRadius(float64(b.own[b.i].kindRadius), float64(float32(b.own[b.i].Radius)))
	}
	if kind != nil {
		looks.Style, looks.Spin = kind.Style, kind.Spin
		for _, setting := range kind.Formulas {
			s.readInputs(b, b.values(), setting.Formula.Inputs(), machine.Inputs(setting.Formula), true)
			looks.Set(base.Setting{Field: setting.Field, Value: machine.One(setting.Formula)})
		}
	}
	var changes base.Ramps
	if r.flags&restyled != 0 {
		changes = s.restyled[r.id]
	}
	return looks.After(changes, int(r.born), s.ctx.Moves)
}

// lookOf is the part of looksOf that a spark keeps.
func (s *Store) lookOf(b bullet) scene.Look {
	if b.hasPlainLooks() {
		return b.record().look.Unpack()
	}
	return s.looksOf(b, &s.machine).Look
}
