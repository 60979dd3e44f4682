package stage

import (
	"errors"
	"fmt"

	"stagerun/replay"
	"stagerun/replay/input"
	"stagerun/script"
	"stagerun/sim"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// Keys is the set of keys held in one tick.
type Keys = input.Keys

// The keys.
const (
	Left  = input.Left
	Right = input.Right
	Up    = input.Up
	Down  = input.Down
	Focus = input.Focus
	Shoot = input.Shoot
	Bomb  = input.Bomb
)

// Run is one play of a stage.
type Run struct {
	// OnMark, if set, is told of each event, phase, hit and bomb as it happens.
	OnMark func(Mark)

	stage   *Stage
	options Options
	resolved
	world    *sim.World
	host     *script.Host
	director director
	recorder *Recorder
	hashes   hashLog

	// outcome is empty until the stage has come to one.
	outcome string
	err     error
	// whole is the result at the last whole tick, which an error in mid-step leaves alone.
	whole Result
	// lastTouch is the tick after the last step in which being invincible made a difference, or would have.
	lastTouch int
	// spared is the first tick of each idle stretch that has had such a step. Copies share it.
	spared []int
}

// Result is what a run has come to so far.
type Result struct {
	// Outcome is "cleared" or "game_over". For a run that has not come to either, it is "tick_limit".
	Outcome string `json:"outcome"`
	Ticks   int    `json:"ticks"`
	Hash    Hash   `json:"hash"`
	// Spawned, PeakBullets and BulletTicks count hostile bullets. BulletTicks sums those alive over the ticks.
	Spawned     int64 `json:"spawned"`
	PeakBullets int   `json:"peak_bullets"`
	BulletTicks int64 `json:"bullet_ticks"`
	Hits        int   `json:"hits"`
	Grazes      int   `json:"grazes"`
	Score       int64 `json:"score"`
}

// Hash is the chained hash of every tick of a run.
type Hash uint64

func (h Hash) String() string { return fmt.Sprintf("%016x", uint64(h)) }

// MarshalText gives hexadecimal, as many JSON readers round large numbers.
func (h Hash) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// Start makes a run at tick 0. Its error is an OptionError.
func (s *Stage) Start(options Options) (*Run, error) {
	settled, err := options.resolve(s.timeline)
	if err != nil {
		return nil, OptionError{err}
	}
	if recorded := options.recorded; recorded != nil && recorded.from == options.From {
		settled.practice = recorded.Practice
	} else if start, ok := settled.schedule.Practiced(); ok {
		settled.practice = s.planPractice(options, settled)
		if settled.power == nil && !settled.timeline.IsOpening(start, settled.difficulty) {
			settled.power = new(scene.MaxPower)
		}
	}
	r, err := s.newRun(options, settled)
	if err != nil {
		return nil, OptionError{err}
	}
	r.director.entrance = s.entranceOf(options, settled)
	return r, nil
}

func (s *Stage) newRun(options Options, settled resolved) (*Run, error) {
	settings, err := settled.worldSettings()
	if err != nil {
		return nil, err
	}
	settings.Invincible = options.Invincible

	r := &Run{stage: s, options: options, resolved: settled, world: sim.New(settings)}
	r.world.KeepsMoves = s.mentions("velocity")
	r.host = script.NewHost(r.world, r.hostConfig())
	r.director = director{Run: r, playing: map[*script.Event]*playing{}}
	r.director.tracks[0].Music = r.openingMusic()
	return r, nil
}

func (r *Run) hostConfig() script.Config {
	config := r.stage.scriptConfig(r.seed, r.difficulty)
	config.Print, config.Clock = r.options.Print, r.practice.Clock
	return config
}

// Step advances the run one tick with some keys held. Once the run is Done it does nothing, and repeats its error.
func (r *Run) Step(keys Keys) error {
	if r.Done() {
		return r.err
	}
	w := r.world
	if err := r.stepWorld(keys & input.All); err != nil {
		var fault *base.Fault
		if errors.As(err, &fault) {
			err = r.host.Explain(fault, r.stage.entry)
		}
		r.err = r.stage.located(err)
		return r.err
	}
	alive, spawned := w.Bullets.Hostile()
	result := &r.whole
	result.Ticks, result.Hash, result.Spawned = w.Tick, Hash(w.Digest.Chain), spawned
	result.PeakBullets = max(result.PeakBullets, alive)
	result.BulletTicks += int64(alive)
	result.Hits, result.Grazes, result.Score = w.Player.Hits, w.Player.Grazes, w.Player.Score
	if r.hashes.kept {
		r.hashes.add(w)
	}
	if r.recorder != nil {
		r.err = r.recorder.tick(w, r.Result())
	}
	return r.err
}

// Done reports whether the stage is cleared, the game is over, a step has failed, or 24 hours have been played.
func (r *Run) Done() bool { return r.outcome != "" || r.err != nil || r.world.Tick >= input.MaxTicks }

// Tick is the number of steps made.
func (r *Run) Tick() int { return r.world.Tick }

// Duration is the tick at which the stage ends, or 0 if it has no fixed end.
func (r *Run) Duration() int { return r.schedule.Duration() }

// Result is as of the last whole tick.
func (r *Run) Result() Result {
	result := r.whole
	if result.Outcome = r.outcome; r.outcome == "" {
		result.Outcome = replay.TickLimit
	}
	return result
}

// Unmet gives the expectations of the stage file that the result fails, or nil.
func (r *Run) Unmet() error {
	result := r.Result()
	return r.stage.located(r.timeline.Expect.Check(result.Outcome, result.Hits, result.Score, result.PeakBullets).Err())
}

// Options is what the run was started with, with its seed and difficulty filled in.
func (r *Run) Options() Options {
	options, seed := r.options, r.seed
	options.Seed, options.Difficulty = &seed, r.difficulty.String()
	return options
}
