package stage

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"slices"

	"stagerun/sim/bullets"
)

// Comparison is two runs side by side: a replay and today's files, or two replays.
type Comparison struct {
	// Files lists those that differ, whether or not that changed the run.
	Files []FileChange `json:"files,omitempty"`
	// Difference is nil if the runs have the same state at every tick.
	Difference *Difference `json:"difference,omitempty"`
	Before     Ending      `json:"before"`
	After      Ending      `json:"after"`
	// Explanation is filled in only by an Explainer.
	Explanation Explanation `json:"-"`
}

// FileChange is a file that was "added", "removed" or "changed". Line is the first that differs.
type FileChange struct {
	File   string `json:"file"`
	Change string `json:"change"`
	Line   int    `json:"line,omitempty"`
}

// Ending is what one of two compared runs came to.
type Ending struct {
	Result
	// Hit is its first hit from the difference on, if it has one.
	Hit *Mark `json:"hit,omitempty"`
	// HitCalls is the call stack that made what hit. It is a pointer so that endings can be compared.
	HitCalls *Calls `json:"hit_calls,omitempty"`
	// Error is that of a script, if one stopped it.
	Error string `json:"error,omitempty"`
}

// side is one of two compared runs.
type side struct {
	*Run
	inputs []Keys
	// fired and hit, the first one, are those of the last step.
	fired []bullets.Firing
	hit   *Mark
	// log, if set, receives each step.
	log *stateLog
}

func newSide(run *Run, inputs []Keys) *side {
	s := &side{Run: run, inputs: inputs}
	run.KeepCalls()
	run.world.Bullets.OnFire = func(firing bullets.Firing) { s.fired = append(s.fired, firing) }
	run.world.Shots.OnFire = run.world.Bullets.OnFire
	run.OnMark = func(mark Mark) {
		if mark.Kind == PlayerHit && s.hit == nil {
			s.hit = new(mark)
		}
	}
	return s
}

// step is false if the run has ended or fails.
func (s *side) step() bool {
	s.fired, s.hit = s.fired[:0], nil
	if s.Tick() == len(s.inputs) || s.Done() {
		return false
	}
	err := s.Step(s.inputs[s.Tick()])
	if s.log != nil {
		*s.log = append(*s.log, s.state())
	}
	return err == nil
}

func (s *side) playOut() (ending Ending) {
	for more := true; more; more = s.step() {
		ending.Hit = cmp.Or(ending.Hit, s.hit)
	}
	if ending.Hit != nil {
		if calls := s.Calls(ending.Hit.Origin); calls != nil {
			ending.HitCalls = &calls
		}
	}
	if ending.Result = s.Result(); s.err != nil {
		ending.Error = s.err.Error()
	}
	return ending
}

// Against plays the replay's inputs on a stage, beside the replay's own files.
// The error is a *Desync if those files themselves differ from the recorded hashes, before the stage differs from them.
func (r *Replay) Against(s *Stage) (*Comparison, error) { return r.against(s, nil, nil) }

func (r *Replay) against(s *Stage, beforeLog, afterLog *stateLog) (*Comparison, error) {
	before, err := r.Start()
	if err != nil {
		return nil, err
	}
	after, err := r.startOn(s)
	if err != nil {
		return nil, err
	}
	faithful := true
	first, second := newSide(before, r.Inputs()), newSide(after, r.Inputs())
	first.log, second.log = beforeLog, afterLog
	comparison := compare(first, second, func() { faithful = faithful && r.Matches(before) })
	switch {
	case comparison.Difference != nil && !faithful:
		_, err = r.Verify(Options{}, nil)
		if desync, ok := errors.AsType[*Desync](err); ok {
			return comparison, desync
		}
		return comparison, nil
	case comparison.Difference != nil:
		return comparison, nil
	case !faithful || before.Tick() < len(r.Inputs()) || differingEnd(r.file.End, before.Result()) != "":
		_, err = r.Verify(Options{}, nil)
		return comparison, err
	}
	return comparison, r.damage
}

// Compare plays two replays side by side, each with its own files, options and inputs.
func Compare(before, after *Replay) (*Comparison, error) {
	first, err := before.Start()
	if err != nil {
		return nil, err
	}
	second, err := after.Start()
	if err != nil {
		return nil, err
	}
	return compare(newSide(first, before.Inputs()), newSide(second, after.Inputs()), func() {}), nil
}

func compare(before, after *side, eachTick func()) *Comparison {
	c := &Comparison{Files: changedFiles(before.stage.files, after.stage.files)}
	for {
		tick := before.Tick() + 1
		first, second := before.step(), after.step()
		eachTick()
		if first != second || before.world.Digest.Chain != after.world.Digest.Chain || before.outcome != after.outcome {
			c.Difference = explain(tick, before, after)
			break
		}
		if !first {
			break
		}
	}
	c.Before, c.After = before.playOut(), after.playOut()
	return c
}

func changedFiles(before, after map[string][]byte) (changes []FileChange) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		old, inBefore := before[name]
		now, inAfter := after[name]
		switch {
		case !inBefore:
			changes = append(changes, FileChange{File: name, Change: "added"})
		case !inAfter:
			changes = append(changes, FileChange{File: name, Change: "removed"})
		case !bytes.Equal(old, now):
			changes = append(changes, FileChange{File: name, Change: "changed", Line: firstChangedLine(old, now)})
		}
	}
	return changes
}

// firstChangedLine is 0 if the files differ only in how their lines end.
func firstChangedLine(before, after []byte) int {
	old, now := bytes.Split(before, []byte("\n")), bytes.Split(after, []byte("\n"))
	for i := range max(len(old), len(now)) {
		if i >= min(len(old), len(now)) || !bytes.Equal(bytes.TrimSuffix(old[i], []byte("\r")), bytes.TrimSuffix(now[i], []byte("\r"))) {
			return i + 1
		}
	}
	return 0
}
