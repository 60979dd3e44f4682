package sim

// Boss is the state of the fight under way. Its zero value is no fight.
type Boss struct {
	// ID is the boss's enemy.
	ID    ID
	Title string
	// Phase is the phase under way. Between phases its Name is empty.
	Phase Phase
	// Started is the tick at which the phase began.
	Started int
	// Spoiled is true once the player has been hit or has bombed in this phase.
	Spoiled bool
}

// Phase is one part of a boss fight.
type Phase struct {
	Name string
	// Left is how many phases follow this one.
	Left int
	// Health is 0 if the boss cannot be hurt, and Ticks is 0 if there is no timeout.
	Health float64
	Ticks  int
	Bonus  int64
}

// BeginFight is a command that makes an enemy the boss: it survives at no health, and never leaves by itself.
func (w *World) BeginFight(id ID, title string) {
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.BeginFight(id, title) })
	}
	w.Boss = Boss{ID: id, Title: title}
}

// Stance is where an enemy is, how it moves and how it looks, with its eases dated from the present.
type Stance struct {
	position                           Vec
	speed, angle                       float64
	speedRamp, angleRamp, xRamp, yRamp ramp
	look                               Look
}

// Stance is that of a live enemy.
func (w *World) Stance(e *Enemy) Stance {
	s := Stance{e.Position, e.speed, e.angle, e.speedRamp, e.angleRamp, e.xRamp, e.yRamp, e.Look}
	return s.later(-w.moves)
}

func (s Stance) later(ticks int) Stance {
	for _, r := range []*ramp{&s.speedRamp, &s.angleRamp, &s.xRamp, &s.yRamp} {
		r.start += int32(ticks)
	}
	return s
}

// SetStance is a command that gives an enemy all of a stance, which may come from another world.
func (w *World) SetStance(id ID, s Stance) {
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.SetStance(id, s) })
	}
	if e := w.Enemy(id); e != nil {
		dated := s.later(w.moves)
		e.Position, e.previous, e.speed, e.angle, e.Look = s.position, s.position, s.speed, s.angle, s.look
		e.speedRamp, e.angleRamp, e.xRamp, e.yRamp = dated.speedRamp, dated.angleRamp, dated.xRamp, dated.yRamp
	}
}

// SetAngleAndLook is a command that gives an enemy only those parts of a stance, and stops its turning.
func (w *World) SetAngleAndLook(id ID, s Stance) {
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.SetAngleAndLook(id, s) })
	}
	if e := w.Enemy(id); e != nil {
		e.angle, e.angleRamp, e.Look = s.angle, ramp{}, s.look
	}
}

// SetHealth is a command that gives an enemy some health, so that it can be hurt.
func (w *World) SetHealth(id ID, health float64) {
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.SetHealth(id, health) })
	}
	if e := w.Enemy(id); e != nil {
		e.Health = health
	}
}

// BeginPhase is a command that gives the boss its health for a phase.
func (w *World) BeginPhase(phase Phase) {
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.BeginPhase(phase) })
	}
	w.Boss.Phase, w.Boss.Started, w.Boss.Spoiled = phase, w.Tick, w.Bomb.Left > 0
	if e := w.Enemy(w.Boss.ID); e != nil {
		e.Health = phase.Health
	}
}

// IsBeaten reports whether the boss has lost the health of its phase, or has been removed.
func (w *World) IsBeaten() bool {
	e := w.Enemy(w.Boss.ID)
	return e == nil || w.Boss.Phase.Health > 0 && e.Health == 0
}

// IsTimedOut reports whether the step under way is the last that the phase's timeout allows.
func (w *World) IsTimedOut() bool {
	return w.Boss.Phase.Ticks > 0 && w.Tick+1-w.Boss.Started >= w.Boss.Phase.Ticks
}

// EndPhase is a command that removes every bullet and laser, and pays the bonus if the phase was captured:
// beaten, or for one without health outlasted, with no hit and no bomb.
func (w *World) EndPhase() (captured bool) {
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.EndPhase() })
	}
	boss, s := &w.Boss, &w.bullets
	captured = !boss.Spoiled && w.Enemy(boss.ID) != nil && (w.IsBeaten() || boss.Phase.Health == 0 && w.IsTimedOut())
	w.Player.Score += int64(clearScore * s.hostile)
	w.work.found = w.work.found[:0]
	for id := range s.directory.all() {
		w.work.found = append(w.work.found, id)
	}
	for _, id := range w.work.found {
		if b, _ := s.find(id); !b.pool.rule.Emitter {
			w.cancel(s, b)
		}
	}
	if captured {
		w.Player.Score += boss.Phase.Bonus
	}
	if e := w.Enemy(boss.ID); e != nil {
		e.Health = 0
		if captured {
			w.spark(CaptureSpark, e.Position, e.Look)
		}
	}
	boss.Phase = Phase{Left: boss.Phase.Left}
	return captured
}

// EndFight is a command that removes the boss.
func (w *World) EndFight() {
	if w.Journal != nil {
		w.Journal.add((*World).EndFight)
	}
	if e := w.Enemy(w.Boss.ID); e != nil {
		w.spark(BlastSpark, e.Position, e.Look)
		w.removeEnemy(e)
	}
	w.Boss = Boss{}
}
