package studio

import (
	"time"

	"stagerun/app/picture"
	"stagerun/app/render"
	"stagerun/internal/browser"
	"stagerun/replay/input"
	"stagerun/sim/scene"
	"stagerun/stage"
)

const (
	// previewDelay keeps a key that is held down from starting a run for each choice that it passes.
	previewDelay = 90 * time.Millisecond
	// previewRest is how long the last picture stays before a preview starts again, and previewFade how long it takes to come in.
	previewRest, previewFade = time.Second, 250 * time.Millisecond
	// A preview skips up to longestLull ticks in which the field is nearly empty.
	longestLull, fewHazards = 6 * stage.TicksPerSecond, 20
)

// previewRun is a silent run that nobody records. It belongs to whichever goroutine is stepping it.
type previewRun struct {
	*stage.Run
	sprites []*render.Sprite
	// inputs are those of a replay. Without them, the ship flies by itself.
	inputs []stage.Keys
	shown  *stage.Scene
}

func previewOfStage(s *stage.Stage, options stage.Options) (*previewRun, error) {
	options.Invincible, options.Print = true, nil
	run, err := s.Start(options)
	if err != nil {
		return nil, err
	}
	sprites, err := picture.Sprites(s)
	return &previewRun{Run: run, sprites: sprites}, err
}

func previewOfReplay(r *stage.Replay) (*previewRun, error) {
	s, err := r.Stage()
	if err != nil {
		return nil, err
	}
	run, err := r.Start()
	if err != nil {
		return nil, err
	}
	sprites, err := picture.Sprites(s)
	return &previewRun{Run: run, sprites: sprites, inputs: append([]stage.Keys{}, r.Inputs()...)}, err
}

func (r *previewRun) ended() bool { return r.Done() || r.inputs != nil && r.Tick() >= len(r.inputs) }

func (r *previewRun) keys() stage.Keys {
	if r.inputs != nil {
		return input.At(r.inputs, r.Tick())
	}
	const turn = 40
	sway := [...]stage.Keys{0, stage.Left, 0, stage.Right, stage.Right, 0, stage.Left, 0}
	return stage.Shoot | stage.Focus | sway[r.Tick()/turn%len(sway)]
}

// advance steps while a condition holds, but gives up on slow scripts, and then draws into a scene.
func (r *previewRun) advance(while func() bool, into *stage.Scene) (err error) {
	for deadline := time.Now().Add(200 * time.Millisecond); err == nil && !r.ended() && while() && time.Now().Before(deadline); {
		browser.Yield()
		err = r.Step(r.keys())
	}
	r.shown = r.Scene(into)
	// The menu's own words are enough to read.
	show := &r.shown.Show
	show.Line, show.Phase, show.Announced = scene.Line{}, scene.PhaseResult{}, false
	return err
}

// menuPreview plays what is chosen beside a menu, over and over.
type menuPreview struct {
	open    func() (*previewRun, error)
	work    background[*previewRun]
	drawing render.Drawing
	// spare is the scene that is not being drawn.
	spare *stage.Scene
	err   error
	pace  pace
	// wait is the time until the run starts, and age the time since.
	wait, age time.Duration
}

// show changes to another run, or with nil to none.
func (p *menuPreview) show(open func() (*previewRun, error)) {
	*p = menuPreview{open: open, wait: previewDelay}
}

func (p *menuPreview) update(elapsed time.Duration) {
	if p.age += elapsed; p.open == nil {
		return
	}
	if !p.work.busy() {
		if p.wait -= elapsed; p.wait <= 0 {
			p.restart()
		}
		return
	}
	r, done, err := p.work.take()
	if !done {
		return
	}
	if r != nil {
		if p.drawing.Scene == nil {
			p.age = 0
		}
		p.spare = p.drawing.Scene
		p.drawing = render.Drawing{Scene: r.shown, Sprites: r.sprites, Steady: true, OwnCard: true}
	}
	switch {
	case err != nil:
		p.err, p.open = err, nil
	case r.ended():
		p.wait = previewRest
	default:
		until, spare := r.Tick()+p.pace.due(min(elapsed, 100*time.Millisecond), 1), p.spare
		p.work.begin(func() (*previewRun, error) { return r, r.advance(func() bool { return r.Tick() < until }, spare) })
	}
}

func (p *menuPreview) restart() {
	open := p.open
	p.work.begin(func() (*previewRun, error) {
		r, err := open()
		if err != nil {
			return nil, err
		}
		return r, r.advance(func() bool {
			census := r.Census()
			return r.Tick() < longestLull && census.Bullets+census.Lasers < fewHazards
		}, nil)
	})
}
