package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"stagerun/app/analyze"
	"stagerun/app/analyze/picture"
	"stagerun/app/report"
	"stagerun/internal/diag"
	"stagerun/stage"
)

// seedField, in the name of a recording, stands for the seed.
const seedField = "{seed}"

// analysis is what the analyze command was asked for.
type analysis struct {
	options            analyze.Options
	json, requireClear bool
	record, picture    string
	inputs             string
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
	addOutputFlag(cmd, &a.record, "record", "", "record the way found for the first seed to the replay `FILE`; with {seed} in the name, that of every seed")
	addOutputFlag(cmd, &a.picture, "picture", "", "draw the first seed's danger, path and pressure to the PNG `FILE`")
	flags := cmd.Flags()
	flags.IntVar(&a.options.Seeds, "seeds", 1, "try `N` seeds, counting up from the stage's or from --seed")
	flags.Var((*ticksFlag)(&a.options.Ticks), "ticks", "analyze at most this long, as in 600 or 10s (without it, a minute of a stage with no end)")
	flags.StringVar(&a.inputs, "inputs", "", "keep the keys that `FILE` lists for as long as they work, and repair the rest")
	flags.BoolVar(&a.json, "json", false, "print the result as one JSON object")
	flags.BoolVar(&a.requireClear, "require-clear", false, "exit with status 1 unless a way is found for every seed")
	return cmd
}

func (a *analysis) run(cmd *cobra.Command, name string) error {
	s, err := loadStage(cmd, name)
	if err != nil {
		return err
	}
	if a.options.Inputs, err = readInputs(a.inputs); err != nil {
		return err
	}
	if strings.Contains(a.record, seedField) {
		if a.options.Found, err = a.recordEverySeed(s); err != nil {
			return err
		}
	} else if err := checkFolder(a.record); err != nil {
		return err
	}
	if err := checkFolder(a.picture); err != nil {
		return err
	}
	bar := newProgress("analyzing")
	a.options.Progress = func(percent int) { bar.update(percent, 100) }
	found, err := analyze.Stage(s, a.options)
	if bar.clear(); err != nil {
		return err
	}

	failed := a.save(found, s)
	if a.json {
		failed = cmp.Or(failed, report.JSON(&stdout, found))
	} else {
		found.Write(&stdout)
	}
	if failed != nil {
		return failed
	}
	if a.requireClear && !found.Cleared {
		return exit{exitDiffers, fmt.Errorf("%s: no way found for %d of %s", name, len(found.Seeds)-found.SeedsCleared, diag.Count(len(found.Seeds), "seed"))}
	}
	return nil
}

// recordEverySeed checks the name of each seed's replay, and gives what saves it. A seed with no way leaves its furthest attempt.
func (a *analysis) recordEverySeed(s *stage.Stage) (func(*analyze.Way) error, error) {
	run, err := s.Start(a.options.Run)
	if err != nil {
		return nil, err
	}
	pathOf := func(seed uint64) string { return strings.ReplaceAll(a.record, seedField, strconv.FormatUint(seed, 10)) }
	for i := range a.options.Seeds {
		path := pathOf(*run.Options().Seed + uint64(i))
		if err := cmp.Or(guard.Writes(path), checkLink("record", path)); err != nil {
			return nil, usageError("--record: %v", err)
		}
		if err := checkFolder(path); err != nil {
			return nil, err
		}
	}
	return func(way *analyze.Way) error { return recordWay(way, s, pathOf(way.Seed)) }, nil
}

// checkFolder refuses an output whose folder is missing, so that a long search is not lost.
func checkFolder(path string) error {
	_, err := os.Stat(filepath.Dir(path))
	return diag.CannotWrite(path, err)
}

func recordWay(way *analyze.Way, s *stage.Stage, path string) error {
	err := way.Record(s, path)
	if err == nil && !way.Cleared {
		fmt.Fprintf(os.Stderr, "%s: no way was found, so this is the furthest attempt\n", diag.Plain(path))
	}
	return err
}

func (a *analysis) save(found *analyze.Report, s *stage.Stage) (err error) {
	if a.record != "" && a.options.Found == nil {
		err = recordWay(found.Way, s, a.record)
	}
	if a.picture != "" {
		err = errors.Join(err, picture.Save(found, s, a.picture))
	}
	return err
}
