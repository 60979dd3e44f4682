package studio

import (
	"errors"
	"fmt"
	"slices"

	"stagerun/app/keymap"
	"stagerun/app/render"
	"stagerun/app/window"
	"stagerun/internal/diag"
)

// Preferences is what the user's settings say.
type Preferences struct {
	Bindings keymap.Bindings
	// Volume is from 0 to 100.
	Volume int
	// Path names the file in the help, if there is one. Err is what is wrong with it, which is shown before anything else.
	Path string
	Err  error
}

// Prefer holds for the menus and for every studio.
func (l *Launcher) Prefer(p Preferences) {
	if l.preferences, l.input.bindings = p, (bindings{user: p.Bindings}); l.studio != nil {
		l.studio.prefer(p)
	}
}

func (s *Studio) prefer(p Preferences) {
	s.bindings, s.settingsPath = bindings{user: p.Bindings}, p.Path
	s.SetVolume(p.Volume)
}

// Volume is as the user left it in the last studio that was closed.
func (l *Launcher) Volume() int { return l.preferences.Volume }

// settingsFrame shows the first error of the settings until a key is pressed. After a double click there is no terminal to read it in.
func (l *Launcher) settingsFrame(in *window.Input) window.Output {
	err := l.preferences.Err
	if all, several := errors.AsType[diag.List](err); several && len(all) > 1 {
		err = fmt.Errorf("%w\nThe file has %s.", all[0], diag.Count(len(all)-1, "more error")) //nolint:revive,staticcheck // It is a sentence on a card.
	}
	l.list.Reset(in.Size)
	frame := render.Whole(in.Size)
	c := canvas{List: &l.list, Layout: render.Layout{Unit: min(frame.W/380, frame.H/300, max(frame.H/500, 1.2))}}
	c.Field = c.centered(frame.Center(), 380, 150)
	c.problem("SETTINGS", err, nil, "Press any key to go on, with the defaults for what is wrong.")
	if slices.ContainsFunc(in.Events, func(e window.Event) bool { return e.Kind == window.Press }) {
		l.preferences.Err = nil
	}
	return window.Output{List: &l.list, Title: "Settings - error - stagerun"}
}
