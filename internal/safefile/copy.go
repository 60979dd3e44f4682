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
func WriteCopy(path string, data []byte) (string, error) {
	defer interrupt.Hold()()
	out, err := createFirstFree(0o666, func(attempt int) string { return numbered(path, ".", attempt+1) })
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
