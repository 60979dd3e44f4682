package report

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"stagerun/internal/diag"
	"stagerun/internal/safefile"
	"stagerun/replay"
	"stagerun/stage"
)

// Status is what verifying one replay came to.
type Status string

// The statuses.
const (
	Verified Status = "ok"
	Updated  Status = "updated"
	Repaired Status = "repaired"
	Desynced Status = "desync"
	// Damaged is a file that is cut short or corrupt, but holds as far as it goes.
	Damaged Status = "damaged"
	// Unusable is a file that cannot be read or run.
	Unusable Status = "error"
)

// Verdict is the result of verifying one replay.
type Verdict struct {
	Replay string `json:"replay"`
	OK     bool   `json:"ok"`
	Status Status `json:"status"`
	// Tick is the first that differs.
	Tick int `json:"tick,omitempty"`
	// Ticks is how many agree with the recording.
	Ticks   int        `json:"ticks"`
	Hash    stage.Hash `json:"hash,omitzero"`
	Outcome string     `json:"outcome,omitempty"`
	// Spared is true if the recording may owe its outcome to an invincible player while nobody played.
	Spared bool `json:"spared,omitempty"`
	// Message is the text that is shown to people.
	Message    string            `json:"message"`
	Desync     *stage.Desync     `json:"desync,omitempty"`
	Comparison *stage.Comparison `json:"comparison,omitempty"`
	stage.Explanation
	// NoLongerClears is true if the recording cleared the stage, and a new run of its inputs was seen not to.
	NoLongerClears bool    `json:"no_longer_clears,omitempty"`
	Update         *Update `json:"update,omitempty"`
	Repair         *Repair `json:"repair,omitempty"`

	// Recorded is the replay as it was read, if there is a Comparison.
	Recorded *stage.Replay `json:"-"`

	took time.Duration
	// details is the part of Message that explains the comparison.
	details string
}

// Verifier verifies replay files.
type Verifier struct {
	// Against, if set, is the stage to run the inputs on.
	Against *stage.Stage
	// Update records anew each replay that differs, unless the run is worse or the stage is another. Force overrides that.
	Update, Force bool
	// Search, if set, lets Update repair a run that has become worse.
	Search Search
	// Guard knows the outputs that a kept old file must avoid. Update needs it.
	Guard      *safefile.Guard
	Broadphase string
	// Progress, if set, is told how far one replay has come.
	Progress func(tick, ticks int)

	explainer     *stage.Explainer
	makeExplainer sync.Once
}

// Verify never fails: what goes wrong is part of the verdict.
func (v *Verifier) Verify(path string) Verdict {
	verdict := Verdict{Replay: path}
	replay, err := stage.OpenReplay(path)
	if err != nil {
		return verdict.with(Unusable, err.Error())
	}
	var result stage.Result
	if v.Against == nil {
		result, err = replay.Verify(stage.Options{Broadphase: v.Broadphase}, func(tick int) {
			if v.Progress != nil {
				v.Progress(tick, len(replay.Inputs()))
			}
		})
	} else if verdict.Comparison, err = v.compare(replay); verdict.Comparison != nil {
		result, verdict.Recorded, verdict.Explanation = verdict.Comparison.Before.Result, replay, verdict.Comparison.Explanation
		verdict.NoLongerClears = noLongerClears(replay, verdict.Comparison.After.Result)
	}
	verdict = verdict.judge(replay, result, err)
	outdated := verdict.Status == Desynced || verdict.OK && verdict.Comparison != nil && len(verdict.Comparison.Files) > 0
	if v.Update && outdated && replay.Damage() == nil {
		return v.update(verdict, replay)
	}
	if verdict.Status == Desynced && verdict.Desync != nil && verdict.Desync.RulesChanged {
		return v.advise(verdict, replay)
	}
	return verdict
}

func (v *Verifier) compare(replay *stage.Replay) (*stage.Comparison, error) {
	v.makeExplainer.Do(func() { v.explainer = stage.NewExplainer(v.Against) })
	return v.explainer.Against(replay)
}

// Unchecked is the verdict on a replay that an error kept from being verified.
func Unchecked(path string, err error) Verdict {
	return Verdict{Replay: path}.with(Unusable, diag.PlainLines(err.Error()))
}

func (v Verdict) with(status Status, lines ...string) Verdict {
	v.Status, v.OK, v.Message = status, status == Verified || status == Updated || status == Repaired, strings.Join(lines, "\n  ")
	return v
}

func (v Verdict) judge(replay *stage.Replay, result stage.Result, err error) Verdict {
	name := diag.Plain(v.Replay)
	var details []string
	if v.Comparison != nil {
		details = comparisonLines(v.Comparison, "before", "now")
		v.details = "\n  " + strings.Join(details, "\n  ")
	}
	info := replay.Info()
	v.Spared = info.Spared()
	var headline string
	status := Desynced
	switch v.Ticks = result.Ticks; {
	case errors.As(err, &v.Desync):
		v.Tick, headline = v.Desync.Tick, name+": "+err.Error()
	case err != nil && !errors.Is(err, replay.Damage()):
		return v.with(Unusable, err.Error())
	case v.Comparison != nil && v.Comparison.Difference != nil:
		v.Tick = v.Comparison.Difference.Tick
		headline = name + ": desync at " + diag.Moment(v.Tick)
		if v.Comparison.After.Error != "" && v.Comparison.After.Ticks < v.Tick {
			status = Unusable
		}
	case err != nil:
		return v.with(Damaged, err.Error(), fmt.Sprintf("its first %s verify, and can be watched", diag.Count(v.Ticks, "tick")))
	default:
		end := info.End
		if v.Hash, v.Outcome = result.Hash, end.Outcome; v.Spared {
			details = append(details, describeIdle(info))
		}
		if end.Error != "" {
			details = append(details, indented(diag.PlainLines(end.Error)))
		}
		return v.with(Verified, append([]string{fmt.Sprintf("%s: ok, %s, hash %s", name, Outcome(end.Outcome, v.Ticks), v.Hash)}, details...)...)
	}
	if v.Ticks = v.Tick - 1; replay.Damage() != nil {
		details, status = append(details, replay.Damage().Error()), Damaged
	}
	return v.with(status, append([]string{headline}, details...)...)
}

func noLongerClears(recorded *stage.Replay, now stage.Result) bool {
	end := recorded.Info().End
	return end != nil && end.Outcome == replay.Cleared && now.Outcome != replay.Cleared
}

// Summary counts verdicts by their status, and the runs that no longer clear.
func Summary(verdicts []Verdict) string {
	counts := map[Status]int{}
	for _, verdict := range verdicts {
		counts[verdict.Status]++
	}
	text := fmt.Sprintf("%s: %d ok, %d updated, %d desynced, %d bad", diag.Count(len(verdicts), "replay"),
		counts[Verified], counts[Updated], counts[Desynced], counts[Damaged]+counts[Unusable])
	if counts[Repaired] > 0 {
		text += fmt.Sprintf(", %d repaired", counts[Repaired])
	}
	switch lost := lostClears(verdicts); lost {
	case 0:
		return text
	case 1:
		return text + "; 1 no longer clears"
	default:
		return fmt.Sprintf("%s; %d no longer clear", text, lost)
	}
}

func lostClears(verdicts []Verdict) (count int) {
	for _, verdict := range verdicts {
		if verdict.NoLongerClears {
			count++
		}
	}
	return count
}
