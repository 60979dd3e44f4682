package safefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"stagerun/internal/interrupt"
)

// WriteCopy writes a new file at path or, if that is taken, at path.2, path.3 and so on. It says which.
// A name is also taken if the guard has an output planned there.
func (g *Guard) WriteCopy(path string, data []byte) (string, error) {
	defer interrupt.Hold()()
	number := 0
	out, err := createFirstFree(0o666, func(int) string {
		number++
		for g.planned[newName(numbered(path, ".", number))] {
			number++
		}
		return numbered(path, ".", number)
	})
	if err != nil {
		return "", err
	}
	_, err = out.Write(data)
	if err = cmp.Or(err, out.Sync(), out.Close()); err != nil {
		_ = os.Remove(out.Name())
		return "", err
	}
	return out.Name(), nil
}

func createFirstFree(mode fs.FileMode, name func(attempt int) string) (*os.File, error) {
	for attempt := 0; ; attempt++ {
		if out, err := os.OpenFile(name(attempt), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode); !errors.Is(err, fs.ErrExist) {
			return out, err
		}
	}
}

func numbered(name, separator string, number int) string {
	if number == 1 {
		return name
	}
	return fmt.Sprint(name, separator, number)
}
