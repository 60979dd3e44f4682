package stage

import (
	"fmt"
	"slices"
	"strings"

	"stagerun/internal/diag"
	"stagerun/replay"
	"stagerun/sim"
	"stagerun/sim/base"
)

// Desync is where a replay and a new run of it part.
type Desync struct {
	// Tick is the first that differs.
	Tick int `json:"tick"`
	// Parts names the parts of the state that differ at PartsTick, the next tick with full hashes.
	Parts     []string `json:"parts,omitempty"`
	PartsTick int      `json:"parts_tick,omitempty"`
	// Ending says how the ends differ, if the hashes do not.
	Ending string `json:"ending,omitempty"`
	// RecordedBy and ReplayedBy give versions and platforms.
	RecordedBy string `json:"recorded_by"`
	ReplayedBy string `json:"replayed_by"`
	// RulesChanged is true if the simulation's rules were repaired since the recording.
	RulesChanged bool `json:"rules_changed,omitempty"`
}

// Error says all that the stored hashes tell.
func (d *Desync) Error() string {
	lines := []string{"desync at " + diag.Moment(d.Tick)}
	if len(d.Parts) > 0 {
		lines = append(lines, fmt.Sprintf("what differs by tick %d: %s", d.PartsTick, strings.Join(d.Parts, ", ")))
	}
	if d.Ending != "" {
		lines = append(lines, d.Ending)
	}
	lines = append(lines, "recorded by "+d.RecordedBy, "replayed by "+d.ReplayedBy)
	if d.RulesChanged {
		lines = append(lines, "the cause is a change of the simulation's rules between them")
	}
	return strings.Join(lines, "\n  ")
}

// Verify runs the replay again and compares every tick. It gives a *Desync if one differs,
// the replay's Damage if it holds as far as it goes, or a script's error.
// Of the options, only Broadphase and Print are used. If progress is set, it is called once a second of the run.
func (r *Replay) Verify(options Options, progress func(tick int)) (Result, error) {
	return r.verify(options, nil, progress)
}

// VerifyInSteps is Verify for a program with one thread, which gets control back after each tick.
func (r *Replay) VerifyInSteps(eachTick func(tick int)) (Result, error) {
	return r.verify(Options{}, eachTick, nil)
}

func (r *Replay) verify(options Options, eachTick, eachSecond func(tick int)) (Result, error) {
	recorded := r.Options()
	recorded.Broadphase, recorded.Print = options.Broadphase, options.Print
	run, err := r.start(recorded)
	if err != nil {
		return Result{}, err
	}
	desync, err := r.follow(run, eachTick, eachSecond)
	switch {
	case err != nil:
		return run.Result(), r.inside(err)
	case desync != nil:
		return run.Result(), desync
	}
	return run.Result(), r.damage
}

// follow steps a run through the replay, as far as the first full hashes after a desync.
func (r *Replay) follow(run *Run, eachTick, eachSecond func(tick int)) (*Desync, error) {
	var desync *Desync
	checkpoints := r.file.Checkpoints
	for _, keys := range r.file.Inputs {
		if run.Done() {
			return r.orEnding(desync, run.Tick()+1, "the recording goes on, but the run came to "+run.Result().Outcome), nil
		}
		if err := run.Step(keys); err != nil && desync == nil {
			return nil, err
		} else if err != nil {
			break
		}
		if desync == nil && !r.Matches(run) {
			desync = r.desyncAt(run.Tick())
		}
		if eachTick != nil {
			eachTick(run.Tick())
		}
		if len(checkpoints) == 0 || checkpoints[0].Tick != run.Tick() {
			continue
		}
		if parts := r.differingParts(checkpoints[0], run.world); desync != nil || len(parts) > 0 || checkpoints[0].Hash != run.world.Digest.Chain {
			desync = r.orEnding(desync, run.Tick(), "")
			desync.Parts, desync.PartsTick = parts, run.Tick()
			return desync, nil
		}
		if checkpoints = checkpoints[1:]; eachSecond != nil {
			eachSecond(run.Tick())
		}
	}
	if ending := differingEnd(r.file.End, run.Result()); ending != "" {
		return r.orEnding(desync, run.Tick(), ending), nil
	}
	return desync, nil
}

func (r *Replay) orEnding(desync *Desync, tick int, ending string) *Desync {
	if desync == nil {
		desync = r.desyncAt(tick)
		desync.Ending = ending
	}
	return desync
}

func (r *Replay) desyncAt(tick int) *Desync {
	by := func(version, platform string, rules int) string {
		return diag.Plain(fmt.Sprintf("stagerun %s on %s, rules %d", version, platform, rules))
	}
	return &Desync{
		Tick: tick, RulesChanged: r.file.Rules != rulesVersion,
		RecordedBy: by(r.file.Engine, r.file.Platform, r.file.Rules), ReplayedBy: by(Version, platform, rulesVersion),
	}
}

func (r *Replay) differingParts(checkpoint replay.Checkpoint, w *sim.World) (parts []string) {
	for i, name := range r.file.Parts {
		if part := slices.Index(base.PartNames, name); part >= 0 && checkpoint.Parts[i] != w.Digest.Parts[part] {
			parts = append(parts, name)
		}
	}
	return parts
}

func differingEnd(end *replay.End, result Result) string {
	if end == nil {
		return ""
	}
	outcome := end.Outcome
	if outcome == replay.Stopped || outcome == replay.Failed {
		outcome = replay.TickLimit
	}
	if outcome == result.Outcome && end.Hits == result.Hits && end.Grazes == result.Grazes && end.Score == result.Score {
		return ""
	}
	const summary = "%s (hits %d, grazes %d, score %d)"
	return diag.Plain(fmt.Sprintf("the recording ends in "+summary+", the run in "+summary,
		end.Outcome, end.Hits, end.Grazes, end.Score, result.Outcome, result.Hits, result.Grazes, result.Score))
}
