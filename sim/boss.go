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
