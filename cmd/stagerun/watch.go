package main

import (
	"cmp"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"stagerun/app/seek"
	"stagerun/app/studio"
	"stagerun/app/window"
	"stagerun/internal/diag"
	"stagerun/stage"
)

func init() { commands = append(commands, watchCommand) }

func watchCommand() *cobra.Command {
	var tick ticksFlag
	var volume volumeFlag
	var against string
	var ghost bool
	cmd := &cobra.Command{
		Use:   "watch REPLAY [REPLAY]",
		Short: "Watch a replay in a window: scrub, inspect, take over",
		Long: `Watch a replay in a window. Space pauses, the arrows skip and change the speed, a click inspects a bullet,
T takes over, and ? lists every control.

Two replays, or one and --against, play in step from just before their first difference. Tab switches between
side by side and a ghost.`,
		Example: `  stagerun watch first.replay --tick 12s
  stagerun watch first.replay --against stage.toml`,
		Args:              takesOneOrTwo("REPLAY"),
		ValidArgsFunction: completeReplay,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var app *studio.Studio
			if len(args) == 2 || against != "" || ghost {
				app, err = studioOfPair(cmd, args, against, ghost, int(tick))
			} else {
				app, err = studioOfReplay(args[0], int(tick))
			}
			if err != nil {
				return err
			}
			app.SetVolume(int(volume))
			return watch(app, args)
		},
	}
	cmd.Flags().Var(&tick, "tick", "open paused at this tick, as in 600 or 10s")
	addPairFlags(cmd, &against, &ghost)
	volume.addTo(cmd)
	return cmd
}

func studioOfReplay(path string, tick int) (*studio.Studio, error) {
	replay, err := stage.OpenReplay(path)
	if err != nil {
		return nil, err
	}
	if end := len(replay.Inputs()); tick > end && replay.Damage() == nil {
		return nil, afterTheEnd(tick, end)
	}
	return studio.Watch(replay, tick, os.Stderr)
}

func studioOfPair(cmd *cobra.Command, args []string, against string, ghost bool, tick int) (*studio.Studio, error) {
	runs, comparison, err := openPair(cmd, args, against)
	if err != nil {
		return nil, err
	}
	first, end := sayDifference(comparison)
	if !cmd.Flags().Changed("tick") {
		tick = max(first-leadTicks, 0)
	} else if tick > end {
		return nil, afterTheEnd(tick, end)
	}
	return studio.WatchPair(runs, comparison.Difference, tick, ghost, os.Stderr)
}

// watch shows a studio, and tells which of its replays desynced.
func watch(app *studio.Studio, paths []string) error {
	ending, err := openWindow(app)
	for i, tick := range ending.Desyncs {
		if tick > 0 {
			fmt.Fprintf(os.Stderr, "%s: desync at %s; stagerun verify says more\n", diag.Plain(paths[i]), diag.Moment(tick))
			err = cmp.Or[error](err, exit{status: exitDiffers})
		}
	}
	return err
}

// interruptible is an app that quits on Ctrl-C.
type interruptible struct{ window.App }

func (app interruptible) Frame(in *window.Input) window.Output {
	if interrupted.Load() {
		return window.Output{Quit: true}
	}
	return app.App.Frame(in)
}

// openWindow shows a studio, and however that ends, closes it and names its recordings.
func openWindow(app *studio.Studio) (ending studio.Ending, err error) {
	windowIsOpen.Store(true)
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(seek.GCPercent)
	}
	defer func() {
		ending = app.Close(interrupted.Load())
		for _, path := range ending.Recordings {
			fmt.Fprintln(&stdout, "recorded", diag.Plain(path))
		}
		switch {
		case err != nil && ending.Err != nil:
			err = fmt.Errorf("%w\n%w", ending.Err, err)
		case err != nil:
		case interrupted.Load():
			err = exit{exitInterrupted, ending.Err}
		case ending.Err != nil || ending.Broken:
			err = exit{exitBadFile, ending.Err}
		}
	}()
	return ending, window.Run(app.Title(), app.Size(), interruptible{app})
}
