package main

import (
	"cmp"
	"fmt"
	"image"
	"os"

	"stagerun/app/settings"
	"stagerun/app/studio"
	"stagerun/app/window"
)

// keptSettings is a launcher with the user's settings, which saves what the user changes in the window.
type keptSettings struct {
	*studio.Launcher
	file        settings.File
	before, now settings.Settings
	opened      bool
}

// loadSettings never stops the window from opening.
func loadSettings(app *studio.Launcher, volume volumeFlag) *keptSettings {
	k := &keptSettings{Launcher: app, file: settings.Find(studio.Actions())}
	var err error
	if k.before, err = k.file.Load(); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	if volume.given {
		k.before.Volume = volume.percent
	}
	k.now = k.before
	app.Prefer(studio.Preferences{Bindings: k.before.Bindings, Volume: k.before.Volume, Path: k.file.Path, Err: err})
	return k
}

func (k *keptSettings) size() image.Point {
	fitting := k.Size()
	return image.Pt(cmp.Or(k.before.Size.X, fitting.X), cmp.Or(k.before.Size.Y, fitting.Y))
}

func (k *keptSettings) Frame(in *window.Input) window.Output {
	if !k.opened {
		// The help names the file, so it must be there by now. A failure matters only once there is something to save.
		k.opened, _ = true, k.file.Save(k.before, k.before)
	}
	k.now.Size = cmp.Or(in.ChosenSize, k.before.Size)
	return k.Launcher.Frame(in)
}

// save comes after the launcher is closed.
func (k *keptSettings) save() {
	if k.now.Volume = k.Volume(); k.now.Volume == k.before.Volume && k.now.Size == k.before.Size {
		return
	}
	if err := k.file.Save(k.before, k.now); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}
