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
	"slices"
	"strings"

	"stagerun/internal/diag"
	"stagerun/internal/interrupt"
	"stagerun/stage"
)

// ErrNoFFmpeg is the error for a video when ffmpeg is missing.
var ErrNoFFmpeg = errors.New("MP4 and WebM need ffmpeg, which is not on the PATH: install it, or write a .gif")

type encoder struct{ name, options string }

// encoders lists the choices for each format, best first. Builds of ffmpeg without GPL code lack libx264.
var encoders = map[Format][]encoder{
	MP4: {
		{"libx264", "-preset veryfast -crf 17 -movflags +faststart"},
		{"libopenh264", "-b:v 12M -movflags +faststart"},
		{"mpeg4", "-q:v 2 -movflags +faststart"},
	},
	WebM: {
		{"libvpx-vp9", "-b:v 0 -crf 28 -deadline realtime -cpu-used 6 -row-mt 1"},
		{"libvpx", "-b:v 12M -crf 10 -deadline realtime -cpu-used 6"},
	},
}

var soundEncoders = map[Format][]encoder{
	MP4:  {{"aac", "-b:a 192k"}},
	WebM: {{"libopus", "-b:a 128k"}, {"libvorbis", "-q:a 5"}, {"vorbis", "-strict experimental"}},
}

const soundFile = "sound.wav"

// chooseEncoder takes the first choice that is in ffmpeg's listing.
func chooseEncoder(listing string, format Format, choices map[Format][]encoder) (encoder, error) {
	var missing []string
	for _, choice := range choices[format] {
		if slices.Contains(strings.Fields(listing), choice.name) {
			return choice, nil
		}
		missing = append(missing, choice.name)
	}
	return encoder{}, fmt.Errorf("this ffmpeg has no encoder for %s (%s): install a fuller build, or write a .gif", format, strings.Join(missing, ", "))
}

func ffmpegFailed(err error, complaint string) error {
	return fmt.Errorf("ffmpeg failed (%w): %s", err, diag.PlainLines(strings.TrimSpace(complaint)))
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
	listing, err := exec.Command(program, "-hide_banner", "-encoders").CombinedOutput()
	if err != nil {
		return ffmpegFailed(err, string(listing))
	}
	encoder, err := chooseEncoder(string(listing), format, encoders)
	if err != nil {
		return err
	}
	frame, err := source(clip.From)
	if err != nil {
		return err
	}
	name, sound := "video"+string(format), ""
	if clip.Sound != nil {
		soundEncoder, err := chooseEncoder(string(listing), format, soundEncoders)
		if err != nil {
			return err
		}
		sound = fmt.Sprintf("-i %s -c:a %s %s", soundFile, soundEncoder.name, soundEncoder.options)
	}
	command := exec.Command(program, strings.Fields(fmt.Sprintf("-loglevel error -f rawvideo -pixel_format rgba -video_size %dx%d -framerate %d -i pipe:0 %s %s -c:v %s %s %s",
		frame.Rect.Dx(), frame.Rect.Dy(), stage.TicksPerSecond, sound, playable, encoder.name, encoder.options, name))...)
	var complaint bytes.Buffer
	command.Stderr = &complaint
	cleanUp, err := giveScratch(command)
	if err != nil {
		return err
	}
	defer cleanUp()
	if clip.Sound != nil {
		if err := saveSound(filepath.Join(command.Dir, soundFile), clip); err != nil {
			return err
		}
	}
	pipe, err := start(command)
	if err != nil {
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
		return ffmpegFailed(err, complaint.String())
	}
	video, err := os.Open(filepath.Join(command.Dir, name))
	if err != nil {
		return err
	}
	defer video.Close()
	_, err = io.Copy(w, video)
	return err
}

func saveSound(path string, clip Clip) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return cmp.Or(clip.Sound(file), file.Close())
}

func start(command *exec.Cmd) (io.WriteCloser, error) {
	defer interrupt.Hold()()
	pipe, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	return pipe, command.Start()
}

// giveScratch gives a program a new folder to run in, which cleanUp removes. An interrupt ends both.
func giveScratch(command *exec.Cmd) (cleanUp func(), err error) {
	defer interrupt.Hold()()
	if command.Dir, err = os.MkdirTemp("", "stagerun-video-"); err != nil {
		return nil, err
	}
	cancel := interrupt.Defer(func() string {
		if command.Process != nil {
			_ = command.Process.Kill()
			_, _ = command.Process.Wait()
		}
		_ = os.RemoveAll(command.Dir)
		return ""
	})
	return func() {
		_ = os.RemoveAll(command.Dir)
		cancel()
	}, nil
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
