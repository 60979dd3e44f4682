//go:build !js

package audio

import (
	"bytes"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stagerun/internal/testenv"
)

// burst is a second that is silent until a tone starts halfway.
func burst(rate int) []byte {
	return wavOf(rate, rate, func(i int) int16 {
		return int16(float64(2*i/rate) * 16000 * math.Sin(2*math.Pi*440*float64(i)/float64(rate)))
	})
}

func wantBurst(t *testing.T, what string, file []byte) {
	t.Helper()
	c, err := decodeOnce(file, longestSound)
	if err != nil {
		t.Fatalf("%s: %v", what, err)
	}
	onset := slices.IndexFunc(c.frames, func(frame [2]int16) bool { return frame[1] > 8000 })
	if distance(onset, Rate/2) > Rate/500 || distance(len(c.frames), Rate) > Rate/10 {
		t.Errorf("%s: the tone starts at frame %d of %d", what, onset, len(c.frames))
	}
}

func TestFormatsKeepTheirTiming(t *testing.T) {
	ffmpeg, folder := testenv.Program(t, "ffmpeg"), t.TempDir()
	convert := func(options string) []byte {
		words := strings.Fields("-y -i pipe:0 " + options)
		command := exec.Command(ffmpeg, words...)
		command.Dir, command.Stdin = folder, bytes.NewReader(burst(48000))
		must(t, command.Run())
		file, err := os.ReadFile(filepath.Join(folder, words[len(words)-1]))
		must(t, err)
		return file
	}
	for _, options := range []string{"a.ogg", "a.flac", "a.m4a", "-c:a pcm_f32le a.wav"} {
		wantBurst(t, options, convert(options))
	}
	native := map[string][]byte{}
	for _, options := range []string{"-ar 44100 a.mp3", "-ar 22050 -ac 2 a.mp3", "-c:a pcm_u8 -ar 8000 a.wav", "-c:a pcm_s24le -ac 2 a.wav"} {
		native[options] = convert(options)
	}
	t.Setenv("PATH", "")
	for options, file := range native {
		wantBurst(t, options, file)
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	t.Setenv("PATH", "")
	silence := func(int) int16 { return 0 }
	for want, file := range map[string][]byte{
		"it ends early":       burst(Rate)[:1000],
		"it holds no sound":   wavOf(Rate, 0, silence),
		"limit of 30 seconds": wavOf(1000, 31000, silence),
		"damaged":             wavOf(0, 9, silence),
		"it needs ffmpeg":     []byte("OggS and more"),
	} {
		if _, err := decodeOnce(file, longestSound); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAPlaylistOpensNothing(t *testing.T) {
	testenv.Program(t, "ffmpeg")
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("other.wav", burst(Rate), 0o666))
	if _, err := decodeOnce([]byte("ffconcat version 1.0\nfile other.wav\n"), longestSound); err == nil {
		t.Error("it played the file that the list names")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(wavOf(8000, 20, func(i int) int16 { return int16(i) }))
	f.Add(append([]byte("ID3\x04\x00\x00\x00\x00\x00\x00\xff\xfb\x90\x00"), make([]byte, 900)...))
	f.Fuzz(func(t *testing.T, file []byte) {
		if c, err := decodeNative(file, Rate); err == nil && len(c.frames) > Rate {
			t.Errorf("%d frames are past the limit", len(c.frames))
		}
	})
}
