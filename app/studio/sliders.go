package studio

import (
	"errors"
	"fmt"

	"stagerun/app/tuning"
	"stagerun/internal/diag"
)

// sliders is a game's values for the numbers in its stage's args.
type sliders struct {
	// Tuning is nil until the stage has loaded. files is what it was last given, whose sprites and sounds serve for any values.
	*tuning.Tuning
	files *version
	// loadErr is why the files on the disk do not load, if they have been saved since then.
	loadErr error
	// changed is true while the game has yet to set out for the values, and wrote until the reload that follows a write.
	changed, wrote bool
	// drag is nil unless a slider is held. fine is true while the key for small steps is.
	drag *sliderDrag
	fine bool
	// first names the parts that are listed first.
	first []string
}

// take moves to the files as they have been saved, and gives the unwritten values that have no place in them.
func (s *sliders) take(files *version) (dropped []tuning.Value) {
	if s.files, s.drag, s.wrote = files, nil, false; s.Tuning == nil {
		s.Tuning = tuning.New(files.Stage)
	}
	return s.Saved(files.Stage)
}

// blamed reports whether an error may be the fault of a slider.
func (s *sliders) blamed() bool { return s.loadErr == nil && len(s.unwritten()) > 0 }

// useSave reloads, with the unwritten values in place of the file's.
func (g *game) useSave(saved save) {
	s := &g.sliders
	if s.loadErr = saved.err; saved.err != nil {
		g.fail(saved.err)
		return
	}
	isOwnWrite := s.wrote && g.problem() == nil && saved.version.sameFiles(g.destination().version)
	g.noteDropped(s.take(saved.version))
	if !isOwnWrite {
		g.useValues(false)
	}
}

// noteReload follows the arrival of other files. A slider is not news, and does not mend a file that will not load.
func (g *game) noteReload(next *attempt) {
	if !next.slid {
		g.say("Reloaded")
		fmt.Fprintf(g.log, "reloaded at tick %d\n", next.reached())
	} else if err := g.sliders.loadErr; err != nil {
		g.reloadErr, g.excerpt = err, excerptOf(err)
	}
}

// useValues reruns to the same tick with the sliders' values.
func (g *game) useValues(slid bool) {
	s := &g.sliders
	s.changed = false
	tuned, err := s.Stage()
	if err != nil {
		g.fail(err)
		return
	}
	v := *s.files
	v.Stage, v.slid = tuned, slid
	g.useVersion(&v)
}

// followSliders lets a rerun finish during a drag. If each move replaced it, the picture would never change.
func (g *game) followSliders() {
	g.sliding = g.sliders.drag != nil
	if g.sliders.changed && (!g.sliding || g.next == nil) {
		g.useValues(true)
	}
}

func (s *sliders) set(v *tuning.Value, to float64) {
	s.changed, v.Now = s.changed || to != v.Now, to
}

func (s *sliders) count() int {
	if s.Tuning == nil {
		return 0
	}
	return len(s.Values)
}

func (s *sliders) unwritten() []tuning.Value {
	if s.Tuning == nil {
		return nil
	}
	return s.Unwritten()
}

func (s *sliders) putBack() {
	if len(s.unwritten()) > 0 {
		s.PutBack()
		s.changed = true
	}
}

func (g *game) writeValues() {
	s := &g.sliders
	if len(s.unwritten()) == 0 {
		g.say("No slider has been moved")
		return
	}
	written, dropped, err := s.Write()
	switch {
	case errors.Is(err, tuning.ErrNoFile) && g.origin != nil:
		g.say("A replay's stage cannot be written")
	case errors.Is(err, tuning.ErrNoFile):
		g.say("A bundled stage cannot be written")
	case err != nil:
		g.say("Not written: " + diag.Reason(err))
		fmt.Fprintln(g.log, diag.PlainLines(err.Error()))
	default:
		s.wrote, s.changed = true, s.changed || len(dropped) > 0
		g.say("Wrote " + diag.Count(len(written), "value"))
		g.logValues("wrote to "+s.Path(), written)
		g.noteDropped(dropped)
	}
}

func (g *game) noteDropped(values []tuning.Value) {
	g.logValues("dropped, as the saved file has another number or none", values)
}

func (g *game) logValues(what string, values []tuning.Value) {
	for _, v := range values {
		fmt.Fprintf(g.log, "%s: %s\n", diag.Plain(what), v.String())
	}
}
