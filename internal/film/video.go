package film

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"stagerun/internal/diag"
	"stagerun/sim"
)

// ErrNoFFmpeg is the error for a video when ffmpeg is missing.
var ErrNoFFmpeg = errors.New("MP4 and WebM need ffmpeg, which is not on the PATH: install it, or write a .gif")

var codecs = map[Format]string{
	MP4:  "-c:v libx264 -preset veryfast -crf 17 -movflags +faststart",
	WebM: "-c:v libvpx-vp9 -b:v 0 -crf 28 -deadline realtime -cpu-used 6 -row-mt 1",
}

// Players need 4:2:0 and so even sides, and guess the colors unless told.
const playable = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p" +
	" -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"

func findFFmpeg() (string, error) {
	path, err := exec.LookPath("ffmpeg")
	if err != nil {
		return "", ErrNoFFmpeg
	}
	return path, nil
}

// writeVideo has ffmpeg write a scratch file, as it must seek. So it never sees a name that the user chose.
func writeVideo(w io.Writer, format Format, clip Clip, source Source) error {
	program, err := findFFmpeg()
	if err != nil {
		return err
	}
	frame, err := source(clip.From)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "stagerun-video-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	name := "video" + string(format)
	command := exec.Command(program, strings.Fields(fmt.Sprintf("-loglevel error -f rawvideo -pixel_format rgba -video_size %dx%d -framerate %d -i pipe:0 %s %s %s",
		frame.Rect.Dx(), frame.Rect.Dy(), sim.TicksPerSecond, playable, codecs[format], name))...)
	var complaint bytes.Buffer
	command.Dir, command.Stderr = scratch, &complaint
	pipe, err := command.StdinPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	sourceErr, pipeErr := feed(pipe, frame, clip, source)
	pipe.Close()
	if sourceErr != nil {
		_ = command.Process.Kill()
		_ = command.Wait()
		return sourceErr
	}
	if err := cmp.Or(command.Wait(), pipeErr); err != nil {
		return fmt.Errorf("ffmpeg failed (%w): %s", err, diag.PlainLines(strings.TrimSpace(complaint.String())))
	}
	video, err := os.Open(filepath.Join(scratch, name))
	if err != nil {
		return err
	}
	defer video.Close()
	_, err = io.Copy(w, video)
	return err
}

func feed(pipe io.Writer, frame *image.RGBA, clip Clip, source Source) (sourceErr, pipeErr error) {
	for tick := clip.From + 1; sourceErr == nil; tick++ {
		if _, pipeErr = pipe.Write(frame.Pix); pipeErr != nil || tick > clip.To {
			break
		}
		frame, sourceErr = source(tick)
	}
	return sourceErr, pipeErr
}
