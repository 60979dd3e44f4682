package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"stagerun/internal/analyze"
	"stagerun/internal/analyze/picture"
	"stagerun/internal/diag"
)

// analysis is what the analyze command was asked for.
type analysis struct {
	options            analyze.Options
	json, requireClear bool
	record, picture    string
}

func init() { commands = append(commands, analyzeCommand) }

func analyzeCommand() *cobra.Command {
	var a analysis
	cmd := &cobra.Command{
		Use:   "analyze STAGE",
		Short: "Look for a way through a stage, for safe spots, and for how hard it is",
		Example: `  stagerun analyze spiral --record way.replay --picture way.png
  stagerun analyze stage.toml --seeds 20 --require-clear`,
		Args: takes("STAGE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case a.options.Seeds < 1 || a.options.Seeds > analyze.MaxSeeds:
				return usageError("--seeds must be from 1 to %d", analyze.MaxSeeds)
			case cmd.Flags().Changed("ticks") && a.options.Ticks < 1:
				return usageError("--ticks must be at least 1")
			}
			return a.run(cmd, args[0])
		},
	}
	addStageFlags(cmd, &a.options.Run)
	addOutputFlag(cmd, &a.record, "record", "", "record the way found for the first seed to the replay `FILE`")
	addOutputFlag(cmd, &a.picture, "picture", "", "draw the first seed's danger, path and pressure to the PNG `FILE`")
	flags := cmd.Flags()
	flags.IntVar(&a.options.Seeds, "seeds", 1, "try `N` seeds, counting up from the stage's or from --seed")
	flags.Var((*ticksFlag)(&a.options.Ticks), "ticks", "analyze at most this long, as in 600 or 10s (without it, a minute of a stage with no end)")
	flags.BoolVar(&a.json, "json", false, "print the result as one JSON object")
	flags.BoolVar(&a.requireClear, "require-clear", false, "exit with status 1 unless a way is found for every seed")
	return cmd
}

func (a *analysis) run(cmd *cobra.Command, name string) error {
	s, err := loadStage(cmd, name)
	if err != nil {
		return err
	}
	bar := newProgress("analyzing")
	a.options.Progress = func(percent int) { bar.update(percent, 100) }
	report, err := analyze.Stage(s, a.options)
	if bar.clear(); err != nil {
		return err
	}

	if !a.json {
		report.Write(os.Stdout)
	} else if err := printJSON(report); err != nil {
		return err
	}
	if a.record != "" {
		if err := report.Way.Record(s, a.record); err != nil {
			return err
		}
		if !report.Way.Cleared {
			fmt.Fprintf(os.Stderr, "%s: no way was found, so this is the furthest attempt\n", diag.Plain(a.record))
		}
	}
	if a.picture != "" {
		if err := picture.Save(report, s, a.picture); err != nil {
			return err
		}
	}
	if a.requireClear && !report.Cleared {
		return exit{exitDiffers, fmt.Errorf("%s: no way found for %d of %s", name, len(report.Seeds)-report.SeedsCleared, diag.Count(len(report.Seeds), "seed"))}
	}
	return nil
}
