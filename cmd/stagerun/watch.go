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
	cmd := &cobra.Command{
		Use:   "watch REPLAY",
		Short: "Watch a replay in a window: scrub, inspect, take over",
		Long: `Watch a replay in a window. Space pauses, the arrows skip and change the speed, a click inspects a bullet,
T takes over, and ? lists every control.`,
		Example:           "  stagerun watch first.replay --tick 12s",
		Args:              takes("REPLAY"),
		ValidArgsFunction: completeReplay,
		RunE:              func(_ *cobra.Command, args []string) error { return watch(args[0], int(tick), volume) },
	}
	cmd.Flags().Var(&tick, "tick", "open paused at this tick, as in 600 or 10s")
	volume.addTo(cmd)
	return cmd
}

func watch(path string, tick int, volume volumeFlag) error {
	replay, err := stage.OpenReplay(path)
	if err != nil {
		return err
	}
	if end := len(replay.Inputs()); tick > end && replay.Damage() == nil {
		return afterTheEnd(tick, end)
	}
	app, err := studio.Watch(replay, tick, os.Stderr)
	if err != nil {
		return err
	}
	app.SetVolume(int(volume))
	ending, err := openWindow(app)
	if ending.Desync > 0 {
		fmt.Fprintf(os.Stderr, "%s: desync at %s; stagerun verify says more\n", diag.Plain(path), diag.Moment(ending.Desync))
		return cmp.Or[error](err, exit{status: exitDiffers})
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
