// Package settings reads and keeps the user's settings file: key bindings, the volume and the window's size.
package settings

import (
	"errors"
	"image"
	"io/fs"
	"os"
	"path/filepath"

	"stagerun/app/keymap"
	"stagerun/internal/diag"
	"stagerun/internal/safefile"
	"stagerun/internal/userfile"
)

// Variable is the environment variable that names another file than the usual one.
const Variable = "STAGERUN_SETTINGS"

// FullVolume is the loudest, and the default.
const FullVolume = 100

const maxFileBytes = 1 << 20

// Settings is what the file says.
type Settings struct {
	Volume int
	// Size is the window's. It is zero to fit what is shown.
	Size     image.Point
	Bindings keymap.Bindings
}

// File is the settings file, which need not exist.
type File struct {
	Path    string
	Actions []keymap.Action
}

// Find gives the user's file. For a user with no config folder it is the null device, which keeps nothing.
func Find(actions []keymap.Action) File {
	if path := os.Getenv(Variable); path != "" {
		return File{path, actions}
	}
	folder, err := os.UserConfigDir()
	if err != nil {
		return File{os.DevNull, actions}
	}
	return File{filepath.Join(folder, "stagerun", "settings.toml"), actions}
}

// Load gives all that is right in the file even with an error, and the defaults for the rest.
func (f File) Load() (Settings, error) {
	d, _, err := f.read()
	return d.Settings, err
}

// read takes a file that is missing for the one that Save would write.
func (f File) read() (d *document, exists bool, err error) {
	data, err := userfile.Read(os.Open, f.Path, maxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		data = []byte(template(f.Actions))
	} else if err != nil {
		return f.parse(nil), true, diag.Errorf(f.Path, 0, "%s", diag.Reason(err))
	}
	d = f.parse(data)
	return d, err == nil, d.problems.Err()
}

// Save changes the volume and the size, where they differ from before, and nothing else in the file as it is now.
// It writes a missing file with every default in a comment, and leaves one with an error alone.
func (f File) Save(before, now Settings) error {
	changes := map[string]int{}
	if now.Volume != before.Volume {
		changes["volume"] = now.Volume
	}
	if now.Size != before.Size {
		changes["width"], changes["height"] = now.Size.X, now.Size.Y
	}
	d, exists, err := f.read()
	if exists && len(changes) == 0 {
		return nil
	}
	if err != nil {
		return diag.Errorf(f.Path, 0, "the volume and the window's size are not saved while this file has an error")
	}
	// If this fails, so does the write.
	_ = os.MkdirAll(filepath.Dir(f.Path), 0o777)
	return diag.CannotWrite(f.Path, safefile.WriteFile(f.Path, d.with(changes)))
}
