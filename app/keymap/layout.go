package keymap

import (
	"cmp"
	"strings"
	"unicode"

	"stagerun/app/window"
)

// Beside parts the Latin letter on a key from the letter of the user's own script. No label has a space.
const Beside = "\x1f"

// layout is what is printed on a keyboard.
type layout struct {
	keyboard window.Keyboard
	// latin is false for Russian, Greek, Arabic and the like. Such keyboards have the US legends too, so commands go by those.
	latin bool
}

func newLayout(keyboard window.Keyboard) layout {
	l := layout{keyboard: keyboard}
	for letter := 'a'; letter <= 'z'; letter++ {
		l.latin = l.latin || unicode.Is(unicode.Latin, l.printed(window.Key(letter)))
	}
	return l
}

// printed is what a key types with no modifier, or 0.
func (l layout) printed(place window.Key) rune {
	if char, listed := l.keyboard[place]; listed {
		return char
	}
	return charOf(place)
}

// legend is the character that a key stands for. The top row is digits even where they need Shift, as in French.
func (l layout) legend(place window.Key) rune {
	if us := charOf(place); !l.latin || unicode.IsDigit(us) {
		return us
	}
	return l.printed(place)
}

// find gives the key that stands for a character, or "".
func (l layout) find(char rune) window.Key {
	for _, place := range append(strings.Split(window.Places, ""), string(window.ISO)) {
		if key := window.Key(place); l.legend(key) == char || char > unicode.MaxASCII && l.printed(key) == char {
			return key
		}
	}
	return ""
}

var shortLabels = map[window.Key]string{
	window.Left: "←", window.Right: "→", window.Up: "↑", window.Down: "↓", window.Escape: "Esc", window.Control: "Ctrl",
	window.PageUp: "PgUp", window.PageDown: "PgDn", window.Insert: "Ins", window.Delete: "Del",
	"numpad-plus": "Num+", "numpad-minus": "Num-", "numpad-times": "Num*", "numpad-divide": "Num/", "numpad-point": "Num.",
	window.PadLeft: "←", window.PadRight: "→", window.PadUp: "↑", window.PadDown: "↓",
	window.PadLeftBumper: "LB", window.PadRightBumper: "RB", "pad-left-trigger": "LT", "pad-right-trigger": "RT",
	"pad-left-stick": "LS", "pad-right-stick": "RS",
}

var shorten = strings.NewReplacer(window.PadPrefix+"axis-", "axis", window.PadPrefix, "", "numpad-", "num")

func (l layout) label(place window.Key) string {
	legend, printed := l.legend(place), l.printed(place)
	if !l.latin && unicode.IsLetter(legend) && unicode.IsLetter(printed) {
		return strings.ToUpper(string(legend) + Beside + string(printed))
	}
	if char := cmp.Or(legend, printed); unicode.IsGraphic(char) && !unicode.IsSpace(char) {
		// The capital of the micro sign is a Greek letter that looks like M.
		return strings.ReplaceAll(strings.ToUpper(string(char)), "Μ", "µ")
	}
	name := shorten.Replace(string(place))
	return cmp.Or(shortLabels[place], strings.ToUpper(name[:1])+name[1:])
}
