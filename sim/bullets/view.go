package bullets

import (
	"cmp"
	"slices"
	"strconv"

	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/formula"
	"stagerun/sim/scene"
)

// view changes nothing but the machine.
func (s *Store) view(b bullet, machine *formula.Machine) (view scene.Bullet) {
	s.fillView(&view, b, machine)
	return view
}

// fillView fills an empty view in place, which is much faster than copying a whole one.
func (s *Store) fillView(view *scene.Bullet, b bullet, machine *formula.Machine) {
	r, n, hostile, age := b.record(), b.numbers(), b.pool.rule.hostile(), int32(s.ctx.Moves)-b.record().born
	view.ID, view.Position, view.Velocity, view.Heading = r.id, b.position(b.i), b.velocity(b.i), b.heading(b.i)
	view.Speed, view.Radius, view.Length = b.speed[b.i], float32(n.Radius), float32(n.Length)
	view.Hostile, view.Harmful, view.Age, view.Origin = hostile, hostile && age >= 0 && r.flags&hasHit == 0, age, r.origin
	view.Look = r.look.Unpack()
	if !b.hasPlainLooks() {
		looks := s.looksOf(b, machine)
		view.Look, view.Style = looks.Look, looks.Style
	}
}

// All visits the live bullets in spawn order, without lasers.
func (s *Store) All(yield func(scene.Bullet) bool) {
	machine := &formula.Machine{}
	for _, at := range s.directory.all() {
		if b := s.at(at); !b.pool.rule.laser && !yield(s.view(b, machine)) {
			return
		}
	}
}

// AppendSeen appends what All visits, merged with the bullets whose last move was in the last step.
func (s *Store) AppendSeen(out []scene.Bullet) []scene.Bullet {
	machine := &formula.Machine{}
	out = slices.Grow(out, s.count+len(s.endedBullets))
	ended := slices.SortedFunc(slices.Values(s.endedBullets), func(a, b scene.Bullet) int { return cmp.Compare(a.ID, b.ID) })
	for id, at := range s.directory.all() {
		for len(ended) > 0 && ended[0].ID < id {
			out, ended = append(out, ended[0]), ended[1:]
		}
		if b := s.at(at); !b.pool.rule.laser {
			out = append(out, scene.Bullet{})
			s.fillView(&out[len(out)-1], b, machine)
		}
	}
	return append(out, ended...)
}

// Columns visits the hostile bullets a block at a time.
func (s *Store) Columns(yield func(scene.Columns) bool) {
	for _, b := range s.blocks {
		if b == nil || b.count == 0 || !b.pool.rule.hostile() {
			continue
		}
		n, m := b.count, &b.pool.motion
		c := scene.Columns{
			X: b.x[:n], Y: b.y[:n], HeadingX: b.dirX[:n], HeadingY: b.dirY[:n], Speed: m.speeds(b)[:n],
			Radius: b.largestReach(), Delayed: b.pool.mode.is(waiting),
		}
		if m.drifts {
			c.DriftX, c.DriftY = b.driftX[:n], b.driftY[:n]
		}
		if !yield(c) {
			return
		}
	}
}

// Lasers visits the live lasers in spawn order. The points of one last until the next is visited.
func (s *Store) Lasers(yield func(scene.Laser) bool) {
	ends, machine := make([]Vec, 0, 2), &formula.Machine{}
	for _, l := range s.lasers {
		if b, ok := s.find(l.id); ok && !yield(s.viewLaser(l, b, ends, machine)) {
			return
		}
	}
}

// EndedLasers is those whose life ended with the last step.
func (s *Store) EndedLasers() []scene.Laser { return s.endedLasers }

// viewLaser appends to ends the points of a laser that has no trail.
func (s *Store) viewLaser(l *laser, head bullet, ends []Vec, machine *formula.Machine) scene.Laser {
	points := l.trail[l.start:]
	if l.kind.Beam.Form == scene.Straight {
		points = append(ends, l.head, l.tip()) //nolint:gocritic // The caller lends the memory.
	} else if len(points) == 0 {
		points = append(ends, l.tip(), l.head) //nolint:gocritic // As above.
	}
	view := scene.Laser{Bullet: s.view(head, machine), Form: l.kind.Beam.Form, Points: points, Width: l.radius}
	view.Harmful, view.Length = s.isHarmful(l), 0
	return view
}

// Inspect is false for a dead bullet. While time is stopped, a bullet has no velocity.
func (s *Store) Inspect(id scene.ID) (scene.Detail, bool) {
	b, ok := s.find(id)
	if !ok {
		return scene.Detail{}, false
	}
	rule, machine := b.pool.rule, &formula.Machine{}
	view := s.view(b, machine)
	if s.wasHeld {
		view.Velocity = Vec{}
	}
	return scene.Detail{
		Bullet: view, Angle: detmath.WrapDeg(s.angleOf(b)), Fields: s.fields(b), Values: b.shownValues(), Start: b.shownStart(),
		IsLaser: rule.laser, IsEmitter: rule.Emitter, Grazed: b.record().flags&grazed != 0,
	}, true
}

// fields lists the fields of a bullet's kind that are not at their defaults, as they are now.
func (s *Store) fields(b bullet) (fields []scene.Field) {
	r := new(*b.pool.rule)
	r.Numbers = *b.numbers()
	for _, trait := range (&Kind{Rule: *r}).Traits() {
		value := strconv.FormatFloat(trait.Value, 'g', -1, 32)
		switch trait.Name {
		case "walls":
			value = "bounce"
		case "edge":
			value = EdgeNames[r.Edge]
		case "harmless", "immune", "pierce", "emitter":
			value = "yes"
		}
		if trait.Value != trait.Default {
			fields = append(fields, scene.Field{Name: trait.Name, Value: value})
		}
	}
	for i, program := range []*formula.Program{r.Steer, r.Place} {
		if program != nil {
			fields = append(fields, scene.Field{Name: [...]string{"steer", "place"}[i], Value: "a formula"})
		}
	}
	if b.own != nil && b.own[b.i].diesAt > 0 {
		fields = append(fields, scene.Field{Name: "life", Value: strconv.Itoa(int(b.own[b.i].diesAt) - s.ctx.Moves)})
	}
	return fields
}

func (b bullet) shownValues() []scene.Field {
	return b.slotFields(firstValueSlot, b.pool.rule.Values...)
}

func (b bullet) shownStart() []scene.Field {
	if b.pool.rule.stride == 0 {
		return nil
	}
	return b.slotFields(startXSlot, "start_x", "start_y", "start_angle", "index")
}

// slotFields names the slots of its row from one on.
func (b bullet) slotFields(first int, names ...string) (fields []scene.Field) {
	for i, name := range names {
		fields = append(fields, scene.Field{Name: name, Value: strconv.FormatFloat(b.row(b.i)[first+i], 'g', -1, 32)})
	}
	return fields
}

// Fingerprint differs between two live bullets whose fields differ, and is far quicker than Inspect.
func (s *Store) Fingerprint(id scene.ID) uint64 {
	b, _ := s.find(id)
	n, r := b.numbers(), b.pool.rule
	digest := base.DigestOf(b.digest(), float64(float32(detmath.WrapDeg(s.angleOf(b)))), n.Radius, n.Length, n.Turn, n.Accel, n.Drag,
		n.MinSpeed, n.MaxSpeed, n.AccelX, n.AccelY, n.Homing, n.Damage, float64(r.Edge), float64(r.Bounces),
		base.Number(r.Harmless), base.Number(r.Immune), base.Number(r.Pierce), base.Number(r.BouncesOffWalls))
	for i := firstValueSlot; i < r.stride; i++ {
		digest = base.DigestOf(digest, 1, b.row(b.i)[i])
	}
	if b.own != nil {
		digest = base.DigestOf(digest, float64(b.own[b.i].diesAt))
	}
	return digest
}

// Count is how many are alive, of every sort.
func (s *Store) Count() int { return s.count }

// Hostile counts the hostile bullets that are alive, and all that were fired. Unlike a Census, it stays in registers.
func (s *Store) Hostile() (alive int, spawned int64) { return s.hostile, s.spawned }

// Census counts the hostile bullets and the lasers.
func (s *Store) Census() scene.Census {
	return scene.Census{Bullets: s.hostile, Spawned: s.spawned, Pooled: s.count, Lasers: len(s.lasers)}
}

// IsClear reports whether no steps are running and nothing could hurt the player. If spared is set, what it names does not count.
func (s *Store) IsClear(spared func(scene.Origin) bool) bool {
	if spared == nil && (s.hostile > 0 || s.runners.live() > 0) {
		return false
	}
	for _, b := range s.blocks {
		if b == nil {
			continue
		}
		rule := b.pool.rule
		for i := 0; i < b.count && (rule.stride > 0 || !rule.Harmless); i++ {
			hasSteps := rule.stride > 0 && b.row(i)[runnerSlot] != 0
			if (hasSteps || !rule.Harmless && !rule.Emitter) && (spared == nil || !spared(b.records[i].origin)) {
				return false
			}
		}
	}
	return true
}
