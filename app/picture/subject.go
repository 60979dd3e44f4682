package picture

import (
	"image"
	"strings"

	"stagerun/app/film"
	"stagerun/app/render"
	"stagerun/collision"
	"stagerun/replay"
	"stagerun/replay/input"
	"stagerun/stage"
)

// Subject is a run to be pictured.
type Subject struct {
	Stage   *stage.Stage
	Options stage.Options
	Inputs  []stage.Keys
	// Replay, if set, is where the rest came from, and holds the hashes to check.
	Replay *stage.Replay
}

// OfReplay is the subject that a replay recorded.
func OfReplay(r *stage.Replay) (*Subject, error) {
	s, err := r.Stage()
	return &Subject{Stage: s, Options: r.Options(), Inputs: r.Inputs(), Replay: r}, err
}

// Survey is what a quick run of a subject found.
type Survey struct {
	// End is the last tick reached, and Busiest the one with the most on the field.
	End, Busiest int
	// Starts is the first tick of each event and phase, by its name in lower case.
	Starts map[string]int
	// Desync is the first tick that differs from the replay's, or 0.
	Desync int
	// Ended is true if the stage was cleared there, or the game was over.
	Ended bool
}

// Survey runs the subject as far as a limit, without drawing. The busiest tick is not before from.
func (s *Subject) Survey(from, limit int) (Survey, error) {
	options := s.Options
	options.Print = nil
	run, err := s.Stage.Start(options)
	if err != nil {
		return Survey{}, err
	}
	survey, most := Survey{Busiest: from, Starts: map[string]int{}}, 0
	var seen *stage.Scene
	run.OnMark = func(mark stage.Mark) {
		if _, seen := survey.Starts[strings.ToLower(mark.Name)]; !seen && mark.Name != "" {
			survey.Starts[strings.ToLower(mark.Name)] = mark.Tick
		}
	}
	for run.Tick() < limit && !run.Done() {
		if err := run.Step(input.At(s.Inputs, run.Tick())); err != nil {
			return survey, err
		}
		const laserWeight, ticksBetweenLooks = 10, 6
		census := run.Census()
		if tick, lasers := run.Tick(), laserWeight*census.Lasers; tick >= from && tick%ticksBetweenLooks == 0 && census.Pooled+lasers >= most {
			seen = run.Scene(seen)
			if count := bulletsInField(seen) + lasers; count >= max(most, 1) {
				most, survey.Busiest = count, tick
			}
		}
		if s.Replay != nil && survey.Desync == 0 && !s.Replay.Matches(run) {
			survey.Desync = run.Tick()
		}
	}
	survey.End, survey.Ended = run.Tick(), run.Result().Outcome != replay.TickLimit
	return survey, nil
}

func bulletsInField(s *stage.Scene) (count int) {
	field := s.Settings.Field()
	for i := range s.Bullets {
		if b := &s.Bullets[i]; field.Touches(collision.Capsule{A: b.Position, B: b.Position, Radius: b.Radius}) {
			count++
		}
	}
	return count
}

// Style is how frames are drawn.
type Style struct {
	Scale    float64
	Panel    bool
	Overlays render.Overlays
	// Tree is for the quadtree overlay.
	Tree collision.Settings
}

// ScaleError says that a scale makes the picture too large or too small.
type ScaleError struct{ error }

// Save writes a clip in the format that the path names, and tells progress of each frame's tick.
func (s *Subject) Save(path string, clip film.Clip, style Style, progress func(tick int)) error {
	run, err := s.Stage.Start(s.Options)
	if err != nil {
		return err
	}
	settings, design := run.Settings(), render.Design{Panel: style.Panel}
	size, err := design.Size(&settings, style.Scale)
	if err != nil {
		return ScaleError{err}
	}
	drawing := render.Drawing{
		Layout: design.Fit(&settings, render.Whole(size)), Overlays: style.Overlays, Tree: style.Tree,
		Title: s.Stage.Title(), Difficulty: run.Options().Difficulty,
	}
	if drawing.Sprites, err = Sprites(s.Stage); err != nil {
		return err
	}
	timing := &stage.Timing{}
	if style.Overlays&render.Counters != 0 {
		timing = run.MeasureSteps()
	}
	list := render.List{Offscreen: true}
	var frame *image.RGBA
	var epilogue *stage.Epilogue
	return film.Save(path, clip, func(tick int) (*image.RGBA, error) {
		for run.Tick() < tick && !run.Done() {
			if err := run.Step(input.At(s.Inputs, run.Tick())); err != nil {
				return nil, err
			}
		}
		if epilogue == nil && tick > run.Tick() {
			epilogue = run.Epilogue()
		}
		if drawing.Timing = *timing; epilogue != nil {
			drawing.Scene = epilogue.Scene(tick-run.Tick(), drawing.Scene)
		} else {
			drawing.Scene = run.Scene(drawing.Scene)
		}
		list.Reset(size)
		list.Draw(&drawing)
		frame = list.Rasterize(frame)
		progress(tick)
		return frame, nil
	})
}
