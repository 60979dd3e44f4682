package keymap

import (
	"strings"
	"testing"

	"stagerun/app/window"
)

func action(name, keys string, byPlace bool) Action {
	a := Action{Name: name, ByPlace: byPlace}
	for key := range strings.FieldsSeq(keys) {
		a.Keys = append(a.Keys, window.Key(key))
	}
	return a
}

var actions = []Action{
	action("left", "left pad-left", true), action("shoot", "z pad-a", true), action("bomb", "x", true), action("focus", "shift", true),
	action("back", ",", false), action("step", ".", false), action("previous", "[", false), action("next", "] page-down", false),
	action("out", "-", false), action("in", "+ =", false), action("help", "? f1", false), action("quit", "q", false),
	action("load", "a f9", false), action("write", "w", false), action("mute", "m", false), action("six", "6", false), action("seven", "7", false),
}

// keyboard takes what the keys print, in the order of window.Places.
func keyboard(printed string) window.Keyboard {
	k := window.Keyboard{}
	for i, char := range []rune(printed) {
		k[window.Key(window.Places[i])] = char
	}
	return k
}

var keyboards = map[string]window.Keyboard{
	"us":     nil,
	"de":     keyboard("^1234567890ß´qwertzuiopü+#asdfghjklöäyxcvbnm,.-"),
	"fr":     keyboard(`²&é"'(-è_çà)=azertyuiop^$*qsdfghjklmùwxcvbn,;:!`),
	"ru":     keyboard(`ё1234567890-=йцукенгшщзхъ\фывапролджэячсмитьбю.`),
	"dvorak": keyboard("`1234567890[]',.pyfgcrl/=\\aoeuidhtns-;qjkxbmwvz"),
}

func TestPresses(t *testing.T) {
	const shift, windowsAltGr = window.WithShift, window.WithControl | window.WithAlt
	for _, c := range []struct {
		layout string
		key    window.Key
		held   window.Modifiers
		typed  rune
		want   string
	}{
		{"us", "/", shift, '?', "help"}, {"us", "/", 0, '/', ""}, {"us", ".", shift, '>', "step"}, {"us", "q", shift, 'Q', "quit"},
		{"us", "q", 0, 'Q', "quit"}, {"us", "q", window.WithControl, 0, ""}, {"us", "q", window.WithAlt, 'q', ""}, {"us", "f1", window.WithAlt, 0, ""},
		{"us", "numpad-plus", 0, '+', "in"}, {"us", "numpad-7", 0, '7', "seven"}, {"us", "=", 0, '=', "in"},
		{"ru", "7", shift, '?', "help"}, {"ru", "7", 0, '7', "seven"}, {"ru", "q", 0, 'й', "quit"}, {"ru", "[", 0, 'х', "previous"},
		{"ru", ".", shift, 'Ю', "step"}, {"ru", "/", 0, '.', "step"},
		{"de", "]", 0, '+', "in"}, {"de", "/", 0, '-', "out"}, {"de", "-", shift, '?', "help"}, {"de", "-", 0, 'ß', ""},
		{"de", "9", 0, ']', "next"}, {"de", "8", windowsAltGr, '[', "previous"}, {"de", "q", 0, '@', ""}, {"de", "y", 0, 'z', ""},
		{"fr", "q", 0, 'a', "load"}, {"fr", "a", 0, 'q', "quit"}, {"fr", ";", 0, 'm', "mute"}, {"fr", "m", 0, ',', "back"},
		{"fr", "m", shift, '?', "help"}, {"fr", ",", shift, '.', "step"}, {"fr", ".", 0, ':', "step"},
		{"fr", "6", 0, '-', "six"}, {"fr", "6", shift, '6', "six"}, {"fr", "-", 0, ')', "out"}, {"fr", "z", 0, 'w', "shoot"}, {"fr", "w", 0, 'z', "write"},
	} {
		if got := New(actions, Bindings{}, keyboards[c.layout]).Pressed(window.Event{Key: c.key, Modifiers: c.held, Char: c.typed}); got != c.want {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}

func labels(m *Map, onPad bool) string {
	var all []string
	for _, a := range actions {
		all = append(all, strings.ReplaceAll(m.Label(a.Name, onPad), Beside, ""))
	}
	return strings.Join(all, " ")
}

func TestLabels(t *testing.T) {
	for layout, want := range map[string]string{
		"us":     "← Z X Shift , . [ ] - + ? Q A W M 6 7",
		"de":     "← Y X Shift , . [ ] - + ? Q A W M 6 7",
		"fr":     "← W X Shift , . [ ] - + ? Q A Z M 6 7",
		"ru":     "← ZЯ XЧ Shift , . [ ] - + ? QЙ AФ WЦ MЬ 6 7",
		"dvorak": "← ; Q Shift , . [ ] - + ? ' A W M 6 7",
	} {
		if got := labels(New(actions, Bindings{}, keyboards[layout]), false); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", layout, got, want)
		}
	}
}

func TestAKeyThatTheUserGivesLeavesOtherActions(t *testing.T) {
	user := Bindings{
		Keyboard: map[string][]window.Key{"left": {"a"}, "load": {"a", "f9"}, "focus": {window.Control}, "mute": {"x"}, "six": {}, "write": {"?"}, "seven": {"ö"}},
		Gamepad:  map[string][]window.Key{"quit": {window.PadA}},
	}
	m := New(actions, user, keyboards["de"])
	if got, want := labels(m, false), "A Y  Ctrl , . [ ] - + F1 Q F9 ? X  Ö"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	for key, want := range map[window.Key]string{"a": "left", window.Left: "", window.PadLeft: "left", "x": "mute", "m": "", "6": "", window.PadA: "quit", ";": "seven"} {
		if got := m.At(key); got != want {
			t.Errorf("%s is %q", key, got)
		}
	}
	if got := m.Pressed(window.Event{Key: ".", Modifiers: window.WithControl}); got != "step" {
		t.Errorf("with focus held, a step is %q", got)
	}
	if m.Label("quit", true) != "A" || m.Label("shoot", true) != "" {
		t.Errorf("the gamepad has %q", labels(m, true))
	}
}
