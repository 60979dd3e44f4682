package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"stagerun/app/film"
	"stagerun/app/picture"
	"stagerun/internal/diag"
	"stagerun/stage"
)

// leadTicks is how long before their first difference the showing of two runs starts.
const leadTicks = stage.TicksPerSecond

// addPairFlags adds the flags of a command that can show two runs in step.
func addPairFlags(cmd *cobra.Command, against *string, ghost *bool) {
	cmd.Flags().StringVar(against, "against", "", "show the replay beside a run of its inputs on today's `STAGE`")
	cmd.Flags().BoolVar(ghost, "ghost", false, "with --against or two replays, lay the first run over the second")
}

func takesOneOrTwo(name string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < 2 {
			return takes(name)(cmd, args)
		}
		return takes(name, name)(cmd, args)
	}
}

// openPair opens two replays, or one and the stage to run it on, and compares them.
func openPair(cmd *cobra.Command, args []string, against string) (*picture.Runs, *stage.Comparison, error) {
	if (len(args) == 2) == (against != "") {
		return nil, nil, usageError("two runs are either two replays, or one replay and --against")
	}
	for _, flag := range stageOnlyFlags {
		if cmd.Flags().Changed(flag) {
			return nil, nil, usageError("--%s is for a stage; a replay has its own", flag)
		}
	}
	var replays []*stage.Replay
	for _, name := range args {
		replay, err := stage.OpenReplay(name)
		if err != nil && !strings.Contains(strings.ToLower(filepath.Base(name)), ".replay") {
			return nil, nil, usageError("%s is not a replay; to compare a replay with a stage, use REPLAY --against STAGE", diag.Plain(name))
		}
		if err != nil {
			return nil, nil, err
		}
		if replays = append(replays, replay); replay.Damage() != nil {
			fmt.Fprintln(os.Stderr, replay.Damage())
		}
	}
	guard.Reads(args...)
	if against == "" {
		if err := guardFiles(cmd); err != nil {
			return nil, nil, err
		}
		comparison, err := stage.Compare(replays[0], replays[1])
		if err != nil {
			return nil, nil, err
		}
		runs, err := picture.OfReplays(replays[0], replays[1], [2]string(args))
		return runs, comparison, err
	}
	s, err := loadStage(cmd, against)
	if err != nil {
		return nil, nil, err
	}
	comparison, err := replays[0].Against(s)
	if comparison == nil {
		return nil, nil, err
	}
	if desync, ok := errors.AsType[*stage.Desync](err); ok {
		fmt.Fprintf(os.Stderr, "the replay desyncs on its own files at tick %d; from there \"before\" is a new run\n", desync.Tick)
	}
	runs, err := picture.Against(replays[0], s)
	return runs, comparison, err
}

// sayDifference gives the tick of the first difference, or 0, and the last tick of either run.
func sayDifference(comparison *stage.Comparison) (first, end int) {
	end = max(comparison.Before.Ticks, comparison.After.Ticks)
	d := comparison.Difference
	if d == nil {
		fmt.Fprintln(os.Stderr, "the runs are the same at every tick")
		return 0, end
	}
	fmt.Fprintf(os.Stderr, "the runs differ from %s: %s\n", diag.Moment(d.Tick), diag.Plain(d.Entity))
	return min(d.Tick, end), end
}

// saveBoth draws two runs in step. Unless told otherwise, a clip starts just before their first difference, and a still shows it.
func (r *rendering) saveBoth(cmd *cobra.Command, args []string) error {
	if format, _ := film.FormatOf(r.output); format == film.WAV {
		return usageError("two runs are drawn without sound; for a WAV file, give one replay or stage")
	}
	runs, comparison, err := openPair(cmd, args, r.against)
	if err != nil {
		return err
	}
	from, origin, err := r.start(runs.Subjects[0])
	if err != nil {
		return err
	}
	first, end := sayDifference(comparison)
	if r.options.From == "" && (!r.hasEnd || int(r.to) >= first) {
		from = max(first-leadTicks, 0)
	}
	clip := film.Clip{From: from, To: min(from+stageClipTicks, end), Cells: r.cells}
	switch {
	case r.hasTick:
		clip.From = origin + int(r.tick)
	case r.isStill():
		clip.From, err = runs.PlainTick(max(first, from))
	case r.hasEnd:
		clip.To = min(origin+int(r.to), end)
	}
	if err != nil {
		return err
	}
	if clip.From > end {
		return afterTheEnd(clip.From, end)
	}
	if r.isStill() {
		clip.To = clip.From
	}
	bar := newProgress("drawing")
	defer bar.clear()
	err = runs.Save(r.output, clip, r.style, r.ghost, func(tick int) { bar.update(tick-clip.From, clip.To-clip.From+1) })
	if _, ok := errors.AsType[picture.ScaleError](err); ok {
		return exit{exitUsage, err}
	}
	return err
}

func saveDifference(path string, d *stage.Difference, replay *stage.Replay, against *stage.Stage) error {
	runs, err := picture.Against(replay, against)
	if err != nil {
		return err
	}
	return runs.SaveDifference(path, d)
}
