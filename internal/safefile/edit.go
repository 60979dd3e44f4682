package safefile

import (
	"bytes"
	"errors"
	"os"

	"stagerun/internal/userfile"
)

// Edit replaces a file of at most limit bytes with what edit makes of it. If it is saved by another program meanwhile, that save stays.
func Edit(path string, limit int64, edit func(old []byte) ([]byte, error)) error {
	file, err := Create(path)
	if err != nil {
		return err
	}
	defer file.Abandon()
	old, err := userfile.Read(os.Open, path, limit)
	if err != nil {
		return file.fail(err)
	}
	edited, err := edit(old)
	if err != nil || bytes.Equal(edited, old) {
		return err
	}
	if _, err := file.Write(edited); err != nil {
		return err
	}
	// Waiting for the disk is the slow part, so the last look comes after it.
	if err := file.out.Sync(); err != nil {
		return file.fail(err)
	}
	if now, err := userfile.Read(os.Open, path, limit); err != nil || !bytes.Equal(now, old) {
		return file.fail(errors.New("another program saved it meanwhile"))
	}
	return file.Commit()
}
