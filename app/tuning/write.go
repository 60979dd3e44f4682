package tuning

import (
	"errors"
	"io/fs"

	"stagerun/internal/safefile"
	"stagerun/timeline"
)

const maxFileBytes = 16 << 20

// ErrNoFile is the error of writing to a bundled stage, or that of a replay.
var ErrNoFile = errors.New("the stage has no file to write to")

// Write puts the unwritten values into the stage file as it is on the disk, which the author may have saved since it was loaded.
// It gives those that it wrote, and those that had to give way as in Saved. After an error, all are still unwritten.
func (t *Tuning) Write() (written, dropped []Value, err error) {
	path := t.Path()
	if path == "" {
		return nil, nil, ErrNoFile
	}
	var values []Value
	err = safefile.Edit(path, maxFileBytes, func(source []byte) ([]byte, error) {
		numbers, err := timeline.Numbers(path, source)
		if err != nil {
			return nil, &fs.PathError{Op: "cannot write", Path: path, Err: errors.New("the stage file has an error")}
		}
		values, dropped = t.carriedTo(numbers)
		return timeline.WithNumbers(path, source, changes(values))
	})
	if err != nil {
		return nil, nil, err
	}
	for _, v := range dropped {
		t.Find(v.NumberName).Now = v.Value
	}
	file, err := t.Stage()
	if err != nil {
		return nil, nil, err
	}
	written = t.Unwritten()
	*t = *New(file)
	return written, dropped, nil
}
