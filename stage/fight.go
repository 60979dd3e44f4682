package stage

import (
	"stagerun/internal/diag"
	"stagerun/script"
	"stagerun/sim/base"
	"stagerun/sim/rules"
	"stagerun/sim/scene"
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
	// reached is the index in the boss's phases after that of the last to start.
	reached int
	// snapshot is how the entrance left the boss, once hasSnapshot. Every phase starts with its angle, fields and look.
	snapshot    rules.Snapshot
	hasSnapshot bool
}

func (s *Stage) bossLook(boss *timeline.Boss) (looks base.Looks, problems diag.List) {
	shape, err := script.ParseShape(boss.Shape, s.spriteNames())
	if boss.Shape == "" {
		shape = scene.Sigil
	} else if err != nil {
		problems = append(problems, diag.Errorf(s.entry, boss.ShapeLine, "%v", err))
	}
	var color *scene.Color
	if boss.Color != "" {
		chosen, err := script.ParseColor(boss.Color)
		if color = &chosen; err != nil {
			problems = append(problems, diag.Errorf(s.entry, boss.ColorLine, "%v", err))
		}
	}
	return script.BossLooks(shape, color, boss.Radius), problems
}

func (f *fight) home() scene.Vec {
	return scene.Vec{X: float32(f.Event.Boss.X), Y: float32(f.Event.Boss.Y)}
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
	if boss := d.world.Enemies.Find(d.world.Boss.ID); boss != nil && !f.hasSnapshot {
		f.snapshot, f.hasSnapshot = d.world.Enemies.Snapshot(boss), true
	}
	phase := f.phases[0]
	f.inPhase = true
	for &f.Event.Boss.Phases[f.reached] != phase {
		f.reached++
	}
	f.reached++
	d.remember(reachedPhase, f.Start, f.reached)
	share := 1.0
	if f.reached-1 == f.Phase && d.options.Health > 0 {
		share = d.options.Health
	}
	d.world.BeginPhase(scene.Phase{
		Name: phase.Name, Left: len(f.phases) - 1, Health: phase.Health[d.difficulty], Ticks: phase.Duration, Bonus: phase.Bonus,
		DamageRate: phase.DamageRate, BombRate: phase.BombRate, Drops: phase.Drops,
		ClearsToItems: phase.ClearTo >= 0, ClearItem: scene.ItemKind(max(phase.ClearTo, 0)),
	}, share)
	d.playMusic(phase.Music)
	d.mark(Mark{Kind: PhaseStarted, Tick: d.world.Tick, Name: phase.Name, Repeat: f.Repeat})
	f.script, err = d.startPattern(&phase.Part, f.Repeat)
	return err
}

func (d *director) enter(f *fight) (err error) {
	event, boss, w := f.Event, f.Event.Boss, d.world
	f.entered = true
	d.begin(f.playing)
	f.listPhases(max(f.Phase, 0), d.difficulty)

	practice := f.Phase >= 0
	look, _ := d.stage.bossLook(boss)
	at := f.home()
	if !practice {
		at.Y = float32(w.Settings.Height/2) + float32(2*boss.Radius)
	}
	origin := d.host.Origin(script.Site{Event: event.Name, Path: d.stage.entry})
	id := w.Enemies.Spawn(rules.NewEnemyKind(boss.Radius, look), base.Pose{Position: at}, origin).First
	w.BeginFight(id, boss.Title)
	if practice {
		d.skipEntrance(f)
		return nil
	}
	w.Enemies.Move(id, f.home(), base.Ease{Ticks: bossPause, Curve: base.EaseOut})
	if f.resumeAt = w.Tick + bossPause; event.Pattern != "" {
		f.script, err = d.startPattern(&event.Part, f.Repeat)
	}
	return err
}

// listPhases makes those that are played, from an index on, the ones still to end.
func (f *fight) listPhases(first int, difficulty timeline.Difficulty) {
	f.phases = nil
	for i, all := first, f.Event.Boss.Phases; i < len(all); i++ {
		if all[i].On(difficulty) {
			f.phases = append(f.phases, &all[i])
		}
	}
}

// skipEntrance makes the boss as a full run has it at the practiced phase.
func (d *director) skipEntrance(f *fight) {
	if d.entrance == nil {
		return
	}
	w := d.world
	for _, shared := range d.entrance.shared {
		w.Share(shared)
	}
	if f.SkipsPhases(d.difficulty) {
		w.Enemies.Restore(w.Boss.ID, d.entrance.snapshot)
	} else {
		w.Enemies.SetSnapshot(w.Boss.ID, d.entrance.snapshot)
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
	d.cueTimer()
	w := d.world
	if f.inPhase && (w.IsBeaten() || w.IsTimedOut()) {
		d.endPhase(f)
		w.Enemies.Move(w.Boss.ID, f.home(), base.Ease{Ticks: bossPause, Curve: base.Smooth})
		if len(f.phases) > 0 {
			w.Enemies.Restore(w.Boss.ID, f.snapshot)
		}
		f.resumeAt = w.Tick + 1 + bossPause
	}
	if f.entered && (len(f.phases) == 0 || w.Enemies.Find(w.Boss.ID) == nil) {
		d.endFight(f)
	}
}

func (d *director) endPhase(f *fight) {
	d.stopScript(f)
	result := scene.PhaseResult{Name: f.phases[0].Name, Started: d.world.Boss.Started, Ended: d.world.Tick + 1, Bonus: f.phases[0].Bonus}
	result.Captured = d.world.EndPhase()
	d.phases = &endedPhase{result, d.phases}
	d.mark(Mark{Kind: PhaseEnded, Tick: d.world.Tick + 1, Name: f.phases[0].Name, Repeat: f.Repeat, Captured: result.Captured})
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
