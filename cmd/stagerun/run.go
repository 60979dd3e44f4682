package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"stagerun/app/recording"
	"stagerun/app/report"
	"stagerun/collision"
	"stagerun/internal/diag"
	"stagerun/internal/safefile"
	"stagerun/replay/input"
	"stagerun/stage"
)

// endlessTicks is where a stage with no end stops, unless --ticks says otherwise.
const endlessTicks = 60 * 60 * stage.TicksPerSecond

// headless is one run with no window, and the files that it writes.
type headless struct {
	options              stage.Options
	inputs               []stage.Keys
	ticks, every         ticksFlag
	limited, json        bool
	record, trace, stats string
}

// table is a CSV file that gains rows as the run goes on.
type table struct {
	path  string
	every int
	file  *safefile.File
	rows  interface {
		Add() error
		Flush() error
	}
}

func init() { commands = append(commands, runCommand) }

func runCommand() *cobra.Command {
	h, inputsPath := headless{every: 1}, ""
	cmd := &cobra.Command{
		Use:   "run STAGE",
		Short: "Run a stage with no window",
		Example: `  stagerun run stage.toml --inputs keys.txt --record first.replay
  stagerun run spiral --set arms=7 --ticks 10s --invincible --json`,
		Args: takes("STAGE"),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if h.limited = cmd.Flags().Changed("ticks"); h.every < 1 {
				return usageError("--every must be at least 1")
			} else if cmd.Flags().Changed("every") && h.trace == "" {
				return usageError("--every goes with --trace")
			}
			if h.inputs, err = readInputs(inputsPath); err != nil {
				return err
			}
			s, err := loadStage(cmd, args[0])
			if err != nil {
				return err
			}
			return h.run(s, args[0])
		},
	}
	addStageFlags(cmd, &h.options)
	addInvincibleFlag(cmd, &h.options)
	addBroadphaseFlag(cmd, &h.options.Broadphase)
	addTreeFlags(cmd, &h.options.Tree, "the quadtree", collision.DefaultSettings)
	addOutputFlag(cmd, &h.record, "record", "", "record a replay to `FILE`")
	addOutputFlag(cmd, &h.trace, "trace", "", "write the positions of the bullets to `FILE`, as CSV")
	addOutputFlag(cmd, &h.stats, "stats", "", "write the counts and times of each tick to `FILE`, as CSV")
	flags := cmd.Flags()
	flags.Var(&h.ticks, "ticks", "run at most this long, as in 600 or 10s (without it, a stage with no end stops after an hour)")
	flags.Var(&h.every, "every", "the ticks between the rows of --trace")
	flags.StringVar(&inputsPath, "inputs", "", "hold the keys that `FILE` lists")
	flags.BoolVar(&h.json, "json", false, "print the result as one JSON object")
	return cmd
}

func (h *headless) run(s *stage.Stage, name string) error {
	run, err := s.Start(h.options)
	if err != nil {
		return err
	}
	if !h.limited {
		h.ticks = ticksFlag(max(endlessTicks, run.Duration(), len(h.inputs)))
	}

	tables := []*table{{path: h.trace, every: int(h.every)}, {path: h.stats, every: 1}}
	for _, t := range tables {
		if t.path == "" {
			continue
		}
		if t.file, err = safefile.Create(t.path); err != nil {
			return diag.CannotWrite(t.path, err)
		}
		defer t.file.Abandon()
	}
	var stats *report.Stats
	if t := tables[0]; t.file != nil {
		t.rows = report.NewTrace(t.file, run)
	}
	if t := tables[1]; t.file != nil {
		stats = report.NewStats(t.file, run)
		t.rows = stats
	}
	if err := h.recorded(run, slices.DeleteFunc(tables, func(t *table) bool { return t.file == nil })); err != nil {
		return err
	}

	if !h.limited && !run.Done() {
		reason, _ := run.WaitingFor()
		fmt.Fprintf(os.Stderr, "%s: the stage had not ended at the limit of %d ticks (%s): %s\n  a duration ends a stage or an event, and --ticks sets this limit\n",
			diag.Plain(name), h.ticks, diag.Clock(int(h.ticks)), reason)
	}
	var summary io.Writer = &stdout
	if h.json {
		summary, err = os.Stderr, report.JSON(&stdout, run.Result())
	} else {
		report.Result(&stdout, s.Title(), run.Result())
	}
	if stats != nil {
		stats.Summarize(summary)
	}
	if unmet := run.Unmet(); err == nil && unmet != nil {
		return exit{exitDiffers, unmet}
	}
	return err
}

// recorded plays the run and leaves a whole replay, however it ends.
func (h *headless) recorded(run *stage.Run, tables []*table) error {
	if h.record == "" {
		return h.play(run, tables)
	}
	replay, err := recording.Start(run, h.record)
	if err != nil {
		return err
	}
	if err = h.play(run, tables); err == nil {
		return replay.Finish(false)
	}
	if path, failed := replay.Salvage(); failed == nil {
		return fmt.Errorf("%w\n  %s", err, recording.Whereabouts(run.Result().Ticks, path))
	}
	return err
}

func (h *headless) play(run *stage.Run, tables []*table) error {
	bar, length := newProgress("running"), int(h.ticks)
	defer bar.clear()
	if duration := run.Duration(); duration > 0 {
		length = min(length, duration)
	}
	for tick := 0; tick < int(h.ticks) && !run.Done(); tick++ {
		if err := run.Step(input.At(h.inputs, tick)); err != nil {
			return err
		}
		for _, t := range tables {
			if (tick+1)%t.every != 0 {
				continue
			}
			if err := t.rows.Add(); err != nil {
				return diag.CannotWrite(t.path, err)
			}
		}
		if tick%stage.TicksPerSecond == 0 {
			bar.update(tick, length)
		}
	}
	for _, t := range tables {
		if err := cmp.Or(t.rows.Flush(), t.file.Commit()); err != nil {
			return diag.CannotWrite(t.path, err)
		}
	}
	return nil
}
