package studio

import (
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"stagerun/app/keymap"
	"stagerun/app/render"
	"stagerun/app/render/rendertest"
	"stagerun/app/window"
)

// helpText draws the help alone, checks that it is whole and in the frame, and gives its words.
func helpText(r *rig, size image.Point) string {
	r.t.Helper()
	r.in.Size = size
	r.frame(0)
	list := new(render.List)
	list.Reset(size)
	canvas{List: list, Layout: r.drawing.Layout}.help(r.helpGroups(), r.keys().hints("back", "close"), r.helpNote())
	var words []string
	for _, label := range list.Labels() {
		if words = append(words, label.Text); !rendertest.Ink(label).In(image.Rectangle{Max: size}) || strings.HasSuffix(label.Text, "…") {
			r.t.Errorf("at %v, %q does not fit", size, label.Text)
		}
	}
	if found := rendertest.Overprints(list); len(found) > 0 {
		r.t.Errorf("at %v: %q", size, found)
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

func TestTheHelpFitsAndNamesTheUsersKeys(t *testing.T) {
	r := playing(t, Session{Stage: waves(t)})
	r.prefer(Preferences{Path: `C:\Users\Someone\AppData\Roaming\stagerun\settings.toml`, Bindings: keymap.Bindings{Keyboard: map[string][]window.Key{
		"left": {"numpad-4"}, "down": {"numpad-2"}, "up": {"numpad-8"}, "right": {"numpad-6"}, "focus": {"m"},
	}}})
	r.in.Keyboard = window.Keyboard{"z": 'y', "y": 'z'}
	r.tap("f1")
	for _, size := range []image.Point{{480, 400}, {1280, 800}, {520, 1000}, {240, 180}} {
		if text := helpText(r, size); !strings.Contains(text, "Num8 Num4 Num2 Num6 Move M Focus Y Shoot") || !strings.Contains(text, "none Mute") {
			t.Errorf("it says %s", text)
		}
	}
	r.tap("pad-left-trigger", window.PadY)
	if text := helpText(r, image.Pt(480, 400)); !r.help || !strings.Contains(text, "A Shoot B Bomb") || !strings.Contains(text, `that button is "y"`) {
		t.Errorf("with a gamepad it says %s", text)
	}
}

func TestEveryActionHasAKeyAndIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/settings.md")
	must(t, err)
	// No command may depend on a key that WASD takes.
	wasd := bindings{user: keymap.Bindings{Keyboard: map[string][]window.Key{"up": {"w"}, "left": {"a"}, "down": {"s"}, "right": {"d"}}}}
	seen := map[string]bool{}
	for _, a := range Actions() {
		if seen[a.Name] || !strings.Contains(string(manual), "`"+a.Name+"`") && !strings.ContainsAny(a.Name, "12345678") {
			t.Errorf("%s is there twice, or not in the manual", a.Name)
		}
		seen[a.Name] = true
		for _, m := range []mode{whenPlaying, whenWatchingOne, whenWatchingTwo, inMenus} {
			for _, b := range []*bindings{{}, &wasd} {
				if standsIn := m == inMenus && a.ByPlace; a.Modes&m != 0 && !standsIn && b.in(m).cap(a.Name) == "" {
					t.Errorf("%s has no key in mode %d with %v", a.Name, m, b.user)
				}
			}
		}
	}
}
