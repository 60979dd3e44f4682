package stage

import (
	"io"
	"io/fs"
	"os"
	"sync"

	"stagerun/internal/diag"
	"stagerun/replay"
)

// Replay is a recorded run, with all that is needed to play it again.
type Replay struct {
	name string
	file *replay.Replay
	// damage is why the file ends early, or nil.
	damage error
	// stage compiles the sources once, however often the replay is started.
	stage func() (*Stage, error)
	// music, if set, is the stage's folder.
	music fs.FS
}

// OpenReplay reads a replay file. One that is damaged or cut short still opens as far as it holds: see Damage.
func OpenReplay(path string) (*Replay, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, diag.Errorf(path, 0, "%s", diag.Reason(err))
	}
	defer file.Close()
	return ReadReplay(file, path)
}

// ReadReplay is OpenReplay for a stream. The name is for messages.
func ReadReplay(r io.Reader, name string) (*Replay, error) {
	file, err := replay.Read(r)
	if err != nil {
		err = diag.Errorf(name, 0, "%s", diag.Reason(err))
	}
	if file == nil {
		return nil, err
	}
	opened := &Replay{name: name, file: file, damage: err}
	opened.stage = sync.OnceValues(opened.loadStage)
	return opened, nil
}

// Damage says why the replay ends before its recording did, or is nil if it is whole.
func (r *Replay) Damage() error { return r.damage }

// Inputs is the keys held in each step.
func (r *Replay) Inputs() []Keys { return r.file.Inputs }

// Hashes is the low 32 bits of the run's Hash after each step.
func (r *Replay) Hashes() []uint32 { return r.file.Hashes }

// Options is what the run was started with.
func (r *Replay) Options() Options {
	s := r.file.Settings
	options := Options{
		Seed: &s.Seed, Difficulty: s.Difficulty, From: s.From, Set: s.Set, Invincible: s.Invincible, Idle: s.Idle,
		Power: s.Power, Lives: s.Lives, Bombs: s.Bombs, Health: s.Health,
	}
	options.Repaired = copyOf(r.file.Repaired)
	if s.From != "" {
		options.recorded = &recordedPractice{s.From, s.Practice}
	}
	return options
}

// Sources is the stage's files, by their paths from its folder.
func (r *Replay) Sources() map[string][]byte {
	files := make(map[string][]byte, len(r.file.Files))
	for _, file := range r.file.Files {
		files[file.Path] = file.Data
	}
	return files
}

// Stage loads the stage from the replay's own files, with the settings that it was recorded with.
func (r *Replay) Stage() (*Stage, error) { return r.stage() }

func (r *Replay) loadStage() (*Stage, error) {
	files := r.Sources()
	l := newLoader("", func(name string) ([]byte, error) {
		if data, ok := files[name]; ok {
			return data, nil
		}
		return nil, fs.ErrNotExist
	}, nil)
	l.recorded, l.readMusic = true, l.musicNear(r.name)
	if r.music != nil {
		l.readMusic = musicFrom(r.music)
	}
	l.load(r.file.Entry)
	s, err := l.result()
	if err == nil {
		err = s.timeline.Restore(r.file.Settings.Stage)
	}
	if err != nil {
		return nil, r.inside(err)
	}
	return s, nil
}

// Start makes the recorded run at tick 0. Step it with Inputs.
func (r *Replay) Start() (*Run, error) { return r.start(r.Options()) }

func (r *Replay) start(options Options) (*Run, error) {
	s, err := r.Stage()
	if err != nil {
		return nil, err
	}
	run, err := s.Start(options)
	if err != nil {
		return nil, r.inside(err)
	}
	return run, nil
}

// inside says that a problem is in the replay, not in a file on the disk.
func (r *Replay) inside(err error) error {
	problems := diag.All(err)
	if len(problems) == 0 {
		return diag.Errorf(r.name, 0, "%v", err)
	}
	last := problems[len(problems)-1]
	last.Notes = append(last.Notes, "in the sources inside "+r.name)
	return err
}

// Matches reports whether a run that has stepped with the replay's inputs has the recorded hash at its tick.
func (r *Replay) Matches(run *Run) bool {
	tick := run.Tick()
	return tick == 0 || tick <= len(r.file.Hashes) && r.file.Hashes[tick-1] == uint32(run.world.Digest.Chain)
}

// startOn makes the recorded run on other files. Their seed holds, unless the recording had overridden its own.
// So do their clock and entrance in practice, unless the recording began otherwise than its own files say.
func (r *Replay) startOn(s *Stage) (*Run, error) {
	options := r.Options()
	if own, err := r.Stage(); err == nil && own.timeline.Seed == *options.Seed {
		options.Seed = nil
	}
	if options.recorded != nil && r.beganAsPlanned() {
		options.recorded = &recordedPractice{options.From, s.practiceFor(options)}
	}
	run, err := s.Start(options)
	if err != nil {
		return nil, diag.Errorf(r.name, 0, "it was recorded with options that %s does not have: %v", s.folder+s.entry, err)
	}
	return run, nil
}

// playOut steps through the rest of some inputs.
func (r *Run) playOut(inputs []Keys) error {
	for r.Tick() < len(inputs) && !r.Done() {
		if err := r.Step(inputs[r.Tick()]); err != nil {
			return err
		}
	}
	return nil
}
