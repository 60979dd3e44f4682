package safefile

import (
	"errors"

	"golang.org/x/sys/windows"
)

// claim refuses a file that another program holds, as Windows would refuse to replace it once the work is done.
// It needs no lock, since a file that is being streamed is held too.
func claim(path string) (release func(), err error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, windows.DELETE, shareAll, nil, windows.OPEN_EXISTING, 0, 0)
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return nil, errors.New("another program has it open; close it there, or choose another name")
	} else if err == nil {
		_ = windows.CloseHandle(handle)
	}
	return func() {}, nil
}
