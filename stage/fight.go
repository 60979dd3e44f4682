package stage

import (
	"stagerun/collision"
	"stagerun/internal/diag"
	"stagerun/script"
	"stagerun/sim"
	"stagerun/timeline"
)

// A boss takes this long to fly in, and to return to its place between phases.
const bossPause = 60

// fight is a boss event. Its script is the entrance, and then each phase in turn.
type fight struct {
	*playing
	entered, inPhase bool
	// phases is those still to end, and resumeAt the earliest tick for the next.
	phases   []*timeline.Phase
	resumeAt int
	// stance is how the entrance left the boss, once hasStance. Every phase starts with its angle and look.
	stance    sim.Stance
	hasStance bool
}

func (s *Stage) bossLook(boss *timeline.Boss) (look sim.Look, problems diag.List) {
	style := sim.Restyle{Shape: boss.Shape != "", Color: boss.Color != ""}
	var err error
	if style.Shape {
		if style.To.Shape, err = script.ParseShape(boss.Shape, s.spriteNames()); err != nil {
			problems = append(problems, diag.Errorf(s.entry, boss.ShapeLine, "%v", err))
		}
	}
	if style.Color {
		if style.To.Color, err = script.ParseColor(boss.Color); err != nil {
			problems = append(problems, diag.Errorf(s.entry, boss.ColorLine, "%v", err))
		}
	}
	return script.EnemyLook(style, sim.Sigil, boss.Radius), problems
}

func (f *fight) home() sim.Vec {
	return sim.Vec{X: float32(f.Event.Boss.X), Y: float32(f.Event.Boss.Y)}
}

func (d *director) advanceFight(f *fight) (err error) {
	if !f.entered {
		if err = d.enter(f); err != nil {
			return err
		}
	}
	if f.inPhase || len(f.phases) == 0 || d.world.Tick < f.resumeAt || f.script != nil && f.script.Busy() {
		return nil
	}
	d.stopScript(f)
	if boss := d.world.Enemy(d.world.Boss.ID); boss != nil && !f.hasStance {
		f.stance, f.hasStance = d.world.Stance(boss), true
	}
	phase := f.phases[0]
	f.inPhase = true
	d.world.BeginPhase(sim.Phase{Name: phase.Name, Left: len(f.phases) - 1, Health: phase.Health, Ticks: phase.Duration, Bonus: phase.Bonus})
	d.mark(Mark{Kind: PhaseStarted, Tick: d.world.Tick, Name: phase.Name, Repeat: f.Repeat})
	f.script, err = d.startPattern(&phase.Part, f.Repeat)
	return err
}

func (d *director) enter(f *fight) (err error) {
	event, boss, w := f.Event, f.Event.Boss, d.world
	f.entered = true
	d.begin(f.playing)
	for i := max(f.Phase, 0); i < len(boss.Phases); i++ {
		if boss.Phases[i].On(d.difficulty) {
			f.phases = append(f.phases, &boss.Phases[i])
		}
	}

	practice := f.Phase >= 0
	look, _ := d.stage.bossLook(boss)
	at := f.home()
	if !practice {
		at.Y = float32(w.Settings.Height/2) + float32(2*boss.Radius)
	}
	origin := d.host.Origin(script.Site{Event: event.Name, EventLine: event.Line, Path: d.stage.entry, Line: event.Line})
	id := w.Spawn(&sim.EnemyKind{Hull: collision.NewCircle(float32(boss.Radius)), Look: look}, sim.Pose{Position: at}, origin).First
	w.BeginFight(id, boss.Title)
	if practice {
		d.skipEntrance(f)
		return nil
	}
	w.Move(id, f.home(), sim.Ease{Ticks: bossPause, Curve: sim.EaseOut})
	if f.resumeAt = w.Tick + bossPause; event.Pattern != "" {
		f.script, err = d.startPattern(&event.Part, f.Repeat)
	}
	return err
}

// skipEntrance makes the boss as a full run has it at the practiced phase.
func (d *director) skipEntrance(f *fight) {
	switch w := d.world; {
	case d.entrance == nil:
	case f.SkipsPhases(d.difficulty):
		w.SetAngleAndLook(w.Boss.ID, *d.entrance)
	default:
		w.SetStance(w.Boss.ID, *d.entrance)
	}
}

func (d *director) stopScript(f *fight) {
	if f.script != nil {
		d.host.Cut(f.script)
		f.script = nil
	}
}

// judgeFight ends a phase that has run out of health or time, and the fight after its last.
func (d *director) judgeFight(f *fight) {
	w := d.world
	if f.inPhase && (w.IsBeaten() || w.IsTimedOut()) {
		d.endPhase(f)
		w.Move(w.Boss.ID, f.home(), sim.Ease{Ticks: bossPause, Curve: sim.Smooth})
		if len(f.phases) > 0 {
			w.SetAngleAndLook(w.Boss.ID, f.stance)
		}
		f.resumeAt = w.Tick + 1 + bossPause
	}
	if f.entered && (len(f.phases) == 0 || w.Enemy(w.Boss.ID) == nil) {
		d.endFight(f)
	}
}

func (d *director) endPhase(f *fight) {
	d.stopScript(f)
	d.mark(Mark{Kind: PhaseEnded, Tick: d.world.Tick + 1, Name: f.phases[0].Name, Repeat: f.Repeat, Captured: d.world.EndPhase()})
	f.inPhase, f.phases = false, f.phases[1:]
}

func (d *director) endFight(f *fight) {
	if f.inPhase {
		d.endPhase(f)
	}
	d.stopScript(f)
	d.world.EndFight()
	d.end(f.playing)
	d.fights = d.fights[1:]
}
