package settings

import (
	"image"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"stagerun/app/keymap"
	"stagerun/app/window"
)

var actions = []keymap.Action{
	{Name: "left", Help: "Move", Keys: []window.Key{window.Left, window.PadLeft}, Modes: 1, ByPlace: true},
	{Name: "retry", Keys: []window.Key{"r", `\`}, Modes: 1},
	{Name: "step_back", Keys: []window.Key{","}, Modes: 3},
	{Name: "reverse", Keys: []window.Key{"r"}, Modes: 2},
}

func fileOf(t *testing.T, text string) File {
	f := File{filepath.Join(t.TempDir(), "s.toml"), actions}
	if err := os.WriteFile(f.Path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return f
}

func textOf(f File) string {
	data, _ := os.ReadFile(f.Path)
	return string(data)
}

func TestANewFileListsTheDefaults(t *testing.T) {
	t.Setenv(Variable, filepath.Join(t.TempDir(), "new", "folder", "s.toml"))
	f := Find(actions)
	s, err := f.Load()
	if err != nil || s.Volume != FullVolume || s.Size != (image.Point{}) || len(s.Bindings.Keyboard) != 0 || f.Save(s, s) != nil {
		t.Fatal(s, err)
	}
	s, err = fileOf(t, regexp.MustCompile(`(?m)^# (\w+ = )`).ReplaceAllString(textOf(f), "$1")).Load()
	if err != nil || len(s.Bindings.Keyboard) != len(actions) || !reflect.DeepEqual(s.Bindings.Keyboard["retry"], actions[1].Keys) || s.Bindings.Gamepad["left"][0] != window.PadLeft {
		t.Errorf("with no comment signs it gives %v, %v", s, err)
	}
}

func TestSpellings(t *testing.T) {
	s, err := fileOf(t, "Volume = 0\n[Keys]\nLEFT = ['A', 'Left Arrow', 'a']\nstep-back = ['PageUp', 'O\u0308', ' ', 7, '_', '-']\nretry = ''\n[gamepad]\nretry = [3, 'LB', 20, 'Axis 3-']").Load()
	want := Settings{Bindings: keymap.Bindings{
		Keyboard: map[string][]window.Key{"left": {"a", window.Left}, "step_back": {window.PageUp, "ö", window.Space, "7", "_", "-"}, "retry": nil},
		Gamepad:  map[string][]window.Key{"retry": {window.PadX, window.PadLeftBumper, "pad-20", "pad-axis-3-"}},
	}}
	if err != nil || !reflect.DeepEqual(s, want) {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestErrorsNameTheirLineAndKeepTheFile(t *testing.T) {
	for text, want := range map[string]string{
		"\nvolme = 3":                         `:2: unknown setting "volme" (did you mean "volume"?)`,
		"\r\rvolume = 101":                    ":3: volume must be a whole number from 0 to 100",
		"width = 9":                           ":1: width must be a whole number from 240",
		"volume = 1\nVOLUME = 2":              ":2: VOLUME is given twice; it is also on line 1",
		"\n[key]":                             `:2: unknown setting "key" (did you mean "keys"?)`,
		"left = 'a'":                          ":1: left belongs below the line [keys]",
		"keys = 3":                            ":1: keys must be a table",
		"[keys]\nvolume = 3":                  ":2: volume belongs above",
		"[keys]\r\n\r\nretyr = 'a'":           `:3: unknown action "retyr" (did you mean "retry"?)`,
		"[keys]\nretry = ['a', 'spcae']":      `:2: retry: unknown key "spcae" (did you mean "space"?)`,
		"[keys]\nretry = 'ctrl+r'":            "(keys cannot be combined)",
		"[keys]\nretry = 'a, b'":              "(several go in a list",
		"[keys]\nretry = a":                   ":2: expected value but found \"a\" instead (keys need quotes",
		"[keys]\nretry = true":                ":2: retry: give a key in quotes",
		"[keys]\nleft = '?'":                  ":2: left: the ship's keys go by their place",
		"[keys]\nleft = 'a'\nstep_back = 'A'": `:3: step_back: "A" is already given to left, on line 2`,
		"[gamepad]\nleft = 'startt'":          `:2: left: unknown button "startt" (did you mean "start"?)`,
		"[gamepad]\nleft = 'q'":               `:2: left: unknown button "q" (this line is below [gamepad]; a key`,
		"[keys]\n[gamepad]\n[keys]":           ":3: Key 'keys' has already been defined. (it is also further up",
		"a = " + strings.Repeat("[", 100_000): "passes the limit",
		strings.Repeat("#", 2<<20):            "limit",
	} {
		f := fileOf(t, text)
		s, err := f.Load()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
		if f.Save(s, Settings{Volume: 7}) == nil || textOf(f) != text {
			t.Errorf("%.40q was saved", text)
		}
	}
}

func TestWhatIsRightStillCounts(t *testing.T) {
	s, err := fileOf(t, "volume = 30\n[keys]\nleft = 'lfet'\nretry = 'a'\nreverse = 'a'").Load()
	if _, bound := s.Bindings.Keyboard["left"]; err == nil || bound || s.Volume != 30 || len(s.Bindings.Keyboard) != 2 {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestSavingChangesOnlyTheNumbers(t *testing.T) {
	const (
		before = "# é volume = 1\n  \"Height\"=1_000 # mine\nvolume\t= +50\n[keys]\nleft = 'a' # too"
		after  = "width = 640\n# é volume = 1\n  \"Height\"=480 # mine\nvolume\t= 7\n[keys]\nleft = 'a' # too"
	)
	forms := map[string]func(string) string{
		"plain": func(text string) string { return text },
		"CRLF":  func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	}
	for mark, marked := range encodings {
		forms[mark] = func(text string) string { text, _ = marked.NewEncoder().String(text); return text }
	}
	for name, form := range forms {
		f := fileOf(t, form(before))
		if err := f.Save(Settings{}, Settings{Volume: 7, Size: image.Pt(640, 480)}); err != nil || textOf(f) != form(after) {
			t.Errorf("%q: %v, %q", name, err, textOf(f))
		}
	}
	// The user edited the volume while the window was open, and changed only the size there.
	f := fileOf(t, "volume = 20\nwidth = 0\nheight = 0")
	if err := f.Save(Settings{Volume: 90}, Settings{Volume: 90, Size: image.Pt(300, 200)}); err != nil || textOf(f) != "volume = 20\nwidth = 300\nheight = 200" {
		t.Errorf("%v, %q", err, textOf(f))
	}
}

func FuzzSave(f *testing.F) {
	for _, seed := range []string{template(actions), "volume = 0x10\rkeys.left = ['a']", "\uFEFF\uFEFFheight=0\ngamepad = {retry = 1}", "[[keys]]"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file := File{"s.toml", actions}
		d := file.parse(data)
		if len(d.problems) > 0 {
			return
		}
		saved := file.parse(d.with(map[string]int{"volume": 5, "width": 300, "height": 200}))
		if want := (Settings{5, image.Pt(300, 200), d.Bindings}); len(saved.problems) > 0 || !reflect.DeepEqual(saved.Settings, want) {
			t.Errorf("%q became %q: %v", data, saved.text, saved.problems)
		}
	})
}
