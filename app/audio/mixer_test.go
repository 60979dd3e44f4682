package audio

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
	"testing/fstest"

	"stagerun/stage"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wavOf is a mono file of 16 bits.
func wavOf(rate, frames int, sample func(i int) int16) []byte {
	le := binary.LittleEndian
	file := append(le.AppendUint32([]byte("RIFF"), uint32(36+2*frames)), "WAVEfmt "...)
	for _, word := range []int{16, 1 | 1<<16, rate, 2 * rate, 2 | 16<<16} {
		file = le.AppendUint32(file, uint32(word))
	}
	file = le.AppendUint32(append(file, "data"...), uint32(2*frames))
	for i := range frames {
		file = le.AppendUint16(file, uint16(sample(i)))
	}
	return file
}

// stageOf has flat.wav, 10 ticks at 20000, and clock.wav, 120 ticks whose level is 100 times the tick.
func stageOf(t *testing.T, top, event, lua string) (*stage.Stage, *Bank) {
	t.Helper()
	s, err := stage.LoadFS(fstest.MapFS{
		"stage.toml": {Data: []byte("duration = 400\n" + top + "\n[[event]]\npattern = 'a.lua'\n" + event)},
		"a.lua":      {Data: []byte("return function() " + lua + " end")},
		"flat.wav":   {Data: wavOf(Rate, 10*framesPerTick, func(int) int16 { return 20000 })},
		"clock.wav":  {Data: wavOf(Rate, 120*framesPerTick, func(i int) int16 { return int16(i / framesPerTick * 100) })},
	}, "stage.toml")
	must(t, err)
	bank, err := Load(s)
	must(t, err)
	return s, bank
}

func leftOf(samples []byte) (left []int16) {
	for frame := range slices.Chunk(samples, frameBytes) {
		left = append(left, int16(binary.LittleEndian.Uint16(frame)))
	}
	return left
}

func record(t *testing.T, s *stage.Stage, bank *Bank, from, to int) []int16 {
	run, err := s.Start(stage.Options{Invincible: true})
	must(t, err)
	var file bytes.Buffer
	must(t, WriteWAV(&file, bank, run, nil, from, to))
	return leftOf(file.Bytes()[44:])
}

func wantLevels(t *testing.T, samples []int16, want map[int]int) {
	t.Helper()
	for tick, level := range want {
		if got := int(samples[tick*framesPerTick]); distance(got, level) > 1 {
			t.Errorf("tick %d has the level %d, want %d", tick, got, level)
		}
	}
}

func TestAThousandCuesAreOneSoundAtItsTick(t *testing.T) {
	s, bank := stageOf(t, "sounds.flat = 'flat.wav'", "", `wait(30) for i = 1, 1000 do sound("Flat") end`)
	want := make([]int16, 61*framesPerTick)
	for i := range 10 * framesPerTick {
		want[31*framesPerTick+i] = 20000
	}
	if !slices.Equal(record(t, s, bank, 0, 60), want) {
		t.Error("the sound is not the file, once, from tick 31")
	}
}

func TestLoudSoundsDoNotClip(t *testing.T) {
	s, bank := stageOf(t, "sounds = { a = 'flat.wav', b = { file = 'flat.wav', volume = 4 } }", "", `sound("a") sound("b")`)
	if samples := record(t, s, bank, 0, 20); slices.Min(samples) < 0 || distance(int(slices.Max(samples)), 29163) > 1 {
		t.Errorf("the levels run from %d to %d", slices.Min(samples), slices.Max(samples))
	}
}

func TestMusicLoopsAndFades(t *testing.T) {
	s, bank := stageOf(t, "music = { file = 'clock.wav', loop_start = 0.5, loop_end = 1.5, fade_in = 20 }", "at = 199\nmusic = false", "")
	whole := record(t, s, bank, 0, 300)
	wantLevels(t, whole, map[int]int{10: 500, 89: 8900, 90: 3000, 155: 3500, 200: 8000, 230: 2500, 260: 0})
	if !slices.Equal(record(t, s, bank, 215, 300), whole[215*framesPerTick:]) {
		t.Error("a clip from mid-fade differs from that part of the whole")
	}
	s, bank = stageOf(t, "music = { file = 'clock.wav', loop = false, volume = 0.5 }", "", "")
	wantLevels(t, record(t, s, bank, 0, 200), map[int]int{100: 5000, 130: 0})
}

func TestMusicFadesAfterTheEnd(t *testing.T) {
	s, bank := stageOf(t, "music = 'clock.wav'", "", "")
	wantLevels(t, record(t, s, bank, 380, 470), map[int]int{20: 4000, 50: 3500, 85: 0})
}

func TestMixerFollowsTheTick(t *testing.T) {
	s, bank := stageOf(t, "music = 'clock.wav'", "", "")
	run, err := s.Start(stage.Options{})
	must(t, err)
	m, now, samples := NewMixer(), run.Audio(), make([]byte, framesPerTick*frameBytes)
	for _, c := range []struct {
		what        string
		tick, level int
		speed       float64
	}{
		{"playing", 1, 100, 1}, {"a seek", 100, 10000, 1}, {"a pause", 100, 0, 0}, {"playing on", 101, 10100, 1},
		{"a rewind", 20, 2000, 1}, {"double speed", 22, 0, 2}, {"normal speed", 24, 2400, 1}, {"a seek past the loop", 290, 5000, 1},
	} {
		now.Tick = c.tick
		m.Follow(bank, now, c.speed)
		_, _ = m.Read(samples)
		if got := leftOf(samples)[framesPerTick-1]; int(got) != c.level {
			t.Errorf("after %s the level is %d, want %d", c.what, got, c.level)
		}
	}
	// This device takes one frame in twenty too few.
	for ; now.Tick < 2000; now.Tick++ {
		m.Follow(bank, now, 1)
		if off := distance(m.voices[len(m.voices)-1].age, now.Tick*framesPerTick); off > 4*framesPerTick {
			t.Fatalf("at tick %d the music is %d frames off", now.Tick, off)
		}
		_, _ = m.Read(samples[:len(samples)*19/20])
	}
}

func TestBuiltInsLeaveRoomAndDoNotClick(t *testing.T) {
	s, bank := stageOf(t, "", "", "")
	for i, sound := range s.Sounds()[1:] {
		c := bank.sounds[i+1]
		if c == nil {
			t.Fatalf("%s is missing", sound.Name)
		}
		peak := int(slices.MaxFunc(c.frames, func(a, b [2]int16) int { return int(a[0]) - int(b[0]) })[0])
		if first, last := int(c.frames[0][0]), int(c.frames[len(c.frames)-1][0]); peak < 500 || peak > 1<<14 || first != 0 || distance(last, 0) > peak/100 {
			t.Errorf("%s starts at %d, peaks at %d and ends at %d", sound.Name, first, peak, last)
		}
	}
	for name, track := range builtInTracks {
		frames := track().frames
		if seam := distance(int(frames[0][0]), int(frames[len(frames)-1][0])); seam > 200 {
			t.Errorf("%s jumps by %d where it loops", name, seam)
		}
	}
}
