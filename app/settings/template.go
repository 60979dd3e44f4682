package settings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stagerun/app/keymap"
	"stagerun/app/window"
)

const heading = `# The settings of stagerun's window, which it reads when it opens.
# It saves these three numbers when you change them there, and leaves the rest of this file alone.

volume = 100 # from 0 to 100
width = 0 # with 0, the window fits the stage
height = 0

# To change an action's keys, take away the # before its line and edit it, as in: left = ["a", "left"]
# A key that you give to one action leaves the defaults of the others. [] gives an action no key.
#
# The ship's keys go by their place on a US keyboard. All others go by the character that is printed on yours.
# The other keys are space, enter, escape, tab, backspace, insert, delete, home, end, page-up, page-down, left, right, up,
# down, shift, control, alt, iso (beside the left Shift), f1 to f12, numpad-0 to numpad-9, numpad-plus, numpad-minus,
# numpad-times, numpad-divide and numpad-point.
[keys]
`

const gamepadHeading = `
# Every action above can have buttons too: a, b, x, y, left-bumper, right-bumper, left-trigger, right-trigger, back, start,
# left-stick, right-stick, left, right, up, down, the numbers 1 to 32, and axis-3- and axis-3+ to axis-8+.
# To learn the name of a button, press it while the window shows its help.
[gamepad]
`

// template is the file that a new user gets.
func template(actions []keymap.Action) string {
	return heading + defaults(actions, false) + gamepadHeading + defaults(actions, true)
}

func defaults(actions []keymap.Action, onPad bool) string {
	var text strings.Builder
	said := ""
	for _, a := range actions {
		var names []string
		for _, key := range slices.DeleteFunc(slices.Clone(a.Keys), func(key window.Key) bool { return key.OnPad() != onPad }) {
			names = append(names, strconv.Quote(strings.TrimPrefix(string(key), window.PadPrefix)))
		}
		switch line := fmt.Sprintf("# %s = [%s]", a.Name, strings.Join(names, ", ")); {
		case len(names) == 0 && onPad:
		case a.Help == said:
			fmt.Fprintln(&text, line)
		default:
			said = a.Help
			fmt.Fprintf(&text, "%-46s # %s\n", line, a.Help)
		}
	}
	return text.String()
}
