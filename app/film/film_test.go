package film

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stagerun/app/render"
	"stagerun/app/render/rendertest"
	"stagerun/internal/testenv"
	"stagerun/replay/input"
)

func fight(size image.Point) Source {
	var list render.List
	var frame *image.RGBA
	run := rendertest.Fight()
	return func(tick int) (*image.RGBA, error) {
		list.Reset(size)
		list.Draw(rendertest.Drawing(rendertest.Step(run, tick-run.Tick(), input.Shoot), size))
		frame = list.Rasterize(frame)
		return frame, nil
	}
}

// plain is frames of one color, whose red is the tick.
func plain(tick int) (*image.RGBA, error) {
	frame := image.NewRGBA(image.Rect(0, 0, 65, 49))
	draw.Draw(frame, frame.Rect, image.NewUniform(color.RGBA{uint8(tick), 40, 200, 255}), image.Point{}, draw.Src)
	return frame, nil
}

func written(t *testing.T, format Format, clip Clip, source Source) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	if err := Write(&file, format, clip, source); err != nil {
		t.Fatal(err)
	}
	return &file
}

func decodedGIF(t *testing.T, clip Clip, source Source) *gif.GIF {
	t.Helper()
	decoded, err := gif.DecodeAll(written(t, GIF, clip, source))
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func TestGIFPlaysAtTrueSpeed(t *testing.T) {
	still := func(int) (*image.RGBA, error) { return plain(0) }
	for _, ticks := range []int{1, 2, 3, 4, 5, 59, 60, 61, 601} {
		decoded, total := decodedGIF(t, Clip{From: 7, To: 6 + ticks}, still), 0
		for _, delay := range decoded.Delay {
			total += delay
		}
		if want := int(math.Round(float64(ticks) / 0.6)); total != want || slices.Min(decoded.Delay) < 2 {
			t.Errorf("%d ticks last %d hundredths, want %d; the shortest delay is %d", ticks, total, want, slices.Min(decoded.Delay))
		}
	}
}

func TestGIFStaysTrueToItsFrames(t *testing.T) {
	size, clip := image.Pt(450, 360), Clip{From: 200, To: 259}
	shown, source := image.NewRGBA(image.Rectangle{Max: size}), fight(size)
	for i, frame := range decodedGIF(t, clip, fight(size)).Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
		want, _ := source(clip.From + gifStride*i)
		if mean, largest := rendertest.Difference(shown, want); mean > 2 || largest > 96 {
			t.Errorf("frame %d is off by %.2f on average and %d at most", i, mean, largest)
		}
		if unchanged := bytes.Count(frame.Pix, []byte{transparent}); i > 0 && unchanged < len(frame.Pix)/3 {
			t.Errorf("frame %d leaves only %d of %d pixels alone", i, unchanged, len(frame.Pix))
		}
	}
}

func TestGIFStreams(t *testing.T) {
	var file bytes.Buffer
	before := -1
	err := Write(&file, GIF, Clip{To: 20}, func(tick int) (*image.RGBA, error) {
		if file.Len() <= before {
			t.Errorf("nothing new was written before tick %d", tick)
		}
		before = file.Len()
		return plain(tick)
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestSheetShowsEvenTicksInOrder(t *testing.T) {
	picture, err := png.Decode(written(t, PNG, Clip{From: 100, To: 200, Cells: 6}, plain))
	if err != nil {
		t.Fatal(err)
	}
	var ticks []uint8
	for pixel := range slices.Chunk(picture.(*image.RGBA).Pix, 4) {
		if pixel[1] == 40 && pixel[2] == 200 && !slices.Contains(ticks, pixel[0]) {
			ticks = append(ticks, pixel[0])
		}
	}
	if !slices.Equal(ticks, []uint8{100, 120, 140, 160, 180, 200}) {
		t.Errorf("it shows ticks %v", ticks)
	}
}

func TestVideo(t *testing.T) {
	testenv.Program(t, "ffmpeg")
	t.Chdir(t.TempDir())
	for _, name := range []string{"-y a %d.MP4", "-i b.webm"} {
		if err := Save(name, Clip{From: 100, To: 129}, plain); err != nil {
			t.Fatal(err)
		}
		pixels, err := exec.Command("ffmpeg", "-i", "file:"+name, "-vf", "fps=60", "-f", "rawvideo", "-pix_fmt", "rgb24", "-").Output()
		const frame = 66 * 50 * 3
		if err != nil || len(pixels) != 30*frame {
			t.Fatalf("%s: %d frames, %v", name, len(pixels)/frame, err)
		}
		for i, want := range []float64{129, 40, 200} {
			if got := pixels[29*frame+(20*66+20)*3+i]; math.Abs(float64(got)-want) > 6 {
				t.Errorf("%s: channel %d of the last frame is %d, want %v", name, i, got, want)
			}
		}
	}
}

func TestAFailureKeepsTheEarlierFile(t *testing.T) {
	stop := errors.New("interrupted")
	for _, format := range []Format{GIF, MP4} {
		if format == MP4 {
			testenv.Program(t, "ffmpeg")
		}
		folder := t.TempDir()
		t.Setenv("TMPDIR", folder)
		path := filepath.Join(folder, "out"+string(format))
		if err := os.WriteFile(path, []byte("earlier"), 0o600); err != nil {
			t.Fatal(err)
		}
		err := Save(path, Clip{To: 50}, func(tick int) (*image.RGBA, error) {
			if tick > 9 {
				return nil, stop
			}
			return plain(tick)
		})
		kept, _ := os.ReadFile(path)
		if files, _ := os.ReadDir(folder); !errors.Is(err, stop) || string(kept) != "earlier" || len(files) != 1 {
			t.Errorf("%s: got %v, leaving %v", format, err, files)
		}
	}
}

func TestRefusals(t *testing.T) {
	t.Setenv("PATH", "")
	growing := func(tick int) (*image.RGBA, error) { return image.NewRGBA(image.Rect(0, 0, 9+tick, 9)), nil }
	for want, err := range map[string]error{
		"need ffmpeg":         Save("a.webm", Clip{}, plain),
		"end it in .png":      Save("a.jpg", Clip{}, plain),
		"before it starts":    Write(io.Discard, GIF, Clip{From: 5}, plain),
		"is a .png":           Write(io.Discard, GIF, Clip{Cells: 4}, plain),
		"at least one":        Write(io.Discard, PNG, Clip{Cells: -4}, plain),
		"the limit is 8192":   Write(io.Discard, PNG, Clip{To: 1e6, Cells: 1e6}, plain),
		"the first was (9,9)": Write(io.Discard, GIF, Clip{To: 9}, growing),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
