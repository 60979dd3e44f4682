package studio

import (
	"errors"

	"stagerun/app/picture"
	"stagerun/app/render"
	"stagerun/internal/diag"
	"stagerun/stage"
)

// version is a stage as it was at one time, ready to be drawn.
type version struct {
	*stage.Stage
	sprites []*render.Sprite
}

func newVersion(s *stage.Stage, err error) (*version, error) {
	if err != nil {
		return nil, err
	}
	sprites, err := picture.Sprites(s)
	if err != nil {
		return nil, err
	}
	return &version{s, sprites}, nil
}

// catchPanic turns a panic on a background goroutine into an error, as no caller could.
func catchPanic(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = errors.New(diag.Bug(cause))
		}
	}()
	return work()
}
