//go:build unix

package safefile

import (
	"errors"
	"os"
	"syscall"
)

// claim reserves a file for this writer until release is called, or the process ends.
func claim(path string) (release func(), err error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	// Other errors are those of a file system with no locks, where only the check in Commit is left.
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		file.Close()
		return nil, errors.New("another process is writing it")
	}
	return func() { file.Close() }, nil
}
