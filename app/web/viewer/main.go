//go:build js

// Command viewer is the studio in a web page. It finds its stage or replay in the page that it runs in.
package main

import (
	"bytes"
	"fmt"
	"runtime/debug"
	"syscall/js"

	"stagerun/app/catalog"
	"stagerun/app/seek"
	"stagerun/app/studio"
	"stagerun/app/web"
	"stagerun/app/window"
	"stagerun/internal/browser"
	"stagerun/stage"
)

func main() {
	debug.SetGCPercent(seek.GCPercent)
	bundle, err := web.Unpack(browser.FromBuffer(js.Global().Get("stagerunBundle")))
	js.Global().Delete("stagerunBundle")
	v := &viewer{bundle: bundle, page: newPage()}
	if err != nil {
		err = fmt.Errorf("the page's file is damaged: %w", err)
	} else {
		err = v.start()
	}
	if err != nil {
		v.page.fail(err)
	}
	select {}
}

// viewer is the window.App of the page.
type viewer struct {
	bundle   web.Unpacked
	page     *page
	launcher *studio.Launcher
	// checks counts the replays that have been opened. The check of any but the last gives up.
	checks int
	// activity is that of the last frame.
	activity studio.Activity
}

func (v *viewer) start() error {
	menu := studio.Menu{NoDisk: true, Options: v.bundle.Options, Play: v.play}
	if v.bundle.RandomSeed {
		menu.NewSeed, menu.RandomSeed = catalog.NewSeed, true
		menu.Options.Seed = new(menu.NewSeed())
	}
	if v.bundle.Entry == "" {
		v.launcher = studio.NewLauncher(menu)
		if err := v.open(v.bundle.Replay, "the page's replay"); err != nil {
			return err
		}
	} else {
		s, err := stage.LoadFS(v.bundle.Files, v.bundle.Entry)
		if err != nil {
			return err
		}
		menu.Stages = []catalog.Stage{catalog.Loaded(s)}
		v.launcher = studio.NewLauncher(menu)
		v.launcher.ShowStart()
	}
	if err := window.RunOn(v.page.canvas, v); err != nil {
		return err
	}
	v.listen()
	return nil
}

func (v *viewer) play(chosen catalog.Stage, options stage.Options) (*studio.Studio, error) {
	s, err := chosen.Load()
	if err != nil {
		return nil, err
	}
	v.forgetReplay()
	return studio.Play(studio.Session{Loaded: s, Options: options, Player: true, Log: v.page})
}

// forgetReplay stops any check, and clears the status line.
func (v *viewer) forgetReplay() {
	v.checks++
	v.page.report("", plainNews)
	v.page.say("")
}

// open shows a replay, and checks it meanwhile.
func (v *viewer) open(file []byte, name string) error {
	replay, err := stage.ReadReplay(bytes.NewReader(file), name)
	if err != nil {
		return err
	}
	replay.UseMusic(v.bundle.Files)
	v.forgetReplay()
	number := v.checks
	s, err := studio.Watch(replay, 0, v.page)
	// Something else may have been opened while the sound was being made.
	if err != nil || v.checks != number {
		return err
	}
	v.launcher.Replace(s, name)
	v.followAddress()
	go v.check(replay, number)
	return nil
}

// Frame implements window.App.
func (v *viewer) Frame(in *window.Input) window.Output {
	out := v.launcher.Frame(in)
	state := v.launcher.State()
	if state.Activity == studio.InMenu && v.activity == studio.Watching {
		v.forgetReplay()
	}
	v.activity = state.Activity
	v.page.show(state)
	return out
}
