package timeline

import "testing"

func TestALoopPointIsSecondsOrAnExactTime(t *testing.T) {
	// 0 stands for a refusal.
	for written, want := range map[string]float64{
		`62`: 62, `62.345`: 62.345, `"62.345s"`: 62.345, `"1:02.345"`: 62.345, `"62345 MS"`: 62.345, `"62"`: 0, `"2h"`: 0, `"soon"`: 0,
	} {
		s, err := Parse("stage.toml", []byte("music = { file = 'a.mp3', loop_start = "+written+" }\n[[event]]\npattern = 'a.lua'\n"))
		if (err != nil) != (want == 0) || err == nil && s.Music.LoopStart != want {
			t.Errorf("%s gives %v, %v; want %v", written, s.Music.LoopStart, err, want)
		}
	}
}
