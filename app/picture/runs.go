package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"slices"

	"stagerun/app/film"
	"stagerun/app/render"
	"stagerun/replay/input"
	"stagerun/stage"
)

// longestWait is for how many ticks a difference may grow before it is drawn.
const longestWait = 5 * stage.TicksPerSecond

// Runs is two subjects to be pictured in step.
type Runs struct {
	Subjects [2]*Subject
	Labels   [2]string
}

// Against is a replay as it was recorded, and its inputs on another stage.
func Against(r *stage.Replay, s *stage.Stage) (*Runs, error) {
	before, err := OfReplay(r)
	if err != nil {
		return nil, err
	}
	run, err := r.StartOn(s)
	if err != nil {
		return nil, err
	}
	return &Runs{Subjects: [2]*Subject{before, {Stage: s, Options: run.Options(), Inputs: r.Inputs()}}, Labels: [2]string{"before", "now"}}, nil
}

// OfReplays is two replays, each with its own files and inputs.
func OfReplays(a, b *stage.Replay, labels [2]string) (*Runs, error) {
	first, errA := OfReplay(a)
	second, errB := OfReplay(b)
	return &Runs{Subjects: [2]*Subject{first, second}, Labels: labels}, errors.Join(errA, errB)
}

// playback plays both runs for a Pair. One that has ended stays at its last tick.
type playback struct {
	Pair
	*Runs
	runs [2]*stage.Run
}

func (r *Runs) start() (p *playback, err error) {
	p = &playback{Runs: r}
	for side, s := range r.Subjects {
		if p.runs[side], err = s.Stage.Start(s.Options); err != nil {
			return nil, err
		}
		d := &p.Drawings[side]
		d.Title, d.Difficulty = s.Stage.Title(), p.runs[side].Options().Difficulty
		// With the same sprites, the atlas need not change between the sides.
		if d.Sprites = p.Drawings[0].Sprites; side == 0 || !HaveSameSprites(s.Stage, r.Subjects[0].Stage) {
			if d.Sprites, err = Sprites(s.Stage); err != nil {
				return nil, err
			}
		}
	}
	return p, nil
}

// clone is for looking ahead. It has no sprites to draw with.
func (p *playback) clone() *playback {
	return &playback{Runs: p.Runs, runs: [2]*stage.Run{p.runs[0].Clone(), p.runs[1].Clone()}}
}

// HaveSameSprites reports whether two stages can be drawn with one list of sprites.
func HaveSameSprites(a, b *stage.Stage) bool {
	return slices.EqualFunc(a.Sprites(), b.Sprites(), func(x, y stage.Sprite) bool {
		return x.Rect == y.Rect && x.Frames == y.Frames && x.Every == y.Every && bytes.Equal(x.PNG, y.PNG)
	})
}

// seek goes forward to a tick. It is false if both runs end before that.
func (p *playback) seek(tick int) (reached bool) {
	for side, run := range p.runs {
		inputs, d := p.Subjects[side].Inputs, &p.Drawings[side]
		failed := run.Done() && run.Step(0) != nil
		for run.Tick() < min(tick, len(inputs)) && !run.Done() {
			failed = run.Step(input.At(inputs, run.Tick())) != nil
		}
		if p.Pair.Labels[side] = p.Runs.Labels[side]; failed {
			d.Scene = nil
			continue
		}
		if d.Scene = run.Scene(d.Scene); run.Tick() < tick {
			p.Pair.Labels[side] += " (ended)"
		}
		reached = reached || run.Tick() == tick
	}
	return reached
}

// seekPlain goes on from the tick of a difference until that is plain to see, and gives the tick at which it is.
// Most differences start as a fraction of a pixel. If this one stays so, that is the tick of its largest.
func (p *playback) seekPlain(from int) (best int) {
	const plain, loneTicks = 14, 20
	best, largest, lonely := from, float32(0), 0
	for tick := from; tick <= from+longestWait && p.seek(tick); tick++ {
		p.changes.find([2]*stage.Scene{p.Drawings[0].Scene, p.Drawings[1].Scene})
		distance, lone := p.changes.distance(new(p.runs[1].Settings()).Field())
		if lone {
			lonely++
		}
		if distance > largest || lone && largest == 0 {
			best, largest = tick, distance
		}
		if distance >= plain || lonely > loneTicks {
			return tick
		}
	}
	return best
}

// PlainTick is the first tick, from that of a difference on, at which the difference is easy to see.
func (r *Runs) PlainTick(from int) (int, error) {
	p, err := r.start()
	if err != nil {
		return 0, err
	}
	return p.seekPlain(from), nil
}

// Save writes a clip of both runs, side by side or with the first as a ghost, and tells progress of each frame's tick.
func (r *Runs) Save(path string, clip film.Clip, style Style, ghost bool, progress func(tick int)) error {
	p, err := r.start()
	if err != nil {
		return err
	}
	p.Design, p.Ghost = render.Design{Panel: style.Panel}, ghost
	p.Drawings[0].Overlays, p.Drawings[1].Overlays = style.Overlays, style.Overlays
	p.Drawings[0].Tree, p.Drawings[1].Tree = style.Tree, style.Tree
	size, err := p.Size(new(p.runs[1].Settings()), style.Scale)
	if err == nil && max(size.X, size.Y) > render.MaxSide {
		err = fmt.Errorf("a scale of %g makes a picture of %d x %d pixels: the limit is %d on each side", style.Scale, size.X, size.Y, render.MaxSide)
	}
	if err != nil {
		return ScaleError{err}
	}
	list := render.List{Offscreen: true}
	var frame *image.RGBA
	return film.Save(path, clip, func(tick int) (*image.RGBA, error) {
		p.seek(tick)
		list.Reset(size)
		p.Draw(&list, render.Whole(size))
		frame = list.Rasterize(frame)
		progress(tick)
		return frame, nil
	})
}
