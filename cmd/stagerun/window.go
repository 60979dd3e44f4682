package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"stagerun/app/seek"
	"stagerun/app/studio"
	"stagerun/app/window"
	"stagerun/internal/diag"
	"stagerun/stage"
)

// interruptible is an app that quits on Ctrl-C.
type interruptible struct{ window.App }

func (app interruptible) Frame(in *window.Input) window.Output {
	if interrupted.Load() {
		return window.Output{Quit: true}
	}
	return app.App.Frame(in)
}

// openStudio shows a studio, which watches the named replays. Only a dropped file leads from it to the start screen.
func openStudio(app *studio.Studio, volume volumeFlag, replays ...string) error {
	launcher := newLauncher(stage.Options{}, false)
	launcher.ShowStudio(app, replays...)
	return openWindow(launcher, volume)
}

// openWindow shows a launcher, and however that ends, closes it and tells what its studios left behind.
func openWindow(app *studio.Launcher, volume volumeFlag) (err error) {
	windowIsOpen.Store(true)
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(seek.GCPercent)
	}
	kept := loadSettings(app, volume)
	defer func() {
		status, problems := tellOf(app.Close(interrupted.Load()))
		kept.save()
		switch {
		case err != nil:
			err = errors.Join(problems, err)
		case interrupted.Load():
			err = exit{exitInterrupted, problems}
		case status != 0:
			err = exit{status, problems}
		}
	}()
	return window.Run(app.Title(), kept.size(), interruptible{kept})
}

// tellOf names the recordings and the desyncs of some visits, and gives the highest of their exit statuses.
func tellOf(visits []studio.Visit) (status int, problems error) {
	for _, visit := range visits {
		for _, path := range visit.Recordings {
			fmt.Fprintln(&stdout, "recorded", diag.Plain(path))
		}
		for i, tick := range visit.Desyncs {
			if tick > 0 {
				fmt.Fprintf(os.Stderr, "%s: desync at %s; stagerun verify says more\n", diag.Plain(visit.Replays[i]), diag.Moment(tick))
				status = max(status, exitDiffers)
			}
		}
		if visit.Err != nil || visit.Broken {
			status, problems = exitBadFile, errors.Join(problems, visit.Err)
		}
	}
	return status, problems
}
