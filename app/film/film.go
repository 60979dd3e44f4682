// Package film writes frames as a PNG, a contact sheet, a GIF or a video, and their sound as a WAV.
// It asks for one frame at a time, so memory does not grow with the length of a clip.
package film

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"stagerun/internal/diag"
	"stagerun/internal/safefile"
)

// Source draws a tick. Ticks are asked for in rising order, and each frame is done with before the next is asked for,
// so a source may reuse its picture. Frames are opaque, whole images of one size. An error stops the writing, and is returned.
type Source func(tick int) (*image.RGBA, error)

// Clip is a range of ticks, both ends included.
type Clip struct {
	From, To int
	// Cells, if not 0, makes a PNG a contact sheet of that many ticks, evenly spread. Without it a PNG shows From.
	Cells int
	// Sound, if set, writes a WAV file as long as the clip. Only the formats with sound call it.
	Sound func(io.Writer) error
}

// Format is a kind of file, named by its extension.
type Format string

// The formats.
const (
	PNG  Format = ".png"
	GIF  Format = ".gif"
	MP4  Format = ".mp4"
	WebM Format = ".webm"
	WAV  Format = ".wav"
)

// HasSound reports whether the format holds the Sound of a clip.
func (f Format) HasSound() bool { return f != PNG && f != GIF }

// FormatOf is the format that a file's name asks for, if it can be written here.
func FormatOf(path string) (Format, error) {
	switch format := Format(strings.ToLower(filepath.Ext(path))); format {
	case PNG, GIF, WAV:
		return format, nil
	case MP4, WebM:
		_, err := findFFmpeg()
		return format, err
	}
	return "", fmt.Errorf("cannot tell what to write from the name %q: end it in .png, .gif, .mp4, .webm or .wav", path)
}

// Save writes a clip in the format that the path names. A failure leaves any earlier file as it was.
func Save(path string, clip Clip, source Source) error {
	format, err := FormatOf(path)
	if err != nil {
		return err
	}
	file, err := safefile.Create(path)
	if err != nil {
		return diag.CannotWrite(path, err)
	}
	defer file.Abandon()
	if err := Write(file, format, clip, source); err != nil {
		return err
	}
	return diag.CannotWrite(path, file.Commit())
}

// Write writes a clip in a format.
func Write(w io.Writer, format Format, clip Clip, source Source) error {
	source = fixedSize(source)
	switch {
	case clip.To < clip.From:
		return fmt.Errorf("the range ends at tick %d, before it starts at tick %d", clip.To, clip.From)
	case clip.Cells != 0 && format != PNG:
		return errors.New("a contact sheet is a .png file")
	case format == WAV && clip.Sound == nil:
		return errors.New("this picture has no sound to write as a .wav")
	case format == WAV:
		return clip.Sound(w)
	case format == GIF:
		return writeGIF(w, clip, source)
	case format != PNG:
		return writeVideo(w, format, clip, source)
	}
	if clip.Cells != 0 {
		frames := source
		source = func(int) (*image.RGBA, error) { return sheet(clip, frames) }
	}
	picture, err := source(clip.From)
	if err != nil {
		return err
	}
	return png.Encode(w, picture)
}

// fixedSize fails if the frames change size.
func fixedSize(source Source) Source {
	var first image.Rectangle
	return func(tick int) (*image.RGBA, error) {
		frame, err := source(tick)
		if err != nil {
			return nil, err
		}
		if first.Empty() {
			first = frame.Rect
		}
		if frame.Rect != first {
			return nil, fmt.Errorf("the frame of tick %d is %v pixels, but the first was %v", tick, frame.Rect.Size(), first.Size())
		}
		return frame, nil
	}
}
