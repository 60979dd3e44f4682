package stage

import (
	"cmp"
	"errors"
	"io"

	"stagerun/collision"
	"stagerun/replay"
	"stagerun/script"
	"stagerun/sim/scene"
	"stagerun/timeline"
)

// Options is how to run a stage. The zero value runs it as its file says, on normal.
type Options struct {
	// Seed, if set, replaces the stage's seed.
	Seed *uint64
	// Difficulty is "easy", "normal", "hard" or "lunatic".
	Difficulty string
	// From names the event or phase at which to start.
	From string
	// Power, Lives and Bombs, if set, replace those that the stage gives the player.
	// Without Power, practice of any but the stage's opening starts at full power.
	Power, Lives, Bombs *int
	// Health, if above 0, is the share of its health, up to 1, with which the phase that From names starts.
	Health float64
	// Set holds KEY=VALUE assignments to the args of the events.
	Set []string
	// Invincible counts hits, but the player and the bullet both carry on.
	Invincible bool
	// Idle makes the player invincible in some stretches only. The window sets it while nobody is at the keys.
	Idle Idle

	// Repaired, if set, goes into the header of a recording. It changes no result.
	Repaired *Repair
	// Broadphase is "auto", "quadtree" or "scan". It changes no result.
	Broadphase string
	// Tree says how far the quadtree divides, where it is not 0. It changes no result.
	Tree collision.Settings
	// Print receives what scripts print. If it is nil, that is dropped.
	Print io.Writer

	// recorded, if set, is how a replay's practice began. It holds while From is the same.
	recorded *recordedPractice
}

// OptionError says that an option does not fit the stage.
type OptionError struct{ error }

// resolved is Options, checked against a stage.
type resolved struct {
	timeline   *timeline.Stage
	schedule   *timeline.Schedule
	seed       uint64
	difficulty timeline.Difficulty
	broadphase collision.Mode
	tree       collision.Settings
	// power, lives and bombs are set where they replace the stage's.
	power, lives, bombs *int
	practice            replay.Practice
}

func (o *Options) resolve(stage *timeline.Stage) (r resolved, err error) {
	if err := o.Idle.Validate(); err != nil {
		return r, err
	}
	r.seed, r.difficulty = stage.Seed, timeline.Normal
	if o.Seed != nil {
		r.seed = *o.Seed
	}
	if o.Difficulty != "" {
		if r.difficulty, err = timeline.ParseDifficulty(o.Difficulty); err != nil {
			return r, err
		}
	}
	if o.Broadphase != "" {
		if r.broadphase, err = collision.ParseMode(o.Broadphase); err != nil {
			return r, err
		}
	}
	if r.timeline, err = stage.WithSet(o.Set); err != nil {
		return r, err
	}
	r.power, r.lives, r.bombs, r.tree = o.Power, o.Lives, o.Bombs, o.Tree
	r.schedule, err = timeline.NewSchedule(r.timeline, r.difficulty, o.From)
	if err != nil || o.Health == 0 {
		return r, err
	}
	if start, _ := r.schedule.Practiced(); start.Event == nil || start.Phase < 0 || start.Event.Boss.Phases[start.Phase].Health[r.difficulty] == 0 {
		return r, errors.New("--health needs --from with a phase that has health")
	}
	if !(o.Health > 0 && o.Health <= 1) {
		return r, errors.New("--health is a share above 0 and up to 1, such as 0.4 or 40%")
	}
	return r, nil
}

// worldSettings is the stage's settings, with the options in place of its own.
func (r *resolved) worldSettings() (scene.Settings, error) {
	stage := *r.timeline
	for _, stock := range []struct {
		key   string
		count *int
	}{{"power", r.power}, {"lives", r.lives}, {"bombs", r.bombs}} {
		if stock.count == nil {
			continue
		}
		if err := stage.SetStock(stock.key, *stock.count); err != nil {
			return scene.Settings{}, err
		}
	}
	settings := worldSettings(&stage)
	settings.Broadphase, settings.Tree = r.broadphase, r.tree
	return settings, nil
}

func worldSettings(stage *timeline.Stage) scene.Settings {
	field, player := stage.Field, stage.Player
	return scene.Settings{
		Width: float32(field.Width), Height: float32(field.Height), Margin: float32(field.Margin),
		Start: scene.Vec{X: float32(player.X), Y: float32(player.Y)},
		Speed: float32(player.Speed), FocusSpeed: float32(player.FocusSpeed),
		HitRadius: float32(player.HitRadius), GrazeRadius: float32(player.GrazeRadius), CollectLine: float32(player.CollectLine),
		Lives: player.Lives, Bombs: player.Bombs, Power: player.Power,
		Invulnerable: player.Invulnerable, Deathbomb: player.Deathbomb,
	}
}

func (s *Stage) scriptConfig(seed uint64, difficulty timeline.Difficulty) script.Config {
	return script.Config{
		Seed: seed, Difficulty: int(difficulty), LineOf: s.timeline.LineOf, Shared: s.timeline.Shared,
		Sprites: s.spriteNames(), Sounds: s.soundNames(), Resolve: s.resolve, StagePath: s.stageFile(),
	}
}

func (s *Stage) patternOf(part *timeline.Part, repeat int) script.Pattern {
	return script.Pattern{
		Name: part.Name, RandomKey: cmp.Or(part.RandomKey, part.Name), Repeat: repeat, Chunk: s.chunks[part.Pattern], Args: part.Args, IsPlayers: part.IsPlayers,
	}
}
